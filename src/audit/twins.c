/* Copies and near-copies. Two texts are as alike as the share of their distinct words that both
 * have. Texts are sorted many times, each time by other minimum hashes of their words, and compared
 * with their neighbours: the LSH forest of Bawa, Condie and Ganesan (2005), on the one-permutation
 * hashes of Li, Owen and Zhang (2012). Every pair that is listed has been compared in full. */
#include "audit/audit.h"
#include "base/random.h"
#include "base/threads.h"

#include <stdatomic.h>

enum {
    LEAST_PERCENT = 80,
    FEW_WORDS = 3, /* if no more differ, it does not matter which words are shared */
    SORTS = 16,
    NEIGHBOURS = 6,   /* on each side */
    SORTS_AT_ONCE = 4 /* each takes memory for all the texts */
};

/* The first of the documents that have the same words and labels, in one of the two sets. */
typedef struct text {
    uint64_t sketch; /* a bit for each word; where two sketches differ, so do the texts */
    uint32_t row, words, rare_words;
} text;

/* A likeness in the upper half and the complement of a row in the lower, so that the greatest is
 * the closest twin, and of equals the first. 0 for none. */
typedef _Atomic uint64_t best_twin;

typedef struct twins {
    best_twin alike;  /* an earlier one with the same labels; of a test document, a training one */
    best_twin unlike; /* with other labels */
} twins;

typedef struct sorter {
    keyed *order;
    bool *is_marked; /* by term */
} sorter;

typedef struct twin_search {
    const audit *audit;
    ARRAY(text) texts;
    twins *twins;     /* by row */
    uint32_t *spread; /* by term: how many texts have it */
    sorter sorters[SORTS_AT_ONCE];
} twin_search;

static slice labels_of(const matrix_row *row)
{
    return (slice){(const char *)row->classes, row->class_count * sizeof *row->classes};
}

static bool is_test(const audit *a, uint32_t row)
{
    return row >= a->training_rows;
}

static bool are_copies(const audit *a, uint32_t x, uint32_t y)
{
    const matrix_row *rows = a->words.rows.items;
    return is_test(a, x) == is_test(a, y) &&
           slice_equal(bytes_of_row(&rows[x]), bytes_of_row(&rows[y])) &&
           slice_equal(labels_of(&rows[x]), labels_of(&rows[y]));
}

static bool add_text(task *t, twin_search *s, uint32_t r)
{
    const matrix_row *row = &s->audit->words.rows.items[r];
    text x = {.row = r, .words = row->entry_count};
    for (const matrix_entry *e = row->entries; e < row->entries + row->entry_count; e++) {
        s->spread[e->term]++;
        x.sketch |= 1ULL << (e->term * 0x9E3779B1U >> 26);
    }
    return array_push(t, &s->texts, x);
}

static bool is_rare(const twin_search *s, uint32_t term)
{
    return s->spread[term] <= MAX(s->texts.count / 20, 25);
}

static void count_rare_words(const twin_search *s)
{
    for (size_t n = 0; n < s->texts.count; n++) {
        text *x = &s->texts.items[n];
        const matrix_row *row = &s->audit->words.rows.items[x->row];
        for (size_t i = 0; i < row->entry_count; i++)
            x->rare_words += is_rare(s, row->entries[i].term);
    }
}

/* The texts are in the order of a hash of their words, so those with the same words are neighbours
 * in every sort. Among them, the test set's text comes last. */
