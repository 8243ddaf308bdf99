#include "axioms/exact/interval.h"

static const interval unbounded = {-DBL_MAX, DBL_MAX};

/* Below this a product's rounding error may itself underflow. */
#define TINY 0x1p-900

static interval widened(double value, double ulps_down, double ulps_up)
{
    if (!(fabs(value) < DBL_MAX))
        return exactly(copysign(DBL_MAX, value));
    double ulp = fabs(value) * DBL_EPSILON + DBL_MIN;
    return (interval){MAX(value - ulps_down * ulp, -DBL_MAX), MIN(value + ulps_up * ulp, DBL_MAX)};
}

/* Encloses a rounded value. `residual` has the sign of the true value minus the rounded one. */
static interval rounded(double value, double residual)
{
    return widened(value, (residual < 0), (residual > 0));
}

/* For a result of the C library, which is good to libm_result one unit in the last place. */
static interval libm_result(double value)
{
    return widened(value, 4, 4);
}

static interval sum_of(double u, double v)
{
    double sum = u + v;
    double v_part = sum - u;
    return rounded(sum, (u - (sum - v_part)) + (v - v_part));
}

static interval product_of(double u, double v)
{
    if (u == 0 || v == 0)
        return exactly(0);
    return fabs(u * v) < TINY ? libm_result(u * v) : rounded(u * v, fma(u, v, -(u * v)));
}

static interval quotient_of(double u, double v)
{
    if (u == 0 || v == 0)
        return exactly(finite_ratio(u, v + 0.0));
    double q = u / v;
    return fabs(q) < TINY || fabs(u) < TINY ? libm_result(q)
                                            : rounded(q, copysign(1, v) * fma(-q, v, u));
}

static interval root_of(double v)
{
    double root = sqrt(MAX(v, 0));
    return v <= 0 ? exactly(0) : v < TINY ? libm_result(root) : rounded(root, fma(-root, root, v));
}

static interval real_power_of(double u, double v)
{
    return u == 0 || u == 1 ? rounded(pow(u + 0.0, v), 0) : libm_result(pow(u, v));
}

static interval hull(interval u, interval v)
{
    return (interval){MIN(u.low, v.low), MAX(u.high, v.high)};
}

/* The range of an operation that is monotone in each operand. */
static inline interval hull_at_ends(interval (*op)(double, double), interval u, interval v)
{
    interval result = op(u.low, v.low);
    if (u.low != u.high)
        result = hull(result, op(u.high, v.low));
    if (v.low != v.high)
        result = hull(result, op(u.low, v.high));
    return u.low != u.high && v.low != v.high ? hull(result, op(u.high, v.high)) : result;
}

static interval negated(interval v)
{
    return (interval){-v.high, -v.low};
}

static interval absolute(interval v)
{
    return v.low >= 0 ? v : v.high <= 0 ? negated(v) : (interval){0, MAX(-v.low, v.high)};
}

static interval divided(interval u, interval v)
{
    bool may_be_zero = v.low <= 0 && v.high >= 0 && v.low != v.high;
    return may_be_zero && (u.low != 0 || u.high != 0) ? unbounded : hull_at_ends(quotient_of, u, v);
}

static interval whole_power(interval base, double exponent)
{
    interval result = exactly(1);
    base = fmod(exponent, 2) == 0 ? absolute(base) : base;
    for (unsigned bits = (unsigned)fabs(exponent); bits; bits >>= 1) {
        if (bits & 1)
            result = hull_at_ends(product_of, result, base);
        if (bits > 1)
            base = hull_at_ends(product_of, absolute(base), absolute(base));
    }
    return exponent < 0 ? divided(exactly(1), result) : result;
}

static interval apply_unary(formula_op op, interval v)
{
    switch (op) {
    case OP_SQRT:
        return (interval){root_of(v.low).low, root_of(v.high).high};
    case OP_LOG:
        if (v.low < 0)
            return v.high < 0 ? exactly(0) : unbounded;
        return (interval){v.low == 1 ? 0 : libm_result(log(v.low)).low,
                          v.high == 1 ? 0 : libm_result(log(v.high)).high};
    case OP_EXP:
        return (interval){v.low == 0 ? 1 : fmax(libm_result(exp(v.low)).low, 0),
                          v.high == 0 ? 1 : libm_result(exp(v.high)).high};
    case OP_ABS:
        return absolute(v);
    default:
        return negated(v);
    }
}

static interval raised(interval u, interval v)
{
    if (v.low == v.high && v.low == floor(v.low) && fabs(v.low) < 0x1p31)
        return whole_power(u, v.low);
    if (v.low == 0.5 && v.high == 0.5)
        return apply_unary(OP_SQRT, u);
    bool may_be_whole = floor(v.high) >= v.low;
    if (u.low < 0 && (may_be_whole || (v.low < 0 && u.high >= 0)))
        return unbounded;
    if (u.high < 0)
        return exactly(0);
    return hull_at_ends(real_power_of, (interval){MAX(u.low, 0), u.high}, v);
}

static interval apply_binary(formula_op op, interval u, interval v)
{
    switch (op) {
    case OP_ADD:
        return (interval){sum_of(u.low, v.low).low, sum_of(u.high, v.high).high};
    case OP_SUBTRACT:
        return (interval){sum_of(u.low, -v.high).low, sum_of(u.high, -v.low).high};
    case OP_MULTIPLY:
        return hull_at_ends(product_of, u, v);
    case OP_DIVIDE:
        return divided(u, v);
    case OP_POWER:
        return raised(u, v);
    case OP_MIN:
        return (interval){MIN(u.low, v.low), MIN(u.high, v.high)};
    default:
        return (interval){MAX(u.low, v.low), MAX(u.high, v.high)};
    }
}

/* The parser knows the rounding error only of short decimals. */
static interval number_of(const formula_step *s)
{
    bool is_known = s->low != 0 || (s->written.size <= 15 && !slice_has(s->written, 'e') &&
                                    !slice_has(s->written, 'E'));
    return is_known ? rounded(s->high, s->low) : widened(s->high, 1, 1);
}

interval formula_range(const formula *f, interval x, interval y)
{
    interval below[FORMULA_STACK];
    interval top = {0, 0};
    size_t depth = 0;
    for (const formula_step *s = f->steps.items; s < f->steps.items + f->steps.count; s++)
        if (s->op <= OP_NUMBER) {
            below[depth++] = top;
            top = s->op == OP_NUMBER ? number_of(s) : s->op == OP_X ? x : y;
        } else if (operand_count(s->op) == 1) {
            top = apply_unary(s->op, top);
        } else if (depth) {
            top = apply_binary(s->op, below[--depth], top);
        }
    return top;
}
