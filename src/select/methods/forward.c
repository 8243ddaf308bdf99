/* `forward`: greedy forward selection for logistic regression. It chooses for one class against the
 * rest, or jointly: one shared list, with a model for each class. */
#include "base/threads.h"
#include "select/methods/families.h"
#include "select/methods/forward_search.h"
#include "select/shared.h"

bool choose_forward(task *t, const method *m, selector *s)
{
    const problem *p = s->problem;
    forward_search search = {0};
    id_array terms = {0};
    bool *is_in_class;
    if (!selector_list_candidates(t, s) || !array_extend(t, &terms, s->candidates.count))
        return false;
    for (size_t i = 0; i < terms.count; i++)
        terms.items[i] = corpus_term(s, s->candidates.items[i]);
    if (!forward_columns_make(t, &p->dataset->matrix, &p->sides->rows, &terms, &search.columns))
        return false;
    array_release(&terms);
    if (!forward_search_begin(t, &search, 1, m->any_sign) ||
        !NEW(t, is_in_class, p->sides->rows.count))
        return false;
    memset(is_in_class, true, p->sides->T);
    forward_block_start_model(search.blocks, 0, is_in_class);
    release(is_in_class);
    while (search.heap.count && !selector_is_done(s)) {
        forward_step step;
        if (!forward_search_next(t, &search, &step) ||
            !selector_choose(t, s, s->candidates.items[step.column], step.gain))
            return false;
    }
    return true;
}

/* Limits on a joint selection: the residuals that it stores, and the residuals that it reads to
 * measure every gain once. Each limit is a fixed number or a multiple of the matrix's entries,
 * whichever is larger. Each (term, class) pair also counts as some reads. */
enum { MAX_RESIDUALS = 1 << 26, RESIDUALS_PER_ENTRY = 8 };
enum { MAX_READS = 1 << 28, READS_PER_ENTRY = 256, READS_PER_PAIR = 32 };

/* In training. By chance a common word leans towards half of many classes, and those pairs would be
 * most of the work. Beyond the second limit, a residual for each document and class costs more than
 * the learner does. */
enum { MOST_MODELS_WITH_CHANCE_PAIRS = 100, MOST_MODELS_IN_TRAINING = 1000 };
#define LEAST_G 6.63 /* p = 0.01 */

/* For opening classes, where each thread has tables of all the terms. */
enum { MOST_SELECTORS = 8 };

/* Model i is that of source->classes.items[i]. */
typedef struct joint_selection {
    const selection_source *source;
    bool skips_chance;
    selector selectors[MOST_SELECTORS]; /* by worker */
    entry_array *admitted;              /* by model: its terms */
    _Atomic uint64_t reads;
    uint64_t most_reads;
    size_t *start_of; /* by term: of its models in the search's list */
    id_array terms;   /* by column */
    forward_search search;
    ARRAY(forward_step) steps;
    pick *picks; /* by step */
} joint_selection;

static bool for_each_model(task *t, joint_selection *j, item_function *run)
{
    size_t threads = t->threads;
    t->threads = MIN(threads, MOST_SELECTORS);
    bool ok = parallel_for(t, NULL, j->source->classes.count, run, j);
    t->threads = threads;
    for (size_t i = 0; i < MOST_SELECTORS; i++)
        selector_release(&j->selectors[i]);
    return ok;
}

static bool open_model_class(task *t, const joint_selection *j, size_t model, selector *s)
{
    const selection_source *source = j->source;
    return selector_open_counts(t, s, source->counts, &source->bands, source->classes.items[model]);
}

static bool may_be_chance(const term_groups *g, const term_group *group)
{
    contingency table = contingency_of(group->a, group->b, g->T, g->F, 0);
    return g_statistic(&table) < LEAST_G;
}

static bool list_admitted_terms(void *context, task *t, size_t worker, size_t model)
{
    joint_selection *j = context;
    selector *s = &j->selectors[worker];
    entry_array admitted = {0};
    uint64_t reads = 0;
    if (j->reads > j->most_reads)
        return true;
    if (!open_model_class(t, j, model, s))
        return false;
    bool is_vectors = j->source->dataset->matrix.settings.is_vectors;
    for (size_t i = 0; i < s->groups.groups.count && s->groups.T; i++) {
        const term_group *group = &s->groups.groups.items[i];
        /* With vector input, how often a feature is nonzero may say nothing about its values. */
        s->any_sign = j->source->request->method.any_sign || (is_vectors && group->a);
        if (!selector_admits(s, group) || (j->skips_chance && may_be_chance(&s->groups, group)))
            continue;
        reads += group->size * (group->a + group->b + READS_PER_PAIR);
        if (!array_reserve(t, &admitted, admitted.count + group->size))
            return false;
        for (const uint32_t *term = group->terms; term < group->terms + group->span; term++)
            if (group_has(&s->groups, group, *term))
                admitted.items[admitted.count++] = (matrix_entry){*term, 1};
    }
    j->admitted[model] = admitted;
    j->reads += reads;
    return true;
}

static sparse_vector admitted_terms(const void *context, size_t model)
{
    return vector_of(&((const joint_selection *)context)->admitted[model]);
}

static bool place_model(void *context, task *t, size_t run, size_t model, sparse_vector x,
                        uint32_t *ranks)
{
    (void)t, (void)run;
    const joint_selection *j = context;
    uint32_t *models = j->search.models_of.ids.items;
    for (size_t i = 0; i < x.count; i++)
        models[j->start_of[x.entries[i].term] + ranks[x.entries[i].term]++] = (uint32_t)model;
    return true;
}

