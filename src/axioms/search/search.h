/* Searches the convex combinations of a polytope's vertices for the score that selects best.
 *
 * It searches on one half of the documents and tests on the other. All classes share that split:
 * one function serves them all, so a document that helped to choose it can test it for no class. */
#pragma once

#include "axioms/polytope/polytope.h"
#include "axioms/search/shortlist.h"
#include "select/method.h"

/* The three cross-validations: within the searched half; testing on folds of the unseen half and
 * training on all other documents; and on the folds that `compare` would make of all documents. */
typedef enum search_stage { STAGE_SEARCHED, STAGE_UNSEEN, STAGE_ALL, STAGES } search_stage;

typedef struct search_result {
    method method;
    double f1[STAGES];
} search_result;

typedef struct score_search {
    /* The request. All other fields start zeroed. */
    struct {
        unsigned last_axiom, degree, grid;
    } polytope;
    selection_settings selection;
    text_request terms;
    text_list rivals; /* none: every score that `termsift methods` lists */
    size_t K, folds;  /* K terms are selected for each class */

    dataset dataset;
    id_array classes;
    uint32_t *is_unseen; /* by document: its half, 0 or 1 */

    vertex_matrix vertices;
    shortlist *shortlists; /* by item, on the searched half */

    search_result found, named; /* the best polynomial, and the best of the rivals */
    double lead, lead_error; /* of `found` on the unseen folds: the mean, and its standard error */
} score_search;

/* An item is one fold of one class. Items are numbered by class, then fold. */
static inline size_t search_items(const score_search *s)
{
    return s->classes.count * s->folds;
}

/* Reads the data and runs the steps below. The results lie in the task's pool. */
bool search_scores(task *t, const input *in, score_search *s);

/* search_folds.c: halves the documents, and drops the classes that are then too small. */
bool halve_documents(task *t, score_search *s);

/* Returns each method's f1_mean by item, then method; or NULL after a failure. The searched stage
 * also makes the shortlists. */
double *run_stage(task *t, score_search *s, search_stage stage, const method_array *methods);

/* The mean of one method in such an array. */
double mean_over_items(const score_search *s, const double *f1, size_t methods, size_t m);

/* search_climb.c: sets s->found to the best combination that it finds, as a poly: method. */
bool climb_polytope(task *t, score_search *s);
