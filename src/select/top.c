#include "select/top.h"

bool top_begin(task *t, top_terms *top, size_t limit)
{
    top->limit = limit;
    top->heap.count = 0;
    return array_reserve(t, &top->heap, limit);
}

void top_insert(top_terms *top, ranked admitted)
{
    ranked *heap = top->heap.items;
    if (top->heap.count == top->limit) {
        ranked_sift_down(heap, top->limit, 0, admitted, false);
        return;
    }
    size_t at = top->heap.count++;
    for (; at && ranks_above(heap[(at - 1) / 2], admitted); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = admitted;
}

void top_finish(top_terms *top)
{
    ranked *heap = top->heap.items;
    for (size_t left = top->heap.count; left > 1; left--) {
        ranked worst = heap[0];
        ranked_sift_down(heap, left - 1, 0, heap[left - 1], false);
        heap[left - 1] = worst;
    }
}
