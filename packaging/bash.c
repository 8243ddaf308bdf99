/* The branches of _termsift_describe in bash.in. */
#include "describe.h"

#include <string.h>

static void print_parts(const description *d, const char *parent)
{
    printf("    '%s') parts='", parent);
    for (size_t i = 0; i < d->count; i++)
        if (!strcmp(d->commands[i].parent, parent))
            printf(" %s", d->commands[i].word);
    puts("' ;;");
}

static void print_names(const described_option *o, const char *separator)
{
    if (o->letter)
        printf("-%s%s", o->letter, separator);
    printf("%s%s", dashes(o->name), o->name);
}

static void print_command(const description *d, const described_command *c)
{
    const described_option *end = c->options + c->option_count;
    printf("    '%s')\n        options='", c->command->name);
    for (const described_option *o = c->options; o < end; o++) {
        putchar(' ');
        print_names(o, " ");
    }
    fputs("'\n        arguments='", stdout);
    print_subject_values(d, c->command);
    puts("'\n        case $2 in");
    for (const described_option *o = c->options; o < end; o++)
        if (needs_value(o)) {
            fputs("        ", stdout);
            print_names(o, " | ");
            fputs(") values='", stdout);
            print_option_values(d, c->command, o);
            puts("' ;;");
        }
    puts("        esac ;;");
}

void print_bash(const description *d)
{
    print_parts(d, "");
    for (const described_command *c = d->commands; c < d->commands + d->count; c++)
        if (c->command->parts)
            print_parts(d, c->command->name);
        else
            print_command(d, c);
}
