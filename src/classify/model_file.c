/* Writes and reads model files, which are sections in the types of base/binary.c:
 *
 *     LEAR  the classifier's name; the training options, as a count and pairs of texts
 *     CLAS  documents; sorted classes; whether multi-label; whether calibrated; knee and width; for
 *           each class its documents, slope, offset and threshold
 *     FEAT  term settings (text/settings.c); fields; pieces (features/pieces.c), and with those
 *           marks, folded and the unknown factor; the SMART triple; terms, their factors if the
 *           triple has t, and the words shown for stems (features/term_coding.c)
 *     ANSW  the unknown_rule; whether it rejects; threshold, cost of unknown words, reject label
 *     PRED  the weights (learn/predictors/predictor.c)
 *     cols  the names of the text columns, and of the label's; without it the text is in `text`
 *     labl  --by, --merge, --class and --against, as pairs of texts
 *     TREE  the level separator; sorted classes, and each one's parent from 1, or 0 at the top
 *     meta  programs' notes, as pairs of texts
 *
 * A later release may add sections anywhere without raising the version. One that changes answers
 * needs a tag that starts with a capital, so that older readers refuse the file.
 * tests/model_format.py is a second reader, and scores documents too. */
#include "base/threads.h"
#include "base/wording.h"
#include "classify/model.h"
#include "features/term_coding.h"
#include "read/document.h"
#include "read/source/stream.h"

static const binary_kind model_kind = {"model file", "\x89TSMODEL", 2};

static void put_terms(binary_writer *w, const feature_block *b)
{
    char triple[] = {b->weighting.frequency, b->weighting.rarity, b->weighting.length};
    put_text(w, (slice){triple, sizeof triple});
    put_term_list(w, &b->terms.list);
    if (b->factors)
        put_factors(w, b->factors, strings_count(&b->terms.list));
}

static bool get_terms_of_version_1(task *t, binary_reader *r, feature_block *b)
{
    size_t count = get_length(r, INT32_MAX);
    if (b->weighting.rarity == 't' && !NEW(t, b->factors, count))
        return false;
    for (size_t i = 0; i < count && !r->failed; i++) {
        slice term = get_text(r);
        if (!strings_add(t, &b->terms.list, term))
            return false;
        r->failed |= !term.size;
        float factor = 0;
        if (b->factors) {
            get_floats(r, &factor, 1);
            b->factors[i] = factor;
        }
    }
    return true;
}

static bool get_packed_terms(task *t, binary_reader *r, feature_block *b)
{
    if (!get_term_list(t, r, &b->terms.list))
        return false;
    size_t count = strings_count(&b->terms.list);
    return b->weighting.rarity != 't' ||
           (NEW(t, b->factors, count) && get_factors(t, r, b->factors, count));
}

static bool get_terms(task *t, binary_reader *r, feature_block *b)
{
    const char *triple = copy_text(t, get_text(r));
    if (!triple)
        return false;
    task ignored = *t;
    r->failed |= !weighting_parse(&ignored, triple, &b->weighting);
    if (!(r->version == 1 ? get_terms_of_version_1 : get_packed_terms)(t, r, b))
        return false;
    bool are_distinct = false;
    bool ok = r->failed || string_set_index(t, &b->terms, &are_distinct);
    r->failed |= !are_distinct;
    return ok;
}

static void put_features(binary_writer *w, const termsift_model *m)
{
    const feature_block *b = &m->block;
    settings_put(w, &b->settings);
    put_list(w, &b->settings.fields);
    piece_table_put(w, &b->pieces);
    if (has_pieces(b)) {
        put_number(w, b->settings.has_marks);
        put_number(w, b->is_folded);
        put_floats(w, &b->unknown_factor, 1);
    }
    put_terms(w, b);
    put_term_list(w, &b->names);
}

static bool get_features(task *t, binary_reader *r, termsift_model *m)
{
    feature_block *b = &m->block;
    text_settings *s = &b->settings;
    if (!settings_get(t, r, s) || !get_list(t, r, MOST_FIELDS, &s->fields) ||
        !piece_table_get(t, r, &b->pieces))
        return false;
    for (size_t i = 0; i < strings_count(&s->fields); i++)
        r->failed |= !is_field_name(strings_at(&s->fields, i));
    r->failed |= s->is_vectors && (has_pieces(b) || strings_count(&s->fields));
    if (has_pieces(b)) {
        s->has_marks = get_number(r, 0, s->tokenizer == TOKENIZER_WORDS);
        b->is_folded = get_number(r, 0, 1);
        get_floats(r, &b->unknown_factor, 1);
    }
    b->first = (uint32_t)b->pieces.groups.count;
    if (!get_terms(t, r, b) || !get_term_list(t, r, &b->names))
        return false;
    r->failed |=
        strings_count(&b->names) && strings_count(&b->names) != strings_count(&b->terms.list);
    return true;
}

