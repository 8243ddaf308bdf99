/* The charts of the page of `select`. */
#pragma once

#include "report/explorer/explored_terms.h"
#include "report/html.h"

/* The heading and the text that go before the planes. */
void explain_rate_planes(html *h, const selection_request *request);

/* Plots the picks by their rates in the rest and in the class (Neu, section 4.5). If `others` is
 * not NULL, all picks must be of one class, whose commonest terms are drawn behind them. */
void draw_rate_plane(html *h, const explored_terms *others, const pick *picks, size_t count);

/* Occurrences against rank with the fit of Zipf's law, beside the words that explain it. */
void draw_zipf_plot(html *h, const counts *c, const pick_array *picks);
