/* Keeps the best k of a stream of terms in a binary heap: O(log k) for a term that enters. */
#pragma once

#include "base/task.h"

typedef struct ranked {
    double merit; /* higher is better; in a tie the lower term id wins */
    uint32_t term;
} ranked;

typedef struct top_terms {
    ARRAY(ranked) heap; /* the worst is first */
    size_t limit;
} top_terms;

static inline bool ranks_above(ranked a, ranked b)
{
    return a.merit > b.merit || (a.merit == b.merit && a.term < b.term);
}

/* Stores `item` at heap[at], or below it as far as the heap's order requires. */
static inline void ranked_sift_down(ranked *heap, size_t count, size_t at, ranked item,
                                    bool best_first)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && ranks_above(heap[child + best_first], heap[child + !best_first]))
            child++;
        if (!(best_first ? ranks_above(heap[child], item) : ranks_above(item, heap[child])))
            break;
        heap[at] = heap[child];
    }
    heap[at] = item;
}

static inline bool top_admits(const top_terms *top, ranked candidate)
{
    return top->heap.count < top->limit ||
           (top->limit && ranks_above(candidate, top->heap.items[0]));
}

/* Empties `top`, which starts as zeros and may be reused. */
bool top_begin(task *t, top_terms *top, size_t limit);
void top_insert(top_terms *top, ranked admitted);

static inline void top_offer(top_terms *top, ranked candidate)
{
    if (top_admits(top, candidate))
        top_insert(top, candidate);
}

/* Sorts heap.items, best first. No term may be offered afterwards. */
void top_finish(top_terms *top);
