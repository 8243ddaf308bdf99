#include "export/model_json.h"

#include "export/settings_json.h"
#include "learn/predictors/linear.h"
#include "learn/predictors/rounded_table.h"

#include <float.h>

enum {
    VERSION,
    ORIGIN,
    SETTINGS_KEY,
    WEIGHTING,
    ROUNDED,
    REJECTION,
    MULTILABEL,
    CALIBRATION,
    CLASSES,
    PAIRS,
    SEPARATOR,
    PARENTS,
    TERMS,
    PIECES,
    KEYS
};
#define KEY_NAMES                                                                                \
    "termsift_model origin settings weighting rounded rejection multilabel calibration classes " \
    "pairs level_separator parents terms pieces"

typedef struct importer {
    task *task;
    json_tree *tree;
    const json_node *keys[KEYS];
    termsift_model *model;
    string_set outputs;
    entry_array *columns; /* the weights, by output */
    weight_rates rates;
    uint64_t exported_terms;
} importer;

static bool read_real(const importer *in, const json_node *node, float *value)
{
    return json_float(in->tree, node, -FLT_MAX, FLT_MAX, value);
}

/* The keys of an object, which must be distinct and not empty. */
static bool read_keys(const importer *in, const json_node *object, size_t most, string_set *keys)
{
    if (!json_expect(in->tree, object, AN_OBJECT))
        return false;
    if (object && object->count > most)
        return json_fail(in->tree, object, "there may be at most %s of these", grouped(most).text);
    FOR_EACH_JSON (member, object) {
        size_t count = strings_count(&keys->list);
        uint32_t id;
        if (!member->key.size)
            return json_fail(in->tree, member, "a name cannot be empty");
        if (!string_set_add(in->task, keys, member->key, &id))
            return false;
        if (id < count)
            return json_fail(in->tree, member, "'%s' is given twice", shown(member->key).text);
    }
    return true;
}

static bool read_sorted_keys(const importer *in, const json_node *object, string_list *sorted)
{
    string_set keys = {0};
    return read_keys(in, object, MOST_CLASSES, &keys) &&
           strings_sorted_copy(in->task, &keys.list, NULL, sorted, &(uint32_t *){0});
}

/* A list of [name, value]. The two lists may be one. */
static bool read_options(const importer *in, const json_node *list, size_t most, string_list *names,
                         string_list *values)
{
    if (!json_expect(in->tree, list, A_LIST))
        return false;
    if (list && list->count > most)
        return json_fail(in->tree, list, "there may be at most %s of these", grouped(most).text);
    FOR_EACH_JSON (pair, list) {
        if (pair->type != A_LIST || pair->descendants != 2 || pair[1].type != A_TEXT ||
            pair[2].type != A_TEXT)
            return json_fail(in->tree, pair, "an option is a list of two texts: [name, value]");
        if (!strings_add(in->task, names, pair[1].text) ||
            !strings_add(in->task, values, pair[2].text))
            return false;
    }
    return true;
}

/* After the classes, whose documents the model must have at least. */
static bool read_origin(importer *in)
{
    enum { CLASSIFIER, DOCUMENTS, TERM_COUNT, OPTIONS, TEXT, LABEL, CLASS_OPTIONS, NOTES, COUNT };
    const json_node *keys[COUNT];
    termsift_model *m = in->model;
    slice name = slice_of("logistic");
    uint64_t largest = 0;
    for (size_t c = 0; c < m->calibration.classes; c++) {
        largest = MAX(largest, m->class_sizes[c]);
        m->documents = MIN(m->documents + m->class_sizes[c], MOST_DOCUMENTS);
    }
    if (!json_members(in->tree, in->keys[ORIGIN],
                      "classifier documents terms_and_stopwords options text_columns label_columns "
                      "class_options notes",
                      keys) ||
        !json_text(in->tree, keys[CLASSIFIER], &name))
        return false;
    if (!(m->learner = learner_named(name)))
        return json_fail(in->tree, keys[CLASSIFIER], "there is no classifier '%s'",
                         shown(name).text);
    return json_whole(in->tree, keys[DOCUMENTS], largest, MOST_DOCUMENTS, &m->documents) &&
           json_whole(in->tree, keys[TERM_COUNT], 0, UINT32_MAX, &in->exported_terms) &&
           read_options(in, keys[OPTIONS], MOST_TRAINING_OPTIONS, &m->training.names,
                        &m->training.values) &&
           read_options(in, keys[NOTES], MOST_NOTES, &m->notes.names, &m->notes.values) &&
           read_options(in, keys[CLASS_OPTIONS], UINT32_MAX, &m->class_options,
                        &m->class_options) &&
           json_texts(in->tree, keys[TEXT], MOST_COLUMN_NAMES, &m->columns.text) &&
           json_texts(in->tree, keys[LABEL], MOST_COLUMN_NAMES, &m->columns.label) &&
           model_complete_columns(in->task, m);
}

