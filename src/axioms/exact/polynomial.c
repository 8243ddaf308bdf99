#include "axioms/exact/polynomial.h"

void polynomial_clear(polynomial *p)
{
    rationals_free(p->coefficients, p->count);
    *p = (polynomial){0};
}

unsigned polynomial_degree(const polynomial *p)
{
    unsigned degree = 0;
    while (monomial_count(degree) < p->count)
        degree++;
    return degree;
}

bool polynomial_equal(const polynomial *p, const polynomial *q)
{
    bool is_equal = p->count == q->count;
    for (size_t k = 0; is_equal && k < p->count; k++)
        is_equal = mpq_equal(p->coefficients[k], q->coefficients[k]);
    return is_equal;
}

static void set_fraction(mpq_t value, long numerator, unsigned long denominator)
{
    mpq_set_si(value, numerator, denominator);
    mpq_canonicalize(value);
}

/* Horner's rule in x, over Horner's rule in y. */
void polynomial_value(mpq_t value, const polynomial *p, grid_point at)
{
    LOCAL_RATIONAL(x);
    LOCAL_RATIONAL(y);
    LOCAL_RATIONAL(inner);
    set_fraction(x, at.x, at.grid);
    set_fraction(y, at.y, at.grid);
    mpq_set_ui(value, 0, 1);
    unsigned degree = polynomial_degree(p);
    for (unsigned i = degree + 1; i--;) {
        mpq_set_ui(inner, 0, 1);
        for (unsigned j = degree - i + 1; j--;) {
            mpq_mul(inner, inner, y);
            if (monomial_index(i, j) < p->count)
                mpq_add(inner, inner, p->coefficients[monomial_index(i, j)]);
        }
        mpq_mul(value, value, x);
        mpq_add(value, value, inner);
    }
}

static bool too_large(task *t)
{
    return fail_usage(t, "the polynomial is past the limit of degree %d, or of %d KiB of digits",
                      MOST_POLYNOMIAL_DEGREE, MOST_POLYNOMIAL_BITS >> 13);
}

static bool begin(task *t, polynomial *result, size_t count)
{
    *result = (polynomial){rationals_new(t, count), count};
    return result->coefficients != NULL;
}

/* Drops the trailing zeros of `result`, a LOCAL of the caller, and swaps it with `out`. */
static bool finish(task *t, polynomial *out, polynomial *result)
{
    while (result->count && !mpq_sgn(result->coefficients[result->count - 1]))
        mpq_clear(result->coefficients[--result->count]);
    size_t bits = 0;
    for (size_t k = 0; k < result->count; k++)
        bits += rational_bits(result->coefficients[k]);
    if (bits > MOST_POLYNOMIAL_BITS)
        return too_large(t);
    polynomial old = *out;
    *out = *result;
    *result = old;
    return true;
}

/* Borrows the value, so the result must not be cleared. */
static polynomial as_constant(mpq_t value)
{
    return (polynomial){(mpq_t *)value, mpq_sgn(value) != 0};
}

bool polynomial_linear(task *t, polynomial *out, linear_form form)
{
    const long numerators[] = {form.constant, form.of_x, form.of_y};
    LOCAL(polynomial, result);
    if (!begin(t, &result, 3))
        return false;
    for (size_t k = 0; k < 3; k++)
        set_fraction(result.coefficients[k], numerators[k], form.divisor);
    return finish(t, out, &result);
}

bool polynomial_add(task *t, polynomial *out, const polynomial *p, int sign, const polynomial *q)
{
    LOCAL(polynomial, result);
    if (!begin(t, &result, MAX(p->count, q->count)))
        return false;
    for (size_t k = 0; k < p->count; k++)
        mpq_set(result.coefficients[k], p->coefficients[k]);
    for (size_t k = 0; k < q->count; k++)
        (sign < 0 ? mpq_sub : mpq_add)(result.coefficients[k], result.coefficients[k],
                                       q->coefficients[k]);
    return finish(t, out, &result);
}

void polynomial_negate(polynomial *p)
{
    for (size_t k = 0; k < p->count; k++)
        mpq_neg(p->coefficients[k], p->coefficients[k]);
}

