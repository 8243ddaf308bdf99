#include "table/table_write.h"

#include "base/wording.h"
#include "table/escape.h"
#include "table/terminal.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { FLUSH_SIZE = 65536 };

static bool flush_buffer(table_writer *w)
{
    size_t size = w->text.count;
    w->text.count = 0;
    return !size || fwrite(w->text.items, 1, size, w->stream) == size ||
           fail_system(w->task, "write", w->name);
}

static bool put(table_writer *w, const char *text)
{
    return buffer_append(w->task, &w->text, slice_of(text));
}

static bool put_text(table_writer *w, slice text)
{
    if (w->format == OUTPUT_JSON)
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
    return append_number(w->task, &w->text, termsift_table_number(table, row, column));
}

/* Row SIZE_MAX is the header. */
static bool put_fields(table_writer *w, const termsift_table *table, size_t row, bool is_first)
{
    for (size_t c = 0; c < termsift_table_columns(table); c++)
        if (((c || !is_first) && !put(w, w->format == OUTPUT_CSV ? "," : "\t")) ||
            !(row == SIZE_MAX ? put_text(w, slice_of(termsift_table_column_name(table, c)))
                              : put_cell(w, table, row, c)))
            return false;
    return true;
}

static bool put_line(table_writer *w, const termsift_table *table, size_t row)
{
    if (!put_fields(w, table, row, true))
        return false;
    for (size_t i = 0; i < table->parts.count; i++)
        if (table->parts.items[i].form == PART_TOTALS &&
            !put_fields(w, table->parts.items[i].table, row == SIZE_MAX ? row : 0, false))
            return false;
    return put(w, "\n") && (w->text.count < FLUSH_SIZE || flush_buffer(w));
}

static bool write_separated(table_writer *w, const termsift_table *table)
{
    if (!w->has_begun && !put_line(w, table, SIZE_MAX))
        return false;
    for (size_t row = 0; row < termsift_table_rows(table); row++)
        if (!put_line(w, table, row))
            return false;
    return true;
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

/* Writes the rows as a JSON array without its closing bracket, after `earlier` rows. */
static bool put_objects(table_writer *w, const termsift_table *table, uint64_t earlier)
{
    for (size_t row = 0; row < termsift_table_rows(table); row++)
        if (!put(w, row || earlier ? ",\n {" : "[{") || !put_keys(w, table, row) || !put(w, "}") ||
            (w->text.count >= FLUSH_SIZE && !flush_buffer(w)))
            return false;
    return true;
}

static bool put_part(table_writer *w, table_part part)
{
    if (part.form == PART_KEYS || part.form == PART_TOTALS)
        return put_keys(w, part.table, 0);
    if (!put_text(w, slice_of(part.name)) || !put(w, ": "))
        return false;
    if (part.form == PART_OBJECT)
        return put(w, "{") && put_keys(w, part.table, 0) && put(w, "}");
    return put_objects(w, part.table, 0) && put(w, termsift_table_rows(part.table) ? "]" : "[]");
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
    table->show(&out, table);
    return !out.failed;
}

bool table_writer_begin(task *t, table_writer *w, FILE *stream, const char *name,
                        unsigned output_format)
{
    if (!stream)
        return fail_usage(t, "the stream is NULL");
    *w = (table_writer){.stream = stream, .name = name, .is_terminal = isatty(fileno(stream))};
    w->format = output_format != NOT_CHOSEN           ? output_format
                : slice_ends(slice_of(name), ".csv")  ? OUTPUT_CSV
                : slice_ends(slice_of(name), ".json") ? OUTPUT_JSON
                : w->is_terminal                      ? OUTPUT_TABLE
                                                      : OUTPUT_TSV;
    return w->format != OUTPUT_RULES || fail_usage(t, "--output-format rules is only for select");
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
    bool ok = w->format == OUTPUT_TABLE  ? write_terminal_view(w, table)
              : w->format != OUTPUT_JSON ? write_separated(w, table)
              : table->rows_key          ? write_json_object(w, table)
                                         : put_objects(w, table, w->rows);
    w->has_begun = true;
    w->rows += termsift_table_rows(table);
    return ok && flush_stream(w);
}

bool table_writer_end(task *t, table_writer *w)
{
    w->task = t;
    return w->format != OUTPUT_JSON || w->is_object ||
           (put(w, w->rows ? "]\n" : "[]\n") && flush_stream(w));
}

bool table_write(task *t, const termsift_table *table, FILE *stream, const char *name,
                 unsigned output_format)
{
    table_writer w;
    if (!table || !stream)
        return fail_usage(t, "the table or the stream is NULL");
    const termsift_table *rules = termsift_table_part(table, "rules_file");
    if (rules && output_format == OUTPUT_RULES) {
        w = (table_writer){.task = t, .stream = stream, .name = name};
        return buffer_append(t, &w.text, text_at(rules, 0, 0)) && flush_stream(&w);
    }
    if (!table_writer_begin(t, &w, stream, name, output_format))
        return false;
    if (table->is_for_spreadsheet && output_format == NOT_CHOSEN && w.format != OUTPUT_JSON &&
        !slice_ends(slice_of(name), ".tsv"))
        w.format = OUTPUT_CSV;
    if (!table_writer_add(t, &w, table) || !table_writer_end(t, &w))
        return false;
    if (table->summary.count && w.format != OUTPUT_TABLE) /* the terminal view includes it */
        notify(t, "%s", table->summary.items);
    return true;
}
