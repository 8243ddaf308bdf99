/* The command `termsift inspect`. */
#include "cli.h"

static termsift_status run(invocation *call, const termsift_model *model)
{
    termsift_table *table;
    termsift_status status = termsift_inspect(model, call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command inspect_command = {
    .name = "inspect",
    .arguments = "MODEL [OPTION...]",
    .summary = "Show a classifier's settings and heaviest terms",
    .examples = "  termsift inspect reviews.model\n"
                "  termsift inspect reviews.model --top 50 -o weights.csv\n",
    .usual_options = "  --top N               terms for each class (default: 10)\n" USUAL_OUTPUT,
    .subject = "MODEL",
    .run_with_model = run,
};
