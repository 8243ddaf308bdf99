/* Looks for a broken axiom on a grid, near the square's edges, and in ever smaller cells where the
 * grid looks suspect. Values are intervals, so a violation is never a mere rounding error. All
 * coordinates are multiples of a power of two, so that 1 - x is exact. */
#include "axioms/check/check.h"
#include "base/threads.h"

enum { CELLS = 256, BLOCK = 16, HALVINGS = 28, NEAREST_TO_EDGE = 48 };

typedef struct grid_search {
    const surface *surface;
    axiom_findings *found;
    interval (*values)[CELLS + 1]; /* by x, then y */
    double (*widths)[CELLS];       /* of the bounds over each cell */
} grid_search;

static bool is_undecided(const grid_search *g, axiom a)
{
    return !g->found->of[a].fails && !g->found->of[a].is_exact;
}

static interval value_at(const grid_search *g, xy_point p)
{
    double i = p.x * CELLS;
    double j = p.y * CELLS;
    return g->values && i == floor(i) && j == floor(j)
               ? g->values[(size_t)i][(size_t)j]
               : surface_range(g->surface, exactly(p.x), exactly(p.y));
}

static double width_over(const grid_search *g, xy_point p, double side)
{
    interval range =
        surface_range(g->surface, (interval){p.x, p.x + side}, (interval){p.y, p.y + side});
    return range.high / 8 - range.low / 8; /* so that sums of a few do not overflow */
}

static void test(const grid_search *g, axiom_case c)
{
    if (!is_undecided(g, c.axiom))
        return;
    interval at_p = value_at(g, c.p);
    interval at_q = has_second_point(c.axiom) ? value_at(g, c.q) : exactly(required_value(c.axiom));
    interval bound = c.axiom == A5 ? (interval){-at_q.high, -at_q.low} : at_q;
    if (!(at_p.low > bound.high || (c.axiom != A4 && at_p.high < bound.low)))
        return;
    axiom_finding *f = &g->found->of[c.axiom];
    f->fails = true;
    f->broken = c;
    f->at_p = surface_value(g->surface, c.p.x, c.p.y);
    f->at_q = surface_value(g->surface, c.q.x, c.q.y);
    f->gap = fmax(at_p.low - bound.high, bound.low - at_p.high);
}

/* Tests A3, A5 and A6 at the point, and A4 towards the next points to the right and above. */
static void probe(const grid_search *g, xy_point p, xy_point step)
{
    test(g, axiom_case_at(A3, p));
    test(g, axiom_case_at(A5, p));
    test(g, axiom_case_at(A6, p));
    if (p.x + step.x <= 1)
        test(g, (axiom_case){A4, p, {p.x + step.x, p.y}});
    if (p.y + step.y <= 1)
        test(g, (axiom_case){A4, {p.x, p.y + step.y}, p});
}

static bool sample_column(void *context, task *t, size_t worker, size_t i)
{
    const grid_search *g = context;
    (void)t, (void)worker;
    for (size_t j = 0; j <= CELLS; j++) {
        xy_point p = {(double)i / CELLS, (double)j / CELLS};
        g->values[i][j] = surface_range(g->surface, exactly(p.x), exactly(p.y));
        if (i < CELLS && j < CELLS)
            g->widths[i][j] = width_over(g, p, 1.0 / CELLS);
    }
    return true;
}

/* Goes from coarse to fine, so that a witness has the simplest possible coordinates. */
static void probe_grid(const grid_search *g)
{
    for (unsigned cells = 1; cells <= CELLS; cells *= 2)
        for (unsigned i = 0; i <= cells; i++)
            for (unsigned j = 0; j <= cells; j++)
                probe(g, (xy_point){(double)i / cells, (double)j / cells},
                      (xy_point){1.0 / cells, 1.0 / cells});
}

