#include "select/methods/forward_search.h"

#include "base/threads.h"

#include <math.h>

/* A round lengthens the list by a quarter, so all refits together cost a few times the last. */
enum { SHORTEST_ROUND = 4, ROUND_DIVISOR = 4 };

/* Gains mostly fall, so a new round does not remeasure a gain below this share of the latest. */
#define WORTH_MEASURING 0.5

/* A freshly measured gain wins if it reaches this share of the best stale gain. With 1, a crowd of
 * similar terms would all be measured again at every step. */
#define GOOD_ENOUGH 0.98

enum { COLUMNS_PER_ITEM = 512 };

static id_span models_of(const forward_search *s, uint32_t index)
{
    static const uint32_t only = 0;
    return s->models_of.ids.count ? list_at(&s->models_of, index) : (id_span){&only, 1};
}

/* A column's gain is the Euclidean norm of the models' gains. Their sum would favour common words,
 * which gain a little in every class by chance. */
static forward_step measure(const forward_search *s, uint32_t index)
{
    forward_step step = {.column = index};
    double strongest = -INFINITY;
    double squares = 0;
    id_span models = models_of(s, index);
    double by_model[BLOCK_MODELS];
    for (size_t i = 0; i < models.count; i++) {
        const forward_block *block = &s->blocks[models.ids[i] / BLOCK_MODELS];
        if (i == 0 || models.ids[i] / BLOCK_MODELS != models.ids[i - 1] / BLOCK_MODELS)
            forward_block_evidence(block, &s->columns.items[index], by_model);
        double evidence = by_model[models.ids[i] % BLOCK_MODELS];
        double gain = forward_block_gain(block, evidence);
        squares += gain * gain;
        if (evidence > strongest) {
            strongest = evidence;
            step.model = models.ids[i];
        }
    }
    step.gain = sqrt(squares);
    return step;
}

static bool refit_block(void *context, task *t, size_t worker, size_t item)
{
    (void)t, (void)worker;
    forward_search *s = context;
    forward_block_refit(&s->blocks[item]);
    return true;
}

static bool measure_columns(void *context, task *t, size_t worker, size_t item)
{
    (void)t, (void)worker;
    forward_search *s = context;
    size_t end = MIN((item + 1) * COLUMNS_PER_ITEM, s->heap.count);
    for (size_t i = item * COLUMNS_PER_ITEM; i < end; i++)
        if (s->heap.items[i].merit >= WORTH_MEASURING * s->latest_gain)
            s->heap.items[i].merit = measure(s, s->heap.items[i].term).gain;
    return true;
}

static bool begin_round(task *t, forward_search *s)
{
    size_t items = (s->heap.count + COLUMNS_PER_ITEM - 1) / COLUMNS_PER_ITEM;
    if (!parallel_for(t, NULL, s->block_count, refit_block, s) ||
        !parallel_for(t, NULL, items, measure_columns, s))
        return false;
    for (size_t at = s->heap.count / 2; at--;)
        ranked_sift_down(s->heap.items, s->heap.count, at, s->heap.items[at], true);
    s->round_end = s->chosen + MAX(s->chosen / ROUND_DIVISOR, SHORTEST_ROUND);
    return true;
}

static forward_step take_best(forward_search *s)
{
    ranked *heap = s->heap.items;
    for (;;) {
        forward_step step = measure(s, heap->term);
        double runner_up = 0;
        for (size_t i = 1; i < MIN(s->heap.count, 3); i++)
            runner_up = MAX(runner_up, heap[i].merit);
        bool wins = step.gain >= GOOD_ENOUGH * runner_up;
        ranked top = wins ? heap[--s->heap.count] : (ranked){step.gain, step.column};
        ranked_sift_down(heap, s->heap.count, 0, top, true);
        if (wins)
            return step;
    }
}

static bool add_column(task *t, forward_search *s, uint32_t index)
{
    id_span models = models_of(s, index);
    for (size_t i = 0; i < models.count;) {
        size_t block = models.ids[i] / BLOCK_MODELS;
        model_set mask = 0;
        for (; i < models.count && models.ids[i] / BLOCK_MODELS == block; i++)
            mask |= (model_set)(1U << models.ids[i] % BLOCK_MODELS);
        if (!forward_block_add(t, &s->blocks[block], &s->columns.items[index], mask))
            return false;
    }
    return true;
}

bool forward_search_next(task *t, forward_search *s, forward_step *step)
{
    if (s->chosen == s->round_end && !begin_round(t, s))
        return false;
    *step = take_best(s);
    s->chosen++;
    s->latest_gain = step->gain;
    return add_column(t, s, step->column);
}

bool forward_search_begin(task *t, forward_search *s, size_t models, bool any_sign)
{
    s->block_count = (models + BLOCK_MODELS - 1) / BLOCK_MODELS;
    if (!NEW(t, s->blocks, s->block_count) || !array_extend(t, &s->heap, s->columns.count))
        return false;
    for (uint32_t i = 0; i < s->columns.count; i++)
        s->heap.items[i].term = i;
    for (forward_block *b = s->blocks; b < s->blocks + s->block_count; b++) {
        *b = (forward_block){.documents = s->columns.documents,
                             .width = s->models_of.ids.count ? BLOCK_MODELS : 1,
                             .is_signed = any_sign || s->columns.has_negatives,
                             .kernels = t->job->kernels};
        if (!NEW(t, b->residuals, b->documents * b->width))
            return false;
    }
    return true;
}
