/* One thread's view of one class, and the list that a method is choosing for it. */
#pragma once

#include "select/partition.h"
#include "select/problem.h"
#include "select/top.h"

typedef struct choice {
    uint32_t term;
    double score;
} choice;

/* It starts as zeros, and may be opened again. */
typedef struct selector {
    const selection_settings *settings;
    const counts *counts;
    problem *problem; /* NULL if there are only counts */
    term_groups groups;
    term_facts facts;
    random_stream random;

    bool any_sign;
    size_t k;
    ARRAY(choice) chosen;
    bool stops_when_separated;
    uint64_t pairs_to_separate;
    partition separation;

    top_terms top;
    id_array candidates;
    ARRAY(double) group_merits;
} selector;

bool selector_open_counts(task *t, selector *s, const counts *c, const vocabulary_bands *bands,
                          uint32_t class);
bool selector_open_problem(task *t, selector *s, problem *p, random_stream random);
void selector_release(selector *s);

/* Whether the sign, --max-q and --min-class-df let the group's terms be chosen. */
bool selector_admits(const selector *s, const term_group *group);

/* Lists all such terms in `candidates`, in rising order. */
bool selector_list_candidates(task *t, selector *s);

/* Lists them from the best by the score to the worst. */
bool selector_order_candidates(task *t, selector *s, const scorer *by);

/* Readies term_merit for a score. For a table score it fills `group_merits`. */
bool selector_use_score(task *t, selector *s, const scorer *by);
double term_merit(const selector *s, const scorer *by, uint32_t term);

/* Of a feature that is in a of the class's documents and b of the rest's, once in each. */
double feature_merit(const selector *s, const scorer *by, uint32_t term, uint32_t a, uint32_t b);

/* Leaves the best `count` candidates in `top`, in order. */
bool selector_rank(task *t, selector *s, const scorer *by, size_t count);

bool selector_choose(task *t, selector *s, uint32_t term, double value);

static inline bool selector_is_done(const selector *s)
{
    return s->chosen.count >= s->k ||
           (s->stops_when_separated && s->separation.separated >= s->pairs_to_separate);
}
