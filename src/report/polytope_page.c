/* The page of `axioms vertices`: the polytope projected on each plane of two coefficients. */
#include "report/charts/chart.h"
#include "report/pages.h"

#include <math.h>

enum { MAX_AXES = 5, MAX_DOTS = 400, HEIGHT = 340, STRIPS = 2048, CLOUD_CELL = 3 };

typedef struct coordinate {
    size_t coefficient;
    double *values; /* by vertex */
    double low, high;
} coordinate;

static bool read_coordinate(task *t, const polytope *p, size_t k, coordinate *out)
{
    *out = (coordinate){k, NULL, INFINITY, -INFINITY};
    if (!NEW(t, out->values, p->vertices.count))
        return false;
    for (size_t v = 0; v < p->vertices.count; v++) {
        /* Clamped, so that a basis with extreme values cannot overflow the chart's arithmetic. */
        double value = fmax(fmin(coefficient_value(p, p->vertices.items[v], k), 1e30), -1e30);
        out->values[v] = value;
        out->low = fmin(out->low, value);
        out->high = fmax(out->high, value);
    }
    return true;
}

/* Takes the first free coefficients that vary. If only one varies, the polytope is a segment, and
 * the last other coefficient serves as the second axis. */
static bool choose_axes(task *t, const polytope *p, coordinate *axes, size_t *count)
{
    const constraints *c = &p->constraints;
    for (size_t i = 1; i < c->space.size && *count < MAX_AXES; i++) {
        if (!read_coordinate(t, p, c->free[i], &axes[*count]))
            return false;
        *count += axes[*count].low < axes[*count].high;
    }
    size_t last = p->basis.count - 1;
    return *count != 1 ||
           read_coordinate(t, p, last - (axes[0].coefficient == last), &axes[(*count)++]);
}

static axis axis_of(const polytope *p, const coordinate *c)
{
    double size = fmax(fabs(c->low), fabs(c->high));
    return linear_axis(strings_at(&p->basis.names, c->coefficient).data, c->low, c->high,
                       c->low < c->high ? fmax(size * 1e-4, 1e-9) : fmax(size / 2, 1));
}

/* One side of the convex hull, by Andrew's monotone chain over the outermost point of each strip:
 * the top from the left if `side` is -1, or the bottom from the right if it is 1. */
static size_t hull_side(const chart *c, const coordinate *x, const coordinate *y, size_t vertices,
                        int side, point chain[static STRIPS])
{
    for (size_t i = 0; i < STRIPS; i++)
        chain[i].x = -1;
    for (size_t v = 0; v < vertices; v++) {
        point p = chart_point(c, x->values[v], y->values[v]);
        point *best = &chain[(size_t)((side < 0 ? p.x : CHART_WIDTH - p.x) / CHART_WIDTH * STRIPS)];
        if (best->x < 0 || side * (p.y - best->y) > 0)
            *best = p;
    }
    size_t count = 0;
    for (size_t i = 0; i < STRIPS; i++) {
        point p = chain[i];
        for (; p.x >= 0 && count > 1; count--) {
            point a = chain[count - 2];
            point b = chain[count - 1];
            if ((b.x - a.x) * (p.y - a.y) > (b.y - a.y) * (p.x - a.x))
                break;
        }
        if (p.x >= 0)
            chain[count++] = p;
    }
    return count;
}

static void draw_outline(chart *c, const coordinate *x, const coordinate *y, size_t vertices)
{
    point chain[STRIPS];
    chart_line_begin(c, "shadow");
    for (int side = -1; side <= 1; side += 2) {
        size_t count = hull_side(c, x, y, vertices, side, chain);
        for (size_t i = 0; i < count; i++)
            chart_line_to(c, chain[i]);
    }
    html_put(c->html, "Z");
    chart_line_end(c);
}

/* Draws one point for each small cell that holds a vertex, which bounds the size of the page. */
static void draw_cloud(chart *c, const coordinate *x, const coordinate *y, size_t vertices)
{
    bool is_drawn[HEIGHT / CLOUD_CELL + 1][CHART_WIDTH / CLOUD_CELL + 1] = {{0}};
    chart_line_begin(c, "specks");
    for (size_t v = 0; v < vertices; v++) {
        point p = chart_point(c, x->values[v], y->values[v]);
        bool *cell = &is_drawn[(size_t)p.y / CLOUD_CELL][(size_t)p.x / CLOUD_CELL];
        if (!*cell)
            html_print(c->html, "M%.1f %.1fh0", p.x, p.y);
        *cell = true;
    }
    chart_line_end(c);
}

