/* Counts the documents of an input, one counter to a thread, and merges the result with the input's
 * count files.
 *
 * Looking up each (term, class) pair as it occurs would miss the cache and the branch predictor.
 * Instead a document's term ids are appended to a log for its class. Once a log is several times
 * the size of the class's counts, both are summed in one table that all classes share. So memory
 * follows the pairs that occur, and the order of the rows costs nothing. */
#include "corpus/counts.h"
#include "read/sink.h"
#include "text/analyzer.h"

enum { LOG_TO_COUNTS = 4, SHORTEST_FULL_LOG = 1024, LOG_LOOKAHEAD = 32 };
#define STARTS_DOCUMENT (1U << 31)

typedef struct class_counter {
    class_counts counts;
    size_t summed_terms; /* svmlight input appends more entries, which may repeat a term */
    id_array log;
} class_counter;

/* A term's total is its sum over the classes, plus this correction for documents in no class or in
 * several. A correction may be negative, which unsigned arithmetic carries correctly. */
typedef accumulator_cell correction;

typedef struct counter {
    analyzer analyzer;
    accumulator accumulator;
    ARRAY(class_counter) classes;
    ARRAY(correction) corrections;
    counts result; /* its classes are left to extract_counts */
} counter;

static bool init_counter(task *t, void *settings, void *part)
{
    return analyzer_init(t, &((counter *)part)->analyzer, settings);
}

static void close_counter(void *part)
{
    analyzer_finish(&((counter *)part)->analyzer);
}

static void accumulate_log(accumulator *a, const id_array *log)
{
    accumulator_cell *cells = a->cells.items;
    uint32_t *touched = a->touched.items + a->touched.count;
    uint32_t number = 0;
    for (const uint32_t *entry = log->items, *end = entry + log->count; entry < end; entry++) {
        __builtin_prefetch(&cells[entry[LOG_LOOKAHEAD] & ~STARTS_DOCUMENT], 1);
        uint32_t term = *entry & ~STARTS_DOCUMENT;
        number += *entry >> 31;
        accumulator_cell *c = &cells[term];
        uint32_t documents = c->documents;
        if (__builtin_expect(!documents, 0))
            *touched++ = term;
        c->documents = documents + (c->last_document != number);
        c->last_document = number;
        c->tokens++;
    }
    a->touched.count = (size_t)(touched - a->touched.items);
}

static bool sum_class(task *t, counter *self, class_counter *c)
{
    if (!accumulator_prepare(t, &self->accumulator,
                             strings_count(&self->analyzer.vocabulary.terms)))
        return false;
    accumulator a = self->accumulator; /* a copy can stay in registers */
    const term_count *earlier = c->counts.terms.items;
    for (size_t i = 0, end = c->summed_terms; i < end; i++) { /* distinct, so no cell is read */
        __builtin_prefetch(&a.cells.items[earlier[MIN(i + 16, end - 1)].term], 1);
        a.touched.items[a.touched.count++] = earlier[i].term;
        a.cells.items[earlier[i].term] =
            (accumulator_cell){0, earlier[i].documents, earlier[i].tokens};
    }
    for (size_t i = c->summed_terms; i < c->counts.terms.count; i++)
        accumulate(&a, earlier[i]);
    self->accumulator = a;
    if (c->log.count) {
        memset(c->log.items + c->log.count, 0, LOG_LOOKAHEAD * sizeof *c->log.items);
        accumulate_log(&self->accumulator, &c->log);
    }
    c->log.count = 0;
    c->summed_terms = self->accumulator.touched.count;
    return accumulator_move(t, &self->accumulator, &c->counts);
}

static bool add_text(task *t, class_counter *c, const id_array *terms)
{
    if (!array_reserve(t, &c->log, c->log.count + terms->count + LOG_LOOKAHEAD))
        return false;
    memcpy(c->log.items + c->log.count, terms->items, terms->count * sizeof *terms->items);
    c->log.items[c->log.count] |= STARTS_DOCUMENT;
    c->log.count += terms->count;
    return true;
}

static bool add_vector(task *t, class_counter *c, const id_array *terms, const feature *features)
{
    for (size_t i = 0; i < terms->count; i++)
        if (!array_push(t, &c->counts.terms,
                        (term_count){terms->items[i], 1, tokens_of_value(features[i].value)}))
            return false;
    return true;
}

static bool correct_totals(task *t, counter *self, const document *d)
{
    const id_array *terms = &self->analyzer.terms;
    if (!array_extend(t, &self->corrections, strings_count(&self->analyzer.vocabulary.terms)))
        return false;
    uint64_t times = 1 - (uint64_t)d->class_count;
    uint32_t number = (uint32_t)self->result.documents;
    for (size_t i = 0; i < terms->count; i++) {
        correction *c = &self->corrections.items[terms->items[i]];
        c->documents += c->last_document != number ? (uint32_t)times : 0;
        c->last_document = number;
        c->tokens +=
            times * (self->analyzer.values ? tokens_of_value(self->analyzer.values[i].value) : 1);
    }
    return true;
}