static bool read_rejection(const importer *in)
{
    enum { UNKNOWN, THRESHOLD, COST, LABEL, COUNT };
    const json_node *keys[COUNT];
    rejection *r = &in->model->rejection;
    unsigned rule = UNKNOWN_IS_ORDINARY;
    slice label = {0};
    if (!json_members(in->tree, in->keys[REJECTION], "unknown threshold unknown_cost label",
                      keys) ||
        !json_choice(in->tree, keys[UNKNOWN], UNKNOWN_RULE_NAMES, '|', &rule) ||
        !read_real(in, keys[THRESHOLD], &r->threshold) ||
        !json_float(in->tree, keys[COST], 0, FLT_MAX, &r->unknown_cost) ||
        !json_text(in->tree, keys[LABEL], &label))
        return false;
    r->unknown = (unknown_rule)rule;
    r->has_threshold = keys[THRESHOLD];
    if (label.size && !r->has_threshold)
        return json_fail(in->tree, keys[LABEL], "a label for rejected documents needs a threshold");
    return !label.size || strings_add(in->task, &r->label, label);
}

static bool read_hierarchy(const importer *in)
{
    hierarchy *h = &in->model->hierarchy;
    const json_node *parents = in->keys[PARENTS];
    slice separator = slice_of("");
    if (!json_text(in->tree, in->keys[SEPARATOR], &separator) ||
        !hierarchy_by_separator(in->task, separator, h) ||
        !read_sorted_keys(in, parents, &h->names) ||
        !NEW(in->task, h->parents, strings_count(&h->names)))
        return false;
    if (separator.size && strings_count(&h->names))
        return json_fail(in->tree, parents, "give either 'parents' or 'level_separator'");
    FOR_EACH_JSON (child, parents) {
        uint32_t parent = strings_search(&h->names, child->text);
        if (!json_expect(in->tree, child, A_TEXT))
            return false;
        if (child->text.size && parent == NO_ID)
            return json_fail(in->tree, child, "the parent '%s' needs an entry too; \"\" is the top",
                             shown(child->text).text);
        h->parents[strings_search(&h->names, child->key)] = parent;
    }
    uint32_t deep = hierarchy_complete(h);
    return deep == NO_ID ||
           json_fail(in->tree, parents, "'%s' lies under a cycle, or more than %d levels deep",
                     shown(strings_at(&h->names, deep)).text, DEEPEST_LEVEL);
}

/* A rate is rare, so its array is made at the first. */
static bool read_rate(importer *in, const json_node *node, float **rates_of, size_t count,
                      size_t index)
{
    return !node || ((in->rates.of_outputs ||
                      NEW(in->task, in->rates.of_outputs, in->model->predictor.outputs)) &&
                     (*rates_of || NEW(in->task, *rates_of, count)) &&
                     read_real(in, node, *rates_of + index));
}

static bool find_output(const importer *in, const json_node *member, uint32_t *output)
{
    if ((*output = string_set_find(&in->outputs, member->key)) != NO_ID)
        return true;
    near_names near = {.typed = member->key};
    for (size_t i = 0; i < strings_count(&in->outputs.list); i++)
        near_names_offer(&near, strings_at(&in->outputs.list, i));
    return json_fail(in->tree, member, "'%s' is not among the %s%s", shown(member->key).text,
                     in->model->predictor.by_pairs ? "pairs" : "classes",
                     in->tree->reader.is_unbalanced ? "; is a } missing before it?"
                                                    : near_names_question(&near).text);
}

