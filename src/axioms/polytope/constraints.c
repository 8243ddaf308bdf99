/* A4: the slopes of mu = P/W have the signs of P'W - PW', which is linear in z. */
#include "axioms/polytope/constraints.h"

typedef struct slopes {
    /* For each entry of z: its share of the rise with x, and of the fall with y. */
    polynomial parts[2][MOST_BASIS_FUNCTIONS + 1];
    polynomial sum, term, other;
    unsigned degree;
    mpq_t *monomials; /* whole numbers: their values at a point, times grid^degree */
    mpq_t factor;
    string_set known;
} slopes;

static bool find_parts(task *t, const basis *b, const constraints *c, slopes *s, size_t entry)
{
    entry_view view;
    polynomial_clear(&s->sum);
    for (size_t k = 0; k < b->count; k++) {
        mpq_set_num(s->factor, vector_entry(c->maps[k], entry, &view));
        mpq_set_den(s->factor, vector_entry(c->maps[k], c->space.size, &view));
        mpq_canonicalize(s->factor);
        if (!polynomial_scale(t, &s->term, &b->numerators[k], s->factor) ||
            !polynomial_add(t, &s->sum, &s->sum, &s->term))
            return false;
    }
    for (int by_y = 0; by_y < 2; by_y++) {
        polynomial *part = &s->parts[by_y][entry];
        if (!polynomial_derivative(t, &s->term, &s->sum, by_y) ||
            !polynomial_multiply(t, &s->term, &s->term, &b->denominator) ||
            !polynomial_derivative(t, &s->other, &b->denominator, by_y) ||
            !polynomial_multiply(t, &s->other, &s->other, &s->sum) ||
            !polynomial_subtract(t, part, by_y ? &s->other : &s->term, by_y ? &s->term : &s->other))
            return false;
        s->degree = MAX(s->degree, polynomial_degree(part));
    }
    return report_progress(t, "solving", 0, 0);
}

static bool clear_denominators(task *t, slopes *s, polynomial *parts, size_t size)
{
    mpq_set_ui(s->factor, 1, 1);
    for (size_t i = 0; i < size; i++)
        for (size_t k = 0; k < parts[i].count; k++)
            mpz_lcm(mpq_numref(s->factor), mpq_numref(s->factor),
                    mpq_denref(parts[i].coefficients[k]));
    for (size_t i = 0; i < size; i++)
        if (!polynomial_scale(t, &parts[i], &parts[i], s->factor))
            return false;
    return true;
}

static void move_to(slopes *s, unsigned x, unsigned y, unsigned grid)
{
    mpz_ui_pow_ui(mpq_numref(s->monomials[0]), grid, s->degree);
    for (unsigned i = 1, j = 0; i + j <= s->degree; monomial_next(&i, &j)) {
        mpz_ptr value = mpq_numref(s->monomials[monomial_index(i, j)]);
        mpz_divexact_ui(value, mpq_numref(s->monomials[monomial_index(i - !!i, j - !i)]), grid);
        mpz_mul_ui(value, value, i ? x : y);
    }
}

/* Keeps the row in the space's entries, unless it is 0 or known. */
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
            mpz_addmul(c->space.entries[i], mpq_numref(parts[i].coefficients[k]),
                       mpq_numref(s->monomials[k]));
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
    if (!add_row(t, c, s) || !clear_denominators(t, s, s->parts[0], size) ||
        !clear_denominators(t, s, s->parts[1], size) ||
        !(s->monomials = rationals_new(t, monomial_count(s->degree))))
        return false;
    for (unsigned x = 0; x <= grid; x++) {
        /* A symmetry gives the rest. The dissertation leaves it out under A6 on the grid too. */
        unsigned last = MIN(rules->last_axiom >= 5 && !c->is_weighted ? x : grid,
                            rules->last_axiom == 6 ? grid - x : grid);
        for (unsigned y = 0; y <= last; y++) {
            move_to(s, x, y, grid);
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
    mpq_init(s.factor);
    bool ok = add_rows(t, b, rules, out, &s);
    for (size_t i = 0; i < out->space.size; i++) {
        polynomial_clear(&s.parts[0][i]);
        polynomial_clear(&s.parts[1][i]);
    }
    polynomial_clear(&s.sum);
    polynomial_clear(&s.term);
    polynomial_clear(&s.other);
    rationals_free(s.monomials, monomial_count(s.degree));
    mpq_clear(s.factor);
    strings_release(&s.known.list);
    release(s.known.slots);
    return ok;
}
