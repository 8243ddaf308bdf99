/* The page of `axioms check`: the contour lines of a score, and the axioms that it meets. */
#include "assets/axioms.css.h"
#include "assets/contours.js.h"
#include "report/pages.h"

#include <math.h>

/* Steps along each side of the unit square. */
enum { CONTOUR_STEPS = 100, TABLE_STEPS = 10 };

/* The axioms as stated for scores of document rates, and for scores of mean weights. */
static const char *const rate_axioms[] = {
    "μ(1, 0) = 1",        "μ(0, 1) = −1",
    "μ(x, x) = 0",        "μ never falls as x rises or y falls",
    "μ(x, y) = −μ(y, x)", "μ(x, y) = μ(1 − y, 1 − x)"};

static const char *const weight_axioms[AXIOM_COUNT] = {
    "A term of the class alone has 1", "A term of the rest alone has −1", "Equal means give 0",
    "The score never falls as the class's mean rises or the rest's falls"};

static void show_summary(html *h, const surface *s, const axiom_findings *found)
{
    size_t broken = 0;
    html_put(h, "<p class=\"verdict\">");
    for (size_t a = 0; a < found->count; a++)
        if (found->of[a].fails)
            html_print(h, "%sA%zu", broken++ ? ", " : "This score breaks ", a + 1);
    html_put(h, broken ? ".</p>\n" : "No axiom was found to fail.</p>\n");
    html_print(h,
               "<p class=\"note\">x is the share of the class's documents that have a term, and y "
               "that of the rest's. The class has %.10g of %s documents, and the smoothing is "
               "%.10g.</p>\n",
               s->T, grouped(SURFACE_DOCUMENTS).text, s->scorer.smoothing);
}

static void show_axioms(html *h, const surface *s, const axiom_findings *found)
{
    html_put(h, "<section><h3>Axioms</h3><dl class=\"axioms\">\n");
    for (size_t a = 0; a < found->count; a++) {
        const axiom_finding *f = &found->of[a];
        html_print(h, "<dt>A%zu</dt><dd>%s<br><b%s</b> <small>%s</small>", a + 1,
                   (s->scorer.score->of_weights ? weight_axioms : rate_axioms)[a],
                   f->fails ? " class=\"broken\">No" : ">Yes",
                   f->is_exact ? "exact" : "from a grid");
        if (f->fails)
            html_print(h, "<br><code>%s</code>", html_escaped(h, buffer_slice(&f->witness)));
        html_put(h, "</dd>\n");
    }
    html_put(h, "</dl></section>\n");
}

/* For contours.js: the score on a grid, row by row, and the points at which axioms fail. */
static void embed_surface(html *h, const surface *s, const axiom_findings *found)
{
    html_data_begin(h, "surface");
    html_print(h, "{\"steps\":%d,\"values\":[", CONTOUR_STEPS);
    for (int y = 0; y <= CONTOUR_STEPS; y++)
        for (int x = 0; x <= CONTOUR_STEPS; x++) {
            double value = surface_value(s, (double)x / CONTOUR_STEPS, (double)y / CONTOUR_STEPS);
            html_print(h, "%s%.9g", x || y ? "," : "", fmax(fmin(value, 1e300), -1e300));
        }
    html_put(h, "],\"failures\":[");
    for (size_t a = 0, count = 0; !s->scorer.score->of_weights && a < found->count; a++) {
        const axiom_finding *f = &found->of[a];
        if (!f->fails)
            continue;
        html_print(h, "%s{\"label\":\"A%zu\",\"x\":%g,\"y\":%g,\"witness\":", count++ ? "," : "",
                   a + 1, f->broken.p.x, f->broken.p.y);
        html_put_json(h, buffer_slice(&f->witness));
        html_put(h, "}");
    }
    html_put(h, "]}");
    html_data_end(h);
}

static void show_contours(html *h, const surface *s, const axiom_findings *found)
{
    html_use_charts(h);
    html_use_script(h, asset_contours_js);
    html_print(h,
               "<figure id=\"contours\" hidden><h3>Contours</h3><div class=\"drawing\"></div>"
               "<figcaption><span>Terms on one line have the same score: blue above 0, orange "
               "below.</span> %s</figcaption></figure>\n",
               s->scorer.score->of_weights ? "It is drawn for a term whose weights are 0 and 1."
                                           : "A dot marks where an axiom fails.");
    embed_surface(h, s, found);
}

static void show_values(html *h, const surface *s)
{
    html_print(h,
               "<div class=\"wide\" tabindex=\"0\"><table class=\"values\"><caption>Its values%s"
               "</caption><thead><tr><td>y&nbsp;↓ x&nbsp;→</td>",
               s->scorer.score->of_weights ? ", for a term whose weights are 0 and 1" : "");
    for (int x = 0; x <= TABLE_STEPS; x++)
        html_print(h, "<th scope=\"col\">%d%%</th>", 100 * x / TABLE_STEPS);
    html_put(h, "</tr></thead><tbody>\n");
    for (int y = TABLE_STEPS; y >= 0; y--) {
        html_print(h, "<tr><th scope=\"row\">%d%%</th>", 100 * y / TABLE_STEPS);
        for (int x = 0; x <= TABLE_STEPS; x++)
            html_print(h, "<td>%.4g</td>",
                       surface_value(s, (double)x / TABLE_STEPS, (double)y / TABLE_STEPS) + 0.0);
        html_put(h, "</tr>\n");
    }
    html_put(h, "</tbody></table></div>\n");
}

bool write_score_page(task *t, const surface *s, const axiom_findings *found, output_file *file)
{
    html h = {.task = t};
    slice name = slice_of(s->name);
    html_begin(&h, "Axioms and contours", slice_of(shown(name).text));
    html_use_style(&h, asset_axioms_css);
    show_summary(&h, s, found);
    html_put(&h, "<div class=\"columns\">\n");
    show_contours(&h, s, found);
    show_axioms(&h, s, found);
    html_print(&h, "</div>\n<h2>The score</h2><p><code>%s", html_bdi(&h, name));
    if (!s->scorer.formula)
        html_print(&h, ": %s", html_escaped(&h, slice_of(s->scorer.score->formula)));
    html_put(&h, "</code></p>\n");
    show_values(&h, s);
    return html_save(&h, file);
}
