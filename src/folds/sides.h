/* The documents of one two-class problem, and the ways to draw from them. */
#pragma once

#include "base/random.h"
#include "folds/stratified.h"

/* Rows of a matrix: the class's T first, then the rest's. */
typedef struct sides {
    id_array rows;
    uint32_t T;
} sides;

enum { SIDE_NONE, SIDE_CLASS, SIDE_REST };

static inline uint32_t rest_size(const sides *s)
{
    return (uint32_t)s->rows.count - s->T;
}

/* With `rest_is_classless`, documents of other classes are on neither side. */
bool sides_of_class(task *t, const matrix *m, const id_array *order, uint32_t class,
                    bool rest_is_classless, sides *s);

/* T of the class's documents and F of the rest's, in random order. */
bool sides_draw(task *t, const sides *from, random_stream *random, uint32_t T, uint32_t F,
                sides *drawn);

/* The sizes of a sample with at most `most` pairs, in the same proportion (Neu, section 2.2). */
void sizes_within_pairs(uint64_t most, uint32_t *T, uint32_t *F);

/* Splits shuffled sides. Test parts are disjoint; or, as in Neu's section 2.4, twice as large. */
bool sides_split(task *t, const sides *all, size_t fold, size_t folds, bool overlapping,
                 sides *train, sides *test);

/* The documents whose `part_of`, by row, is `part`. */
bool sides_in_part(task *t, const sides *from, const uint32_t *part_of, uint32_t part, sides *out);
