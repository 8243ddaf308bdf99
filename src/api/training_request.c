/* Resolves the options of `train` into its request. */
#include "api/requests.h"
#include "base/wording.h"

static bool find_learner(task *t, const char *name, const learner **found)
{
    if ((*found = learner_named(slice_of(name))) || slice_is(slice_of(name), "auto"))
        return true;
    buffer known = {0};
    for (size_t i = 0; learner_at(i); i++)
        if (!buffer_print(t, &known, "%s, ", learner_at(i)->name))
            return false;
    return fail_usage(t, "there is no classifier '%s'; there are %sand auto",
                      shown(slice_of(name)).text, buffer_slice(&known).data);
}

static void warn_of_unused_options(task *t, const termsift_options *options,
                                   const training_config *config)
{
    const option *o;
    for (size_t row = 0; (o = option_at(row)); row++) {
        slice name = slice_of(o->name);
        bool is_param = o->offset - offsetof(termsift_options, learner) < sizeof(learner_params);
        if (options->given[row] && is_param && !config_reads(config, name))
            warn(t, "--%s has no effect on %s%s", o->name, config->learner->name,
                 slice_is_among(name, config->learner->settings) ? " with these options" : "");
    }
}

/* --strip and --language say what the text is, and leave the choice of terms open. */
static bool leaves_terms_open(const termsift_options *o)
{
    static const char *const settling[] = {"tokenizer", "min-length", "ngrams",   "char-ngrams",
                                           "stem",      "stopwords",  "stopword", "min-df",
                                           "max-df",    "weighting"};
    for (size_t i = 0; i < COUNT_OF(settling); i++)
        if (option_given(o, settling[i]))
            return false;
    return true;
}

/* Whether extreme-svm could do all that the options ask. */
static bool leaves_learner_open(const termsift_options *o)
{
    bool keeps_lengths =
        option_given(o, "weighting") && strlen(o->weighting) == 3 && o->weighting[2] == 'n';
    return (!option_given(o, "classifier") || !strcmp(o->classifier, "auto")) &&
           !option_given(o, "multiclass") && !option_given(o, "balance") &&
           !option_given(o, "loss") && !option_given(o, "tolerance") && !o->word_vectors &&
           !keeps_lengths;
}

bool resolve_training(task *t, const termsift_options *o, training_request *request)
{
    *request = (training_request){.weighting = option_given(o, "weighting") ? o->weighting : NULL,
                                  .params = o->learner,
                                  .has_alpha = option_given(o, "alpha"),
                                  .terms = o->terms,
                                  .word_vectors = o->word_vectors,
                                  .separates_fields = o->separate_fields,
                                  .picks_terms = leaves_terms_open(o),
                                  .picks_learner = leaves_learner_open(o),
                                  .selection.settings = o->selection,
                                  .class_weights = o->class_weights,
                                  .max_size = o->max_size,
                                  .folds = o->folds,
                                  .calibrates = !o->no_calibration};
    training_config config;
    request->selection.settings.classes = (text_list){0}; /* -k serves both classes */
    if (o->selection.classes.count && !o->against.count)
        warn(t, "--class has no effect on train without --against");
    if ((o->char_ngrams && !piece_sizes_parse(t, o->char_ngrams, &request->pieces)) ||
        !find_learner(t, o->classifier, &request->learner) ||
        !config_make(t, &(training){.request = request}, (config_choice){0}, &config))
        return false;
    if (o->learner.multiclass == MULTICLASS_JOINT && config.learner != &svm_learner)
        return fail_usage(t, "--multiclass joint is Crammer and Singer's SVM, so it needs "
                             "--classifier svm");
    if (request->learner)
        warn_of_unused_options(t, o, &config);
    /* Only a plain score can be combined in another way than by turns, or count tokens. `forward`
     * chooses better when it may count a term against a class, as the classifier will. */
    const char *usual =
        option_given(o, "combine") || o->selection.unit == UNIT_TOKENS ? "info-gain" : "forward";
    if (!option_given(o, "any-sign"))
        request->selection.settings.any_sign = slice_is(slice_of(method_name(o, usual)), "forward");
    return resolve_term_limit(t, o, usual, &request->selection);
}
