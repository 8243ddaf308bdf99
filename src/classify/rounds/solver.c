#include "classify/rounds/solver.h"

#include "base/random.h"
#include "base/threads.h"
#include "classify/rounds/sums.h"
#include "learn/quasi_newton.h"

enum { MOST_ROUNDS = 200 }; /* with the held-out documents, and without */

/* A problem is settled when its objective seems within the tolerance's square of the best, in two
 * rounds in a row. The gain that a step expects is only a share of what is left. These were chosen
 * on held-out training documents. */
enum { CALM_ROUNDS = 2, LOOSER_FOR_HELD = 3 };
#define EXPECTED_SHARE 0.1

typedef struct solver_room {
    uint64_t *totals;
    float *gradient, *scales;
} solver_room;

typedef struct solver {
    const cluster *cluster;
    uint64_t documents;
    const binary_problem *problems;
    size_t outputs;
    quasi_newton *searches; /* by output */
    unsigned *calm_rounds;  /* by output: how many in a row expected little gain */
    double small_gain;      /* as a share of the objective */
    float *squares;         /* by shared feature: the mean of its square */
    solver_room *rooms;     /* by worker */
    size_t rounds;

    /* Of the latest round. */
    solve_request request;
    id_array open; /* its outputs */
    sums sums;
} solver;

static void restart(solver *s)
{
    for (s->open.count = 0; s->open.count < s->outputs; s->open.count++) {
        s->open.items[s->open.count] = (uint32_t)s->open.count;
        s->calm_rounds[s->open.count] = 0;
        quasi_newton_restart(&s->searches[s->open.count]);
    }
}

static bool ask(task *t, solver *s, unsigned flags)
{
    uint64_t id;
    message reply;
    s->request.flags = flags;
    s->request.count = s->open.count;
    binary_writer w = solve_request_begin(t, &s->request);
    for (const uint32_t *i = s->open.items; i < s->open.items + s->open.count; i++) {
        const quasi_newton *q = &s->searches[*i];
        if (!are_finite(q->trial, q->size))
            return fail_data(t,
                             "the values are too large to train on; --weighting nnc scales them");
        put_problem(&w, &s->problems[*i], q->trial, q->size);
    }
    release(s->sums.problems);
    strings_release(&s->sums.scored);
    if (!report_progress(t, "training", s->rounds++, 0) ||
        !cluster_ask(t, s->cluster, TERMSIFT_ROUND_SOLVE, &w, &id, &reply) ||
        !sums_get(t, &reply, id, &s->request, &s->sums))
        return false;
    return s->sums.documents == s->documents ||
           fail_data(t,
                     "a round had %s, and %s were counted: a lot was lost or repeated, or the "
                     "input changed while it was read",
                     counted(s->sums.documents, "document").text, grouped(s->documents).text);
}

static bool read_totals(task *t, slice vector, size_t size, solver_room *room)
{
    memset(room->totals, 0, size * sizeof *room->totals);
    return add_summed(t, vector, room->totals, size);
}

static bool take_squares(task *t, solver *s)
{
    size_t shared = s->request.shape.shared;
    if (!NEW(t, s->squares, shared) || !read_totals(t, s->sums.squares, shared, s->rooms))
        return false;
    for (size_t f = 0; f < shared; f++)
        s->squares[f] = (float)((double)s->rooms->totals[f] * SUM_STEP / (double)s->documents);
    return true;
}

static bool take_step(void *context, task *t, size_t worker, size_t place)
{
    solver *s = context;
    solver_room *room = &s->rooms[worker];
    const problem_sums *own = &s->sums.problems[place];
    quasi_newton *q = &s->searches[s->open.items[place]];
    double unit = s->request.unit * SUM_STEP;
    if (!read_totals(t, own->pulls, q->size, room))
        return false;
    double value = own->loss == UINT64_MAX ? INFINITY : unit * (double)own->loss;
    float curvature = (float)(unit * (double)own->curvature);
    if (isinf(value) && isinf(q->value))
        return fail_data(t,
                         "the errors cost too much to be added up; lower --cost or --class-weight");
    for (size_t f = 0; f < q->size; f++) {
        value += (double)q->trial[f] * q->trial[f] / 2;
        room->gradient[f] = (float)(q->trial[f] - unit * (double)(int64_t)room->totals[f]);
        /* The root of the Hessian's diagonal took fewer rounds than the diagonal, or none. */
        room->scales[f] = 1 / sqrtf(1 + curvature * s->squares[f]);
    }
    quasi_newton_step(q, value, room->gradient, room->scales);
    unsigned *calm = &s->calm_rounds[s->open.items[place]];
    *calm = q->expected_gain <= s->small_gain * q->value ? *calm + 1 : 0;
    return true;
}

/* Takes up the latest round, and goes on until every problem is settled or the rounds run out. */
static bool descend(task *t, solver *s, unsigned flags, double small_gain)
{
    s->small_gain = small_gain;
    for (size_t round = 1;; round++) {
        if ((!s->squares && !take_squares(t, s)) ||
            !parallel_for(t, NULL, s->open.count, take_step, s))
            return false;
        size_t kept = 0;
        for (size_t i = 0; i < s->open.count; i++)
            if (s->calm_rounds[s->open.items[i]] < CALM_ROUNDS)
                s->open.items[kept++] = s->open.items[i];
        if (!(s->open.count = kept) || round == MOST_ROUNDS)
            return true;
        if (!ask(t, s, flags))
            return false;
    }
}

static double lifted(const binary_problem *posed, double output)
{
    return posed->gain * (output + 1) - 1;
}

