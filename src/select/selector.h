/* What a method works with: one class's candidate terms, their scores, and the list chosen so far.
 * A term's merit is its score, negated if lower is better, so that higher merit always wins. */
#pragma once

#include "select/partition.h"
#include "select/problem.h"
#include "select/top.h"

typedef struct chosen_term {
    uint32_t term;
    double score;
} chosen_term;

/* For one thread. Starts as zeros, and may be opened again. */
typedef struct selector {
    const selection_settings *settings;
    const counts *counts;
    problem *problem; /* NULL if there are only counts */
    term_groups groups;
    term_statistics facts;
    random_stream random;

    bool any_sign;
    size_t k;
    ARRAY(chosen_term) chosen;
    bool stops_when_separated;
    uint64_t pairs_to_separate;
    partition separation;

    top_terms top;
    id_array candidates;
    ARRAY(double) group_merits;
} selector;

/* Both group the class's terms and find their q-values. `s` keeps pointers to the arguments. */
bool selector_open_counts(task *t, selector *s, const counts *c, const vocabulary_bands *bands,
                          uint32_t class);
bool selector_open_problem(task *t, selector *s, problem *p, random_stream random);
void selector_release(selector *s);

/* Whether the sign, --max-q and --min-class-df let the group's terms be chosen. */
bool selector_admits(const selector *s, const term_group *group);

/* Both fill `candidates` with the admitted terms: by rising id, or by falling merit. */
bool selector_list_candidates(task *t, selector *s);
bool selector_order_candidates(task *t, selector *s, const scorer *by);

/* Must precede term_merit with that score. For a score of the 2x2 table it fills `group_merits`. */
bool selector_use_score(task *t, selector *s, const scorer *by);
double term_merit(const selector *s, const scorer *by, uint32_t term);

/* The merit of a binary feature that is in a of the class's documents and b of the rest's. */
double feature_merit(const selector *s, const scorer *by, uint32_t term, uint32_t a, uint32_t b);

/* Leaves the best `count` candidates in `top`, best first. */
bool selector_rank(task *t, selector *s, const scorer *by, size_t count);

/* Appends the term to `chosen`, with the score to show for it. */
bool selector_choose(task *t, selector *s, uint32_t term, double value);

static inline bool selector_is_done(const selector *s)
{
    return s->chosen.count >= s->k ||
           (s->stops_when_separated && s->separation.separated >= s->pairs_to_separate);
}
