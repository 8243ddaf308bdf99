/* Copies are found by a hash of their words. A small edit leaves most of a text's rarest words as
 * they were, so near-copies are sought among the texts that share two of those, as in the prefix
 * filtering of Chaudhuri, Ganti and Kaushik (2006), and each such pair is then compared in full. */
#include "folds/copies.h"

#include "base/progress.h"
#include "base/random.h"
#include "base/threads.h"

enum {
    RAREST = 4,
    KEYS = RAREST * (RAREST - 1) / 2,
    MOST_TRIED = 4 /* earlier texts for each key, which bounds the work on any input */
};

#define STAGE "finding copies"

/* Percentages of two texts' words that both have. The second is asked of the first texts of two
 * families, so that a chain of small edits cannot join texts that have little in common. */
enum { NEAR_COPY = 70, SAME_FAMILY = 50 };

/* Texts go in batches. Threads share all of a batch's steps but two quick ones that need the order.
 * They are few, since each has a table of all the terms. */
enum { TEXTS_A_BATCH = 16384, TEXTS_AN_ITEM = 512, MOST_THREADS = 8, AHEAD = 8 };

typedef struct text {
    uint64_t sketch; /* a bit for each word; where two sketches differ, so do the texts */
    uint32_t row, words;
    uint32_t first; /* the earliest text of its family */
} text;

/* What a text is to be compared with. */
typedef struct comparison {
    uint64_t keys[KEYS];
    uint32_t others[KEYS * MOST_TRIED];
    uint8_t key_count, next, count; /* those before `next` are no near-copies */
} comparison;

typedef struct finder {
    const matrix *matrix;
    const id_array *order;
    uint32_t *original;
    uint64_t *hashes;                  /* of the rows in `order` */
    ARRAY(text) texts;                 /* the same, and then only the distinct ones */
    uint32_t *spread;                  /* by term: how many of them have it; 0 for an n-gram */
    bool *is_ngram;                    /* by term; NULL if there are none */
    uint32_t *unmatched[MOST_THREADS]; /* by worker and term; zeros between comparisons */
    comparison *batch;
    uint32_t batch_start;
} finder;

static uint64_t mix(uint64_t bits)
{
    return random_next(&(random_stream){bits});
}

static bool is_word(const finder *f, uint32_t term)
{
    return !f->is_ngram || !f->is_ngram[term];
}

static bool mark_ngrams(task *t, finder *f)
{
    const matrix *m = f->matrix;
    if (m->settings.ngrams < 2)
        return true;
    if (!NEW(t, f->is_ngram, strings_count(&m->terms)))
        return false;
    for (size_t i = 0; i < strings_count(&m->terms); i++)
        f->is_ngram[i] = is_ngram(&m->settings, strings_at(&m->terms, i));
    return true;
}

static size_t slots_for(size_t items)
{
    size_t slots = 16;
    while (slots < 2 * items)
        slots *= 2;
    return slots;
}

static bool describe_texts(void *context, task *t, item_range range)
{
    (void)t;
    finder *f = context;
    const chosen_rows rows = {f->matrix, f->order};
    vector_source source = source_of_rows(&rows);
    for (size_t i = range.start; i < range.end; i++) {
        sparse_vector terms = source.at(source.context, i);
        text x = {.row = f->order->items[i]};
        f->hashes[i] =
            terms.count ? hash_bytes(bytes_of_row(&f->matrix->rows.items[x.row]), 0) | 1 : 0;
        for (size_t j = 0; j < terms.count && !f->matrix->settings.is_vectors; j++)
            if (is_word(f, terms.entries[j].term)) {
                x.words += (uint32_t)terms.entries[j].value;
                x.sketch |= 1ULL << (terms.entries[j].term * 0x9E3779B1U >> 26);
            }
        f->texts.items[i] = x;
    }
    return true;
}

/* Rows without a term have nothing to give away, and stay apart. Vectors are copies only if all
 * their values are the same. */
