/* Forward selection by mutual information, in bits, from unsmoothed counts. With Y the class, j a
 * candidate and s a chosen term:
 *
 *     cmim  min over s of I(j; Y | s)            Fleuret, 2004
 *     jmi   mean over s of I(j, s; Y)            Yang and Moody, 1999
 *     mrmr  I(j; Y) - mean over s of I(j; s)     Peng, Long and Ding, 2005
 *
 * Each starts with the term of most information. */
#include "select/method.h"

/* Criteria that are equal differ by rounding, by far less than this. */
#define SAME_BITS 1e-13

typedef struct side_counts {
    uint32_t a, b;
} side_counts;

typedef struct information {
    const incidence *in;
    const method_family *family;
    double *entropy_parts; /* by n: -(n/m) log2 (n/m) */
    side_counts *shared;   /* by term: its documents that have the latest chosen term */
    double *criteria;      /* by place among the candidates: the minimum or the sum so far */
} information;

static side_counts counts_of(const incidence *in, uint32_t term)
{
    uint32_t a = in->in_class.items[term];
    return (side_counts){a, (uint32_t)documents_with(in, term).count - a};
}

static side_counts less(side_counts whole, side_counts part)
{
    return (side_counts){whole.a - part.a, whole.b - part.b};
}

/* What these documents add to the class's conditional entropy. */
static double uncertainty(const information *n, side_counts cell)
{
    return n->entropy_parts[cell.a] + n->entropy_parts[cell.b] - n->entropy_parts[cell.a + cell.b];
}

static double uncertainty_after(const information *n, side_counts whole, side_counts with)
{
    return uncertainty(n, with) + uncertainty(n, less(whole, with));
}

static double relevance(const information *n, uint32_t term)
{
    side_counts all = {n->in->T, n->in->F};
    return uncertainty(n, all) - uncertainty_after(n, all, counts_of(n->in, term));
}

/* The part of the criterion that one chosen term gives. */
static double pair_criterion(const information *n, uint32_t term, side_counts chosen)
{
    side_counts all = {n->in->T, n->in->F};
    side_counts own = counts_of(n->in, term);
    side_counts both = n->shared[term];
    if (n->family == &mrmr_family) {
        side_counts whole = {chosen.a + chosen.b, all.a + all.b - chosen.a - chosen.b};
        side_counts with = {both.a + both.b, own.a + own.b - both.a - both.b};
        return relevance(n, term) - (uncertainty(n, whole) - uncertainty_after(n, whole, with));
    }
    double left = uncertainty_after(n, chosen, both) +
                  uncertainty_after(n, less(all, chosen), less(own, both));
    return (n->family == &jmi_family ? uncertainty(n, all) : uncertainty_after(n, all, chosen)) -
           left;
}

static void count_shared(information *n, uint32_t chosen, size_t terms)
{
    memset(n->shared, 0, terms * sizeof *n->shared);
    id_span documents = documents_with(n->in, chosen);
    for (size_t i = 0; i < documents.count; i++) {
        id_span others = terms_of(n->in, documents.ids[i]);
        for (size_t j = 0; j < others.count; j++)
            ++*(documents.ids[i] < n->in->T ? &n->shared[others.ids[j]].a
                                            : &n->shared[others.ids[j]].b);
    }
}

/* Takes account of the latest choice, and returns the place of the next. */
static size_t best_place(information *n, const selector *s, double *best_value)
{
    size_t chosen = s->chosen.count;
    side_counts latest =
        chosen ? counts_of(n->in, s->chosen.items[chosen - 1].term) : (side_counts){0, 0};
    size_t best = 0;
    *best_value = -INFINITY;
    for (size_t i = 0; i < s->candidates.count; i++) {
        uint32_t term = s->candidates.items[i];
        if (term == NO_ID)
            continue;
        double value = chosen ? pair_criterion(n, term, latest) : relevance(n, term);
        if (chosen > 1)
            value =
                n->family == &cmim_family ? fmin(n->criteria[i], value) : n->criteria[i] + value;
        n->criteria[i] = value;
        if (chosen && n->family != &cmim_family)
            value /= (double)chosen;
        if (value > *best_value + SAME_BITS) {
            *best_value = value;
            best = i;
        }
    }
    return best;
}

static bool choose_by_information(task *t, const method *m, selector *s)
{
    information n = {.in = &s->problem->incidence, .family = m->family};
    size_t documents = s->counts->documents;
    if (!selector_list_candidates(t, s) || !NEW(t, n.entropy_parts, documents + 1) ||
        !NEW(t, n.shared, problem_terms(s->problem)) || !NEW(t, n.criteria, s->candidates.count))
        return false;
    for (size_t i = 1; i <= documents; i++)
        n.entropy_parts[i] = (double)i / (double)documents * log2((double)documents / (double)i);
    while (s->chosen.count < s->candidates.count && !selector_is_done(s)) {
        double value;
        uint32_t *best = &s->candidates.items[best_place(&n, s, &value)];
        if (!selector_choose(t, s, *best, fabs(value) < SAME_BITS ? 0 : value))
            return false;
        count_shared(&n, *best, problem_terms(s->problem));
        *best = NO_ID;
    }
    release(n.entropy_parts);
    release(n.shared);
    release(n.criteria);
    return true;
}

#define MEANING "the criterion, in bits, when the term was chosen"

const method_family cmim_family = {
    "cmim",
    NULL,
    choose_by_information,
    true,
    MEANING,
    "cmim",
    "the least I(term; class | chosen term)",
    "Fleuret's criterion: informative terms that repeat none of those before."};

const method_family jmi_family = {
    "jmi",
    NULL,
    choose_by_information,
    true,
    MEANING,
    "jmi",
    "the mean I(term, chosen term; class)",
    "Yang and Moody's joint mutual information: between info-gain and cmim."};

const method_family mrmr_family = {"mrmr",
                                   NULL,
                                   choose_by_information,
                                   true,
                                   MEANING,
                                   "mrmr",
                                   "I(term; class) - the mean I(term; chosen term)",
                                   "Peng, Long and Ding's minimum redundancy, maximum relevance."};
