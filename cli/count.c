/* The command `termsift count`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    return termsift_count(call->data, call->options, call->output, &call->error);
}

const command count_command = {
    .name = "count",
    .arguments = "DATA... -o COUNTS [OPTION...]",
    .summary = "Save term counts, to merge or to select from later",
    .examples = "  termsift count january.csv -o january.counts\n"
                "  termsift count january.counts february.csv -o both.counts\n"
                "  termsift select both.counts --method bns\n",
    .usual_options = USUAL_TEXT USUAL_LABEL
    "  --ngrams N            also count runs of up to N words\n"
    "  --stopwords LANGUAGE  drop function words, such as 'the'\n"
    "  --stem LANGUAGE       count the forms of a word as one\n" USUAL_WHERE
    "  -o FILE               where the counts go\n",
    .is_specialised = true,
    .reads_data = true,
    .needs_output = true,
    .run = run,
};
