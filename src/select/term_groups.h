/* One class's terms, grouped by their 2x2 table. A vocabulary has far fewer distinct tables than
 * terms, so scores and q-values are computed for the groups. Terms that the class lacks are grouped
 * once for all classes, and cost a class nothing each. */
#pragma once

#include "base/sort.h"
#include "corpus/counts.h"
#include "select/settings.h"

/* The terms that --min-df and --max-df leave, by the number of documents that have them. */
typedef struct vocabulary_bands {
    const selection_settings *settings;
    size_t term_count;
    uint64_t tokens;   /* of all terms, those left out too */
    uint32_t *band_of; /* by term; NO_ID for one that is left out */
    uint32_t *terms;   /* band after band, each in rising order */
    id_array ends;     /* of the bands in `terms` */
} vocabulary_bands;

bool bands_make(task *t, const counts *c, const selection_settings *settings,
                vocabulary_bands *bands);
void bands_release(vocabulary_bands *bands);

/* Fails, and names the option, if the bands would be empty. */
bool check_terms_are_left(task *t, const counts *c, const selection_settings *settings);

/* The numbers of documents that --min-df and --max-df admit. */
typedef struct df_range {
    double least, most;
} df_range;

df_range admitted_range(const selection_settings *settings, const counts *c);

typedef struct term_group {
    uint32_t a, b;
    uint32_t size;
    uint32_t span; /* of `terms`; if a is 0, that includes terms of other groups */
    const uint32_t *terms;
    double q;
} term_group;

typedef struct term_groups {
    uint64_t T, F;
    ARRAY(term_group) groups;

    const class_counts *class;
    const keyed_array *other_bands, *other_tables; /* see whole_corpus; or NULL */
    const vocabulary_bands *bands;
    uint32_t *place_of; /* by term: 1 + its place among the class's terms, or 0 */
    id_array group_at;  /* by such a place */
    id_array band_groups, members;
    keyed_array scratch;
} term_groups;

/* `g` starts as zeros, and may be used again for another class of the same counts. */
bool groups_make(task *t, const counts *c, const vocabulary_bands *bands, size_t class,
                 term_groups *g);
void groups_release(term_groups *g);

/* G-test, then Benjamini and Hochberg's adjustment over all the terms in the bands, and the others
 * of the whole corpus. */
bool groups_find_q_values(task *t, term_groups *g);

/* For a term in the bands. */
static inline uint32_t group_of(const term_groups *g, uint32_t term)
{
    uint32_t place = g->place_of[term];
    return place ? g->group_at.items[place - 1] : g->band_groups.items[g->bands->band_of[term]];
}

/* Whether a term within the group's span is its own. */
static inline bool group_has(const term_groups *g, const term_group *group, uint32_t term)
{
    return group->a || !g->place_of[term];
}

/* The sign of x - y. */
static inline int group_sign(const term_groups *g, const term_group *group)
{
    return (group->a * g->F > group->b * g->T) - (group->a * g->F < group->b * g->T);
}
