#include "api/output.h"

#include "api/filled_sheet.h"
#include "classify/model.h"
#include "read/columns.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

bool open_output(task *t, call *c)
{
    return output_open(t, c->files, "the output", c->path);
}

typedef struct row_job {
    row_function *make;
    row_target target;
} row_job;

static bool make_rows(task *t, call *c)
{
    const row_job *rows = c->other;
    if (rows->target == TO_TABLE)
        return return_table(t, c, rows->make(t, c, NULL));
    table_writer writer = {0};
    bool saves = rows->target == TO_PATH;
    bool ok = (!saves || open_output(t, c)) &&
              table_writer_begin(t, &writer, saves ? c->files->stream : c->stream,
                                 saves ? c->path : "the output", c->options->output_format) &&
              rows->make(t, c, &writer) && (!saves || output_commit(t, c->files, 1));
    table_writer_close(&writer);
    return ok;
}

termsift_status run_row_job(row_function *make, row_target target, call c, termsift_error *error)
{
    row_job rows = {make, target};
    c.other = &rows;
    return run_job(make_rows, c, error);
}

static bool write_table(task *t, call *c)
{
    return table_write(t, c->other, c->stream, "the output", c->options->output_format);
}

termsift_status termsift_table_write(const termsift_table *table, const termsift_options *options,
                                     FILE *out, termsift_error *error)
{
    return run_job(write_table, (call){.options = options, .other = table, .stream = out}, error);
}

static bool save_table(task *t, call *c)
{
    const termsift_table *table = c->other;
    return (!table || guard_extend(t, t->job->inputs, &table->inputs)) && open_output(t, c) &&
           (!table || !table->is_for_spreadsheet ||
            refuse_filled_sheet(t, c->files,
                                termsift_table_columns(table) - PLAIN_SHEET_COLUMNS)) &&
           table_write(t, table, c->files->stream, c->path, c->options->output_format) &&
           output_commit(t, c->files, 1);
}

termsift_status termsift_table_save(const termsift_table *table, const termsift_options *options,
                                    const char *path, termsift_error *error)
{
    return run_job(save_table, (call){.options = options, .other = table, .path = path}, error);
}

static bool is_command(const call *c, const char *name)
{
    return c->command && strcmp(c->command, name) == 0;
}

/* What the command saves at its path, if that is not a table. */
static const char *other_contents(const call *c)
{
    return is_command(c, "train") || is_command(c, "import") ? "a model"
           : is_command(c, "export")                         ? "JSON"
           : is_command(c, "count")                          ? "a count file"
           : is_command(c, "vectorize")                      ? "an svmlight matrix"
                                                             : NULL;
}

static bool check_standard_output(task *t, const call *c)
{
    int flags = fcntl(STDOUT_FILENO, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return fail_system(t, "write", "the output");
    }
    return !isatty(STDOUT_FILENO) || check_terminal_format(t, c->options->output_format);
}

/* At most how many columns the new sheet will keep: those of --keep, and the model's fields. A
 * model that cannot be read twice sets no bound, which leaves the columns to save_table. */
static bool count_kept_columns(task *t, const call *c, size_t *count)
{
    struct stat file;
    *count = SIZE_MAX;
    if (!c->text || stat(c->text, &file) != 0 || !S_ISREG(file.st_mode) ||
        stat(c->path, &file) != 0)
        return true;
    pool scratch;
    task step = step_begin(t, &scratch);
    termsift_model model = {0};
    bool ok = model_read(&step, c->text, &model);
    const char *keep = c->options->read.keep;
    *count = (keep != NULL) + strings_count(&model_settings(&model)->fields);
    for (; keep && *keep; keep++)
        *count += *keep == ',';
    return step_end(t, &step, ok);
}

static bool check_path(task *t, call *c)
{
    const termsift_options *o = c->options;
    if (!output_try(t, c->files, "the output", c->path))
        return false;
    if (other_contents(c)) {
        warn_of_ending(t, c->path, other_contents(c), is_command(c, "export") ? ".json" : "");
        /* The one command with a table besides. */
        return !is_command(c, "train") || o->output_format == NOT_CHOSEN ||
               check_standard_output(t, c);
    }
    bool is_sheet = is_command(c, "suggest");
    bool is_terminal = c->files->stream && isatty(fileno(c->files->stream));
    unsigned chosen = choose_output_format(o->output_format, c->path, is_sheet, is_terminal);
    size_t kept;
    if ((is_terminal && !check_terminal_format(t, chosen)) ||
        (is_sheet && (!count_kept_columns(t, c, &kept) || !refuse_filled_sheet(t, c->files, kept))))
        return false;
    warn_of_table_ending(t, c->path, chosen);
    return true;
}

