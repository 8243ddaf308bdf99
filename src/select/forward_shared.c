#include "select/forward_shared.h"

#include "select/methods/forward_search.h"

/* A job may have so many residuals, and read so many to measure all gains once: a fixed number, or
 * so many for each entry of the matrix. A term's place in a class counts as some reads too. */
enum { MOST_RESIDUALS = 1 << 26, RESIDUALS_PER_ENTRY = 8 };
enum { MOST_READS = 1 << 28, READS_PER_ENTRY = 256, READS_PER_PLACE = 32 };

/* A model's number is its class's place in the source. */
typedef struct joint {
    const selection_source *source;
    selector selector;
    id_array terms; /* by column */
    id_lists models_of;
    forward_columns columns;
    ARRAY(forward_block) blocks;
} joint;

static bool open_model_class(task *t, joint *j, size_t model)
{
    const selection_source *source = j->source;
    return selector_open_counts(t, &j->selector, source->counts, &source->bands,
                                source->classes.items[model]);
}

/* Appends a term and the model for each term that the model's class admits. */
static bool list_places(task *t, joint *j, size_t model, keyed_array *places, uint64_t *reads)
{
    selector *s = &j->selector;
    if (!open_model_class(t, j, model))
        return false;
    bool is_vectors = j->source->dataset->matrix.settings.is_vectors;
    for (size_t i = 0; i < s->groups.groups.count && s->groups.T; i++) {
        const term_group *group = &s->groups.groups.items[i];
        /* How often a feature of vectors is not 0 may say nothing of its values. */
        s->any_sign = j->source->request->method.any_sign || (is_vectors && group->a);
        if (!selector_admits(s, group))
            continue;
        *reads += group->size * ((uint64_t)group->a + group->b + READS_PER_PLACE);
        for (const uint32_t *term = group->terms; term < group->terms + group->span; term++)
            if (group_has(&s->groups, group, *term) &&
                !array_push(t, places, (keyed){*term, model}))
                return false;
    }
    return true;
}

static bool group_places(task *t, joint *j, keyed_array *places)
{
    id_lists *lists = &j->models_of;
    if (!keyed_array_sort(t, places) || !array_extend(t, &lists->ids, places->count))
        return false;
    for (size_t i = 0; i < places->count; i++) {
        keyed place = places->items[i];
        lists->ids.items[i] = (uint32_t)place.value;
        if ((i == 0 || place.key != places->items[i - 1].key) &&
            (!array_push(t, &j->terms, (uint32_t)place.key) || !array_push(t, &lists->starts, i)))
            return false;
    }
    return array_push(t, &lists->starts, places->count);
}

static bool find_candidates(task *t, joint *j, bool *is_too_large)
{
    const matrix *m = &j->source->dataset->matrix;
    size_t models = j->source->classes.count;
    uint64_t entries = 0;
    for (size_t i = 0; i < m->rows.count; i++)
        entries += m->rows.items[i].entry_count;
    *is_too_large = m->rows.count * models > MAX(MOST_RESIDUALS, RESIDUALS_PER_ENTRY * entries);
    keyed_array places = {0};
    uint64_t reads = 0;
    for (size_t i = 0; i < models && !*is_too_large; i++) {
        if (!list_places(t, j, i, &places, &reads))
            return false;
        *is_too_large = reads > MAX(MOST_READS, READS_PER_ENTRY * entries);
    }
    if (!*is_too_large && !group_places(t, j, &places))
        return false;
    array_release(&places);
    return true;
}

static bool begin_models(task *t, joint *j)
{
    const dataset *d = j->source->dataset;
    const id_array *classes = &j->source->classes;
    size_t documents = d->order.count;
    bool is_signed = j->source->request->method.any_sign || j->columns.has_negatives;
    bool *is_in_class;
    uint32_t *next; /* by document: the first of its classes that is not yet passed; both rise */
    if (!array_extend(t, &j->blocks, (classes->count + BLOCK_MODELS - 1) / BLOCK_MODELS) ||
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
        forward_block *block = &j->blocks.items[model / BLOCK_MODELS];
        if (model % BLOCK_MODELS == 0 &&
            !forward_block_begin(t, block, documents, BLOCK_MODELS, is_signed))
            return false;
        forward_block_start_model(block, model % BLOCK_MODELS, is_in_class);
    }
    release(is_in_class);
    release(next);
    return true;
}

/* Leaves picks that have only a term, a score, and a model in the place of their class. */
static bool search_jointly(task *t, joint *j, pick_array *shared)
{
    forward_search search = {.columns = &j->columns,
                             .blocks = j->blocks.items,
                             .block_count = j->blocks.count,
                             .models_of = &j->models_of,
                             .is_whole_job = true};
    if (!forward_search_begin(t, &search))
        return false;
    for (size_t k = MIN(j->source->request->k, j->terms.count); search.chosen < k;) {
        forward_step step;
        if (!report_progress(t, "selecting", search.chosen, k) ||
            !forward_search_next(t, &search, &step) ||
            !array_push(t, shared,
                        (pick){.class = step.model,
                               .term = j->terms.items[step.column],
                               .score = step.gain}))
            return false;
    }
    forward_search_release(&search);
    return true;
}

/* Class by class, since a class's tables and q-values are made all at once. */
static bool complete_picks(task *t, joint *j, pick_array *shared)
{
    keyed_array by_model = {0};
    for (size_t i = 0; i < shared->count; i++)
        if (!array_push(t, &by_model, (keyed){shared->items[i].class, i}))
            return false;
    if (!keyed_array_sort(t, &by_model))
        return false;
    for (size_t i = 0; i < by_model.count; i++) {
        size_t model = by_model.items[i].key;
        pick *p = &shared->items[by_model.items[i].value];
        if ((i == 0 || model != by_model.items[i - 1].key) && !open_model_class(t, j, model))
            return false;
        *p = pick_of(&j->selector, &j->source->request->method, j->source->classes.items[model],
                     (choice){p->term, p->score});
    }
    array_release(&by_model);
    return true;
}

static void joint_release(joint *j)
{
    for (size_t i = 0; i < j->blocks.count; i++)
        forward_block_release(&j->blocks.items[i]);
    array_release(&j->blocks);
    forward_columns_release(&j->columns);
    array_release(&j->models_of.starts);
    array_release(&j->models_of.ids);
    array_release(&j->terms);
    selector_release(&j->selector);
}

bool share_by_forward(task *t, const selection_source *source, pick_array *shared,
                      bool *is_too_large)
{
    const dataset *d = source->dataset;
    joint j = {.source = source};
    if (!find_candidates(t, &j, is_too_large))
        return false;
    if (j.terms.count &&
        (!forward_columns_make(t, &d->matrix, &d->order, &j.terms, &j.columns) ||
         !begin_models(t, &j) || !search_jointly(t, &j, shared) || !complete_picks(t, &j, shared)))
        return false;
    joint_release(&j);
    return true;
}
