/* Which terms a classifier gets. */
#include "classify/train/training_config.h"
#include "select/kept_terms.h"

static bool count_documents(task *t, const matrix *m, const id_array *rows, counts *c)
{
    *c = (counts){.settings = m->settings,
                  .documents = rows->count,
                  .terms = m->terms,
                  .dropped = m->dropped};
    return NEW(t, c->term_tokens, strings_count(&m->terms)) &&
           count_term_totals(t, source_of_rows(&(chosen_rows){m, rows}), &c->term_documents, NULL);
}

static bool select_features(task *t, const training *tr, split *s, bool *is_chosen)
{
    selection_request request = tr->request->selection;
    request.is_for_training = true;
    dataset d = {.settings = &request.settings};
    return matrix_part(t, &tr->matrix, &s->rows, &d.matrix) &&
           dataset_prepare(t, &d, request.method.lnc_scores) &&
           mark_selected(t, &d, &request, is_chosen, &s->features.fell_back);
}

bool list_counted_terms(task *t, const training *tr, const counts *c, const bool *is_chosen,
                        feature_list *list)
{
    vocabulary_bands bands;
    if (!bands_make(t, c, &tr->request->selection.settings, UNIT_DOCUMENTS, &bands))
        return false;
    for (size_t i = bands.term_count; i-- > 0;) {
        uint32_t term = bands.terms[i];
        if ((!is_chosen || is_chosen[term]) &&
            (!array_push(t, &list->terms, term) ||
             !array_push(t, &list->documents, c->term_documents[term])))
            return false;
    }
    return true;
}

static bool list_features(task *t, const training *tr, split *s)
{
    const selection_request *request = &tr->request->selection;
    counts c;
    bool *is_chosen = NULL;
    return count_documents(t, &tr->matrix, &s->rows, &c) &&
           check_terms_are_left(t, &c, &request->settings) &&
           (!request->k ||
            (NEW(t, is_chosen, strings_count(&c.terms)) && select_features(t, tr, s, is_chosen))) &&
           list_counted_terms(t, tr, &c, is_chosen, &s->features);
}

bool choose_features(task *t, const training *tr, split *s, pool *keeper)
{
    if (s->features.is_made)
        return true;
    pool scratch;
    task step = step_begin(t, &scratch);
    step.is_silent |= s != &tr->whole;
    /* What a fold lacks, such as a second class or a common term, the whole data may well have. */
    bool ok = list_features(&step, tr, s) ||
              (s != &tr->whole && step.error.status == TERMSIFT_ERROR_DATA);
    pool_adopt(keeper, s->features.terms.items);
    pool_adopt(keeper, s->features.documents.items);
    s->features.is_made = true;
    return step_end(t, &step, ok);
}
