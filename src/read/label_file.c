#include "read/label_file.h"

#include "base/unicode.h"
#include "read/label_form.h"
#include "read/parser.h"
#include "read/source/text_file.h"

enum { MOST_FIELDS = 64 };

/* Without a header, a whole line is one field, which may be in quotes. */
typedef struct line_layout {
    csv_dialect dialect;
    size_t width, label, id; /* the width is 0 without a header; the id SIZE_MAX without one */
} line_layout;

/* A header has a usual name for a label, or one name after pandas' unnamed index. */
static line_layout take_header(slice *text, csv_row *row)
{
    for (const char *c = ",\t;"; *c && text->size; c++) {
        slice rest = *text;
        line_layout found = {{.delimiter = *c, .quote = '"'}, .label = SIZE_MAX, .id = SIZE_MAX};
        csv_next_row(found.dialect, &scalar_kernels, &rest, row);
        found.width = row->count;
        for (size_t i = MIN(row->count, row->capacity); i--;) {
            slice name = utf8_trim(row->cells[i].text);
            found.id = slice_is(name, "id") ? i : found.id;
            if (is_usual_label(name) || (i == 1 && row->count == 2 && !row->cells[0].text.size))
                found.label = i;
        }
        slice first = slice_trim(slice_between(text->data, rest.data));
        bool recurs = false; /* then it is a class after all */
        for (slice below = rest, line;
             found.label != SIZE_MAX && !recurs && next_line(&below, &line);)
            recurs = slice_equal(slice_trim(line), first);
        if (found.label != SIZE_MAX && !recurs) {
            *text = rest;
            return found;
        }
    }
    return (line_layout){{.delimiter = '\n', .quote = '"'}, .id = SIZE_MAX};
}

static bool add_field(task *t, csv_dialect dialect, const csv_row *row, size_t column,
                      string_list *list)
{
    cell c = column < row->count ? row->cells[column] : (cell){.text = slice_of("")};
    char *unescaped = c.has_escapes ? allocate(t, c.text.size, 1) : NULL;
    if (c.has_escapes && !unescaped)
        return false;
    csv_unescape(dialect, &c, unescaped);
    bool ok = strings_add(t, list, utf8_trim(c.text));
    release(unescaped);
    return ok;
}

static bool split_labels(task *t, slice text, label_file *file)
{
    cell cells[MOST_FIELDS];
    csv_row row = {.cells = cells, .capacity = MOST_FIELDS};
    line_layout fields = take_header(&text, &row);
    file->has_header = fields.width;
    for (slice line; next_line(&text, &line);) {
        row.count = row.filled_to = 0;
        if (line.size)
            csv_next_row(fields.dialect, &scalar_kernels, &line, &row);
        if (fields.width && row.filled_to > fields.width)
            return fail_data(t, "%s, line %zu: this row has more fields than the header",
                             shown_path(file->name).text, strings_count(&file->labels) + 2);
        if (!add_field(t, fields.dialect, &row, fields.label, &file->labels) ||
            (fields.id != SIZE_MAX && !add_field(t, fields.dialect, &row, fields.id, &file->ids)))
            return false;
        if (strings_at(&file->labels, strings_count(&file->labels) - 1).size)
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
    slice name = p->document.attributes.name;
    bool has_id = p->source && name.size && line < strings_count(&file->ids);
    if (has_id && !slice_equal(name, strings_at(&file->ids, line)))
        return fail_data(p->task,
                         "%s: its id is '%s', but that of its line in %s is '%s'; --labels needs "
                         "both in one order",
                         record_place(p).text, shown(name).text, shown_path(file->name).text,
                         shown(strings_at(&file->ids, line)).text);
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
               t, "%s has %s, and the input has %s; --labels needs a line for each%s",
               shown_path(file->name).text,
               counted(has_further_text ? strings_count(&file->labels) : file->filled_to, "label")
                   .text,
               counted(records, "document").text,
               file->has_header && records == file->filled_to + 1
                   ? ". If the texts have a header too, give --skip-lines 1"
                   : "");
}
