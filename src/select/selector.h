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

/* A term with a larger q-value is shown as weak. */
#define WEAK_Q 0.05

/* What a method asks of its candidates, beyond the settings. */
typedef struct admission {
    unsigned unit; /* of their tables, and so of their signs and q-values */
    bool any_sign, drops_weak, drops_hapaxes;
} admission;

typedef struct admitted_term {
    uint32_t term, group;
} admitted_term;

/* For one thread. Starts as zeros, and may be opened again. */
typedef struct selector {
    const selection_settings *settings;
    const counts *counts;
    problem *problem; /* NULL if there are only counts */
    term_groups groups;
    uint32_t class;
    uint64_t class_seed;
    random_stream random;

    /* In the other unit than that of the bands given. They are made if a method asks for it, and
     * then change places with `groups`. */
    bool has_spare_groups;
    term_groups spare_groups;
    vocabulary_bands spare_bands;

    bool any_sign, drops_weak, drops_hapaxes;
    bool has_admitted;
    ARRAY(admitted_term) admitted; /* by rising id; kept while the admission stays */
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

/* Regroups the terms if the unit changes. */
bool selector_use_admission(task *t, selector *s, admission a);

/* Whether the admission, --max-q and --min-class-df let the group's terms be chosen. */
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

/* Of a document of the class and one of the rest. */
static inline uint64_t selector_pairs(const selector *s)
{
    return s->groups.class->documents * (s->counts->documents - s->groups.class->documents);
}

static inline bool selector_is_done(const selector *s)
{
    return s->chosen.count >= s->k ||
           (s->stops_when_separated && s->separation.separated >= s->pairs_to_separate);
}
