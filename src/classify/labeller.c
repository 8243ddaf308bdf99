#include "classify/labeller.h"

bool labeller_init(task *t, labeller *l, const termsift_model *m)
{
    *l = (labeller){.model = m,
                    .most_remembered = MIN(4 * m->classifier.features, room_for_new_words(t))};
    return analyzer_init(t, &l->analyzer, &m->settings) &&
           verdict_init(t, &l->verdict, &m->calibration, m->class_sizes);
}

void labeller_finish(labeller *l)
{
    analyzer_finish(&l->analyzer);
}

/* With the model's words, the commonest first. That is several times as quick as meeting them one
 * by one, but wasted on a few documents. */
static bool start_afresh(task *t, labeller *l)
{
    const string_list *terms = &l->model->terms.list;
    l->feature_of.count = 0;
    for (uint32_t f = 0; f < strings_count(terms); f++) {
        slice term = strings_at(terms, f);
        if (term.size <= LONGEST_WORD &&
            (l->model->settings.ngrams == 1 || !slice_has(term, ' ')) &&
            !array_push(t, &l->feature_of, f))
            return false;
    }
    if (!analyzer_restart(t, &l->analyzer) ||
        !vocabulary_fill(t, &l->analyzer.vocabulary, terms, &l->feature_of))
        return false;
    l->most_remembered = analyzer_memory(&l->analyzer) + room_for_new_words(t);
    return true;
}

static bool look_up_new_terms(task *t, labeller *l)
{
    const string_list *words = &l->analyzer.vocabulary.terms;
    size_t known = l->feature_of.count;
    if (!array_extend(t, &l->feature_of, strings_count(words)) ||
        !array_extend(t, &l->tokens, strings_count(words)))
        return false;
    for (size_t id = known; id < strings_count(words); id++)
        l->feature_of.items[id] = string_set_find(&l->model->terms, strings_at(words, id));
    return true;
}

bool label_document(task *t, labeller *l, const answering *a, const document *d,
                    text_faults *faults)
{
    if (analyzer_memory(&l->analyzer) > l->most_remembered && !start_afresh(t, l))
        return false;
    if (!model_check_input(t, l->model, d->is_vector) || !analyze(t, &l->analyzer, d, faults) ||
        !look_up_new_terms(t, l) ||
        !array_reserve(t, &l->terms, MIN(l->analyzer.terms.count, l->tokens.count) + 1))
        return false;
    l->terms.count = count_terms(&l->analyzer.terms, d, l->tokens.items, l->terms.items);
    sparse_vector terms = {l->terms.items, l->terms.count};
    if (!score_document(t, &l->model->classifier, l->feature_of.items, terms, &l->classifying))
        return false;
    decide(&l->verdict, a, l->classifying.scoring.scores);
    return true;
}

bool find_reasons(task *t, labeller *l, uint32_t class, reason reasons[static MOST_REASONS],
                  size_t *count)
{
    sparse_vector x = {l->classifying.vector.items, l->classifying.vector.count};
    if (!array_reserve(t, &l->contributions, x.count + 1))
        return false;
    double *contributions = l->contributions.items;
    explain_vector(&l->classifying.scoring, x, class, rival_of(&l->verdict, class), contributions);
    l->reasons.count = 0;
    for (size_t i = 0; i < x.count; i++)
        if (contributions[i] != 0 &&
            !array_push(t, &l->reasons, (keyed){~key_of_real(fabs(contributions[i])), i}))
            return false;
    if (!keyed_array_sort(t, &l->reasons))
        return false;
    *count = MIN(l->reasons.count, MOST_REASONS);
    for (size_t i = 0; i < *count; i++) {
        size_t entry = l->reasons.items[i].value;
        reasons[i] = (reason){strings_at(&l->model->terms.list, x.entries[entry].term),
                              contributions[entry]};
    }
    return true;
}
