/* The page of `axioms check`: the contour lines of a score, and the axioms that it meets. */
#include "report/charts/contours.h"
#include "report/pages.h"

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

static void show_contours(html *h, const surface *s, const axiom_findings *found)
{
    chart c;
    bool has_weights = s->scorer.score->of_weights;
    html_put(h, "<figure><h3>Contours</h3>\n");
    chart_begin(&c, h, "The score's contour lines", share_axis("x: share of the class"),
                share_axis("y: share of the rest"), 398);
    bool has_lines = draw_contours(&c, s);
    for (size_t a = 0; !has_weights && a < found->count; a++) {
        const axiom_finding *f = &found->of[a];
        if (f->fails)
            chart_dot(&c, chart_point(&c, f->broken.p.x, f->broken.p.y), 4.5, "dot against",
                      "A%zu: %s", a + 1, html_escaped(h, buffer_slice(&f->witness)));
    }
    chart_end(&c, "<figcaption>");
    html_print(h, "%s %s</figcaption></figure>\n",
               has_lines ? "Terms on one line have the same score: blue above 0, orange below."
                         : "The score is the same nearly everywhere, so there are no lines.",
               has_weights ? "It is drawn for a term whose weights are 0 and 1."
                           : "A dot marks where an axiom fails.");
}

bool write_score_page(task *t, const surface *s, const axiom_findings *found, output_file *file)
{
    html h = {.task = t};
    slice name = slice_of(s->name);
    html_begin(&h, "Axioms and contours", slice_of(shown(name).text));
    show_summary(&h, s, found);
    html_put(&h, "<div class=\"columns\">\n");
    show_contours(&h, s, found);
    show_axioms(&h, s, found);
    html_print(&h, "</div>\n<h2>The score</h2><p><code>%s", html_bdi(&h, name));
    if (!s->scorer.formula)
        html_print(&h, ": %s", html_escaped(&h, slice_of(s->scorer.score->formula)));
    html_put(&h, "</code></p>\n");
    return html_save(&h, file);
}
