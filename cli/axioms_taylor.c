/* The command `termsift axioms taylor`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    termsift_table *table;
    termsift_status status =
        termsift_axioms_taylor(call->subject, call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command axioms_taylor_command = {
    .name = "axioms taylor",
    .arguments = "SCORE [OPTION...]",
    .summary = "Approximate a score by a polynomial",
    .examples = "  termsift axioms taylor correlation --degree 5\n"
                "  termsift axioms taylor 'formula:(x-y)/(x+y)' --degree 3\n",
    .usual_options =
        "  --degree K            of the polynomial (default: 3)\n"
        "  --prior P             the class's share of the documents (default: 0.5)\n" USUAL_OUTPUT,
    .subject = "SCORE",
    .run = run,
};
