/* A1 to A3, A5 and A6. A polynomial of degree n is 0 if it is 0 on a triangular lattice with n + 1
 * points a side, so an exact symmetry is imposed like one on a grid, on a grid that is fine enough.
 */
#include "axioms/exact/echelon.h"
#include "axioms/polytope/constraints.h"
#include "base/wording.h"

typedef struct equations {
    const basis *basis;
    echelon solved; /* the last coefficient first, so that the first stay free; then the constant */
    mpq_t x[2], y[2], denominators[2], term, weight, one;
} equations;

static mpq_ptr factor_of(const echelon *e, mpq_t *row, size_t coefficient)
{
    return row[e->columns - 2 - coefficient];
}

static void move_to(equations *e, size_t which, unsigned i, unsigned j, unsigned grid)
{
    mpq_set_ui(e->x[which], i, grid);
    mpq_set_ui(e->y[which], j, grid);
    mpq_canonicalize(e->x[which]);
    mpq_canonicalize(e->y[which]);
    polynomial_value(e->denominators[which], &e->basis->denominator, e->x[which], e->y[which]);
}

/* mu(i, j) = value, or 0 if that is NULL. */
static bool impose_value(task *t, equations *e, unsigned i, unsigned j, const mpq_t value)
{
    move_to(e, 0, i, j, 1);
    mpq_t *row = e->solved.incoming;
    for (size_t k = 0; k < e->basis->count; k++)
        polynomial_value(factor_of(&e->solved, row, k), &e->basis->numerators[k], e->x[0], e->y[0]);
    mpq_set_ui(row[e->basis->count], 0, 1);
    if (value)
        mpq_mul(row[e->basis->count], value, e->denominators[0]);
    return echelon_add(t, &e->solved);
}

/* mu at the first point is `factor` times mu at the second. */
static bool impose_likeness(task *t, equations *e, const mpq_t factor)
{
    mpq_t *row = e->solved.incoming;
    mpq_mul(e->denominators[0], e->denominators[0], factor);
    for (size_t k = 0; k < e->basis->count; k++) {
        mpq_ptr entry = factor_of(&e->solved, row, k);
        polynomial_value(entry, &e->basis->numerators[k], e->x[0], e->y[0]);
        polynomial_value(e->term, &e->basis->numerators[k], e->x[1], e->y[1]);
        mpq_mul(entry, entry, e->denominators[1]);
        mpq_mul(e->term, e->term, e->denominators[0]);
        mpq_sub(entry, entry, e->term);
    }
    mpq_set_ui(row[e->basis->count], 0, 1);
    return echelon_add(t, &e->solved) && report_progress(t, "solving", 0, 0);
}

static bool impose_mirror(task *t, equations *e, unsigned axiom, unsigned grid)
{
    for (unsigned i = 0; i < grid; i++)
        for (unsigned j = i + 1; j <= grid; j++) {
            move_to(e, 0, i, axiom == 5 ? j : grid - j, grid);
            move_to(e, 1, j, axiom == 5 ? i : grid - i, grid);
            if (!impose_likeness(t, e, axiom == 5 ? e->weight : e->one))
                return false;
        }
    return true;
}

static bool impose_all(task *t, equations *e, const axiom_rules *rules, constraints *out)
{
    const char *weight = rules->a5_weight ? rules->a5_weight : "1";
    mpq_set_ui(e->one, 1, 1);
    if (!rational_parse(slice_of(weight), e->weight) || mpq_sgn(e->weight) < 0 ||
        mpq_cmp(e->weight, e->one) > 0)
        return fail_usage(t, "--a5-weight takes a number or a fraction from 0 to 1, not '%s'",
                          shown(slice_of(weight)).text);
    out->is_weighted = !mpq_equal(e->weight, e->one);
    mpq_neg(e->weight, e->weight);
    if (!impose_value(t, e, 1, 0, e->one) || !impose_value(t, e, 0, 1, e->weight))
        return false;
    unsigned degree = 0;
    for (size_t k = 0; k < e->basis->count; k++)
        degree = MAX(degree, polynomial_degree(&e->basis->numerators[k]));
    for (unsigned i = 0; i <= degree; i++)
        if (!impose_value(t, e, i, i, NULL))
            return false;

    /* Imposed everywhere, a weight other than 1 would leave only mu = 0. */
    unsigned fine = degree + polynomial_degree(&e->basis->denominator) + 1;
    unsigned given = MIN(rules->grid, fine);
    return (rules->last_axiom < 5 || impose_mirror(t, e, 5, out->is_weighted ? given : fine)) &&
           (rules->last_axiom < 6 || impose_mirror(t, e, 6, rules->a6_on_grid ? given : fine));
}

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
    equations e = {.basis = b};
    mpq_ptr numbers[] = {e.x[0], e.x[1],   e.y[0], e.y[1], e.denominators[0], e.denominators[1],
                         e.term, e.weight, e.one};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        mpq_init(numbers[i]);
    bool ok = echelon_init(t, &e.solved, b->count + 1) && impose_all(t, &e, rules, out) &&
              read_solution(t, &e.solved, out);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        mpq_clear(numbers[i]);
    echelon_clear(&e.solved);
    return ok;
}
