#include "classify/back_off.h"

#include "classify/shortlist.h"

/* From here on an answer is more often right than wrong. */
#define USUALLY_SURE 0.5

bool back_off_init(task *t, back_off *b, const class_tree *tree)
{
    *b = (back_off){.tree = tree};
    size_t nodes = tree->nodes.count;
    return NEW(t, b->beliefs, nodes) && array_reserve(t, &b->touched, nodes) &&
           NEW(t, b->other_beliefs, nodes) && array_reserve(t, &b->other_touched, nodes) &&
           array_reserve(t, &b->answers, nodes) && array_reserve(t, &b->order, 2 * nodes);
}

static uint32_t parent_of(const back_off *b, uint32_t node)
{
    return b->tree->nodes.items[node].parent;
}

/* With several labels a document, siblings are neither exclusive nor independent: a sum is too
 * sure, and a + b - ab not sure enough. Einstein's sum lies between, and on tib-bk has the least
 * log loss. */
static double either(const prediction *p, double a, double b)
{
    return fmin((a + b) / (p->calibration->is_multilabel ? 1 + a * b : 1), 1);
}

static bool is_likelier(const prediction *p, uint32_t class, double own, const node_belief *belief)
{
    uint32_t other = belief->likeliest;
    if (class == p->best || other == p->best)
        return class == p->best;
    double lead = own - belief->highest;
    return lead != 0 ? lead > 0 : class < other;
}

static void believe(back_off *b, const prediction *p, uint32_t class)
{
    double own = probability_of(p, class);
    for (uint32_t n = b->tree->node_of.items[class]; n != NO_ID; n = parent_of(b, n)) {
        node_belief *belief = &b->beliefs[n];
        if (!belief->is_touched)
            b->touched.items[b->touched.count++] = n;
        if (!belief->is_touched || is_likelier(p, class, own, belief)) {
            belief->likeliest = class;
            belief->highest = own;
        }
        belief->is_touched = true;
        belief->probability = either(p, belief->probability, own);
    }
}

/* Far down the list a sigmoid is not calibrated, and thousands of them would add up to sure. */
static void believe_best(back_off *b, const prediction *p)
{
    keyed *best = b->order.items;
    size_t count = shortlist_classes(p->scores, CALIBRATED_CLASSES, p->least_given, best);
    for (size_t i = 0; i < count; i++)
        if (p->scores.of[best[i].value] > p->scores.rest)
            believe(b, p, (uint32_t)best[i].value);
}

/* Uncovers the last answers, and puts the prior's beliefs in or out. */
static void turn_to(back_off *b, bool prior)
{
    for (size_t i = 0; i < b->answers.count; i++)
        for (uint32_t n = b->answers.items[i]; n != NO_ID; n = parent_of(b, n))
            b->beliefs[n].is_covered = false;
    if (prior == b->holds_prior)
        return;
    back_off was = *b;
    b->holds_prior = prior;
    b->beliefs = was.other_beliefs;
    b->touched = was.other_touched;
    b->other_beliefs = was.beliefs;
    b->other_touched = was.touched;
}

/* Of very many classes, only those count that the document speaks for, and the candidates. */
static void gather_beliefs(back_off *b, const prediction *p)
{
    turn_to(b, p->prior_documents && p->candidates.classes);
    if (b->holds_prior && b->touched.count)
        return;
    for (size_t i = 0; i < b->touched.count; i++)
        b->beliefs[b->touched.items[i]] = (node_belief){0};
    b->touched.count = 0;
    class_scores scores = p->scores;
    if (scores.classes && p->calibration->is_multilabel)
        believe_best(b, p);
    else
        for (size_t i = 0; i < scores.count; i++)
            if (!scores.classes || scores.of[scores.classes[i]] > scores.rest)
                believe(b, p, scored_class(&scores, i));
    for (size_t i = 0; scores.classes && i < p->candidates.count; i++)
        if (scores.of[p->candidates.classes[i]] <= scores.rest)
            believe(b, p, p->candidates.classes[i]);
}

