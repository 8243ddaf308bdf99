#include "classify/rounds/lots.h"

#include "base/packing.h"
#include "base/random.h"
#include "corpus/matrix.h"
#include "read/classes.h"
#include "read/sink.h"

enum { ENTRIES_A_LOT = 1 << 20 };

#define LARGEST_WEIGHT 1e12F

typedef struct preparation {
    termsift_model model;
    lot_shape shape;
    size_t shared_terms;
    uint64_t held_below; /* of 2^32 hashes */
    float *class_weights;

    matrix matrix;
    uint32_t *class_of;       /* by the matrix's class */
    term_links links, as_new; /* the latter lack the terms that only one document has */
    weighted_vector vector;
    ARRAY(float) values;

    binary_writer lot; /* its rows */
    size_t rows, entries, labels;
} preparation;

bool prepare_request(task *t, const termsift_model *m, size_t shared_terms, double held_share,
                     const float *class_weights, binary_writer *w)
{
    buffer file;
    if (!model_encode(t, m, &file))
        return false;
    *w = message_begin(t, MESSAGE_PREPARE, 0);
    put_text(w, buffer_slice(&file));
    put_number(w, shared_terms);
    put_number(w, (uint64_t)(held_share * 0x1p32));
    put_floats(w, class_weights, m->calibration.classes);
    array_release(&file);
    return true;
}

static bool get_request(task *t, message *m, preparation *p)
{
    binary_reader *r = &m->fields;
    const feature_block *b = &p->model.block;
    if (!model_decode(t, "a round's request", get_bytes(r, SIZE_MAX), &p->model) ||
        !NEW(t, p->class_weights, p->model.calibration.classes))
        return false;
    p->shared_terms = get_number(r, 0, term_count_of(b));
    p->held_below = get_number(r, 0, UINT32_MAX);
    p->shape = (lot_shape){message_id(m->bytes), 1 + feature_count(b),
                           1 + b->first + p->shared_terms, p->model.calibration.classes};
    get_floats(r, p->class_weights, p->shape.classes);
    return message_close(t, m);
}

static bool link_matrix(task *t, preparation *p)
{
    const matrix *m = &p->matrix;
    const feature_block *b = &p->model.block;
    if (!NEW(t, p->class_of, strings_count(&m->class_names)) ||
        !extend_id_map(t, &p->links.id_of, &m->terms, &b->terms) ||
        !extend_id_map(t, &p->as_new.id_of, &m->terms, &b->terms))
        return false;
    for (size_t c = 0; c < strings_count(&m->class_names); c++) {
        slice name = strings_at(&m->class_names, c);
        if ((p->class_of[c] = class_in_sorted(&p->model.class_names, name)) == NO_ID)
            return fail_data(t,
                             "the label '%s' was not counted: the input changed while it was read",
                             shown(name).text);
    }
    uint32_t *ids = p->as_new.id_of.items;
    for (size_t i = 0; i < p->as_new.id_of.count; i++)
        ids[i] = ids[i] < p->shared_terms ? ids[i] : NO_ID;
    if (!link_terms(t, b, &m->terms, &p->links) || !link_terms(t, b, &m->terms, &p->as_new))
        return false;
    /* The table has all the pieces of such a word, which would pass it off as known. */
    for (size_t i = 0; i < p->as_new.all.count; i++)
        if (ids[i] != p->links.id_of.items[i])
            p->as_new.all.items[i].known = fminf(p->as_new.all.items[i].known, 0.999F);
    return true;
}

/* A class's only document is never held out. */
static bool is_held(task *t, const preparation *p, const matrix_row *row)
{
    for (size_t i = 0; i < row->class_count; i++)
        if (p->model.class_sizes[p->class_of[row->classes[i]]] == 1)
            return false;
    uint64_t hash = 0;
    for (size_t i = 0; i < row->entry_count; i++) {
        uint32_t id = p->links.id_of.items[row->entries[i].term];
        hash += id == NO_ID ? 0 : random_branch((random_stream){t->job->seed}, id).state;
    }
    return random_next(&(random_stream){hash}) >> 32 < p->held_below;
}

