#include "corpus/tally.h"
#include "read/labels.h"
#include "text/analyzer.h"

typedef ARRAY(counts) counts_array;

/* A stored file cannot tell which of its options removed something, so all are suspects. */
static unsigned possible_drops(const text_settings *s)
{
    return (s->min_length > 1 ? DROPPED_SHORT : 0U) |
           (strings_count(&s->stopwords) ? DROPPED_STOPWORD : 0U) |
           (s->strip ? DROPPED_STRIPPED : 0U) |
           (s->tokenizer == TOKENIZER_LETTERS ? DROPPED_NON_LETTERS : 0U);
}

static bool add_count_files(task *t, reading *r, const text_settings *asked, const bool *is_given,
                            counts_array *parts)
{
    const char *first = parts->count ? "the documents" : NULL;
    for (size_t i = 0; i < r->seen.count_files.count; i++) {
        count_file *file = &r->seen.count_files.items[i];
        counts part;
        if (!count_file_parse(t, file->name, buffer_slice(&file->bytes), &part))
            return false;
        array_release(&file->bytes);
        part.dropped = possible_drops(&part.settings);
        const char *option_name = settings_difference(asked, &part.settings, is_given);
        if (option_name)
            return fail_data(t, "%s was counted with another --%s than the one given",
                             shown_path(file->name).text, option_name);
        if (first &&
            (option_name = settings_difference(&parts->items->settings, &part.settings, NULL)))
            return fail_data(t,
                             "%s and %s cannot be merged: their tokenizer settings differ in --%s",
                             shown_path(first).text, shown_path(file->name).text, option_name);
        first = first ? first : file->name;
        if (!settings_check_versions(t, &part.settings, file->name) || !array_push(t, parts, part))
            return false;
    }
    return true;
}

static bool read_and_merge(task *t, const input *in, const text_request *terms, bool is_silent,
                           reading *r, counts *result)
{
    text_settings settings = {0};
    sink s = tally_sink(&settings);
    s.is_silent = is_silent;
    if (!settings_make(t, terms, &settings) || !read_documents(t, in, &s, r))
        return false;
    settings.is_vectors = r->seen.has_vectors;
    counts_array parts = {0};
    for (size_t i = 0; i < r->parts.count && r->documents; i++)
        if (!array_extend(t, &parts, i + 1) ||
            !tally_counts(t, r->parts.items[i], r, &parts.items[i]))
            return false;
    *result = (counts){.settings = settings};
    return add_count_files(t, r, &settings, terms->is_given, &parts) &&
           (!parts.count || counts_merge(t, parts.items, parts.count, result));
}

bool counts_read_part(task *t, const input *in, const text_request *terms, reading *r,
                      counts *result)
{
    return read_and_merge(t, in, terms, true, r, result);
}

bool counts_read(task *t, const input *in, const text_request *terms, counts *result)
{
    reading r;
    if (!read_and_merge(t, in, terms, false, &r, result))
        return false;
    if (!result->documents)
        return fail_without_documents(t, &r);
    result->label_is_folder = r.seen.formats.count && r.seen.formats.items[0] == &folders_format;
    return labels_check(t, &result->class_names) &&
           report_reading(t, &r, result->documents, strings_count(&result->class_names),
                          strings_count(&result->terms));
}
