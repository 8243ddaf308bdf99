/* Decides the axioms for a formula that is a ratio N/Q of polynomials. A3, A5 and A6 are polynomial
 * identities, and A4 is the sign of N'Q - NQ'. That proves an axiom only if no divisor is 0 except
 * at the square's corners, which are tested separately. Each counterexample is confirmed on the
 * formula itself. */
#include "axioms/check/check.h"
#include "axioms/exact/bernstein.h"
#include "axioms/exact/ratio.h"

/* Indices in `numbers`. */
enum { AT_P, AT_Q, GAP, STACK, NUMBERS = STACK + FORMULA_STACK };

/* Within the limit on degrees, only the polynomial 0 is 0 on all of the finest grid. */
enum { COARSE_GRID = 4, FINEST_GRID = 4 * MOST_POLYNOMIAL_DEGREE };

typedef struct prover {
    task *task;
    const formula *formula;
    ratio ratio;
    bool is_regular;  /* no divisor is 0 but at the corners */
    bool has_skipped; /* a value was too large to compute */
    mpq_t *numbers;
} prover;

static const linear_form form_x = {0, 1, 0, 1};
static const linear_form form_y = {0, 0, 1, 1};

static bool evaluate(prover *p, xy_point at, size_t place)
{
    bool ok = exact_value(p->formula, at.x, at.y, p->numbers + STACK, p->numbers[place]);
    p->has_skipped |= !ok;
    return ok;
}

/* Records the case in `f` if the formula breaks it, and no other case is recorded yet. */
static void test(prover *p, axiom_case c, axiom_finding *f)
{
    mpq_t *n = p->numbers;
    mpq_set_si(n[AT_Q], required_value(c.axiom), 1);
    if (f->fails || !evaluate(p, c.p, AT_P) ||
        (has_second_point(c.axiom) && !evaluate(p, c.q, AT_Q)))
        return;
    (c.axiom == A5 ? mpq_add : mpq_sub)(n[GAP], n[AT_P], n[AT_Q]);
    if (c.axiom == A4 ? mpq_sgn(n[GAP]) > 0 : mpq_sgn(n[GAP]) != 0)
        *f = (axiom_finding){.fails = true,
                             .broken = c,
                             .at_p = mpq_get_d(n[AT_P]),
                             .at_q = mpq_get_d(n[AT_Q]),
                             .gap = fabs(mpq_get_d(n[GAP]))};
}

/* Tests A4 between a point and another one `step` along x or y, if that is within the square. */
static void test_step(prover *p, xy_point from, bool along_y, double step, axiom_finding *f)
{
    xy_point to = {from.x + (along_y ? 0 : step), from.y + (along_y ? step : 0)};
    if (fmin(to.x, to.y) >= 0 && fmax(to.x, to.y) <= 1)
        test(p, (step > 0) != along_y ? (axiom_case){A4, from, to} : (axiom_case){A4, to, from}, f);
}

static bool test_grids(prover *p, axiom a, unsigned finest, axiom_finding *f)
{
    for (unsigned cells = 1; cells <= finest; cells *= 2)
        for (unsigned i = 0; i <= cells && !f->fails; i++) {
            if (!report_progress(p->task, "checking", 0, 0))
                return false;
            for (unsigned j = 0; j <= (a == A3 ? 0 : cells); j++) {
                xy_point at = {(double)i / cells, (double)j / cells};
                if (a != A4)
                    test(p, axiom_case_at(a, at), f);
                for (int along_y = 0; a == A4 && along_y < 2; along_y++)
                    test_step(p, at, along_y, 1.0 / cells, f);
            }
        }
    return true;
}

static bool decide_identity(prover *p, axiom a, axiom_finding *f)
{
    task *t = p->task;
    const polynomial *N = &p->ratio.numerator;
    const polynomial *Q = &p->ratio.denominator;
    linear_form x = a == A3 ? form_x : a == A5 ? form_y : (linear_form){1, 0, -1, 1};
    linear_form y = a == A6 ? (linear_form){1, -1, 0, 1} : form_x;
    LOCAL(polynomial, residue); /* 0 if the identity holds */
    LOCAL(polynomial, other);
    if (!polynomial_substitute(t, &residue, N, x, y))
        return false;
    if (a != A3 &&
        !(polynomial_multiply(t, &residue, &residue, Q) &&
          polynomial_substitute(t, &other, Q, x, y) && polynomial_multiply(t, &other, &other, N) &&
          polynomial_add(t, &residue, &residue, a == A5 ? 1 : -1, &other)))
        return false;
    f->is_exact = !residue.count && p->is_regular;
    return !residue.count || test_grids(p, a, FINEST_GRID, f);
}

