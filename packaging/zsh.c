/* The branches of _termsift_describe in zsh.in. */
#include "describe.h"

#include <string.h>

/* For _arguments, between single quotes. */
static void print_escaped(const char *text)
{
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr("[]:\\", *text) ? "\\" : "", *text);
}

static void print_parts(const description *d, const char *parent)
{
    printf("    '%s') parts=(\n", parent);
    for (size_t i = 0; i < d->count; i++)
        if (!strcmp(d->commands[i].parent, parent)) {
            printf("        '%s:", d->commands[i].word);
            print_escaped(d->commands[i].command->summary);
            puts("'");
        }
    puts("    ) ;;");
}

static void print_option(const description *d, const command *c, const described_option *o,
                         const char *name)
{
    const char *joint = !needs_value(o) ? "" : name[1] ? "=" : "+";
    printf("        '%s%s%s%s[", strstr(o->help, "repeatable") ? "*" : "", dashes(name), name,
           joint);
    print_escaped(o->help);
    putchar(']');
    if (needs_value(o)) {
        putchar(':');
        print_escaped(o->value);
        fputs(": _termsift_offer", stdout);
        print_option_values(d, c, o);
    }
    puts("'");
}

static void print_command(const description *d, const described_command *described)
{
    const command *c = described->command;
    printf("    '%s') specs=(\n", c->name);
    for (size_t i = 0; i < described->option_count; i++) {
        const described_option *o = &described->options[i];
        print_option(d, c, o, o->name);
        if (o->letter)
            print_option(d, c, o, o->letter);
    }
    if (c->subject) {
        printf("        ':%s: _termsift_offer", c->subject);
        print_subject_values(d, c);
        puts("'");
    }
    if (c->reads_data)
        puts("        '*:DATA:_files'");
    puts("    ) ;;");
}

void print_zsh(const description *d)
{
    print_parts(d, "");
    for (const described_command *c = d->commands; c < d->commands + d->count; c++)
        if (c->command->parts)
            print_parts(d, c->command->name);
        else
            print_command(d, c);
}
