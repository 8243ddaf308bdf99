/* Runs a formula's steps on ratios of polynomials. */
#include "axioms/exact/ratio.h"

/* Counted in products of two limbs, roughly; and in limbs that wait on the stack. */
enum { MOST_WORK = 1 << 25, MOST_WAITING_LIMBS = 1 << 20 };

void ratio_clear(ratio *r)
{
    polynomial_clear(&r->numerator);
    polynomial_clear(&r->denominator);
}

static size_t limbs_of(const ratio *r)
{
    size_t limbs = 0;
    for (const polynomial *p = &r->numerator; p; p = p == &r->numerator ? &r->denominator : NULL)
        for (size_t k = 0; k < p->count; k++)
            if (mpq_sgn(p->coefficients[k]))
                limbs += mpz_size(mpq_numref(p->coefficients[k])) +
                         mpz_size(mpq_denref(p->coefficients[k])) - 1;
    return limbs;
}

static void swap_parts(ratio *r)
{
    *r = (ratio){r->denominator, r->numerator};
}

static bool push_value(task *t, const formula_step *step, ratio *out)
{
    static const linear_form one = {1, 0, 0, 1};
    if (!polynomial_linear(t, &out->denominator, one))
        return false;
    if (step->op == OP_X || step->op == OP_Y)
        return polynomial_linear(t, &out->numerator,
                                 (linear_form){0, step->op == OP_X, step->op == OP_Y, 1});
    if (step->op != OP_NUMBER)
        return false;
    mpq_t number;
    mpq_init(number);
    bool ok = (rational_parse(step->written, number) ||
               fail_usage(t, "the number has too many digits")) &&
              polynomial_scale(t, &out->numerator, &out->denominator, number);
    mpq_clear(number);
    return ok;
}

static bool add(task *t, ratio *r, ratio *s, bool is_difference)
{
    if (!polynomial_equal(&r->denominator, &s->denominator) &&
        !(polynomial_multiply(t, &r->numerator, &r->numerator, &s->denominator) &&
          polynomial_multiply(t, &s->numerator, &s->numerator, &r->denominator) &&
          polynomial_multiply(t, &r->denominator, &r->denominator, &s->denominator)))
        return false;
    return (is_difference ? polynomial_subtract : polynomial_add)(t, &r->numerator, &r->numerator,
                                                                  &s->numerator);
}

static bool raise_to(task *t, ratio *r, const ratio *exponent)
{
    const polynomial *e = &exponent->numerator;
    if (e->count > 1 || exponent->denominator.count > 1 ||
        (e->count && mpz_cmp_ui(mpq_denref(e->coefficients[0]), 1) != 0))
        return false;
    if (e->count && mpz_cmpabs_ui(mpq_numref(e->coefficients[0]), 4096) > 0)
        return fail_usage(t, "the power is too high");
    if (e->count && mpq_sgn(e->coefficients[0]) < 0)
        swap_parts(r);
    unsigned long power = e->count ? mpz_get_ui(mpq_numref(e->coefficients[0])) : 0;
    return polynomial_power(t, &r->numerator, &r->numerator, power) &&
           polynomial_power(t, &r->denominator, &r->denominator, power);
}

static bool drop_constant_denominator(task *t, ratio *r)
{
    if (r->denominator.count != 1 || !mpq_cmp_ui(r->denominator.coefficients[0], 1, 1))
        return r->denominator.count != 0;
    mpq_ptr divisor = r->denominator.coefficients[0];
    mpq_inv(divisor, divisor);
    bool ok = polynomial_scale(t, &r->numerator, &r->numerator, divisor);
    mpq_set_ui(divisor, 1, 1);
    return ok;
}

/* `s` is the second operand, if there is one. */
static bool apply(task *t, formula_op op, ratio *r, ratio *s)
{
    switch (op) {
    case OP_NEGATE:
        return polynomial_negate(t, &r->numerator, &r->numerator);
    case OP_ADD:
    case OP_SUBTRACT:
        return add(t, r, s, op == OP_SUBTRACT);
    case OP_MULTIPLY:
    case OP_DIVIDE:
        if (op == OP_DIVIDE)
            swap_parts(s);
        return polynomial_multiply(t, &r->numerator, &r->numerator, &s->numerator) &&
               polynomial_multiply(t, &r->denominator, &r->denominator, &s->denominator);
    case OP_POWER:
        return raise_to(t, r, s);
    default:
        return false;
    }
}

/* False without an error if the formula is not rational. */
static bool run_steps(task *t, const formula *f, ratio *stack)
{
    size_t waiting[FORMULA_STACK + 1] = {0}; /* the limbs below each place */
    size_t depth = 0;
    size_t work = 0;
    for (size_t i = 0; i < f->steps.count; i++) {
        const formula_step *step = &f->steps.items[i];
        int operands = operand_count(step->op);
        depth = depth + 1 - (size_t)operands;
        ratio *top = &stack[depth - 1];
        if (step->op == OP_MULTIPLY || step->op == OP_DIVIDE ||
            (operands == 2 && top->denominator.count + top[1].denominator.count > 2))
            work += limbs_of(top) * limbs_of(top + 1);
        if (work > MOST_WORK || waiting[depth - 1] > MOST_WAITING_LIMBS)
            return fail_usage(t, "the formula is too large");
        if (!(operands ? apply(t, step->op, top, top + 1) : push_value(t, step, top)) ||
            !drop_constant_denominator(t, top))
            return false;
        ratio_clear(top + 1);
        size_t limbs = limbs_of(top);
        waiting[depth] = waiting[depth - 1] + limbs;
        work += top->numerator.count + (step->op == OP_POWER ? limbs * limbs / 8 : limbs);
    }
    return true;
}

ratio_outcome ratio_of_formula(task *t, const formula *f, ratio *out)
{
    *out = (ratio){0};
    ratio *stack;
    if (!NEW(t, stack, FORMULA_STACK + 1))
        return RATIO_FAILED;
    task trial = *t;
    bool ok = run_steps(&trial, f, stack);
    if (ok)
        *out = stack[0];
    for (size_t i = ok; i <= FORMULA_STACK; i++)
        ratio_clear(&stack[i]);
    release(stack);
    if (ok || trial.error.status == TERMSIFT_OK)
        return ok ? RATIO_FOUND : RATIO_NOT_RATIONAL;
    if (trial.error.status == TERMSIFT_ERROR_USAGE)
        return RATIO_TOO_LARGE;
    t->error = trial.error;
    return RATIO_FAILED;
}
