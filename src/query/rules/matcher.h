/* Scores a text by each rule. Each thread has its own matcher. */
#pragma once

#include "base/sort.h"
#include "query/rules/hits.h"
#include "text/passage.h"

typedef struct rule_result {
    double score;
    size_t first_span, span_count; /* in the matcher's `spans` */
    bool has_hits;
} rule_result;

typedef struct matcher {
    hit_finder finder;
    rule_result *results; /* by rule */
    keyed_array matched;  /* the values are the rules that hold: by score, then as in the file */
    span_array spans;     /* a stack: each expression leaves its own on top */
    keyed_array order;    /* scratch space for sorting spans */
    passage passage;
} matcher;

/* Call matcher_finish even if this fails. */
bool matcher_init(task *t, matcher *m, const rule_set *set);
void matcher_finish(matcher *m);

bool match_document(task *t, matcher *m, const document *d, text_faults *faults);

/* Where a rule first holds in the latest text; empty if it holds only by what is absent. It lasts
 * until the next call. */
bool matched_passage(task *t, matcher *m, uint32_t rule_id, slice *text);
