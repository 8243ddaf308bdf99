/* The command `termsift axioms search`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    termsift_table *table;
    termsift_status status =
        termsift_axioms_search(call->data, call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command axioms_search_command = {
    .name = "axioms search",
    .arguments = "DATA... [OPTION...]",
    .summary = "Search the polynomials that meet the axioms for the best selector",
    .examples = "  termsift axioms search reviews.csv\n"
                "  termsift axioms search news.jsonl --axioms A1-A5 --degree 4 -k 10\n",
    .reads_data = true,
    .run = run,
};
