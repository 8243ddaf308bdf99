#include "axioms/exact/vectors.h"

#include <stdlib.h>

_Static_assert(sizeof(mp_limb_t) == sizeof(int64_t) && sizeof(long) == sizeof(int64_t),
               "a limb and a long must be 64 bits");

enum { MOST_NARROW_ENTRIES = 128 };

bool space_init(task *t, vector_space *s, size_t size)
{
    *s = (vector_space){
        .size = size, .memory.owner = t->memory, .entries = integers_new(t, size + 1)};
    if (s->entries)
        mpz_inits(s->first, s->second, NULL);
    return s->entries != NULL;
}

void space_clear(vector_space *s)
{
    if (s->entries)
        mpz_clears(s->first, s->second, NULL);
    integers_free(s->entries, s->size + 1);
    s->entries = NULL;
}

bool check_memory_for_gmp(task *t, size_t bytes)
{
    void *probe = allocate(t, bytes, 1);
    release(probe);
    return probe != NULL;
}

/* Divides the entries by their greatest common divisor, and returns the width that they need. */
static size_t make_primitive(vector_space *s, size_t size)
{
    mpz_set_ui(s->first, 0);
    for (size_t i = 0; i < size && mpz_cmp_ui(s->first, 1) != 0; i++)
        mpz_gcd(s->first, s->first, s->entries[i]);
    size_t width = 0;
    for (size_t i = 0; i < size; i++) {
        if (mpz_cmp_ui(s->first, 1) > 0)
            mpz_divexact(s->entries[i], s->entries[i], s->first);
        if (mpz_sizeinbase(s->entries[i], 2) > 63)
            width = MAX(width, mpz_size(s->entries[i]));
    }
    return width;
}

vector *vector_new(task *t, vector_space *s, size_t size)
{
    size_t width = make_primitive(s, size);
    size_t bytes = vector_bytes(width, size);
    size_t taken = s->memory.taken;
    vector *v = arena_alloc(t, &s->memory, bytes);
    /* vector_intersect needs twice the width before it reduces its result. */
    if (!v || (s->memory.taken > taken && !check_memory_for_gmp(t, ARENA_BLOCK + 8 * bytes)))
        return NULL;
    memset(v, 0, bytes);
    v->width = (int64_t)width;
    for (size_t i = 0; i < size; i++) {
        mpz_srcptr entry = s->entries[i];
        int64_t *words = v->words + i * (width + 1);
        *words = width ? mpz_sgn(entry) * (int64_t)mpz_size(entry) : mpz_get_si(entry);
        if (width)
            memcpy(words + 1, mpz_limbs_read(entry), mpz_size(entry) * sizeof(mp_limb_t));
    }
    return v;
}

vector *vector_negated(task *t, vector_space *s, const vector *v)
{
    entry_view view;
    for (size_t i = 0; i < s->size; i++)
        mpz_neg(s->entries[i], vector_entry(v, i, &view));
    return vector_new(t, s, s->size);
}

void vector_free(vector_space *s, vector *v)
{
    arena_free(&s->memory, v, vector_bytes((size_t)v->width, s->size));
}

mpz_srcptr vector_entry(const vector *v, size_t index, entry_view *view)
{
    const int64_t *words = v->words + index * (size_t)(v->width + 1);
    if (v->width)
        return mpz_roinit_n(view->number, (const mp_limb_t *)words + 1, *words);
    view->limb = (mp_limb_t)labs(*words);
    return mpz_roinit_n(view->number, &view->limb, *words < 0 ? -1 : 1);
}

void vector_dot(mpz_t dot, const vector *u, const vector *v, size_t size)
{
    entry_view views[2];
    mpz_set_ui(dot, 0);
    for (size_t i = 0; i < size; i++)
        mpz_addmul(dot, vector_entry(u, i, &views[0]), vector_entry(v, i, &views[1]));
}

vector *vector_intersect(task *t, vector_space *s, const vector *row, const vector *u,
                         const vector *v)
{
    entry_view view;
    vector_dot(s->first, row, u, s->size);
    vector_dot(s->second, row, v, s->size);
    for (size_t i = 0; i < s->size; i++) {
        mpz_mul(s->entries[i], s->first, vector_entry(v, i, &view));
        mpz_submul(s->entries[i], s->second, vector_entry(u, i, &view));
    }
    return vector_new(t, s, s->size);
}

static bool is_narrow(int128 number)
{
    return number >= -INT64_MAX && number <= INT64_MAX;
}

/* Stein's algorithm, after one division, since one operand is often far the larger. */
static uint64_t word_divisor(uint64_t a, uint64_t b)
{
    if (!b || !(a %= b))
        return a | b;
    int twos = __builtin_ctzll(a | b);
    a >>= __builtin_ctzll(a);
    b >>= __builtin_ctzll(b);
    while (a != b) {
        int zeros = __builtin_ctzll(a - b);
        uint64_t least = MIN(a, b);
        a = (MAX(a, b) - least) >> zeros;
        b = least;
    }
    return a << twos;
}

int128 common_divisor(int128 a, int128 b)
{
    a = a < 0 ? -a : a;
    b = b < 0 ? -b : b;
    while (b && (a | b) >> 64) {
        int128 rest = a % b;
        a = b;
        b = rest;
    }
    return b ? word_divisor((uint64_t)a, (uint64_t)b) : a;
}

bool narrow_intersect(const vector *row, const vector *u, const vector *v, size_t size, vector *out)
{
    int128 above;
    int128 below;
    if (size > MOST_NARROW_ENTRIES || !narrow_dot(row, u, size, &above) ||
        !narrow_dot(row, v, size, &below) || !is_narrow(above) || !is_narrow(below))
        return false;
    int128 entries[MOST_NARROW_ENTRIES];
    int128 divisor = 0;
    for (size_t i = 0; i < size; i++) {
        entries[i] = (int128)(int64_t)above * v->words[i] - (int128)(int64_t)below * u->words[i];
        divisor = divisor == 1 ? 1 : common_divisor(entries[i], divisor);
    }
    out->width = 0;
    for (size_t i = 0; divisor && i < size; i++) {
        int128 entry = entries[i] / divisor;
        if (!is_narrow(entry))
            return false;
        out->words[i] = (int64_t)entry;
    }
    return divisor != 0;
}