static bool list_distinct(task *t, finder *f)
{
    const matrix_row *rows = f->matrix->rows.items;
    size_t count = f->order->count;
    size_t mask = slots_for(count) - 1;
    struct {
        uint32_t check, row; /* row + 1 */
    } * slots;
    if (!NEW(t, slots, mask + 1) || !NEW(t, f->hashes, count + AHEAD) ||
        !array_reserve(t, &f->texts, count + 1) ||
        !parallel_ranges(t, NULL, count, TEXTS_AN_ITEM, describe_texts, f))
        return false;
    for (size_t i = 0; i < count; i++) {
        text x = f->texts.items[i];
        uint32_t check = (uint32_t)f->hashes[i];
        f->original[x.row] = x.row;
        __builtin_prefetch(&slots[f->hashes[i + AHEAD] >> 31 & mask]);
        if (!keep_reporting(t, i))
            return false;
        if (!check)
            continue;
        size_t at = f->hashes[i] >> 31 & mask;
        while (slots[at].row &&
               (slots[at].check != check ||
                !slice_equal(bytes_of_row(&rows[slots[at].row - 1]), bytes_of_row(&rows[x.row]))))
            at = (at + 1) & mask;
        if (slots[at].row) {
            f->original[x.row] = slots[at].row - 1;
            continue;
        }
        slots[at].check = check;
        slots[at].row = x.row + 1;
        x.first = (uint32_t)f->texts.count;
        if (!f->matrix->settings.is_vectors)
            f->texts.items[f->texts.count++] = x;
    }
    release(slots);
    release(f->hashes);
    return true;
}

static sparse_vector terms_if_distinct(const void *context, size_t r)
{
    const finder *f = context;
    return f->original[r] == r ? terms_of_row(&f->matrix->rows.items[r]) : (sparse_vector){0};
}

static bool find_spreads(task *t, finder *f)
{
    vector_source source = {f->matrix->rows.count, strings_count(&f->matrix->terms),
                            terms_if_distinct, f};
    if (!count_term_totals(t, source, &f->spread, NULL))
        return false;
    for (size_t term = 0; f->is_ngram && term < source.terms; term++)
        f->spread[term] *= !f->is_ngram[term];
    return true;
}

typedef struct overlap {
    double shared;                           /* words, with their repeats */
    uint32_t rarest_shared, rarest_unshared; /* the least spreads */
} overlap;

static overlap overlap_of(const finder *f, uint32_t *unmatched, const text *a, const text *b)
{
    sparse_vector x = terms_of_row(&f->matrix->rows.items[a->row]);
    sparse_vector y = terms_of_row(&f->matrix->rows.items[b->row]);
    overlap o = {0, UINT32_MAX, UINT32_MAX};
    for (const matrix_entry *e = x.entries; e < x.entries + x.count; e++)
        unmatched[e->term] = is_word(f, e->term) ? (uint32_t)e->value : 0;
    for (const matrix_entry *e = y.entries; e < y.entries + y.count; e++) {
        if (!is_word(f, e->term))
            continue;
        uint32_t both = MIN(unmatched[e->term], (uint32_t)e->value);
        uint32_t *rarest = both ? &o.rarest_shared : &o.rarest_unshared;
        *rarest = MIN(*rarest, f->spread[e->term]);
        o.shared += both;
        unmatched[e->term] = 0;
    }
    for (const matrix_entry *e = x.entries; e < x.entries + x.count; e++) {
        if (unmatched[e->term])
            o.rarest_unshared = MIN(o.rarest_unshared, f->spread[e->term]);
        unmatched[e->term] = 0;
    }
    return o;
}

static bool shares(const text *a, const text *b, double shared, double percent)
{
    return 100 * shared >= percent * ((double)a->words + b->words - shared);
}

static bool differ_in_one_word(const text *a, const text *b, double shared)
{
    return shared >= 2 && shared + 1 >= MAX(a->words, b->words);
}

