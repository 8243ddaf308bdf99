/* Solves the equations of A1 to A3, A5 and A6. A polynomial of degree n is 0 if it is 0 on a
 * triangular lattice with n + 1 points a side, so a fine enough grid imposes a symmetry exactly. */
#include "axioms/exact/echelon.h"
#include "axioms/polytope/constraints.h"
#include "base/wording.h"

/* The columns hold the coefficients in reverse, so that the first stay free; then the constant. */
static mpq_ptr factor_of(const echelon *e, mpq_t *row, size_t coefficient)
{
    return row[e->columns - 2 - coefficient];
}

/* Adds the equation mu(p) = value. */
static bool impose_value(task *t, const basis *b, echelon *e, grid_point p, const mpq_t value)
{
    for (size_t k = 0; k < b->count; k++)
        polynomial_value(factor_of(e, e->incoming, k), &b->numerators[k], p);
    polynomial_value(e->incoming[b->count], &b->denominator, p);
    mpq_mul(e->incoming[b->count], e->incoming[b->count], value);
    return echelon_add(t, e);
}

/* Adds mu(p) = factor mu(q) for each grid point p and its mirror image q under A5 or A6. */
static bool impose_symmetry(task *t, const basis *b, echelon *e, unsigned axiom, const mpq_t factor,
                            unsigned grid)
{
    LOCAL_RATIONAL(denominator_p);
    LOCAL_RATIONAL(denominator_q);
    LOCAL_RATIONAL(term);
    for (unsigned i = 0; i < grid; i++)
        for (unsigned j = i + 1; j <= grid; j++) {
            grid_point p = {i, axiom == 5 ? j : grid - j, grid};
            grid_point q = {j, axiom == 5 ? i : grid - i, grid};
            polynomial_value(denominator_p, &b->denominator, p);
            polynomial_value(denominator_q, &b->denominator, q);
            mpq_mul(denominator_p, denominator_p, factor);
            for (size_t k = 0; k < b->count; k++) {
                mpq_ptr entry = factor_of(e, e->incoming, k);
                polynomial_value(entry, &b->numerators[k], p);
                polynomial_value(term, &b->numerators[k], q);
                mpq_mul(entry, entry, denominator_q);
                mpq_mul(term, term, denominator_p);
                mpq_sub(entry, entry, term);
            }
            mpq_set_ui(e->incoming[b->count], 0, 1);
            if (!echelon_add(t, e) || !report_progress(t, "solving", 0, 0))
                return false;
        }
    return true;
}

static bool impose_all(task *t, const basis *b, echelon *e, const axiom_rules *rules,
                       constraints *out)
{
    slice text = slice_of(rules->a5_weight ? rules->a5_weight : "1");
    LOCAL_RATIONAL(weight);
    LOCAL_RATIONAL(zero);
    LOCAL_RATIONAL(one);
    mpq_set_ui(one, 1, 1);
    if (!rational_parse(text, weight) || mpq_sgn(weight) < 0 || mpq_cmp(weight, one) > 0)
        return fail_usage(t, "--a5-weight takes a number or a fraction from 0 to 1, not '%s'",
                          shown(text).text);
    out->is_weighted = !mpq_equal(weight, one);
    mpq_neg(weight, weight);
    if (!impose_value(t, b, e, (grid_point){1, 0, 1}, one) ||
        !impose_value(t, b, e, (grid_point){0, 1, 1}, weight))
        return false;
    unsigned degree = 0;
    for (size_t k = 0; k < b->count; k++)
        degree = MAX(degree, polynomial_degree(&b->numerators[k]));
    for (unsigned i = 0; i <= degree; i++)
        if (!impose_value(t, b, e, (grid_point){i, i, 1}, zero))
            return false;

    /* A weight other than 1 is imposed only on the given grid: exactly, it would force mu = 0. */
    unsigned fine = degree + polynomial_degree(&b->denominator) + 1;
    unsigned given = MIN(rules->grid, fine);
    return (rules->last_axiom < 5 ||
            impose_symmetry(t, b, e, 5, weight, out->is_weighted ? given : fine)) &&
           (rules->last_axiom < 6 ||
            impose_symmetry(t, b, e, 6, one, rules->a6_on_grid ? given : fine));
}

/* Expresses coefficient k in terms of z. */
static vector *map_of(task *t, const echelon *e, constraints *c, size_t k)
{
    vector_space *s = &c->space;
    size_t column = e->columns - 2 - k;
    mpq_t *row = echelon_row(e, column);
    mpz_ptr divisor = s->entries[s->size];
    mpz_set_ui(divisor, 1);
    for (size_t i = 0; i < e->columns; i++)
        mpz_lcm(divisor, divisor, mpq_denref(row[i]));
    for (size_t i = 0; i < s->size; i++) {
        mpq_srcptr factor = i ? factor_of(e, row, c->free[i]) : row[e->columns - 1];
        mpz_divexact(s->entries[i], divisor, mpq_denref(factor));
        mpz_mul(s->entries[i], s->entries[i], mpq_numref(factor));
        if (i)
            mpz_neg(s->entries[i], s->entries[i]);
        if (i && c->free[i] == k)
            mpz_set_ui(s->entries[i], 1);
    }
    return vector_new(t, s, s->size + 1);
}

static bool read_solution(task *t, const echelon *e, constraints *out)
{
    size_t count = e->columns - 1;
    if (!(out->has_solution = !echelon_leads(e, count)))
        return true;
    size_t size = 1;
    for (size_t k = 0; k < count; k++)
        if (!echelon_leads(e, count - 1 - k))
            out->free[size++] = k;
    if (!space_init(t, &out->space, size))
        return false;
    for (size_t k = 0; k < count; k++)
        if (!(out->maps[k] = map_of(t, e, out, k)))
            return false;
    return true;
}

bool solve_equations(task *t, const basis *b, const axiom_rules *rules, constraints *out)
{
    LOCAL(echelon, e);
    return echelon_init(t, &e, b->count + 1) && impose_all(t, b, &e, rules, out) &&
           read_solution(t, &e, out);
}
