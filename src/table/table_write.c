#include "table/table_write.h"

#include "base/threads.h"
#include "table/class_order.h"
#include "table/escape.h"
#include "table/labelling_sheet.h"
#include "table/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { FLUSH_SIZE = 65536 };

/* Numbers are slow to write out, so threads share the rows of a long table, a run each. */
enum { ROWS_A_RUN = 256, RUNS_AT_ONCE = 64, LONG_TABLE = 16 * ROWS_A_RUN };

static bool flush_buffer(table_writer *w)
{
    size_t size = w->text.count;
    w->text.count = 0;
    return !size || fwrite(w->text.items, 1, size, w->stream) == size ||
           fail_system(w->task, "write", w->name);
}

typedef bool row_function(table_writer *w, const termsift_table *table, size_t row);

typedef struct row_runs {
    const termsift_table *table;
    row_function *put_row;
    size_t first;
    table_writer *writers; /* by run */
} row_runs;

static bool put_run(void *context, task *t, item_range r)
{
    const row_runs *runs = context;
    table_writer *shared = &runs->writers[r.start / ROWS_A_RUN];
    table_writer w = *shared; /* neighbours would share a cache line */
    w.task = t;
    bool ok = true;
    for (size_t row = r.start; ok && row < r.end; row++)
        ok = runs->put_row(&w, runs->table, runs->first + row);
    *shared = w;
    return ok;
}

static bool write_long_table(table_writer *w, row_runs runs, size_t rows)
{
    if (!flush_buffer(w) || !NEW(w->task, runs.writers, RUNS_AT_ONCE))
        return false;
    for (size_t i = 0; i < RUNS_AT_ONCE; i++) {
        runs.writers[i] = *w;
        runs.writers[i].text = runs.writers[i].shown = (buffer){0};
    }
    for (size_t most = (size_t)RUNS_AT_ONCE * ROWS_A_RUN; runs.first < rows; runs.first += most) {
        if (!parallel_ranges(w->task, NULL, MIN(rows - runs.first, most), ROWS_A_RUN, put_run,
                             &runs))
            return false;
        for (size_t i = 0; i < RUNS_AT_ONCE; i++) {
            runs.writers[i].task = w->task;
            if (!flush_buffer(&runs.writers[i]))
                return false;
        }
    }
    for (size_t i = 0; i < RUNS_AT_ONCE; i++) {
        array_release(&runs.writers[i].text);
        array_release(&runs.writers[i].shown);
    }
    release(runs.writers);
    return true;
}

static bool write_rows(table_writer *w, const termsift_table *table, row_function *put_row)
{
    size_t rows = termsift_table_rows(table);
    if (rows >= LONG_TABLE)
        return write_long_table(w, (row_runs){.table = table, .put_row = put_row}, rows);
    for (size_t row = 0; row < rows; row++)
        if (!put_row(w, table, row) || (w->text.count >= FLUSH_SIZE && !flush_buffer(w)))
            return false;
    return true;
}

static bool put(table_writer *w, const char *text)
{
    return buffer_append(w->task, &w->text, slice_of(text));
}

static bool put_text(table_writer *w, slice text)
{
    if (w->format == OUTPUT_JSON || w->format == OUTPUT_JSONL)
        return append_json(w->task, &w->text, text);
    w->shown.count = 0;
    buffer *out = w->is_terminal ? &w->shown : &w->text;
    return (w->format == OUTPUT_CSV ? append_csv : append_tsv)(w->task, out, text) &&
           append_shown(w->task, &w->text, buffer_slice(&w->shown));
}

static bool put_cell(table_writer *w, const termsift_table *table, size_t row, size_t column)
{
    if (termsift_table_column_type(table, column) == TERMSIFT_TEXT)
        return put_text(w, slice_of(termsift_table_text(table, row, column)));
    double number = termsift_table_number(table, row, column);
    if (isnan(number))
        return put(w, w->format == OUTPUT_JSON || w->format == OUTPUT_JSONL ? "null" : "");
    return append_number(w->task, &w->text, number);
}

/* Row SIZE_MAX is the header. */
static bool put_fields(table_writer *w, const termsift_table *table, size_t row, size_t first,
                       size_t end, bool is_first)
{
    for (size_t c = first; c < end; c++)
        if (((c || !is_first) && !put(w, w->format == OUTPUT_CSV ? "," : "\t")) ||
            !(row == SIZE_MAX ? put_text(w, slice_of(termsift_table_column_name(table, c)))
                              : put_cell(w, table, row, c)))
            return false;
    return true;
}

