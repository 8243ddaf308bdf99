/* The command `termsift match`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    return call->output ? termsift_match_save(call->data, call->options, call->output, &call->error)
                        : termsift_match_write(call->data, call->options, stdout, &call->error);
}

const command match_command = {
    .name = "match",
    .arguments = "RULES DATA... [OPTION...]",
    .summary = "Label documents by rules",
    .examples = "  termsift match topics.rules messages.csv --keep text -o labelled.csv\n"
                "  termsift match topics.rules labelled.csv --by-rule\n"
                "\nRULES is a file with lines such as:\n"
                "  billing:  (refund! OR invoice!) AND NOT \"gift card\"\n"
                "  shipping: (parcel package) /s (late lost)    # in one sentence\n"
                "  urgent:   ACCRUE(0.5 STEM(fail), 0.5 asap, 0.3 @billing) >= 0.6\n",
    .usual_options = USUAL_TEXT USUAL_ID USUAL_KEEP
    "  --top N               at most N labels for each document\n"
    "  --by-rule             on labelled documents, each rule's precision and recall\n" USUAL_LABEL
        USUAL_OUTPUT,
    .subject = "RULES",
    .reads_data = true,
    .streams = true,
    .run = run,
};
