/* The search among convex combinations of a polytope's vertices for the score that selects best.
 *
 * The documents are halved once, for all classes: one function serves them all, so a document that
 * it was chosen on for one class could not judge it for another. */
#pragma once

#include "axioms/polytope/polytope.h"
#include "select/method.h"

/* The folds of the searched half; those of the unseen half, each trained on all other documents;
 * and those that `compare` would make of all documents. */
typedef enum search_stage { STAGE_SEARCHED, STAGE_UNSEEN, STAGE_ALL, STAGES } search_stage;

typedef struct contender {
    method method;
    double f1[STAGES];
    double *unseen_folds; /* each over classes */
} contender;

typedef struct shortlist shortlist;

typedef struct score_search {
    /* The request; all else starts as zeros. */
    polytope_request polytope;
    selection_settings selection;
    text_request terms;
    text_list rivals; /* none: every score that `termsift methods` lists */
    size_t K, folds;

    dataset dataset;
    id_array classes;
    uint32_t *is_unseen; /* by document: its half, 0 or 1 */

    vertex_matrix vertices;
    shortlist *shortlists; /* by class, then fold of the searched half */

    contender found, named;
    double lead, lead_error; /* of `found` on the unseen folds: the mean, and its standard error */
} score_search;

static inline size_t search_items(const score_search *s)
{
    return s->classes.count * s->folds;
}

/* search.c: reads the data, and runs the steps below. */
bool search_scores(task *t, const input *in, score_search *s);

/* search_folds.c: halves the documents, and drops the classes that are then too small. */
bool halve_documents(task *t, score_search *s);

/* Gives each method's f1_mean by item, then method. The searched stage also makes the shortlists.
 */
double *run_stage(task *t, score_search *s, search_stage stage, const method_array *methods);

/* search_climb.c: appends the best combination that it finds, as poly:..., and gives its f1_mean.
 */
bool climb_polytope(task *t, const score_search *s, buffer *method_name, double *f1);
