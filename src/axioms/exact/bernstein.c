#include "axioms/exact/bernstein.h"

#include <math.h>

/* The work is counted in additions of one limb, and so bounds GMP's memory too. */
enum { MOST_HALVINGS = 48, ADDITION_OVERHEAD = 8, MOST_WORK = 16 << 20 };

/* A part of the square, with its Bernstein coefficients scaled to integers. Axis 0 is x. */
typedef struct box {
    mpz_t *coefficients;
    double start[2];
    int halvings[2];
} box;

typedef struct subdivision {
    task *task;
    sign_goal goal;
    sign_answer *answer;
    size_t degrees[2], strides[2], count;
    size_t work;
    int max_halvings;
} subdivision;

/* Converts one axis from powers a_i: n! b_k is the sum over i of C(k, i) i! (n - i)! a_i. */
static void to_bernstein_basis(const subdivision *s, box *b, size_t axis)
{
    size_t n = s->degrees[axis];
    size_t stride = s->strides[axis];
    for (size_t line = 0; line <= s->degrees[!axis]; line++) {
        mpz_t *c = b->coefficients + line * s->strides[!axis];
        for (size_t i = 0; i <= n; i++)
            for (size_t k = 1; k <= n; k++)
                mpz_mul_ui(c[i * stride], c[i * stride], k <= i ? k : k - i);
        for (size_t k = 1; k <= n; k++)
            for (size_t i = n; i >= k; i--)
                mpz_add(c[i * stride], c[i * stride], c[(i - 1) * stride]);
    }
}

/* Makes the box of the whole square, but leaves it without coefficients if they are too large. */
static bool first_box(subdivision *s, const polynomial *p, box *b)
{
    mpz_t common;
    mpz_init_set_ui(common, 1);
    for (unsigned k = 0, i = 0, j = 0; k < p->count; k++, monomial_next(&i, &j))
        if (mpq_sgn(p->coefficients[k])) {
            s->degrees[0] = MAX(s->degrees[0], i);
            s->degrees[1] = MAX(s->degrees[1], j);
            mpz_lcm(common, common, mpq_denref(p->coefficients[k]));
        }
    s->strides[0] = s->degrees[1] + 1;
    s->strides[1] = 1;
    s->count = (s->degrees[0] + 1) * s->strides[0];
    bool ok = mpz_size(common) * s->count > MOST_WORK / 8 ||
              (b->coefficients = integers_new(s->task, s->count));
    for (unsigned k = 0, i = 0, j = 0; b->coefficients && k < p->count; k++, monomial_next(&i, &j))
        if (mpq_sgn(p->coefficients[k])) {
            mpz_ptr c = b->coefficients[i * s->strides[0] + j];
            mpz_divexact(c, common, mpq_denref(p->coefficients[k]));
            mpz_mul(c, c, mpq_numref(p->coefficients[k]));
        }
    mpz_clear(common);
    for (size_t axis = 0; b->coefficients && axis < 2; axis++)
        to_bernstein_basis(s, b, axis);
    return ok;
}

/* Splits a box by De Casteljau's algorithm. Doubling in place of halving keeps integers. */
static void halve(subdivision *s, const box *b, size_t axis, box halves[2])
{
    size_t n = s->degrees[axis];
    size_t stride = s->strides[axis];
    for (size_t i = 0; i < s->count; i++) {
        mpz_set(halves[1].coefficients[i], b->coefficients[i]);
        s->work += (n + 4) * (ADDITION_OVERHEAD + mpz_size(b->coefficients[i]));
    }
    for (size_t line = 0; line <= s->degrees[!axis]; line++) {
        mpz_t *low = halves[0].coefficients + line * s->strides[!axis];
        mpz_t *high = halves[1].coefficients + line * s->strides[!axis];
        for (size_t k = 0; k <= n; k++) {
            mpz_mul_2exp(low[k * stride], high[0], n - k);
            for (size_t i = 0; i + k < n; i++)
                mpz_add(high[i * stride], high[i * stride], high[(i + 1) * stride]);
            mpz_mul_2exp(high[(n - k) * stride], high[(n - k) * stride], n - k);
        }
    }
    halves[0].halvings[axis]++;
    halves[1].start[axis] += ldexp(1, -++halves[1].halvings[axis]);
}

