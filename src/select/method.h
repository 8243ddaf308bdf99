/* Methods, as users name them: a score, or a family and what follows its colon. A new family is a
 * file of its own and a row in method.c. */
#pragma once

#include "select/selector.h"

typedef struct method method;

typedef struct method_family {
    const char *name;

    /* `argument` has NULL data if there was no colon. */
    bool (*parse)(task *t, slice argument, method *m);

    /* Calls selector_choose until the selector is done, or has no candidate left. */
    bool (*choose)(task *t, const method *m, selector *s);
    bool needs_documents;
    const char *score_meaning;

    /* For `termsift methods`. */
    const char *example, *formula, *use;
} method_family;

struct method {
    const char *name; /* as typed */
    const method_family *family;
    ARRAY(scorer) scorers;
    double smoothing; /* as in selection_settings */
    double alpha;     /* of pairs:phi; 0 is the limit `eps` */
    bool any_sign, needs_documents, needs_weights;
};

typedef ARRAY(method) method_array;

/* Through all families but that of plain scores; NULL after the last. */
const method_family *family_at(size_t index);

bool method_parse(task *t, slice name, const selection_settings *settings, method *m);

/* Also accepts the names of lists: study and default. Repeats are left out. */
bool methods_parse(task *t, const text_list *names, const selection_settings *settings,
                   method_array *methods);
bool methods_take_any_sign(const method_array *methods);
bool methods_need_weights(const method_array *methods);

/* For a family's `parse`. */
bool method_add_score(task *t, slice name, method *m);

/* Leaves up to k terms in s->chosen. */
bool method_run(task *t, const method *m, selector *s, size_t k);

/* The method's score, if it is nothing more; else NULL. */
const scorer *method_plain_score(const method *m);

/* The score on whose scale the method's own scores are, if there is one; else NULL. */
const scorer *method_own_score(const method *m);

bool method_has_p_value(const method *m);
bool method_samples_pairs(const method *m);

/* Completes "Scores are ...". */
bool method_describe_score(task *t, const method *m, buffer *out);

extern const method_family greedy_family, greedy_and_family, mean_family, leximin_family,
    cmim_family, jmi_family, mrmr_family, phi_family, phi_diff_family, theta_family,
    theta_diff_family, rho_family, rho_diff_family, forward_family;
