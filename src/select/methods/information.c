/* Forward selection by mutual information, in bits, from unsmoothed counts. With Y the class, j a
 * candidate and s a chosen term:
 *
 *     cmim  min over s of I(j; Y | s)            Fleuret, 2004
 *     jmi   mean over s of I(j, s; Y)            Yang and Moody, 1999
 *     mrmr  I(j; Y) - mean over s of I(j; s)     Peng, Long and Ding, 2005
 *
 * Each starts with the term of most information. */
#include "select/methods/families.h"

/* Criteria closer than this are a tie. Rounding errors are far smaller. */
#define TIE_TOLERANCE 1e-13

typedef struct information {
    const incidence *in;
    bool is_cmim, is_mrmr; /* if neither, jmi */
    double *entropy_parts; /* by n: -(n/m) log2 (n/m), where m counts all documents */
    side_counts *shared;   /* by term: its documents that have the latest chosen term */
    double *criteria;      /* by candidate: the minimum or the sum so far */
} information;

static side_counts minus(side_counts whole, side_counts part)
{
    return (side_counts){whole.a - part.a, whole.b - part.b};
}

/* What the documents of one cell add to the class's conditional entropy. */
static double entropy(const information *n, side_counts cell)
{
    return n->entropy_parts[cell.a] + n->entropy_parts[cell.b] - n->entropy_parts[cell.a + cell.b];
}

/* The same after the cell `whole` is split into the documents `with` a term and the others. */
static double split_entropy(const information *n, side_counts whole, side_counts with)
{
    return entropy(n, with) + entropy(n, minus(whole, with));
}

static double relevance(const information *n, uint32_t term)
{
    side_counts all = {n->in->T, n->in->F};
    return entropy(n, all) - split_entropy(n, all, side_counts_of(n->in, term));
}

/* The part of the criterion that one chosen term gives. */
static double pair_criterion(const information *n, uint32_t term, side_counts chosen)
{
    side_counts all = {n->in->T, n->in->F};
    side_counts own = side_counts_of(n->in, term);
    side_counts both = n->shared[term];
    if (n->is_mrmr) {
        side_counts whole = {chosen.a + chosen.b, all.a + all.b - chosen.a - chosen.b};
        side_counts with = {both.a + both.b, own.a + own.b - both.a - both.b};
        return relevance(n, term) - (entropy(n, whole) - split_entropy(n, whole, with));
    }
    double left =
        split_entropy(n, chosen, both) + split_entropy(n, minus(all, chosen), minus(own, both));
    return (n->is_cmim ? split_entropy(n, all, chosen) : entropy(n, all)) - left;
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

/* Updates the criteria for the latest chosen term, and returns the best candidate's index. */
static size_t best_candidate(information *n, const selector *s, double *best_value)
{
    size_t chosen = s->chosen.count;
    side_counts latest =
        chosen ? side_counts_of(n->in, s->chosen.items[chosen - 1].term) : (side_counts){0, 0};
    size_t best = 0;
    *best_value = -INFINITY;
    for (size_t i = 0; i < s->candidates.count; i++) {
        uint32_t term = s->candidates.items[i];
        if (term == NO_ID)
            continue;
        double value = chosen ? pair_criterion(n, term, latest) : relevance(n, term);
        if (chosen > 1)
            value = n->is_cmim ? fmin(n->criteria[i], value) : n->criteria[i] + value;
        n->criteria[i] = value;
        if (chosen && !n->is_cmim)
            value /= (double)chosen;
        if (value > *best_value + TIE_TOLERANCE) {
            *best_value = value;
            best = i;
        }
    }
    return best;
}

bool choose_by_information(task *t, const method *m, selector *s)
{
    information n = {.in = &s->problem->incidence,
                     .is_cmim = m->family == family_named("cmim"),
                     .is_mrmr = m->family == family_named("mrmr")};
    size_t documents = s->counts->documents;
    if (!selector_list_candidates(t, s) || !NEW(t, n.entropy_parts, documents + 1) ||
        !NEW(t, n.shared, problem_terms(s->problem)) || !NEW(t, n.criteria, s->candidates.count))
        return false;
    for (size_t i = 1; i <= documents; i++)
        n.entropy_parts[i] = (double)i / (double)documents * log2((double)documents / (double)i);
    while (s->chosen.count < s->candidates.count && !selector_is_done(s)) {
        double value;
        uint32_t *best = &s->candidates.items[best_candidate(&n, s, &value)];
        if (!selector_choose(t, s, *best, fabs(value) < TIE_TOLERANCE ? 0 : value))
            return false;
        count_shared(&n, *best, problem_terms(s->problem));
        *best = NO_ID;
    }
    return true;
}
