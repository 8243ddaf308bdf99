/* The greedy loop that the pairs: methods share (Neu, section 6.3). A pair is a document u of the
 * class and a document v of the rest. Its level is their Hamming distance on the chosen terms, or
 * their Hamming difference. A term in u alone raises the level by 1; a term in v alone raises the
 * distance, but lowers the difference. Documents of the rest with the same pattern (see
 * partition.h) share one row of levels, so a step costs O(T * patterns). */
#pragma once

#include "select/methods/families.h"

/* The incidence of the problem's documents; past --max-pairs, of a sample. NULL on failure. */
const incidence *pair_documents(task *t, const selector *s);

/* Sorts the candidates into the order that breaks ties: by mu8, or by mu4 for the difference. */
bool order_for_pairs(task *t, selector *s, bool is_difference);

typedef struct pair_levels {
    const incidence *in; /* from pair_documents */
    int32_t rest_step;   /* 1, or -1 for the difference */
    partition partition;
    int32_t *levels;           /* by pattern, then u */
    int32_t max_level;         /* the number of chosen terms; no level is further from 0 */
    ARRAY(uint64_t) histogram; /* the number of pairs at each level, from -max_level on */
    id_array order;            /* the candidates, from order_for_pairs; NO_ID once chosen */

    /* These describe the term last given to pair_levels_load_term. */
    bool *class_has;     /* by u */
    uint32_t *rest_with; /* by pattern: how many of its documents have the term */
    id_array touched;    /* the patterns where rest_with is not 0 */
} pair_levels;

typedef struct pair_objective {
    /* Finds the index in p->order of the best unchosen term. */
    bool (*find_best)(task *t, void *state, pair_levels *p, size_t *index);

    /* The objective's current value, which is shown as the latest term's score. */
    double (*value)(const void *state, const pair_levels *p);
    void *state;
    bool is_difference;
} pair_objective;

bool choose_by_pairs(task *t, selector *s, const pair_objective *objective);

void pair_levels_load_term(pair_levels *p, uint32_t term);

static inline uint64_t pairs_at(const pair_levels *p, int32_t level)
{
    return level < -p->max_level || level > p->max_level ? 0
                                                         : p->histogram.items[level + p->max_level];
}

static inline const int32_t *levels_of(const pair_levels *p, size_t pattern_id)
{
    return p->levels + pattern_id * p->in->T;
}
