/* The charts of test's page, each set with its heading and the words that explain it. */
#pragma once

#include "classify/testing.h"
#include "report/html.h"

void draw_roc_curves(html *h, const test_result *result);
void draw_reliability(html *h, const test_result *result);

typedef struct share_range {
    double low, high;
} share_range;

/* Wilson's 95% interval for a share. */
share_range likely_shares(uint64_t part, uint64_t whole);