static bool list_texts(task *t, twin_search *s, uint32_t *first_copy)
{
    enum { LABEL_BITS = 24 };
    const audit *a = s->audit;
    keyed_array order = {0};
    for (uint32_t r = 0; r < a->words.rows.count; r++) {
        const matrix_row *row = &a->words.rows.items[r];
        uint64_t labels = is_test(a, r) ? UINT64_MAX : hash_bytes(labels_of(row), 0) >> 1;
        uint64_t key = hash_bytes(bytes_of_row(row), 0) << LABEL_BITS | labels >> (64 - LABEL_BITS);
        first_copy[r] = r;
        if (row->entry_count && !array_push(t, &order, (keyed){key, r}))
            return false;
    }
    if (!keyed_array_sort(t, &order))
        return false;
    for (size_t i = 0, first_of_key = 0; i < order.count; i++) {
        uint32_t r = (uint32_t)order.items[i].value;
        if (i && order.items[i].key != order.items[i - 1].key)
            first_of_key = s->texts.count;
        for (size_t x = first_of_key; x < s->texts.count && first_copy[r] == r; x++)
            if (are_copies(a, s->texts.items[x].row, r))
                first_copy[r] = s->texts.items[x].row;
        if (first_copy[r] == r && !add_text(t, s, r))
            return false;
    }
    array_release(&order);
    count_rare_words(s);
    return true;
}

/* A byte for each of eight bins: of the least hash among the words that fall into it. Words that no
 * other text has could only tell twins apart, so they are left out. */
static uint64_t sort_key(const twin_search *s, const text *x, uint64_t seed)
{
    const matrix_row *row = &s->audit->words.rows.items[x->row];
    uint32_t least[8];
    memset(least, 0xFF, sizeof least);
    for (const matrix_entry *e = row->entries; e < row->entries + row->entry_count; e++) {
        uint64_t hash = random_next(&(random_stream){seed ^ e->term});
        uint32_t value = s->spread[e->term] > 1 ? (uint32_t)hash : UINT32_MAX;
        least[hash >> 61] = MIN(least[hash >> 61], value);
    }
    uint64_t key = 0;
    for (size_t bin = 0; bin < 8; bin++)
        key = key << 8 | (least[bin] & 0xFF);
    return key;
}

static bool is_enough(const text *x, const text *y, uint64_t shared)
{
    return 100 * shared >= LEAST_PERCENT * ((uint64_t)x->words + y->words - shared);
}

static bool may_be_twins(const text *x, const text *y)
{
    uint64_t differing = (uint64_t)__builtin_popcountll(x->sketch ^ y->sketch);
    uint64_t most = ((uint64_t)x->words + y->words - differing) / 2;
    return is_enough(x, y, MIN(most, MIN(x->words, y->words)));
}

/* 0 unless they are twins. Only equal rows give 1. */
static float likeness(const twin_search *s, bool *is_marked, const text *x, const text *y)
{
    const matrix *m = &s->audit->words;
    const matrix_row *a = &m->rows.items[x->row];
    const matrix_row *b = &m->rows.items[y->row];
    if (slice_equal(bytes_of_row(a), bytes_of_row(b)))
        return 1;
    if (m->settings.is_vectors)
        return 0;
    uint32_t shared = 0;
    uint32_t rare_shared = 0;
    uint32_t rarest = UINT32_MAX;
    for (size_t i = 0; i < a->entry_count; i++)
        is_marked[a->entries[i].term] = true;
    for (const matrix_entry *e = b->entries; e < b->entries + b->entry_count; e++)
        if (is_marked[e->term]) {
            shared++;
            rare_shared += is_rare(s, e->term);
            rarest = MIN(rarest, s->spread[e->term]);
        }
    for (size_t i = 0; i < a->entry_count; i++)
        is_marked[a->entries[i].term] = false;
    /* A tiny vocabulary makes all texts alike, and so does a long footer that many have. */
    bool is_telling = x->words + y->words - 2 * shared <= FEW_WORDS
                          ? rarest <= MAX(s->texts.count / 2, 10)
                          : rare_shared && 4 * rare_shared >= x->rare_words + y->rare_words;
    return is_telling && is_enough(x, y, shared)
               ? fminf((float)shared / ((float)x->words + (float)y->words - (float)shared), 0.999F)
               : 0;
}

static uint32_t row_of(uint64_t twin)
{
    return ~(uint32_t)twin;
}

