#include "features/vectorizer.h"

bool vectorizer_init(task *t, vectorizer *v, const block_array *blocks)
{
    *v = (vectorizer){0};
    if (!array_extend(t, &v->readers, blocks->count))
        return false;
    for (size_t i = 0; i < blocks->count; i++) {
        block_reader *r = &v->readers.items[i];
        r->block = &blocks->items[i];
        r->memory_limit = MIN(4 * strings_count(&r->block->terms.list), vocabulary_budget(t));
        if (!analyzer_init(t, &r->analyzer, &r->block->settings))
            return false;
    }
    return true;
}

void vectorizer_finish(vectorizer *v)
{
    for (size_t i = 0; i < v->readers.count; i++)
        analyzer_finish(&v->readers.items[i].analyzer);
}

/* Empties the analyzer and loads the block's words into it. That is several times as quick as
 * adding them as they occur, but would be wasted on a few documents, so it is not done at first. */
static bool restart_with_block_words(task *t, block_reader *r, size_t budget)
{
    const string_list *terms = &r->block->terms.list;
    r->id_of.count = 0;
    for (uint32_t id = 0; id < strings_count(terms); id++) {
        slice term = strings_at(terms, id);
        if (term.size <= LONGEST_WORD && !is_ngram(&r->block->settings, term) &&
            !array_push(t, &r->id_of, id))
            return false;
    }
    if (!analyzer_restart(t, &r->analyzer) ||
        !vocabulary_fill(t, &r->analyzer.vocabulary, terms, &r->id_of))
        return false;
    r->memory_limit = analyzer_memory(&r->analyzer) + budget;
    return true;
}

bool vectorize(task *t, vectorizer *v, const document *d, text_faults *faults)
{
    v->vector.entries.count = 0;
    for (size_t i = 0; i < v->readers.count; i++) {
        block_reader *r = &v->readers.items[i];
        if ((analyzer_memory(&r->analyzer) > r->memory_limit &&
             !restart_with_block_words(t, r, vocabulary_budget(t) / v->readers.count)) ||
            !analyze(t, &r->analyzer, d, i ? &(text_faults){0} : faults) ||
            !extend_id_map(t, &r->id_of, &r->analyzer.vocabulary.terms, &r->block->terms))
            return false;
        r->counts.count = 0;
        if (!count_terms(t, &r->analyzer, &r->scratch, &r->counts) ||
            !append_block(t, r->block, r->id_of.items, vector_of(&r->counts), &v->vector))
            return false;
    }
    return true;
}
