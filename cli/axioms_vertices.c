/* The command `termsift axioms vertices`. */
#include "cli.h"

#include <string.h>
#include <strings.h>

static bool wants_ine(const invocation *call)
{
    const char *ending = call->output ? strrchr(call->output, '.') : NULL;
    return call->has_output_format ? call->wants_ine : ending && strcasecmp(ending, ".ine") == 0;
}

static termsift_status run(invocation *call)
{
    termsift_table *table;
    termsift_status status;
    if (!wants_ine(call))
        status = termsift_axioms_vertices(call->options, &table, &call->error);
    else if (call->has_report)
        return usage_error(&call->error, "--report needs the vertices, which ine leaves to lrs");
    else if ((status = termsift_options_set(call->options, "output-format", "table",
                                            &call->error)) == TERMSIFT_OK)
        status = termsift_axioms_constraints(call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command axioms_vertices_command = {
    .name = "axioms vertices",
    .arguments = "[OPTION...]",
    .summary = "List the vertices of the polytope of functions that meet the axioms",
    .examples = "  termsift axioms vertices --axioms A1-A6 --degree 3 --grid 2\n"
                "  termsift axioms vertices --axioms A1-A5 --degree 4 --report polytope.html\n"
                "  termsift axioms vertices --axioms A1-A5 --basis 'x-y,(x-y)^3,(x-y)/(x+y)'\n",
    .usual_options =
        "  --axioms RANGE        A1-A4, A1-A5 or A1-A6 (default: A1-A6)\n"
        "  --degree K            of the polynomials (default: 3)\n"
        "  --grid Q              A4 is imposed at the points (i/Q, j/Q) (default: 10)\n"
        "  --basis FORMULAS      combine these formulas in x and y, not polynomials\n"
        "  --report FILE.html    also write a page with the polytope's projections\n" USUAL_OUTPUT,
    .run = run,
};
