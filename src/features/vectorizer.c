#include "features/vectorizer.h"

/* An analyzer that remembers all its words is half again as quick as one that remembers a few
 * thousand, but takes many megabytes, and time to fill them. So among many threads, each keeps to a
 * small one until it has read enough to repay that. */
enum { SMALL_MEMORY = 192 << 10, WORDS_TO_REPAY = 20000 /* for each thread beyond two */ };

static bool may_grow(const task *t, const vectorizer *v)
{
    return v->words_read / WORDS_TO_REPAY + 2 >= t->job->threads;
}

bool vectorizer_init(task *t, vectorizer *v, const feature_block *block)
{
    *v = (vectorizer){.block = block,
                      .memory_limit =
                          MIN(4 * strings_count(&block->terms.list), vocabulary_budget(t))};
    if (!may_grow(t, v))
        v->memory_limit = MIN(v->memory_limit, SMALL_MEMORY);
    return analyzer_init(t, &v->analyzer, &block->settings);
}

void vectorizer_finish(vectorizer *v)
{
    analyzer_finish(&v->analyzer);
}

/* Into an empty analyzer. That is several times as quick as adding them as they occur, but would be
 * wasted on a few documents, so it is not done at first. */
static bool load_block_words(task *t, vectorizer *v)
{
    const text_settings *s = &v->block->settings;
    const string_list *terms = &v->block->terms.list;
    id_array *id_of = &v->links.id_of;
    for (uint32_t id = 0; id < strings_count(terms) && !strings_count(&s->fields); id++) {
        slice term = strings_at(terms, id);
        if (term.size <= LONGEST_WORD && !is_ngram(s, term) && !array_push(t, id_of, id))
            return false;
    }
    if (!vocabulary_fill(t, &v->analyzer.vocabulary, terms, id_of))
        return false;
    v->memory_limit = analyzer_memory(&v->analyzer) + vocabulary_budget(t);
    return true;
}

static bool restart(task *t, vectorizer *v)
{
    v->links.id_of.count = v->links.all.count = v->links.pieces.count = 0;
    v->memory_limit = MIN(SMALL_MEMORY, vocabulary_budget(t));
    return analyzer_restart(t, &v->analyzer) && (!may_grow(t, v) || load_block_words(t, v));
}

bool vectorize(task *t, vectorizer *v, const document *d, text_faults *faults)
{
    const string_list *terms = &v->analyzer.vocabulary.terms;
    size_t memory = analyzer_memory(&v->analyzer) + v->links.pieces.count * sizeof(matrix_entry);
    v->counts.count = 0;
    v->words_read += v->analyzer.terms.count;
    return (memory <= v->memory_limit || restart(t, v)) && analyze(t, &v->analyzer, d, faults) &&
           extend_id_map(t, &v->links.id_of, terms, &v->block->terms) &&
           link_terms(t, v->block, terms, &v->links) &&
           count_terms(t, &v->analyzer, &v->scratch, &v->counts) &&
           weigh_terms(t, v->block, &v->links, vector_of(&v->counts), &v->vector);
}

slice counted_term(const vectorizer *v, size_t place)
{
    uint32_t term = v->counts.items[place].term;
    uint32_t id = v->links.id_of.items[term];
    return id == NO_ID ? strings_at(&v->analyzer.vocabulary.terms, term) : term_name(v->block, id);
}