static void answer_with(back_off *b, uint32_t node)
{
    if (b->beliefs[node].is_covered || !b->beliefs[node].is_touched)
        return;
    b->answers.items[b->answers.count++] = node;
    for (; node != NO_ID; node = parent_of(b, node))
        b->beliefs[node].is_covered = true;
}

/* Without `must_answer` it gives nothing if not even the top is sure. */
static void climb(back_off *b, uint32_t node, double sure, bool must_answer)
{
    while (b->beliefs[node].probability < sure && parent_of(b, node) != NO_ID)
        node = parent_of(b, node);
    if (must_answer || b->beliefs[node].probability >= sure)
        answer_with(b, node);
}

/* A class is sure by its own threshold, which training set for it. */
static bool is_given(const prediction *p, const answer_policy *policy, uint32_t class)
{
    return is_among(class, p->labels.items, p->labels.count) &&
           (policy->may_abstain ||
            probability_of(p, class) >= fmin(p->calibration->thresholds[class], USUALLY_SURE));
}

/* The deepest go first, so that they cover their ancestors. */
static bool answer_with_several(task *t, back_off *b, const prediction *p,
                                const answer_policy *policy, double sure)
{
    b->order.count = 0;
    for (size_t i = 0; i < b->touched.count; i++) {
        uint32_t n = b->touched.items[i];
        const node_belief *belief = &b->beliefs[n];
        uint32_t class = b->tree->nodes.items[n].class;
        bool is_class = class < p->calibration->classes;
        bool is_sure = belief->probability >= sure &&
                       (!is_class || belief->probability > probability_of(p, class));
        if ((is_sure || (is_class && is_given(p, policy, class))) &&
            !array_push(t, &b->order, (keyed){~(uint64_t)n, n}))
            return false;
    }
    if (!keyed_array_sort(t, &b->order))
        return false;
    for (size_t i = 0; i < b->order.count; i++)
        answer_with(b, (uint32_t)b->order.items[i].value);
    return true;
}

static bool sort_answers(task *t, back_off *b)
{
    b->order.count = 0;
    for (size_t i = b->answers.count; i--;) {
        uint32_t n = b->answers.items[i];
        if (!array_push(t, &b->order, (keyed){~key_of_real(b->beliefs[n].probability), n}))
            return false;
    }
    if (!keyed_array_sort(t, &b->order))
        return false;
    for (size_t i = 0; i < b->order.count; i++)
        b->answers.items[i] = (uint32_t)b->order.items[i].value;
    return true;
}

bool back_off_from(task *t, back_off *b, const labeller *l, const answer_policy *policy)
{
    const prediction *p = &l->prediction;
    gather_beliefs(b, p);
    b->answers.count = 0;
    if (l->judgement.is_rejected || (policy->may_abstain && is_unknown_text(l)))
        return true;
    bool has_own_limit = policy->may_abstain && !policy->needs_margin;
    double sure = has_own_limit ? policy->least_probability : USUALLY_SURE;
    uint32_t best = b->tree->node_of.items[p->best];
    bool must_answer = p->labels.count > 0;
    if (p->calibration->is_multilabel) {
        /* A low --abstain lets more through, but is no reason to name every unlikely branch. */
        if (!answer_with_several(t, b, p, policy, fmax(sure, USUALLY_SURE)))
            return false;
        if (!b->answers.count && parent_of(b, best) != NO_ID)
            best = parent_of(b, best);
        else if (!must_answer)
            return sort_answers(t, b);
    } else if (policy->needs_margin && must_answer) {
        answer_with(b, best);
    } else if (policy->needs_margin && (best = parent_of(b, best)) == NO_ID) {
        return true;
    }
    if (!b->answers.count)
        climb(b, best, sure, must_answer);
    return sort_answers(t, b);
}

void likeliest_by_level(const back_off *b, uint32_t *best)
{
    memset(best, 0xFF, b->tree->levels * sizeof *best);
    for (size_t i = 0; i < b->touched.count; i++) {
        uint32_t n = b->touched.items[i];
        uint32_t *rival = &best[b->tree->nodes.items[n].level - 1];
        double lead =
            *rival == NO_ID ? 1 : b->beliefs[n].probability - b->beliefs[*rival].probability;
        if (lead > 0 || (lead == 0 && n < *rival))
            *rival = n;
    }
}
