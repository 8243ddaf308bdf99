#include "cli.h"

static termsift_status run(invocation *call)
{
    return usage_error(&call->error, "not written yet");
}

const command axioms_vertices_command = {
    .name = "axioms vertices",
    .arguments = "[OPTION...]",
    .summary = "List the vertices of the polytope of functions that meet the axioms",
    .examples = "  termsift axioms vertices --axioms A1-A6 --degree 3 --grid 2\n",
    .run = run,
};
