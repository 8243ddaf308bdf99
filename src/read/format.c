#include "read/format.h"

#include "base/options.h"
#include "base/wording.h"
#include "read/stream.h"
#include "read/text_file.h"

const format folders_format = {.name = "folders", .extensions = ""};
const format counts_format = {.name = "counts", .extensions = ".counts"};

static const format *const formats[] = {
    &csv_format,   &tsv_format,      &jsonl_format,   &fasttext_format, &folders_format,
    &lines_format, &svmlight_format, &reuters_format, &counts_format,
};

bool format_from_options(task *t, const format **chosen)
{
    const char *name = t->job->options->format;
    *chosen = NULL;
    if (!name)
        return true;
    buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i] == &counts_format)
            continue;
        if (slice_is(slice_of(name), formats[i]->name))
            *chosen = formats[i];
        if (!buffer_print(t, &known, "%s%s", i ? "|" : "", formats[i]->name))
            return false;
    }
    return *chosen ||
           fail_usage(t, "--format takes %s, not '%s'", known.items, shown(slice_of(name)).text);
}

slice base_name(slice path)
{
    const char *slash = path.size ? memrchr(path.data, '/', path.size) : NULL;
    return slash ? slice_between(slash + 1, slice_end(path)) : path;
}

slice without_final_slashes(slice path)
{
    while (path.size > 1 && slice_ends(path, "/"))
        path.size--;
    return path;
}

static slice extension_of(slice path)
{
    slice name = without_compression_suffix(base_name(path));
    const char *dot = name.size ? memrchr(name.data, '.', name.size) : NULL;
    return slice_between(dot ? dot : slice_end(name), slice_end(name));
}

const format *format_from_name(slice file_name)
{
    slice extension = extension_of(file_name);
    for (size_t i = 0; extension.size && i < COUNT_OF(formats); i++)
        if (slice_is_among(extension, formats[i]->extensions))
            return formats[i];
    return NULL;
}

const format *likely_format(slice head)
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

static bool is_header(const termsift_options *options, slice line, char separator)
{
    size_t fields = 0;
    size_t names = 0;
    bool has_space = slice_has(line, ' ');
    for (slice field; slice_split(&line, separator, &field); fields++) {
        if (field.size > 2 && slice_starts(field, "\"") && slice_ends(field, "\""))
            field = (slice){field.data + 1, field.size - 2};
        names += is_wanted_name(options, field) || slice_is(field, "id");
    }
    return fields > 1 && names > (size_t)has_space;
}

const format *evident_format(const termsift_options *options, slice head)
{
    slice line;
    if (!next_line(&head, &line))
        return NULL;
    if (is_header(options, line, '\t'))
        return &tsv_format;
    line = slice_trim(line);
    if (slice_starts(line, "{") && slice_ends(line, "}") &&
        slice_starts(slice_trim(slice_from(line, 1)), "\""))
        return &jsonl_format;
    return slice_is(line, "text") || is_header(options, line, ',') ||
                   is_header(options, line, ';') || is_header(options, line, '|')
               ? &csv_format
               : NULL;
}

bool format_from_content(task *t, const char *name, slice head, bool may_be_lines,
                         const format **found)
{
    head = slice_trim(head);
    *found = slice_starts(head, "__label__") ? &fasttext_format : &lines_format;
    if (*found == &fasttext_format || may_be_lines || !head.size)
        return true;
    set_error(t, TERMSIFT_ERROR_DATA,
              "%s: its name does not tell its format, and it has no __label__ at its start; name "
              "the format with --format, or give a file for each class",
              shown_path(name).text);
    suggest_options(t, "--format %s", likely_format(head)->name);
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

bool refuse_foreign_file(task *t, const char *name, slice head)
{
    slice extension = extension_of(slice_of(name));
    bool is_zip = slice_starts(head, "PK\3\4");
    if (slice_starts(head, OLD_OFFICE_MAGIC) ||
        (slice_is_among(extension, ".xls .xlsx .xlsm .xlsb .ods .numbers") &&
         (is_zip || !t->job->options->format)))
        return refuse_spreadsheet(t, name);
    if (slice_starts(head, "PAR1\x15") || slice_is_among(extension, ".parquet .pq"))
        return fail_data(t,
                         "%s is a Parquet file, which termsift does not read; convert it to CSV, "
                         "as with pandas.read_parquet(...).to_csv(...), or in Python give termsift "
                         "that table's columns",
                         shown_path(name).text);
    return true;
}