/* `keys` has the bias and the rate. */
static bool read_output(importer *in, const json_node *object, const json_node *const *keys)
{
    predictor *p = &in->model->predictor;
    uint32_t output;
    return find_output(in, object, &output) && read_real(in, keys[0], &p->biases[output]) &&
           read_rate(in, keys[1], &in->rates.of_outputs, p->outputs, output);
}

static bool read_class(importer *in, const json_node *object)
{
    enum { BIAS, RATE, SLOPE, OFFSET, THRESHOLD, DOCUMENTS, COUNT };
    const json_node *keys[COUNT];
    termsift_model *m = in->model;
    calibration *c = &m->calibration;
    uint32_t i = strings_search(&m->class_names, object->key);
    uint64_t documents = 1;
    c->slopes[i] = 1;
    c->thresholds[i] = 0.5F;
    if (!json_members(in->tree, object, "bias rate slope offset threshold documents", keys) ||
        !json_float(in->tree, keys[SLOPE], 0, FLT_MAX, &c->slopes[i]) ||
        !read_real(in, keys[OFFSET], &c->offsets[i]) ||
        !json_float(in->tree, keys[THRESHOLD], 0, 1, &c->thresholds[i]) ||
        !json_whole(in->tree, keys[DOCUMENTS], 1, MOST_DOCUMENTS, &documents))
        return false;
    m->class_sizes[i] = (uint32_t)documents;
    if (!m->predictor.by_pairs)
        return read_output(in, object, keys);
    return !(keys[BIAS] || keys[RATE]) ||
           json_fail(in->tree, object, "with 'pairs', biases and rates belong to the pairs");
}

static bool read_calibration(const importer *in, calibration *c)
{
    const json_node *keys[3];
    bool is_multilabel = false;
    return json_flag(in->tree, in->keys[MULTILABEL], &is_multilabel) &&
           calibration_new(in->task, strings_count(&in->model->class_names), is_multilabel, c) &&
           json_members(in->tree, in->keys[CALIBRATION], "fitted knee width", keys) &&
           json_flag(in->tree, keys[0], &c->is_fitted) &&
           read_real(in, keys[1], &c->transform.knee) &&
           json_float(in->tree, keys[2], 0, FLT_MAX, &c->transform.width);
}

/* After the features, which the predictor must know the number of. */
static bool read_classes(importer *in)
{
    termsift_model *m = in->model;
    calibration *c = &m->calibration;
    const json_node *pairs = in->keys[PAIRS];
    if (!read_sorted_keys(in, in->keys[CLASSES], &m->class_names) || !read_calibration(in, c))
        return false;
    if (c->classes < (c->is_multilabel ? 1 : 2))
        return json_fail(in->tree, in->keys[CLASSES],
                         "a model needs two classes, or one and \"multilabel\": true");
    if (pairs && (c->is_multilabel || c->classes > MOST_PAIRED_CLASSES))
        return json_fail(in->tree, pairs, "pairs need one label a document, and at most %d classes",
                         MOST_PAIRED_CLASSES);
    if (!NEW(in->task, m->class_sizes, c->classes) ||
        !predictor_begin(in->task, &m->predictor, feature_count(&m->block), c->classes, pairs) ||
        !name_outputs(in->task, &m->class_names, pairs, &in->outputs) ||
        !NEW(in->task, in->columns, m->predictor.outputs) ||
        !read_keys(in, pairs, UINT32_MAX, &(string_set){0}))
        return false;
    FOR_EACH_JSON (class, in->keys[CLASSES])
        if (!read_class(in, class))
            return false;
    FOR_EACH_JSON (pair, pairs) {
        const json_node *keys[2];
        if (!json_members(in->tree, pair, "bias rate", keys) || !read_output(in, pair, keys))
            return false;
    }
    return true;
}

/* `keys` has the rate and the weights. Features come in their order. */
static bool read_weights(importer *in, const json_node *const *keys, uint32_t row)
{
    size_t features = in->model->predictor.features;
    if (!read_rate(in, keys[0], &in->rates.of_features, features, row) ||
        !json_expect(in->tree, keys[1], AN_OBJECT))
        return false;
    FOR_EACH_JSON (member, keys[1]) {
        uint32_t output;
        float weight = 0;
        if (!find_output(in, member, &output) || !read_real(in, member, &weight))
            return false;
        entry_array *column = &in->columns[output];
        if (column->count && column->items[column->count - 1].term == row)
            return json_fail(in->tree, member, "'%s' is given twice", shown(member->key).text);
        if (!array_push(in->task, column, (matrix_entry){row, weight}))
            return false;
    }
    return row % 4096 || report_progress(in->task, "importing", row, features);
}