/* One word is much of a short text. "Monday was great" is a near-copy of "Monday was awful", with
 * which it shares what is rare, and not of "Tuesday was great". */
static bool are_near_copies(const finder *f, uint32_t *unmatched, const text *a, const text *b)
{
    double most = ((double)a->words + b->words - __builtin_popcountll(a->sketch ^ b->sketch)) / 2;
    most = MIN(most, MIN(a->words, b->words));
    if (!shares(a, b, most, NEAR_COPY) && !differ_in_one_word(a, b, most))
        return false;
    overlap o = overlap_of(f, unmatched, a, b);
    if (o.rarest_shared > MAX(f->texts.count / 2, 2)) /* a tiny vocabulary makes all texts alike */
        return false;
    return shares(a, b, o.shared, NEAR_COPY) ||
           (differ_in_one_word(a, b, o.shared) && o.rarest_shared < o.rarest_unshared);
}

static uint32_t first_of(finder *f, uint32_t i)
{
    text *texts = f->texts.items;
    while (texts[i].first != i)
        i = texts[i].first = texts[texts[i].first].first;
    return i;
}

static void join_if_near(finder *f, uint32_t i, uint32_t j)
{
    text *a = &f->texts.items[first_of(f, i)];
    text *b = &f->texts.items[first_of(f, j)];
    if (a != b && are_near_copies(f, f->unmatched[0], &f->texts.items[i], &f->texts.items[j]) &&
        shares(a, b, overlap_of(f, f->unmatched[0], a, b).shared, SAME_FAMILY))
        a->first = b->first = MIN(a->first, b->first);
}

/* Hashes each pair of the text's rarest words, among those that another text has too. */
static size_t make_keys(const finder *f, const text *x, uint64_t keys[static KEYS])
{
    const matrix_row *row = &f->matrix->rows.items[x->row];
    uint64_t rarest[RAREST];
    memset(rarest, 0xFF, sizeof rarest);
    for (const matrix_entry *e = row->entries, *end = e + row->entry_count; e < end; e++) {
        /* Spreads of 0 and 1 wrap round to the end. Ties are broken at random, not by spelling. */
        uint64_t rank =
            (uint64_t)(f->spread[e->term] - 2) << 32 | (uint32_t)(e->term * 0x9E3779B1U);
        if (rank >= rarest[RAREST - 1])
            continue;
        for (size_t i = 0; i < RAREST; i++) {
            uint64_t lower = MIN(rank, rarest[i]);
            rank = MAX(rank, rarest[i]);
            rarest[i] = lower;
        }
    }
    size_t count = 0;
    for (size_t j = 1; j < RAREST && rarest[j] >> 32 < UINT32_MAX - 1; j++)
        for (size_t i = 0; i < j; i++)
            keys[count++] = mix(rarest[i] << 32 | (uint32_t)rarest[j]);
    return count;
}

/* The latest texts whose keys have the same hash, the newest first. */
typedef struct bucket {
    uint32_t texts[MOST_TRIED]; /* each + 1 */
    uint8_t checks[MOST_TRIED];
} bucket;

static bool key_texts(void *context, task *t, item_range r)
{
    (void)t;
    finder *f = context;
    const text *texts = f->texts.items + f->batch_start;
    const matrix_row *rows = f->matrix->rows.items;
    for (size_t i = r.start; i < r.end; i++) {
        __builtin_prefetch(&rows[texts[MIN(i + AHEAD, r.end - 1)].row]);
        __builtin_prefetch(rows[texts[MIN(i + AHEAD / 2, r.end - 1)].row].entries);
        f->batch[i].key_count = (uint8_t)make_keys(f, &texts[i], f->batch[i].keys);
    }
    return true;
}

