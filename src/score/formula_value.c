/* Evaluates formulas in pairs of doubles (Dekker, 1971), and rounds once at the end. Tables whose
 * exact scores are equal then tie, as they do under the built-in scores, however the formula is
 * written: in plain doubles, 3/10 - 1/10 and 4/10 - 2/10 differ. */
#include "score/formula.h"

typedef struct double_double {
    double high, low;
} double_double;

static double_double from_double(double value)
{
    return (double_double){isnan(value) ? 0 : isinf(value) ? copysign(DBL_MAX, value) : value, 0};
}

/* `low` is a correction, and worthless once `high` has overflowed. */
static double_double normalized(double high, double low)
{
    double sum = high + low;
    return fabs(sum) < DBL_MAX ? (double_double){sum, low - (sum - high)} : from_double(high);
}

static double_double negated(double_double v)
{
    return (double_double){-v.high, -v.low};
}

/* A sum below the operands' precision is rounding error. It becomes 0, so that 0/0 is detected. */
static double_double sum_of(double_double u, double_double v)
{
    double high = u.high + v.high;
    double v_part = high - u.high;
    double_double sum =
        normalized(high, (u.high - (high - v_part)) + (v.high - v_part) + (u.low + v.low));
    return fabs(sum.high) < 0x1p-98 * fabs(u.high) ? from_double(0) : sum;
}

static double_double product_of(double_double u, double_double v)
{
    double high = u.high * v.high;
    return normalized(high, fma(u.high, v.high, -high) + (u.high * v.low + u.low * v.high));
}

static double_double quotient_of(double_double u, double_double v)
{
    if (u.high == 0 || v.high == 0)
        return from_double(finite_ratio(u.high, v.high + 0.0));
    double high = u.high / v.high;
    return normalized(high, (fma(-high, v.high, u.high) + u.low - high * v.low) / v.high);
}

static double_double root_of(double_double v)
{
    if (v.high <= 0)
        return from_double(0);
    double high = sqrt(v.high);
    return normalized(high, (fma(-high, high, v.high) + v.low) / (2 * high));
}

static long double to_long_double(double_double v)
{
    return (long double)v.high + v.low;
}

static double_double from_long_double(long double value)
{
    return fabsl(value) < DBL_MAX ? (double_double){(double)value, (double)(value - (double)value)}
                                  : from_double((double)value);
}

static double_double power_of(double_double base, double_double exponent)
{
    if (exponent.high == 0.5 && exponent.low == 0)
        return root_of(base);
    if (exponent.high != floor(exponent.high) || fabs(exponent.high) > 1024)
        return from_long_double(powl(to_long_double(base), exponent.high));
    double_double result = from_double(1);
    for (unsigned bits = (unsigned)fabs(exponent.high); bits; bits >>= 1) {
        if (bits & 1)
            result = product_of(result, base);
        if (bits > 1)
            base = product_of(base, base);
    }
    return exponent.high < 0 ? quotient_of(from_double(1), result) : result;
}

static bool is_below(double_double u, double_double v)
{
    return u.high < v.high || (u.high == v.high && u.low < v.low);
}

static double_double apply_unary(formula_op op, double_double v)
{
    switch (op) {
    case OP_SQRT:
        return root_of(v);
    case OP_LOG:
        return from_long_double(logl(to_long_double(v)));
    case OP_EXP:
        return from_long_double(expl(to_long_double(v)));
    case OP_ABS:
        return v.high < 0 ? negated(v) : v;
    default:
        return negated(v);
    }
}

static double_double apply_binary(formula_op op, double_double u, double_double v)
{
    switch (op) {
    case OP_ADD:
        return sum_of(u, v);
    case OP_SUBTRACT:
        return sum_of(u, negated(v));
    case OP_MULTIPLY:
        return product_of(u, v);
    case OP_DIVIDE:
        return quotient_of(u, v);
    case OP_POWER:
        return power_of(u, v);
    default:
        return is_below(u, v) == (op == OP_MIN) ? u : v;
    }
}

double formula_value(const formula *f, const contingency *table)
{
    const double_double variables[] = {{table->a, 0},
                                       {table->b, 0},
                                       {table->c, 0},
                                       {table->d, 0},
                                       quotient_of(from_double(table->a), from_double(table->T)),
                                       quotient_of(from_double(table->b), from_double(table->F)),
                                       {table->T, 0},
                                       {table->F, 0},
                                       {table->m, 0}};
    double_double below[FORMULA_STACK];
    double_double top = {0, 0};
    size_t depth = 0;
    for (const formula_step *s = f->steps.items; s < f->steps.items + f->steps.count; s++)
        if (s->op <= OP_NUMBER) {
            below[depth++] = top;
            top = s->op == OP_NUMBER ? (double_double){s->high, s->low} : variables[s->op];
        } else if (operand_count(s->op) == 1) {
            top = apply_unary(s->op, top);
        } else if (depth) {
            top = apply_binary(s->op, below[--depth], top);
        }
    return top.high + 0.0;
}
