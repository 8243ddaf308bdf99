/* Term weights in the notation of Salton and Buckley's SMART system, such as ltc. */
#pragma once

#include "base/task.h"

typedef struct weighting {
    char frequency; /* n: count; l: 1 + ln count; a: 0.5 + 0.5 count / largest; b: 1 */
    char rarity;    /* n: 1; t: ln(documents / documents with the term) */
    char length;    /* n: as it is; c: scaled to unit length */
} weighting;

typedef struct weighted_term {
    uint32_t term;
    double weight;
} weighted_term;

bool weighting_parse(task *t, const char *triple, weighting *w);

/* Turns one document's counts into weights. `idf` is by term, and needed only for `t`. */
void weigh(weighting w, const double *idf, weighted_term *terms, size_t count);
