/* Exact rational numbers, on GMP. GMP's memory belongs to no pool, so everything that holds its
 * numbers must be cleared, after a failure too. The LOCAL macros do that for local variables. */
#pragma once

#include "base/bytes.h"

#include <stdio.h> /* before gmp.h, which otherwise leaves out its functions on streams */

#include <gmp.h>

/* Declares a zeroed variable, and calls TYPE_clear on it when its scope ends. */
#define LOCAL(type, name) __attribute__((cleanup(type##_clear))) type name = {0}

/* Declares an mpq_t with the value 0, which is cleared when its scope ends. */
#define LOCAL_RATIONAL(name)                             \
    __attribute__((cleanup(rational_clear))) mpq_t name; \
    mpq_init(name)

void rational_clear(mpq_t *number);

/* `count` zeros, or NULL. The functions that free them accept NULL. */
mpq_t *rationals_new(task *t, size_t count);
void rationals_free(mpq_t *numbers, size_t count);
mpz_t *integers_new(task *t, size_t count);
void integers_free(mpz_t *numbers, size_t count);

/* Of the numerator and the denominator together. */
size_t rational_bits(const mpq_t value);

/* Reads a decimal such as -1.5e-3, or a fraction of two. False for other text, or if too long. */
bool rational_parse(slice text, mpq_t value);

/* Appends "-3/4", or "2". */
bool rational_print(task *t, buffer *out, const mpq_t value);

/* Recovers the fraction behind a rounded value: the first convergent of its continued fraction
 * within a few roundings. False, leaving `out` alone, if that needs a larger denominator. */
bool rational_near(mpq_t out, double value, long max_denominator);