bool polynomial_multiply(task *t, polynomial *out, const polynomial *p, const polynomial *q)
{
    unsigned degree = polynomial_degree(p) + polynomial_degree(q);
    if (degree > MOST_POLYNOMIAL_DEGREE)
        return too_large(t);
    LOCAL(polynomial, result);
    LOCAL_RATIONAL(product);
    if (!begin(t, &result, monomial_count(degree)))
        return false;
    size_t most_bits = 4 * (size_t)MOST_POLYNOMIAL_BITS / MAX(result.count, 1);
    for (unsigned k = 0, i = 0, j = 0; k < p->count; k++, monomial_next(&i, &j)) {
        if (!mpq_sgn(p->coefficients[k]))
            continue;
        for (unsigned l = 0, qi = 0, qj = 0; l < q->count; l++, monomial_next(&qi, &qj))
            if (mpq_sgn(q->coefficients[l])) {
                mpq_ptr sum = result.coefficients[monomial_index(i + qi, j + qj)];
                mpq_mul(product, p->coefficients[k], q->coefficients[l]);
                mpq_add(sum, sum, product);
                if (rational_bits(sum) > most_bits)
                    return too_large(t);
            }
    }
    return finish(t, out, &result);
}

bool polynomial_scale(task *t, polynomial *out, const polynomial *p, mpq_t factor)
{
    if (rational_bits(factor) > MOST_POLYNOMIAL_BITS)
        return too_large(t);
    polynomial constant = as_constant(factor);
    return polynomial_multiply(t, out, &constant, p);
}

bool polynomial_power(task *t, polynomial *out, const polynomial *p, unsigned long exponent)
{
    if (p->count > 1 && exponent > MOST_POLYNOMIAL_DEGREE / polynomial_degree(p))
        return too_large(t);
    LOCAL(polynomial, square);
    bool ok = polynomial_add(t, &square, &square, 1, p) &&
              polynomial_linear(t, out, (linear_form){1, 0, 0, 1});
    for (; ok && exponent; exponent /= 2)
        ok = (exponent % 2 == 0 || polynomial_multiply(t, out, out, &square)) &&
             (exponent == 1 || polynomial_multiply(t, &square, &square, &square));
    return ok;
}

static bool differentiate(task *t, polynomial *out, const polynomial *p, bool by_y)
{
    LOCAL(polynomial, result);
    if (!begin(t, &result, p->count))
        return false;
    for (unsigned k = 0, i = 0, j = 0; k < p->count; k++, monomial_next(&i, &j))
        if (by_y ? j : i) {
            mpq_ptr target = result.coefficients[monomial_index(i - !by_y, j - by_y)];
            mpq_set_ui(target, by_y ? j : i, 1);
            mpq_mul(target, target, p->coefficients[k]);
        }
    return finish(t, out, &result);
}

bool polynomial_slope(task *t, polynomial *out, const polynomial *p, const polynomial *q, bool by_y)
{
    LOCAL(polynomial, dp_q);
    LOCAL(polynomial, dq_p);
    return differentiate(t, &dp_q, p, by_y) && polynomial_multiply(t, &dp_q, &dp_q, q) &&
           differentiate(t, &dq_p, q, by_y) && polynomial_multiply(t, &dq_p, &dq_p, p) &&
           polynomial_add(t, out, by_y ? &dq_p : &dp_q, -1, by_y ? &dp_q : &dq_p);
}

bool polynomial_substitute(task *t, polynomial *out, const polynomial *p, linear_form x,
                           linear_form y)
{
    LOCAL(polynomial, new_x);
    LOCAL(polynomial, new_y);
    LOCAL(polynomial, sum);
    bool ok = polynomial_linear(t, &new_x, x) && polynomial_linear(t, &new_y, y);
    unsigned degree = polynomial_degree(p);
    for (unsigned i = degree + 1; ok && i--;) {
        LOCAL(polynomial, inner);
        for (unsigned j = degree - i + 1; ok && j--;)
            if (monomial_index(i, j) < p->count) {
                polynomial term = as_constant(p->coefficients[monomial_index(i, j)]);
                ok = polynomial_multiply(t, &inner, &new_y, &inner) &&
                     polynomial_add(t, &inner, &inner, 1, &term);
            }
        ok = ok && polynomial_multiply(t, &sum, &new_x, &sum) &&
             polynomial_add(t, &sum, &sum, 1, &inner);
    }
    return ok && finish(t, out, &sum);
}
