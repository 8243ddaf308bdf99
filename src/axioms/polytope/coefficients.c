/* Converts a polytope's points z to the coefficients of its basis, as numbers and as text. */
#include "axioms/polytope/polytope.h"

/* The fast path, which does not reduce the fraction. False if machine words are not enough. */
static bool narrow_coefficient(const polytope *p, const vector *vertex, size_t k, int128 *numerator,
                               int128 *denominator)
{
    const vector *map = p->constraints.maps[k];
    size_t size = p->constraints.space.size;
    if (!narrow_dot(map, vertex, size, numerator))
        return false;
    *denominator = (int128)map->words[size] * vertex->words[0];
    return *numerator >= -INT64_MAX && *numerator <= INT64_MAX && *denominator <= INT64_MAX;
}

void coefficient_exact(const polytope *p, const vector *vertex, size_t k, mpq_t value)
{
    const vector *map = p->constraints.maps[k];
    size_t size = p->constraints.space.size;
    entry_view views[2];
    vector_dot(mpq_numref(value), map, vertex, size);
    mpz_mul(mpq_denref(value), vector_entry(map, size, &views[0]),
            vector_entry(vertex, 0, &views[1]));
    mpq_canonicalize(value);
}

double coefficient_value(const polytope *p, const vector *vertex, size_t k)
{
    int128 numerator;
    int128 denominator;
    if (narrow_coefficient(p, vertex, k, &numerator, &denominator))
        return (double)(int64_t)numerator / (double)(int64_t)denominator;
    LOCAL_RATIONAL(exact);
    coefficient_exact(p, vertex, k, exact);
    return mpq_get_d(exact);
}

/* Writes backwards from `end`, and returns the start. */
static char *digits_before(char *end, int64_t number)
{
    do
        *--end = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

bool coefficient_print(task *t, const polytope *p, const vector *vertex, size_t k, buffer *out)
{
    int128 numerator;
    int128 denominator;
    if (!narrow_coefficient(p, vertex, k, &numerator, &denominator)) {
        LOCAL_RATIONAL(exact);
        coefficient_exact(p, vertex, k, exact);
        return rational_print(t, out, exact);
    }
    int64_t divisor = (int64_t)common_divisor(numerator, denominator);
    char text[48];
    char *start = text + sizeof text;
    if (denominator != divisor) {
        start = digits_before(start, (int64_t)denominator / divisor);
        *--start = '/';
    }
    start = digits_before(start, (int64_t)(numerator < 0 ? -numerator : numerator) / divisor);
    if (numerator < 0)
        *--start = '-';
    return buffer_append(t, out, slice_between(start, text + sizeof text));
}

bool span_print(task *t, const polytope *p, size_t leading, buffer *out)
{
    mpq_t *row = echelon_row(&p->span, leading);
    LOCAL_RATIONAL(size);
    bool ok = true;
    for (size_t k = leading; ok && k < p->basis.count; k++) {
        if (!mpq_sgn(row[k]))
            continue;
        mpq_abs(size, row[k]);
        ok = (k == leading || buffer_print(t, out, mpq_sgn(row[k]) < 0 ? " - " : " + ")) &&
             (mpq_cmp_ui(size, 1, 1) == 0 ||
              (rational_print(t, out, size) && buffer_print(t, out, "*"))) &&
             buffer_print(t, out, p->basis.has_monomials ? "%s" : "(%s)",
                          strings_at(&p->basis.terms, k).data);
    }
    return ok;
}
