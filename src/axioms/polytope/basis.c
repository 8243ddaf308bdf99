#include "axioms/polytope/basis.h"

#include "axioms/exact/bernstein.h"
#include "axioms/exact/ratio.h"
#include "base/wording.h"

void basis_clear(basis *b)
{
    for (size_t k = 0; k < b->count; k++)
        polynomial_clear(&b->numerators[k]);
    polynomial_clear(&b->denominator);
}

static bool print_power(task *t, buffer *term, char variable, unsigned power)
{
    return !power || (buffer_print(t, term, "%s%c", term->count ? "*" : "", variable) &&
                      (power == 1 || buffer_print(t, term, "^%u", power)));
}

/* Adds u^i v^j, where u = x - 1/2 and v = y - 1/2, as u or v times an earlier monomial. */
static bool add_monomial(task *t, basis *b, unsigned i, unsigned j)
{
    polynomial *p = &b->numerators[b->count++];
    linear_form factor =
        !i && !j ? (linear_form){1, 0, 0, 1} : (linear_form){-1, i ? 2 : 0, i ? 0 : 2, 2};
    char name[32];
    snprintf(name, sizeof name, "c%u%u", i, j);
    buffer term = {0};
    return polynomial_linear(t, p, factor) &&
           ((!i && !j) ||
            polynomial_multiply(t, p, p, &b->numerators[monomial_index(i - !!i, j - !i)])) &&
           print_power(t, &term, 'u', i) && print_power(t, &term, 'v', j) &&
           strings_add(t, &b->terms, term.count ? buffer_slice(&term) : slice_of("1")) &&
           strings_add(t, &b->names, slice_of(name));
}

static bool read_ratio(task *t, const char *option_name, slice text, ratio *out)
{
    formula f;
    if (!formula_parse(t, text, &f)) {
        termsift_error cause = t->error;
        return fail(t, cause.status, "%s: %s", option_name, cause.message);
    }
    if (!ratio_of_formula(t, &f, out)) {
        if (t->error.status != TERMSIFT_ERROR_USAGE)
            return false;
        return fail_usage(t, "%s: '%s' is past the limit of degree %d, or has too many digits",
                          option_name, shown(text).text, MOST_POLYNOMIAL_DEGREE);
    }
    return out->denominator.count ||
           fail_usage(t,
                      "%s: '%s' is not rational; it may have x, y, numbers, + - * / and whole "
                      "powers, and must not divide by 0",
                      option_name, shown(text).text);
}

static int sign_at(const polynomial *p, unsigned x, unsigned y)
{
    LOCAL_RATIONAL(value);
    polynomial_value(value, p, (grid_point){x, y, 1});
    return mpq_sgn(value);
}

/* A3 makes the numerator 0 at (0, 0) and (1, 1), and 0/0 is 0, so x + y may be a denominator. */
static bool check_positive(task *t, const polynomial *p, const char *what, slice text)
{
    sign_answer answer;
    if (!bernstein_sign(t, p, POSITIVE_EXCEPT_CORNERS, &answer))
        return false;
    return (answer.is_proved && sign_at(p, 1, 0) > 0 && sign_at(p, 0, 1) > 0) ||
           fail_usage(t,
                      "%s '%s' is 0 or negative somewhere in the unit square, or cannot be proved "
                      "positive; it may be 0 only at (0, 0) and (1, 1)",
                      what, shown(text).text);
}

static bool add_formula(task *t, basis *b, slice text, polynomial *denominators)
{
    if (b->count == MOST_BASIS_FUNCTIONS)
        return fail_usage(t, "--basis takes at most %d formulas", MOST_BASIS_FUNCTIONS);
    ratio r;
    if (!read_ratio(t, "--basis", text, &r))
        return false;
    if (sign_at(&r.denominator, 1, 0) < 0) {
        polynomial_negate(&r.numerator);
        polynomial_negate(&r.denominator);
    }
    b->numerators[b->count] = r.numerator;
    denominators[b->count++] = r.denominator;
    char name[32];
    snprintf(name, sizeof name, "c%zu", b->count);
    return check_positive(t, &r.denominator, "--basis: the denominator of", text) &&
           strings_add(t, &b->names, slice_of(name)) && strings_add(t, &b->terms, text);
}

/* The common denominator is the product of the distinct ones. */
static bool share_denominator(task *t, basis *b, const polynomial *denominators)
{
    for (size_t d = 0; d < b->count; d++) {
        size_t first = 0;
        while (!polynomial_equal(&denominators[first], &denominators[d]))
            first++;
        if (first < d)
            continue;
        for (size_t k = 0; k < b->count; k++)
            if (!polynomial_equal(&denominators[k], &denominators[d]) &&
                !polynomial_multiply(t, &b->numerators[k], &b->numerators[k], &denominators[d]))
                return false;
        if (!polynomial_multiply(t, &b->denominator, &b->denominator, &denominators[d]))
            return false;
    }
    return true;
}

static bool add_formulas(task *t, basis *b, const text_list *formulas)
{
    polynomial denominators[MOST_BASIS_FUNCTIONS] = {{0}};
    bool ok = true;
    for (size_t i = 0; i < formulas->count; i++)
        for (slice rest = slice_of(formulas->items[i]), text;
             ok && split_outside_brackets(&rest, ',', &text);)
            ok = add_formula(t, b, slice_trim(text), denominators);
    ok = ok && share_denominator(t, b, denominators);
    for (size_t k = 0; k < b->count; k++)
        polynomial_clear(&denominators[k]);
    return ok;
}

static bool read_denominator(task *t, slice text, polynomial *out)
{
    ratio r;
    if (!read_ratio(t, "--denominator", text, &r))
        return false;
    bool is_polynomial = r.denominator.count == 1;
    *out = r.numerator;
    polynomial_clear(&r.denominator);
    if (!is_polynomial)
        return fail_usage(t, "--denominator takes a polynomial, not '%s'", shown(text).text);
    return check_positive(t, out, "--denominator", text);
}

bool basis_make(task *t, const basis_request *request, basis *out)
{
    if (!read_denominator(t, slice_of(request->denominator ? request->denominator : "1"),
                          &out->denominator))
        return false;
    if (request->formulas.count)
        return add_formulas(t, out, &request->formulas);
    out->has_monomials = true;
    for (unsigned i = 0, j = 0; i + j <= request->degree; monomial_next(&i, &j))
        if (!add_monomial(t, out, i, j))
            return false;
    return true;
}
