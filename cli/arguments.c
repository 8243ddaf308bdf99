/* Options are --name VALUE, --name=VALUE, -k 5 or -k5, anywhere before a bare --. */
#include "cli.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct argument_parser {
    invocation *call;
    termsift_table *known;
    char **next, **end;
    const char *report, *rules;
} argument_parser;

/* How the option's value is shown: "" for a flag, NULL if this command lacks the option. */
static const char *value_kind(const termsift_table *known, const char *name)
{
    size_t names = termsift_table_find_column(known, "name");
    for (size_t row = 0; row < termsift_table_rows(known); row++)
        if (strcmp(termsift_table_text(known, row, names), name) == 0)
            return termsift_table_text(known, row, termsift_table_find_column(known, "value"));
    return NULL;
}

/* The library knows the nearest names, and whether another command has this one. */
static termsift_status refuse_option(invocation *call, const char *name, const char *typed)
{
    termsift_options_set(call->options, name, "", &call->error);
    if (call->error.status == TERMSIFT_ERROR_USAGE && strstr(call->error.message, "no option"))
        return TERMSIFT_ERROR_USAGE;
    return usage_error(&call->error, "%s does not take %s; see 'termsift %s --help'",
                       call->command->name, typed, call->command->name);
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
    const char *kind = is_output ? "FILE" : value_kind(p->known, name);
    if (!kind && !is_long && value)
        return usage_error(&call->error,
                           "there is no option '%s'; long options start with two dashes", typed);
    if (!kind)
        return refuse_option(call, name, typed);
    if (!value && *kind && p->next == p->end)
        return usage_error(&call->error, "%s needs a value: %s", typed, kind);
    if (!value)
        value = *kind ? *p->next++ : "true";
    if (is_output) {
        call->output = strcmp(value, "-") == 0 ? NULL : value;
        return TERMSIFT_OK;
    }
    if (strcmp(name, "report") == 0)
        p->report = value;
    if (strcmp(name, "rules") == 0)
        p->rules = value;
    call->has_report |= strcmp(name, "report") == 0;
    if (strcmp(name, "output-format") == 0) {
        /* To the library, ine is another job and not a format. */
        call->has_output_format = true;
        if ((call->wants_ine = strstr(kind, "|ine") && strcasecmp(value, "ine") == 0))
            return TERMSIFT_OK;
    }
    if (strcmp(name, "quiet") == 0)
        call->is_quiet = strcmp(value, "false") != 0;
    return termsift_options_set(call->options, name, value, &call->error);
}

static bool is_count_file(const char *path)
{
    char magic[8] = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    bool matches =
        fread(magic, sizeof magic, 1, file) == 1 && memcmp(magic, "\x89TSCOUNT", sizeof magic) == 0;
    fclose(file);
    return matches;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Only a count file may be replaced by one that includes it. */
static bool would_overwrite(const invocation *call, const char *input)
{
    struct stat in;
    struct stat out;
    bool exists = (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(input, &in)) == 0;
    return call->output && exists && stat(call->output, &out) == 0 && S_ISREG(in.st_mode) &&
           is_same_file(&in, &out) && !(call->command == &count_command && is_count_file(input));
}

/* A mistyped folder should not show only when the work is done. */
static termsift_status check_output_folder(invocation *call)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", call->output);
    if (access(path, F_OK) == 0 || access(dirname(path), W_OK) == 0)
        return TERMSIFT_OK;
    return write_error(&call->error, call->output);
}

/* Finds the folder that holds the file, which need not exist, and returns its name there. */
static const char *locate(const char *path, struct stat *folder)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const char *slash = strrchr(path, '/');
    return stat(dirname(copy), folder) != 0 ? NULL : slash ? slash + 1 : path;
}

/* The library knows the inputs, and guards those itself. */
static bool report_is_output(const char *report, const char *output)
{
    struct stat page;
    struct stat table;
    if (stat(report, &page) == 0)
        return (output ? stat(output, &table) : fstat(STDOUT_FILENO, &table)) == 0 &&
               S_ISREG(page.st_mode) && is_same_file(&page, &table);
    const char *page_name = locate(report, &page);
    const char *table_name = output ? locate(output, &table) : NULL;
    return page_name && table_name && strcmp(page_name, table_name) == 0 &&
           is_same_file(&page, &table);
}

static termsift_status take_paths(invocation *call, char **paths, size_t count)
{
    const command *c = call->command;
    if (c->subject && !count)
        return usage_error(&call->error, "%s needs a %s: termsift %s %s", c->name, c->subject,
                           c->name, c->arguments);
    if (c->subject) {
        call->subject = *paths++;
        count--;
        if ((c->run_with_model || c == &match_command) && would_overwrite(call, call->subject))
            return usage_error(&call->error, "the output would replace %s", call->subject);
    }
    for (size_t i = 0; i < count; i++)
        call->reads_standard_input |= strcmp(paths[i], "-") == 0;
    if (!c->reads_data && count && c->subject && !c->run_with_model)
        return usage_error(&call->error,
                           "%s takes one %s, but was also given '%s'; put a formula in quotes",
                           c->name, c->subject, paths[0]);
    if (!c->reads_data && count)
        return usage_error(&call->error, "%s takes no DATA, but was given '%s'", c->name, paths[0]);
    if (c->reads_data && !count)
        return usage_error(&call->error, "%s needs DATA: files, folders, or - for standard input",
                           c->name);
    if (c->needs_output && !call->output)
        return usage_error(&call->error, "%s needs -o and the name of the file to write", c->name);
    termsift_status status = TERMSIFT_OK;
    for (size_t i = 0; i < count && status == TERMSIFT_OK; i++)
        status = would_overwrite(call, paths[i])
                     ? usage_error(&call->error, "the output would replace the input %s", paths[i])
                     : termsift_data_add_path(call->data, paths[i], &call->error);
    return status;
}

termsift_status parse_arguments(invocation *call, int count, char **arguments)
{
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++)
        call->wants_help |= !strcmp(arguments[i], "--help") || !strcmp(arguments[i], "-h");
    char **paths = calloc((size_t)count + 1, sizeof *paths);
    if (!paths)
        return out_of_memory(&call->error);
    size_t path_count = 0;
    argument_parser p = {.call = call, .next = arguments, .end = arguments + count};
    termsift_status status = termsift_options_list(call->command->name, &p.known, &call->error);
    for (bool options_ended = false; status == TERMSIFT_OK && p.next < p.end;) {
        char *argument = *p.next++;
        if (options_ended || argument[0] != '-' || !argument[1])
            paths[path_count++] = argument;
        else if (strcmp(argument, "--") == 0)
            options_ended = true;
        else
            status = take_option(&p, argument);
    }
    if (status == TERMSIFT_OK)
        status = take_paths(call, paths, path_count);
    if (status == TERMSIFT_OK && p.rules && would_overwrite(call, p.rules))
        status = usage_error(&call->error, "the output would replace %s", p.rules);
    if (status == TERMSIFT_OK && call->output)
        status = check_output_folder(call);
    if (status == TERMSIFT_OK && p.report && report_is_output(p.report, call->output))
        status =
            usage_error(&call->error, "the report and the table cannot both go to %s", p.report);
    if (status == TERMSIFT_OK && p.report && call->command->run_with_model &&
        report_is_output(p.report, call->subject))
        status = usage_error(&call->error, "the report would replace %s", call->subject);
    termsift_table_free(p.known);
    free(paths);
    return status;
}
