#include "axioms/exact/bernstein.h"

#include <math.h>

/* The work is counted in additions of one limb, and so bounds GMP's memory too. */
enum { MOST_HALVINGS = 48, LEAST_ADDITION = 8, MOST_WORK = 16 << 20 };

/* Both arrays are by direction: x, then y. The coefficients are scaled to whole numbers. */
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
    int deepest;
} subdivision;

static bool box_new(const subdivision *s, box *b)
{
    if (!NEW(s->task, b->coefficients, s->count))
        return false;
    for (size_t i = 0; i < s->count; i++)
        mpz_init(b->coefficients[i]);
    return true;
}

static void box_free(const subdivision *s, box *b)
{
    for (size_t i = 0; b->coefficients && i < s->count; i++)
        mpz_clear(b->coefficients[i]);
    release(b->coefficients);
}

/* n! b_k is the sum over i of C(k, i) i! (n - i)! a_i. */
static void leave_power_basis(const subdivision *s, box *b, size_t way)
{
    size_t n = s->degrees[way];
    size_t stride = s->strides[way];
    for (size_t line = 0; line <= s->degrees[!way]; line++) {
        mpz_t *c = b->coefficients + line * s->strides[!way];
        for (size_t i = 0; i <= n; i++)
            for (size_t k = 1; k <= n; k++)
                mpz_mul_ui(c[i * stride], c[i * stride], k <= i ? k : k - i);
        for (size_t k = 1; k <= n; k++)
            for (size_t i = n; i >= k; i--)
                mpz_add(c[i * stride], c[i * stride], c[(i - 1) * stride]);
    }
}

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
    bool ok = mpz_size(common) * s->count > MOST_WORK / 8 || box_new(s, b);
    for (unsigned k = 0, i = 0, j = 0; b->coefficients && k < p->count; k++, monomial_next(&i, &j))
        if (mpq_sgn(p->coefficients[k])) {
            mpz_ptr c = b->coefficients[i * s->strides[0] + j];
            mpz_divexact(c, common, mpq_denref(p->coefficients[k]));
            mpz_mul(c, c, mpq_numref(p->coefficients[k]));
        }
    mpz_clear(common);
    for (size_t way = 0; b->coefficients && way < 2; way++)
        leave_power_basis(s, b, way);
    return ok;
}

/* De Casteljau's algorithm, with doubling in place of halving. */
static void halve(subdivision *s, const box *b, size_t way, box halves[2])
{
    size_t n = s->degrees[way];
    size_t stride = s->strides[way];
    for (size_t i = 0; i < s->count; i++) {
        mpz_set(halves[1].coefficients[i], b->coefficients[i]);
        s->work += (n + 4) * (LEAST_ADDITION + mpz_size(b->coefficients[i]));
    }
    for (size_t line = 0; line <= s->degrees[!way]; line++) {
        mpz_t *low = halves[0].coefficients + line * s->strides[!way];
        mpz_t *high = halves[1].coefficients + line * s->strides[!way];
        for (size_t k = 0; k <= n; k++) {
            mpz_mul_2exp(low[k * stride], high[0], n - k);
            for (size_t i = 0; i + k < n; i++)
                mpz_add(high[i * stride], high[i * stride], high[(i + 1) * stride]);
            mpz_mul_2exp(high[(n - k) * stride], high[(n - k) * stride], n - k);
        }
    }
    halves[0].halvings[way]++;
    halves[1].start[way] += ldexp(1, -++halves[1].halvings[way]);
}

/* The direction in which the coefficients bend most, since that is what keeps them from the values.
 */
static size_t way_to_halve(const subdivision *s, const box *b)
{
    size_t best = b->halvings[1] < b->halvings[0];
    mpz_t bend;
    mpz_t most;
    mpz_inits(bend, most, NULL);
    for (size_t way = 0; way < 2; way++)
        for (size_t i = 0, stride = s->strides[way]; i < s->count; i++) {
            if (i / stride % (s->degrees[way] + 1) < 2)
                continue;
            mpz_add(bend, b->coefficients[i], b->coefficients[i - 2 * stride]);
            mpz_submul_ui(bend, b->coefficients[i - stride], 2);
            if (mpz_cmpabs(bend, most) > 0) {
                mpz_swap(bend, most);
                best = way;
            }
        }
    mpz_clears(bend, most, NULL);
    return best;
}

static mpz_srcptr least_of(const subdivision *s, const box *b)
{
    mpz_srcptr least = b->coefficients[0];
    for (size_t i = 1; i < s->count; i++)
        least = mpz_cmp(b->coefficients[i], least) < 0 ? b->coefficients[i] : least;
    return least;
}

static bool side_is_zero(const subdivision *s, const box *b, size_t way, size_t end)
{
    for (size_t i = 0; i <= s->degrees[!way]; i++)
        if (mpz_sgn(
                b->coefficients[end * s->degrees[way] * s->strides[way] + i * s->strides[!way]]))
            return false;
    return true;
}

/* Whether the box's corners and sides leave the goal possible. */
static bool rim_allows_goal(const subdivision *s, const box *b)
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

static bool explore(subdivision *s, const box *b)
{
    if (!rim_allows_goal(s, b)) {
        s->answer->is_proved = false;
        s->work = MOST_WORK;
        return true;
    }
    if (mpz_sgn(least_of(s, b)) >= 0)
        return true;
    size_t way = way_to_halve(s, b);
    if (s->work >= MOST_WORK || b->halvings[way] >= s->deepest) {
        s->answer->is_proved = false;
        return true;
    }
    box halves[2] = {*b, *b};
    halves[0].coefficients = halves[1].coefficients = NULL;
    bool ok = box_new(s, &halves[0]) && box_new(s, &halves[1]);
    if (ok) {
        halve(s, b, way, halves);
        size_t lower = mpz_cmp(least_of(s, &halves[1]), least_of(s, &halves[0])) < 0;
        ok = explore(s, &halves[lower]) && (s->answer->is_negative || explore(s, &halves[!lower]));
    }
    box_free(s, &halves[0]);
    box_free(s, &halves[1]);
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
        s.deepest = depths[i];
        answer->is_proved = true;
        ok = explore(&s, &whole);
        if (answer->is_proved || answer->is_negative)
            break;
    }
    box_free(&s, &whole);
    return ok;
}
