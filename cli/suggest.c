/* The command `termsift suggest`. */
#include "cli.h"

static termsift_status run(invocation *call, const termsift_model *model)
{
    termsift_table *table;
    termsift_status status =
        termsift_suggest(model, call->data, call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command suggest_command = {
    .name = "suggest",
    .arguments = "MODEL DATA... [OPTION...]",
    .summary = "List the documents that are best labelled next",
    .examples = "  termsift suggest first.model messages.csv -n 50 -o next.csv\n"
                "  termsift train first.csv next.csv -o second.model    # once it is filled in\n",
    .usual_options = USUAL_TEXT USUAL_ID USUAL_KEEP
    "  -n N                  how many documents (default: 20)\n" USUAL_WHERE
    "  -o FILE               the sheet to fill in: .csv or .xlsx\n",
    .subject = "MODEL",
    .reads_data = true,
    .run_with_model = run,
};