/* Most terms are rare, so their rates lie in a thin strip along an edge. */
static void probe_edges(const grid_search *g)
{
    for (int halvings = 9; halvings <= NEAREST_TO_EDGE; halvings += 3) {
        double near = ldexp(1, -halvings);
        const double across[] = {0, near, 1 - 2 * near, 1 - near};
        for (size_t k = 0; k < COUNT_OF(across); k++)
            for (unsigned i = 0; i <= 32; i++) {
                probe(g, (xy_point){across[k], i / 32.0}, (xy_point){near, near});
                probe(g, (xy_point){i / 32.0, across[k]}, (xy_point){near, near});
            }
    }
}

/* How nearly a cell's lower and left sides break A4; higher is more suspect. */
static double flatness(const grid_search *g, xy_point p, double side)
{
    double here = value_at(g, p).low;
    return fmax(here - value_at(g, (xy_point){p.x + side, p.y}).low,
                value_at(g, (xy_point){p.x, p.y + side}).low - here);
}

/* A spike between the grid's points widens its cell's bounds beyond those of the neighbours. */
static double excess_width(const grid_search *g, size_t i, size_t j)
{
    double across = g->widths[i ? i - 1 : 1][j] + g->widths[i + 1 < CELLS ? i + 1 : i - 1][j];
    double along = g->widths[i][j ? j - 1 : 1] + g->widths[i][j + 1 < CELLS ? j + 1 : j - 1];
    return g->widths[i][j] - fmin(across, along) / 2;
}

typedef double cell_priority(const grid_search *g, xy_point p, double side);

/* Halves the cell again and again, and each time enters the most suspect quarter. */
static void refine(const grid_search *g, xy_point p, cell_priority *priority)
{
    for (int halvings = 1; halvings <= HALVINGS; halvings++) {
        double side = ldexp(1.0 / CELLS, -halvings);
        xy_point corner = p;
        double worst = -INFINITY;
        for (unsigned k = 0; k < 4; k++) {
            xy_point quarter = {corner.x + (k & 1 ? side : 0), corner.y + (k & 2 ? side : 0)};
            double measure = priority(g, quarter, side);
            p = measure > worst ? quarter : p;
            worst = fmax(worst, measure);
        }
        probe(g, p, (xy_point){side, side});
    }
}

static void refine_block(const grid_search *g, size_t first_i, size_t first_j)
{
    cell_priority *const priorities[] = {width_over, flatness};
    for (size_t k = 0; k < COUNT_OF(priorities) && (!k || is_undecided(g, A4)); k++) {
        xy_point start = {0, 0};
        double worst = -INFINITY;
        for (size_t i = first_i; i < first_i + BLOCK; i++)
            for (size_t j = first_j; j < first_j + BLOCK; j++) {
                xy_point p = {(double)i / CELLS, (double)j / CELLS};
                double measure = k ? flatness(g, p, 1.0 / CELLS) : excess_width(g, i, j);
                start = measure > worst ? p : start;
                worst = fmax(worst, measure);
            }
        refine(g, start, priorities[k]);
    }
}

static bool any_is_undecided(const grid_search *g)
{
    return is_undecided(g, A3) || is_undecided(g, A4) || is_undecided(g, A5) || is_undecided(g, A6);
}

bool check_on_grid(task *t, const surface *s, axiom_findings *found)
{
    grid_search g = {.surface = s, .found = found};
    for (axiom a = A1; a <= A2; a++) {
        axiom_case c = axiom_case_at(a, (xy_point){0, 0});
        interval value = value_at(&g, c.p);
        test(&g, c);
        found->of[a].is_exact |=
            s->formula.steps.count && (found->of[a].fails || value.low == value.high);
    }
    if (!any_is_undecided(&g))
        return true;
    if (!NEW(t, g.values, CELLS + 1) || !NEW(t, g.widths, CELLS) ||
        !parallel_for(t, "sampling", CELLS + 1, sample_column, &g))
        return false;
    probe_grid(&g);
    probe_edges(&g);
    for (size_t i = 0; i < CELLS && any_is_undecided(&g); i += BLOCK) {
        if (!report_progress(t, "refining", i, CELLS))
            return false;
        for (size_t j = 0; j < CELLS; j += BLOCK)
            refine_block(&g, i, j);
    }
    return true;
}
