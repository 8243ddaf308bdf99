#include "export/model_json.h"

#include "base/sort.h"
#include "base/wording.h"
#include "learn/predictors/linear.h"
#include "table/escape.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FLUSH_SIZE = 1 << 20 };

/* It remembers a failure, and puts the commas in. */
typedef struct json_writer {
    task *task;
    FILE *stream;
    const char *name;
    buffer text;
    bool failed, is_first;
    unsigned depth;
    unsigned on_lines; /* a bit for each depth: its values have a line each */
    string_set outputs;
    bool is_mirrored; /* the one output of two classes is written for both, with opposite signs */
} json_writer;

static void put(json_writer *w, const char *markup)
{
    w->failed = w->failed || !buffer_append(w->task, &w->text, slice_of(markup));
}

static void flush_text(json_writer *w)
{
    if (!w->failed &&
        (fwrite(w->text.items, 1, w->text.count, w->stream) < w->text.count || fflush(w->stream)))
        w->failed = !fail_system(w->task, "write", w->name);
    w->text.count = 0;
}

static void new_line(json_writer *w)
{
    if (w->text.count >= FLUSH_SIZE)
        flush_text(w);
    put(w, "\n");
    for (unsigned i = 0; i < w->depth; i++)
        put(w, "  ");
}

/* A key with NULL data begins an item of a list. */
static void begin_value(json_writer *w, slice key)
{
    bool is_on_line = w->on_lines >> w->depth & 1;
    put(w, w->is_first ? "" : is_on_line ? "," : ", ");
    w->is_first = false;
    if (is_on_line)
        new_line(w);
    if (key.data) {
        w->failed = w->failed || !append_json(w->task, &w->text, key);
        put(w, ": ");
    }
}

static slice key_of(const char *name)
{
    return name ? slice_of(name) : (slice){0};
}

typedef enum layout { IN_LINE, ON_LINES } layout;

static void open_container(json_writer *w, slice key, const char *bracket, layout l)
{
    begin_value(w, key);
    put(w, bracket);
    w->is_first = true;
    w->depth++;
    w->on_lines = (w->on_lines & ~(1U << w->depth)) | (unsigned)l << w->depth;
}

static void close_container(json_writer *w, const char *bracket)
{
    if (w->on_lines >> w->depth-- & 1 && !w->is_first)
        new_line(w);
    put(w, bracket);
    w->is_first = false;
}

static void put_string(json_writer *w, const char *key, slice text)
{
    begin_value(w, key_of(key));
    w->failed = w->failed || !append_json(w->task, &w->text, text);
}

static void put_whole(json_writer *w, const char *key, uint64_t number)
{
    begin_value(w, key_of(key));
    w->failed = w->failed || !buffer_print(w->task, &w->text, "%" PRIu64, number);
}

static void put_flag(json_writer *w, const char *key, bool value)
{
    begin_value(w, key_of(key));
    put(w, value ? "true" : "false");
}

/* With the fewest digits that read back as the same float. */
static void put_float(json_writer *w, const char *key, float value)
{
    char digits[32];
    for (int precision = 7; precision <= 9; precision++)
        if (snprintf(digits, sizeof digits, "%.*g", precision, value) &&
            (float)strtod(digits, NULL) == value)
            break;
    begin_value(w, key_of(key));
    put(w, digits);
}

static void put_strings(json_writer *w, const char *key, const string_list *list)
{
    open_container(w, key_of(key), "[", IN_LINE);
    for (size_t i = 0; i < strings_count(list); i++)
        put_string(w, NULL, strings_at(list, i));
    close_container(w, "]");
}

static void put_pair(json_writer *w, slice name, slice value)
{
    open_container(w, key_of(NULL), "[", IN_LINE);
    put_string(w, NULL, name);
    put_string(w, NULL, value);
    close_container(w, "]");
}

static void put_named_values(json_writer *w, const char *key, const named_values *list)
{
    open_container(w, key_of(key), "[", IN_LINE);
    for (size_t i = 0; i < strings_count(&list->names); i++)
        put_pair(w, strings_at(&list->names, i), strings_at(&list->values, i));
    close_container(w, "]");
}

static void put_choice(json_writer *w, const char *key, const char *names, char separator,
                       unsigned index)
{
    slice rest = slice_of(names);
    slice name;
    while (slice_split(&rest, separator, &name) && index)
        index--;
    put_string(w, key, name);
}