static bool put_line(table_writer *w, const termsift_table *table, size_t row)
{
    size_t all = termsift_table_columns(table);
    size_t early = all - table->columns_after_totals;
    if (!put_fields(w, table, row, 0, early, true))
        return false;
    for (size_t i = 0; i < table->parts.count; i++) {
        const termsift_table *part = table->parts.items[i].table;
        if (table->parts.items[i].form == PART_TOTALS &&
            !put_fields(w, part, row == SIZE_MAX ? row : 0, 0, termsift_table_columns(part), false))
            return false;
    }
    return put_fields(w, table, row, early, all, false) && put(w, "\n");
}

static bool write_separated(table_writer *w, const termsift_table *table)
{
    return (w->has_begun || put_line(w, table, SIZE_MAX)) && write_rows(w, table, put_line);
}

static bool put_keys(table_writer *w, const termsift_table *table, size_t row)
{
    for (size_t c = 0; c < termsift_table_columns(table); c++)
        if (!put(w, c ? ", " : "") ||
            !put_text(w, slice_of(termsift_table_column_name(table, c))) || !put(w, ": ") ||
            !put_cell(w, table, row, c))
            return false;
    return true;
}

static bool put_json_line(table_writer *w, const termsift_table *table, size_t row)
{
    if (!put(w, "{") || !put_keys(w, table, row))
        return false;
    for (size_t i = 0; i < table->parts.count; i++)
        if (table->parts.items[i].form == PART_TOTALS &&
            (!put(w, ", ") || !put_keys(w, table->parts.items[i].table, 0)))
            return false;
    return put(w, "}\n");
}

/* An item of a JSON array, which the writer's earlier rows may have opened. */
static bool put_object(table_writer *w, const termsift_table *table, size_t row)
{
    return put(w, row || w->rows ? ",\n {" : "[{") && put_keys(w, table, row) && put(w, "}");
}

static bool put_part(table_writer *w, table_part part)
{
    if (part.form == PART_KEYS || part.form == PART_TOTALS)
        return put_keys(w, part.table, 0);
    if (!put_text(w, slice_of(part.name)) || !put(w, ": "))
        return false;
    if (part.form == PART_OBJECT)
        return put(w, "{") && put_keys(w, part.table, 0) && put(w, "}");
    return write_rows(w, part.table, put_object) &&
           put(w, termsift_table_rows(part.table) ? "]" : "[]");
}

static bool write_json_object(table_writer *w, const termsift_table *table)
{
    for (size_t i = 0; i < table->parts.count; i++)
        if (!put(w, i ? ",\n" : "{") || !put_part(w, table->parts.items[i]))
            return false;
    w->is_object = true;
    return put(w, ",\n") &&
           put_part(w, (table_part){table->rows_key, PART_ROWS, (termsift_table *)table}) &&
           put(w, "}\n");
}

static bool write_terminal_view(table_writer *w, const termsift_table *table)
{
    struct winsize window = {0};
    const char *no_colour = getenv("NO_COLOR");
    const char *kind = getenv("TERM");
    terminal out = {.task = w->task,
                    .text = &w->text,
                    .width = 100,
                    .is_continued = w->has_begun,
                    .column_widths = w->column_widths};
    if (w->is_terminal && ioctl(fileno(w->stream), TIOCGWINSZ, &window) == 0 && window.ws_col)
        out.width = window.ws_col;
    out.has_colour =
        w->is_terminal && !(no_colour && *no_colour) && kind && strcmp(kind, "dumb") != 0;
    pool scratch;
    task step = step_begin(w->task, &scratch);
    termsift_table ordered;
    bool ok = order_by_class(&step, table, &ordered);
    if (ok)
        table->show(&out, &ordered);
    return step_end(w->task, &step, ok) && !out.failed;
}

static bool write_labelling_sheet(table_writer *w, const termsift_table *table)
{
    const termsift_table *sheet = labelling_sheet(w->task, table);
    return sheet && xlsx_writer_add_sheet(w->task, w->workbook, "documents", sheet) &&
           xlsx_writer_add_rows(w->task, w->workbook, sheet) &&
           xlsx_writer_offer_classes(w->task, w->workbook, termsift_table_part(table, "classes"));
}

