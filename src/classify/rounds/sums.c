#include "classify/rounds/sums.h"

#include "base/packing.h"
#include "base/threads.h"
#include "learn/lanes.h"

#define LARGEST_ADDEND 0x1p60

binary_writer solve_request_begin(task *t, const solve_request *request)
{
    binary_writer w = message_begin(t, MESSAGE_SOLVE, 0);
    lot_shape s = request->shape;
    uint64_t numbers[] = {s.plan, s.features, s.shared, s.classes, request->flags, request->count};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        put_number(&w, numbers[i]);
    put_floats(&w, &request->unit, 1);
    return w;
}

void put_problem(binary_writer *w, const binary_problem *posed, const float *weights, size_t count)
{
    put_number(w, posed->positive);
    put_floats(w, (float[]){posed->positive_cost, posed->negative_cost}, 2);
    put_number(w, count * sizeof *weights);
    put_floats(w, weights, count);
}

typedef struct posed_problem {
    binary_problem problem;
    binary_reader weights;
    uint64_t loss, curvature;
    buffer pulls;
} posed_problem;

/* One thread's workspace for a block of problems. */
typedef struct block_room {
    lanes *weights;
    float *column;
    uint64_t *totals; /* `width` for each lane */
} block_room;

typedef struct row_sizes {
    double own_square, length;
} row_sizes;

typedef struct summing {
    solve_request request;
    posed_problem *problems;
    size_t width; /* of the sums */
    uint64_t documents, held;
    lot_rows rows;
    row_sizes *sizes;
    float *scores; /* by scored row, then by problem */
    ARRAY(sums) earlier;
    block_room *rooms; /* by worker */
} summing;

static bool get_request(task *t, message *m, summing *s)
{
    binary_reader *r = &m->fields;
    solve_request *request = &s->request;
    lot_shape *shape = &request->shape;
    shape->plan = get_number(r, 0, UINT64_MAX);
    shape->features = get_number(r, 1, UINT32_MAX);
    shape->shared = get_length(r, shape->features);
    shape->classes = get_number(r, 1, MANY_CLASSES);
    request->flags = (unsigned)get_number(r, 0, SOLVE_FLAGS);
    request->count = get_number(r, 1, shape->classes);
    get_floats(r, &request->unit, 1);
    r->failed |= !shape->shared || request->unit <= 0;
    if (!NEW(t, s->problems, request->count))
        return false;
    for (posed_problem *p = s->problems; p < s->problems + request->count; p++) {
        float costs[2] = {0};
        uint32_t positive = (uint32_t)get_number(r, 0, shape->classes - 1);
        get_floats(r, costs, 2);
        p->problem = (binary_problem){positive, NO_ID, costs[0], costs[1], 1};
        p->weights.rest = get_bytes(r, shape->shared * sizeof(float));
        r->failed |=
            costs[0] <= 0 || costs[1] <= 0 || p->weights.rest.size != shape->shared * sizeof(float);
    }
    return message_close(t, m);
}

