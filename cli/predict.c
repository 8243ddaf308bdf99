/* The command `termsift predict`. */
#include "cli.h"

static termsift_status run(invocation *call, const termsift_model *model)
{
    return call->output
               ? termsift_predict_save(model, call->data, call->options, call->output, &call->error)
               : termsift_predict_write(model, call->data, call->options, stdout, &call->error);
}

const command predict_command = {
    .name = "predict",
    .arguments = "MODEL DATA... [OPTION...]",
    .summary = "Label documents with a classifier",
    .examples = "  termsift predict reviews.model new-reviews.csv --keep text -o labelled.csv\n"
                "  echo 'it broke within a week' | termsift predict reviews.model - --explain\n"
                "  termsift predict topics.model inbox/ --top 3 --abstain 0.2\n",
    .usual_options = USUAL_TEXT USUAL_ID USUAL_KEEP
    "  --explain             add the terms that decided\n"
    "  --top N               the N likeliest labels of each document\n"
    "  --wide                add a column with the probability of each class\n"
    "  --abstain P           leave the label empty below this probability\n"
    "  --rules FILE          where one of these rules holds, it overrules the model\n" USUAL_WHERE
        USUAL_OUTPUT,
    .subject = "MODEL",
    .reads_data = true,
    .streams = true,
    .run_with_model = run,
};
