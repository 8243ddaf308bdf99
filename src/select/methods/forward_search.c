#include "select/methods/forward_search.h"

#include "base/threads.h"

#include <math.h>

/* A round adds a quarter to the list, so that all refitting costs a few times the last one. */
enum { SHORTEST_ROUND = 4, ROUND_DIVISOR = 4 };

/* Gains mostly fall. One below this share of the latest is not measured again for a new round. */
#define WORTH_MEASURING 0.5

/* A fresh gain wins if it has this share of the best stale one. With 1, a crowd of like terms would
 * all be measured again at every step. */
#define GOOD_ENOUGH 0.98

enum { COLUMNS_PER_ITEM = 512 };

static id_span models_of(const forward_search *s, uint32_t index)
{
    static const uint32_t only = 0;
    return s->models_of ? list_at(s->models_of, index) : (id_span){&only, 1};
}

/* The models' gains combine as a vector's length. Their sum would favour common words, which gain a
 * little in every class by chance. */
static forward_step measure(const forward_search *s, uint32_t index)
{
    forward_step step = {.column = index};
    double strongest = -INFINITY;
    double squares = 0;
    id_span users = models_of(s, index);
    double by_model[BLOCK_MODELS];
    for (size_t i = 0; i < users.count; i++) {
        const forward_block *block = &s->blocks[users.ids[i] / BLOCK_MODELS];
        if (i == 0 || users.ids[i] / BLOCK_MODELS != users.ids[i - 1] / BLOCK_MODELS)
            forward_block_evidence(block, &s->columns->items[index], by_model);
        double evidence = by_model[users.ids[i] % BLOCK_MODELS];
        double gain = forward_block_gain(block, evidence);
        squares += gain * gain;
        if (evidence > strongest) {
            strongest = evidence;
            step.model = users.ids[i];
        }
    }
    step.gain = sqrt(squares);
    return step;
}

static void sink(forward_search *s, size_t place)
{
    ranked *heap = s->heap.items;
    ranked moving = heap[place];
    for (size_t child; (child = 2 * place + 1) < s->heap.count; place = child) {
        child += child + 1 < s->heap.count && ranks_above(heap[child + 1], heap[child]);
        if (!ranks_above(heap[child], moving))
            break;
        heap[place] = heap[child];
    }
    heap[place] = moving;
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

static bool run_items(task *t, forward_search *s, size_t items, item_function *run)
{
    if (s->is_whole_job)
        return parallel_for(t, NULL, items, run, s);
    for (size_t i = 0; i < items; i++)
        if (!run(s, t, 0, i))
            return false;
    return true;
}

static bool begin_round(task *t, forward_search *s)
{
    if (!run_items(t, s, s->block_count, refit_block) ||
        !run_items(t, s, (s->heap.count + COLUMNS_PER_ITEM - 1) / COLUMNS_PER_ITEM,
                   measure_columns))
        return false;
    for (size_t place = s->heap.count / 2; place--;)
        sink(s, place);
    s->round_end = s->chosen + MAX(s->chosen / ROUND_DIVISOR, SHORTEST_ROUND);
    return true;
}

static forward_step take_best(forward_search *s)
{
    ranked *heap = s->heap.items;
    for (;;) {
        forward_step step = measure(s, heap->term);
        double rival = 0;
        for (size_t i = 1; i < MIN(s->heap.count, 3); i++)
            rival = MAX(rival, heap[i].merit);
        bool wins = step.gain >= GOOD_ENOUGH * rival;
        *heap = wins ? heap[--s->heap.count] : (ranked){step.gain, step.column};
        sink(s, 0);
        if (wins)
            return step;
    }
}

static bool add_column(task *t, forward_search *s, uint32_t index)
{
    id_span users = models_of(s, index);
    for (size_t i = 0; i < users.count;) {
        size_t block = users.ids[i] / BLOCK_MODELS;
        model_set models = 0;
        for (; i < users.count && users.ids[i] / BLOCK_MODELS == block; i++)
            models |= (model_set)(1U << users.ids[i] % BLOCK_MODELS);
        if (!forward_block_add(t, &s->blocks[block], &s->columns->items[index], models))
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

bool forward_search_begin(task *t, forward_search *s)
{
    const forward_columns *c = s->columns;
    if (!array_extend(t, &s->heap, c->count))
        return false;
    for (uint32_t i = 0; i < c->count; i++)
        s->heap.items[i].term = i;
    return true;
}

void forward_search_release(forward_search *s)
{
    array_release(&s->heap);
}
