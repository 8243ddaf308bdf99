/* The command `termsift axioms check`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    termsift_table *table;
    termsift_status status =
        termsift_axioms_check(call->subject, call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command axioms_check_command = {
    .name = "axioms check",
    .arguments = "SCORE [OPTION...]",
    .summary = "Test a score against the six axioms",
    .examples = "  termsift axioms check yule-q\n"
                "  termsift axioms check correlation --prior 0.1\n"
                "  termsift axioms check 'formula:(x-y)/sqrt(y*(1-y))' --report score.html\n",
    .usual_options =
        "  --prior P             the class's share of the documents (default: 0.5)\n"
        "  --smoothing S         add S to each cell of a table of 1,000 documents\n"
        "  --report FILE.html    also write a page with the function's contours\n" USUAL_OUTPUT,
    .subject = "SCORE",
    .run = run,
};
