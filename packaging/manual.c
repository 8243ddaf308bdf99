/* The commands and the options of manual.in, in roff. */
#include "describe.h"

#include <string.h>

static void print_span(const char *text, size_t size)
{
    static const char special[] = "\\-'`^~\"";
    static const char *const escapes[] = {"\\e",   "\\-",   "\\(aq", "\\(ga",
                                          "\\(ha", "\\(ti", "\\(dq"};
    fputs("\\&", stdout); /* or a leading dot would start a request */
    for (size_t i = 0; i < size; i++) {
        const char *found = strchr(special, text[i]);
        if (found)
            fputs(escapes[found - special], stdout);
        else
            putchar(text[i]);
    }
}

static void print_text(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    print_span(text, strlen(text));
    fputs(after, stdout);
}

static void print_examples(const char *lines)
{
    puts(".PP\n.EX");
    while (*lines) {
        size_t size = strcspn(lines, "\n");
        print_span(lines, size);
        putchar('\n');
        lines += size + (lines[size] == '\n');
    }
    puts(".EE");
}

static void print_option(const described_option *o)
{
    puts(".TP");
    if (o->letter)
        print_text("\\fB\\-", o->letter, "\\fR, ");
    print_text("\\fB", dashes(o->name), "");
    print_text("", o->name, "\\fR");
    if (*o->value)
        print_text(" \\fI", o->value, "\\fR");
    print_text("\n", o->help, "\n");
    if (*o->fallback)
        print_text("(default: ", o->fallback, ")\n");
}

static bool has_group(const described_command *c, const char *group)
{
    for (size_t i = 0; i < c->option_count; i++)
        if (!strcmp(c->options[i].group, group))
            return true;
    return false;
}

static bool has_option(const described_command *c, const described_option *wanted)
{
    for (const described_option *o = c->options; o < c->options + c->option_count; o++)
        if (!strcmp(o->name, wanted->name) && !strcmp(o->value, wanted->value) &&
            !strcmp(o->fallback, wanted->fallback) && !strcmp(o->help, wanted->help))
            return true;
    return false;
}

/* An option is described only once if most commands have its group, and they all agree on it. */
static bool is_common(const description *d, const described_option *o)
{
    size_t count = 0;
    for (const described_command *c = d->commands; c < d->commands + d->count; c++)
        if (has_group(c, o->group)) {
            if (!has_option(c, o))
                return false;
            count++;
        }
    return count > d->count / 2;
}

/* Whether this is the first common option of its group. */
static bool starts_group(const description *d, const described_option *o, const char **group)
{
    if (!is_common(d, o) || !strcmp(o->group, *group))
        return false;
    *group = o->group;
    return true;
}

static void print_command(const description *d, const described_command *c)
{
    print_text(".SS termsift ", c->command->name, " ");
    print_text("", c->command->arguments, "\n");
    print_text("", c->command->summary, ".\n");
    print_examples(c->command->examples);
    for (size_t i = 0; i < c->option_count; i++)
        if (!is_common(d, &c->options[i]))
            print_option(&c->options[i]);
    const char *group = "";
    for (size_t i = 0; i < c->option_count; i++) {
        const char *before = *group ? ", \\fB" : ".PP\nCommon options: \\fB";
        if (starts_group(d, &c->options[i], &group))
            print_text(before, group, "\\fR");
    }
    if (*group)
        puts(".");
}

/* The first command, select, has them all. */
static void print_common_options(const description *d)
{
    const described_command *c = d->commands;
    const char *group = "";
    puts(".SH COMMON OPTIONS");
    for (size_t i = 0; i < c->option_count; i++) {
        if (starts_group(d, &c->options[i], &group))
            print_text(".SS ", group, "\n");
        if (is_common(d, &c->options[i]))
            print_option(&c->options[i]);
    }
}

void print_manual(const description *d)
{
    puts(".SH COMMANDS");
    for (size_t i = 0; i < d->count; i++)
        print_command(d, &d->commands[i]);
    print_common_options(d);
}
