/* The scores that rank terms for a class, and their lookup by name. To add one, write a function
 * and a row in table_scores.c or weight_scores.c. Any thread may evaluate a score. */
#pragma once

#include "base/bytes.h"
#include "score/contingency.h"

/* The input of the few scores that need more than the 2x2 table. */
typedef struct term_statistics {
    slice term;
    uint64_t class_seed;
    double tokens_in_class, tokens_in_rest; /* of the term */
    double class_tokens, rest_tokens;       /* of all terms */
} term_statistics;

/* The documents in which a term has one weight. */
typedef struct weight_run {
    double weight;
    uint32_t in_class, in_rest;
} weight_run;

/* Caches the statistics that several scores need of one term. It starts zeroed. */
typedef struct weight_summary {
    struct weight_means {
        double u, v; /* in the class, and in the rest */
    } means;
    struct weight_moments {
        double gap; /* u - v */
        double class_variance, rest_variance;
    } moments;
    bool has_means, has_moments;
} weight_summary;

/* A term's weights in all T + F documents, zeros included, in rising order. */
typedef struct term_weights {
    const weight_run *runs;
    size_t count;
    double T, F;
    weight_summary *summary;
} term_weights;

enum {
    SCORE_LOWER_IS_BETTER = 1,
    SCORE_SMOOTHED = 2,    /* it divides by a cell or a variance, so --smoothing defaults to 1 */
    SCORE_LOGARITHM = 4,   /* it is the logarithm of a probability, which abs- leaves alone */
    SCORE_SIGNED = 8,      /* its abs- form is worth listing */
    SCORE_OF_TOKENS = 16,  /* --unit defaults to tokens */
    SCORE_EFFECT_SIZE = 32 /* it ignores the evidence, so weak terms are left out by default */
};

typedef struct score {
    const char *name, *aliases;
    double (*of_table)(const contingency *t); /* one of these three is set */
    double (*of_term)(const term_statistics *f);
    double (*of_weights)(const term_weights *w);
    const char *closed_form; /* as formula: would write it, equal at 0/0 too; or NULL */
    unsigned traits;
    const char *formula, *use; /* for `termsift methods` */
} score;

#define OF_TABLE(function, closed_form) function, NULL, NULL, closed_form
#define OF_TERM(function) NULL, function, NULL, NULL
#define OF_WEIGHTS(function) NULL, NULL, function, NULL

extern const score table_scores[], weight_scores[];
extern const size_t table_score_count, weight_score_count;

/* The table scores, then the scores of weights, and NULL after the last. */
const score *score_at(size_t index);

/* The two-sided rank-sum test, by the normal approximation, corrected for ties and continuity. */
double wilcoxon_p_value(const term_weights *w);

/* A score with its modifiers, such as abs-chi2. */
typedef struct scorer {
    const score *score;
    bool is_absolute;
    double smoothing;
    const struct formula *formula; /* of formula: and poly: */
} scorer;

/* A smoothing of NAN means that none was given, so that the score's own default applies. */
static inline double smoothing_or(double smoothing, double own)
{
    return isnan(smoothing) ? own : smoothing;
}

/* Finds a built-in score by its name or alias, with or without abs-. False if there is none. */
bool scorer_find(slice name, double smoothing, scorer *s);

/* Also accepts formula: and poly:, which it keeps in the task's pool. An unknown name is no
 * failure, but leaves s->score NULL. */
bool scorer_parse(task *t, slice name, double smoothing, scorer *s);

/* The rows that `termsift methods` lists for formula: and poly:. */
extern const score formula_scores[2];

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
    /* The usual table is built where the score reads it. A copy would stall the processor. */
    if (T + F > UINT32_MAX)
        return score_contingency(s, contingency_of(a, b, T, F, s->smoothing));
    contingency t = contingency_of(a, b, T, F, s->smoothing);
    t.formula = s->formula;
    return scorer_finish(s, s->score->of_table(&t));
}

static inline double score_runs(const scorer *s, const weight_run *runs, size_t count, double T,
                                double F)
{
    weight_summary summary = {0};
    return scorer_finish(s, s->score->of_weights(&(term_weights){runs, count, T, F, &summary}));
}

/* Converts a score to its merit, for which higher is always better, or a merit to its score. */
static inline double merit_of(const scorer *s, double value)
{
    return s->score->traits & SCORE_LOWER_IS_BETTER ? -value : value;
}