static bool check_report(task *t, call *c, const overwrite_guard *others)
{
    const char *report = c->options->report;
    if (is_same_output(report, c->path))
        return fail_usage(t, "the report and the table cannot both go to %s",
                          shown_path(report).text);
    if (!guard_check(t, t->job->inputs, "the report would replace the input", report) ||
        !guard_check(t, others, "the report would replace", report) ||
        !output_try(t, &c->files[1], "the report", report))
        return false;
    warn_of_ending(t, report, "an HTML page", ".html .htm");
    return true;
}

/* The rest is checked by open_errors. */
static bool check_errors(task *t, const call *c, const overwrite_guard *others)
{
    const char *errors = c->options->errors;
    if (is_same_output(errors, c->path))
        return fail_usage(t, "the errors and the table cannot both go to %s",
                          shown_path(errors).text);
    return guard_check(t, others, "the errors would replace", errors);
}

static bool check_output(task *t, call *c)
{
    overwrite_guard others = {0}; /* the model, the rules and the word lists */
    if (!guard_add(t, &others, c->text) || !guard_option_files(t, &others, c->options) ||
        !guard_check(t, &others, "the output would replace", c->path) ||
        !guard_check(t, t->job->inputs, "the output would replace the input", c->path) ||
        !guard_standard_output(t, &others) || !guard_standard_output(t, t->job->inputs))
        return false;
    return (!c->options->report || check_report(t, c, &others)) &&
           (!c->options->errors || check_errors(t, c, &others)) &&
           (c->path ? check_path(t, c) : check_standard_output(t, c));
}

termsift_status termsift_output_check(const char *command, const termsift_data *data,
                                      const char *model_path, const termsift_options *options,
                                      const char *path, termsift_error *error)
{
    return run_job(check_output, (call){command, options, data, .text = model_path, .path = path},
                   error);
}

/* A file in a folder of the data is a document, unless it is an earlier report. */
static bool guard_document(task *t, const termsift_data *data, const char *path)
{
    char inner[PATH_MAX];
    char outer[PATH_MAX];
    for (size_t i = 0; data && i < data->paths.count && realpath(path, inner); i++)
        if (realpath(data->paths.items[i], outer) && slice_starts(slice_of(inner), outer) &&
            inner[strlen(outer)] == '/' && !file_starts_with(path, PAGE_START))
            return guard_add(t, t->job->inputs, path);
    return true;
}

static bool list_option(task *t, const termsift_options *options, const option *o, provenance *from)
{
    const void *field = (const char *)options + o->offset;
    const text_list *list = field;
    const char *character = field;
    buffer value = {0};
    for (size_t i = 0; o->type == OPTION_LIST && i < list->count; i++)
        if (!array_push(t, &from->options, (given_option){o->name, list->items[i], true}))
            return false;
    if (o->type == OPTION_LIST)
        return true;
    if (o->type == OPTION_FLAG)
        return array_push(t, &from->options,
                          (given_option){o->name, *(const bool *)field ? NULL : "", false});
    bool is_character = o->type == OPTION_CHARACTER;
    return (is_character
                ? buffer_append(t, &value, *character ? (slice){character, 1} : slice_of("none"))
                : option_print(t, options, o->name, &value)) &&
           array_push(t, &from->options,
                      (given_option){o->name, value.items,
                                     is_character || o->type == OPTION_TEXT ||
                                         o->type == OPTION_SEPARATOR});
}

bool open_report(task *t, call *c, provenance *from)
{
    const termsift_options *options = c->options;
    *from = (provenance){.input = &c->input};
    if (!options->report) {
        if (options->title)
            warn(t, "--title has no effect without --report");
        return true;
    }
    t->job->report_title = options->title;
    if (strcmp(options->report, "-") == 0)
        return fail_usage(t, "--report needs the name of a file, such as report.html");
    const option *o;
    for (size_t row = 0; (o = option_at(row)); row++)
        if (options->given[row] &&
            !slice_is_among(slice_of(o->name),
                            "report title errors output-format threads max-memory quiet") &&
            !list_option(t, options, o, from))
            return false;
    return guard_document(t, c->data, options->report) &&
           output_open(t, c->files, "the report", options->report);
}

bool open_errors(task *t, call *c, output_file *file)
{
    const char *path = c->options->errors;
    if (!path)
        return true;
    if (strcmp(path, "-") == 0)
        return fail_usage(t, "--errors needs the name of a file, such as errors.csv");
    if (c->options->report && is_same_output(path, c->options->report))
        return fail_usage(t, "the errors and the report cannot both go to %s",
                          shown_path(path).text);
    if (!guard_document(t, c->data, path) || !output_open(t, file, "the errors", path))
        return false;
    warn_of_table_ending(t, path, choose_output_format(NOT_CHOSEN, path, false, false));
    return true;
}
