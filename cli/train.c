/* The command `termsift train`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    termsift_model *model;
    termsift_table *trials;
    termsift_status status =
        termsift_train(call->data, call->options, &model, &trials, &call->error);
    if (status == TERMSIFT_OK)
        status = termsift_model_save(model, call->options, call->output, &call->error);
    termsift_model_free(model);
    call->output = NULL; /* -o named the model, so the table goes to standard output */
    if (status == TERMSIFT_OK && (termsift_table_rows(trials) > 1 || call->has_output_format))
        return deliver_table(call, trials);
    termsift_table_free(trials);
    return status;
}

const command train_command = {
    .name = "train",
    .arguments = "DATA... -o MODEL [OPTION...]",
    .summary = "Train a classifier",
    .examples = "  termsift train reviews.csv -o reviews.model\n"
                "  termsift train tickets.csv --text body --label queue -k 200 -o small.model\n"
                "  termsift train mail/ --classifier auto -o best.model\n",
    .usual_options = USUAL_TEXT USUAL_LABEL
    "  --classifier NAME     such as logistic, or auto to try several (default: svm)\n"
    "  -k N                  limit the model to N terms in all\n"
    "  --max-size SIZE       limit the model's file, such as to 200K or 1M\n"
    "  --weight COL          the column that says how many times a document counts\n"
    "  --reject-label NAME   give this label to documents that fit no class\n"
    "  --group COL           keep documents with the same value in one fold\n"
    "  --time COL            test on later documents than those trained on\n"
    "  --hierarchy FILE      a table of classes, with the columns child and parent\n"
    "  --language NAME       the texts' language, such as chinese or turkish\n"
    "  -o FILE               where the model goes\n",
    .reads_data = true,
    .needs_output = true,
    .run = run,
};
