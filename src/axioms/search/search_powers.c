/* Searches a family that is steep near x = y = 0, where the useful terms lie:
 *
 *   (g(x) - g(y)) (x + y)^reach / (a + b + slack T)^damping
 *   g(p) = (p + floor)^power - mirror (1 - p + floor)^power
 *
 * With a mirror of 1, g is the quantile function of Tukey's lambda distribution: the rate itself at
 * a power of 1, nearly the probit of BNS at 1/8, and the logit towards 0. Each parameter takes a
 * few round values, so that the formula can be read, and they are tuned in turn. */
#include "axioms/search/search.h"
#include "base/wording.h"

/* AGAINST weighs a term that is rarer in the class than in the rest. */
enum { POWER, FLOOR, MIRROR, REACH, DAMPING, SLACK, AGAINST, PARAMETERS };
enum { MOST_VALUES = 8, CLIMBS = 3, MOST_SWEEPS = 4 };

/* The plainest value comes first, and wins a tie. */
static const struct {
    size_t count;
    double values[MOST_VALUES];
} choices[PARAMETERS] = {[POWER] = {8, {1, 0.5, 0.25, 0.125, 0.75, 0.375, 0.2, 0.05}},
                         [FLOOR] = {6, {0, 0.0001, 0.0005, 0.002, 0.01, 0.05}},
                         [MIRROR] = {5, {0, 1, 0.5, 2, 4}},
                         [REACH] = {7, {0, 0.5, 0.25, 0.125, -0.125, -0.25, -0.5}},
                         [DAMPING] = {6, {0, 1, 0.5, 0.25, 0.75, 0.125}},
                         [SLACK] = {5, {0, 1, 0.25, 0.05, 3}},
                         [AGAINST] = {5, {0, 1, 0.5, 0.75, 1.5}}};

typedef struct member {
    double of[PARAMETERS];
    double f1;
} member;

/* The named scores, or the members nearest to them. */
static const member starts[] = {
    {.of = {1, 0, 0, 0, 0, 0, 0}},          /* rate-difference */
    {.of = {1, 0, 0, 0, 0.5, 0, 1}},        /* chi2, correlation */
    {.of = {1, 0, 0, 0, 1, 1, 0}},          /* f1 */
    {.of = {1, 0, 0, 0, 1, 0.25, 0}},       /* f-precision */
    {.of = {1, 0, 0, -0.5, 0, 0, 1}},       /* fisher */
    {.of = {0.125, 0.0005, 1, 0, 0, 0, 1}}, /* bns */
    {.of = {0.05, 0.002, 1, 0, 0, 0, 0}},   /* odds-ratio */
    {.of = {0.25, 0, 1, 0.25, 0, 0, 1}},    /* info-gain */
};

static double stretched(const double *of, double rate)
{
    return pow(rate + of[FLOOR], of[POWER]) -
           (of[MIRROR] > 0 ? of[MIRROR] * pow(1 - rate + of[FLOOR], of[POWER]) : 0);
}

static double merit_in_family(const void *candidate, const shortlist *list, uint32_t term)
{
    const double *of = ((const member *)candidate)->of;
    double x = list->monomials.items[term * list->columns + 1] + 0.5;
    double y = list->monomials.items[term * list->columns + 2] + 0.5;
    double gap = stretched(of, x) - stretched(of, y);
    return fmax(gap, -of[AGAINST] * gap) * pow(x + y, of[REACH]) /
           pow(x + y * list->F / list->T + of[SLACK], of[DAMPING]);
}

static bool try_members(task *t, score_search *s, member *batch, size_t count)
{
    double f1[MAX(MOST_VALUES, COUNT_OF(starts))];
    if (!try_candidates(t, s, &(candidates){batch, sizeof *batch, count, merit_in_family}, NULL,
                        f1))
        return false;
    for (size_t i = 0; i < count; i++)
        batch[i].f1 = f1[i];
    return true;
}

static member *best_member(member *batch, size_t count)
{
    member *best = batch;
    for (member *m = batch; m < batch + count; m++)
        best = m->f1 > best->f1 ? m : best;
    return best;
}

