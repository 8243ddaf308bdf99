/* Formulas are worked out in pairs of doubles (Dekker, 1971), and rounded once at the end. Tables
 * whose exact scores are equal then tie, as they do under the built-in scores, however the formula
 * is written: in plain doubles, 3/10 - 1/10 and 4/10 - 2/10 differ. */
#include "score/formula.h"

typedef struct precise {
    double high, low;
} precise;

static precise plain(double value)
{
    return (precise){isnan(value) ? 0 : isinf(value) ? copysign(DBL_MAX, value) : value, 0};
}

/* `low` is a correction, and worthless once `high` has overflowed. */
static precise joined(double high, double low)
{
    double sum = high + low;
    return fabs(sum) < DBL_MAX ? (precise){sum, low - (sum - high)} : plain(high);
}

static precise negated(precise v)
{
    return (precise){-v.high, -v.low};
}

/* What is left below the precision of the operands is noise, and would spoil 0/0. */
static precise sum_of(precise u, precise v)
{
    double high = u.high + v.high;
    double taken = high - u.high;
    precise sum = joined(high, (u.high - (high - taken)) + (v.high - taken) + (u.low + v.low));
    return fabs(sum.high) < 0x1p-98 * fabs(u.high) ? plain(0) : sum;
}

static precise product_of(precise u, precise v)
{
    double high = u.high * v.high;
    return joined(high, fma(u.high, v.high, -high) + (u.high * v.low + u.low * v.high));
}

static precise quotient_of(precise u, precise v)
{
    if (u.high == 0 || v.high == 0)
        return plain(finite_ratio(u.high, v.high + 0.0));
    double high = u.high / v.high;
    return joined(high, (fma(-high, v.high, u.high) + u.low - high * v.low) / v.high);
}

static precise root_of(precise v)
{
    if (v.high <= 0)
        return plain(0);
    double high = sqrt(v.high);
    return joined(high, (fma(-high, high, v.high) + v.low) / (2 * high));
}

static long double widened(precise v)
{
    return (long double)v.high + v.low;
}

static precise narrowed(long double value)
{
    return fabsl(value) < DBL_MAX ? (precise){(double)value, (double)(value - (double)value)}
                                  : plain((double)value);
}

static precise power_of(precise base, precise exponent)
{
    if (exponent.high == 0.5 && exponent.low == 0)
        return root_of(base);
    if (exponent.high != floor(exponent.high) || fabs(exponent.high) > 1024)
        return narrowed(powl(widened(base), exponent.high));
    precise result = plain(1);
    for (unsigned bits = (unsigned)fabs(exponent.high); bits; bits >>= 1) {
        if (bits & 1)
            result = product_of(result, base);
        if (bits > 1)
            base = product_of(base, base);
    }
    return exponent.high < 0 ? quotient_of(plain(1), result) : result;
}

static bool is_below(precise u, precise v)
{
    return u.high < v.high || (u.high == v.high && u.low < v.low);
}

static precise of_one(formula_op op, precise v)
{
    switch (op) {
    case OP_SQRT:
        return root_of(v);
    case OP_LOG:
        return narrowed(logl(widened(v)));
    case OP_EXP:
        return narrowed(expl(widened(v)));
    case OP_ABS:
        return v.high < 0 ? negated(v) : v;
    default:
        return negated(v);
    }
}

static precise of_two(formula_op op, precise u, precise v)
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
    const precise variables[] = {{table->a, 0},
                                 {table->b, 0},
                                 {table->c, 0},
                                 {table->d, 0},
                                 quotient_of(plain(table->a), plain(table->T)),
                                 quotient_of(plain(table->b), plain(table->F)),
                                 {table->T, 0},
                                 {table->F, 0},
                                 {table->m, 0}};
    precise below[FORMULA_STACK];
    precise top = {0, 0};
    size_t depth = 0;
    for (const formula_step *s = f->steps.items; s < f->steps.items + f->steps.count; s++)
        if (s->op <= OP_NUMBER) {
            below[depth++] = top;
            top = s->op == OP_NUMBER ? (precise){s->high, s->low} : variables[s->op];
        } else if (operand_count(s->op) == 1) {
            top = of_one(s->op, top);
        } else if (depth) {
            top = of_two(s->op, below[--depth], top);
        }
    return top.high + 0.0;
}