static bool take_document(task *t, void *part, const document *d, text_faults *faults)
{
    counter *self = part;
    const id_array *terms = &self->analyzer.terms;
    if (!analyze(t, &self->analyzer, d, faults))
        return false;
    self->result.documents++;
    for (size_t i = 0; i < d->class_count; i++) {
        if (!array_extend(t, &self->classes, (size_t)d->classes[i] + 1))
            return false;
        class_counter *c = &self->classes.items[d->classes[i]];
        c->counts.documents++;
        if (terms->count && !(self->analyzer.values ? add_vector(t, c, terms, self->analyzer.values)
                                                    : add_text(t, c, terms)))
            return false;
        size_t pending = c->log.count + LOG_TO_COUNTS * (c->counts.terms.count - c->summed_terms);
        if (pending > LOG_TO_COUNTS * c->summed_terms + SHORTEST_FULL_LOG && !sum_class(t, self, c))
            return false;
    }
    return d->class_count == 1 || correct_totals(t, self, d);
}

/* Numbers the terms in byte order, and leaves out the words that never were terms. */
static bool renumber(task *t, counter *self, const uint32_t *documents, const uint64_t *tokens)
{
    string_list *words = &self->analyzer.vocabulary.terms;
    counts *result = &self->result;
    uint32_t *new_ids;
    if (!strings_sorted_copy(t, words, documents, &result->terms, &new_ids) ||
        !NEW(t, result->term_documents, strings_count(&result->terms)) ||
        !NEW(t, result->term_tokens, strings_count(&result->terms)))
        return false;
    for (size_t id = 0; id < strings_count(words); id++)
        if (documents[id]) {
            result->term_documents[new_ids[id]] = documents[id];
            result->term_tokens[new_ids[id]] = tokens[id];
        }
    for (size_t c = 0; c < self->classes.count; c++) {
        class_counts *class = &self->classes.items[c].counts;
        for (size_t i = 0; i < class->terms.count; i++)
            class->terms.items[i].term = new_ids[class->terms.items[i].term];
    }
    result->spellings = self->analyzer.spellings;
    spellings_renumber(&result->spellings, new_ids);
    strings_release(words);
    release(new_ids);
    return true;
}

static bool finish_counter(task *t, void *part)
{
    counter *self = part;
    if (!analyzer_gather_spellings(t, &self->analyzer))
        return false;
    analyzer_finish(&self->analyzer);
    uint32_t *documents;
    uint64_t *tokens;
    size_t words = strings_count(&self->analyzer.vocabulary.terms);
    if (!NEW(t, documents, words) || !NEW(t, tokens, words))
        return false;
    for (size_t id = 0; id < self->corrections.count; id++) {
        documents[id] = self->corrections.items[id].documents;
        tokens[id] = self->corrections.items[id].tokens;
    }
    for (size_t i = 0; i < self->classes.count; i++) {
        class_counter *c = &self->classes.items[i];
        if (!sum_class(t, self, c))
            return false;
        array_release(&c->log);
        for (size_t j = 0; j < c->counts.terms.count; j++) {
            term_count count = c->counts.terms.items[j];
            documents[count.term] += count.documents;
            tokens[count.term] += count.tokens;
        }
    }
    accumulator_release(&self->accumulator);
    array_release(&self->corrections);
    bool ok = renumber(t, self, documents, tokens);
    release(documents);
    release(tokens);
    return ok;
}

/* Moves a finished counter's counts to `result`, with the classes that it met in byte order. */
static bool extract_counts(task *t, const counter *self, const reading *r, counts *result)
{
    *result = self->result;
    result->settings = *self->analyzer.settings;
    result->dropped = self->analyzer.dropped;
    size_t all = strings_count(&r->class_names);
    if (!NEW(t, result->classes, all))
        return false;
    for (size_t id = 0; id < self->classes.count; id++)
        result->classes[r->class_order[id]] = self->classes.items[id].counts;
    for (size_t class = 0; class < all; class ++) {
        if (!result->classes[class].documents)
            continue;
        result->classes[strings_count(&result->class_names)] = result->classes[class];
        if (!strings_add(t, &result->class_names, strings_at(&r->class_names, class)))
            return false;
    }
    return true;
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
    text_settings settings = {0};
    sink s = {.context = &settings,
              .part_size = sizeof(counter),
              .init_part = init_counter,
              .take = take_document,
              .finish_part = finish_counter,
              .close_part = close_counter,
              .is_silent = is_silent};
    if (!settings_make(t, terms, &settings))
        return false;
    settings.counts_spellings = true;
    if (!read_documents(t, in, &s, r))
        return false;
    settings.is_vectors = r->seen.has_vectors;
    counts_array parts = {0};
    for (size_t i = 0; i < r->parts.count && r->documents; i++)
        if (!array_extend(t, &parts, i + 1) ||
            !extract_counts(t, r->parts.items[i], r, &parts.items[i]))
            return false;
    if (parts.count)
        parts.items->keeps_spellings = keeps_spellings(&in->settings.hierarchy);
    *result = (counts){.settings = settings};
    return add_count_files(t, &in->settings, r, terms, &settings, &parts) &&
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
