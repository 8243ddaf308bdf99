/* Two vertices are adjacent if no third lies on all the rows that they share (Fukuda and Prodon
 * 1996). The candidates come from a bit pattern tree (Terzer and Stelling 2008), here two levels of
 * 64 branches: a block has a word for each row, with a bit for each of its 64 vertices, and a group
 * has the same for 64 blocks. So one operation counts a row for 64 candidates. */
#include "axioms/polytope/facet_edges.h"

#include "base/threads.h"

enum { BITS = 64, MEMBERS_PER_BATCH = 512 };

typedef struct edge_span {
    size_t start;
    uint32_t count, worker;
} edge_span;

typedef struct candidate {
    uint32_t vertex, shared;
} candidate;

typedef struct edge_worker {
    id_array rows, found, accepted;
    ARRAY(candidate) candidates;
    ARRAY(uint64_t) counters, patterns; /* a pattern marks which of `rows` a candidate has */
    char padding[BITS];                 /* keeps workers on separate cache lines */
} edge_worker;

/* Gives local numbers to the rows that the members lie on, the commonest first. */
static bool number_rows(task *t, facet *f)
{
    f->rows.count = 0;
    for (size_t m = 0; m < f->members.count; m++) {
        id_list rows = f->members.items[m].rows;
        for (size_t i = 0; i < rows.count; i++)
            if (!f->local_rows[rows.items[i]]++ &&
                !array_push(t, &f->rows, (keyed){0, rows.items[i]}))
                return false;
    }
    for (size_t r = 0; r < f->rows.count; r++)
        f->rows.items[r].key = f->members.count - f->local_rows[f->rows.items[r].value];
    if (f->members.count > BITS && !keyed_array_sort(t, &f->rows))
        return false;
    for (size_t r = 0; r < f->rows.count; r++)
        f->local_rows[f->rows.items[r].value] = (uint32_t)r + 1;
    return true;
}

/* Packs as many of a member's commonest rows as fit into a key. */
static uint64_t sorting_key(const facet *f, id_list rows)
{
    int bits = BITS - __builtin_clzll(f->rows.count | 1);
    uint64_t key = 0;
    uint32_t last = 0;
    for (int used = bits; used <= BITS; used += bits) {
        uint32_t next = UINT32_MAX;
        for (size_t i = 0; i < rows.count; i++)
            next = MIN(next, f->local_rows[rows.items[i]] - last - 1);
        last = next < f->rows.count ? last + next + 1 : (uint32_t)f->rows.count;
        key = key << bits | last;
    }
    return key;
}

/* Sorts similar members into the same block, so that each block involves few rows. */
static bool build_tree(task *t, facet *f)
{
    size_t members = f->members.count;
    size_t width = f->rows.count;
    size_t blocks = members / BITS + 1;
    f->order.count = f->blocks.count = f->groups.count = 0;
    for (size_t m = 0; m < members; m++)
        if (!array_push(t, &f->order,
                        (keyed){members > BITS ? sorting_key(f, f->members.items[m].rows) : 0, m}))
            return false;
    if ((members > BITS && !keyed_array_sort(t, &f->order)) ||
        !array_extend(t, &f->blocks, blocks * width + 1) ||
        !array_extend(t, &f->groups, (blocks / BITS + 1) * width + 1))
        return false;
    for (size_t place = 0; place < members; place++) {
        const facet_member *member = &f->members.items[f->order.items[place].value];
        size_t block = place / BITS;
        f->order.items[place].key = member->vertex;
        for (size_t i = 0; i < member->rows.count; i++) {
            size_t row = f->local_rows[member->rows.items[i]] - 1;
            f->blocks.items[block * width + row] |= 1ULL << place % BITS;
            f->groups.items[block / BITS * width + row] |= 1ULL << block % BITS;
        }
    }
    return true;
}

/* The bits that are set in at least `least` of the words of the worker's rows. */
static inline uint64_t set_in_enough(const edge_worker *w, const uint64_t *words, size_t least)
{
    const uint32_t *rows = w->rows.items;
    size_t count = w->rows.count;
    if (count == least + 1) {
        uint64_t all = UINT64_MAX;
        uint64_t all_but_one = UINT64_MAX;
        for (size_t i = 0; i < count; i++) {
            all_but_one = (all_but_one & words[rows[i]]) | all;
            all &= words[rows[i]];
        }
        return all_but_one;
    }
    /* Counts the hits or the misses, whichever decide sooner. */
    uint64_t flip = count + 1 - least < least ? UINT64_MAX : 0;
    size_t limit = flip ? count + 1 - least : least;
    uint64_t *reached = w->counters.items;
    for (size_t n = 0; n <= limit; n++)
        reached[n] = n ? 0 : UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        uint64_t word = words[rows[i]] ^ flip;
        for (size_t n = limit; n; n--)
            reached[n] |= reached[n - 1] & word;
    }
    return reached[limit] ^ flip;
}

