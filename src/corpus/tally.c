/* Looking up each (term, class) pair as it occurs would miss the cache and the branch predictor.
 * Instead a document's term ids are appended to a log for its class. Once a log is several times
 * the size of the class's counts, both are summed in one table that all classes share. So memory
 * follows the pairs that occur, and the order of the rows costs nothing. */
#include "corpus/tally.h"

#include "text/analyzer.h"

enum { LOG_TO_COUNTS = 4, SHORTEST_FULL_LOG = 1024 };
#define STARTS_DOCUMENT (1U << 31)

typedef struct class_tally {
    class_counts counts;
    size_t summed_terms; /* vectors add further entries, which may repeat a term */
    id_array log;
} class_tally;

/* A term's total is the sum over the classes, plus this for documents that are in none or in
 * several. It may be negative, which unsigned arithmetic carries correctly. */
typedef accumulator_cell correction;

typedef struct tally {
    analyzer analyzer;
    accumulator accumulator;
    ARRAY(class_tally) classes;
    ARRAY(correction) corrections;
    counts result; /* so far without its classes */
} tally;

static void *open_tally(task *t, void *settings)
{
    tally *y;
    if (!NEW(t, y, 1))
        return NULL;
    if (analyzer_init(t, &y->analyzer, settings))
        return y;
    analyzer_finish(&y->analyzer);
    return NULL;
}

static void close_tally(void *part)
{
    analyzer_finish(&((tally *)part)->analyzer);
}

