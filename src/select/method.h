/* Selection methods as users name them: a plain score ("chi2"), or a family and its argument
 * ("greedy:f1"). A new family is a file in methods/ and a row in methods/families.c. */
#pragma once

#include "select/selector.h"

typedef struct method method;

/* Calls selector_choose until the selector is done or no candidate is left. Whatever it allocates
 * is freed when it returns. */
typedef bool choose_function(task *t, const method *m, selector *s);

typedef struct method_family {
    const char *name;
    bool (*parse)(task *t, slice argument, method *m); /* NULL if the family takes no argument */
    choose_function *choose;
    bool needs_documents;
    const char *score_meaning;           /* for method_describe_score */
    const char *example, *formula, *use; /* for `termsift methods` */
} method_family;

struct method {
    const char *name; /* as typed */
    const method_family *family;
    ARRAY(scorer) scorers;
    double smoothing; /* as in selection_settings */
    double alpha;     /* of pairs:phi; 0 stands for the limit `eps` */
    unsigned unit;
    bool needs_evidence; /* it drops weak terms and hapaxes, as --max-q was not given */
    bool any_sign, needs_documents;
    size_t lnc_scores; /* how many of its scores are of weights */
};

typedef ARRAY(method) method_array;

/* Both return NULL if there is no such family. Plain scores are not among the families. */
const method_family *family_at(size_t index);
const method_family *family_named(const char *name);

/* An unknown or malformed name is a usage error. */
bool method_parse(task *t, slice name, const selection_settings *settings, method *m);

/* Also expands the lists "study" and "default"; no names mean "default". Skips repeats, and
 * the members of a list that cannot count in the unit. */
bool methods_parse(task *t, const text_list *names, const selection_settings *settings,
                   method_array *methods);
bool methods_take_any_sign(const method_array *methods);
size_t methods_lnc_scores(const method_array *methods);

/* Appends the named score to m->scorers. For a family's `parse`. */
bool method_add_score(task *t, slice name, method *m);

static inline admission method_admission(const method *m)
{
    return (admission){m->unit, m->any_sign, m->needs_evidence, m->needs_evidence};
}

/* Leaves up to k terms in s->chosen, in the order of choice. `s` must be open. */
bool method_run(task *t, const method *m, selector *s, size_t k);

/* The method's score if the method only ranks by that score; else NULL. */
const scorer *method_plain_score(const method *m);

/* The score on whose scale the method reports its terms; NULL if there is no single one. */
const scorer *method_own_score(const method *m);

bool method_is_effect_size(const method *m);
bool method_has_p_value(const method *m);
bool method_samples_pairs(const method *m);

/* Appends the words that complete "Scores are ...". */
bool method_describe_score(task *t, const method *m, buffer *out);
