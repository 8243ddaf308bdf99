/* Marching triangles: each cell of a grid is cut into two triangles, in which a contour is taken to
 * be straight. */
#include "report/charts/contours.h"

#include "base/sort.h"

#include <stdlib.h>

enum { CELLS = 100, SAMPLES = (CELLS + 1) * (CELLS + 1), MAX_LEVELS = 24 };

typedef struct sample {
    double x, y, value;
} sample;

typedef struct level {
    double value;
    point label;     /* the point of the contour that is nearest to the line x + y = 1 */
    double distance; /* of `label` from that line */
} level;

/* Chooses round values within the middle 95% of the samples, since a score may be unbounded at the
 * edges. Sorts `values`. */
static size_t choose_levels(double *values, level *levels)
{
    qsort(values, SAMPLES, sizeof *values, compare_reals);
    size_t first = SAMPLES / 40;
    double low = fmax(values[first], -1e300);
    double high = fmin(values[SAMPLES - 1 - first], 1e300);
    if (high - low <= 1e-9 * fabs(high) + 1e-300)
        return 0;
    double step = linear_axis("", 0, (high - low) / 2, 0).step;
    size_t count = 0;
    for (double start = ceil(low / step);
         count < MAX_LEVELS && (start + (double)count) * step <= high; count++)
        levels[count] = (level){(start + (double)count) * step + 0.0, .distance = INFINITY};
    return count;
}

/* Where the score equals `value` between p and q. Near a pole, linear interpolation would be far
 * off, so the edge is bisected first; except for scores of weights, which are defined only for
 * whole numbers of documents. */
static point crossing(const surface *s, sample p, sample q, double value)
{
    for (int i = 0; i < 4 && !s->scorer.score->of_weights; i++) {
        sample middle = {(p.x + q.x) / 2, (p.y + q.y) / 2, 0};
        middle.value = surface_value(s, middle.x, middle.y);
        *((middle.value < value) == (p.value < value) ? &p : &q) = middle;
    }
    double share = finite_ratio(value / 2 - p.value / 2, q.value / 2 - p.value / 2);
    return (point){p.x + share * (q.x - p.x), p.y + share * (q.y - p.y)};
}

static void cross_triangle(chart *c, const surface *s, const sample *const corners[3], level *l)
{
    c->has_pen = false;
    for (size_t i = 0; i < 3; i++) {
        const sample *p = corners[i];
        const sample *q = corners[(i + 1) % 3];
        if ((p->value < l->value) == (q->value < l->value))
            continue;
        point at = crossing(s, *p, *q, l->value);
        chart_line_to(c, chart_point(c, at.x, at.y));
        if (fabs(at.x + at.y - 1) < l->distance) {
            l->distance = fabs(at.x + at.y - 1);
            l->label = chart_point(c, at.x, at.y);
        }
    }
}

static void draw_level(chart *c, const surface *s, const sample *samples, level *l)
{
    chart_line_begin(c, l->value > 0 ? "contour" : l->value < 0 ? "contour below" : "contour zero");
    for (size_t i = 0; i < CELLS; i++)
        for (size_t j = 0; j < CELLS; j++) {
            const sample *p = samples + i * (CELLS + 1) + j;
            cross_triangle(c, s, (const sample *[]){p, p + 1, p + CELLS + 2}, l);
            cross_triangle(c, s, (const sample *[]){p, p + CELLS + 1, p + CELLS + 2}, l);
        }
    chart_line_end(c);
}

/* Writes each value on its contour, unless it would overlap the previous label. */
static void label_levels(chart *c, const level *levels, size_t count)
{
    for (size_t i = 0, last = count; i < count; i++) {
        point at = levels[i].label;
        if (isinf(levels[i].distance) || (last < count && fabs(at.x - levels[last].label.x) < 34 &&
                                          fabs(at.y - levels[last].label.y) < 13))
            continue;
        html_print(c->html, "<text class=\"label level\" x=\"%.1f\" y=\"%.1f\">%.10g</text>\n",
                   at.x, at.y + 4, levels[i].value);
        last = i;
    }
}

bool draw_contours(chart *c, const surface *s)
{
    sample *samples;
    double *values;
    if (!NEW(c->html->task, samples, SAMPLES) || !NEW(c->html->task, values, SAMPLES)) {
        c->html->failed = true;
        return false;
    }
    for (size_t i = 0, k = 0; i <= CELLS; i++)
        for (size_t j = 0; j <= CELLS; j++, k++) {
            samples[k] = (sample){(double)i / CELLS, (double)j / CELLS, 0};
            values[k] = samples[k].value = surface_value(s, samples[k].x, samples[k].y);
        }
    level levels[MAX_LEVELS];
    size_t count = choose_levels(values, levels);
    for (size_t i = 0; i < count; i++)
        draw_level(c, s, samples, &levels[i]);
    label_levels(c, levels, count);
    return count > 0;
}
