/* The state that the pairs: methods share (Neu, section 6.3). A pair is a document u of the class
 * and a document v of the rest. Its level is their Hamming distance on the chosen terms, or their
 * Hamming difference. A term in u alone moves it up; one in v alone moves it up too, or down for
 * the difference. Documents of the rest with one pattern share a row of levels. */
#pragma once

#include "select/method.h"

typedef struct pair_sample {
    sides sides;
    incidence incidence;
} pair_sample;

/* The problem's documents; past --max-pairs, a sample of them. NULL on failure. */
const incidence *pair_sample_draw(task *t, const selector *s, pair_sample *sample);
void pair_sample_release(pair_sample *sample);

/* Orders the candidates as ties go: by mu8, or mu4 for the difference, on all the documents. */
bool order_for_pairs(task *t, selector *s, bool is_difference);

typedef struct pair_levels {
    const incidence *in; /* the problem's, or its sample's */
    int32_t rest_step;   /* 1, or -1 for the difference */
    partition partition;
    int32_t *levels;       /* by pattern, then u */
    int32_t reach;         /* the number of chosen terms; no level is further from 0 */
    ARRAY(uint64_t) sizes; /* the pairs at each level, from -reach on */
    id_array order;        /* the candidates, as ties between them go; NO_ID once chosen */

    /* Of the term last given to pair_levels_look. */
    bool *class_has;     /* by u */
    uint32_t *rest_with; /* by pattern: its documents of the rest that have the term */
    id_array touched;    /* the patterns where that is not 0 */
} pair_levels;

typedef struct pair_objective {
    /* The place in `order` of the best term that is left. */
    bool (*find_best)(task *t, void *state, pair_levels *p, size_t *place);

    /* The objective's value, to be shown. */
    double (*value)(const void *state, const pair_levels *p);
    void *state;
    bool is_difference;
} pair_objective;

bool choose_by_pairs(task *t, selector *s, const pair_objective *objective);

void pair_levels_look(pair_levels *p, uint32_t term);

static inline uint64_t pairs_at(const pair_levels *p, int32_t level)
{
    return level < -p->reach || level > p->reach ? 0 : p->sizes.items[level + p->reach];
}

static inline const int32_t *levels_of(const pair_levels *p, size_t pattern_id)
{
    return p->levels + pattern_id * p->in->T;
}
