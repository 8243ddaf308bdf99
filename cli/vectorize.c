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
    .usual_options = USUAL_TEXT USUAL_LABEL
    "  --weighting TRIPLE    SMART weights; ltc is tf-idf (default: nnn)\n"
    "  --lists FILE          reuse the terms and classes of this earlier matrix\n"
    "  --class NAME          label this class +1 and the rest -1\n"
    "  -k N                  keep only the N best terms\n"
    "  --ngrams N            also count runs of up to N words\n"
    "  --min-df N            drop terms in fewer documents than this\n"
    "  -o FILE               where the matrix goes; its lists go beside it\n",
    .is_specialised = true,
    .reads_data = true,
    .needs_output = true,
    .run = run,
};
