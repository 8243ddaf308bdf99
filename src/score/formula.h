/* Parses and evaluates the scores that users write: formula:EXPR, and its short form for
 * polynomials, poly:c00,c10,c01,... */
#pragma once

#include "base/bytes.h"
#include "score/contingency.h"

enum { LONGEST_FORMULA = 64 << 10, DEEPEST_FORMULA = 200 };

typedef enum formula_op {
    /* clang-format off */
    OP_A, OP_B, OP_C, OP_D, OP_X, OP_Y, OP_T, OP_F, OP_M, OP_NUMBER, /* push a value */
    OP_NEGATE, OP_SQRT, OP_LOG, OP_EXP, OP_ABS,                      /* replace one */
    OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_POWER, OP_MIN, OP_MAX /* replace two */
    /* clang-format on */
} formula_op;

typedef struct formula_step {
    formula_op op;
    slice written;    /* its token, within the formula's text; a number's is decimal, as 1.5e-3 */
    double high, low; /* a number is their sum */
} formula_step;

/* In postfix order. It never needs a stack of more than FORMULA_STACK values. */
typedef struct formula {
    slice text;
    ARRAY(formula_step) steps;
} formula;

/* The stack leaves space to replace each variable by a short formula, as surface_restate does. */
enum { FORMULA_STACK = 3 * DEEPEST_FORMULA + 8 };

static inline int operand_count(formula_op op)
{
    return op <= OP_NUMBER ? 0 : op <= OP_ABS ? 1 : 2;
}

/* Bad syntax is a usage error that names the column. The formula, with a copy of the text, lies in
 * the task's pool. */
bool formula_parse(task *t, slice text, formula *f);
bool formula_parse_polynomial(task *t, slice coefficients, formula *f);

/* Always finite: 0/0 is 0, what overflows or divides by 0 is the largest double, and what is
 * undefined, such as the root of a negative number, is 0. */
double formula_value(const formula *f, const contingency *table);

/* As slice_split, but a separator within brackets does not count. */
bool split_outside_brackets(slice *rest, char separator, slice *piece);
