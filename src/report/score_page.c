#include "report/score_page.h"

#include "report/charts/contours.h"

static const char *const of_rates[] = {"μ(1, 0) = 1",        "μ(0, 1) = −1",
                                       "μ(x, x) = 0",        "μ never falls as x rises or y falls",
                                       "μ(x, y) = −μ(y, x)", "μ(x, y) = μ(1 − y, 1 − x)"};

static const char *const of_means[AXIOM_COUNT] = {
    "A term of the class alone has 1", "A term of the rest alone has −1", "Equal means give 0",
    "The score never falls as the class's mean rises or the rest's falls"};

static void write_verdict(html *h, const surface *s, const axiom_findings *found)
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

static void write_axioms(html *h, const surface *s, const axiom_findings *found)
{
    html_put(h, "<section><h3>Axioms</h3><dl class=\"axioms\">\n");
    for (size_t a = 0; a < found->count; a++) {
        const axiom_finding *f = &found->of[a];
        html_print(h, "<dt>A%zu</dt><dd>%s<br><b%s</b> <small>%s</small>", a + 1,
                   (s->scorer.score->of_weights ? of_means : of_rates)[a],
                   f->fails ? " class=\"broken\">No" : ">Yes",
                   f->is_exact ? "exact" : "from a grid");
        if (f->fails) {
            html_put(h, "<br><code>");
            html_text(h, buffer_slice(&f->witness));
            html_put(h, "</code>");
        }
        html_put(h, "</dd>\n");
    }
    html_put(h, "</dl></section>\n");
}

static void mark_witnesses(chart *c, const axiom_findings *found)
{
    for (size_t a = 0; a < found->count; a++) {
        if (!found->of[a].fails)
            continue;
        point at = chart_point(c, found->of[a].broken.p.x, found->of[a].broken.p.y);
        chart_dot_begin(c, at, 4.5, "dot against");
        html_print(c->html, "A%zu: ", a + 1);
        html_text(c->html, buffer_slice(&found->of[a].witness));
        chart_dot_end(c);
    }
}

static void write_contours(html *h, const surface *s, const axiom_findings *found)
{
    chart c;
    bool has_weights = s->scorer.score->of_weights;
    html_put(h, "<figure><h3>Contours</h3>\n");
    chart_begin(&c, h, "The score's contour lines", share_axis("x: share of the class"),
                share_axis("y: share of the rest"), 398);
    bool has_lines = draw_contours(&c, s);
    if (!has_weights)
        mark_witnesses(&c, found);
    chart_end(&c);
    html_print(h, "<figcaption>%s %s</figcaption></figure>\n",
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
    write_verdict(&h, s, found);
    html_put(&h, "<div class=\"columns\">\n");
    write_contours(&h, s, found);
    write_axioms(&h, s, found);
    html_put(&h, "</div>\n<h2>The score</h2><p><code>");
    html_name(&h, name);
    if (!s->scorer.formula) {
        html_put(&h, ": ");
        html_text(&h, slice_of(s->scorer.score->formula));
    }
    html_put(&h, "</code></p>\n");
    return html_save(&h, file);
}
