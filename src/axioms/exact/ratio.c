#include "axioms/exact/ratio.h"

/* Work is counted roughly, in products of two of GMP's limbs. */
enum { MOST_WORK = 1 << 25, MOST_STACK_LIMBS = 1 << 20 };

void ratio_clear(ratio *r)
{
    polynomial_clear(&r->numerator);
    polynomial_clear(&r->denominator);
}

static size_t limbs_of(const ratio *r)
{
    size_t limbs = 0;
    const polynomial parts[] = {r->numerator, r->denominator};
    for (const polynomial *p = parts; p < parts + 2; p++)
        for (size_t k = 0; k < p->count; k++)
            if (mpq_sgn(p->coefficients[k]))
                limbs += mpz_size(mpq_numref(p->coefficients[k])) +
                         mpz_size(mpq_denref(p->coefficients[k])) - 1;
    return limbs;
}

static void invert(ratio *r)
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
    LOCAL_RATIONAL(number);
    if (!rational_parse(step->written, number))
        return fail_usage(t, "the number has too many digits");
    return polynomial_scale(t, &out->numerator, &out->denominator, number);
}

static bool add(task *t, ratio *r, ratio *s, int sign)
{
    if (!polynomial_equal(&r->denominator, &s->denominator) &&
        !(polynomial_multiply(t, &r->numerator, &r->numerator, &s->denominator) &&
          polynomial_multiply(t, &s->numerator, &s->numerator, &r->denominator) &&
          polynomial_multiply(t, &r->denominator, &r->denominator, &s->denominator)))
        return false;
    return polynomial_add(t, &r->numerator, &r->numerator, sign, &s->numerator);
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
        invert(r);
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

/* Replaces r by the result. `s` is the second operand, if there is one. */
static bool apply(task *t, formula_op op, ratio *r, ratio *s)
{
    switch (op) {
    case OP_NEGATE:
        polynomial_negate(&r->numerator);
        return true;
    case OP_ADD:
    case OP_SUBTRACT:
        return add(t, r, s, op == OP_ADD ? 1 : -1);
    case OP_MULTIPLY:
    case OP_DIVIDE:
        if (op == OP_DIVIDE)
            invert(s);
        return polynomial_multiply(t, &r->numerator, &r->numerator, &s->numerator) &&
               polynomial_multiply(t, &r->denominator, &r->denominator, &s->denominator);
    case OP_POWER:
        return raise_to(t, r, s);
    default:
        return false;
    }
}

/* Leaves the ratio in stack[0]. Returns false without an error if the formula is not rational. */
static bool run_steps(task *t, const formula *f, ratio *stack)
{
    size_t limbs_below[FORMULA_STACK + 1] = {0}; /* by place on the stack */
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
        if (work > MOST_WORK || limbs_below[depth - 1] > MOST_STACK_LIMBS)
            return fail_usage(t, "the formula is too large");
        if (!(operands ? apply(t, step->op, top, top + 1) : push_value(t, step, top)) ||
            !drop_constant_denominator(t, top))
            return false;
        ratio_clear(top + 1);
        size_t limbs = limbs_of(top);
        limbs_below[depth] = limbs_below[depth - 1] + limbs;
        work += top->numerator.count + (step->op == OP_POWER ? limbs * limbs / 8 : limbs);
    }
    return true;
}

bool ratio_of_formula(task *t, const formula *f, ratio *out)
{
    *out = (ratio){0};
    ratio *stack;
    if (!NEW(t, stack, FORMULA_STACK + 1))
        return false;
    bool is_found = run_steps(t, f, stack);
    if (is_found)
        *out = stack[0];
    for (size_t i = is_found; i <= FORMULA_STACK; i++)
        ratio_clear(&stack[i]);
    release(stack);
    return is_found || t->error.status == TERMSIFT_OK;
}
