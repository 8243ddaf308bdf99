/* The command `termsift select`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    termsift_table *table;
    termsift_status status = termsift_select(call->data, call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command select_command = {
    .name = "select",
    .arguments = "DATA... [OPTION...]",
    .summary = "Find the top terms of each class",
    .examples = "  termsift select reviews.csv\n"
                "  termsift select reviews.csv --phrases --report terms.html\n"
                "  termsift select tickets.jsonl.gz --text subject,body --label queue -k 10\n"
                "  termsift select positive.txt negative.txt -o terms.xlsx\n",
    .usual_options = USUAL_TEXT USUAL_LABEL
    "  -k N                  terms for each class (default: 25)\n"
    "  --class NAME          only this class, against all the rest\n"
    "  --against NAME        set --class against this class alone\n"
    "  --phrases             also list phrases, such as 'prime minister'\n"
    "  --stopwords LANGUAGE  drop function words, such as 'the'\n"
    "  --stem LANGUAGE       count the forms of a word as one\n"
    "  --method NAME         one of 'termsift methods' (default: info-gain)\n" USUAL_WHERE
    "  --report FILE.html    also write a page with charts and passages\n" USUAL_OUTPUT,
    .reads_data = true,
    .run = run,
};
