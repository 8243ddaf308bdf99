#include "base/wording.h"
#include "classify/model.h"
#include "read/document.h"
#include "read/stream.h"

static const binary_kind model_kind = {"model file", "\x89TSMODEL", 1};

enum { MOST_SETTINGS = 1000, MOST_NEIGHBOURS = 10000 };

static void put_table(binary_writer *w, const weight_table *table)
{
    size_t cells = table->starts[table->rows];
    put_number(w, cells);
    w->failed = w->failed || !array_reserve(w->task, &w->bytes, w->bytes.count + 4 * cells);
    for (size_t row = 0; row < table->rows; row++) {
        weight_cursor c = weights_of(table, row);
        put_number(w, (uint64_t)(c.end - c.at));
        if (c.is_whole)
            put_floats(w, &c.at->weight, table->columns);
        for (uint32_t least = 0; !c.is_whole && next_weight(&c); least = c.column + 1) {
            put_number(w, c.column - least);
            put_floats(w, &c.weight, 1);
        }
    }
}

static bool get_table(task *t, binary_reader *r, size_t rows, size_t columns, weight_table *table)
{
    *table = (weight_table){.rows = rows, .columns = columns};
    size_t cells = get_length(r, SIZE_MAX);
    if (!NEW(t, table->starts, rows + 1) || !NEW(t, table->cells, cells))
        return false;
    for (size_t row = 0; row < rows && !r->failed; row++) {
        weight_cell *cell = table->cells + table->starts[row];
        size_t size = get_number(r, 0, MIN(columns, cells - table->starts[row]));
        table->starts[row + 1] = table->starts[row] + size;
        if (size == columns) {
            get_floats(r, &cell->weight, size);
            continue;
        }
        r->failed |= size % 2;
        for (size_t i = 0, least = 0; i < size && !r->failed; i += 2) {
            cell[i].column = (uint32_t)(least + get_number(r, 0, columns));
            r->failed |= cell[i].column >= columns;
            least = cell[i].column + 1;
            get_floats(r, &cell[i + 1].weight, 1);
        }
    }
    r->failed |= table->starts[rows] != cells;
    return true;
}

static void put_optional(binary_writer *w, const float *values, size_t count)
{
    put_number(w, values != NULL);
    if (values)
        put_floats(w, values, count);
}

static bool get_optional(task *t, binary_reader *r, float **values, size_t count)
{
    if (!get_number(r, 0, 1))
        return true;
    if (!NEW(t, *values, count))
        return false;
    get_floats(r, *values, count);
    return true;
}

static void put_predictor(binary_writer *w, const predictor *p)
{
    put_number(w, p->by_pairs);
    put_number(w, p->kind);
    put_floats(w, p->biases, p->machines);
    if (p->kind == UNITS_LINEAR) {
        put_optional(w, p->machine_rates, p->machines);
        put_optional(w, p->feature_rates, p->weights.rows);
    } else {
        put_number(w, p->order);
        put_floats(w, (float[]){p->gamma, p->coef0}, 2);
        put_number(w, p->weights.columns);
        put_table(w, &p->votes);
    }
    put_table(w, &p->weights);
}

static bool get_predictor(task *t, binary_reader *r, termsift_model *m)
{
    predictor *p = &m->classifier.predictor;
    size_t classes = m->calibration.classes;
    bool may_pair = !m->calibration.is_multilabel && classes <= MOST_PAIRED_CLASSES;
    if (!predictor_begin(t, p, classes, get_number(r, 0, may_pair)))
        return false;
    p->kind = (unit_kind)get_number(r, 0, UNITS_RBF);
    get_floats(r, p->biases, p->machines);
    size_t units = p->machines;
    if (p->kind == UNITS_LINEAR) {
        if (!get_optional(t, r, &p->machine_rates, p->machines) ||
            !get_optional(t, r, &p->feature_rates, m->classifier.features))
            return false;
        r->failed |= p->feature_rates && !p->machine_rates;
    } else {
        p->order =
            (uint32_t)get_number(r, 1, p->kind == UNITS_NEIGHBOURS ? MOST_NEIGHBOURS : MOST_DEGREE);
        get_floats(r, &p->gamma, 1);
        get_floats(r, &p->coef0, 1);
        units = get_length(r, INT32_MAX);
        if (!get_table(t, r, units, p->machines, &p->votes))
            return false;
    }
    return get_table(t, r, m->classifier.features, units, &p->weights) &&
           (r->failed || predictor_finish(t, p));
}

static void put_terms(binary_writer *w, const termsift_model *m)
{
    const classifier *c = &m->classifier;
    char triple[] = {c->weighting.frequency, c->weighting.rarity, c->weighting.length};
    put_text(w, (slice){triple, sizeof triple});
    put_number(w, c->features);
    for (size_t i = 0; i < c->features; i++) {
        put_text(w, strings_at(&m->terms.list, i));
        if (c->factors)
            put_floats(w, &(float){(float)c->factors[i]}, 1);
    }
}

