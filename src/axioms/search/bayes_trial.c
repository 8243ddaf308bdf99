#include "axioms/search/bayes_trial.h"

static agreement agreement_now(const bayes_trial *b)
{
    const incidence *test = b->partition.incidence;
    side_counts given = bayes_positives(&b->partition, b->base_odds, b->evidence.items);
    double T = test->T;
    double F = test->F;
    double positives = (double)given.a + given.b;
    double kappa =
        finite_ratio(2 * (given.a * F - given.b * T), positives * F + (T + F - positives) * T);
    return (agreement){{[BY_F1] = f1_of_positives(given, test), [BY_KAPPA] = kappa}};
}

bool bayes_trial_begin(task *t, bayes_trial *b, const incidence *test, double prior_odds)
{
    if (!partition_begin(t, &b->partition, test) ||
        !array_reserve(t, &b->evidence, (size_t)test->T + test->F + 1))
        return false;
    b->evidence.items[0] = 0;
    b->base_odds = prior_odds;
    b->terms = 0;
    b->sums = (agreement){{0}};
    b->latest = agreement_now(b);
    return true;
}

void bayes_trial_add(bayes_trial *b, uint32_t term, bayes_term fitted)
{
    double *evidence = b->evidence.items;
    partition_add(&b->partition, term);
    const pattern_origin *origins = b->partition.with_latest_term.items;
    for (size_t i = 0; i < b->partition.with_latest_term.count; i++)
        evidence[origins[i].pattern] = evidence[origins[i].parent] + fitted.presence;
    b->base_odds += fitted.absence;
    b->terms++;
    b->latest = agreement_now(b);
    for (yardstick by = 0; by < YARDSTICKS; by++)
        b->sums.of[by] += b->latest.of[by];
}

agreement bayes_trial_means(const bayes_trial *b, size_t K)
{
    agreement means;
    for (yardstick by = 0; by < YARDSTICKS; by++)
        means.of[by] = (b->sums.of[by] + (double)(K - b->terms) * b->latest.of[by]) / (double)K;
    return means;
}
