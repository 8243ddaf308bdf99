#include "read/diagnose/format_guess.h"

#include "base/wording.h"
#include "read/source/text_file.h"

static const format *likely_format(slice head)
{
    slice line = head;
    next_line(&head, &line);
    slice label;
    slice word = {0};
    slice rest = line;
    uint64_t number;
    if (slice_starts(line, "{"))
        return &jsonl_format;
    if (slice_starts(line, "<!DOCTYPE lewis") || slice_starts(line, "<REUTERS"))
        return &reuters_format;
    if (memmem(line.data, line.size, "__label__", 9))
        return &fasttext_format;
    if (slice_next_word(&rest, &label) && slice_next_word(&rest, &word) && slice_has(word, ':') &&
        slice_split(&word, ':', &rest) && parse_whole(rest, &number))
        return &svmlight_format;
    return slice_has(line, '\t') ? &tsv_format : &csv_format;
}

static bool is_header(const read_settings *settings, slice line, char separator)
{
    size_t fields = 0;
    size_t names = 0;
    bool has_space = slice_has(line, ' ');
    for (slice field; slice_split(&line, separator, &field); fields++) {
        if (field.size > 2 && slice_starts(field, "\"") && slice_ends(field, "\""))
            field = (slice){field.data + 1, field.size - 2};
        names += is_wanted_name(settings, field) || slice_is(field, "id");
    }
    return fields > 1 && names > (size_t)has_space;
}

/* The format of which the first line is plainly a header or an object; else NULL. */
static const format *evident_format(const read_settings *settings, slice head)
{
    slice line;
    if (!next_line(&head, &line))
        return NULL;
    if (is_header(settings, line, '\t'))
        return &tsv_format;
    line = slice_trim(line);
    if (slice_starts(line, "{") && slice_ends(line, "}") &&
        slice_starts(slice_trim(slice_from(line, 1)), "\""))
        return &jsonl_format;
    return slice_is(line, "text") || is_header(settings, line, ',') ||
                   is_header(settings, line, ';') || is_header(settings, line, '|')
               ? &csv_format
               : NULL;
}

bool guess_format(task *t, source *s, slice head)
{
    slice trimmed = slice_trim(head);
    bool needs_labels = settle_labels(s->labels, !s->is_alone) == LABELS_NEEDED;
    s->format = slice_starts(trimmed, "__label__") ? &fasttext_format : &lines_format;
    if (s->format == &fasttext_format || (needs_labels && (!s->is_alone || !trimmed.size)))
        return true;
    if (needs_labels) {
        set_error(
            t, TERMSIFT_ERROR_DATA,
            "%s: its name does not tell its format, and it has no __label__ at its start; name "
            "the format with --format, or give a file for each class",
            shown_path(s->name).text);
    } else if (check_column_options(t, s->name, s->format, s->settings, s->labels)) {
        s->evident_format = evident_format(s->settings, head);
        return true;
    }
    suggest_options(t, "--format %s", likely_format(needs_labels ? trimmed : head)->name);
    return false;
}

bool refuse_spreadsheet(task *t, const char *name)
{
    return fail_data(t,
                     "%s is an Excel or other office file, which termsift does not read; save "
                     "the sheet as \"CSV UTF-8\", or in Python give termsift the columns of "
                     "pandas.read_excel(...)",
                     shown_path(name).text);
}

bool refuse_foreign_file(task *t, const char *name, slice head, bool has_format)
{
    slice extension = extension_of(slice_of(name));
    bool is_zip = slice_starts(head, "PK\3\4");
    if (slice_starts(head, OLD_OFFICE_MAGIC) ||
        (slice_is_among(extension, ".xls .xlsx .xlsm .xlsb .ods .numbers") &&
         (is_zip || !has_format)))
        return refuse_spreadsheet(t, name);
    if (slice_starts(head, "PAR1\x15") || slice_is_among(extension, ".parquet .pq"))
        return fail_data(t,
                         "%s is a Parquet file, which termsift does not read; convert it to CSV, "
                         "as with pandas.read_parquet(...).to_csv(...), or in Python give termsift "
                         "that table's columns",
                         shown_path(name).text);
    return true;
}
