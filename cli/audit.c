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
    .reads_data = true,
    .run = run,
};
