#include "classify/prediction.h"

#include "classify/shortlist.h"

static bool treats_classes_alike(const calibration *c)
{
    for (size_t i = 1; i < c->classes; i++)
        if (c->slopes[i] != c->slopes[0] || c->offsets[i] != c->offsets[0] ||
            c->thresholds[i] != c->thresholds[0])
            return false;
    return c->slopes[0] > 0;
}

/* A little below the score at which a class reaches the threshold. */
static double least_given_score(const calibration *c)
{
    double logit = log(c->thresholds[0] / (1.0 - c->thresholds[0])) - 1e-6;
    return undo_asinh(c->transform, (fmin(logit, 30) - c->offsets[0]) / c->slopes[0]);
}

static bool order_by_size(task *t, prediction *p)
{
    size_t classes = p->calibration->classes;
    if (!NEW(t, p->by_size, classes))
        return false;
    for (size_t c = 0; c < classes; c++) {
        p->order[c] = (keyed){~p->class_sizes[c], c};
        p->labelled += p->class_sizes[c];
    }
    sort_keyed(p->order, p->order + classes, classes);
    for (size_t i = 0; i < classes; i++)
        p->by_size[i] = (uint32_t)p->order[i].value;
    return true;
}

bool prediction_init(task *t, prediction *p, const calibration *c, const uint32_t *class_sizes)
{
    *p = (prediction){.calibration = c, .class_sizes = class_sizes};
    if (!NEW(t, p->logits, c->classes) || !array_reserve(t, &p->labels, c->classes + 1) ||
        !NEW(t, p->order, 2 * c->classes))
        return false;
    if (c->classes <= MANY_CLASSES || !treats_classes_alike(c))
        return true;
    p->least_given = c->is_multilabel ? least_given_score(c) : INFINITY;
    return NEW(t, p->shortlist, c->classes) && order_by_size(t, p);
}

static double find_logit(const prediction *p, uint32_t class)
{
    const calibration *c = p->calibration;
    if (!p->prior_documents)
        return c->slopes[class] * apply_asinh(c->transform, p->scores.of[class]) +
               c->offsets[class];
    /* The half keeps the odds finite. */
    double rest = fmax((double)(p->prior_documents - p->class_sizes[class]), 0.5);
    return log(p->class_sizes[class] / (c->is_multilabel ? rest : 1));
}

double logit_of(const prediction *p, uint32_t class)
{
    return p->candidates.classes ? find_logit(p, class) : p->logits[class];
}

static bool is_likelier(const prediction *p, uint32_t a, uint32_t b)
{
    return p->logits[a] != p->logits[b]             ? p->logits[a] > p->logits[b]
           : p->class_sizes[a] != p->class_sizes[b] ? p->class_sizes[a] > p->class_sizes[b]
                                                    : a < b;
}

static uint32_t likeliest_but(const prediction *p, uint32_t excluded)
{
    uint32_t best = NO_ID;
    for (size_t i = 0; i < p->candidates.count; i++) {
        uint32_t c = scored_class(&p->candidates, i);
        if (c != excluded && (best == NO_ID || is_likelier(p, c, best)))
            best = c;
    }
    return best;
}

uint32_t rival_of(const prediction *p, uint32_t class)
{
    return p->calibration->is_multilabel ? NO_ID : likeliest_but(p, class);
}

static void sort_labels(prediction *p)
{
    size_t count = p->labels.count;
    for (size_t i = 0; i < count; i++) {
        uint32_t class = p->labels.items[i];
        p->order[i] = (keyed){(uint64_t)~p->class_sizes[class] << 32 | class, class};
    }
    sort_keyed(p->order, p->order + count, count);
    for (size_t i = 0; i < count; i++)
        p->order[i].key = ~key_of_real(p->logits[p->order[i].value]);
    sort_keyed(p->order, p->order + count, count);
    for (size_t i = 0; i < count; i++)
        p->labels.items[i] = (uint32_t)p->order[i].value;
}

static bool is_sure(const prediction *p, const answer_policy *policy, uint32_t class)
{
    if (policy->needs_margin)
        return p->scores.of[class] -
                   (policy->margin_is_lead ? p->scores.of[rival_of(p, class)] : 0) >=
               1;
    return policy->least_probability <= 0 || probability_of(p, class) >= policy->least_probability;
}

static bool reaches_threshold(const prediction *p, uint32_t class)
{
    return sigmoid_of(logit_of(p, class)) >= p->calibration->thresholds[class];
}

/* Leaves as candidates the `wanted` best classes and those that may reach the threshold. Of the
 * classes that the scores do not tell apart, the largest come first. */
