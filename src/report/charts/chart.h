/* Charts in inline SVG: axes, marks, and labels that avoid each other. All strings but slices are
 * markup. A `css_class` lists classes of assets/page.css. */
#pragma once

#include "report/html.h"

/* Narrow enough for its text to be legible when it is scaled to a phone. */
enum { CHART_WIDTH = 420, MAX_CHART_HEIGHT = 420, CHART_CELL = 2 };

typedef enum axis_scale { AXIS_LINEAR, AXIS_SHARE, AXIS_RATE, AXIS_LOG, AXIS_ROWS } axis_scale;

typedef struct axis {
    const char *title;
    axis_scale scale;
    double low, high, step;
} axis;

/* The linear axis widens the range to round numbers; the logarithmic axis starts at 1. */
axis linear_axis(const char *title, double low, double high, double min_step);
axis log_axis(const char *title, double high);

/* Both run from 0 to 100%. The rate axis has a square-root scale, since most rates are small. */
axis share_axis(const char *title);
axis rate_axis(const char *title);

/* Rows from the top, at 0, 1 and so on, with a margin for chart_row_name. */
axis row_axis(size_t rows);

typedef struct point {
    double x, y;
} point;

typedef struct chart {
    html *html;
    axis x, y;
    double left, right, top, bottom;
    point pen; /* the end of the line being drawn */
    bool has_pen;
    /* What each cell of the chart holds, so that labels can avoid it. */
    uint8_t occupied[MAX_CHART_HEIGHT / CHART_CELL][CHART_WIDTH / CHART_CELL];
} chart;

/* `description` is for screen readers. `after` is the markup that follows the chart. */
void chart_begin(chart *c, html *h, const char *description, axis x, axis y, int height);
void chart_end(chart *c, const char *after);

/* Converts values to pixels, clamped to the axes. The functions below take such points. */
point chart_point(const chart *c, double x, double y);

void chart_line_begin(chart *c, const char *css_class);
void chart_line_to(chart *c, point p);
void chart_line_end(chart *c);
void chart_segment(chart *c, const char *css_class, point from, point to);

/* `tooltip` is a printf format. */
void chart_dot(chart *c, point p, double radius, const char *css_class, const char *tooltip, ...)
    PRINTF_LIKE(5);
void chart_ring(chart *c, point p);

/* Call this after drawing all marks, for the most important label first. A label that finds no free
 * space is left out, and the result is false. */
bool chart_label(chart *c, point p, slice text);
void chart_row_name(chart *c, size_t row, slice text);

/* An entry of a legend: a sample of a line or a dot, and a label, which is a printf format. */
typedef enum legend_mark { LEGEND_LINE, LEGEND_DOT } legend_mark;
void legend_entry(html *h, legend_mark mark, const char *css_class, const char *label, ...)
    PRINTF_LIKE(4);
