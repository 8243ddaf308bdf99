/* The page of `axioms vertices`: the polytope projected on each plane of two coefficients. */
#include "assets/axioms.css.h"
#include "assets/projections.js.h"
#include "report/pages.h"

#include <math.h>

enum { MAX_AXES = 5, MAX_LISTED = 400, STRIPS = 400, CELLS = 80 };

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

static const char *name_of(const polytope *p, const coordinate *c)
{
    return strings_at(&p->basis.names, c->coefficient).data;
}

/* In which of `parts` equal parts of its range the vertex lies. */
static size_t part_of(const coordinate *c, size_t vertex, size_t parts)
{
    double share = c->low < c->high ? (c->values[vertex] - c->low) / (c->high - c->low) : 0;
    return MIN((size_t)(share * (double)parts), parts - 1);
}

/* Bounds the size of the page. Keeps a vertex in each cell of a grid, and for the outline the
 * highest and the lowest in each narrow strip. */
static void thin_vertices(const coordinate *x, const coordinate *y, size_t vertices, bool *is_kept)
{
    bool is_taken[CELLS][CELLS] = {{0}};
    struct {
        bool is_used;
        size_t lowest, highest;
    } strips[STRIPS] = {0};
    for (size_t v = 0; v < vertices; v++) {
        bool *cell = &is_taken[part_of(x, v, CELLS)][part_of(y, v, CELLS)];
        is_kept[v] = !*cell || vertices <= MAX_LISTED;
        *cell = true;
        size_t i = part_of(x, v, STRIPS);
        if (!strips[i].is_used || y->values[v] < y->values[strips[i].lowest])
            strips[i].lowest = v;
        if (!strips[i].is_used || y->values[v] > y->values[strips[i].highest])
            strips[i].highest = v;
        strips[i].is_used = true;
    }
    for (size_t i = 0; i < STRIPS; i++)
        if (strips[i].is_used)
            is_kept[strips[i].lowest] = is_kept[strips[i].highest] = true;
}

/* For projections.js: the number, x and y of each vertex that is drawn. */
static void embed_projection(html *h, const polytope *p, const coordinate *x, const coordinate *y)
{
    bool *is_kept = NULL;
    if (h->failed || (h->failed = !NEW(h->task, is_kept, p->vertices.count)))
        return;
    thin_vertices(x, y, p->vertices.count, is_kept);
    html_print(h, "{\"x\":\"%s\",\"y\":\"%s\",\"vertices\":[", name_of(p, x), name_of(p, y));
    for (size_t v = 0, count = 0; v < p->vertices.count; v++)
        if (is_kept[v])
            html_print(h, "%s[%zu,%.5g,%.5g]", count++ ? "," : "", v + 1, x->values[v],
                       y->values[v]);
    html_put(h, "]}");
    release(is_kept);
}

static void list_vertices(html *h, const polytope *p, const coordinate *axes, size_t count)
{
    bool are_listed = p->vertices.count <= MAX_LISTED;
    html_print(
        h,
        "<h2>The coefficients at the vertices</h2>\n%s<div class=\"wide vertices\" tabindex=\"0\">"
        "<table class=\"classes%s\"><thead><tr><th class=\"name rank\">Vertex</th>",
        are_listed ? "" : "<p class=\"note\">The command's table lists the vertices.</p>",
        are_listed ? " sortable" : "");
    for (size_t i = 0; i < count; i++)
        html_print(h, "<th>%s</th>", name_of(p, axes + i));
    html_put(h, "</tr></thead><tbody>\n");
    for (size_t v = 0; are_listed && v < p->vertices.count; v++) {
        html_print(h, "<tr><th class=\"name\">%zu</th>", v + 1);
        for (size_t i = 0; i < count; i++)
            html_print(h, "<td>%.5g</td>", axes[i].values[v]);
        html_put(h, "</tr>\n");
    }
    html_put(h, "</tbody><tfoot>");
    for (int is_high = 0; is_high <= 1; is_high++) {
        html_print(h, "<tr><th class=\"name\">%s</th>", is_high ? "Highest" : "Lowest");
        for (size_t i = 0; i < count; i++)
            html_print(h, "<td>%.5g</td>", is_high ? axes[i].high : axes[i].low);
        html_put(h, "</tr>\n");
    }
    html_put(h, "</tfoot></table></div>\n");
}

static bool draw_projections(html *h, const polytope *p)
{
    coordinate axes[MAX_AXES];
    size_t count = 0;
    if (!choose_axes(h->task, p, axes, &count))
        return false;
    if (!count)
        return true;
    html_use_charts(h);
    html_use_script(h, asset_projections_js);
    html_put(h, "<section id=\"projections\" hidden><h2>Projections</h2>\n<p class=\"note\">Each "
                "chart shows the polytope's shadow on "
                "the plane of two coefficients, with the vertices as dots. Every point of a shadow "
                "belongs to a function that meets the axioms on the grid.");
    if (count == MAX_AXES && p->span.rank - 1 > MAX_AXES)
        html_print(h, " These are the first %d of the free coefficients.", MAX_AXES);
    html_put(h, "</p>\n<div class=\"columns\"></div></section>\n");
    html_data_begin(h, "shadows");
    for (size_t j = 1; j < count; j++)
        for (size_t i = 0; i < j; i++) {
            html_put(h, j == 1 ? "[" : ",");
            embed_projection(h, p, &axes[i], &axes[j]);
            if (!report_progress(h->task, "drawing", j * (j - 1) / 2 + i, count * (count - 1) / 2))
                return false;
        }
    html_put(h, "]");
    html_data_end(h);
    list_vertices(h, p, axes, count);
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
    html_use_style(h, asset_axioms_css);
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