static void test_around(prover *p, xy_point at, bool along_y, axiom_finding *f)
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

/* Whether A4 holds between a corner's own value and the ratio's limit there along one edge. */
static bool corner_is_in_order(prover *p, xy_point corner, bool along_y, bool *is_in_order)
{
    long inward = (along_y ? corner.y : corner.x) == 0 ? 1 : -1;
    linear_form x = {(long)corner.x, along_y ? 0 : inward, 0, 1};
    linear_form y = {(long)corner.y, along_y ? inward : 0, 0, 1};
    LOCAL(polynomial, N);
    LOCAL(polynomial, Q);
    if (!polynomial_substitute(p->task, &N, &p->ratio.numerator, x, y) ||
        !polynomial_substitute(p->task, &Q, &p->ratio.denominator, x, y))
        return false;
    size_t above = lowest_term(&N);
    size_t below = lowest_term(&Q);
    *is_in_order = below != SIZE_MAX && evaluate(p, corner, AT_P);
    if (!*is_in_order)
        return true;
    LOCAL_RATIONAL(limit);
    if (above <= below)
        mpq_div(limit, N.coefficients[above], Q.coefficients[below]);
    if (above < below)
        mpq_set_d(limit, mpq_sgn(limit) * DBL_MAX);
    int order = mpq_cmp(limit, p->numbers[AT_P]);
    *is_in_order = (inward > 0) != along_y ? order >= 0 : order <= 0;
    return true;
}

static bool decide_monotonicity(prover *p, axiom_finding *f)
{
    bool is_proved = p->is_regular;
    for (int along_y = 0; along_y < 2 && !f->fails; along_y++) {
        sign_answer slope;
        LOCAL(polynomial, numerator);
        if (!polynomial_slope(p->task, &numerator, &p->ratio.numerator, &p->ratio.denominator,
                              along_y) ||
            !bernstein_sign(p->task, &numerator, NEVER_NEGATIVE, &slope))
            return false;
        is_proved &= slope.is_proved;
        if (slope.is_negative)
            test_around(p, (xy_point){slope.x, slope.y}, along_y, f);
        for (unsigned k = 0; k < 4; k++) {
            xy_point corner = {k & 1, k >> 1};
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

static bool decide(prover *p, axiom a, axiom_finding *f)
{
    p->has_skipped = false;
    if (a <= A2) {
        test(p, axiom_case_at(a, (xy_point){0, 0}), f);
        f->is_exact = true;
    } else if (!test_grids(p, a, COARSE_GRID, f) ||
               (!f->fails && !(a == A4 ? decide_monotonicity(p, f) : decide_identity(p, a, f)))) {
        return false;
    }
    f->is_exact &= !p->has_skipped;
    return true;
}

/* A polynomial past the limits is no error here: its axiom is left to check_on_grid. */
static bool ignore_size_error(task *t)
{
    if (t->error.status != TERMSIFT_ERROR_USAGE)
        return false;
    t->error = (termsift_error){0};
    return true;
}

bool check_exactly(task *t, const surface *s, axiom_findings *found, bool *is_rational)
{
    *is_rational = false;
    prover p = {.task = t, .formula = &s->formula};
    if (s->formula.steps.count && !ratio_of_formula(t, p.formula, &p.ratio))
        return ignore_size_error(t);
    if (!(*is_rational = p.ratio.denominator.count != 0))
        return true;
    bool ok = (p.numbers = rationals_new(t, NUMBERS)) &&
              (prove_divisors_nonzero(t, p.formula, &p.is_regular) || ignore_size_error(t));
    for (axiom a = A1; ok && a < AXIOM_COUNT; a++)
        ok = decide(&p, a, &found->of[a]) || ignore_size_error(t);
    rationals_free(p.numbers, NUMBERS);
    ratio_clear(&p.ratio);
    return ok;
}
