/* The command `termsift methods`. */
#include "cli.h"

static termsift_status run(invocation *call)
{
    termsift_table *table;
    termsift_status status = termsift_methods_list(&table, &call->error);
    return status == TERMSIFT_OK ? deliver_table(call, table) : status;
}

const command methods_command = {
    .name = "methods",
    .arguments = "[OPTION...]",
    .summary = "List every selector: its formula, and when to use it",
    .examples = "  termsift methods\n"
                "  termsift methods -o methods.json\n",
    .usual_options = USUAL_OUTPUT,
    .is_specialised = true,
    .run = run,
};
