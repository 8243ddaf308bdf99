/* The greedy loop that the pairs: methods share (Neu, section 6.3). A pair is a document u of the
 * class and a document v of the rest. Its level is their Hamming distance on the chosen terms, or
 * their Hamming difference. A term in u alone raises the level by 1; a term in v alone raises the
 * distance, but lowers the difference.
 *
 * The levels form a table, in which like documents share a row (the rest's) or a column (the
 * class's). The difference depends only on how many chosen terms each document has, so that number
 * is its row or column. For the distance, a row is a pattern (see partition.h), and a column is one
 * document. */
#pragma once

#include "select/methods/families.h"

/* The incidence of the problem's documents; past --max-pairs, of a sample. NULL on failure. */
const incidence *pair_documents(task *t, const selector *s);

/* Sorts the candidates into the order that breaks ties: by mu8, or by mu4 for the difference. */
bool order_for_pairs(task *t, selector *s, bool is_difference);

/* The rows of the table, or its columns. */
typedef struct table_lines {
    size_t count;
    uint32_t *sizes;  /* in documents; some may be 0 */
    uint32_t *with;   /* how many of them have the term last given to pair_levels_load_term */
    id_array touched; /* the lines where `with` is not 0 */
} table_lines;

typedef struct pair_levels {
    const incidence *in; /* from pair_documents */
    bool is_difference;
    table_lines rows, columns;
    uint32_t *line_of;         /* by document: its row or column */
    int32_t *levels;           /* see levels_of */
    int32_t max_level;         /* the number of chosen terms; no level is further from 0 */
    ARRAY(uint64_t) histogram; /* the number of pairs at each level, from -max_level on */
    id_array reached;          /* for the distance, by level and column: the pairs at or above it */
    size_t top_distance;       /* of any pair */
    id_array order;            /* the candidates, from order_for_pairs; NO_ID once chosen */
    id_array scratch;          /* has room for a number for each row or column */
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

static inline id_span touched_lines(const table_lines *lines)
{
    return (id_span){lines->touched.items, lines->touched.count};
}

/* Those where no document has the loaded term. They are kept in `scratch`. */
id_span untouched_lines(pair_levels *p, const table_lines *lines);

static inline uint64_t pairs_at(const pair_levels *p, int32_t level)
{
    return level < -p->max_level || level > p->max_level ? 0
                                                         : p->histogram.items[level + p->max_level];
}

/* For the distance: how many of the column's pairs are at a level up to top_distance. */
static inline uint32_t column_pairs_at(const pair_levels *p, size_t column, size_t level)
{
    const uint32_t *reached = p->reached.items + level * p->in->T + column;
    return reached[0] - reached[p->in->T];
}

/* A row's levels, by column. Those of the difference are a stretch of ..., -1, 0, 1, ... */
static inline const int32_t *levels_of(const pair_levels *p, size_t row)
{
    return p->is_difference ? p->levels - row : p->levels + row * p->in->T;
}

/* What a term in v alone adds to the level. */
static inline int32_t rest_step(const pair_levels *p)
{
    return p->is_difference ? -1 : 1;
}
