/* Finds the command, runs it, and turns its status into an exit code. */
#include "cli.h"

#include <signal.h>
#include <string.h>

static termsift_status run_command(invocation *call)
{
    const command *c = call->command;
    const char *model_path = c->run_with_model ? call->subject : NULL;
    termsift_model *model = NULL;
    termsift_status status = termsift_output_check(c->name, call->data, model_path, call->options,
                                                   call->output, &call->error);
    if (status == TERMSIFT_OK && model_path)
        status = termsift_model_load(model_path, call->options, &model, &call->error);
    if (status == TERMSIFT_OK)
        status = c->run_with_model ? c->run_with_model(call, model) : c->run(call);
    termsift_model_free(model);
    return status;
}

static termsift_status refuse_command(invocation *call, const char *typed)
{
    if (typed[0] == '-' || strpbrk(typed, "./"))
        return usage_error(&call->error,
                           "a command must come before '%s', as in 'termsift select "
                           "DATA'; 'termsift --help' lists the commands",
                           typed);
    return usage_error(&call->error, "there is no command '%s'; 'termsift --help' lists them",
                       typed);
}

/* In the place of a command, the word `help` serves too. */
static help_kind help_command(const char *typed)
{
    return strcmp(typed, "help") == 0 ? HELP_SHORT : help_asked_by(typed);
}

/* Moves from a command to its sub-command. `typed` is NULL if nothing follows the command. */
static termsift_status choose_subcommand(invocation *call, const char *typed)
{
    const command *c = call->command;
    if (!typed || typed[0] == '-')
        return usage_error(&call->error, "%s needs a command next: termsift %s %s", c->name,
                           c->name, c->arguments);
    for (const command *const *part = c->parts; *part; part++)
        if (strcmp(last_word(*part), typed) == 0) {
            call->command = *part;
            return TERMSIFT_OK;
        }
    return usage_error(&call->error, "there is no command '%s %s'; 'termsift %s --help' lists them",
                       c->name, typed, c->name);
}

static termsift_status run(invocation *call, int count, char **arguments)
{
    if (!call->options || !call->data)
        return out_of_memory(&call->error);
    if (strcmp(arguments[0], "--version") == 0) {
        printf("termsift %s\n", termsift_version());
        return TERMSIFT_OK;
    }
    call->help = help_command(arguments[0]);
    bool is_help = call->help != HELP_NONE;
    if (strcmp(arguments[count - 1], "--help-all") == 0 && is_help)
        call->help = HELP_ALL;
    if (is_help && (count == 1 || arguments[1][0] == '-')) {
        print_overview(stdout, call->help);
        return TERMSIFT_OK;
    }
    const char *name = arguments[is_help];
    for (size_t i = 0; all_commands[i]; i++)
        if (strcmp(all_commands[i]->name, name) == 0)
            call->command = all_commands[i];
    if (!call->command)
        return refuse_command(call, name);
    int taken = 1 + is_help;
    if (call->command->parts) {
        const char *part = arguments[taken++];
        if (part ? help_command(part) != HELP_NONE : is_help)
            return print_help(call);
        if (choose_subcommand(call, part) != TERMSIFT_OK)
            return call->error.status;
    }
    termsift_status status =
        is_help ? TERMSIFT_OK : parse_arguments(call, count - taken, arguments + taken);
    if (call->help != HELP_NONE)
        return print_help(call);
    if (status != TERMSIFT_OK)
        return status;
    console_attach(call);
    return run_command(call);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends quietly, even if the parent ignores it */
    signal(SIGXFSZ, SIG_IGN); /* a file that may not grow is a failed write */
    if (argc < 2) {
        print_overview(stderr, HELP_SHORT);
        return EXIT_BAD_USAGE;
    }
    invocation call = {.options = termsift_options_new(), .data = termsift_data_new()};
    termsift_status status = run(&call, argc - 1, argv + 1);
    if (status == TERMSIFT_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = write_error(&call.error, "the output");
    console_clear_progress();
    if (status != TERMSIFT_OK)
        console_report_error(&call.error, argv);
    termsift_options_free(call.options);
    termsift_data_free(call.data);
    return status == TERMSIFT_OK            ? 0
           : status == TERMSIFT_ERROR_USAGE ? EXIT_BAD_USAGE
                                            : EXIT_BAD_DATA;
}
