#include "axioms/search/shortlist.h"

#include "score/monomials.h"

/* The resolution of scores: far above their rounding error, far below the gap between tables. */
#define TIE 0x1p-40

static void find_monomials(const selector *s, const term_group *group, size_t columns, double *out)
{
    double smoothing = smoothing_or(s->settings->smoothing, 0);
    contingency table = contingency_of(group->a, group->b, s->groups.T, s->groups.F, smoothing);
    out[0] = 1;
    for (unsigned k = 1, i = 1, j = 0; k < columns; k++, monomial_next(&i, &j))
        out[k] = i ? out[monomial_index(i - 1, j)] * (table.a / table.T - 0.5)
                   : out[monomial_index(0, j - 1)] * (table.b / table.F - 0.5);
}

static double dot(const double *u, const double *v, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += u[i] * v[i];
    return sum;
}

/* The K-skyband so far: the groups of terms that fewer than K terms beat at every vertex. */
typedef struct skyband {
    size_t vertices;
    real_array values; /* by group, then vertex */
    id_array sizes;
} skyband;

/* A term that beats another at every vertex beats it at every convex combination. */
static size_t terms_always_above(const skyband *band, const double *values, size_t enough)
{
    size_t count = 0;
    for (size_t g = 0; g < band->sizes.count && count < enough; g++) {
        const double *other = band->values.items + g * band->vertices;
        size_t v = 0;
        while (v < band->vertices && other[v] > values[v] + 2 * TIE)
            v++;
        count += v == band->vertices ? band->sizes.items[g] : 0;
    }
    return count;
}

/* Finds how many terms of each group could be among the first K. A term that beats a group nearly
 * always has a larger x - y, so the groups are taken in falling order of that. `sign` is 1, or -1
 * for the vertices' opposites. */
static bool find_quotas(task *t, const selector *s, const vertex_matrix *vertices, size_t K,
                        double sign, size_t *quotas)
{
    const term_groups *g = &s->groups;
    keyed_array order = {0};
    skyband band = {.vertices = vertices->rows};
    for (size_t i = 0; i < g->groups.count; i++) {
        const term_group *group = &g->groups.items[i];
        double y_minus_x = (double)group->b / (double)g->F - (double)group->a / (double)g->T;
        if (selector_admits(s, group) &&
            !array_push(t, &order, (keyed){key_of_real(sign * y_minus_x), i}))
            return false;
    }
    if (order.count && !keyed_array_sort(t, &order))
        return false;
    double monomials[MOST_MONOMIALS];
    for (size_t i = 0; i < order.count; i++) {
        const term_group *group = &g->groups.items[order.items[i].value];
        if (!array_reserve(t, &band.values, (band.sizes.count + 1) * band.vertices))
            return false;
        double *values = band.values.items + band.sizes.count * band.vertices;
        find_monomials(s, group, vertices->columns, monomials);
        for (size_t v = 0; v < band.vertices; v++)
            values[v] =
                sign * dot(monomials, vertices->values + v * vertices->columns, vertices->columns);
        size_t above = terms_always_above(&band, values, K);
        size_t *quota = &quotas[order.items[i].value];
        *quota = MAX(*quota, K - MIN(above, K));
        if (above < K && !array_push(t, &band.sizes, group->size))
            return false;
    }
    array_release(&order);
    array_release(&band.values);
    array_release(&band.sizes);
    return true;
}

static bool add_term(task *t, const selector *s, const term_group *group, shortlist *list)
{
    if (!array_extend(t, &list->monomials, list->monomials.count + list->columns))
        return false;
    find_monomials(s, group, list->columns,
                   list->monomials.items + list->fitted.count * list->columns);
    return array_push(t, &list->fitted,
                      bayes_term_of(group->a, group->b, s->groups.T, s->groups.F));
}

bool shortlist_make(task *t, selector *s, const sides *test, const vertex_matrix *vertices,
                    bool has_two_sides, size_t K, shortlist *out)
{
    const matrix *m = &s->problem->dataset->matrix;
    size_t *quotas;
    uint32_t *term_of;
    if (!selector_use_admission(
            t, s, (admission){UNIT_DOCUMENTS, .any_sign = has_two_sides || s->settings->any_sign}))
        return false;
    double added = 2 * smoothing_or(s->settings->smoothing, 0);
    *out = (shortlist){.K = K,
                       .T = (double)s->groups.T + added,
                       .F = (double)s->groups.F + added,
                       .columns = vertices->columns,
                       .prior_odds = log((double)s->groups.T / (double)s->groups.F)};
    if (!NEW(t, quotas, s->groups.groups.count) || !NEW(t, term_of, strings_count(&m->terms)) ||
        !find_quotas(t, s, vertices, K, 1, quotas) ||
        (has_two_sides && !find_quotas(t, s, vertices, K, -1, quotas)) ||
        !selector_list_candidates(t, s))
        return false;
    for (size_t term = 0; term < strings_count(&m->terms); term++)
        term_of[term] = NO_ID;
    for (size_t i = 0; i < s->candidates.count; i++) {
        uint32_t group = group_of(&s->groups, s->candidates.items[i]);
        if (!quotas[group])
            continue;
        quotas[group]--;
        term_of[s->problem->matrix_term.items[s->candidates.items[i]]] =
            (uint32_t)out->fitted.count;
        if (!add_term(t, s, &s->groups.groups.items[group], out))
            return false;
    }
    if (!incidence_make(t, m, test, term_of, out->fitted.count, &out->test))
        return false;
    array_release(&out->test.rows.ids); /* only the columns are read */
    array_release(&out->test.rows.starts);
    release(quotas);
    release(term_of);
    return true;
}

double merit_of_polynomial(const void *candidate, const shortlist *list, uint32_t term)
{
    return dot(list->monomials.items + term * list->columns, candidate, list->columns);
}

bool shortlist_f1(task *t, const shortlist *list, merit_function *merit, const void *candidate,
                  shortlist_workspace *j, double *f1_mean)
{
    if (!top_begin(t, &j->top, MIN(list->K, list->fitted.count)) ||
        !bayes_trial_begin(t, &j->trial, &list->test, list->prior_odds))
        return false;
    for (uint32_t term = 0; term < list->fitted.count; term++)
        top_offer(&j->top, (ranked){rint(merit(candidate, list, term) / TIE), term});
    top_finish(&j->top);
    for (size_t k = 0; k < j->top.heap.count; k++) {
        uint32_t term = j->top.heap.items[k].term;
        bayes_trial_add(&j->trial, term, list->fitted.items[term]);
    }
    *f1_mean = bayes_trial_means(&j->trial, list->K).of[BY_F1];
    return true;
}
