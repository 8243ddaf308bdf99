/* Counts the documents of an input, with a counter on each thread, and merges the result with the
 * input's count files. */
#include "corpus/counter.h"
#include "read/sink.h"

typedef struct counting {
    text_settings settings;
    count_table table;
} counting;

static void begin_counting(void *context)
{
    counting *shared = context;
    const text_settings *s = &shared->settings;
    count_table_clear(&shared->table, can_leave_ngrams(s) ? s->ngrams : 1);
}

static bool init_counter(task *t, void *context, void *part)
{
    counting *shared = context;
    return counter_init(t, part, &shared->table, &shared->settings);
}

static bool take_document(task *t, void *part, const document *d, text_faults *faults)
{
    return counter_add(t, part, d, faults);
}

static bool finish_counter(task *t, void *part)
{
    return counter_finish(t, part);
}

static void close_counter(void *part)
{
    counter_close(part);
}

/* The result has those of the reading's classes that have a document. */
static bool gather_counts(task *t, count_table *table, const reading *r, counts *result)
{
    size_t all = strings_count(&r->class_names);
    uint32_t *kept_ids;
    id_array class_ids = {0};
    if (!NEW(t, result->classes, all) || !NEW(t, kept_ids, all) ||
        !array_extend(t, &class_ids, all))
        return false;
    for (size_t i = 0; i < r->parts.count; i++) {
        counter *c = r->parts.items[i];
        result->dropped |= c->dropped;
        for (size_t id = 0; id < c->classes.count; id++)
            result->classes[r->class_order[id]].documents += c->classes.items[id].documents;
        array_release(&c->classes);
    }
    for (size_t i = 0; i < all; i++) {
        kept_ids[i] = (uint32_t)strings_count(&result->class_names);
        result->classes[kept_ids[i]] = result->classes[i];
        if (result->classes[i].documents &&
            !strings_add(t, &result->class_names, strings_at(&r->class_names, i)))
            return false;
    }
    for (size_t id = 0; id < all; id++)
        class_ids.items[id] = kept_ids[r->class_order[id]];
    return count_table_sort(t, table, &class_ids, result);
}

typedef ARRAY(counts) counts_array;

/* A count file does not record which options removed something, so this lists all that could. */
static unsigned possible_drops(const text_settings *s)
{
    return (s->min_length > 1 ? DROPPED_SHORT : 0U) |
           (strings_count(&s->stopwords) ? DROPPED_STOPWORD : 0U) |
           (s->strip ? DROPPED_STRIPPED : 0U) |
           (s->tokenizer == TOKENIZER_LETTERS ? DROPPED_NON_LETTERS : 0U);
}

/* The two versions of `words` may make different lists of the same stop words. */
static const char *difference_from(const text_settings *first, const text_settings *file)
{
    text_settings same = *first;
    if (first->tokenizer != file->tokenizer && strings_count(&first->stopwords) &&
        strings_count(&file->stopwords))
        same.stopwords = file->stopwords;
    return settings_difference(&same, file, NULL);
}

static bool check_count_file(task *t, const char *name, text_settings *stored,
                             const text_request *terms, const text_settings *asked)
{
    text_settings like;
    task silent = *t; /* any warning about the stop list has been given */
    silent.is_silent = true;
    if (!settings_check_versions(t, stored, name))
        return false;
    bool is_remade = asked->tokenizer != stored->tokenizer || *stored->language;
    if (is_remade && !settings_make_like(&silent, terms, stored, &like)) {
        t->error = silent.error;
        return false;
    }
    const char *option_name =
        settings_difference(is_remade ? &like : asked, stored, terms->is_given);
    return !option_name || fail_data(t, "%s was counted with another --%s than the one given",
                                     shown_path(name).text, option_name);
}

/* A file's stemmer may have another name than the one that it was counted with, so both are said.
 */
static bool refuse_merge(task *t, const char *first, const text_settings *a, const char *second,
                         const text_settings *b, const char *option_name)
{
    set_error(t, TERMSIFT_ERROR_DATA,
              "%s and %s cannot be merged: their tokenizer settings differ in --%s",
              shown_path(first).text, shown_path(second).text, option_name);
    if (strcmp(option_name, "stem") == 0 && *a->stem && *b->stem)
        extend_error(t, " (%s and %s)", shown(slice_of(a->stem)).text,
                     shown(slice_of(b->stem)).text);
    return false;
}

static bool add_count_files(task *t, const read_settings *o, reading *r, const text_request *terms,
                            const text_settings *asked, counts_array *parts)
{
    const char *first = parts->count ? "the documents" : NULL;
    for (size_t i = 0; i < r->seen.count_files.count; i++) {
        count_file *file = &r->seen.count_files.items[i];
        counts part;
        if (!count_file_parse(t, file->name, buffer_slice(&file->bytes), &part) ||
            !check_count_file(t, file->name, &part.settings, terms, asked) ||
            (o->choice && !counts_apply_choice(t, file->name, o, &r->notes.choice, &part)))
            return false;
        array_release(&file->bytes);
        part.dropped = possible_drops(&part.settings);
        const char *option_name =
            first ? difference_from(&parts->items->settings, &part.settings) : NULL;
        if (option_name)
            return refuse_merge(t, first, &parts->items->settings, file->name, &part.settings,
                                option_name);
        if (first && parts->items->settings.tokenizer != part.settings.tokenizer &&
            !part.settings.is_vectors) {
            warn_of_version(t, file->name, "the tokenizer");
            if (r->documents && part.settings.tokenizer == TOKENIZER_WORDS_1)
                notify(t, "--tokenizer words-1 counts the documents as that file was counted");
        }
        first = first ? first : file->name;
        if (!array_push(t, parts, part))
            return false;
    }
    return true;
}

static bool read_and_merge(task *t, const input *in, const text_request *terms, bool is_silent,
                           reading *r, counts *result)
{
    counting *shared;
    if (!NEW(t, shared, 1))
        return false;
    text_settings *settings = &shared->settings;
    sink s = {.context = shared,
              .begin = begin_counting,
              .part_size = sizeof(counter),
              .init_part = init_counter,
              .take = take_document,
              .finish_part = finish_counter,
              .close_part = close_counter,
              .is_silent = is_silent};
    if (!settings_make(t, terms, settings))
        return false;
    settings->counts_spellings = true;
    if (!read_documents(t, in, &s, r))
        return false;
    settings->is_vectors = r->seen.has_vectors;
    *result = (counts){.settings = *settings,
                       .documents = r->documents,
                       .keeps_spellings = keeps_spellings(&in->settings.hierarchy)};
    counts_array parts = {0};
    if (r->documents &&
        (!gather_counts(t, &shared->table, r, result) || !array_push(t, &parts, *result)))
        return false;
    return add_count_files(t, &in->settings, r, terms, settings, &parts) &&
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
    const class_choice *choice = in->settings.choice;
    if (!read_and_merge(t, in, terms, false, &r, result) ||
        (choice && r.seen.count_files.count && !choice_report(t, choice, &r.notes.choice)))
        return false;
    if (!result->documents)
        return fail_without_documents(t, &r);
    result->has_count_files = r.seen.count_files.count;
    result->label_is_folder = r.seen.formats.count && r.seen.formats.items[0] == &folders_format;
    return check_labels_read(t, in, &r, &result->class_names) &&
           report_reading(t, &r, result->documents, strings_count(&result->class_names),
                          strings_count(&result->terms));
}
