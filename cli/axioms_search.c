#include "cli.h"

static termsift_status run(invocation *call)
{
    return usage_error(&call->error, "not written yet");
}

const command axioms_search_command = {
    .name = "axioms search",
    .arguments = "DATA... [OPTION...]",
    .summary = "Look in that polytope for the score that selects best",
    .examples = "  termsift axioms search reviews.csv\n"
                "  termsift axioms search news.jsonl --axioms A1-A5 --degree 4 -k 10\n",
    .reads_data = true,
    .run = run,
};
