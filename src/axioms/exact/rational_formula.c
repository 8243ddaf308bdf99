/* Evaluates a rational formula exactly, and proves that its divisors are not 0. */
#include "axioms/exact/bernstein.h"
#include "axioms/exact/ratio.h"

enum { MOST_DIVISORS = 64 };

static void divide(mpq_t u, const mpq_t v)
{
    if (mpq_sgn(v))
        mpq_div(u, u, v);
    else
        mpq_set_d(u, mpq_sgn(u) * DBL_MAX);
}

static bool raise_to(mpq_t u, mpq_t v)
{
    if (mpz_cmp_ui(mpq_denref(v), 1) != 0 ||
        mpz_cmpabs_ui(mpq_numref(v), MOST_POLYNOMIAL_BITS / rational_bits(u)) > 0)
        return false;
    mpz_pow_ui(mpq_numref(u), mpq_numref(u), mpz_get_ui(mpq_numref(v)));
    mpz_pow_ui(mpq_denref(u), mpq_denref(u), mpz_get_ui(mpq_numref(v)));
    if (mpq_sgn(v) < 0) {
        mpq_set_ui(v, 1, 1);
        mpq_swap(u, v);
        divide(u, v);
    }
    return true;
}

/* Replaces u by the result, clamped to the range of a double. Overwrites v. */
static bool apply(formula_op op, mpq_t u, mpq_t v)
{
    if (op == OP_ADD)
        mpq_add(u, u, v);
    else if (op == OP_SUBTRACT)
        mpq_sub(u, u, v);
    else if (op == OP_MULTIPLY)
        mpq_mul(u, u, v);
    else if (op == OP_DIVIDE)
        divide(u, v);
    else if (op != OP_POWER || !raise_to(u, v))
        return false;
    if (mpz_sizeinbase(mpq_numref(u), 2) < DBL_MAX_EXP)
        return true;
    mpq_set_d(v, mpq_sgn(u) * DBL_MAX);
    if (mpq_sgn(u) > 0 ? mpq_cmp(u, v) > 0 : mpq_cmp(u, v) < 0)
        mpq_swap(u, v);
    return true;
}

bool exact_value(const formula *f, double x, double y, mpq_t *stack, mpq_t value)
{
    size_t depth = 0;
    for (const formula_step *s = f->steps.items; s < f->steps.items + f->steps.count; s++)
        if (s->op == OP_NUMBER) {
            if (!rational_parse(s->written, stack[depth++]))
                return false;
        } else if (s->op < OP_NUMBER) {
            mpq_set_d(stack[depth++], s->op == OP_X ? x : y);
        } else if (s->op == OP_NEGATE) {
            mpq_neg(stack[depth - 1], stack[depth - 1]);
        } else if (operand_count(s->op) == 2 && apply(s->op, stack[depth - 2], stack[depth - 1])) {
            depth--;
        } else {
            return false;
        }
    mpq_set(value, stack[0]);
    return true;
}

/* The operand whose last step comes just before `end`. */
static formula operand_before(const formula *f, formula_step *end)
{
    formula operand = {.text = f->text, .steps.items = end};
    for (int missing = 1; missing; operand.steps.count++)
        missing += operand_count((--operand.steps.items)->op) - 1;
    return operand;
}

static bool has_variable(const formula *f)
{
    for (size_t i = 0; i < f->steps.count; i++)
        if (f->steps.items[i].op < OP_NUMBER)
            return true;
    return false;
}

static bool prove_nonzero(task *t, const formula *divisor, bool *is_proved)
{
    LOCAL(ratio, r);
    *is_proved = false;
    if (!ratio_of_formula(t, divisor, &r))
        return false;
    for (int signs = 0; signs < 2 && r.denominator.count && !*is_proved; signs++) {
        sign_answer answer;
        if (!bernstein_sign(t, &r.numerator, POSITIVE_EXCEPT_CORNERS, &answer))
            return false;
        *is_proved = answer.is_proved;
        polynomial_negate(&r.numerator);
    }
    return true;
}

bool prove_divisors_nonzero(task *t, const formula *f, bool *is_proved)
{
    size_t divisors = 0;
    *is_proved = true;
    for (formula_step *s = f->steps.items; s < f->steps.items + f->steps.count && *is_proved; s++) {
        if (s->op != OP_DIVIDE && s->op != OP_POWER)
            continue;
        formula operand = operand_before(f, s);
        if (s->op == OP_POWER) { /* the base is a divisor if the exponent may be negative */
            if (!has_variable(&operand) && formula_value(&operand, &(contingency){0}) >= 0)
                continue;
            operand = operand_before(f, operand.steps.items);
        }
        if (!has_variable(&operand))
            continue;
        if (++divisors > MOST_DIVISORS)
            *is_proved = false;
        else if (!prove_nonzero(t, &operand, is_proved))
            return false;
    }
    return true;
}
