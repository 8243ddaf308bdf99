/* For a formula that is a ratio N/Q of polynomials. A3, A5 and A6 are identities, and A4 is the
 * sign of N'Q - NQ'. That proves an axiom only if no divisor is 0 but at the square's corners,
 * which are tested apart. Each witness is confirmed on the formula itself. */
#include "axioms/check/check.h"
#include "axioms/exact/bernstein.h"
#include "axioms/exact/rational_formula.h"

enum { AT_P, AT_Q, GAP, LIMIT, STACK, NUMBERS = STACK + FORMULA_STACK };

/* No polynomial within the limits is 0 on all of this grid. */
enum { COARSE_GRID = 4, FINEST_GRID = 4 * MOST_POLYNOMIAL_DEGREE };

typedef struct prover {
    task *task;
    const formula *formula;
    ratio ratio;
    bool is_regular; /* no divisor is 0 but at the corners */
    bool has_doubt;  /* a value was out of reach */
    mpq_t *numbers;
    polynomial left, right;
} prover;

static const linear_form form_x = {0, 1, 0, 1};
static const linear_form form_y = {0, 0, 1, 1};

static bool evaluate(prover *p, spot at, size_t place)
{
    bool ok = exact_value(p->formula, at.x, at.y, p->numbers + STACK, p->numbers[place]);
    p->has_doubt |= !ok;
    return ok;
}

static void test(prover *p, claim c, axiom_finding *f)
{
    mpq_t *n = p->numbers;
    mpq_set_si(n[AT_Q], required_value(c.axiom), 1);
    if (f->fails || !evaluate(p, c.p, AT_P) ||
        (has_second_spot(c.axiom) && !evaluate(p, c.q, AT_Q)))
        return;
    (c.axiom == A5 ? mpq_add : mpq_sub)(n[GAP], n[AT_P], n[AT_Q]);
    if (c.axiom == A4 ? mpq_sgn(n[GAP]) > 0 : mpq_sgn(n[GAP]) != 0)
        *f = (axiom_finding){.fails = true,
                             .broken = c,
                             .at_p = mpq_get_d(n[AT_P]),
                             .at_q = mpq_get_d(n[AT_Q]),
                             .gap = fabs(mpq_get_d(n[GAP]))};
}

/* A4 between a spot and one `step` along x or y from it, if that is within the square. */
static void test_step(prover *p, spot from, bool along_y, double step, axiom_finding *f)
{
    spot to = {from.x + (along_y ? 0 : step), from.y + (along_y ? step : 0)};
    if (fmin(to.x, to.y) >= 0 && fmax(to.x, to.y) <= 1)
        test(p, (step > 0) != along_y ? (claim){A4, from, to} : (claim){A4, to, from}, f);
}

static bool test_grids(prover *p, axiom a, unsigned finest, axiom_finding *f)
{
    for (unsigned cells = 1; cells <= finest; cells *= 2)
        for (unsigned i = 0; i <= cells && !f->fails; i++) {
            if (!report_progress(p->task, "checking", 0, 0))
                return false;
            for (unsigned j = 0; j <= (a == A3 ? 0 : cells); j++) {
                spot at = {(double)i / cells, (double)j / cells};
                if (a != A4)
                    test(p, claim_near(a, at), f);
                for (int along_y = 0; a == A4 && along_y < 2; along_y++)
                    test_step(p, at, along_y, 1.0 / cells, f);
            }
        }
    return true;
}

/* Leaves in `left` a polynomial that is 0 if the identity holds. */
static bool find_residue(prover *p, axiom a)
{
    task *t = p->task;
    const polynomial *N = &p->ratio.numerator;
    const polynomial *Q = &p->ratio.denominator;
    if (a == A3)
        return polynomial_substitute(t, &p->left, N, form_x, form_x);
    linear_form x = a == A5 ? form_y : (linear_form){1, 0, -1, 1};
    linear_form y = a == A5 ? form_x : (linear_form){1, -1, 0, 1};
    return polynomial_substitute(t, &p->left, N, x, y) &&
           polynomial_multiply(t, &p->left, &p->left, Q) &&
           polynomial_substitute(t, &p->right, Q, x, y) &&
           polynomial_multiply(t, &p->right, &p->right, N) &&
           (a == A5 ? polynomial_add : polynomial_subtract)(t, &p->left, &p->left, &p->right);
}

static bool settle_identity(prover *p, axiom a, axiom_finding *f)
{
    if (!find_residue(p, a))
        return false;
    f->is_exact = !p->left.count && p->is_regular;
    return !p->left.count || test_grids(p, a, FINEST_GRID, f);
}