static bool read_term(importer *in, const json_node *object, uint32_t id, string_list *names)
{
    enum { RATE, WEIGHTS, FACTOR, NAME, COUNT };
    const json_node *keys[COUNT];
    feature_block *b = &in->model->block;
    slice name = object->key;
    float factor = 1;
    if (!json_members(in->tree, object, "rate weights factor name", keys) ||
        !read_real(in, keys[FACTOR], &factor) || !json_text(in->tree, keys[NAME], &name))
        return false;
    if (keys[FACTOR] && !b->factors)
        return json_fail(in->tree, keys[FACTOR], "a factor needs a weighting with t, such as ltc");
    if (b->factors)
        b->factors[id] = factor;
    return strings_add(in->task, names, name.size ? name : object->key) &&
           read_weights(in, keys, b->first + id);
}

static bool read_terms(importer *in)
{
    feature_block *b = &in->model->block;
    string_list names = {0};
    uint32_t id = 0;
    if (b->weighting.rarity == 't' && !NEW(in->task, b->factors, term_count_of(b)))
        return false;
    FOR_EACH_JSON (term, in->keys[TERMS])
        if (!read_term(in, term, id++, &names))
            return false;
    if (!slice_equal(buffer_slice(&names.bytes), buffer_slice(&b->terms.list.bytes)))
        b->names = names;
    return true;
}

static bool read_group(importer *in, const json_node *object, uint32_t number)
{
    enum { RATE, WEIGHTS, RARITY, MEMBERS, COUNT };
    const json_node *keys[COUNT];
    piece_table *table = &in->model->block.pieces;
    piece_group group = {.rarity = 1};
    if (!json_members(in->tree, object, "rate weights rarity pieces", keys) ||
        !json_float(in->tree, keys[RARITY], FLT_MIN, FLT_MAX, &group.rarity) ||
        !json_expect(in->tree, keys[MEMBERS], A_LIST))
        return false;
    FOR_EACH_JSON (piece, keys[MEMBERS]) {
        uint32_t id;
        if (!json_expect(in->tree, piece, A_TEXT) ||
            !string_set_add(in->task, &table->pieces, piece->text, &id))
            return false;
        if (id < table->group_of.count || !piece->text.size)
            return json_fail(in->tree, piece, "a piece cannot be empty, or be given twice");
        if (!array_push(in->task, &table->group_of, number))
            return false;
        group.size++;
    }
    return (group.size || json_fail(in->tree, object, "a group needs pieces")) &&
           array_push(in->task, &table->groups, group) && read_weights(in, keys, number);
}

/* All but the groups themselves. */
static bool read_piece_settings(const importer *in, const json_node **groups)
{
    enum { SHORTEST, LONGEST, RARITY, FACTOR, FOLDED, GROUPS, COUNT };
    const json_node *keys[COUNT];
    const json_node *object = in->keys[PIECES];
    feature_block *b = &in->model->block;
    uint64_t shortest = 2;
    uint64_t longest = 5;
    *groups = NULL;
    if (!object)
        return !b->settings.has_marks ||
               json_fail(in->tree, in->keys[SETTINGS_KEY], "only a model with pieces has marks");
    b->pieces.unknown_rarity = b->unknown_factor = 1;
    if (!json_members(in->tree, object,
                      "shortest longest unknown_rarity unknown_factor folded groups", keys) ||
        !json_whole(in->tree, keys[SHORTEST], 1, LONGEST_PIECE, &shortest) ||
        !json_whole(in->tree, keys[LONGEST], shortest, LONGEST_PIECE, &longest) ||
        !read_real(in, keys[RARITY], &b->pieces.unknown_rarity) ||
        !read_real(in, keys[FACTOR], &b->unknown_factor) ||
        !json_flag(in->tree, keys[FOLDED], &b->is_folded) ||
        !json_expect(in->tree, keys[GROUPS], A_LIST))
        return false;
    b->pieces.sizes = (piece_sizes){(uint32_t)shortest, (uint32_t)MAX(shortest, longest)};
    b->first = (*groups = keys[GROUPS]) ? keys[GROUPS]->count : 0;
    return !b->settings.is_vectors || json_fail(in->tree, object, "vectors have no pieces");
}

