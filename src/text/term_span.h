/* Finds the part of a text that gave a term. The analyzer keeps no positions, and a stem or an
 * n-gram need not resemble its source, so ever shorter pieces of the text are analyzed again. */
#pragma once

#include "text/analyzer.h"

/* `term` is one of the analyzer's ids; its `terms` are overwritten. `span` is empty if the term is
 * missing, or if its words are too far apart to be shown. */
bool find_term_span(task *t, analyzer *a, slice text, uint32_t term, slice *span);
