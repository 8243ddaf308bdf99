/* Makes the inequalities of A4. The slopes of mu = P/W have the signs of P'W - PW', which is linear
 * in z, so each grid point gives a row for x and a row for y. */
#include "axioms/polytope/constraints.h"

typedef struct slopes {
    /* By axis, then entry of z: the factor of that entry in the rise with x, or the fall with y. */
    polynomial parts[2][MOST_BASIS_FUNCTIONS + 1];
    unsigned degree;
    mpz_t *monomials; /* their values at a point, times grid^degree */
    string_set known; /* the bytes of the rows so far */
} slopes;

static bool find_parts(task *t, const basis *b, const constraints *c, slopes *s, size_t entry)
{
    entry_view view;
    LOCAL(polynomial, sum);
    LOCAL(polynomial, term);
    LOCAL_RATIONAL(factor);
    for (size_t k = 0; k < b->count; k++) {
        mpq_set_num(factor, vector_entry(c->maps[k], entry, &view));
        mpq_set_den(factor, vector_entry(c->maps[k], c->space.size, &view));
        mpq_canonicalize(factor);
        if (!polynomial_scale(t, &term, &b->numerators[k], factor) ||
            !polynomial_add(t, &sum, &sum, 1, &term))
            return false;
    }
    for (int by_y = 0; by_y < 2; by_y++) {
        if (!polynomial_slope(t, &s->parts[by_y][entry], &sum, &b->denominator, by_y))
            return false;
        s->degree = MAX(s->degree, polynomial_degree(&s->parts[by_y][entry]));
    }
    return report_progress(t, "solving", 0, 0);
}

static bool clear_denominators(task *t, polynomial *parts, size_t size)
{
    LOCAL_RATIONAL(factor);
    mpq_set_ui(factor, 1, 1);
    for (size_t i = 0; i < size; i++)
        for (size_t k = 0; k < parts[i].count; k++)
            mpz_lcm(mpq_numref(factor), mpq_numref(factor), mpq_denref(parts[i].coefficients[k]));
    for (size_t i = 0; i < size; i++)
        if (!polynomial_scale(t, &parts[i], &parts[i], factor))
            return false;
    return true;
}

static void evaluate_monomials(slopes *s, unsigned x, unsigned y, unsigned grid)
{
    mpz_ui_pow_ui(s->monomials[0], grid, s->degree);
    for (unsigned i = 1, j = 0; i + j <= s->degree; monomial_next(&i, &j)) {
        mpz_ptr value = s->monomials[monomial_index(i, j)];
        mpz_divexact_ui(value, s->monomials[monomial_index(i - !!i, j - !i)], grid);
        mpz_mul_ui(value, value, i ? x : y);
    }
}

/* Adds the row that is in the space's entries, unless it is 0 or a duplicate. */
static bool add_row(task *t, constraints *c, slopes *s)
{
    size_t size = c->space.size;
    bool is_zero = true;
    for (size_t i = 0; i < size; i++)
        is_zero &= !mpz_sgn(c->space.entries[i]);
    if (is_zero)
        return true;
    vector *row = vector_new(t, &c->space, size);
    uint32_t id;
    if (!row || !string_set_add(t, &s->known,
                                (slice){(char *)row, vector_bytes((size_t)row->width, size)}, &id))
        return false;
    if (id == c->rows.count)
        return array_push(t, &c->rows, row);
    vector_free(&c->space, row);
    return true;
}

static bool add_slope(task *t, constraints *c, slopes *s, const polynomial *parts)
{
    for (size_t i = 0; i < c->space.size; i++) {
        mpz_set_ui(c->space.entries[i], 0);
        for (size_t k = 0; k < parts[i].count; k++)
            mpz_addmul(c->space.entries[i], mpq_numref(parts[i].coefficients[k]), s->monomials[k]);
    }
    return add_row(t, c, s);
}

static bool add_rows(task *t, const basis *b, const axiom_rules *rules, constraints *c, slopes *s)
{
    unsigned grid = rules->grid;
    size_t size = c->space.size;
    for (size_t i = 0; i < size; i++) {
        mpz_set_ui(c->space.entries[i], i == 0);
        if (!find_parts(t, b, c, s, i))
            return false;
    }
    if (!add_row(t, c, s) || !clear_denominators(t, s->parts[0], size) ||
        !clear_denominators(t, s->parts[1], size) ||
        !(s->monomials = integers_new(t, monomial_count(s->degree))))
        return false;
    for (unsigned x = 0; x <= grid; x++) {
        /* A5 and A6 imply the rows of mirrored points. As in the dissertation, those are left out
         * even if A6 is imposed only on the grid. */
        unsigned last = MIN(rules->last_axiom >= 5 && !c->is_weighted ? x : grid,
                            rules->last_axiom == 6 ? grid - x : grid);
        for (unsigned y = 0; y <= last; y++) {
            evaluate_monomials(s, x, y, grid);
            if (!add_slope(t, c, s, s->parts[0]) || !add_slope(t, c, s, s->parts[1]))
                return false;
        }
        if (!report_progress(t, "sampling", x, grid))
            return false;
    }
    return true;
}

bool constraints_make(task *t, const basis *b, const axiom_rules *rules, constraints *out)
{
    if (!solve_equations(t, b, rules, out))
        return false;
    if (!out->has_solution)
        return true;
    slopes s = {0};
    bool ok = add_rows(t, b, rules, out, &s);
    for (size_t i = 0; i < out->space.size; i++) {
        polynomial_clear(&s.parts[0][i]);
        polynomial_clear(&s.parts[1][i]);
    }
    integers_free(s.monomials, monomial_count(s.degree));
    strings_release(&s.known.list);
    release(s.known.slots);
    return ok;
}
