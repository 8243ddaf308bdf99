#include "classify/verdict.h"

#include "base/wording.h"
#include "classify/model.h"

bool answering_from_options(task *t, const termsift_model *m, answering *a)
{
    const termsift_options *o = t->job->options;
    const learner *l = m->learner;
    *a = (answering){.top = o->top, .margin_is_lead = model_is_joint(m)};
    if (!o->abstain)
        return true;
    slice typed = slice_of(o->abstain);
    if ((a->needs_margin = slice_is(typed, "margin")))
        return l->traits & LEARNER_HAS_MARGIN ||
               fail_usage(t,
                          "--abstain margin needs an SVM, and this model is %s; give a probability",
                          l->name);
    return (parse_real(typed, &a->least_probability) && a->least_probability >= 0 &&
            a->least_probability <= 1) ||
           fail_usage(t, "--abstain takes a probability from 0 to 1, or margin, not '%s'",
                      shown(typed).text);
}

bool verdict_init(task *t, verdict *v, const calibration *c, const uint32_t *class_sizes)
{
    *v = (verdict){.calibration = c, .class_sizes = class_sizes};
    return NEW(t, v->logits, c->classes) && array_reserve(t, &v->labels, c->classes + 1) &&
           NEW(t, v->order, 2 * c->classes);
}

static uint32_t likeliest_but(const verdict *v, uint32_t excluded)
{
    uint32_t best = NO_ID;
    for (uint32_t c = 0; c < v->calibration->classes; c++)
        if (c != excluded &&
            (best == NO_ID || v->logits[c] > v->logits[best] ||
             (v->logits[c] == v->logits[best] && v->class_sizes[c] > v->class_sizes[best])))
            best = c;
    return best;
}

uint32_t rival_of(const verdict *v, uint32_t class)
{
    return v->calibration->is_multilabel ? NO_ID : likeliest_but(v, class);
}

static void sort_labels(verdict *v)
{
    size_t count = v->labels.count;
    for (size_t i = 0; i < count; i++)
        v->order[i] = (keyed){~v->class_sizes[v->labels.items[i]], v->labels.items[i]};
    sort_keyed(v->order, v->order + count, count);
    for (size_t i = 0; i < count; i++)
        v->order[i].key = ~key_of_real(v->logits[v->order[i].value]);
    sort_keyed(v->order, v->order + count, count);
    for (size_t i = 0; i < count; i++)
        v->labels.items[i] = (uint32_t)v->order[i].value;
}

static bool is_sure(const verdict *v, const answering *a, uint32_t class)
{
    if (a->needs_margin)
        return v->scores[class] - (a->margin_is_lead ? v->scores[rival_of(v, class)] : 0) >= 1;
    return a->least_probability <= 0 || probability_of(v, class) >= a->least_probability;
}

void decide(verdict *v, const answering *a, const double *scores)
{
    const calibration *c = v->calibration;
    v->scores = scores;
    for (size_t i = 0; i < c->classes; i++)
        v->logits[i] = c->slopes[i] * bent(c->bend, scores[i]) + c->offsets[i];
    v->best = likeliest_but(v, NO_ID);
    double total = 0;
    for (size_t i = 0; i < c->classes && !c->is_multilabel; i++)
        total += exp(v->logits[i] - v->logits[v->best]);
    v->log_total = c->is_multilabel ? 0 : log(total);

    id_array *labels = &v->labels;
    labels->count = 0;
    for (uint32_t i = 0; i < c->classes && (a->top || c->is_multilabel); i++)
        if (a->top || sigmoid_of(v->logits[i]) >= c->thresholds[i])
            labels->items[labels->count++] = i;
    /* A model of one class would otherwise have only one answer. */
    if (!labels->count && c->classes > 1)
        labels->items[labels->count++] = v->best;
    sort_labels(v);
    size_t kept = 0;
    for (size_t i = 0; i < (a->top ? MIN(a->top, labels->count) : labels->count); i++)
        if (is_sure(v, a, labels->items[i]))
            labels->items[kept++] = labels->items[i];
    labels->count = kept;
}
