/* The charts of compare's page, each set with its heading and the words that explain it. */
#pragma once

#include "base/sort.h"
#include "evaluate/comparison.h"
#include "report/html.h"

void draw_trade_offs(html *h, const comparison *c);
void draw_curves(html *h, const comparison *c);
void draw_spreads(html *h, const comparison *c);

/* The places of the compared classes, from the lowest value up. */
bool sort_classes_by(task *t, const comparison *c, const method_result *r, criterion by,
                     keyed_array *sorted);

/* The criteria that order the methods, in the page's words. */
typedef struct goal {
    criterion criterion;
    const char *title, *meaning;
} goal;

enum { PAGE_GOALS = 4 };
extern const goal page_goals[PAGE_GOALS];