static void put_origin(json_writer *w, const termsift_model *m)
{
    open_container(w, key_of("origin"), "{", ON_LINES);
    put_string(w, "classifier", slice_of(m->learner->name));
    put_whole(w, "documents", m->documents);
    put_whole(w, "terms_and_stopwords",
              term_count_of(&m->block) + strings_count(&m->block.settings.stopwords));
    put_named_values(w, "options", &m->training);
    put_named_values(w, "notes", &m->notes);
    put_strings(w, "text_columns", &m->columns.text);
    put_strings(w, "label_columns", &m->columns.label);
    open_container(w, key_of("class_options"), "[", IN_LINE);
    for (size_t i = 0; i + 1 < strings_count(&m->class_options); i += 2)
        put_pair(w, strings_at(&m->class_options, i), strings_at(&m->class_options, i + 1));
    close_container(w, "]");
    close_container(w, "}");
}

static void put_settings(json_writer *w, const text_settings *s)
{
    char fingerprint[24]; /* as a text, since many readers keep only 53 bits of a number */
    snprintf(fingerprint, sizeof fingerprint, "%" PRIu64, s->stemmer_version);
    open_container(w, key_of("settings"), "{", ON_LINES);
    put_flag(w, "vectors", s->is_vectors);
    put_choice(w, "tokenizer", TOKENIZER_NAMES, '|', s->tokenizer);
    put_string(w, "language", slice_of(s->language));
    open_container(w, key_of("strip"), "[", IN_LINE);
    for (unsigned i = 0; s->strip >> i; i++)
        if (s->strip >> i & 1)
            put_choice(w, NULL, STRIP_NAMES, ',', i);
    close_container(w, "]");
    put_whole(w, "min_length", s->min_length);
    put_strings(w, "stopwords", &s->stopwords);
    put_string(w, "stem", slice_of(s->stem));
    put_whole(w, "ngrams", s->ngrams);
    put_flag(w, "marks", s->has_marks);
    put_strings(w, "fields", &s->fields);
    put_string(w, "unicode_version", slice_of(s->unicode_version));
    put_string(w, "stemmer_version", slice_of(fingerprint));
    close_container(w, "}");
}

static void put_output(json_writer *w, const predictor *p, size_t output)
{
    put_float(w, "bias",
              !w->is_mirrored ? p->biases[output]
              : output        ? *p->biases
                              : 0 - *p->biases);
    if (linear_rates(p)->of_outputs)
        put_float(w, "rate", linear_rates(p)->of_outputs[output]);
}

static void put_classes(json_writer *w, const termsift_model *m)
{
    const calibration *c = &m->calibration;
    const predictor *p = &m->predictor;
    put_flag(w, "multilabel", c->is_multilabel);
    open_container(w, key_of("calibration"), "{", IN_LINE);
    put_flag(w, "fitted", c->is_fitted);
    put_float(w, "knee", c->transform.knee);
    put_float(w, "width", c->transform.width);
    close_container(w, "}");
    open_container(w, key_of("classes"), "{", ON_LINES);
    for (size_t i = 0; i < c->classes; i++) {
        open_container(w, strings_at(&m->class_names, i), "{", IN_LINE);
        if (!p->by_pairs || w->is_mirrored)
            put_output(w, p, i);
        put_float(w, "slope", c->slopes[i]);
        put_float(w, "offset", c->offsets[i]);
        put_float(w, "threshold", c->thresholds[i]);
        put_whole(w, "documents", m->class_sizes[i]);
        close_container(w, "}");
    }
    close_container(w, "}");
    if (!p->by_pairs || w->is_mirrored)
        return;
    open_container(w, key_of("pairs"), "{", ON_LINES);
    for (size_t i = 0; i < p->outputs; i++) {
        open_container(w, strings_at(&w->outputs.list, i), "{", IN_LINE);
        put_output(w, p, i);
        close_container(w, "}");
    }
    close_container(w, "}");
}

static void put_rejection(json_writer *w, const rejection *r)
{
    open_container(w, key_of("rejection"), "{", IN_LINE);
    put_choice(w, "unknown", UNKNOWN_RULE_NAMES, '|', r->unknown);
    if (r->has_threshold) {
        put_float(w, "threshold", r->threshold);
        put_float(w, "unknown_cost", r->unknown_cost);
        put_string(w, "label", reject_label(r));
    }
    close_container(w, "}");
}

static void put_hierarchy(json_writer *w, const hierarchy *h)
{
    if (h->separator.count)
        put_string(w, "level_separator", buffer_slice(&h->separator));
    if (!strings_count(&h->names))
        return;
    open_container(w, key_of("parents"), "{", ON_LINES);
    for (size_t i = 0; i < strings_count(&h->names); i++)
        put_string(w, strings_at(&h->names, i).data,
                   h->parents[i] == NO_ID ? slice_of("") : strings_at(&h->names, h->parents[i]));
    close_container(w, "}");
}

