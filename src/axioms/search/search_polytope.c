/* Optimises the combination of vertices. F1 is a step function of the coefficients, so there is no
 * gradient. From the best vertices and random mixtures, a pattern search (Hooke and Jeeves, 1961)
 * moves weight between vertices, in steps that halve whenever a batch of moves gains nothing. */
#include "axioms/search/search.h"
#include "base/wording.h"

enum { SHARES = 64, MIXTURES = 128, STARTS = 3, MOVES = 32, MOST_ROUNDS = 24 };

/* A convex combination as equal shares, each given to one vertex, so that its weights are exact. */
typedef struct mixture {
    uint32_t vertex_of[SHARES];
    double f1;
} mixture;

typedef struct climber {
    score_search *search;
    random_stream random;
    real_array coefficients, f1; /* by mixture of the batch */
} climber;

static bool evaluate_batch(task *t, climber *c, mixture *batch, size_t count, const char *stage)
{
    const vertex_matrix *v = &c->search->vertices;
    c->coefficients.count = 0;
    if (!array_extend(t, &c->coefficients, count * v->columns) || !array_reserve(t, &c->f1, count))
        return false;
    for (size_t i = 0; i < count; i++)
        for (size_t share = 0; share < SHARES; share++)
            for (size_t k = 0; k < v->columns; k++)
                c->coefficients.items[i * v->columns + k] +=
                    v->values[batch[i].vertex_of[share] * v->columns + k] / SHARES;
    candidates all = {c->coefficients.items, v->columns * sizeof(double), count,
                      merit_of_polynomial};
    if (!try_candidates(t, c->search, &all, stage, c->f1.items))
        return false;
    for (size_t i = 0; i < count; i++)
        batch[i].f1 = c->f1.items[i];
    return true;
}

/* Gives `step` consecutive shares, starting at a random one, to a random vertex. */
static void move_shares(climber *c, mixture *m, size_t step)
{
    uint32_t vertex = (uint32_t)random_below(&c->random, c->search->vertices.rows);
    size_t first = random_below(&c->random, SHARES);
    for (size_t i = 0; i < step; i++)
        m->vertex_of[(first + i) % SHARES] = vertex;
}

static mixture *best_of(mixture *batch, size_t count)
{
    mixture *best = batch;
    for (mixture *m = batch; m < batch + count; m++)
        best = m->f1 > best->f1 ? m : best;
    return best;
}

static bool climb_from(task *t, climber *c, size_t start, mixture *at)
{
    mixture moved[MOVES];
    for (size_t round = 0, step = SHARES / 2; round < MOST_ROUNDS && step; round++) {
        for (size_t i = 0; i < MOVES; i++) {
            moved[i] = *at;
            move_shares(c, &moved[i], step);
        }
        if (!report_progress(t, "climbing", start * MOST_ROUNDS + round,
                             (size_t)STARTS * MOST_ROUNDS) ||
            !evaluate_batch(t, c, moved, MOVES, NULL))
            return false;
        if (best_of(moved, MOVES)->f1 > at->f1)
            *at = *best_of(moved, MOVES);
        else
            step /= 2;
    }
    return true;
}

static bool climb(task *t, climber *c, mixture *best)
{
    size_t vertices = c->search->vertices.rows;
    size_t count = vertices + MIXTURES;
    mixture *first;
    if (!NEW(t, first, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        for (size_t share = 0; share < SHARES; share++)
            first[i].vertex_of[share] = (uint32_t)i;
        for (size_t step = SHARES; i >= vertices && step >= SHARES / 4; step /= 2)
            move_shares(c, &first[i], step);
    }
    if (!evaluate_batch(t, c, first, count, "trying the vertices"))
        return false;
    *best = *best_of(first, count);
    for (size_t start = 0; start < STARTS; start++) {
        mixture at = *best_of(first, count);
        best_of(first, count)->f1 = -1;
        if (!climb_from(t, c, start, &at))
            return false;
        *best = at.f1 > best->f1 ? at : *best;
    }
    return true;
}

/* Appends poly:... in fractions, so that the axioms' equations hold exactly. */
static bool print_mixture(task *t, const vertex_matrix *v, const mixture *m, buffer *out)
{
    LOCAL_RATIONAL(sum);
    LOCAL_RATIONAL(part);
    bool ok = true;
    for (size_t k = 0; ok && k < v->columns; k++) {
        mpq_set_ui(sum, 0, 1);
        for (size_t share = 0; share < SHARES; share++) {
            double value = v->values[m->vertex_of[share] * v->columns + k];
            if (!rational_near(part, value, INT32_MAX))
                mpq_set_d(part, value);
            mpq_add(sum, sum, part);
        }
        mpq_set_ui(part, SHARES, 1);
        mpq_div(sum, sum, part);
        ok = buffer_print(t, out, k ? "," : "poly:") && rational_print(t, out, sum);
    }
    return ok;
}

bool climb_polytope(task *t, score_search *s)
{
    climber c = {.search = s, .random = random_branch((random_stream){t->job->seed}, 1)};
    mixture best;
    if (!climb(t, &c, &best))
        return false;
    notify(t, "tried %s of %s on %s", counted(s->tried, "combination").text,
           counted(s->vertices.rows, "vertex").text, counted(s->classes.count, "class").text);
    s->found.f1[STAGE_SEARCHED] = best.f1;
    buffer name = {0};
    return print_mixture(t, &s->vertices, &best, &name) &&
           method_parse(t, buffer_slice(&name), &s->selection, &s->found.method);
}
