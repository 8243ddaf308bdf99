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
    .summary = "Search for a formula that selects better than every named score",
    .examples = "  termsift axioms search reviews.csv\n"
                "  termsift axioms search news.jsonl --axioms A1-A5 --degree 4 -k 10\n",
    .usual_options = USUAL_TEXT USUAL_LABEL
    "  -k N                  judge each on its first 1 to N terms (default: 25)\n"
    "  --class NAME          only this class, against all the rest\n"
    "  --method NAME         a rival to beat, in place of every named score\n"
    "  --axioms RANGE        search the polynomials that meet A1-A4, A1-A5 or A1-A6\n"
    "                        (default: search powers of the rates)\n"
    "  --degree K            search the polynomials of this degree\n" USUAL_OUTPUT,
    .reads_data = true,
    .run = run,
};