static void draw_projection(html *h, const polytope *p, const coordinate *x, const coordinate *y)
{
    size_t vertices = p->vertices.count;
    axis across = axis_of(p, x);
    axis up = axis_of(p, y);
    char description[96];
    snprintf(description, sizeof description, "The polytope's projection on %s and %s",
             across.title, up.title);
    html_print(h, "<figure><h3>%s against %s</h3>", up.title, across.title);
    chart c;
    chart_begin(&c, h, description, across, up, HEIGHT);
    draw_outline(&c, x, y, vertices);
    if (vertices > MAX_DOTS)
        draw_cloud(&c, x, y, vertices);
    for (size_t v = 0; vertices <= MAX_DOTS && v < vertices; v++)
        chart_dot(&c, chart_point(&c, x->values[v], y->values[v]), 3.5, "dot",
                  "Vertex %zu: %s = %.4g, %s = %.4g", v + 1, across.title, x->values[v], up.title,
                  y->values[v]);
    chart_end(&c, "</figure>\n");
}

static bool draw_projections(html *h, const polytope *p)
{
    coordinate axes[MAX_AXES];
    size_t count = 0;
    if (!choose_axes(h->task, p, axes, &count))
        return false;
    if (!count)
        return true;
    html_put(h, "<h2>Projections</h2>\n<p class=\"note\">Each chart shows the polytope's shadow on "
                "the plane of two coefficients, with the vertices as dots. Every point of a shadow "
                "belongs to a function that meets the axioms on the grid.");
    if (count == MAX_AXES && p->span.rank - 1 > MAX_AXES)
        html_print(h, " These are the first %d of the free coefficients.", MAX_AXES);
    html_put(h, "</p>\n<div class=\"columns\">\n");
    for (size_t j = 1; j < count; j++)
        for (size_t i = 0; i < j; i++) {
            draw_projection(h, p, &axes[i], &axes[j]);
            if (!report_progress(h->task, "drawing", j * (j - 1) / 2 + i, count * (count - 1) / 2))
                return false;
        }
    html_put(h, "</div>\n");
    return true;
}

static bool show_reduced_basis(html *h, const polytope *p)
{
    html_put(h, "<h2>The reduced basis</h2>\n<p class=\"note\">Every function in the polytope is a "
                "sum of these, each times the coefficient beside it");
    if (p->functions.denominator)
        html_print(h, ", divided by <code>%s</code>",
                   html_bdi(h, slice_of(p->functions.denominator)));
    html_put(h, p->basis.has_monomials ? "; u is x − ½, and v is y − ½.</p>\n<dl>" : ".</p>\n<dl>");
    buffer sum = {0};
    for (size_t k = 0; k < p->basis.count; k++) {
        sum.count = 0;
        if (!echelon_leads(&p->span, k))
            continue;
        if (!span_print(h->task, p, k, &sum))
            return false;
        html_print(h, "<dt>%s</dt><dd><code>%s</code></dd>\n", strings_at(&p->basis.names, k).data,
                   html_bdi(h, buffer_slice(&sum)));
    }
    html_put(h, "</dl>\n");
    return true;
}

bool write_polytope_page(task *t, const provenance *from, const polytope *p, output_file *file)
{
    html *h = &(html){.task = t};
    char subject[96];
    snprintf(subject, sizeof subject, "A1-A%u, %s %zu, grid %u", p->rules.last_axiom,
             p->basis.has_monomials ? "degree" : "a basis of",
             p->basis.has_monomials ? p->functions.degree : p->basis.count, p->rules.grid);
    html_begin(h, "The functions that meet the axioms", slice_of(subject));
    if (p->vertices.count == 1)
        html_put(h, "<p class=\"verdict\">There is only one: the polytope is a point.</p>\n");
    else
        html_print(h,
                   "<p class=\"verdict\">They form a polytope of %s, with <b>%s</b> and %s. Each "
                   "function in it is a weighted mean of the vertices.</p>\n",
                   counted(p->span.rank - 1, "dimension").text,
                   counted(p->vertices.count, "vertex").text, counted(p->facets, "facet").text);
    if (!draw_projections(h, p) || !show_reduced_basis(h, p))
        return false;
    html_print(h,
               "<h2>Settings</h2>\n<dl><dt>Grid</dt><dd>A4 is imposed at the points (i/%u, j/%u). "
               "A function may break it between them.</dd>\n",
               p->rules.grid, p->rules.grid);
    describe_options(h, from);
    return html_save(h, file);
}
