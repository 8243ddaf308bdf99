#include "classify/train.h"

#include "base/wording.h"

/* How many documents to hold out. One temperature needs few; a threshold for each class, and a
 * choice between recipes that are nearly as good, need many. */
static size_t wanted_held(const termsift_options *o, const training *tr)
{
    enum { FOR_TEMPERATURE = 2000, FOR_CHOICES = 20000, MOST_SCORES = 100000000 };
    if (o->no_calibration && !is_auto(o))
        return 0;
    size_t wanted = tr->is_multilabel || is_auto(o) ? FOR_CHOICES : FOR_TEMPERATURE;
    return MIN(wanted, MOST_SCORES / strings_count(&tr->matrix.class_names));
}

bool run_trial(task *t, training *tr, trial *one, classifier *whole, calibration *c)
{
    float *scores = NULL;
    calibration fitted;
    bool calibrates = !t->job->options->no_calibration;
    if ((tr->held.count &&
         !NEW(t, scores, tr->held.count * strings_count(&tr->matrix.class_names))) ||
        !fit_recipe(t, tr, &one->recipe, whole, scores) ||
        !calibrate(t, tr, one->recipe.learner, calibrates ? scores : NULL, &fitted) ||
        !held_out_quality(t, tr, scores, &fitted, &one->quality))
        return false;
    one->ngrams = tr->matrix.settings.ngrams;
    one->documents = tr->folds.count ? tr->folds.items[0].rows.count : 0;
    if (c)
        *c = fitted;
    release(scores);
    return true;
}

/* Only a plain score can be combined in another way than by turns. `forward` chooses better when it
 * may count a term against a class, as the classifier will. */
static bool make_request(task *t, selection_request *request)
{
    const termsift_options *o = t->job->options;
    const char *name = o->methods.count             ? o->methods.items[o->methods.count - 1]
                       : option_given(o, "combine") ? "info-gain"
                                                    : "forward";
    bool is_forward = slice_is(slice_of(name), "forward");
    const char *const presets[] = {"method", name, is_forward ? "any-sign" : NULL, "true", NULL};
    return (t->job->options = options_with_presets(t, o, presets)) &&
           selection_request_from_options(t, true, request);
}

static bool read_training(task *t, const termsift_data *data, selection_request *request,
                          training *tr)
{
    const termsift_options *o = t->job->options;
    text_settings settings;
    if (!check_training_options(t) || !check_selecting_needs_k(t) ||
        !settings_from_options(t, o, &settings))
        return false;
    if (option_given(o, "k") && !make_request(t, request))
        return false;
    tr->request = option_given(o, "k") ? request : NULL;
    if (is_auto(o) && !option_given(o, "ngrams"))
        settings.ngrams = 2;
    return matrix_read(t, data, &settings, &tr->matrix) && training_count_classes(t, tr);
}

static bool has_negative_value(const matrix *m)
{
    for (size_t r = 0; m->settings.is_vectors && r < m->rows.count; r++)
        for (size_t i = 0; i < m->rows.items[r].entry_count; i++)
            if (m->rows.items[r].entries[i].value < 0)
                return true;
    return false;
}

bool check_recipe_suits(task *t, const training *tr, const recipe *r)
{
    size_t classes = strings_count(&tr->matrix.class_names);
    if (tr->is_multilabel && t->job->options->multiclass != MULTICLASS_OVR)
        return fail_data(t, "--multiclass ovo and joint need one label a document, and some here "
                            "have several or none");
    if (!tr->is_multilabel && r->learner->traits & LEARNER_SPLITS_IN_TWO &&
        r->options->multiclass == MULTICLASS_OVO && classes > MOST_PAIRED_CLASSES) {
        set_error(t, TERMSIFT_ERROR_DATA,
                  "one against one takes up to %d classes, and there are %s", MOST_PAIRED_CLASSES,
                  grouped(classes).text);
        suggest_options(t, "--multiclass ovr");
        return false;
    }
    if (r->learner->traits & LEARNER_NEEDS_COUNTS && has_negative_value(&tr->matrix))
        return fail_data(t, "%s takes values for counts, and some here are negative",
                         r->learner->name);
    return true;
}

static bool note_setting(task *t, termsift_model *m, const char *name)
{
    buffer value = {0};
    return option_print(t, t->job->options, name, &value) &&
           strings_add(t, &m->setting_names, slice_of(name)) &&
           strings_add(t, &m->setting_values, buffer_slice(&value));
}

static bool complete_model(task *t, const training *tr, const recipe *r, termsift_model *m)
{
    const termsift_options *o = t->job->options;
    m->settings = tr->matrix.settings;
    m->class_names = tr->matrix.class_names;
    m->class_sizes = tr->class_sizes;
    m->documents = tr->matrix.rows.count;
    m->learner = r->learner;
    const id_array *terms = &tr->whole.features.terms;
    if (!string_set_reserve(t, &m->terms, terms->count))
        return false;
    for (uint32_t i = 0, id; i < terms->count; i++)
        if (!string_set_add(t, &m->terms, strings_at(&tr->matrix.terms, terms->items[i]), &id))
            return false;
    return recipe_settings(t, r, tr->is_multilabel, &m->setting_names, &m->setting_values) &&
           (!tr->request || (note_setting(t, m, "k") && note_setting(t, m, "method"))) &&
           (!option_given(o, "min-df") || note_setting(t, m, "min-df")) &&
           (!option_given(o, "max-df") || note_setting(t, m, "max-df")) &&
           note_setting(t, m, "seed");
}

static void note_result(task *t, const training *tr, const termsift_model *m)
{
    size_t classless = 0;
    for (size_t r = 0; r < tr->matrix.rows.count; r++)
        classless += !tr->matrix.rows.items[r].class_count;
    if (classless && m->calibration.classes > 1)
        notify(t,
               "%s in no class; the model still gives every document its best label, unless "
               "--abstain P is given to predict",
               counted(classless, "document").text);
    if (m->classifier.predictor.stopped_early)
        warn(t, "the solver stopped before it reached its tolerance; a smaller --cost, or a "
                "--weighting that ends in c, makes the problem easier");
    if (!m->calibration.is_fitted && !t->job->options->no_calibration)
        warn(t, "there are too few documents to calibrate on, so the probabilities are rough");
}

bool train_model(task *t, const termsift_data *data, termsift_model *m, trials *record)
{
    selection_request request;
    training tr = {0};
    *m = (termsift_model){0};
    *record = (trials){0};
    if (!read_training(t, data, &request, &tr) ||
        !training_split(t, &tr, wanted_held(t->job->options, &tr)))
        return false;
    *record =
        (trials){.held = tr.held.count, .folds = tr.folds.count, .is_multilabel = tr.is_multilabel};
    trial only = {.is_kept = true};
    if (is_auto(t->job->options)) {
        if (!search_recipes(t, &tr, record))
            return false;
        only = record->all.items[0];
    } else if (!recipe_make(t, (const char *const[]){NULL}, &tr, &only.recipe) ||
               !check_recipe_suits(t, &tr, &only.recipe)) {
        return false;
    }
    if (!run_trial(t, &tr, &only, &m->classifier, &m->calibration) ||
        (tr.held.count && !record->all.count && !array_push(t, &record->all, only)) ||
        !complete_model(t, &tr, &only.recipe, m))
        return false;
    note_result(t, &tr, m);
    return true;
}
