#include "axioms/exact/rational.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

void rational_clear(mpq_t *number)
{
    mpq_clear(*number);
}

mpq_t *rationals_new(task *t, size_t count)
{
    mpq_t *numbers = allocate(t, count, sizeof(mpq_t));
    for (size_t i = 0; numbers && i < count; i++)
        mpq_init(numbers[i]);
    return numbers;
}

void rationals_free(mpq_t *numbers, size_t count)
{
    for (size_t i = 0; numbers && i < count; i++)
        mpq_clear(numbers[i]);
    release(numbers);
}

mpz_t *integers_new(task *t, size_t count)
{
    mpz_t *numbers = allocate(t, count, sizeof(mpz_t));
    for (size_t i = 0; numbers && i < count; i++)
        mpz_init(numbers[i]);
    return numbers;
}

void integers_free(mpz_t *numbers, size_t count)
{
    for (size_t i = 0; numbers && i < count; i++)
        mpz_clear(numbers[i]);
    release(numbers);
}

size_t rational_bits(const mpq_t value)
{
    return mpz_sizeinbase(mpq_numref(value), 2) + mpz_sizeinbase(mpq_denref(value), 2);
}

static bool decimal_parse(slice text, mpq_t value)
{
    enum { MOST_DIGITS = 1000 };
    char copy[MOST_DIGITS + 1] = "";
    double rounded;
    if (text.size > MOST_DIGITS || !parse_real(text, &rounded))
        return false;
    memcpy(copy, text.data, text.size);
    const char *c = copy + (*copy == '-' || *copy == '+');
    long decimals = 0;
    mpq_set_ui(value, 0, 1);
    for (bool is_after_point = false; is_digit(*c) || *c == '.'; c++) {
        decimals += is_after_point;
        is_after_point |= *c == '.';
        if (*c != '.') {
            mpz_mul_ui(mpq_numref(value), mpq_numref(value), 10);
            mpz_add_ui(mpq_numref(value), mpq_numref(value), (unsigned long)(*c - '0'));
        }
    }
    long exponent = *c ? strtol(c + 1, NULL, 10) : 0;
    if (exponent < -MOST_DIGITS || exponent > MOST_DIGITS)
        return false;
    mpz_ui_pow_ui(mpq_denref(value), 10, (unsigned long)labs(decimals - exponent));
    if (exponent > decimals) {
        mpz_mul(mpq_numref(value), mpq_numref(value), mpq_denref(value));
        mpz_set_ui(mpq_denref(value), 1);
    }
    mpq_canonicalize(value);
    if (*copy == '-')
        mpq_neg(value, value);
    return true;
}

bool rational_parse(slice text, mpq_t value)
{
    slice numerator;
    if (!slice_split(&text, '/', &numerator) || !decimal_parse(slice_trim(numerator), value))
        return false;
    if (!text.data)
        return true;
    LOCAL_RATIONAL(divisor);
    if (!decimal_parse(slice_trim(text), divisor) || !mpq_sgn(divisor))
        return false;
    mpq_div(value, value, divisor);
    return true;
}

bool rational_print(task *t, buffer *out, const mpq_t value)
{
    size_t most = mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10) + 3;
    if (!array_reserve(t, out, out->count + most))
        return false;
    out->count += strlen(mpq_get_str(out->items + out->count, 10, value));
    return true;
}

bool rational_near(mpq_t out, double value, long max_denominator)
{
    long double size = fabs(value);
    long double rest = size;
    long double p[2] = {0, 1}; /* the last two convergents */
    long double q[2] = {1, 0};
    for (;;) {
        long double whole = floorl(rest);
        long double next_p = whole * p[1] + p[0];
        long double next_q = whole * q[1] + q[0];
        if (!(next_q <= (long double)max_denominator && next_p < 0x1p53))
            return false;
        if (fabsl(next_p - size * next_q) <= 2 * DBL_EPSILON * size * next_q) {
            mpq_set_si(out, (long)(value < 0 ? -next_p : next_p), (unsigned long)next_q);
            return true;
        }
        p[0] = p[1];
        q[0] = q[1];
        p[1] = next_p;
        q[1] = next_q;
        rest = 1 / (rest - whole);
    }
}
