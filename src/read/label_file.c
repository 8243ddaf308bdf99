#include "read/label_file.h"

#include "base/unicode.h"
#include "read/label_form.h"
#include "read/parser.h"
#include "read/source/text_file.h"

/* A file that pandas or R wrote has a header, and perhaps an index before the labels. If so, takes
 * the header off `text`, and gives the dialect and the labels' column. */
static bool take_header(slice *text, csv_dialect *dialect, csv_row *row, size_t *column)
{
    for (const char *c = ",\t;"; *c && text->size; c++) {
        slice rest = *text;
        *dialect = (csv_dialect){.delimiter = *c, .quote = '"'};
        csv_next_row(*dialect, &scalar_kernels, &rest, row);
        *column = MIN(row->count, row->capacity) - 1;
        slice name = utf8_trim(row->cells[*column].text);
        bool is_after_index = row->count == 2 && !row->cells[0].text.size;
        if (!is_after_index && !is_usual_label(name))
            continue;
        slice line;
        for (slice below = rest; next_line(&below, &line);)
            if (slice_equal(utf8_trim(line), name)) /* it is a class after all */
                return false;
        *text = rest;
        return true;
    }
    return false;
}

static bool split_labels(task *t, slice text, label_file *file)
{
    cell cells[16];
    csv_row row = {.cells = cells, .capacity = COUNT_OF(cells)};
    csv_dialect dialect;
    size_t column = 0;
    bool has_header = take_header(&text, &dialect, &row, &column);
    if (!has_header) /* a whole line is one field, which may be in quotes */
        dialect = (csv_dialect){.delimiter = '\n', .quote = '"'};
    buffer unescaped = {0};
    for (slice line; next_line(&text, &line);) {
        cell c = {.text = line};
        if (line.size) {
            csv_next_row(dialect, &scalar_kernels, &line, &row);
            if (has_header && row.filled_to > column + 1)
                return fail_data(t, "%s, line %zu: this row has more fields than the header",
                                 shown_path(file->name).text, strings_count(&file->labels) + 2);
            if (!row.fault)
                c = row.count > column * has_header ? cells[column * has_header]
                                                    : (cell){.text = slice_of("")};
        }
        if (!array_reserve(t, &unescaped, c.text.size + 1))
            return false;
        csv_unescape(dialect, &c, unescaped.items);
        if (!strings_add(t, &file->labels, c.text))
            return false;
        if (utf8_trim(c.text).size)
            file->filled_to = strings_count(&file->labels);
    }
    return true;
}

static bool settle_form(task *t, label_file *file)
{
    first_rows first = {0};
    bool ok = array_push(t, &file->plan.label_columns, 0);
    for (size_t i = 0; ok && i < file->filled_to && !first_rows_are_full(&first); i++)
        ok = first_rows_add(t, &first, &(cell){.text = strings_at(&file->labels, i)}, 1, i + 1);
    ok = ok && settle_label_form(t, file->name, &first, &file->plan);
    first_rows_release(&first);
    return ok;
}

bool label_file_read(task *t, const read_settings *settings, label_file *file)
{
    buffer bytes = {0};
    stream *s = stream_open_file(t, settings->labels);
    *file = (label_file){.name = s ? s->name : NULL};
    bool ok = s && stream_decompress(t, &s) && stream_decode(t, &s, settings->encoding) &&
              stream_fill(t, s, &bytes, SIZE_MAX);
    stream_close(s);
    t->error.suggestion[0] = '\0'; /* it would apply to the documents too */
    if (!ok)
        return false;
    slice text = buffer_slice(&bytes);
    size_t valid = slice_has(text, '\0') ? strlen(text.data) : utf8_valid_size(text);
    if (valid < text.size)
        return fail_data(
            t, "%s, line %zu: --labels takes plain text, in UTF-8 or that of --encoding",
            shown_path(file->name).text, 1 + scalar_kernels.count_line_ends(text.data, valid));
    ok = split_labels(t, text, file) && settle_form(t, file);
    array_release(&bytes);
    return ok;
}

bool add_line_labels(parser *p, bool is_blank, bool *is_good)
{
    const label_file *file = p->label_file;
    uint64_t line = p->first_record + p->document.attributes.record;
    if ((*is_good = line < strings_count(&file->labels)))
        return add_row_labels(p, &file->plan, &(cell){.text = strings_at(&file->labels, line)},
                              is_good);
    p->has_text_without_line |= !is_blank;
    return true;
}

bool label_file_check(task *t, const label_file *file, uint64_t records, bool has_further_text)
{
    return (!has_further_text && records >= file->filled_to) ||
           fail_data(
               t, "%s has %s, and the input has %s; --labels needs a line for each",
               shown_path(file->name).text,
               counted(has_further_text ? strings_count(&file->labels) : file->filled_to, "label")
                   .text,
               counted(records, "document").text);
}