static bool add_held(task *t, const solver *s, slice scored, scoring *room, training *tr,
                     held_scores *held)
{
    size_t place = tr->held.count;
    float *values = held->values + place * held->width;
    id_array classes = {0};
    if (!get_scored(t, scored, &s->request, &classes, &held->known[place], values))
        return false;
    if (!tr->is_multilabel && classes.count != 1)
        return fail_data(t, "a document's labels changed while the input was read");
    for (size_t i = 0; i < s->outputs; i++)
        room->outputs[i] = lifted(&s->problems[i], values[i]);
    score_outputs(room);
    for (size_t c = 0; c < held->classes; c++)
        values[c] = (float)room->scores.of[c];
    matrix_row row = {
        .classes = classes.items, .class_count = (uint32_t)classes.count, .attributes.weight = 1};
    return array_push(t, &tr->matrix.rows, row) && array_push(t, &tr->held, (uint32_t)place);
}

/* In the order of their hashes, since that of the answers is by chance. */
static bool take_held(task *t, const solver *s, const predictor *p, training *tr, held_scores *held)
{
    const string_list *scored = &s->sums.scored;
    size_t count = strings_count(scored);
    keyed_array order = {0};
    scoring room = {.predictor = p};
    *held = (held_scores){.classes = p->classes, .width = p->classes};
    for (size_t i = 0; i < count; i++)
        if (!array_push(t, &order, (keyed){hash_bytes(strings_at(scored, i), 0), i}))
            return false;
    if (!keyed_array_sort(t, &order) || !NEW(t, held->values, count * held->width) ||
        !NEW(t, held->known, count) || !NEW(t, room.outputs, p->outputs) ||
        !NEW(t, room.scores.of, p->classes))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!add_held(t, s, strings_at(scored, order.items[i].value), &room, tr, held))
            return false;
    tr->distinct_held = count;
    tr->elsewhere.held = s->sums.held;
    return true;
}

/* At the minimum a weight equals its pull. That gives the weights of the features that only one
 * document has, and exact zeros for those that no support vector has. */
static bool take_column(task *t, solver *s, size_t output, predictor *p, sparse_vector *column)
{
    quasi_newton *q = &s->searches[output];
    const binary_problem *posed = &s->problems[output];
    const uint64_t *pulls = s->rooms->totals;
    entry_array weights = {0};
    if (!read_totals(t, s->sums.problems[output].pulls, s->request.shape.features, s->rooms))
        return false;
    for (uint32_t f = 1; f < s->request.shape.features; f++) {
        double weight =
            f < q->size ? q->point[f] : s->request.unit * SUM_STEP * (double)(int64_t)pulls[f];
        if (pulls[f] &&
            !array_push(t, &weights, (matrix_entry){f - 1, (float)(posed->gain * weight)}))
            return false;
    }
    p->biases[output] = (float)lifted(posed, q->point[0]);
    *column = vector_of(&weights);
    quasi_newton_release(q);
    return true;
}

static bool take_weights(task *t, solver *s, predictor *p)
{
    sparse_vector *columns;
    restart(s);
    if (!ask(t, s, SOLVE_ON_HELD | SOLVE_ALL_FEATURES) || !NEW(t, columns, s->outputs))
        return false;
    for (size_t i = 0; i < s->outputs; i++)
        if (!take_column(t, s, i, p, &columns[i]))
            return false;
    return linear_predictor_make(t, p, columns, NULL, NULL);
}

static bool solver_init(task *t, solver *s, const predictor *p)
{
    lot_shape shape = s->request.shape;
    s->outputs = p->outputs;
    if (!NEW(t, s->searches, s->outputs) || !NEW(t, s->calm_rounds, s->outputs) ||
        !array_reserve(t, &s->open, s->outputs) || !NEW(t, s->rooms, t->threads))
        return false;
    for (size_t i = 0; i < MIN(t->threads, s->outputs); i++)
        if (!NEW(t, s->rooms[i].totals, i ? shape.shared : shape.features) ||
            !NEW(t, s->rooms[i].gradient, shape.shared) ||
            !NEW(t, s->rooms[i].scales, shape.shared))
            return false;
    for (size_t i = 0; i < s->outputs; i++) {
        if (!quasi_newton_init(t, shape.shared, &s->searches[i]))
            return false;
        s->searches[i].point[0] = p->by_pairs ? 0 : -1; /* most documents are of the rest */
    }
    restart(s);
    return true;
}

bool solve_in_rounds(task *t, const cluster *c, lot_shape shape, const examples *totals,
                     const learner_params *o, training *tr, held_scores *held, predictor *p)
{
    solver s = {.cluster = c,
                .documents = document_count(tr),
                .request = {.shape = shape, .unit = (float)fmin(o->cost, 1)}};
    double small_gain = o->tolerance * o->tolerance * EXPECTED_SHARE;
    if (!(s.problems = plan_binary_problems(t, totals, o, p)) || !solver_init(t, &s, p))
        return false;
    if (tr->request->calibrates) {
        if (!ask(t, &s, SOLVE_SQUARES) || !descend(t, &s, 0, LOOSER_FOR_HELD * small_gain))
            return false;
        restart(&s);
    }
    if (!ask(t, &s, SOLVE_ON_HELD | (s.squares ? SOLVE_SCORES : SOLVE_SQUARES)) ||
        !take_held(t, &s, p, tr, held) || !descend(t, &s, SOLVE_ON_HELD, small_gain))
        return false;
    p->stopped_early = s.open.count;
    return take_weights(t, &s, p);
}