static bool read_weighting(const importer *in)
{
    const json_node *node = in->keys[WEIGHTING];
    slice triple = slice_of("nnn");
    const char *typed;
    return json_text(in->tree, node, &triple) && (typed = copy_text(in->task, triple)) &&
           (weighting_parse(in->task, typed, &in->model->block.weighting) ||
            json_fail(in->tree, node, "'weighting' must be a SMART triple, such as bnn or ltc"));
}

/* Two classes whose scores are opposite need only one output, as training gives them. */
static bool is_mirrored(const importer *in)
{
    const predictor *p = &in->model->predictor;
    const entry_array *columns = in->columns;
    if (p->outputs != 2 || in->model->calibration.is_multilabel || in->rates.of_outputs ||
        p->biases[0] != -p->biases[1] || columns[0].count != columns[1].count)
        return false;
    for (size_t i = 0; i < columns[0].count; i++)
        if (columns[0].items[i].term != columns[1].items[i].term ||
            columns[0].items[i].value != -columns[1].items[i].value)
            return false;
    return true;
}

static bool make_predictor(importer *in)
{
    predictor *p = &in->model->predictor;
    sparse_vector *columns;
    bool is_rounded = false;
    if (!json_flag(in->tree, in->keys[ROUNDED], &is_rounded) || !NEW(in->task, columns, p->outputs))
        return false;
    if (is_mirrored(in)) {
        p->by_pairs = true;
        p->outputs = 1;
        p->biases[0] = p->biases[1];
        in->columns++;
    }
    for (size_t i = 0; i < p->outputs; i++)
        columns[i] = vector_of(&in->columns[i]);
    return linear_predictor_make(in->task, p, columns, in->rates.of_outputs,
                                 in->rates.of_features) &&
           (!is_rounded || weight_table_find_steps(in->task, &p->weights));
}

static bool read_top_level(importer *in)
{
    json_tree *tree = in->tree;
    const json_node *root = tree->nodes.items;
    uint64_t version = MODEL_JSON_VERSION;
    FOR_EACH_JSON (member, root) /* first, since a later version may have other keys */
        if (slice_is(member->key, "termsift_model") &&
            (!json_whole(tree, member, 1, UINT32_MAX, &version) ||
             (version > MODEL_JSON_VERSION &&
              !json_fail(tree, member, "this is from a later termsift; upgrade to import it"))))
            return false;
    if (!json_members(tree, root, KEY_NAMES, in->keys))
        return false;
    return (in->keys[CLASSES] && in->keys[TERMS]) || tree->reader.is_unbalanced ||
           json_fail(tree, root, "a model needs the keys 'classes' and 'terms'");
}

static bool read_model(importer *in)
{
    feature_block *b = &in->model->block;
    const json_node *groups;
    uint32_t number = 0;
    if (!read_top_level(in) ||
        !settings_from_json(in->tree, in->keys[SETTINGS_KEY], &b->settings) ||
        (!in->keys[CLASSES] && !json_tree_check_end(in->tree)) || !read_weighting(in) ||
        !read_piece_settings(in, &groups) ||
        !read_keys(in, in->keys[TERMS], INT32_MAX, &b->terms) || !read_classes(in) ||
        !read_origin(in) || !read_rejection(in) || !read_hierarchy(in))
        return false;
    FOR_EACH_JSON (group, groups)
        if (!read_group(in, group, number++))
            return false;
    if (!read_terms(in) || !json_tree_check_end(in->tree) || !make_predictor(in))
        return false;
    if (has_pieces(b) &&
        term_count_of(b) + strings_count(&b->settings.stopwords) < in->exported_terms)
        warn(in->task,
             "terms were deleted, but this model still scores a word that it lacks by its "
             "pieces; to strike a word out, add it to \"stopwords\"");
    return check_typed_terms(in->tree, in->keys[TERMS], &b->settings);
}

bool model_json_read(task *t, const char *path, termsift_model *m)
{
    json_tree tree;
    *m = (termsift_model){0};
    bool ok = json_tree_read(t, path, &tree) &&
              read_model(&(importer){.task = t, .tree = &tree, .model = m});
    json_tree_close(&tree);
    return ok;
}
