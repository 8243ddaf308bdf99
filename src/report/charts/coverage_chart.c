/* The accuracy of a model's answers against the share of the documents that it answers. */
#include "report/charts/test_charts.h"
#include "report/plot.h"

#include <math.h>

/* The first few answers say little, and one wrong one among them would set the scale. */
#define FIRST_COVERAGE 0.02
#define COVERAGE_STEP 0.005

static void draw_chart(html *h, const test_result *result)
{
    const coverage *c = &result->coverage;
    uint64_t documents = result->outcome.documents;
    plot p = {h, "The accuracy of the answers at each coverage",
              .x = {"Documents answered (coverage)", SCALE_LINEAR, true, 0, 1},
              .y = {"Answers that are right", .is_share = true}};
    double next = FIRST_COVERAGE;
    double lowest = c->answered ? fmin(share_of(c->right, c->answered), 0.95) : 0.95;
    for (size_t i = 0; i < c->curve.points.count; i++) {
        roc_point at = c->curve.points.items[i];
        if (share_of(at.inside + at.outside, documents) >= FIRST_COVERAGE)
            lowest = fmin(lowest, share_of(at.inside, at.inside + at.outside));
    }
    p.y.low = floor(20 * lowest) / 20;
    p.y.high = 1;
    html_put(h, "<div class=\"coverage\">");
    plot_begin(&p);
    if (c->answered) {
        plot_series(&p, MARK_POINTS, "c0 hollow", slice_of("the model's own answers"));
        plot_point(&p, share_of(c->answered, documents), share_of(c->right, c->answered));
    }
    plot_series(&p, MARK_LINE, "c0", slice_of("only the surest"));
    for (size_t i = 0; i < c->curve.points.count; i++) {
        roc_point at = c->curve.points.items[i];
        uint64_t answered = at.inside + at.outside;
        if (share_of(answered, documents) < next && i + 1 < c->curve.points.count)
            continue;
        plot_point(&p, share_of(answered, documents), share_of(at.inside, answered));
        next = share_of(answered, documents) + COVERAGE_STEP;
    }
    plot_end(&p, NULL);
    html_put(h, "</div>");
}

/* For a few levels of accuracy, the most that can be answered. */
static void show_levels(html *h, const test_result *result)
{
    static const int percents[] = {99, 98, 95, 90, 80};
    const roc_curve *curve = &result->coverage.curve;
    html_put(
        h, "<div><table class=\"classes\"><thead><tr><th>Accuracy wanted</th><th>Most that it can "
           "answer</th></tr></thead><tbody>\n");
    for (size_t level = 0; level < COUNT_OF(percents); level++) {
        uint64_t most = 0;
        for (const roc_point *p = curve->points.items;
             p < curve->points.items + curve->points.count; p++)
            if (100 * p->inside >= (uint64_t)percents[level] * (p->inside + p->outside))
                most = p->inside + p->outside;
        html_print(h, "<tr><td>%d%%</td><td>%s</td></tr>\n", percents[level],
                   html_percentage(h, (double)most, (double)result->outcome.documents));
    }
    html_put(h, "</tbody></table></div>\n");
}

void draw_coverage(html *h, const test_result *result)
{
    const coverage *c = &result->coverage;
    html_print(h,
               "<h2>What if it answers less?</h2>\n<p class=\"note\">The curve shows how often the "
               "likeliest label is right if the model answers only the documents that it is surest "
               "of. It now answers <b>%s</b>",
               html_percentage(h, (double)c->answered, (double)result->outcome.documents));
    if (c->answered)
        html_print(h, ", and is right on <b>%s</b> of those",
                   html_percentage(h, (double)c->right, (double)c->answered));
    html_put(h, ". <code>train --target-precision</code> moves it along the curve.</p>\n"
                "<div class=\"columns\">");
    draw_chart(h, result);
    show_levels(h, result);
    html_put(h, "</div>\n");
}
