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
    .reads_data = true,
    .run = run,
};
