#include "axioms/polytope/polytope.h"

#include "axioms/polytope/double_description.h"
#include "axioms/polytope/simplex.h"
#include "base/random.h"

#include <stdlib.h>

void polytope_clear(polytope *p)
{
    basis_clear(&p->basis);
    space_clear(&p->constraints.space);
    echelon_clear(&p->span);
}

void advise_on_memory(task *t, const char *how_far)
{
    if (t->error.status == TERMSIFT_ERROR_MEMORY)
        set_error(t, TERMSIFT_ERROR_MEMORY,
                  "the polytope needs more than %s%s; use a smaller --degree or --grid, more "
                  "--axioms, or more memory. lrs is slow but needs little, and 'axioms vertices "
                  "--output-format ine' writes its input",
                  strstr(t->error.message, "--max-memory") ? "--max-memory allows"
                                                           : "the memory there is",
                  how_far);
}

static bool refuse_empty(task *t, const polytope *p)
{
    return fail_usage(
        t, "the polytope is empty: no function of this basis meets A1-A%u%s; %s",
        p->rules.last_axiom, p->constraints.has_solution ? " on this grid" : "",
        p->constraints.is_weighted
            ? "an --a5-weight other than 1 is an equation at each grid point, so try a higher "
              "--degree or a smaller --grid"
        : p->functions.formulas.count ? "add formulas to --basis, or ask for fewer --axioms"
                                      : "try a higher --degree, or fewer --axioms");
}

static bool refuse_unbounded(task *t, const polytope *p)
{
    unsigned grid = p->rules.grid;
    set_error(t, TERMSIFT_ERROR_USAGE,
              "the polytope is unbounded: A4 on a grid of %u does not limit the coefficients; use "
              "a finer --grid%s",
              grid,
              p->functions.formulas.count
                  ? ", and no formula in --basis that is a combination of the others"
                  : "");
    if (!p->functions.formulas.count)
        suggest_options(t, "--grid %u", MAX(grid + 2, p->functions.degree) - 1);
    return false;
}

bool polytope_describe(task *t, polytope *p)
{
    if (basis_make(t, &p->functions, &p->basis) &&
        constraints_make(t, &p->basis, &p->rules, &p->constraints))
        return p->constraints.has_solution || refuse_empty(t, p);
    advise_on_memory(t, "");
    return false;
}

/* In the grid's order, the intermediate polytopes would have far more vertices than the final
 * one. */
static void shuffle_rows(vector_array *rows, uint64_t seed)
{
    random_stream r = {seed};
    for (size_t i = rows->count; i-- > 2;) {
        size_t other = 1 + random_below(&r, i);
        vector *row = rows->items[i];
        rows->items[i] = rows->items[other];
        rows->items[other] = row;
    }
}

/* Fills p->span. The points z have the same rank as their coefficients and are far quicker to test,
 * so only a vertex that raises their rank is converted. */
static bool span_vertices(task *t, polytope *p)
{
    LOCAL(echelon, points);
    size_t size = p->constraints.space.size;
    if (!echelon_init(t, &points, size) || !echelon_init(t, &p->span, p->basis.count))
        return false;
    entry_view view;
    for (size_t v = 0; v < p->vertices.count && points.rank < size; v++) {
        for (size_t i = 0; i < size; i++)
            mpq_set_z(points.incoming[i], vector_entry(p->vertices.items[v], i, &view));
        if (!echelon_add(t, &points))
            return false;
        if (points.rank == p->span.rank)
            continue;
        for (size_t k = 0; k < p->basis.count; k++)
            coefficient_exact(p, p->vertices.items[v], k, p->span.incoming[k]);
        if (!echelon_add(t, &p->span))
            return false;
    }
    return true;
}

/* qsort passes no context. */
typedef struct vertex_in_space {
    vector *vertex;
    vector_space *space;
} vertex_in_space;

static int compare_vertices(const void *a, const void *b)
{
    vector_space *s = ((const vertex_in_space *)a)->space;
    const vector *u = ((const vertex_in_space *)a)->vertex;
    const vector *v = ((const vertex_in_space *)b)->vertex;
    int order = 0;
    entry_view views[2];
    for (size_t i = 1; !order && i < s->size; i++)
        if (u->width || v->width) {
            mpz_mul(s->first, vector_entry(u, i, &views[0]), vector_entry(v, 0, &views[1]));
            mpz_submul(s->first, vector_entry(v, i, &views[0]), vector_entry(u, 0, &views[1]));
            order = mpz_sgn(s->first);
        } else {
            int128 gap = (int128)u->words[i] * v->words[0] - (int128)v->words[i] * u->words[0];
            order = (gap > 0) - (gap < 0);
        }
    return order;
}

static bool sort_vertices(task *t, vector_space *s, vector_array *vertices)
{
    vertex_in_space *sorted;
    if (!report_progress(t, "sorting", 0, 0) || !NEW(t, sorted, vertices->count))
        return false;
    for (size_t i = 0; i < vertices->count; i++)
        sorted[i] = (vertex_in_space){vertices->items[i], s};
    qsort(sorted, vertices->count, sizeof *sorted, compare_vertices);
    for (size_t i = 0; i < vertices->count; i++)
        vertices->items[i] = sorted[i].vertex;
    release(sorted);
    return true;
}

static bool find_vertices(task *t, polytope *p, enumeration *found)
{
    constraints *c = &p->constraints;
    extent reach;
    shuffle_rows(&c->rows, t->job->seed);
    if (!find_extent(t, &c->space, &c->rows, &reach))
        return false;
    if (reach != EXTENT_BOUNDED)
        return reach == EXTENT_EMPTY ? refuse_empty(t, p) : refuse_unbounded(t, p);
    if (!enumerate_vertices(t, &c->space, &c->rows, found))
        return false;
    p->vertices = found->vertices;
    p->facets = found->facets;
    return span_vertices(t, p) && sort_vertices(t, &c->space, &p->vertices);
}

bool polytope_enumerate(task *t, polytope *p)
{
    enumeration found = {0};
    if (!polytope_describe(t, p))
        return false;
    if (find_vertices(t, p, &found))
        return true;
    char how_far[800] = "";
    if (found.rows_done)
        snprintf(how_far, sizeof how_far, ": it had %s vertices after %zu of its %zu inequalities",
                 grouped(found.vertices_held).text, found.rows_done - 1,
                 p->constraints.rows.count - 1);
    advise_on_memory(t, how_far);
    return false;
}
