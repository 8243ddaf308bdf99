/* The job that trains a model. */
#include "api/train.h"

#include "api/hierarchy_options.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "results/classifier_tables.h"

static bool resolve_rejection(task *t, const termsift_options *o, training_request *request)
{
    request->target_precision = option_given(o, "target-precision") ? o->target_precision : 0;
    if (o->no_calibration && (o->reject_label || request->target_precision > 0))
        return fail_usage(t, "--%s needs the held-out documents that --no-calibration does without",
                          o->reject_label ? "reject-label" : "target-precision");
    if (!o->reject_label)
        return true;
    slice typed = slice_of(o->reject_label);
    buffer name = {0};
    if (utf8_valid_size(typed) < typed.size || !utf8_trim(typed).size)
        return fail_usage(t, "--reject-label needs a name in UTF-8, such as other");
    if (!utf8_compose(t, utf8_trim(typed), &name))
        return false;
    request->reject_label = buffer_slice(&name);
    return true;
}

static bool note_value(task *t, named_values *list, const char *name, const char *value)
{
    return strings_add(t, &list->names, slice_of(name)) &&
           strings_add(t, &list->values, slice_of(value));
}

static bool note_option(task *t, named_values *list, const termsift_options *o, const char *name)
{
    buffer value = {0};
    return option_print(t, o, name, &value) && note_value(t, list, name, value.items);
}

/* Options that shape the model, and are recorded only if they were given. */
static const char *const rare_options[] = {"smoothing", "combine", "max-q",         "min-class-df",
                                           "max-pairs", "folds",   "no-calibration"};

/* forward implies --any-sign, which the method that it may give way to does not. */
static bool note_rare_options(task *t, const termsift_options *o, const training_request *request,
                              const char *method_used, named_values *list)
{
    bool any_sign = request->selection.settings.any_sign;
    if (request->selection.k && any_sign != slice_is(slice_of(method_used), "forward") &&
        !note_value(t, list, "any-sign", any_sign ? "true" : "false"))
        return false;
    for (size_t i = 0; i < COUNT_OF(rare_options); i++)
        if (option_given(o, rare_options[i]) && !note_option(t, list, o, rare_options[i]))
            return false;
    return true;
}

/* Records the weighting, the learner's settings and the selection, for inspect to show. */
static bool note_training(task *t, const termsift_options *o, const training_request *request,
                          const trials *record, named_values *list)
{
    const training_config *config = &record->kept;
    const termsift_options used = {.learner = config->params};
    piece_sizes pieces = record->kept_terms.pieces;
    buffer sizes = {0};
    if ((pieces.shortest && (!buffer_print(t, &sizes, "%u-%u", pieces.shortest, pieces.longest) ||
                             !note_value(t, list, "char-ngrams", sizes.items))) ||
        (o->separate_fields && !note_option(t, list, o, "separate-fields")) ||
        (o->word_vectors && !note_value(t, list, "word-vectors", "yes")) ||
        !note_value(t, list, "weighting", config->weighting_name))
        return false;
    for (slice rest = slice_of(config->learner->settings), word; slice_next_word(&rest, &word);) {
        const char *name = copy_text(t, word);
        bool is_idle = !config_reads(config, word) ||
                       (record->is_multilabel && slice_is(word, "multiclass")) ||
                       (slice_is(word, "gamma") && isnan(config->params.gamma));
        if (!name || (!is_idle && !note_option(t, list, &used, name)))
            return false;
    }
    const char *chosen_by = record->fell_back ? FALLBACK_METHOD : request->selection.method.name;
    return (!request->selection.k ||
            (note_option(t, list, o, "k") && note_value(t, list, "method", chosen_by))) &&
           (!option_given(o, "unit") || note_option(t, list, o, "unit")) &&
           (!option_given(o, "min-df") || note_option(t, list, o, "min-df")) &&
           (!option_given(o, "max-df") || note_option(t, list, o, "max-df")) &&
           (!option_given(o, "target-precision") || note_option(t, list, o, "target-precision")) &&
           note_rare_options(t, o, request, chosen_by, list) && note_option(t, list, o, "seed");
}

