#include "cli.h"

static termsift_status run(invocation *call)
{
    return usage_error(&call->error, "not written yet");
}

const command axioms_taylor_command = {
    .name = "axioms taylor",
    .arguments = "SCORE [OPTION...]",
    .summary = "Approximate a score by a polynomial",
    .examples = "  termsift axioms taylor correlation --degree 5\n"
                "  termsift axioms taylor 'formula:(x-y)/(x+y)' --degree 3\n",
    .subject = "SCORE",
    .run = run,
};
