/* One class against the rest, on some of a matrix's documents: all that a method may look at. Only
 * the terms that occur in those documents count, and they are renumbered in the same order. */
#pragma once

#include "score/score.h"
#include "select/dataset.h"
#include "select/incidence.h"
#include "select/term_groups.h"

typedef struct cached_weights {
    term_weights weights;
    weight_summary summary;
} cached_weights;

/* For one thread. Starts as zeros, and may be reused. */
typedef struct problem {
    const dataset *dataset;
    const sides *sides;
    const lnc_index *index; /* the dataset's; a caller may put a part of it here */
    counts counts;          /* with one class */
    class_counts class;
    vocabulary_bands bands;
    id_array term_of;     /* the problem's id of each matrix term, or NO_ID */
    id_array matrix_term; /* the inverse of term_of */

    /* Made when they are first needed. */
    bool has_incidence, has_rest_terms, has_weights;
    incidence incidence;
    ARRAY(uint8_t) side_of; /* by the matrix's row */
    id_array cache_slot;    /* by term: 1 + its index in `cache`, or 0 */
    ARRAY(cached_weights) cache;
    ARRAY(weight_run) runs;

    ARRAY(term_count) totals; /* scratch, by the matrix's term */
} problem;

/* Keeps only the matrix terms that `is_allowed` marks (NULL: all). `s` must outlive the problem. */
bool problem_make(task *t, problem *p, const dataset *d, const sides *s, const bool *is_allowed);
void problem_release(problem *p);

/* Returns how many threads may each hold a problem. */
size_t make_room_for_problems(task *t);

/* Makes p->incidence if need be. Without `any_sign` it may omit the terms that the class lacks,
 * which cannot be chosen; with many classes that is nearly all terms. */
bool problem_need_incidence(task *t, problem *p, bool any_sign);

/* Must precede problem_weights, which gathers a term's lnc weights. They last until its next call,
 * and are cached only if several scores need them, since they take much memory. */
bool problem_need_weights(task *t, problem *p);
const term_weights *problem_weights(problem *p, uint32_t term);

/* The incidence of other documents of the matrix, such as a test fold, by the problem's term ids.
 * The second leaves out all but the given terms. */
bool problem_project(task *t, const problem *p, const sides *s, incidence *in);
bool problem_project_some(task *t, const problem *p, const sides *s, const id_array *terms,
                          incidence *in);

static inline size_t problem_terms(const problem *p)
{
    return p->matrix_term.count;
}