static void narrow_candidates(prediction *p, size_t wanted)
{
    const calibration *c = p->calibration;
    size_t count = 0;
    if (!p->prior_documents)
        count = shortlist_classes(p->scores, wanted, p->least_given, p->order);
    for (size_t i = 0; i < count; i++)
        p->shortlist[i] = (uint32_t)p->order[i].value;
    p->candidates = (class_scores){.classes = p->shortlist};
    bool is_enough = count >= wanted && p->scores.of[p->shortlist[wanted - 1]] > p->scores.rest &&
                     p->least_given > p->scores.rest;
    for (size_t i = 0, added = 0; i < c->classes && !is_enough; i++) {
        uint32_t class = p->by_size[i];
        if (!p->prior_documents && p->scores.of[class] != p->scores.rest)
            continue;
        if (added++ >= wanted && !(c->is_multilabel && reaches_threshold(p, class)))
            break;
        p->shortlist[count++] = class;
    }
    p->candidates.count = count;
}

/* Of the classes against the best. `all` loses what is far below 1. */
typedef struct odds {
    double all, others;
} odds;

static odds sum_odds(const prediction *p)
{
    if (p->candidates.classes && p->prior_documents) {
        double all = (double)p->labelled / p->class_sizes[p->best];
        return (odds){all, all - 1};
    }
    odds sums = {0};
    bool is_best_listed = false;
    for (size_t place = 0; place < p->scores.count; place++) {
        uint32_t class = scored_class(&p->scores, place);
        double own = exp(logit_of(p, class) - p->logits[p->best]);
        sums = (odds){sums.all + own, sums.others + (class == p->best ? 0 : own)};
        is_best_listed |= class == p->best;
    }
    double unlisted = (double)(p->calibration->classes - p->scores.count);
    double each = unlisted > 0 ? exp(rest_logit(p) - p->logits[p->best]) : 0;
    return (odds){sums.all + unlisted * each, sums.others + (unlisted - !is_best_listed) * each};
}

static void choose_best(prediction *p, const answer_policy *policy)
{
    enum { MOST_LOG_ODDS = 700 };
    const calibration *c = p->calibration;
    p->best = likeliest_but(p, NO_ID);
    if (c->classes == 2 && !c->is_multilabel && !policy->top &&
        sigmoid_of(p->logits[p->best] - p->logits[!p->best]) < c->thresholds[p->best])
        p->best = !p->best;
    odds sums = c->is_multilabel ? (odds){1, 0} : sum_odds(p);
    p->log_total = log(sums.all);
    p->best_log_odds =
        fmin(c->is_multilabel ? p->logits[p->best] : -log(sums.others), MOST_LOG_ODDS);
}

static void choose_labels(prediction *p, const answer_policy *policy)
{
    const calibration *c = p->calibration;
    id_array *labels = &p->labels;
    labels->count = 0;
    for (size_t i = 0; i < p->candidates.count && (policy->top || c->is_multilabel); i++) {
        uint32_t class = scored_class(&p->candidates, i);
        if (policy->top || sigmoid_of(p->logits[class]) >= c->thresholds[class])
            labels->items[labels->count++] = class;
    }
    /* A model of one class would otherwise have only one answer. */
    if (!labels->count && c->classes > 1 && !policy->allows_no_label)
        labels->items[labels->count++] = p->best;
    sort_labels(p);
    size_t kept = 0;
    for (size_t i = 0; i < (policy->top ? MIN(policy->top, labels->count) : labels->count); i++)
        if (is_sure(p, policy, labels->items[i]))
            labels->items[kept++] = labels->items[i];
    labels->count = kept;
}

void decide_by_prior(prediction *p, const answer_policy *policy, class_scores scores,
                     uint64_t documents)
{
    size_t classes = p->calibration->classes;
    p->prior_documents = documents;
    p->scores = scores;
    p->candidates = (class_scores){.count = classes, .of = scores.of};
    /* The scores' list holds only where the probabilities follow it. */
    bool may_narrow = scores.classes && p->shortlist;
    if (!may_narrow || documents)
        p->scores = p->candidates;
    if (may_narrow)
        narrow_candidates(p, MIN(MAX(policy->top, 2), classes));
    for (size_t i = 0; i < p->candidates.count; i++) {
        uint32_t class = scored_class(&p->candidates, i);
        p->logits[class] = find_logit(p, class);
    }
    choose_best(p, policy);
    choose_labels(p, policy);
}

void decide(prediction *p, const answer_policy *policy, class_scores scores)
{
    decide_by_prior(p, policy, scores, 0);
}