/* The axis with the largest second difference, which is where the bounds are loosest. */
static size_t axis_to_halve(const subdivision *s, const box *b)
{
    size_t best = b->halvings[1] < b->halvings[0];
    mpz_t curvature;
    mpz_t most;
    mpz_inits(curvature, most, NULL);
    for (size_t axis = 0; axis < 2; axis++)
        for (size_t i = 0, stride = s->strides[axis]; i < s->count; i++) {
            if (i / stride % (s->degrees[axis] + 1) < 2)
                continue;
            mpz_add(curvature, b->coefficients[i], b->coefficients[i - 2 * stride]);
            mpz_submul_ui(curvature, b->coefficients[i - stride], 2);
            if (mpz_cmpabs(curvature, most) > 0) {
                mpz_swap(curvature, most);
                best = axis;
            }
        }
    mpz_clears(curvature, most, NULL);
    return best;
}

static mpz_srcptr least_coefficient(const subdivision *s, const box *b)
{
    mpz_srcptr least = b->coefficients[0];
    for (size_t i = 1; i < s->count; i++)
        least = mpz_cmp(b->coefficients[i], least) < 0 ? b->coefficients[i] : least;
    return least;
}

static bool side_is_zero(const subdivision *s, const box *b, size_t axis, size_t end)
{
    for (size_t i = 0; i <= s->degrees[!axis]; i++)
        if (mpz_sgn(
                b->coefficients[end * s->degrees[axis] * s->strides[axis] + i * s->strides[!axis]]))
            return false;
    return true;
}

/* Whether the box's corners and sides leave the goal possible. */
static bool boundary_allows_goal(const subdivision *s, const box *b)
{
    bool allows = true;
    for (size_t k = 0; k < 4; k++) {
        size_t right = k & 1;
        size_t top = k >> 1;
        int sign =
            mpz_sgn(b->coefficients[right * s->degrees[0] * s->strides[0] + top * s->degrees[1]]);
        double x = b->start[0] + ldexp((double)right, -b->halvings[0]);
        double y = b->start[1] + ldexp((double)top, -b->halvings[1]);
        if (sign < 0) {
            *s->answer = (sign_answer){.is_negative = true, .x = x, .y = y};
            return false;
        }
        allows &= s->goal == NEVER_NEGATIVE ||
                  ((sign || (x == floor(x) && y == floor(y))) && !side_is_zero(s, b, right, top));
    }
    return allows;
}

static bool subdivide(subdivision *s, const box *b)
{
    if (!boundary_allows_goal(s, b)) {
        s->answer->is_proved = false;
        s->work = MOST_WORK;
        return true;
    }
    if (mpz_sgn(least_coefficient(s, b)) >= 0)
        return true;
    size_t axis = axis_to_halve(s, b);
    if (s->work >= MOST_WORK || b->halvings[axis] >= s->max_halvings) {
        s->answer->is_proved = false;
        return true;
    }
    box halves[2] = {*b, *b};
    mpz_t *both = integers_new(s->task, 2 * s->count);
    if (!both)
        return false;
    halves[0].coefficients = both;
    halves[1].coefficients = both + s->count;
    halve(s, b, axis, halves);
    size_t lower = mpz_cmp(least_coefficient(s, &halves[1]), least_coefficient(s, &halves[0])) < 0;
    bool ok =
        subdivide(s, &halves[lower]) && (s->answer->is_negative || subdivide(s, &halves[!lower]));
    integers_free(both, 2 * s->count);
    return ok;
}

bool bernstein_sign(task *t, const polynomial *p, sign_goal goal, sign_answer *answer)
{
    /* The shallow pass comes first, since a curve of zeros would use up the deep one's work. */
    static const int depths[] = {6, MOST_HALVINGS};
    subdivision s = {.task = t, .goal = goal, .answer = answer};
    box whole = {0};
    *answer = (sign_answer){0};
    bool ok = first_box(&s, p, &whole);
    for (size_t i = 0; ok && whole.coefficients && i < COUNT_OF(depths); i++) {
        s.work = 0;
        s.max_halvings = depths[i];
        answer->is_proved = true;
        ok = subdivide(&s, &whole);
        if (answer->is_proved || answer->is_negative)
            break;
    }
    integers_free(whole.coefficients, s.count);
    return ok;
}
