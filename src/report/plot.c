#include "report/plot.h"

#include <math.h>

static void put_heading(html *h, const char *name, const plot_axis *a)
{
    static const char *const scales[] = {"linear", "log", "sqrt", "names"};
    html_print(h, "<th class=\"%s%s\" data-scale=\"%s\" data-low=\"%g\" data-high=\"%g\"%s>%s</th>",
               name, a->scale == SCALE_NAMES ? " name" : "", scales[a->scale], a->low, a->high,
               a->is_share ? " data-share" : "", a->title ? a->title : "");
}

void plot_begin(plot *p)
{
    html *h = p->html;
    html_use_charts(h);
    p->has_series = p->has_gap = false;
    html_print(h,
               "<figure class=\"plot%s\" data-description=\"%s\"><details><summary>The figures"
               "</summary><div tabindex=\"0\"><table><thead><tr>",
               p->is_square ? " square\" data-shape=\"square" : "", p->description);
    /* The first column has the labels, so an axis of names is its heading. */
    bool has_rows = p->y.scale == SCALE_NAMES;
    if (!has_rows && p->x.scale != SCALE_NAMES)
        html_put(h, "<td></td>");
    put_heading(h, has_rows ? "y" : "x", has_rows ? &p->y : &p->x);
    put_heading(h, has_rows ? "x" : "y", has_rows ? &p->x : &p->y);
    html_print(h, "%s</tr></thead>\n", p->has_intervals ? "<th>From</th><th>To</th>" : "");
}

void plot_series(plot *p, plot_mark mark, const char *style, slice name)
{
    static const char *const marks[] = {"line", "points", "specks", "bars", "area"};
    html *h = p->html;
    html_print(h, "%s<tbody data-mark=\"%s\" data-style=\"%s\">", p->has_series ? "</tbody>\n" : "",
               marks[mark], style);
    p->has_series = true;
    int figures = (p->x.scale != SCALE_NAMES) + (p->y.scale != SCALE_NAMES) + 2 * p->has_intervals;
    if (name.size)
        html_print(h, "<tr class=\"series\"><th colspan=\"%d\">%s</th></tr>", 1 + figures,
                   html_bdi(h, name));
}

phrase nth_style(size_t index, const char *more)
{
    static const char *const styles[] = {"c0",        "c1",        "c2 dashed",
                                         "c3 dotted", "c4 dashed", "c5 dotted"};
    phrase style;
    snprintf(style.text, sizeof style.text, "%s %s", styles[index % COUNT_OF(styles)], more);
    return style;
}

static void put_figure(html *h, const char *name, const plot_axis *a, double value)
{
    if (a->scale == SCALE_NAMES)
        return;
    html_print(h, "<td class=\"%s\">", name);
    if (isfinite(value) && a->is_share)
        html_print(h, "%.4g%%", 100 * value);
    else if (isfinite(value))
        html_print(h, fabs(value) >= 1e5 && fabs(value) < 1e15 ? "%.0f" : "%.5g", value);
    html_put(h, "</td>");
}

void plot_interval(plot *p, double x, double y, slice label, double low, double high)
{
    html *h = p->html;
    html_print(h, "<tr%s><td%s>%s</td>", p->has_gap ? " class=\"gap\"" : "",
               label.size ? " class=\"name\"" : "", html_escaped(h, label));
    p->has_gap = false;
    put_figure(h, "x", &p->x, x);
    put_figure(h, "y", &p->y, y);
    if (p->has_intervals) {
        const plot_axis *values = p->y.scale == SCALE_NAMES ? &p->x : &p->y;
        put_figure(h, "low", values, low);
        put_figure(h, "high", values, high);
    }
    html_put(h, "</tr>\n");
}

void plot_labelled(plot *p, double x, double y, slice label)
{
    plot_interval(p, x, y, label, NAN, NAN);
}

void plot_point(plot *p, double x, double y)
{
    plot_labelled(p, x, y, slice_of(""));
}

void plot_gap(plot *p)
{
    p->has_gap = true;
}

void plot_end(plot *p, const char *caption)
{
    html_print(p->html, "%s</table></div></details>", p->has_series ? "</tbody>" : "");
    if (caption)
        html_print(p->html, "<figcaption>%s</figcaption>", caption);
    html_put(p->html, "</figure>\n");
}
