#include "learn/postings.h"

#include "base/threads.h"
#include "corpus/term_totals.h"

enum { FEATURES_A_PIECE = 64, SHORT_LIST = 16, LEVELS = 64 };

typedef struct sorting {
    const postings *index;
    ARRAY(posting) * copies; /* by worker */
} sorting;

/* A counting sort, by the value's share of the largest. */
static void sort_list(posting *list, size_t count, posting *copy)
{
    float largest = 1e-30F;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, list[i].value);
    size_t ends[LEVELS + 2] = {0};
    for (size_t i = 0; i < count; i++) {
        copy[i] = list[i];
        ends[LEVELS + 1 - (size_t)(copy[i].value / largest * LEVELS)]++;
    }
    for (size_t level = 1; level <= LEVELS; level++)
        ends[level] += ends[level - 1];
    for (size_t i = 0; i < count; i++)
        list[ends[LEVELS - (size_t)(copy[i].value / largest * LEVELS)]++] = copy[i];
}

static bool sort_lists(void *context, task *t, item_range r)
{
    const sorting *s = context;
    const size_t *starts = s->index->starts;
    for (size_t f = r.start; f < r.end; f++) {
        size_t count = starts[f + 1] - starts[f];
        if (count <= SHORT_LIST)
            continue;
        if (!array_reserve(t, &s->copies[r.worker], count))
            return false;
        sort_list(s->index->all + starts[f], count, s->copies[r.worker].items);
    }
    return true;
}

static sparse_vector shared_entries(const void *context, size_t index)
{
    const example *e = &((const examples *)context)->rows[index];
    return (sparse_vector){e->x.entries, e->shared_count};
}

static bool post_example(void *context, task *t, size_t run, size_t row, sparse_vector x,
                         uint32_t *ranks)
{
    (void)t, (void)run;
    const postings *index = context;
    for (size_t i = 0; i < x.count; i++) {
        matrix_entry e = x.entries[i];
        index->all[index->starts[e.term] + ranks[e.term]++] = (posting){(uint32_t)row, e.value};
    }
    return true;
}

bool postings_make(task *t, const examples *data, postings *index)
{
    size_t features = data->shared_features;
    transposer tp;
    if (!NEW(t, index->starts, features + 1) ||
        !transposer_begin(t, (vector_source){data->count, features, shared_entries, data}, &tp))
        return false;
    for (size_t f = 0; f < features; f++)
        index->starts[f + 1] = index->starts[f] + tp.totals[f];
    sorting s = {.index = index};
    return NEW(t, index->all, index->starts[features]) && NEW(t, s.copies, t->threads) &&
           transpose(t, &tp, post_example, index) &&
           parallel_ranges(t, NULL, features, FEATURES_A_PIECE, sort_lists, &s);
}

void postings_release(postings *index)
{
    release(index->starts);
    release(index->all);
}
