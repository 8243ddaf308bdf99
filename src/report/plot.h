/* Ordinary charts. The page gets a table of the figures, from which assets/plot.js draws the axes,
 * the marks, a legend, labels that avoid each other, and a tooltip. */
#pragma once

#include "report/html.h"

/* On an axis of SCALE_NAMES a point stands at its label, and its number is ignored. */
typedef enum plot_scale { SCALE_LINEAR, SCALE_LOG, SCALE_SQRT, SCALE_NAMES } plot_scale;

typedef struct plot_axis {
    const char *title; /* markup */
    plot_scale scale;
    bool is_share;    /* 0.5 is shown as 50% */
    double low, high; /* if they are equal, the axis fits the points */
} plot_axis;

typedef struct plot {
    html *html;
    const char *description; /* markup, for screen readers */
    plot_axis x, y;
    bool is_square;
    bool has_intervals; /* on the y axis, or on the x axis if y has names */

    bool has_series, has_gap; /* plot.c's own */
} plot;

/* An area is a polygon. The labels of points are drawn; all others show only in the tooltip. */
typedef enum plot_mark { MARK_LINE, MARK_POINTS, MARK_SPECKS, MARK_BARS, MARK_AREA } plot_mark;

void plot_begin(plot *p);

/* The points that follow belong to this series. Earlier series lie on top, and get labels first.
 * `style` has classes of assets/plot.css: a colour (c0 to c5, grey, ink), and for a line perhaps
 * thin, dashed or dotted. A series with a name is in the legend, unless it is unlisted. The labels
 * of unlabelled points show only in the tooltip. A guide has no tooltip and no visible figures. */
void plot_series(plot *p, plot_mark mark, const char *style, slice name);

/* One of six styles whose lines differ in more than colour, followed by `more`. */
phrase nth_style(size_t index, const char *more);

/* A figure that is not finite is left blank, and is not drawn. */
void plot_point(plot *p, double x, double y);
void plot_labelled(plot *p, double x, double y, slice label);
void plot_interval(plot *p, double x, double y, slice label, double low, double high);

/* The line does not join the next point to the last. */
void plot_gap(plot *p);

/* `caption` is markup, or NULL. */
void plot_end(plot *p, const char *caption);
