/* The charts of the page of `compare`. Each draw_ function writes a section, with its notes. */
#pragma once

#include "base/sort.h"
#include "evaluate/comparison.h"
#include "report/html.h"

void draw_trade_offs(html *h, const comparison *c);
void draw_curves(html *h, const comparison *c);
void draw_spreads(html *h, const comparison *c);

/* Replaces `sorted` with indexes into c->classes, keyed by the method's value, the lowest first. */
bool sort_classes_by(task *t, const comparison *c, const method_result *r, criterion by,
                     keyed_array *sorted);

/* The criteria that order the methods, in the page's words. */
typedef struct charted_criterion {
    criterion criterion;
    const char *title, *meaning;
} charted_criterion;

enum { CHARTED_CRITERIA = 4 };
extern const charted_criterion charted[CHARTED_CRITERIA];
