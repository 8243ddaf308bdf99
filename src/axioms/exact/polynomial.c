#include "axioms/exact/polynomial.h"

#include <stdlib.h>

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
    mpq_t divisor;
    mpq_init(divisor);
    bool ok = decimal_parse(slice_trim(text), divisor) && mpq_sgn(divisor);
    if (ok)
        mpq_div(value, value, divisor);
    mpq_clear(divisor);
    return ok;
}

bool rational_print(task *t, buffer *out, const mpq_t value)
{
    size_t most = mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10) + 3;
    if (!array_reserve(t, out, out->count + most))
        return false;
    out->count += strlen(mpq_get_str(out->items + out->count, 10, value));
    return true;
}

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

/* Horner's rule in x, over Horner's rule in y. */
void polynomial_value(mpq_t value, const polynomial *p, const mpq_t x, const mpq_t y)
{
    mpq_t sum, inner;
    mpq_inits(sum, inner, NULL);
    unsigned degree = polynomial_degree(p);
    for (unsigned i = degree + 1; i--;) {
        mpq_set_ui(inner, 0, 1);
        for (unsigned j = degree - i + 1; j--;) {
            mpq_mul(inner, inner, y);
            if (monomial_index(i, j) < p->count)
                mpq_add(inner, inner, p->coefficients[monomial_index(i, j)]);
        }
        mpq_mul(sum, sum, x);
        mpq_add(sum, sum, inner);
    }
    mpq_swap(value, sum);
    mpq_clears(sum, inner, NULL);
}

static bool too_large(task *t)
{
    return fail_usage(t, "the polynomial is past the limit of degree %d, or of %d KiB of digits",
                      MOST_POLYNOMIAL_DEGREE, MOST_POLYNOMIAL_BITS >> 13);
}

static size_t bits_of(const mpq_t number)
{
    return mpz_sizeinbase(mpq_numref(number), 2) + mpz_sizeinbase(mpq_denref(number), 2);
}

static bool begin(task *t, polynomial *result, size_t count)
{
    *result = (polynomial){rationals_new(t, count), count};
    return result->coefficients != NULL;
}

/* Moves `result` to `out`, without the zeros at its end. */
static bool finish(task *t, polynomial *out, polynomial *result)
{
    while (result->count && !mpq_sgn(result->coefficients[result->count - 1]))
        mpq_clear(result->coefficients[--result->count]);
    size_t bits = 0;
    for (size_t k = 0; k < result->count; k++)
        bits += bits_of(result->coefficients[k]);
    if (bits > MOST_POLYNOMIAL_BITS) {
        polynomial_clear(result);
        return too_large(t);
    }
    polynomial_clear(out);
    *out = *result;
    return true;
}

static bool polynomial_constant(task *t, polynomial *out, const mpq_t value)
{
    polynomial result;
    if (!begin(t, &result, 1))
        return false;
    mpq_set(result.coefficients[0], value);
    return finish(t, out, &result);
}

bool polynomial_linear(task *t, polynomial *out, linear_form form)
{
    const long numerators[] = {form.constant, form.of_x, form.of_y};
    polynomial result;
    if (!begin(t, &result, 3))
        return false;
    for (size_t k = 0; k < 3; k++) {
        mpq_set_si(result.coefficients[k], numerators[k], form.divisor);
        mpq_canonicalize(result.coefficients[k]);
    }
    return finish(t, out, &result);
}

static bool combine(task *t, polynomial *out, const polynomial *p, const polynomial *q,
                    void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr))
{
    polynomial result;
    if (!begin(t, &result, MAX(p->count, q->count)))
        return false;
    for (size_t k = 0; k < p->count; k++)
        mpq_set(result.coefficients[k], p->coefficients[k]);
    for (size_t k = 0; k < q->count; k++)
        operation(result.coefficients[k], result.coefficients[k], q->coefficients[k]);
    return finish(t, out, &result);
}

bool polynomial_add(task *t, polynomial *out, const polynomial *p, const polynomial *q)
{
    return combine(t, out, p, q, mpq_add);
}

bool polynomial_subtract(task *t, polynomial *out, const polynomial *p, const polynomial *q)
{
    return combine(t, out, p, q, mpq_sub);
}

bool polynomial_negate(task *t, polynomial *out, const polynomial *p)
{
    return polynomial_subtract(t, out, &(polynomial){0}, p);
}

static bool polynomial_copy(task *t, polynomial *out, const polynomial *p)
{
    return polynomial_add(t, out, p, &(polynomial){0});
}

