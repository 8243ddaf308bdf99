/* Parses arguments. Options are --name VALUE, --name=VALUE, -k 5 or -k5, anywhere before a --. */
#include "cli.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SINGLE_OPTIONS = 4 };
static const char *const single_options[SINGLE_OPTIONS] = {"label", "text", "keep", "stopwords"};

typedef struct argument_parser {
    invocation *call;
    termsift_table *known; /* the options of this command */
    char **next, **end;
    const char *values[SINGLE_OPTIONS]; /* so far, of single_options */
    char **after_test;                  /* the argument that follows the latest --test DATA */
} argument_parser;

/* Returns the placeholder of the option's value: "" for a flag, NULL for an unknown option. */
static const char *value_placeholder(const termsift_table *known, const char *name)
{
    size_t names = termsift_table_find_column(known, "name");
    for (size_t row = 0; row < termsift_table_rows(known); row++)
        if (strcmp(termsift_table_text(known, row, names), name) == 0)
            return termsift_table_text(known, row, termsift_table_find_column(known, "value"));
    return NULL;
}

/* If no command has the option, keeps the library's error, which suggests similar names. */
static termsift_status refuse_option(invocation *call, const char *name, const char *typed)
{
    termsift_options_set(call->options, name, "", &call->error);
    if (call->error.status == TERMSIFT_ERROR_USAGE && strstr(call->error.message, "no option"))
        return TERMSIFT_ERROR_USAGE;
    return usage_error(&call->error, "%s does not take %s; see 'termsift %s --help-all'",
                       call->command->name, typed, call->command->name);
}

static bool is_choice(const char *choices, const char *value)
{
    for (size_t size; *choices; choices += size + (choices[size] == '|'))
        if ((size = strcspn(choices, "|")) == strlen(value) && !strncasecmp(choices, value, size))
            return true;
    return false;
}

/* The choices depend on the command, which the library does not know. It offers `ine` as a job,
 * termsift_axioms_constraints, whose result is written in the format `table`. */
static termsift_status take_output_format(invocation *call, const char *choices, const char *value)
{
    if (!is_choice(choices, value))
        return usage_error(&call->error, "--output-format takes %s, not '%s'", choices, value);
    call->has_output_format = true;
    call->wants_ine = strcasecmp(value, "ine") == 0;
    return termsift_options_set(call->options, "output-format", call->wants_ine ? "table" : value,
                                &call->error);
}

/* People repeat these to add a column or a list, but the later value replaces the earlier. */
static void note_repeat(argument_parser *p, const char *name, const char *value)
{
    for (size_t i = 0; i < SINGLE_OPTIONS; i++)
        if (strcmp(name, single_options[i]) == 0) {
            if (p->values[i] && strcmp(p->values[i], value) != 0 && !p->call->repeated)
                p->call->repeated = single_options[i];
            p->values[i] = value;
        }
}

/* Whether the next argument is the value of an option such as --escape [CHAR], and not DATA. */
static bool names_character(const argument_parser *p)
{
    const char *next = p->next < p->end ? *p->next : "";
    return (strlen(next) == 1 && ispunct((unsigned char)*next) && !strchr("-./", *next)) ||
           is_choice("\\\\|backslash|none", next);
}

static termsift_status take_option(argument_parser *p, const char *typed)
{
    invocation *call = p->call;
    bool is_long = typed[1] == '-';
    const char *start = typed + 1 + is_long;
    size_t size = is_long ? strcspn(start, "=") : 1;
    const char *value = start[size] ? start + size + (start[size] == '=') : NULL;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)size, start);
    bool is_output = !strcmp(name, is_long ? "output" : "o");
    const char *placeholder = is_output ? "FILE" : value_placeholder(p->known, name);
    if (!placeholder && !is_long && value)
        return usage_error(&call->error,
                           "there is no option '%s'; long options start with two dashes", typed);
    if (!placeholder)
        return refuse_option(call, name, typed);
    if (!value && *placeholder == '[' && !names_character(p))
        value = "true";
    if (!value && *placeholder && p->next == p->end)
        return usage_error(&call->error, "%s needs a value: %s", typed, placeholder);
    if (!value)
        value = *placeholder ? *p->next++ : "true";
    if (is_output) {
        call->output = strcmp(value, "-") == 0 ? NULL : value;
        return TERMSIFT_OK;
    }
    if (strcmp(name, "output-format") == 0)
        return take_output_format(call, placeholder, value);
    note_repeat(p, name, value);
    p->after_test = strcmp(name, "test") == 0 ? p->next : NULL;
    call->has_report |= strcmp(name, "report") == 0;
    if (strcmp(name, "quiet") == 0)
        call->is_quiet = strcasecmp(value, "false") != 0;
    return termsift_options_set(call->options, name, value, &call->error);
}

/* `paths` ends with NULL. */
static termsift_status take_paths(invocation *call, char **paths)
{
    const command *c = call->command;
    if (c->subject && !(call->subject = *paths++))
        return usage_error(&call->error, "%s needs a %s: termsift %s %s", c->name, c->subject,
                           c->name, c->arguments);
    const char *first = paths[0];
    if (!c->reads_data && first && c->subject && !strcmp(c->subject, "SCORE"))
        return usage_error(&call->error,
                           "%s takes one %s, but was also given '%s'; put a formula in quotes",
                           c->name, c->subject, first);
    if (!c->reads_data && first)
        return usage_error(&call->error, "%s takes no DATA, but was given '%s'", c->name, first);
    if (c->reads_data && !first)
        return usage_error(&call->error, "%s needs DATA: files, folders, or - for standard input",
                           c->name);
    if (c->needs_output && !call->output)
        return usage_error(&call->error, "%s needs -o and the name of the file to write", c->name);
    termsift_status status = c == &match_command ? termsift_options_set(call->options, "rules",
                                                                        call->subject, &call->error)
                                                 : TERMSIFT_OK;
    for (char **path = paths; *path && status == TERMSIFT_OK; path++) {
        call->reads_standard_input |= strcmp(*path, "-") == 0;
        status = termsift_data_add_path(call->data, *path, &call->error);
    }
    return status;
}

termsift_status parse_arguments(invocation *call, int count, char **arguments)
{
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (help_asked_by(arguments[i]) > call->help)
            call->help = help_asked_by(arguments[i]);
    char **paths = calloc((size_t)count + 1, sizeof *paths);
    if (!paths)
        return out_of_memory(&call->error);
    size_t path_count = 0;
    argument_parser p = {.call = call, .next = arguments, .end = arguments + count};
    termsift_status status = termsift_options_list(call->command->name, &p.known, &call->error);
    for (bool options_ended = false; status == TERMSIFT_OK && p.next < p.end;) {
        char *argument = *p.next++;
        bool is_emoticon = call->command == &kwic_command && strcmp(argument, "-_-") == 0;
        bool is_path = options_ended || argument[0] != '-' || !argument[1] || is_emoticon;
        if (is_path && path_count && p.next - 1 == p.after_test) /* as a wildcard leaves it */
            status = usage_error(&call->error,
                                 "--test takes one path, and '%s' follows it; name their folder, "
                                 "repeat --test, or put all DATA first",
                                 argument);
        else if (is_path)
            paths[path_count++] = argument;
        else if (strcmp(argument, "--") == 0)
            options_ended = true;
        else
            status = take_option(&p, argument);
    }
    if (status == TERMSIFT_OK)
        status = take_paths(call, paths);
    termsift_table_free(p.known);
    free(paths);
    return status;
}