static bool measure_model(task *t, const training_request *request, termsift_model *m)
{
    return model_encode(t, m, &m->file) &&
           (!request->max_size || m->file.count <= request->max_size ||
            fail_data(t, "no model fits in --max-size: its options take too much of the file"));
}

/* Says what was chosen where no option said it. */
static void note_choice(task *t, const training_request *request, const trials *record,
                        const termsift_model *m)
{
    term_choice terms = record->kept_terms;
    const learner_params *o = &record->kept.params;
    bool is_svm = m->learner == &svm_learner;
    if (!request->picks_terms || !request->learner || model_settings(m)->is_vectors)
        return;
    char more[64] = "";
    if (m->learner != request->learner)
        snprintf(more, sizeof more, " --classifier %s", m->learner->name);
    else if (is_svm && !terms.pieces.shortest && o->tolerance > 0.1)
        snprintf(more, sizeof more, " --tolerance %g", o->tolerance);
    if (terms.pieces.shortest)
        notify(t, "chose words, pairs and pieces: --ngrams %u --char-ngrams %u-%u --cost %g%s",
               (unsigned)terms.ngrams, terms.pieces.shortest, terms.pieces.longest, o->cost, more);
    else if (*terms.stem)
        notify(t, "chose terms that stand for all of a word's forms: --stem %s --cost %g%s",
               terms.stem, o->cost, more);
    else if (terms.ngrams > 1)
        notify(t, "chose words and pairs: --ngrams %u --cost %g%s", (unsigned)terms.ngrams, o->cost,
               more);
    else if (request->learner == &svm_learner)
        notify(t, "chose single terms: --ngrams 1 --cost %g%s", o->cost, more);
}

/* A bound on what the rare options, and those of unbounded length, add to the model's file. */
static size_t size_of_typed_options(const call *c)
{
    enum { FOR_OPTION = 36 };
    size_t size = 2 * c->class_options.bytes.count;
    for (size_t i = 0; i < COUNT_OF(rare_options); i++)
        size += option_given(c->options, rare_options[i]) ? FOR_OPTION : 0;
    return size;
}

bool begin_training(task *t, call *c, training_request *request)
{
    if (!c->new_model)
        return fail_usage(t, "the model's address is NULL");
    if (!resolve_training(t, c->options, request) || !resolve_rejection(t, c->options, request) ||
        !resolve_hierarchy(t, c))
        return false;
    request->other_size = size_of_typed_options(c) + hierarchy_size(c);
    return true;
}

bool end_training(task *t, call *c, const training_request *request, const trials *record,
                  termsift_model *m)
{
    buffer description = {0};
    termsift_table *table;
    m->class_options = c->class_options;
    give_hierarchy(t, c, m);
    if (!note_training(t, c->options, request, record, &m->training) ||
        !measure_model(t, request, m) || !describe_training(t, m, record, &description) ||
        !(table = trials_table(t, record)) || !model_hand_over(t, m, c->new_model))
        return false;
    if (record->all.count && !record->held)
        warn(t, "no document could be held out, so auto compared nothing");
    note_choice(t, request, record, m);
    notify(t, "trained %s", description.items);
    notify(t, "the model takes %s%s", file_size(m->file.count).text,
           m->predictor.weights.exponents ? ", with rounded weights" : "");
    if (!c->table || return_table(t, c, table))
        return true;
    termsift_model_free(*c->new_model);
    *c->new_model = NULL;
    return false;
}

static bool run_train(task *t, call *c)
{
    training_request request;
    termsift_model m;
    trials record;
    return begin_training(t, c, &request) && train_model(t, &c->input, &request, &m, &record) &&
           end_training(t, c, &request, &record, &m);
}

termsift_status termsift_train(const termsift_data *data, const termsift_options *options,
                               termsift_model **model, termsift_table **trial_table,
                               termsift_error *error)
{
    return run_job(run_train,
                   (call){"train", options, data, .table = trial_table, .new_model = model}, error);
}