/* Ends the feature's object too. */
static void put_weights(json_writer *w, const predictor *p, size_t row)
{
    if (linear_rates(p)->of_features)
        put_float(w, "rate", linear_rates(p)->of_features[row]);
    open_container(w, key_of("weights"), "{", IN_LINE);
    for (weight_cursor c = weights_of(&p->weights, row); next_weight(&c);) {
        if (c.weight != 0 && w->is_mirrored)
            put_float(w, strings_at(&w->outputs.list, 0).data, -c.weight);
        if (c.weight != 0)
            put_float(w, strings_at(&w->outputs.list, c.column + w->is_mirrored).data, c.weight);
    }
    close_container(w, "}");
    close_container(w, "}");
    w->failed =
        w->failed || (row % 4096 == 0 && !report_progress(w->task, "exporting", row, p->features));
}

static void put_terms(json_writer *w, const termsift_model *m)
{
    const feature_block *b = &m->block;
    open_container(w, key_of("terms"), "{", ON_LINES);
    for (size_t id = 0; id < term_count_of(b) && !w->failed; id++) {
        open_container(w, strings_at(&b->terms.list, id), "{", IN_LINE);
        if (*b->settings.stem || strings_count(&b->names))
            put_string(w, "name", term_name(b, id));
        if (b->factors)
            put_float(w, "factor", (float)b->factors[id]);
        put_weights(w, &m->predictor, b->first + id);
    }
    close_container(w, "}");
}

static void put_pieces(json_writer *w, const termsift_model *m)
{
    const piece_table *table = &m->block.pieces;
    keyed_array order = {0};
    for (size_t i = 0; i < table->group_of.count; i++)
        w->failed = w->failed || !array_push(w->task, &order, (keyed){table->group_of.items[i], i});
    w->failed = w->failed || !keyed_array_sort(w->task, &order);
    open_container(w, key_of("pieces"), "{", ON_LINES);
    put_whole(w, "shortest", table->sizes.shortest);
    put_whole(w, "longest", table->sizes.longest);
    put_float(w, "unknown_rarity", table->unknown_rarity);
    put_float(w, "unknown_factor", m->block.unknown_factor);
    put_flag(w, "folded", m->block.is_folded);
    open_container(w, key_of("groups"), "[", ON_LINES);
    for (size_t g = 0, next = 0; g < table->groups.count && !w->failed; g++) {
        open_container(w, key_of(NULL), "{", IN_LINE);
        open_container(w, key_of("pieces"), "[", IN_LINE);
        for (size_t end = next + table->groups.items[g].size; next < end; next++)
            put_string(w, NULL, strings_at(&table->pieces.list, order.items[next].value));
        close_container(w, "]");
        put_float(w, "rarity", table->groups.items[g].rarity);
        put_weights(w, &m->predictor, g);
    }
    close_container(w, "]");
    close_container(w, "}");
}

bool name_outputs(task *t, const string_list *classes, bool by_pairs, string_set *names)
{
    buffer pair = {0};
    for (size_t high = 0; high < strings_count(classes); high++) {
        slice name = strings_at(classes, high);
        if (!by_pairs && !strings_add(t, &names->list, name))
            return false;
        for (size_t low = 0; by_pairs && low < high; low++, pair.count = 0)
            if (!buffer_print(t, &pair, "%s vs %s", name.data, strings_at(classes, low).data) ||
                !strings_add(t, &names->list, buffer_slice(&pair)))
                return false;
    }
    bool are_distinct;
    return string_set_index(t, names, &are_distinct) &&
           (are_distinct || fail_data(t, "two pairs of classes would have one name, since classes "
                                         "have ' vs ' in theirs"));
}

bool model_json_write(task *t, const termsift_model *m, FILE *stream, const char *name)
{
    const feature_block *b = &m->block;
    json_writer writer = {.task = t, .stream = stream, .name = name, .is_first = true};
    json_writer *w = &writer;
    if (m->predictor.type != &linear_type)
        return fail_data(t,
                         "only a linear model can be exported, and this one, of %s, keeps "
                         "documents in place of weights",
                         m->learner->name);
    const predictor *p = &m->predictor;
    w->is_mirrored = p->by_pairs && p->classes == 2 && !linear_rates(p)->of_outputs;
    if (!name_outputs(t, &m->class_names, p->by_pairs && !w->is_mirrored, &w->outputs))
        return false;
    open_container(w, key_of(NULL), "{", ON_LINES);
    put_whole(w, "termsift_model", MODEL_JSON_VERSION);
    put_origin(w, m);
    put_settings(w, &b->settings);
    put_string(
        w, "weighting",
        (slice){(char[]){b->weighting.frequency, b->weighting.rarity, b->weighting.length}, 3});
    put_flag(w, "rounded", m->predictor.weights.exponents);
    put_rejection(w, &m->rejection);
    put_classes(w, m);
    put_hierarchy(w, &m->hierarchy);
    put_terms(w, m);
    if (has_pieces(b))
        put_pieces(w, m);
    close_container(w, "}");
    put(w, "\n");
    flush_text(w);
    return !w->failed;
}