static bool put_row(task *t, preparation *p, const matrix_row *row, row_role role)
{
    binary_writer *w = &p->lot;
    const entry_array *x = &p->vector.entries;
    if (!weigh_terms(t, &p->model.block, role == ROW_SCORED ? &p->as_new : &p->links,
                     terms_of_row(row), &p->vector) ||
        !array_reserve(t, &p->values, x->count + 1))
        return false;
    float weight = row->class_count ? p->class_weights[p->class_of[row->classes[0]]] : 1;
    put_number(w, role);
    put_floats(w, (float[]){weight, known_share(&p->vector)}, 2);
    put_number(w, row->class_count);
    for (size_t i = 0; i < row->class_count; i++)
        put_number(w, p->class_of[row->classes[i]]);
    p->values.count = 0;
    for (size_t is_own = 0; is_own < 2; is_own++) {
        for (const matrix_entry *e = x->items; e < x->items + x->count; e++)
            if ((e->term + 1 >= p->shape.shared) == is_own) {
                put_small(w, e->term + 1);
                p->values.items[p->values.count++] = e->value;
            }
        put_small(w, 0);
    }
    put_floats(w, p->values.items, x->count);
    p->rows++;
    p->entries += x->count + 1;
    p->labels += row->class_count;
    return true;
}

static bool send_lot(task *t, preparation *p, message_sink out)
{
    binary_writer w = message_begin(t, MESSAGE_LOT, p->shape.plan);
    size_t sizes[] = {p->shape.features, p->rows, p->entries, p->labels};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        put_number(&w, sizes[i]);
    put_bytes(&w, buffer_slice(&p->lot.bytes));
    p->rows = p->entries = p->labels = p->lot.bytes.count = 0;
    return !p->lot.failed && message_send(t, &w, out);
}

bool answer_prepare(task *t, message *request, const input *in, message_sink out)
{
    preparation p = {.lot.task = t};
    if (!get_request(t, request, &p))
        return false;
    p.matrix.settings = *model_settings(&p.model);
    if (!matrix_read_part(t, in, &(reading){0}, &p.matrix) || !link_matrix(t, &p))
        return false;
    for (size_t i = 0; i < p.matrix.rows.count; i++) {
        const matrix_row *row = &p.matrix.rows.items[i];
        bool is_out = is_held(t, &p, row);
        if (!put_row(t, &p, row, is_out ? ROW_HELD : ROW_TRAINED) ||
            (is_out && !put_row(t, &p, row, ROW_SCORED)) ||
            (p.entries >= ENTRIES_A_LOT && !send_lot(t, &p, out)))
            return false;
    }
    return !p.rows || send_lot(t, &p, out);
}

/* What is left of a lot's memory. */
typedef struct lot_room {
    matrix_entry *entries, *entries_end;
    uint32_t *labels, *labels_end;
    float *values;
} lot_room;

/* Reads features from `least` to below `end`, until a 0. */
static void get_features(binary_reader *r, size_t least, size_t end, lot_room *room)
{
    for (uint64_t id; (id = get_small(r, end - 1));) {
        if ((r->failed |= id < least || room->entries == room->entries_end))
            return;
        (room->entries++)->term = (uint32_t)id;
    }
}

static void get_row(binary_reader *r, lot_shape shape, lot_room *room, lot_row *row)
{
    example *e = &row->example;
    float numbers[2] = {0};
    row->role = (row_role)get_number(r, 0, ROW_SCORED);
    get_floats(r, numbers, 2);
    e->weight = numbers[0];
    row->known = numbers[1];
    e->classes = room->labels;
    e->class_count = (uint32_t)get_number(r, 0, (size_t)(room->labels_end - room->labels));
    for (size_t i = 0; i < e->class_count; i++)
        *room->labels++ = (uint32_t)get_number(r, 0, shape.classes - 1);
    if ((r->failed |=
         room->entries == room->entries_end || e->weight <= 0 || e->weight > LARGEST_WEIGHT))
        return;
    matrix_entry *first = room->entries++;
    *first = (matrix_entry){0, 1};
    get_features(r, 1, shape.shared, room);
    e->shared_count = (uint32_t)(room->entries - first);
    get_features(r, shape.shared, shape.features, room);
    e->x = (sparse_vector){first, (size_t)(room->entries - first)};
    get_floats(r, room->values, e->x.count - 1);
    for (size_t i = 1; i < e->x.count; i++)
        first[i].value = room->values[i - 1];
}

bool lot_get(task *t, message *m, lot_shape shape, lot_rows *rows)
{
    binary_reader *r = &m->fields;
    lot_room room;
    get_number(r, shape.features, shape.features);
    size_t end = rows->count + get_length(r, UINT32_MAX);
    size_t entries = get_length(r, UINT32_MAX);
    size_t labels = get_length(r, UINT32_MAX);
    if (!message_expect(t, m, MESSAGE_LOT, shape.plan) || !array_reserve(t, rows, end + 1) ||
        !NEW(t, room.entries, entries) || !NEW(t, room.labels, labels) ||
        !NEW(t, room.values, entries))
        return false;
    room.entries_end = room.entries + entries;
    room.labels_end = room.labels + labels;
    while (rows->count < end && !r->failed)
        get_row(r, shape, &room, &rows->items[rows->count++]);
    release(room.values);
    return message_close(t, m);
}
