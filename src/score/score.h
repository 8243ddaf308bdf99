/* Scores of one term. A new one is a function and a row in table_scores.c or weight_scores.c. */
#pragma once

#include "base/bytes.h"
#include "score/contingency.h"

/* For the few scores that need more than the table. */
typedef struct term_facts {
    slice term;
    uint64_t class_seed;
    double tokens_in_class, tokens_in_rest; /* of the term */
    double class_tokens, rest_tokens;       /* of all terms */
} term_facts;

/* The documents in which a term has one weight. */
typedef struct weight_run {
    double weight;
    uint32_t in_class, in_rest;
} weight_run;

/* What several scores need of a term's weights, kept by the first that asks. It starts as zeros. */
typedef struct weight_summary {
    struct weight_means {
        double u, v;
    } means;
    struct weight_moments {
        double gap; /* u - v */
        double class_variance, rest_variance;
    } moments;
    bool has_means, has_moments;
} weight_summary;

/* A term's weights in all documents, zeros included, in rising order. */
typedef struct term_weights {
    const weight_run *runs;
    size_t count;
    double T, F;
    weight_summary *summary;
} term_weights;

enum {
    SCORE_LOWER_IS_BETTER = 1,
    SCORE_SMOOTHED = 2,  /* it divides by a cell or a variance, so --smoothing defaults to 1 */
    SCORE_LOGARITHM = 4, /* of a probability, which would underflow */
    SCORE_SIGNED = 8     /* its abs- form is worth listing */
};

typedef struct score {
    const char *name, *aliases;
    double (*of_table)(const contingency *t); /* one of these three is set */
    double (*of_term)(const term_facts *f);
    double (*of_weights)(const term_weights *w);
    unsigned traits;
    const char *formula, *use;
} score;

#define OF_TABLE(function) function, NULL, NULL
#define OF_TERM(function) NULL, function, NULL
#define OF_WEIGHTS(function) NULL, NULL, function

extern const score table_scores[], weight_scores[];
extern const size_t table_score_count, weight_score_count;

/* Through both lists; NULL after the last. */
const score *score_at(size_t index);

/* Two-sided, by the normal approximation with corrections for ties and continuity. */
double wilcoxon_p_value(const term_weights *w);

/* A score as a method names it. */
typedef struct scorer {
    const score *score;
    bool is_absolute;
    double smoothing;
    const struct formula *formula; /* of formula: and poly: */
} scorer;

/* A smoothing of NAN asks for the score's own. */
static inline double smoothing_or(double smoothing, double own)
{
    return isnan(smoothing) ? own : smoothing;
}

/* Accepts names and aliases, with or without abs-. */
bool scorer_find(slice name, double smoothing, scorer *s);

/* Also accepts formula: and poly:. Leaves the score NULL if the name is unknown. */
bool scorer_parse(task *t, slice name, double smoothing, scorer *s);

/* How `termsift methods` lists those two. */
extern const score written_scores[2];

static inline double scorer_finish(const scorer *s, double value)
{
    return s->is_absolute && !(s->score->traits & SCORE_LOGARITHM) ? fabs(value) : value;
}

static inline double score_contingency(const scorer *s, contingency t)
{
    t.formula = s->formula;
    return scorer_finish(s, s->score->of_table(&t));
}

static inline double score_table(const scorer *s, uint64_t a, uint64_t b, uint64_t T, uint64_t F)
{
    return score_contingency(s, contingency_of(a, b, T, F, s->smoothing));
}

/* Between a score and its merit, for which higher is always better. It is its own inverse. */
static inline double merit_of(const scorer *s, double value)
{
    return s->score->traits & SCORE_LOWER_IS_BETTER ? -value : value;
}
