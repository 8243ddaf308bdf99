/* describe manual|bash|zsh TEMPLATE prints the template with the commands filled in. */
#include "describe.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

static void *resized(void *items, size_t count, size_t size)
{
    void *moved = realloc(items, count * size);
    if (!moved)
        err(EXIT_FAILURE, "realloc");
    return moved;
}

static const char *cell(const termsift_table *table, size_t row, const char *column)
{
    return termsift_table_text(table, row, termsift_table_find_column(table, column));
}

static void add_option(described_command *c, described_option o)
{
    c->options = resized(c->options, c->option_count + 1, sizeof o);
    c->options[c->option_count++] = o;
}

static void add_options(described_command *c)
{
    termsift_error error;
    if (termsift_options_list(c->command->name, &c->table, &error) != TERMSIFT_OK)
        errx(EXIT_FAILURE, "%s", error.message);
    described_option o = {0};
    for (size_t row = 0; row < termsift_table_rows(c->table); row++) {
        o = (described_option){.name = cell(c->table, row, "name"),
                               .value = cell(c->table, row, "value"),
                               .fallback = cell(c->table, row, "default"),
                               .group = cell(c->table, row, "group"),
                               .help = cell(c->table, row, "help")};
        add_option(c, o);
    }
    /* These join the last group, as in --help-all. */
    for (const command_line_option *own = command_line_options; own->name; own++)
        add_option(c,
                   (described_option){own->letter, own->name, own->value, "", o.group, own->help});
}

static void add_commands(description *d, const char *parent, const command *const *commands)
{
    for (; *commands; commands++) {
        const command *c = *commands;
        described_command added = {.command = c, .parent = parent, .word = last_word(c)};
        if (!c->parts)
            add_options(&added);
        d->commands = resized(d->commands, d->count + 1, sizeof added);
        d->commands[d->count++] = added;
        if (c->parts)
            add_commands(d, c->name, c->parts);
    }
}

static void free_description(description *d)
{
    for (size_t i = 0; i < d->count; i++) {
        termsift_table_free(d->commands[i].table);
        free(d->commands[i].options);
    }
    free(d->commands);
    termsift_table_free(d->methods);
}

static void print_filled(const char *path, void (*print)(const description *), const description *d)
{
    FILE *template = fopen(path, "r");
    if (!template)
        err(EXIT_FAILURE, "%s", path);
    for (char line[256]; fgets(line, sizeof line, template);)
        if (strcmp(line, "@COMMANDS@\n") == 0)
            print(d);
        else
            fputs(line, stdout);
    if (ferror(template) || fflush(stdout) != 0 || ferror(stdout))
        err(EXIT_FAILURE, "copying %s", path);
    fclose(template);
}

int main(int argc, char **argv)
{
    const char *kind = argc == 3 ? argv[1] : "";
    void (*print)(const description *) = !strcmp(kind, "manual") ? print_manual
                                         : !strcmp(kind, "bash") ? print_bash
                                         : !strcmp(kind, "zsh")  ? print_zsh
                                                                 : NULL;
    if (!print)
        errx(EXIT_BAD_USAGE, "usage: describe manual|bash|zsh TEMPLATE");
    description d = {.colon = print == print_zsh ? "\\:" : ":"};
    termsift_error error;
    if (termsift_methods_list(&d.methods, &error) != TERMSIFT_OK)
        errx(EXIT_FAILURE, "%s", error.message);
    add_commands(&d, "", all_commands);
    print_filled(argv[2], print, &d);
    free_description(&d);
    return 0;
}
