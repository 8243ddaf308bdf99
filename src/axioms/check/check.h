/* Checks whether a score mu(x, y) meets the axioms of Neu's sections 5.1 and 6.1.2:
 *
 *   A1  mu(1, 0) = 1   A3  mu(x, x) = 0                          A5  mu(x, y) = -mu(y, x)
 *   A2  mu(0, 1) = -1  A4  mu never falls as x rises or y falls  A6  mu(x, y) = mu(1-y, 1-x) */
#pragma once

#include "axioms/check/surface.h"
#include "base/wording.h"

typedef enum axiom { A1, A2, A3, A4, A5, A6, AXIOM_COUNT } axiom;

typedef struct xy_point {
    double x, y;
} xy_point;

/* One instance of an axiom. A1 to A3 fix mu(p). A4 wants mu(p) <= mu(q), A5 wants mu(p) = -mu(q),
 * and A6 wants mu(p) = mu(q). */
typedef struct axiom_case {
    axiom axiom;
    xy_point p, q;
} axiom_case;

/* The case of any axiom but A4 that involves p. A1 and A2 ignore p, and A3 uses only p.x. */
axiom_case axiom_case_at(axiom a, xy_point p);

static inline bool has_second_point(axiom a)
{
    return a >= A4;
}

/* The value that A1, A2 or A3 requires. */
static inline int required_value(axiom a)
{
    return (a == A1) - (a == A2);
}

typedef struct axiom_finding {
    bool fails, is_exact; /* exact: proved, not just sampled */
    axiom_case broken;
    double at_p, at_q, gap; /* mu(p), mu(q), and by how much they miss the broken case */
    buffer witness;         /* the broken case as text */
} axiom_finding;

typedef struct axiom_findings {
    axiom_finding of[AXIOM_COUNT];
    size_t count; /* scores of weights have only A1 to A4 */
} axiom_findings;

/* Formats a number for a witness. The largest double becomes "max". */
phrase format_significant(double number, int digits);

/* Runs the steps below. The witnesses are in the task's pool. */
bool check_axioms(task *t, const surface *s, axiom_findings *found);

/* check_exact.c: decides what it can in exact arithmetic, which is nothing unless `is_rational`. */
bool check_exactly(task *t, const surface *s, axiom_findings *found, bool *is_rational);

/* check_grid.c: samples the axioms that are still undecided. */
bool check_on_grid(task *t, const surface *s, axiom_findings *found);

/* check_weights.c: the whole check for a score of weights, witnesses included. */
bool check_on_weights(task *t, const surface *s, axiom_findings *found);