static void put_predictor(binary_writer *w, const termsift_model *m)
{
    predictor_save(w, &m->predictor);
}

static bool get_predictor(task *t, binary_reader *r, termsift_model *m)
{
    return predictor_load(t, r, feature_count(&m->block), m->calibration.classes,
                          !m->calibration.is_multilabel, &m->predictor);
}

static void put_classes(binary_writer *w, const termsift_model *m)
{
    const calibration *c = &m->calibration;
    put_number(w, m->documents);
    put_sorted_strings(w, &m->class_names);
    put_number(w, c->is_multilabel);
    put_number(w, c->is_fitted);
    put_floats(w, (float[]){c->transform.knee, c->transform.width}, 2);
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
    get_floats(r, &c->transform.knee, 1);
    get_floats(r, &c->transform.width, 1);
    r->failed |= c->transform.width < 0;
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

static void put_named_values(binary_writer *w, const named_values *list)
{
    put_number(w, strings_count(&list->names));
    for (size_t i = 0; i < strings_count(&list->names); i++) {
        put_text(w, strings_at(&list->names, i));
        put_text(w, strings_at(&list->values, i));
    }
}

static bool get_named_values(task *t, binary_reader *r, size_t most, named_values *list)
{
    for (size_t left = get_length(r, most); left; left--)
        if (!strings_add(t, &list->names, get_text(r)) ||
            !strings_add(t, &list->values, get_text(r)))
            return false;
    return true;
}

static void put_training(binary_writer *w, const termsift_model *m)
{
    put_text(w, slice_of(m->learner->name));
    put_named_values(w, &m->training);
}

static bool get_training(task *t, binary_reader *r, termsift_model *m)
{
    r->failed |= !(m->learner = learner_named(get_text(r)));
    return get_named_values(t, r, MOST_TRAINING_OPTIONS, &m->training);
}

static void put_notes(binary_writer *w, const termsift_model *m)
{
    put_named_values(w, &m->notes);
}

static bool get_notes(task *t, binary_reader *r, termsift_model *m)
{
    return get_named_values(t, r, MOST_NOTES, &m->notes);
}

static void put_columns(binary_writer *w, const termsift_model *m)
{
    put_list(w, &m->columns.text);
    put_list(w, &m->columns.label);
}

static bool get_columns(task *t, binary_reader *r, termsift_model *m)
{
    return get_list(t, r, MOST_COLUMN_NAMES, &m->columns.text) &&
           get_list(t, r, MOST_COLUMN_NAMES, &m->columns.label);
}

static void put_class_options(binary_writer *w, const termsift_model *m)
{
    put_number(w, strings_count(&m->class_options) / 2);
    for (size_t i = 0; i < strings_count(&m->class_options); i++)
        put_text(w, strings_at(&m->class_options, i));
}

static bool get_class_options(task *t, binary_reader *r, termsift_model *m)
{
    for (size_t left = 2 * get_length(r, UINT32_MAX); left && !r->failed; left--)
        if (!strings_add(t, &m->class_options, get_text(r)))
            return false;
    return true;
}

static void put_rejection(binary_writer *w, const termsift_model *m)
{
    const rejection *own = &m->rejection;
    put_number(w, own->unknown);
    put_number(w, own->has_threshold);
    put_floats(w, (float[]){own->threshold, own->unknown_cost}, 2);
    put_text(w, reject_label(own));
}

static bool get_rejection(task *t, binary_reader *r, termsift_model *m)
{
    rejection *own = &m->rejection;
    own->unknown = (unknown_rule)get_number(r, 0, UNKNOWN_GETS_PRIOR);
    own->has_threshold = get_number(r, 0, 1);
    get_floats(r, &own->threshold, 1);
    get_floats(r, &own->unknown_cost, 1);
    slice label = get_text(r);
    r->failed |= own->unknown_cost < 0 || (label.size && !own->has_threshold);
    return !label.size || strings_add(t, &own->label, label);
}

static void put_hierarchy(binary_writer *w, const termsift_model *m)
{
    hierarchy_put(w, &m->hierarchy);
}

static bool get_hierarchy(task *t, binary_reader *r, termsift_model *m)
{
    return hierarchy_get(t, r, &m->hierarchy);
}

/* In this order. Every file has the first few, but for ANSW; see `is_wanted`. That one comes before
 * PRED, so that a file cannot lose it by ending early. */
enum { ANSW_PLACE = 3, NEEDED_SECTIONS = 5 };
static const struct {
    const char *tag;
    void (*put)(binary_writer *w, const termsift_model *m);
    bool (*get)(task *t, binary_reader *r, termsift_model *m);
} sections[] = {{"LEAR", put_training, get_training},
                {"CLAS", put_classes, get_classes},
                {"FEAT", put_features, get_features},
                {"ANSW", put_rejection, get_rejection},
                {"PRED", put_predictor, get_predictor},
                {"cols", put_columns, get_columns},
                {"labl", put_class_options, get_class_options},
                {"TREE", put_hierarchy, get_hierarchy},
                {"meta", put_notes, get_notes}};

static bool is_wanted(const termsift_model *m, const char *tag)
{
    const string_list *text = &m->columns.text;
    if (strcmp(tag, "ANSW") == 0)
        return m->rejection.unknown != UNKNOWN_IS_ORDINARY || m->rejection.has_threshold;
    if (strcmp(tag, "TREE") == 0)
        return is_hierarchy(&m->hierarchy);
    if (strcmp(tag, "meta") == 0)
        return strings_count(&m->notes.names);
    if (strcmp(tag, "cols") == 0)
        return strings_count(&m->columns.label) || strings_count(text) > 1 ||
               (strings_count(text) && !slice_is(strings_at(text, 0), "text"));
    return strcmp(tag, "labl") != 0 || strings_count(&m->class_options);
}

/* A section that this version does not know is passed over if its tag starts in lower case. */
static bool get_sections(task *t, const char *name, binary_reader *r, termsift_model *m)
{
    size_t next = 0;
    while (r->rest.size && !r->failed) {
        binary_reader body;
        slice tag = get_section(r, &body);
        size_t known = 0;
        while (known < COUNT_OF(sections) && !slice_starts(tag, sections[known].tag))
            known++;
        if (known == COUNT_OF(sections) && tag.size && (tag.data[0] < 'a' || tag.data[0] > 'z'))
            return fail_data(t,
                             "%s: this model file has a section '%s' that this termsift cannot "
                             "read; upgrade termsift",
                             shown_path(name).text, shown(tag).text);
        if (known == COUNT_OF(sections))
            continue;
        next += next == ANSW_PLACE && known > next;
        bool is_in_order = next < NEEDED_SECTIONS ? known == next : known >= next;
        if (is_in_order && !sections[known].get(t, &body, m))
            return false;
        r->failed |= !is_in_order || body.failed || body.rest.size;
        next = known + 1;
    }
    r->failed |= next < NEEDED_SECTIONS;
    return model_complete_columns(t, m);
}

/* Version 1 has the same fields without sections, and only plain terms, whose settings come first.
 */
static bool get_version_1(task *t, binary_reader *r, termsift_model *m)
{
    return settings_get(t, r, &m->block.settings) && get_training(t, r, m) &&
           get_classes(t, r, m) && get_terms(t, r, &m->block) && get_predictor(t, r, m);
}

typedef struct model_encoding {
    const termsift_model *model;
    buffer bodies[COUNT_OF(sections)];
} model_encoding;

static bool encode_section(void *context, task *t, size_t worker, size_t i)
{
    (void)worker;
    model_encoding *e = context;
    binary_writer w = {.task = t};
    if (is_wanted(e->model, sections[i].tag))
        sections[i].put(&w, e->model);
    e->bodies[i] = w.bytes;
    return !w.failed;
}

bool model_encode(task *t, const termsift_model *m, buffer *bytes)
{
    if (!m)
        return fail_usage(t, "the model is NULL");
    if ((*bytes = m->file).count)
        return true;
    model_encoding e = {.model = m};
    if (!parallel_for(t, NULL, COUNT_OF(sections), encode_section, &e))
        return false;
    binary_writer w = binary_begin(t, &model_kind);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (!is_wanted(m, sections[i].tag))
            continue;
        size_t start = section_begin(&w, sections[i].tag);
        put_bytes(&w, buffer_slice(&e.bodies[i]));
        array_release(&e.bodies[i]);
        section_end(&w, start);
    }
    bool ok = binary_finish(&w);
    *bytes = w.bytes;
    return ok;
}

static bool check_magic(task *t, const char *name, slice bytes)
{
    return slice_starts(bytes, model_kind.magic) ||
           fail_data(t,
                     "%s is not a model file, or its start is damaged; a model comes from "
                     "'termsift train', and is named before the data",
                     shown_path(name).text);
}

bool model_decode(task *t, const char *name, slice bytes, termsift_model *m)
{
    binary_reader r;
    *m = (termsift_model){0};
    bool ok = check_magic(t, name, bytes) && binary_open(t, &model_kind, name, bytes, &r) &&
              (r.version == 1 ? get_version_1(t, &r, m) : get_sections(t, name, &r, m)) &&
              binary_close(t, &model_kind, name, &r);
    return ok && settings_check_versions(t, &m->block.settings, name);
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
