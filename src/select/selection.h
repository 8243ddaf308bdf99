/* The terms that a method chooses for the classes of a corpus. */
#pragma once

#include "select/method.h"

/* A term with a larger q-value is shown as weak. */
#define WEAK_Q 0.05

typedef struct pick {
    uint32_t class, term;
    uint32_t a, b, T, F;
    int sign;
    double score, q;
    double p;        /* Wilcoxon's, for lnc-auc */
    double merit;    /* the score, turned so that higher is better */
    double strength; /* the length of its bar: 0 for a term that tells nothing */
} pick;

typedef ARRAY(pick) pick_array;

/* In the order of the option's choices. */
enum { COMBINE_TURNS, COMBINE_MAX, COMBINE_MEAN };

typedef struct selection_request {
    selection_settings settings;
    method method;
    size_t k; /* SIZE_MAX: as many as it takes to separate */
    bool is_shared;
    unsigned combine; /* for a shared list */
    bool is_joint;    /* `forward` chooses the shared list for all classes at once */
    bool stops_when_separated;
    bool needs_documents; /* counts alone will not do */
} selection_request;

typedef struct selection {
    selection_request request; /* as it was carried out, which may be by FALLBACK_METHOD */
    pick_array picks;          /* class after class, each best first; or the shared list */
} selection;

/* What chooses a joint list in place of `forward` when the classes are too many. */
#define FALLBACK_METHOD "info-gain"

/* `d` holds `c`, and may be NULL unless the request needs documents. */
bool select_terms(task *t, const counts *c, const dataset *d, const selection_request *request,
                  selection *result);

/* Says so if a pairs: method sees only a sample of some class. `folds` is 0 if none is held out. */
void note_sampled_pairs(task *t, const counts *c, const selection_settings *settings,
                        const id_array *classes, size_t folds);
