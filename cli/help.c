/* Prints --help and --help-all. The library supplies the help of its own options. */
#include "cli.h"

#include <string.h>

enum { HELP_INDENT = 26 }; /* where the library starts the help of its options */

help_kind help_asked_by(const char *option)
{
    if (strcmp(option, "--help-all") == 0)
        return HELP_ALL;
    return !strcmp(option, "--help") || !strcmp(option, "-h") ? HELP_SHORT : HELP_NONE;
}

void print_overview(FILE *stream, help_kind kind)
{
    fputs("termsift finds the words that tell classes of labelled text apart.\n\n"
          "Usage: termsift COMMAND [ARGUMENT...]\n\nCommands:\n",
          stream);
    for (const command *const *c = all_commands; *c; c++)
        if (kind == HELP_ALL || !(*c)->is_specialised)
            fprintf(stream, "  %-11s%s\n", (*c)->name, (*c)->summary);
    if (kind == HELP_SHORT) {
        const char *before = "Also: ";
        for (const command *const *c = all_commands; *c; c++)
            if ((*c)->is_specialised) {
                fprintf(stream, "%s%s", before, (*c)->name);
                before = ", ";
            }
        fputs(" (see --help-all)\n", stream);
    }
    fputs("\nExamples:\n"
          "  termsift select reviews.csv\n"
          "  termsift train reviews.csv -o reviews.model\n"
          "  termsift predict reviews.model new-reviews.csv\n"
          "  termsift select --help\n"
          "  termsift --version\n",
          stream);
}

static void print_subcommands(const command *c)
{
    printf("Usage: termsift %s %s\n\n%s.\n\nCommands:\n", c->name, c->arguments, c->summary);
    for (const command *const *part = c->parts; *part; part++)
        printf("  %-11s%s\n", last_word(*part), (*part)->summary);
    printf("\nExamples:\n%s", c->examples);
}

static termsift_status print_method_names(termsift_error *error)
{
    enum { WIDTH = 78 };
    termsift_table *methods;
    termsift_status status = termsift_methods_list(&methods, error);
    if (status == TERMSIFT_OK)
        fputs("\nMethods (each also as abs-NAME):", stdout);
    for (size_t row = 0, used = WIDTH; row < termsift_table_rows(methods); row++) {
        const char *name =
            termsift_table_text(methods, row, termsift_table_find_column(methods, "name"));
        if (strncmp(name, "abs-", 4) == 0)
            continue;
        if (used + strlen(name) > WIDTH)
            used = (size_t)printf("\n ");
        used += (size_t)printf(" %s", name);
    }
    putchar('\n');
    termsift_table_free(methods);
    return status;
}

termsift_status print_help(invocation *call)
{
    const command *c = call->command;
    if (c->parts) {
        print_subcommands(c);
        return TERMSIFT_OK;
    }
    printf("Usage: termsift %s %s\n\n%s.\n\nExamples:\n%s", c->name, c->arguments, c->summary,
           c->examples);
    if (call->help == HELP_SHORT) {
        printf("\nUsual options ('termsift %s --help-all' lists them all):\n%s", c->name,
               c->usual_options);
        return TERMSIFT_OK;
    }
    termsift_table *options = NULL;
    termsift_status status =
        termsift_options_set(call->options, "output-format", "table", &call->error);
    if (status == TERMSIFT_OK)
        status = termsift_options_list(c->name, &options, &call->error);
    if (status == TERMSIFT_OK)
        status = termsift_table_write(options, call->options, stdout, &call->error);
    termsift_table_free(options);
    for (const command_line_option *o = command_line_options; o->name; o++) {
        int used = o->letter ? printf("  -%s, --%s %s", o->letter, o->name, o->value)
                             : printf("  --%s %s", o->name, o->value);
        printf("%*s%s\n", HELP_INDENT - used, "", o->help);
    }
    return status == TERMSIFT_OK && c == &select_command ? print_method_names(&call->error)
                                                         : status;
}
