#include "axioms/exact/series.h"

#include "base/unicode.h"

/* A sum below this fraction of its operands is only rounding error, and counts as 0. */
#define CANCELLED 0x1p-54L

static long double flush_to_zero(long double sum, long double magnitude)
{
    return fabsl(sum) < CANCELLED * magnitude ? 0 : sum;
}

void series_add(series *u, const series *v, long double factor)
{
    u->varies |= v->varies;
    for (size_t k = 0; k < monomial_count(u->degree); k++)
        u->terms[k] = flush_to_zero(u->terms[k] + factor * v->terms[k], fabsl(u->terms[k]));
}

static void multiply(series *u, const series *v)
{
    series product = {u->degree, u->varies || v->varies, {0}};
    for (unsigned k = 0, i = 0, j = 0; k < monomial_count(u->degree); k++, monomial_next(&i, &j)) {
        long double magnitude = 0;
        for (unsigned p = 0; p <= i; p++)
            for (unsigned q = 0; q <= j; q++) {
                long double part =
                    u->terms[monomial_index(p, q)] * v->terms[monomial_index(i - p, j - q)];
                product.terms[k] += part;
                magnitude += fabsl(part);
            }
        product.terms[k] = flush_to_zero(product.terms[k], magnitude);
    }
    *u = product;
}

void series_compose(series *u, const long double *outer)
{
    series change = *u;
    change.terms[0] = 0;
    series power = change;
    *u = (series){u->degree, u->varies, {outer[0]}};
    for (unsigned k = 1; k <= u->degree && u->varies; k++) {
        series_add(u, &power, outer[k]);
        multiply(&power, &change);
    }
}

/* By the binomial series. This and the next two return false if the result is not analytic. */
static bool raise_to(series *u, long double exponent)
{
    long double base = u->terms[0];
    bool is_whole = exponent == floorl(exponent);
    if ((base < 0 && !is_whole) || (base == 0 && (exponent < 0 || (u->varies && !is_whole))))
        return false;
    long double outer[MOST_POLY_SCORE_DEGREE + 1] = {powl(base, exponent)};
    for (unsigned k = 1; k <= u->degree; k++)
        outer[k] = base == 0 ? k == exponent : outer[k - 1] * (exponent - (k - 1)) / (k * base);
    series_compose(u, outer);
    return true;
}

static bool apply_unary(formula_op op, series *u)
{
    long double at = u->terms[0];
    long double outer[MOST_POLY_SCORE_DEGREE + 1] = {0};
    if (op == OP_SQRT)
        return raise_to(u, 0.5L);
    if ((op == OP_LOG && at <= 0) || (op == OP_ABS && at == 0 && u->varies))
        return false;
    if (op == OP_LOG || op == OP_EXP) {
        outer[0] =
            op == OP_LOG ? flush_to_zero(logl(at), 1) : expl(at); /* `at` may be a rounded 1 */
        for (unsigned k = 1; k <= u->degree; k++)
            outer[k] = op == OP_LOG ? -powl(-at, -(long double)k) / k : outer[k - 1] / k;
        series_compose(u, outer);
    } else if (op == OP_NEGATE || at < 0) {
        for (size_t k = 0; k < monomial_count(u->degree); k++)
            u->terms[k] = -u->terms[k];
    }
    return true;
}

static bool apply_binary(formula_op op, series *u, series *v)
{
    if (op == OP_ADD || op == OP_SUBTRACT) {
        series_add(u, v, op == OP_ADD ? 1 : -1);
        return true;
    }
    if (op == OP_MIN || op == OP_MAX) {
        long double gap = flush_to_zero(u->terms[0] - v->terms[0], fabsl(u->terms[0]));
        bool has_kink = gap == 0 && (u->varies || v->varies);
        if ((gap < 0) != (op == OP_MIN))
            *u = *v;
        return !has_kink;
    }
    if (op == OP_POWER && !v->varies)
        return raise_to(u, v->terms[0]);
    if ((op == OP_POWER && !apply_unary(OP_LOG, u)) || (op == OP_DIVIDE && !raise_to(v, -1)))
        return false;
    multiply(u, v);
    return op != OP_POWER || apply_unary(OP_EXP, u);
}

static bool refuse_step(task *t, const formula *f, const formula_step *s, bool is_user_formula)
{
    char place[40] = "";
    if (is_user_formula && !slice_is(s->written, "abs-"))
        snprintf(place, sizeof place, " in column %zu",
                 utf8_length(slice_between(f->text.data, s->written.data)) + 1);
    return fail_usage(t,
                      "the score has no Taylor series: its '%.*s'%s is not analytic at "
                      "x = y = 1/2",
                      (int)s->written.size, s->written.data, place);
}

bool series_of_formula(task *t, const formula *f, unsigned degree, bool is_user_formula,
                       series *out)
{
    series *stack;
    if (!NEW(t, stack, FORMULA_STACK))
        return false;
    size_t depth = 0;
    for (const formula_step *s = f->steps.items; s < f->steps.items + f->steps.count; s++) {
        int operands = operand_count(s->op);
        if (s->op == OP_NUMBER)
            stack[depth++] = (series){degree, false, {(long double)s->high + s->low}};
        else if (!operands)
            stack[depth++] = (series){degree, true, {0.5, s->op == OP_X, s->op == OP_Y}};
        else if (operands == 1 ? !apply_unary(s->op, &stack[depth - 1])
                               : !apply_binary(s->op, &stack[depth - 2], &stack[depth - 1]))
            return refuse_step(t, f, s, is_user_formula);
        depth -= operands == 2;
    }
    *out = stack[0];
    release(stack);
    return true;
}