static bool list_models_by_term(task *t, joint_selection *j)
{
    id_lists *lists = &j->search.models_of;
    vector_source source = {j->source->classes.count, strings_count(&j->source->counts->terms),
                            admitted_terms, j};
    transposer tp;
    size_t pairs = 0;
    if (!transposer_begin(t, source, &tp) || !NEW(t, j->start_of, source.terms))
        return false;
    for (uint32_t term = 0; term < source.terms; pairs += tp.totals[term++]) {
        j->start_of[term] = pairs;
        if (tp.totals[term] &&
            (!array_push(t, &j->terms, term) || !array_push(t, &lists->starts, pairs)))
            return false;
    }
    lists->ids.count = pairs;
    bool ok = array_push(t, &lists->starts, pairs) && array_reserve(t, &lists->ids, pairs) &&
              transpose(t, &tp, place_model, j);
    release(j->start_of);
    return ok;
}

static bool find_candidates(task *t, joint_selection *j, bool *is_too_large)
{
    const matrix *m = &j->source->dataset->matrix;
    size_t models = j->source->classes.count;
    uint64_t entries = matrix_entry_count(m);
    *is_too_large = m->rows.count * models > MAX(MAX_RESIDUALS, RESIDUALS_PER_ENTRY * entries) ||
                    (j->source->request->is_for_training && models > MOST_MODELS_IN_TRAINING);
    if (*is_too_large)
        return true;
    j->most_reads = MAX(MAX_READS, READS_PER_ENTRY * entries);
    if (!NEW(t, j->admitted, models) || !for_each_model(t, j, list_admitted_terms))
        return false;
    *is_too_large = j->reads > j->most_reads;
    if (!*is_too_large && j->reads && !list_models_by_term(t, j))
        return false;
    for (size_t i = 0; i < models; i++)
        array_release(&j->admitted[i]);
    return true;
}

static bool begin_models(task *t, joint_selection *j)
{
    const dataset *d = j->source->dataset;
    const id_array *classes = &j->source->classes;
    size_t documents = d->order.count;
    bool *is_in_class;
    uint32_t *next; /* by document: a cursor in its labels, which rise as the models' classes do */
    if (!forward_columns_make(t, &d->matrix, &d->order, &j->terms, &j->search.columns) ||
        !forward_search_begin(t, &j->search, classes->count, j->source->request->method.any_sign) ||
        !NEW(t, is_in_class, documents) || !NEW(t, next, documents))
        return false;
    for (size_t model = 0; model < classes->count; model++) {
        uint32_t class = classes->items[model];
        for (size_t i = 0; i < documents; i++) {
            const matrix_row *row = &d->matrix.rows.items[d->order.items[i]];
            while (next[i] < row->class_count && row->classes[next[i]] < class)
                next[i]++;
            is_in_class[i] = next[i] < row->class_count && row->classes[next[i]] == class;
        }
        forward_block_start_model(&j->search.blocks[model / BLOCK_MODELS], model % BLOCK_MODELS,
                                  is_in_class);
    }
    release(is_in_class);
    release(next);
    return true;
}

static bool search_jointly(task *t, joint_selection *j)
{
    size_t k = MIN(j->source->request->k, j->terms.count);
    if (!array_extend(t, &j->steps, k))
        return false;
    for (size_t i = 0; i < k; i++)
        if (!report_progress(t, "selecting", i, k) ||
            !forward_search_next(t, &j->search, &j->steps.items[i]))
            return false;
    array_release(&j->search.heap);
    return true;
}

/* Goes class by class, because opening a class computes all its tables and q-values. */
static bool describe_picks(void *context, task *t, size_t worker, size_t model)
{
    joint_selection *j = context;
    selector *s = &j->selectors[worker];
    bool is_open = false;
    for (size_t i = 0; i < j->steps.count; i++) {
        forward_step step = j->steps.items[i];
        if (step.model != model)
            continue;
        if (!is_open && !open_model_class(t, j, model, s))
            return false;
        is_open = true;
        j->picks[i] = pick_of(s, &j->source->request->method, j->source->classes.items[model],
                              (chosen_term){j->terms.items[step.column], step.gain});
    }
    return true;
}

static bool make_picks(task *t, joint_selection *j, pick_array *shared)
{
    if (!array_extend(t, shared, j->steps.count))
        return false;
    j->picks = shared->items;
    return for_each_model(t, j, describe_picks);
}

bool share_by_forward(task *t, const selection_source *source, pick_array *shared,
                      bool *is_too_large)
{
    joint_selection j = {.source = source};
    pool scratch;
    task step = step_begin(t, &scratch);
    j.skips_chance = source->request->is_for_training &&
                     !source->dataset->matrix.settings.is_vectors &&
                     source->classes.count > MOST_MODELS_WITH_CHANCE_PAIRS;
    bool ok = find_candidates(&step, &j, is_too_large);
    if (ok && j.skips_chance && !*is_too_large && !j.terms.count) { /* weak terms beat none */
        j.skips_chance = false;
        ok = find_candidates(&step, &j, is_too_large);
    }
    if (ok && j.terms.count)
        ok = begin_models(&step, &j) && search_jointly(&step, &j) && make_picks(&step, &j, shared);
    pool_adopt(t->memory, shared->items);
    return step_end(t, &step, ok);
}