static bool get_terms(task *t, binary_reader *r, termsift_model *m)
{
    classifier *c = &m->classifier;
    const char *triple = copy_text(t, get_text(r));
    if (!triple)
        return false;
    task ignored = *t;
    r->failed |= !weighting_parse(&ignored, triple, &c->weighting);
    c->features = get_length(r, INT32_MAX);
    if (c->weighting.rarity == 't' && !NEW(t, c->factors, c->features))
        return false;
    for (size_t i = 0; i < c->features && !r->failed; i++) {
        slice term = get_text(r);
        if (!strings_add(t, &m->terms.list, term))
            return false;
        r->failed |= !term.size;
        float factor = 0;
        if (c->factors) {
            get_floats(r, &factor, 1);
            c->factors[i] = factor;
        }
    }
    bool are_distinct = false;
    bool ok = r->failed || string_set_index(t, &m->terms, &are_distinct);
    r->failed |= !are_distinct;
    return ok;
}

static void put_classes(binary_writer *w, const termsift_model *m)
{
    const calibration *c = &m->calibration;
    put_number(w, m->documents);
    put_sorted_strings(w, &m->class_names);
    put_number(w, c->is_multilabel);
    put_number(w, c->is_fitted);
    put_floats(w, (float[]){c->bend.knee, c->bend.width}, 2);
    for (size_t i = 0; i < c->classes; i++) {
        put_number(w, m->class_sizes[i]);
        put_floats(w, (float[]){c->slopes[i], c->offsets[i], c->thresholds[i]}, 3);
    }
}

static bool get_classes(task *t, binary_reader *r, termsift_model *m)
{
    calibration *c = &m->calibration;
    m->documents = get_number(r, 1, MOST_DOCUMENTS);
    if (!get_sorted_strings(t, r, &m->class_names) ||
        !calibration_new(t, strings_count(&m->class_names), get_number(r, 0, 1), c) ||
        !NEW(t, m->class_sizes, c->classes))
        return false;
    c->is_fitted = get_number(r, 0, 1);
    get_floats(r, &c->bend.knee, 1);
    get_floats(r, &c->bend.width, 1);
    r->failed |= c->bend.width < 0;
    r->failed |= c->classes < (c->is_multilabel ? 1 : 2) || c->classes > MOST_CLASSES;
    for (size_t i = 0; i < c->classes; i++) {
        m->class_sizes[i] = (uint32_t)get_number(r, 1, m->documents);
        get_floats(r, &c->slopes[i], 1);
        get_floats(r, &c->offsets[i], 1);
        get_floats(r, &c->thresholds[i], 1);
        r->failed |= c->slopes[i] < 0 || c->thresholds[i] < 0 || c->thresholds[i] > 1;
    }
    return true;
}

static void put_training(binary_writer *w, const termsift_model *m)
{
    put_text(w, slice_of(m->learner->name));
    put_number(w, strings_count(&m->setting_names));
    for (size_t i = 0; i < strings_count(&m->setting_names); i++) {
        put_text(w, strings_at(&m->setting_names, i));
        put_text(w, strings_at(&m->setting_values, i));
    }
}

static bool get_training(task *t, binary_reader *r, termsift_model *m)
{
    r->failed |= !(m->learner = learner_named(get_text(r)));
    for (size_t left = get_length(r, MOST_SETTINGS); left; left--)
        if (!strings_add(t, &m->setting_names, get_text(r)) ||
            !strings_add(t, &m->setting_values, get_text(r)))
            return false;
    return true;
}

bool model_encode(task *t, const termsift_model *m, buffer *bytes)
{
    if (!m)
        return fail_usage(t, "the model is NULL");
    binary_writer w = binary_begin(t, &model_kind);
    settings_put(&w, &m->settings);
    put_training(&w, m);
    put_classes(&w, m);
    put_terms(&w, m);
    put_predictor(&w, &m->classifier.predictor);
    bool ok = binary_finish(&w);
    *bytes = w.bytes;
    return ok;
}

static bool check_magic(task *t, const char *name, slice bytes)
{
    if (slice_starts(bytes, model_kind.magic))
        return true;
    return fail_data(t,
                     "%s is not a model file, or its start is damaged; a model comes from "
                     "'termsift train', and is named before the data",
                     shown_path(name).text);
}

bool model_decode(task *t, const char *name, slice bytes, termsift_model *m)
{
    binary_reader r;
    *m = (termsift_model){0};
    if (!check_magic(t, name, bytes) || !binary_open(t, &model_kind, name, bytes, &r) ||
        !settings_get(t, &r, &m->settings) || !get_training(t, &r, m) || !get_classes(t, &r, m) ||
        !get_terms(t, &r, m) || !get_predictor(t, &r, m) || !binary_close(t, &model_kind, name, &r))
        return false;
    return settings_check_versions(t, &m->settings, name);
}

bool model_read(task *t, const char *path, termsift_model *m)
{
    stream *in = stream_open_file(t, path);
    const char *name = in ? in->name : path;
    buffer bytes = {0};
    slice head;
    bool ok = in && stream_decompress(t, &in) && stream_peek(t, in, &head) &&
              check_magic(t, name, head) && array_reserve(t, &bytes, in->size + 65536) &&
              stream_fill(t, in, &bytes, SIZE_MAX);
    stream_close(in);
    return ok && model_decode(t, name, buffer_slice(&bytes), m);
}
