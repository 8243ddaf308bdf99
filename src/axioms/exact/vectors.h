/* Vectors of integers of any size. A narrow vector has a machine word for each entry, and a wide
 * one GMP's limbs. Both lie in a pool, where --max-memory counts them; GMP holds only
 * temporaries. */
#pragma once

#include "axioms/exact/rational.h"
#include "base/arena.h"

__extension__ typedef __int128 int128;

/* With width 0 an entry is one word. Otherwise it is GMP's signed size, then `width` limbs. */
typedef struct vector {
    int64_t width;
    int64_t words[];
} vector;

typedef ARRAY(vector *) vector_array;

/* Allocates vectors for one thread. space_clear is due after space_init, even if that fails. */
typedef struct vector_space {
    size_t size; /* of a vector */
    arena memory;
    mpz_t *entries;      /* size + 1 of them, for the caller to fill before vector_new */
    mpz_t first, second; /* scratch */
} vector_space;

bool space_init(task *t, vector_space *s, size_t size);
void space_clear(vector_space *s);

/* GMP aborts if an allocation fails, so this makes sure that `bytes` could still be had. */
bool check_memory_for_gmp(task *t, size_t bytes);

/* Makes a vector of the first `size` of s->entries, divided by their greatest common divisor. */
vector *vector_new(task *t, vector_space *s, size_t size);
vector *vector_negated(task *t, vector_space *s, const vector *v);
void vector_free(vector_space *s, vector *v);

static inline size_t vector_bytes(size_t width, size_t size)
{
    return sizeof(int64_t) * (1 + size * (width + 1));
}

/* Lets GMP read an entry without a copy. The result of vector_entry lasts as long as the view. */
typedef struct entry_view {
    mpz_t number;
    mp_limb_t limb;
} entry_view;

mpz_srcptr vector_entry(const vector *v, size_t index, entry_view *view);

/* False if an operand is wide, or the sum overflows. */
static inline bool narrow_dot(const vector *u, const vector *v, size_t size, int128 *dot)
{
    if (u->width || v->width)
        return false;
    int128 sum = 0;
    for (size_t i = 0; i < size; i++)
        if (__builtin_add_overflow(sum, (int128)u->words[i] * v->words[i], &sum))
            return false;
    *dot = sum;
    return true;
}

void vector_dot(mpz_t dot, const vector *u, const vector *v, size_t size);

/* The sign of row . v */
static inline int vector_side(vector_space *s, const vector *row, const vector *v)
{
    int128 dot;
    if (narrow_dot(row, v, s->size, &dot))
        return (dot > 0) - (dot < 0);
    vector_dot(s->first, row, v, s->size);
    return mpz_sgn(s->first);
}

/* Where the segment from u to v crosses the row's hyperplane: (row . u) v - (row . v) u, in lowest
 * terms. row . u must be positive. */
vector *vector_intersect(task *t, vector_space *s, const vector *row, const vector *u,
                         const vector *v);

/* Likewise, into a narrow vector and on any thread. False if machine words are not enough. */
bool narrow_intersect(const vector *row, const vector *u, const vector *v, size_t size,
                      vector *out);

/* The greatest common divisor of the magnitudes. */
int128 common_divisor(int128 a, int128 b);
