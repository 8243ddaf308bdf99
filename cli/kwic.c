/* The command `termsift kwic`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    return call->output ? termsift_kwic_save(call->subject, call->data, call->options, call->output,
                                             &call->error)
                        : termsift_kwic_write(call->subject, call->data, call->options, stdout,
                                              &call->error);
}

const command kwic_command = {
    .name = "kwic",
    .arguments = "QUERY DATA... [OPTION...]",
    .summary = "List every occurrence of a word, phrase or rule in its context",
    .examples = "  termsift kwic refund messages.csv --class billing\n"
                "  termsift kwic 'prime minister' news/ --width 100 -o passages.xlsx\n"
                "  termsift kwic 'deliver*' reviews.csv --keep stars -n 20\n"
                "  termsift kwic '(parcel OR package) /s (late OR lost)' messages.csv\n"
                "\nA term of select is found as it is printed, under the same options.\n",
    .usual_options = USUAL_TEXT USUAL_LABEL USUAL_KEEP
    "  --class NAME          only the documents of this class\n"
    "  -n N                  list only the first N occurrences\n"
    "  --width N             characters of context on each side\n"
    "  --stem LANGUAGE       also find other forms of the words\n" USUAL_WHERE USUAL_OUTPUT,
    .subject = "QUERY",
    .reads_data = true,
    .streams = true,
    .run = run,
};
