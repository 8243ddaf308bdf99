/* The charts of select's page. */
#pragma once

#include "report/html.h"
#include "select/selection.h"

/* The picks by their rates in the rest and in the class (Neu, section 4.5). With `shows_others`
 * they are of one class, whose other terms are drawn behind them. */
void draw_rate_plane(html *h, const counts *c, const pick *picks, size_t count, bool shows_others);

/* Occurrences against rank with the fit of Zipf's law, beside the words that explain it. */
void draw_zipf_plot(html *h, const counts *c, const pick_array *picks);

/* Style classes, each after a space. */
const char *pick_style(const pick *p);