static uint64_t saturated_sum(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static uint64_t whole_steps(double amount)
{
    return amount < LARGEST_ADDEND ? (uint64_t)amount : UINT64_MAX;
}

/* Gaps between the places that are not 0, and their values with the sign in the lowest bit. It
 * leaves zeros. */
static void put_summed(binary_writer *w, uint64_t *totals, size_t size)
{
    for (size_t i = 0, next = 0; i < size; i++)
        if (totals[i]) {
            put_small(w, i - next);
            put_number(w, totals[i] << 1 ^ -(totals[i] >> 63));
            totals[i] = 0;
            next = i + 1;
        }
}

bool add_summed(task *t, slice vector, uint64_t *totals, size_t size)
{
    message m = {.fields.rest = vector};
    binary_reader *r = &m.fields;
    for (size_t next = 0; r->rest.size && !r->failed && next < size;) {
        next += get_small(r, size - next - 1);
        uint64_t value = get_number(r, 1, UINT64_MAX);
        totals[next++] += value >> 1 ^ -(value & 1);
    }
    return message_close(t, &m);
}

static bool is_trained(const summing *s, const lot_row *row)
{
    return row->role == ROW_TRAINED || (row->role == ROW_HELD && s->request.flags & SOLVE_ON_HELD);
}

static void add_row(const summing *s, size_t i, double score, posed_problem *p, uint64_t *totals)
{
    const example *e = &s->rows.items[i].example;
    double signed_by_side = signed_cost(&p->problem, e);
    double shortfall = 1 - (signed_by_side > 0 ? score : -score);
    if (shortfall <= 0)
        return;
    double cost = 1 / (1 / fabs(signed_by_side) + 2 * s->sizes[i].own_square);
    cost /= s->request.unit * SUM_STEP;
    p->loss = saturated_sum(p->loss, whole_steps(cost * shortfall * shortfall));
    p->curvature = saturated_sum(p->curvature, whole_steps(2 * cost));
    double pull =
        copysign(fmin(2 * cost * shortfall, LARGEST_ADDEND / s->sizes[i].length), signed_by_side);
    size_t count = s->request.flags & SOLVE_ALL_FEATURES ? e->x.count : e->shared_count;
    for (const matrix_entry *x = e->x.entries; x < e->x.entries + count; x++)
        totals[x->term] += (uint64_t)(int64_t)(pull * x->value);
}

ALWAYS_INLINE void sum_rows(summing *s, const block_room *room, size_t first, size_t count)
{
    float *scored = s->scores + first;
    for (size_t i = 0; i < s->rows.count; i++) {
        const lot_row *row = &s->rows.items[i];
        bool is_scored = row->role == ROW_SCORED && s->request.flags & SOLVE_SCORES;
        if (!is_scored && !is_trained(s, row))
            continue;
        lanes scores = {0};
        lanes_dot(room->weights, row->example.x.entries, row->example.shared_count, &scores);
        for (size_t lane = 0; lane < count; lane++)
            if (is_scored)
                scored[lane] = (float)bounded(scores[lane]);
            else
                add_row(s, i, scores[lane], &s->problems[first + lane],
                        room->totals + lane * s->width);
        scored += is_scored ? s->request.count : 0;
    }
}

MULTIVERSION(sum_rows, (summing * s, const block_room *room, size_t first, size_t count),
             (s, room, first, count));

static bool load_weights(task *t, summing *s, block_room *room, size_t first, size_t count)
{
    size_t shared = s->request.shape.shared;
    if (!room->weights &&
        (!(room->weights = lanes_new(t, shared)) || !NEW(t, room->column, shared)))
        return false;
    for (size_t lane = 0; lane < count; lane++) {
        message m = {.fields = s->problems[first + lane].weights};
        get_floats(&m.fields, room->column, shared);
        if (!message_close(t, &m))
            return false;
        for (size_t f = 0; f < shared; f++)
            room->weights[f][lane] = room->column[f];
    }
    return true;
}

static bool sum_block(void *context, task *t, size_t worker, size_t block)
{
    summing *s = context;
    block_room *room = &s->rooms[worker];
    size_t first = block * LANES;
    size_t count = MIN(s->request.count - first, LANES);
    if ((!room->totals && !NEW(t, room->totals, s->width * MIN(s->request.count, LANES))) ||
        (s->rows.count && !load_weights(t, s, room, first, count)))
        return false;
    DISPATCH(t->job->kernels, sum_rows)(s, room, first, count);
    for (size_t lane = 0; lane < count; lane++) {
        posed_problem *p = &s->problems[first + lane];
        uint64_t *totals = room->totals + lane * s->width;
        for (size_t i = 0; i < s->earlier.count; i++) {
            const problem_sums *other = &s->earlier.items[i].problems[first + lane];
            p->loss = saturated_sum(p->loss, other->loss);
            p->curvature = saturated_sum(p->curvature, other->curvature);
            if (!add_summed(t, other->pulls, totals, s->width))
                return false;
        }
        binary_writer pulls = {.task = t};
        put_summed(&pulls, totals, s->width);
        if (pulls.failed)
            return false;
        p->pulls = pulls.bytes;
    }
    return true;
}

static bool put_squares(task *t, const summing *s, binary_writer *w)
{
    size_t size = s->request.flags & SOLVE_SQUARES ? s->request.shape.shared : 0;
    uint64_t *totals;
    if (!NEW(t, totals, size))
        return false;
    for (const lot_row *row = s->rows.items; size && row < s->rows.items + s->rows.count; row++)
        for (size_t i = 0; row->role != ROW_SCORED && i < row->example.shared_count; i++) {
            matrix_entry x = row->example.x.entries[i];
            totals[x.term] += whole_steps((double)x.value * x.value / SUM_STEP);
        }
    for (size_t i = 0; i < s->earlier.count; i++)
        if (!add_summed(t, s->earlier.items[i].squares, totals, size))
            return false;
    binary_writer vector = run_begin(w);
    put_summed(&vector, totals, size);
    put_text(w, buffer_slice(&vector.bytes));
    return !vector.failed;
}

/* Copies count once, so that no text can fill the driver's memory. */
static bool put_scored(task *t, const summing *s, binary_writer *w)
{
    string_set all = {0};
    binary_writer one = run_begin(w);
    const float *scores = s->scores;
    for (const lot_row *row = s->rows.items; row < s->rows.items + s->rows.count; row++) {
        if (row->role != ROW_SCORED || !(s->request.flags & SOLVE_SCORES))
            continue;
        one.bytes.count = 0;
        put_floats(&one, &row->known, 1);
        put_floats(&one, scores, s->request.count);
        scores += s->request.count;
        for (size_t i = 0; i < row->example.class_count; i++)
            put_number(&one, row->example.classes[i]);
        if (one.failed || !string_set_add(t, &all, buffer_slice(&one.bytes), &(uint32_t){0}))
            return false;
    }
    for (const sums *other = s->earlier.items; other < s->earlier.items + s->earlier.count; other++)
        for (size_t i = 0; i < strings_count(&other->scored); i++)
            if (!string_set_add(t, &all, strings_at(&other->scored, i), &(uint32_t){0}))
                return false;
    put_list(w, &all.list);
    return true;
}

bool get_scored(task *t, slice scored, const solve_request *request, id_array *classes,
                float *known, float *scores)
{
    message m = {.fields.rest = scored};
    binary_reader *r = &m.fields;
    get_floats(r, known, 1);
    get_floats(r, scores, request->count);
    r->failed |= *known < 0 || *known > 1;
    while (r->rest.size && !r->failed) {
        uint32_t class = (uint32_t)get_number(r, 0, request->shape.classes - 1);
        r->failed |= is_among(class, classes->items, classes->count);
        if (!array_push(t, classes, class))
            return false;
    }
    return message_close(t, &m);
}

bool sums_get(task *t, message *m, uint64_t request_id, const solve_request *request, sums *s)
{
    binary_reader *r = &m->fields;
    *s = (sums){0};
    if (!message_expect(t, m, MESSAGE_SUMS, request_id) || !NEW(t, s->problems, request->count))
        return false;
    s->documents = get_number(r, 0, MOST_DOCUMENTS);
    s->held = get_number(r, 0, s->documents);
    s->squares = get_bytes(r, SIZE_MAX);
    for (problem_sums *p = s->problems; p < s->problems + request->count; p++) {
        p->loss = get_number(r, 0, UINT64_MAX);
        p->curvature = get_number(r, 0, UINT64_MAX);
        p->pulls = get_bytes(r, SIZE_MAX);
    }
    for (size_t left = get_length(r, UINT32_MAX); left && !r->failed; left--)
        if (!strings_add(t, &s->scored, get_bytes(r, SIZE_MAX)))
            return false;
    return message_close(t, m);
}

static bool get_inputs(task *t, uint64_t request_id, message *inputs, size_t count, summing *s)
{
    if (!array_reserve(t, &s->earlier, count + 1) || !array_reserve(t, &s->rows, 1))
        return false;
    for (message *m = inputs; m < inputs + count; m++)
        if (!(m->type == MESSAGE_LOT
                  ? lot_get(t, m, s->request.shape, &s->rows)
                  : sums_get(t, m, request_id, &s->request, &s->earlier.items[s->earlier.count++])))
            return false;
    lot_shape shape = s->request.shape;
    s->width = !count ? 0 : s->request.flags & SOLVE_ALL_FEATURES ? shape.features : shape.shared;
    return true;
}

static bool measure_rows(task *t, summing *s)
{
    size_t scored = 0;
    if (!NEW(t, s->sizes, s->rows.count))
        return false;
    for (size_t i = 0; i < s->rows.count; i++) {
        const example *e = &s->rows.items[i].example;
        sparse_vector own = {e->x.entries + e->shared_count, e->x.count - e->shared_count};
        s->sizes[i] = (row_sizes){squared_length(own), sqrt(squared_length(e->x))};
        scored += s->rows.items[i].role == ROW_SCORED;
        s->held += s->rows.items[i].role == ROW_HELD;
    }
    s->documents = s->rows.count - scored;
    for (size_t i = 0; i < s->earlier.count; i++) {
        s->documents += s->earlier.items[i].documents;
        s->held += s->earlier.items[i].held;
    }
    return NEW(t, s->scores, (scored + 1) * s->request.count);
}

bool answer_solve(task *t, message *request, message *inputs, size_t count, message_sink out)
{
    uint64_t id = message_id(request->bytes);
    summing s = {0};
    if (!get_request(t, request, &s) || !get_inputs(t, id, inputs, count, &s) ||
        !measure_rows(t, &s) || !NEW(t, s.rooms, t->threads) ||
        !parallel_for(t, NULL, (s.request.count + LANES - 1) / LANES, sum_block, &s))
        return false;
    binary_writer w = message_begin(t, MESSAGE_SUMS, id);
    put_number(&w, s.documents);
    put_number(&w, s.held);
    if (!put_squares(t, &s, &w))
        return false;
    for (const posed_problem *p = s.problems; p < s.problems + s.request.count; p++) {
        put_number(&w, p->loss);
        put_number(&w, p->curvature);
        put_text(&w, buffer_slice(&p->pulls));
    }
    return put_scored(t, &s, &w) && message_send(t, &w, out);
}
