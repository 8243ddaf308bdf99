#include "api/filled_sheet.h"

#include "base/unicode.h"
#include "base/wording.h"
#include "platform/overwrite_guard.h"
#include "read/sink.h"

#include <stdatomic.h>

/* By the contents, since --output-format may have overruled the name. CSV takes any separator that
 * a spreadsheet has saved it with. */
static const char *format_of_sheet(const char *path)
{
    static const char *const starts[][2] = {
        {"PK", "xlsx"}, {"[", "json"}, {"{", "jsonl"}, {"document\t", "tsv"}};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (file_starts_with(path, starts[i][0]))
            return starts[i][1];
    return "csv";
}

static bool share_context(task *t, void *context, void *part)
{
    (void)t;
    *(atomic_bool **)part = context;
    return true;
}

static bool stop_at_label(task *t, void *part, const document *d, text_faults *faults)
{
    (void)faults;
    if (!d->attributes.is_labelled)
        return true;
    **(atomic_bool **)part = true;
    return fail_data(t, "it has a label");
}

/* Fails, with whatever error, unless the sheet is blank. */
static bool read_blank_sheet(task *t, const char *path, size_t kept_columns, atomic_bool *has_label)
{
    termsift_data data = {.paths = {&path, 1, 1}};
    input in = {
        .data = &data,
        .settings = {
            .format = format_of_sheet(path), .id = "document", .label = "label", .text = "text"}};
    sink s = {.context = has_label,
              .part_size = sizeof(atomic_bool *),
              .init_part = share_context,
              .take = stop_at_label,
              .labels = LABELS_OPTIONAL,
              .is_silent = true};
    reading r;
    if (!read_documents(t, &in, &s, &r))
        return false;
    for (size_t kind = 0; kind < NOTE_KINDS; kind++) /* such as rows or sheets that were not read */
        if (r.notes.of[kind].count)
            return fail_data(t, "it has oddities");
    const source *sheet = r.seen.first_with_columns;
    return (!r.seen.count_files.count &&
            (!sheet || sheet->columns.count - sheet_columns(&sheet->columns) <= kept_columns)) ||
           fail_data(t, "it has other columns");
}

static bool names_a_sheets_column(slice head)
{
    static const char separators[] = ",;\t\"";
    size_t start = 0;
    for (size_t at = 0; at < head.size; at++) {
        if (!strchr(separators, head.data[at]) && head.data[at] != '\n')
            continue;
        bool is_field = head.data[at] != '\n' || (start && head.data[start - 1] != '\n');
        slice name = utf8_trim(slice_between(head.data + start, head.data + at));
        if (is_field && slice_is(name, "rank")) /* a list of select or search */
            return false;
        if (is_field && slice_is_among(name, "document label text"))
            return true;
        start = at + 1;
    }
    return false;
}

static bool may_be_sheet(task *t, const char *path, bool *result)
{
    enum { HEAD_SIZE = 8192 };
    buffer head = {0};
    stream *s = stream_open_file(t, path);
    bool ok = s && stream_fill(t, s, &head, HEAD_SIZE);
    stream_close(s);
    slice bytes = buffer_slice(&head);
    *result = is_zip(bytes) || wide_encoding(bytes) || names_a_sheets_column(bytes);
    return ok;
}

bool refuse_filled_sheet(task *t, const output_file *output, size_t kept_columns)
{
    struct stat old;
    if (!output->target || stat(output->target, &old) != 0 || !old.st_size)
        return true;
    bool is_in_doubt;
    if (!may_be_sheet(t, output->target, &is_in_doubt) || !is_in_doubt)
        return t->error.status == TERMSIFT_OK;
    pool scratch;
    task step = step_begin(t, &scratch);
    step.is_silent = true;
    atomic_bool has_label = false;
    if (step_end(t, &step, read_blank_sheet(&step, output->target, kept_columns, &has_label)))
        return true;
    if (t->error.status == TERMSIFT_ERROR_MEMORY || t->error.status == TERMSIFT_ERROR_CANCELLED)
        return false;
    return fail_usage(t, "%s %s; give -o another name, or remove the file",
                      shown_path(output->path).text,
                      has_label ? "has been filled in, and its labels would be lost"
                                : "may hold labels, since it is not a blank sheet with the columns "
                                  "of the new one");
}
