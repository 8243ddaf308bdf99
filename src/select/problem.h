/* One class against the rest, on some of a matrix's documents: all that a method may look at. Its
 * terms are those of its documents, numbered anew in the same order. */
#pragma once

#include "corpus/incidence.h"
#include "score/score.h"
#include "select/dataset.h"
#include "select/term_groups.h"

typedef struct weighed_term {
    term_weights weights;
    weight_summary summary;
} weighed_term;

/* It starts as zeros, and may be made again. */
typedef struct problem {
    const dataset *dataset;
    const sides *sides;
    counts counts; /* with one class */
    class_counts class;
    vocabulary_bands bands;
    id_array term_of;     /* by the matrix's term: ours, or NO_ID */
    id_array matrix_term; /* by ours */

    /* Made when they are first needed. */
    bool has_incidence, has_rest_terms, has_weights;
    incidence incidence;
    ARRAY(uint8_t) side_of; /* by the matrix's row */
    id_array weighed_at;    /* by term: 1 + its place in `weighed`, or 0 */
    ARRAY(weighed_term) weighed;
    ARRAY(weight_run) runs;

    ARRAY(term_count) totals; /* scratch, by the matrix's term */
} problem;

/* `is_allowed`, by the matrix's term, may be NULL. `s` must outlast the problem. */
bool problem_make(task *t, problem *p, const dataset *d, const sides *s, const bool *is_allowed);
void problem_release(problem *p);

/* Unless `any_sign`, no term that the class lacks can be chosen, and those may be left out. With
 * many classes that is nearly all of them. */
bool problem_need_incidence(task *t, problem *p, bool any_sign);

/* Makes room for problem_weights, which gathers a term's when they are first asked for. */
bool problem_need_weights(task *t, problem *p);
const term_weights *problem_weights(problem *p, uint32_t term);

/* Other documents of the matrix, in the problem's terms. */
bool problem_project(task *t, const problem *p, const sides *s, incidence *in);

/* The same, as if the documents had none but these terms. */
bool problem_project_some(task *t, const problem *p, const sides *s, const id_array *terms,
                          incidence *in);

static inline size_t problem_terms(const problem *p)
{
    return p->matrix_term.count;
}
