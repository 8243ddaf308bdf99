/* A score's contour lines over the unit square. */
#pragma once

#include "axioms/check/surface.h"
#include "report/charts/chart.h"

/* Into a chart whose axes run from 0 to 1. False if there is none to draw, or on failure. */
bool draw_contours(chart *c, const surface *s);