static void offer(best_twin *best, float likeness, uint32_t row)
{
    uint32_t bits;
    memcpy(&bits, &likeness, sizeof bits);
    uint64_t offered = (uint64_t)bits << 32 | ~row;
    for (uint64_t held = *best; held < offered;)
        if (atomic_compare_exchange_weak(best, &held, offered))
            return;
}

static void compare(const twin_search *s, bool *is_marked, const text *x, const text *y)
{
    const audit *a = s->audit;
    uint32_t early = MIN(x->row, y->row);
    uint32_t late = MAX(x->row, y->row);
    const matrix_row *rows = a->words.rows.items;
    if (is_test(a, early))
        return;
    bool is_alike =
        is_test(a, late) || slice_equal(labels_of(&rows[early]), labels_of(&rows[late]));
    best_twin *best = is_alike ? &s->twins[late].alike : &s->twins[late].unlike;
    if (row_of(*best) == early) /* an earlier sort found them */
        return;
    float found = likeness(s, is_marked, x, y);
    if (found == 0)
        return;
    offer(best, found, early);
    if (!is_alike)
        offer(&s->twins[early].unlike, found, late);
}

static bool run_sort(void *context, task *t, size_t worker, size_t sort)
{
    twin_search *s = context;
    sorter *own = &s->sorters[worker];
    const text *texts = s->texts.items;
    size_t count = s->texts.count;
    if (!own->order && (!NEW(t, own->order, 2 * count) ||
                        !NEW(t, own->is_marked, strings_count(&s->audit->words.terms))))
        return false;
    uint64_t seed = random_branch((random_stream){t->job->seed}, sort).state;
    for (size_t i = 0; i < count; i++)
        own->order[i] = (keyed){sort_key(s, &texts[i], seed), i};
    sort_keyed(own->order, own->order + count, count);
    for (size_t i = 1; i < count; i++) {
        const text *x = &texts[own->order[i].value];
        __builtin_prefetch(&texts[own->order[MIN(i + 16, count - 1)].value]);
        for (size_t j = i - MIN(i, NEIGHBOURS); j < i; j++)
            if (may_be_twins(x, &texts[own->order[j].value]))
                compare(s, own->is_marked, x, &texts[own->order[j].value]);
    }
    return true;
}

static bool add_twin(task *t, audit *a, fault_kind kind, uint32_t row, uint64_t twin)
{
    uint32_t bits = (uint32_t)(twin >> 32);
    float found;
    memcpy(&found, &bits, sizeof found);
    return !twin || array_push(t, &a->faults,
                               (fault){kind, row, round(found * 1e4) / 1e4, .twin = row_of(twin)});
}

/* A copy has the leak and the conflict of the first with its words and labels. */
static bool list_twins(task *t, const twin_search *s, audit *a)
{
    bool ok = true;
    for (uint32_t r = 0; ok && r < a->words.rows.count; r++) {
        uint32_t first = a->first_copy[r];
        if (is_test(a, r))
            ok = add_twin(t, a, FAULT_LEAK, r, s->twins[first].alike);
        else
            ok = (first != r
                      ? array_push(t, &a->faults, (fault){FAULT_DUPLICATE, r, 1, .twin = first})
                      : add_twin(t, a, FAULT_DUPLICATE, r, s->twins[r].alike)) &&
                 add_twin(t, a, FAULT_CONFLICT, r, s->twins[first].unlike);
    }
    return ok;
}

bool find_twins(task *t, audit *a)
{
    if (!NEW(t, a->first_copy, a->words.rows.count))
        return false;
    pool scratch;
    task step = step_begin(t, &scratch);
    step.threads = MIN(step.threads, SORTS_AT_ONCE);
    twin_search s = {.audit = a};
    return step_end(
        t, &step,
        NEW(&step, s.spread, strings_count(&a->words.terms)) &&
            NEW(&step, s.twins, a->words.rows.count) && list_texts(&step, &s, a->first_copy) &&
            parallel_for(&step, "finding copies", SORTS, run_sort, &s) && list_twins(t, &s, a));
}