/* Lists the earlier texts that share a key with this one, which then joins their buckets. */
static void list_others(bucket *buckets, size_t mask, uint32_t own, comparison *c)
{
    c->count = 0;
    for (size_t k = 0; k < c->key_count; k++) {
        bucket *b = &buckets[c->keys[k] & mask];
        uint8_t check = (uint8_t)(c->keys[k] >> 56);
        for (size_t at = 0; at < MOST_TRIED && b->texts[at]; at++)
            if (b->checks[at] == check && b->texts[at] != own + 1 &&
                !is_among(b->texts[at] - 1, c->others, c->count))
                c->others[c->count++] = b->texts[at] - 1;
        memmove(b->texts + 1, b->texts, sizeof b->texts - sizeof *b->texts);
        memmove(b->checks + 1, b->checks, sizeof b->checks - sizeof *b->checks);
        b->texts[0] = own + 1;
        b->checks[0] = check;
    }
}

/* Stops at a text's first near-copy, since the rest are mostly of that one's family. */
static bool pass_over_unlike(void *context, task *t, item_range r)
{
    finder *f = context;
    const text *texts = f->texts.items;
    if (!f->unmatched[r.worker] &&
        !NEW(t, f->unmatched[r.worker], strings_count(&f->matrix->terms)))
        return false;
    for (size_t i = r.start; i < r.end; i++) {
        const comparison *later = &f->batch[MIN(i + AHEAD / 2, r.end - 1)];
        for (size_t j = 0; j < later->count; j++)
            __builtin_prefetch(&texts[later->others[j]]);
        comparison *c = &f->batch[i];
        for (c->next = 0; c->next < c->count; c->next++)
            if (are_near_copies(f, f->unmatched[r.worker], &texts[f->batch_start + i],
                                &texts[c->others[c->next]]))
                break;
    }
    return true;
}

static bool join_batch(task *t, finder *f, bucket *buckets, size_t mask)
{
    uint32_t count = (uint32_t)MIN(f->texts.count - f->batch_start, TEXTS_A_BATCH);
    if (!parallel_ranges(t, NULL, count, TEXTS_AN_ITEM, key_texts, f))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const comparison *later = &f->batch[MIN(i + AHEAD / 2, count - 1)];
        for (size_t k = 0; k < later->key_count; k++)
            __builtin_prefetch(&buckets[later->keys[k] & mask]);
        list_others(buckets, mask, f->batch_start + i, &f->batch[i]);
    }
    if (!parallel_ranges(t, NULL, count, TEXTS_AN_ITEM, pass_over_unlike, f))
        return false;
    for (uint32_t i = 0; i < count; i++)
        for (size_t j = f->batch[i].next; j < f->batch[i].count; j++)
            join_if_near(f, f->batch_start + i, f->batch[i].others[j]);
    f->batch_start += count;
    return true;
}

static bool join_near_copies(task *t, finder *f)
{
    size_t mask = slots_for(2 * f->texts.count) - 1;
    bucket *buckets;
    bool ok = find_spreads(t, f) && NEW(t, buckets, mask + 1) &&
              NEW(t, f->batch, MIN(f->texts.count, TEXTS_A_BATCH)) &&
              NEW(t, f->unmatched[0], strings_count(&f->matrix->terms));
    t->threads = MIN(t->threads, MOST_THREADS);
    while (ok && f->batch_start < f->texts.count)
        ok = report_progress(t, STAGE, f->batch_start, f->texts.count) &&
             join_batch(t, f, buckets, mask);
    return ok;
}

bool find_copies(task *t, const matrix *m, const id_array *order, uint32_t *original)
{
    pool scratch;
    task step = step_begin(t, &scratch);
    finder f = {.matrix = m, .order = order, .original = original};
    bool ok = report_progress(&step, STAGE, 0, order->count) && mark_ngrams(&step, &f) &&
              list_distinct(&step, &f) && (!f.texts.count || join_near_copies(&step, &f));
    for (uint32_t i = 0; ok && i < f.texts.count; i++)
        original[f.texts.items[i].row] = f.texts.items[first_of(&f, i)].row;
    for (size_t r = 0; ok && r < m->rows.count; r++)
        original[r] = original[original[r]];
    return step_end(t, &step, ok);
}