/* Leaves in `left` a polynomial with the sign of the slope along x, or against y. */
static bool find_slope(prover *p, bool along_y)
{
    task *t = p->task;
    const polynomial *N = &p->ratio.numerator;
    const polynomial *Q = &p->ratio.denominator;
    return polynomial_derivative(t, &p->left, along_y ? Q : N, along_y) &&
           polynomial_multiply(t, &p->left, &p->left, along_y ? N : Q) &&
           polynomial_derivative(t, &p->right, along_y ? N : Q, along_y) &&
           polynomial_multiply(t, &p->right, &p->right, along_y ? Q : N) &&
           polynomial_subtract(t, &p->left, &p->left, &p->right);
}

static void test_around(prover *p, spot at, bool along_y, axiom_finding *f)
{
    for (int halvings = 1; halvings < DBL_MANT_DIG; halvings++) {
        test_step(p, at, along_y, ldexp(1, -halvings), f);
        test_step(p, at, along_y, -ldexp(1, -halvings), f);
    }
}

static size_t lowest_term(const polynomial *p)
{
    size_t k = 0;
    while (k < p->count && !mpq_sgn(p->coefficients[k]))
        k++;
    return k < p->count ? k : SIZE_MAX;
}

/* Whether a corner's own value is in order with the ratio's limit there along one edge. */
static bool corner_is_in_order(prover *p, spot corner, bool along_y, bool *is_in_order)
{
    long inward = (along_y ? corner.y : corner.x) == 0 ? 1 : -1;
    linear_form x = {(long)corner.x, along_y ? 0 : inward, 0, 1};
    linear_form y = {(long)corner.y, along_y ? inward : 0, 0, 1};
    if (!polynomial_substitute(p->task, &p->left, &p->ratio.numerator, x, y) ||
        !polynomial_substitute(p->task, &p->right, &p->ratio.denominator, x, y))
        return false;
    size_t above = lowest_term(&p->left);
    size_t below = lowest_term(&p->right);
    *is_in_order = below != SIZE_MAX && evaluate(p, corner, AT_P);
    if (!*is_in_order)
        return true;
    mpq_t *n = p->numbers;
    mpq_set_ui(n[LIMIT], 0, 1);
    if (above <= below)
        mpq_div(n[LIMIT], p->left.coefficients[above], p->right.coefficients[below]);
    if (above < below)
        mpq_set_d(n[LIMIT], mpq_sgn(n[LIMIT]) * DBL_MAX);
    int order = mpq_cmp(n[LIMIT], n[AT_P]);
    *is_in_order = (inward > 0) != along_y ? order >= 0 : order <= 0;
    return true;
}

static bool settle_monotony(prover *p, axiom_finding *f)
{
    bool is_proved = p->is_regular;
    for (int along_y = 0; along_y < 2 && !f->fails; along_y++) {
        sign_answer slope;
        if (!find_slope(p, along_y) || !bernstein_sign(p->task, &p->left, NEVER_NEGATIVE, &slope))
            return false;
        is_proved &= slope.is_proved;
        if (slope.is_negative)
            test_around(p, (spot){slope.x, slope.y}, along_y, f);
        for (unsigned k = 0; k < 4; k++) {
            spot corner = {k & 1, k >> 1};
            bool is_in_order;
            if (!corner_is_in_order(p, corner, along_y, &is_in_order))
                return false;
            is_proved &= is_in_order;
            if (!is_in_order)
                test_around(p, corner, along_y, f);
        }
    }
    f->is_exact = is_proved;
    return true;
}

static bool settle(prover *p, axiom a, axiom_finding *f)
{
    p->has_doubt = false;
    if (a <= A2) {
        test(p, claim_near(a, (spot){0, 0}), f);
        f->is_exact = true;
    } else if (!test_grids(p, a, COARSE_GRID, f) ||
               (!f->fails && !(a == A4 ? settle_monotony(p, f) : settle_identity(p, a, f)))) {
        return false;
    }
    f->is_exact &= !p->has_doubt;
    return true;
}

/* A polynomial past the limits is a usage error, but here it only leaves a question to the grid. */
static bool forgive_size(task *t)
{
    if (t->error.status != TERMSIFT_ERROR_USAGE)
        return false;
    t->error = (termsift_error){0};
    return true;
}

bool check_exactly(task *t, const surface *s, axiom_findings *found, bool *is_rational)
{
    prover p = {.task = t, .formula = &s->formula};
    ratio_outcome outcome =
        s->formula.steps.count ? ratio_of_formula(t, p.formula, &p.ratio) : RATIO_NOT_RATIONAL;
    *is_rational = outcome == RATIO_FOUND;
    if (!*is_rational)
        return outcome != RATIO_FAILED;
    bool ok = (p.numbers = rationals_new(t, NUMBERS)) &&
              (prove_divisors_nonzero(t, p.formula, &p.is_regular) || forgive_size(t));
    for (axiom a = A1; ok && a < AXIOM_COUNT; a++)
        ok = settle(&p, a, &found->of[a]) || forgive_size(t);
    rationals_free(p.numbers, NUMBERS);
    polynomial_clear(&p.left);
    polynomial_clear(&p.right);
    ratio_clear(&p.ratio);
    return ok;
}
