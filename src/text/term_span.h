/* Finds the stretch of a text that gave a term. The analyzer keeps no positions, and a stem or an
 * n-gram need not resemble its source, so the analyzer itself is asked about ever shorter pieces.
 */
#pragma once

#include "text/analyzer.h"

/* `term` is an id of the analyzer, whose latest terms are lost. `span` is empty if the term is
 * missing, or its words are too far apart to be shown. */
bool find_term_span(task *t, analyzer *a, slice text, uint32_t term, slice *span);