/* Adds factor x^i y^j p to `sum`. False if a coefficient outgrows `most_bits`. */
static bool add_multiple(polynomial *sum, const polynomial *p, const mpq_t factor, unsigned i,
                         unsigned j, size_t most_bits)
{
    mpq_t product;
    mpq_init(product);
    bool fits = true;
    unsigned pi = 0;
    unsigned pj = 0;
    for (size_t k = 0; fits && k < p->count; k++, monomial_next(&pi, &pj))
        if (mpq_sgn(p->coefficients[k])) {
            mpq_ptr target = sum->coefficients[monomial_index(i + pi, j + pj)];
            mpq_mul(product, factor, p->coefficients[k]);
            mpq_add(target, target, product);
            fits = bits_of(target) <= most_bits;
        }
    mpq_clear(product);
    return fits;
}

bool polynomial_multiply(task *t, polynomial *out, const polynomial *p, const polynomial *q)
{
    unsigned degree = polynomial_degree(p) + polynomial_degree(q);
    polynomial result;
    if (degree > MOST_POLYNOMIAL_DEGREE)
        return too_large(t);
    if (!begin(t, &result, monomial_count(degree)))
        return false;
    size_t most_bits = 4 * (size_t)MOST_POLYNOMIAL_BITS / MAX(result.count, 1);
    unsigned i = 0;
    unsigned j = 0;
    for (size_t k = 0; k < p->count; k++, monomial_next(&i, &j))
        if (mpq_sgn(p->coefficients[k]) &&
            !add_multiple(&result, q, p->coefficients[k], i, j, most_bits)) {
            polynomial_clear(&result);
            return too_large(t);
        }
    return finish(t, out, &result);
}

bool polynomial_scale(task *t, polynomial *out, const polynomial *p, const mpq_t factor)
{
    polynomial constant = {0};
    bool ok =
        polynomial_constant(t, &constant, factor) && polynomial_multiply(t, out, &constant, p);
    polynomial_clear(&constant);
    return ok;
}

bool polynomial_power(task *t, polynomial *out, const polynomial *p, unsigned long exponent)
{
    if (p->count > 1 && exponent > MOST_POLYNOMIAL_DEGREE / polynomial_degree(p))
        return too_large(t);
    polynomial square = {0};
    bool ok =
        polynomial_copy(t, &square, p) && polynomial_linear(t, out, (linear_form){1, 0, 0, 1});
    for (; ok && exponent; exponent /= 2)
        ok = (exponent % 2 == 0 || polynomial_multiply(t, out, out, &square)) &&
             (exponent == 1 || polynomial_multiply(t, &square, &square, &square));
    polynomial_clear(&square);
    return ok;
}

bool polynomial_derivative(task *t, polynomial *out, const polynomial *p, bool by_y)
{
    polynomial result;
    if (!begin(t, &result, p->count))
        return false;
    unsigned i = 0;
    unsigned j = 0;
    for (size_t k = 0; k < p->count; k++, monomial_next(&i, &j))
        if (by_y ? j : i) {
            mpq_ptr target = result.coefficients[monomial_index(i - !by_y, j - by_y)];
            mpq_set_ui(target, by_y ? j : i, 1);
            mpq_mul(target, target, p->coefficients[k]);
        }
    return finish(t, out, &result);
}

bool polynomial_substitute(task *t, polynomial *out, const polynomial *p, linear_form x,
                           linear_form y)
{
    enum { X, Y, SUM, INNER, TERM, PARTS };
    polynomial parts[PARTS] = {{0}};
    bool ok = polynomial_linear(t, &parts[X], x) && polynomial_linear(t, &parts[Y], y);
    unsigned degree = polynomial_degree(p);
    for (unsigned i = degree + 1; ok && i--;) {
        polynomial_clear(&parts[INNER]);
        for (unsigned j = degree - i + 1; ok && j--;)
            ok = monomial_index(i, j) >= p->count ||
                 (polynomial_multiply(t, &parts[INNER], &parts[Y], &parts[INNER]) &&
                  polynomial_constant(t, &parts[TERM], p->coefficients[monomial_index(i, j)]) &&
                  polynomial_add(t, &parts[INNER], &parts[INNER], &parts[TERM]));
        ok = ok && polynomial_multiply(t, &parts[SUM], &parts[X], &parts[SUM]) &&
             polynomial_add(t, &parts[SUM], &parts[SUM], &parts[INNER]);
    }
    ok = ok && polynomial_copy(t, out, &parts[SUM]);
    for (size_t k = 0; k < PARTS; k++)
        polynomial_clear(&parts[k]);
    return ok;
}
