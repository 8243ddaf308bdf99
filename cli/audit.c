/* The command `termsift audit`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    termsift_table *table;
    termsift_status status = termsift_audit(call->data, NULL, call->options, &table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command audit_command = {
    .name = "audit",
    .arguments = "DATA... [OPTION...]",
    .summary = "Find wrong labels, copies, shortcuts, and leaks into a test set",
    .examples = "  termsift audit reviews.csv\n"
                "  termsift audit reviews.csv --id ticket -o faults.xlsx\n"
                "  termsift audit reviews.csv --test new-reviews.csv --report audit.html\n",
    .usual_options = USUAL_TEXT USUAL_LABEL USUAL_ID USUAL_KEEP
    "  --test DATA           also check these documents for leaks and drift\n"
    "  --group COL           keep documents with the same value in one fold\n" USUAL_WHERE
    "  --report FILE.html    also write a page with the worst faults\n" USUAL_OUTPUT,
    .reads_data = true,
    .run = run,
};
