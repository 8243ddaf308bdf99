/* Whether a score meets the axioms of Neu's sections 5.1 and 6.1.2. */
#pragma once

#include "axioms/check/surface.h"
#include "base/wording.h"

typedef enum axiom { A1, A2, A3, A4, A5, A6, AXIOM_COUNT } axiom;

typedef struct spot {
    double x, y;
} spot;

/* One case of an axiom. A1 to A3 fix the value at p; under A4 it is at most that at q, under A5 its
 * opposite, and under A6 the same. */
typedef struct claim {
    axiom axiom;
    spot p, q;
} claim;

/* For any axiom but A4: the case that is nearest to the spot. */
claim claim_near(axiom a, spot p);

static inline bool has_second_spot(axiom a)
{
    return a >= A4;
}

/* What A1 to A3 ask for. */
static inline int required_value(axiom a)
{
    return (a == A1) - (a == A2);
}

typedef struct axiom_finding {
    bool fails, is_exact;
    claim broken;
    double at_p, at_q, gap; /* the gap is by how much the claim is missed */
    buffer witness;
} axiom_finding;

typedef struct axiom_findings {
    axiom_finding of[AXIOM_COUNT];
    size_t count; /* real-valued scores have only A1 to A4 */
} axiom_findings;

/* A number of a witness. The largest double is "max". */
phrase with_digits(double number, int digits);

/* check.c: runs the steps below. */
bool check_axioms(task *t, const surface *s, axiom_findings *found);

/* check_exact.c: marks as exact what it can settle. That is nothing unless `is_rational`. */
bool check_exactly(task *t, const surface *s, axiom_findings *found, bool *is_rational);

/* check_grid.c: settles the rest. */
bool check_on_grid(task *t, const surface *s, axiom_findings *found);

/* check_weights.c: for real-valued scores, with their witnesses. */
bool check_on_weights(task *t, const surface *s, axiom_findings *found);