static bool climb_from(task *t, score_search *s, size_t climb, member *at)
{
    enum { MOST_STEPS = MOST_SWEEPS * PARAMETERS };
    for (size_t step = 0, idle = 0; step < MOST_STEPS && idle < PARAMETERS; step++) {
        size_t p = step % PARAMETERS;
        member moved[MOST_VALUES];
        for (size_t i = 0; i < choices[p].count; i++) {
            moved[i] = *at;
            moved[i].of[p] = choices[p].values[i];
        }
        if (!report_progress(t, "climbing", climb * MOST_STEPS + step,
                             (size_t)CLIMBS * MOST_STEPS) ||
            !try_members(t, s, moved, choices[p].count))
            return false;
        const member *best = best_member(moved, choices[p].count);
        idle = best->f1 > at->f1 ? 1 : idle + 1;
        *at = *best;
    }
    return true;
}

/* Such as "x", "sqrt(1-y)" or "(x+0.01)^0.25". */
static phrase power_of(const char *base, double added, double power)
{
    char sum[80];
    phrase p;
    snprintf(sum, sizeof sum, added > 0 ? "%.60s+%g" : "%.60s", base, added);
    snprintf(p.text, sizeof p.text,
             power == 0.5 ? "sqrt(%s)"
             : power == 1 ? (sum[1] ? "(%s)" : "%s")
                          : (sum[1] ? "(%s)^%g" : "%s^%g"),
             sum, power);
    return p;
}

static bool print_gap(task *t, const double *of, buffer *out)
{
    if (of[POWER] == 1)
        return buffer_print(t, out, "(x-y)");
    return buffer_print(t, out, "(%s-%s", power_of("x", of[FLOOR], of[POWER]).text,
                        power_of("y", of[FLOOR], of[POWER]).text) &&
           (of[MIRROR] == 0 ||
            (buffer_print(t, out, of[MIRROR] == 1 ? "+(" : "+%g*(", of[MIRROR]) &&
             buffer_print(t, out, "%s-%s)", power_of("1-y", of[FLOOR], of[POWER]).text,
                          power_of("1-x", of[FLOOR], of[POWER]).text))) &&
           buffer_print(t, out, ")");
}

/* With its sign, so that the axioms can be checked. abs- then lets it choose from both sides. */
static bool print_member(task *t, const double *of, buffer *out)
{
    char size[32];
    snprintf(size, sizeof size,
             of[SLACK] == 0   ? "a+b"
             : of[SLACK] == 1 ? "a+b+T"
                              : "a+b+%g*T",
             of[SLACK]);
    bool is_lopsided = of[AGAINST] > 0 && of[AGAINST] != 1;
    return buffer_print(t, out, "%sformula:", of[AGAINST] > 0 ? "abs-" : "") &&
           print_gap(t, of, out) &&
           (of[REACH] == 0 || buffer_print(t, out, "%c%s", of[REACH] > 0 ? '*' : '/',
                                           power_of("x+y", 0, fabs(of[REACH])).text)) &&
           (of[DAMPING] == 0 || buffer_print(t, out, "/%s", power_of(size, 0, of[DAMPING]).text)) &&
           (!is_lopsided || buffer_print(t, out, "*(%g%+g*(x-y)/abs(x-y))", (1 + of[AGAINST]) / 2,
                                         (1 - of[AGAINST]) / 2));
}

bool climb_powers(task *t, score_search *s)
{
    member first[COUNT_OF(starts)];
    member best = {.f1 = -1};
    memcpy(first, starts, sizeof starts);
    if (!try_members(t, s, first, COUNT_OF(first)))
        return false;
    for (size_t climb = 0; climb < CLIMBS; climb++) {
        member at = *best_member(first, COUNT_OF(first));
        best_member(first, COUNT_OF(first))->f1 = -1;
        if (!climb_from(t, s, climb, &at))
            return false;
        best = at.f1 > best.f1 ? at : best;
    }
    notify(t, "tried %s on %s", counted(s->tried, "formula").text,
           counted(s->classes.count, "class").text);
    buffer name = {0};
    return print_member(t, best.of, &name) &&
           method_parse(t, buffer_slice(&name), &s->selection, &s->found.method);
}