static bool add_candidate(task *t, edge_worker *w, const uint64_t *words, int bit, uint32_t vertex)
{
    candidate c = {vertex, 0};
    for (size_t start = 0; start <= w->rows.count; start += BITS) {
        uint64_t pattern = 0;
        for (size_t i = start; i < MIN(start + BITS, w->rows.count); i++) {
            uint64_t has = words[w->rows.items[i]] >> bit & 1;
            pattern = pattern << 1 | has;
            c.shared += (uint32_t)has;
        }
        if (!array_push(t, &w->patterns, pattern))
            return false;
    }
    return array_push(t, &w->candidates, c);
}

/* Whether an accepted edge lies on all the rows that candidate c shares with this vertex. */
static bool is_covered(const edge_worker *w, size_t c)
{
    size_t size = w->rows.count / BITS + 1; /* of a pattern */
    const uint64_t *pattern = w->patterns.items + c * size;
    for (size_t a = 0; a < w->accepted.count; a++) {
        const uint64_t *other = w->patterns.items + w->accepted.items[a] * size;
        size_t i = 0;
        while (i < size && !(pattern[i] & ~other[i]))
            i++;
        if (i == size)
            return true;
    }
    return false;
}

/* A face larger than an edge contains an edge at this vertex, which lies on more rows. So if the
 * candidates with the most rows go first, each need only be compared with the edges found so
 * far. */
static bool accept_edges(task *t, const facet *f, edge_worker *w)
{
    w->accepted.count = 0;
    for (size_t shared = w->rows.count; shared-- > f->edge_rows;)
        for (size_t c = 0; c < w->candidates.count; c++)
            if (w->candidates.items[c].shared == shared && !is_covered(w, c) &&
                (!array_push(t, &w->accepted, (uint32_t)c) ||
                 !array_push(t, &w->found, w->candidates.items[c].vertex)))
                return false;
    return true;
}

static bool search_block(task *t, const facet *f, edge_worker *w, size_t block, size_t own_place)
{
    /* A simple vertex's rows are independent, so all but one of them always make an edge. */
    bool is_simple = w->rows.count == f->edge_rows + 1;
    const uint64_t *words = f->blocks.items + block * f->rows.count;
    for (uint64_t bits = set_in_enough(w, words, f->edge_rows); bits; bits &= bits - 1) {
        int bit = __builtin_ctzll(bits);
        size_t place = block * BITS + (size_t)bit;
        if (place >= f->members.count || place == own_place)
            continue;
        uint32_t vertex = (uint32_t)f->order.items[place].key;
        if (!(is_simple ? array_push(t, &w->found, vertex)
                        : add_candidate(t, w, words, bit, vertex)))
            return false;
    }
    return true;
}

static bool find_neighbours(task *t, const facet *f, edge_worker *w, size_t place)
{
    id_list rows = f->members.items[f->order.items[place].value].rows;
    if (!array_reserve(t, &w->rows, rows.count + 1U) ||
        !array_reserve(t, &w->counters, f->edge_rows + 1))
        return false;
    w->rows.count = rows.count;
    for (size_t i = 0; i < rows.count; i++)
        w->rows.items[i] = f->local_rows[rows.items[i]] - 1;
    w->candidates.count = w->patterns.count = 0;
    for (size_t first = 0; first * BITS < f->members.count; first += BITS) {
        const uint64_t *words = f->groups.items + first / BITS * f->rows.count;
        for (uint64_t bits = set_in_enough(w, words, f->edge_rows); bits; bits &= bits - 1) {
            size_t block = first + (size_t)__builtin_ctzll(bits);
            if (block * BITS >= f->members.count)
                break;
            if (!search_block(t, f, w, block, place))
                return false;
        }
    }
    return accept_edges(t, f, w);
}

static bool search_batch(void *context, task *t, size_t worker, size_t item)
{
    facet *f = context;
    edge_worker *w = &f->workers[worker];
    size_t end = MIN((item + 1) * MEMBERS_PER_BATCH, f->members.count);
    for (size_t place = item * MEMBERS_PER_BATCH; place < end; place++) {
        size_t start = w->found.count;
        if (!find_neighbours(t, f, w, place))
            return false;
        f->spans.items[f->order.items[place].value] =
            (edge_span){start, (uint32_t)(w->found.count - start), (uint32_t)worker};
    }
    return report_progress(t, ENUMERATING, f->done, f->total);
}

bool facet_find_edges(task *t, facet *f)
{
    if (!f->workers && !NEW(t, f->workers, t->threads))
        return false;
    for (size_t i = 0; i < t->threads; i++)
        f->workers[i].found.count = 0;
    size_t items = (f->members.count + MEMBERS_PER_BATCH - 1) / MEMBERS_PER_BATCH;
    if (!array_reserve(t, &f->spans, f->members.count + 1) || !number_rows(t, f) ||
        !build_tree(t, f) || !parallel_for(t, NULL, items, search_batch, f))
        return false;
    for (size_t r = 0; r < f->rows.count; r++)
        f->local_rows[f->rows.items[r].value] = 0;
    return true;
}

id_list facet_neighbours(const facet *f, size_t member)
{
    edge_span span = f->spans.items[member];
    return (id_list){span.count ? f->workers[span.worker].found.items + span.start : NULL,
                     span.count};
}