static void accumulate_log(accumulator *a, const id_array *log)
{
    accumulator_cell *cells = a->cells.items;
    uint32_t *touched = a->touched.items + a->touched.count;
    uint32_t number = 0;
    for (const uint32_t *entry = log->items, *end = entry + log->count; entry < end; entry++) {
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

static bool sum_class(task *t, tally *y, class_tally *c)
{
    if (!accumulator_prepare(t, &y->accumulator, strings_count(&y->analyzer.vocabulary.terms)))
        return false;
    accumulator a = y->accumulator; /* a copy can stay in registers */
    const term_count *earlier = c->counts.terms.items;
    for (size_t i = 0, end = c->summed_terms; i < end; i++) { /* distinct, so no cell is read */
        __builtin_prefetch(&a.cells.items[earlier[MIN(i + 16, end - 1)].term], 1);
        a.touched.items[a.touched.count++] = earlier[i].term;
        a.cells.items[earlier[i].term] =
            (accumulator_cell){0, earlier[i].documents, earlier[i].tokens};
    }
    for (size_t i = c->summed_terms; i < c->counts.terms.count; i++)
        accumulate(&a, earlier[i]);
    y->accumulator = a;
    if (c->log.count)
        accumulate_log(&y->accumulator, &c->log);
    c->log.count = 0;
    c->summed_terms = y->accumulator.touched.count;
    return accumulator_move(t, &y->accumulator, &c->counts);
}

static bool add_text(task *t, class_tally *c, const id_array *terms)
{
    if (!array_reserve(t, &c->log, c->log.count + terms->count))
        return false;
    memcpy(c->log.items + c->log.count, terms->items, terms->count * sizeof *terms->items);
    c->log.items[c->log.count] |= STARTS_DOCUMENT;
    c->log.count += terms->count;
    return true;
}

static bool add_vector(task *t, class_tally *c, const id_array *terms, const feature *features)
{
    for (size_t i = 0; i < terms->count; i++)
        if (!array_push(t, &c->counts.terms,
                        (term_count){terms->items[i], 1, tokens_of_value(features[i].value)}))
            return false;
    return true;
}

static bool correct_totals(task *t, tally *y, const document *d)
{
    const id_array *terms = &y->analyzer.terms;
    if (!array_extend(t, &y->corrections, strings_count(&y->analyzer.vocabulary.terms)))
        return false;
    uint64_t times = 1 - (uint64_t)d->class_count;
    uint32_t number = (uint32_t)y->result.documents;
    for (size_t i = 0; i < terms->count; i++) {
        correction *c = &y->corrections.items[terms->items[i]];
        c->documents += c->last_document != number ? (uint32_t)times : 0;
        c->last_document = number;
        c->tokens +=
            times * (y->analyzer.values ? tokens_of_value(y->analyzer.values[i].value) : 1);
    }
    return true;
}

static bool take_document(task *t, void *part, const document *d, text_faults *faults)
{
    tally *y = part;
    const id_array *terms = &y->analyzer.terms;
    if (!analyze(t, &y->analyzer, d, faults))
        return false;
    y->result.documents++;
    for (size_t i = 0; i < d->class_count; i++) {
        if (!array_extend(t, &y->classes, (size_t)d->classes[i] + 1))
            return false;
        class_tally *c = &y->classes.items[d->classes[i]];
        c->counts.documents++;
        if (terms->count && !(y->analyzer.values ? add_vector(t, c, terms, y->analyzer.values)
                                                 : add_text(t, c, terms)))
            return false;
        size_t pending = c->log.count + LOG_TO_COUNTS * (c->counts.terms.count - c->summed_terms);
        if (pending > LOG_TO_COUNTS * c->summed_terms + SHORTEST_FULL_LOG && !sum_class(t, y, c))
            return false;
    }
    return d->class_count == 1 || correct_totals(t, y, d);
}

/* Numbers the terms in byte order, and leaves out the words that never were terms. */
static bool renumber(task *t, tally *y, const uint32_t *documents, const uint64_t *tokens)
{
    string_list *words = &y->analyzer.vocabulary.terms;
    counts *result = &y->result;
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
    for (size_t c = 0; c < y->classes.count; c++) {
        class_counts *class = &y->classes.items[c].counts;
        for (size_t i = 0; i < class->terms.count; i++)
            class->terms.items[i].term = new_ids[class->terms.items[i].term];
    }
    strings_release(words);
    release(new_ids);
    return true;
}

static bool finish_tally(task *t, void *part)
{
    tally *y = part;
    analyzer_finish(&y->analyzer);
    uint32_t *documents;
    uint64_t *tokens;
    size_t words = strings_count(&y->analyzer.vocabulary.terms);
    if (!NEW(t, documents, words) || !NEW(t, tokens, words))
        return false;
    for (size_t id = 0; id < y->corrections.count; id++) {
        documents[id] = y->corrections.items[id].documents;
        tokens[id] = y->corrections.items[id].tokens;
    }
    for (size_t i = 0; i < y->classes.count; i++) {
        class_tally *c = &y->classes.items[i];
        if (!sum_class(t, y, c))
            return false;
        array_release(&c->log);
        for (size_t j = 0; j < c->counts.terms.count; j++) {
            term_count count = c->counts.terms.items[j];
            documents[count.term] += count.documents;
            tokens[count.term] += count.tokens;
        }
    }
    accumulator_release(&y->accumulator);
    array_release(&y->corrections);
    bool ok = renumber(t, y, documents, tokens);
    release(documents);
    release(tokens);
    return ok;
}

sink tally_sink(const text_settings *settings)
{
    return (sink){.context = (void *)settings,
                  .open_part = open_tally,
                  .take = take_document,
                  .finish_part = finish_tally,
                  .close_part = close_tally};
}

bool tally_counts(task *t, void *part, const reading *r, counts *result)
{
    tally *y = part;
    *result = y->result;
    result->settings = *y->analyzer.settings;
    result->dropped = y->analyzer.dropped;
    size_t all = strings_count(&r->class_names);
    if (!NEW(t, result->classes, all))
        return false;
    for (size_t id = 0; id < y->classes.count; id++)
        result->classes[r->class_order[id]] = y->classes.items[id].counts;
    for (size_t class = 0; class < all; class ++) {
        if (!result->classes[class].documents)
            continue;
        result->classes[strings_count(&result->class_names)] = result->classes[class];
        if (!strings_add(t, &result->class_names, strings_at(&r->class_names, class)))
            return false;
    }
    return true;
}
