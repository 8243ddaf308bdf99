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
                "  termsift select reviews.csv --stopwords smart --report terms.html\n"
                "  termsift select tickets.jsonl.gz --text subject,body --label queue -k 10\n"
                "  termsift select mail/ --include 'train/*' --method chi2 --ngrams 2\n"
                "  termsift select positive.txt negative.txt --shared -k 500 -o terms.csv\n",
    .reads_data = true,
    .run = run,
};
