/* The list of commands, and what they share. The man page and the completions use it too. */
#include "cli.h"

#include <string.h>

const command *const all_commands[] = {&select_command,  &compare_command, &audit_command,
                                       &train_command,   &test_command,    &predict_command,
                                       &inspect_command, &export_command,  &import_command,
                                       &match_command,   &search_command,  &kwic_command,
                                       &suggest_command, &count_command,   &vectorize_command,
                                       &methods_command, &axioms_command,  NULL};

const command_line_option command_line_options[] = {
    {"o", "output", "FILE", "where the result goes; written whole or not at all"},
    {"h", "help", "", "show examples and the usual options"},
    {NULL, "help-all", "", "show every option"},
    {0},
};

const char *last_word(const command *c)
{
    const char *space = strrchr(c->name, ' ');
    return space ? space + 1 : c->name;
}

termsift_status deliver_table(invocation *call, termsift_table *table)
{
    console_clear_progress();
    termsift_status status =
        call->output ? termsift_table_save(table, call->options, call->output, &call->error)
                     : termsift_table_write(table, call->options, stdout, &call->error);
    termsift_table_free(table);
    return status;
}
