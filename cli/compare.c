/* The command `termsift compare`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    termsift_table *table;
    termsift_status status = termsift_compare(call->data, call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command compare_command = {
    .name = "compare",
    .arguments = "DATA... [OPTION...]",
    .summary = "Cross-validate selectors against each other, and put them in order",
    .examples = "  termsift compare reviews.csv --report comparison.html\n"
                "  termsift compare reviews.csv --method chi2 --method greedy:f1 --robustness\n"
                "  termsift compare mail/ --method study --require 'noise_auc<=0.05'\n"
                "  termsift compare reuters21578.tar.gz --protocol neu2012 --method study\n",
    .usual_options = USUAL_TEXT USUAL_LABEL
    "  --method NAME         one of 'termsift methods' to compare; repeatable\n"
    "  -k N                  judge each on its first 1 to N terms (default: 25)\n"
    "  --class NAME          only this class, against all the rest\n"
    "  --folds N             of the cross-validation (default: 5)\n"
    "  --group COL           keep documents with the same value in one fold\n"
    "  --require BOUND       drop methods that break it, as in 'noise_auc<=0.05'\n"
    "  --robustness          also measure how much the lists change by chance\n"
    "  --report FILE.html    also write a page with charts\n" USUAL_OUTPUT,
    .reads_data = true,
    .run = run,
};
