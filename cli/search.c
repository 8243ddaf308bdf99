/* The command `termsift search`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    termsift_table *table;
    termsift_status status =
        termsift_search(call->subject, call->data, call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command search_command = {
    .name = "search",
    .arguments = "QUERY DATA... [OPTION...]",
    .summary = "Find the documents that best fit some words",
    .examples = "  termsift search 'refund charged twice' messages.csv\n"
                "  termsift search 'late parcel' mail/ --stem english -n 50 --dirichlet 500\n",
    .usual_options = USUAL_TEXT USUAL_ID USUAL_KEEP
    "  -n N                  how many documents (default: 10)\n"
    "  --stem LANGUAGE       also find other forms of the words\n" USUAL_WHERE USUAL_OUTPUT,
    .subject = "QUERY",
    .reads_data = true,
    .run = run,
};
