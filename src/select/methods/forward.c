/* `forward` for one class against the rest. */
#include "select/method.h"
#include "select/methods/forward_search.h"

static bool make_columns(task *t, selector *s, forward_columns *columns)
{
    const problem *p = s->problem;
    id_array terms = {0};
    if (!selector_list_candidates(t, s) || !array_extend(t, &terms, s->candidates.count))
        return false;
    for (size_t i = 0; i < terms.count; i++)
        terms.items[i] = p->matrix_term.items[s->candidates.items[i]];
    if (!forward_columns_make(t, &p->dataset->matrix, &p->sides->rows, &terms, columns))
        return false;
    array_release(&terms);
    return true;
}

static bool begin_model(task *t, const selector *s, const forward_columns *columns,
                        forward_block *model)
{
    bool *is_in_class;
    if (!NEW(t, is_in_class, columns->documents))
        return false;
    memset(is_in_class, true, s->problem->sides->T);
    if (!forward_block_begin(t, model, columns->documents, 1,
                             s->any_sign || columns->has_negatives))
        return false;
    forward_block_start_model(model, 0, is_in_class);
    release(is_in_class);
    return true;
}

static bool choose_forward(task *t, const method *m, selector *s)
{
    (void)m;
    forward_columns columns;
    forward_block model;
    forward_search search = {.columns = &columns, .blocks = &model, .block_count = 1};
    if (!make_columns(t, s, &columns) || !begin_model(t, s, &columns, &model) ||
        !forward_search_begin(t, &search))
        return false;
    while (search.heap.count && !selector_is_done(s)) {
        forward_step step;
        if (!forward_search_next(t, &search, &step) ||
            !selector_choose(t, s, s->candidates.items[step.column], step.gain))
            return false;
    }
    forward_search_release(&search);
    forward_block_release(&model);
    forward_columns_release(&columns);
    return true;
}

const method_family forward_family = {
    "forward",
    NULL,
    choose_forward,
    true,
    "the gain in log-likelihood, in nats, when the term was chosen",
    "forward",
    "the gain of a logistic model on the chosen terms",
    "The best small vocabulary for a classifier; with --shared, chosen for all classes at once."};
