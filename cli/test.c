/* The command `termsift test`. */
#include "cli.h"

static termsift_status run(invocation *call, const termsift_model *model)
{
    termsift_table *table;
    termsift_status status = termsift_test(model, call->data, call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command test_command = {
    .name = "test",
    .arguments = "MODEL DATA... [OPTION...]",
    .summary = "Measure a classifier on labelled documents",
    .examples = "  termsift test reviews.model new-reviews.csv\n"
                "  termsift test reviews.model new-reviews.csv --report quality.html\n"
                "  termsift test reviews.model new-reviews.csv --errors wrong.xlsx\n"
                "  termsift test reviews.model new-reviews.csv --abstain 0.9 -o quality.json\n",
    .usual_options = USUAL_TEXT USUAL_LABEL
    "  --errors FILE         also list the wrong answers, the surest first\n"
    "  --abstain P           give no answer below this probability\n" USUAL_WHERE
    "  --report FILE.html    also write a page with the confusion matrix and curves\n" USUAL_OUTPUT,
    .subject = "MODEL",
    .reads_data = true,
    .run_with_model = run,
};