/* Only a table that is written whole has parts. */
static bool write_sheets(table_writer *w, const termsift_table *table)
{
    if (table->is_for_spreadsheet)
        return write_labelling_sheet(w, table);
    const char *name = table->rows_key ? table->rows_key : "results";
    if ((!w->has_begun && !xlsx_writer_add_sheet(w->task, w->workbook, name, table)) ||
        !xlsx_writer_add_rows(w->task, w->workbook, table))
        return false;
    for (size_t i = 0; i < table->parts.count; i++) {
        table_part part = table->parts.items[i];
        if (!xlsx_writer_add_sheet(w->task, w->workbook, part.name, part.table) ||
            !xlsx_writer_add_rows(w->task, w->workbook, part.table))
            return false;
    }
    return true;
}

static bool begin(task *t, table_writer *w, FILE *stream, const char *name, unsigned asked,
                  bool is_for_spreadsheet)
{
    if (!stream)
        return fail_usage(t, "the stream is NULL");
    *w = (table_writer){
        .task = t, .stream = stream, .name = name, .is_terminal = isatty(fileno(stream))};
    w->format = choose_output_format(asked, name, is_for_spreadsheet, w->is_terminal);
    if (w->format == OUTPUT_RULES)
        return fail_usage(t, "--output-format rules is only for select");
    return (!w->is_terminal || check_terminal_format(t, w->format)) &&
           (w->format != OUTPUT_XLSX || xlsx_writer_begin(t, &w->workbook));
}

bool table_writer_begin(task *t, table_writer *w, FILE *stream, const char *name,
                        unsigned output_format)
{
    return begin(t, w, stream, name, output_format, false);
}

void table_writer_close(table_writer *w)
{
    xlsx_writer_discard(w->workbook);
}

static bool flush_stream(table_writer *w)
{
    return flush_buffer(w) && (fflush(w->stream) == 0 || fail_system(w->task, "write", w->name));
}

bool table_writer_add(task *t, table_writer *w, const termsift_table *table)
{
    w->task = t;
    if (!w->has_begun && !table->parts.count &&
        !NEW(t, w->column_widths, termsift_table_columns(table)))
        return false;
    bool ok = w->format == OUTPUT_TABLE   ? write_terminal_view(w, table)
              : w->format == OUTPUT_XLSX  ? write_sheets(w, table)
              : w->format == OUTPUT_JSONL ? write_rows(w, table, put_json_line)
              : w->format != OUTPUT_JSON  ? write_separated(w, table)
              : table->rows_key           ? write_json_object(w, table)
                                          : write_rows(w, table, put_object);
    w->has_begun = true;
    w->rows += termsift_table_rows(table);
    return ok && flush_stream(w);
}

bool table_writer_end(task *t, table_writer *w)
{
    w->task = t;
    if (w->format == OUTPUT_XLSX)
        return xlsx_writer_end(t, w->workbook, w->stream, w->name) && flush_stream(w);
    return w->format != OUTPUT_JSON || w->is_object ||
           (put(w, w->rows ? "]\n" : "[]\n") && flush_stream(w));
}

static bool write_rules(task *t, slice rules, FILE *stream, const char *name)
{
    table_writer w = {.task = t, .stream = stream, .name = name};
    bool is_terminal = isatty(fileno(stream));
    for (slice line; rules.size && slice_split(&rules, '\n', &line);)
        if (!(is_terminal ? append_shown : buffer_append)(t, &w.text, line) || !put(&w, "\n"))
            return false;
    return flush_stream(&w);
}

bool table_write(task *t, const termsift_table *table, FILE *stream, const char *name,
                 unsigned output_format)
{
    if (!table || !stream)
        return fail_usage(t, "the table or the stream is NULL");
    const termsift_table *rules = termsift_table_part(table, "rules_file");
    if (rules && output_format == OUTPUT_RULES)
        return write_rules(t, text_at(rules, 0, 0), stream, name);
    table_writer w = {0};
    bool ok = begin(t, &w, stream, name, output_format, table->is_for_spreadsheet) &&
              table_writer_add(t, &w, table) && table_writer_end(t, &w);
    table_writer_close(&w);
    slice rest = buffer_slice(&table->summary);
    while (ok && rest.size && w.format != OUTPUT_TABLE) { /* the terminal view includes it */
        size_t line = strcspn(rest.data, "\n");
        notify(t, "%.*s", (int)line, rest.data);
        rest = slice_from(rest, MIN(line + 1, rest.size));
    }
    return ok;
}
