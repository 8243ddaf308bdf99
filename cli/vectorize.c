/* The command `termsift vectorize`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    return termsift_vectorize(call->data, call->options, call->output, &call->error);
}

const command vectorize_command = {
    .name = "vectorize",
    .arguments = "DATA... -o FILE [OPTION...]",
    .summary = "Write an svmlight matrix, with its term and class lists",
    .examples = "  termsift vectorize train.csv --weighting ltc -o train.svm\n"
                "  termsift vectorize test.csv --lists train.svm -o test.svm\n"
                "  termsift vectorize news.jsonl --class sport -k 500 -o sport.svm\n",
    .reads_data = true,
    .needs_output = true,
    .run = run,
};
