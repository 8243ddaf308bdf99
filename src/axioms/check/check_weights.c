/* Checks a score of weights (Neu, section 6.1.2). u and v are the means in the class and the rest:
 *
 *     A1  u > 0 and v = 0 give 1        A3  u = v gives 0
 *     A2  u = 0 and v > 0 give -1       A4  the score never falls as u rises or v falls
 *
 * A side's profile cuts it into four equal parts, each with a weight of 0, 1/4, 1/2, 3/4 or 1. */
#include "axioms/check/check.h"

enum { PARTS = 4, LEVELS = 5, PROFILES = 70 }; /* the multisets of PARTS levels */

#define ROUNDING 1e-9

typedef struct profile {
    unsigned levels[PARTS], sum;
} profile;

typedef struct weight_grid {
    profile profiles[PROFILES];
    double values[PROFILES][PROFILES]; /* by the class's profile, then the rest's */
} weight_grid;

static void list_profiles(profile *profiles)
{
    for (unsigned i = 0; i < LEVELS; i++)
        for (unsigned j = i; j < LEVELS; j++)
            for (unsigned k = j; k < LEVELS; k++)
                for (unsigned l = k; l < LEVELS; l++)
                    *profiles++ = (profile){{i, j, k, l}, i + j + k + l};
}

static double value_of(const surface *s, const profile *class, const profile *rest)
{
    uint32_t class_part = (uint32_t)fmax(round(s->T / PARTS), 1);
    uint32_t rest_part = (uint32_t)fmax(round(s->F / PARTS), 1);
    weight_run runs[LEVELS];
    size_t count = 0;
    for (unsigned level = 0; level < LEVELS; level++) {
        weight_run run = {.weight = level / (LEVELS - 1.0)};
        for (size_t i = 0; i < PARTS; i++) {
            run.in_class += class->levels[i] == level ? class_part : 0;
            run.in_rest += rest->levels[i] == level ? rest_part : 0;
        }
        if (!level || run.in_class || run.in_rest)
            runs[count++] = run;
    }
    return score_runs(&s->scorer, runs, count, (double)class_part * PARTS,
                      (double)rest_part * PARTS);
}

static bool print_case(task *t, const weight_grid *g, size_t class, size_t rest, buffer *out)
{
    const unsigned *u = g->profiles[class].levels;
    const unsigned *v = g->profiles[rest].levels;
    const double top = LEVELS - 1;
    return buffer_print(t, out, "%spi(%g %g %g %g, %g %g %g %g) = %s", out->count ? " but " : "",
                        u[0] / top, u[1] / top, u[2] / top, u[3] / top, v[0] / top, v[1] / top,
                        v[2] / top, v[3] / top, format_significant(g->values[class][rest], 6).text);
}

/* Checks A4. It changes one side at a time, since a change of both is two such changes. */
static bool check_order(task *t, const weight_grid *g, size_t class, size_t rest, axiom_finding *f)
{
    double value = g->values[class][rest];
    for (size_t k = 0; k < (size_t)2 * PROFILES && !f->fails; k++) {
        size_t i = k < PROFILES ? k : class;
        size_t j = k < PROFILES ? rest : k - PROFILES;
        f->fails = g->profiles[i].sum >= g->profiles[class].sum &&
                   g->profiles[j].sum <= g->profiles[rest].sum &&
                   value - g->values[i][j] > ROUNDING * fmax(fabs(g->values[i][j]), 1);
        if (f->fails)
            return print_case(t, g, class, rest, &f->witness) &&
                   print_case(t, g, i, j, &f->witness);
    }
    return true;
}

static bool check_case(task *t, const weight_grid *g, size_t class, size_t rest,
                       axiom_findings *found)
{
    unsigned u = g->profiles[class].sum;
    unsigned v = g->profiles[rest].sum;
    const bool applies[] = {[A1] = u && !v, [A2] = !u && v, [A3] = u == v};
    double value = g->values[class][rest];
    for (axiom a = A1; a <= A3; a++) {
        if (!applies[a] || found->of[a].fails || fabs(value - required_value(a)) <= ROUNDING)
            continue;
        found->of[a].fails = true;
        if (!print_case(t, g, class, rest, &found->of[a].witness))
            return false;
    }
    return check_order(t, g, class, rest, &found->of[A4]);
}

bool check_on_weights(task *t, const surface *s, axiom_findings *found)
{
    weight_grid *g;
    if (!NEW(t, g, 1))
        return false;
    found->count = A4 + 1;
    list_profiles(g->profiles);
    for (size_t i = 0; i < PROFILES; i++)
        for (size_t j = 0; j < PROFILES; j++)
            g->values[i][j] = value_of(s, &g->profiles[i], &g->profiles[j]);
    for (size_t i = 0; i < PROFILES; i++)
        for (size_t j = 0; j < PROFILES; j++)
            if (!check_case(t, g, i, j, found))
                return false;
    return true;
}
