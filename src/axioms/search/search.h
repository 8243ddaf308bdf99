/* Searches for the score that selects best: in a family of powers of the rates, or among the convex
 * combinations of a polytope's vertices.
 *
 * It searches on one half of the documents and tests on the other. All classes share that split:
 * one function serves them all, so a document that helped to choose it can test it for no class. */
#pragma once

#include "axioms/check/check.h"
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

/* By how much `found` beats `named` on the unseen folds, and the standard error of that. */
typedef struct lead {
    double mean, error;
} lead;

typedef struct score_search {
    /* The request. All other fields start zeroed. */
    struct {
        bool is_asked_for;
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
    shortlist_workspace *workspaces;
    real_array trial_f1;
    size_t tried;

    search_result found, named; /* the best of the family, and the best of the rivals */
    axiom_findings axioms;      /* of `found` with its sign, if it is from the powers */
    lead leads[YARDSTICKS];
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

/* Returns the results by method, then item; or NULL after a failure. The first call also makes the
 * shortlists. */
agreement *run_stage(task *t, score_search *s, search_stage stage, const method_array *methods);

/* An array of anything that `merit` takes. */
typedef struct candidates {
    const void *first;
    size_t size, count;
    merit_function *merit;
} candidates;

/* Gives each its f1_mean on the shortlists. `stage` is for the progress bar, or NULL. */
bool try_candidates(task *t, score_search *s, const candidates *all, const char *stage, double *f1);

/* search_polytope.c and search_powers.c: these set s->found to the best that they find. */
bool climb_polytope(task *t, score_search *s);
bool climb_powers(task *t, score_search *s);
