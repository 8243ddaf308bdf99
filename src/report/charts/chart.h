/* Charts in inline SVG: axes, marks, and labels that keep out of each other's way. */
#pragma once

#include "report/html.h"

/* Narrow enough for its text to be legible when it is scaled to a phone. */
enum { CHART_WIDTH = 420, TALLEST_CHART = 420, CHART_CELL = 2 };

typedef enum axis_scale { AXIS_LINEAR, AXIS_SHARE, AXIS_RATE, AXIS_LOG, AXIS_ROWS } axis_scale;

typedef struct axis {
    const char *title;
    axis_scale scale;
    double low, high, step;
} axis;

/* With round ends that take in the range. */
axis linear_axis(const char *title, double low, double high, double least_step);
axis log_axis(const char *title, double high);

/* From 0 to 1, named in percent. */
axis share_axis(const char *title);

/* From 0 to 1 on a square-root scale, since most rates are small. */
axis rate_axis(const char *title);

/* Rows from the top, at 0, 1 and so on, with room for chart_row_name. */
axis row_axis(size_t rows);

typedef struct point {
    double x, y;
} point;

typedef struct chart {
    html *html;
    axis x, y;
    double left, right, top, bottom;
    point pen;
    bool has_pen;
    uint8_t taken[TALLEST_CHART / CHART_CELL][CHART_WIDTH / CHART_CELL];
} chart;

/* `description` is for those who cannot see the chart. */
void chart_begin(chart *c, html *h, const char *description, axis x, axis y, int height);
void chart_end(chart *c);

/* Where the values are drawn. All that follows takes such points. */
point chart_point(const chart *c, double x, double y);

/* A `look` is a list of classes of the style sheet. */
void chart_line_begin(chart *c, const char *look);
void chart_line_to(chart *c, point p);
void chart_line_end(chart *c);

/* Between these two the caller writes the dot's tooltip. */
void chart_dot_begin(chart *c, point p, double radius, const char *look);
void chart_dot_end(chart *c);

void chart_ring(chart *c, point p);

/* After all marks, and most important first: a label that finds no free room is left out. */
bool chart_label(chart *c, point p, slice text);
void chart_row_name(chart *c, size_t row, slice text);

/* An entry of a legend, which the caller ends with the words and </span>. */
void key_line(html *h, const char *look);
void key_dot(html *h, const char *look);
