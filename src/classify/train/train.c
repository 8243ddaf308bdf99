#include "classify/train/train.h"

#include "classify/train/folding.h"
#include "classify/train/rounding.h"
#include "classify/train/size_limit.h"
#include "classify/train/term_choice.h"
#include "classify/train/threshold.h"

static bool fit_model(task *t, training *tr, const training_config *config, termsift_model *m,
                      held_scores *held)
{
    if (tr->request->max_size)
        return fit_within_size(t, tr, config, m, held);
    classifier whole;
    return fit_config(t, tr, config, m ? &whole : NULL, held) &&
           (!m || (complete_model(t, tr, &whole, m) && round_if_large(t, tr, m)));
}

bool run_trial(task *t, training *tr, trial *one, termsift_model *m)
{
    held_scores all = {0};
    held_scores *scores = tr->held.count ? &all : NULL;
    calibration fitted;
    if ((scores && !held_scores_new(t, tr, scores)) || !fit_model(t, tr, &one->config, m, scores) ||
        !calibrate(t, tr, &one->config, tr->request->calibrates ? scores : NULL, &fitted) ||
        !held_out_quality(t, tr, scores, &fitted, &one->quality))
        return false;
    one->terms = term_choice_of(tr);
    one->held = tr->held.count;
    one->documents = tr->folds.count ? tr->folds.items[0].rows.count : 0;
    if (m)
        m->calibration = fitted;
    if (m && !fit_rejection(t, tr, scores, m))
        return false;
    held_scores_release(&all);
    return true;
}

bool add_block_terms(task *t, const training *tr, feature_block *b)
{
    const id_array *terms = &tr->whole.features.terms;
    for (size_t i = 0; i < terms->count; i++)
        if (!strings_add(t, &b->terms.list, strings_at(&tr->matrix.terms, terms->items[i])))
            return false;
    return true;
}

bool complete_model(task *t, const training *tr, classifier *whole, termsift_model *m)
{
    feature_block *b = &whole->block;
    bool has_own_stems = strcmp(b->settings.stem, tr->words->settings.stem) != 0;
    if (!add_block_terms(t, tr, b) || !string_set_index(t, &b->terms, &(bool){true}) ||
        (b->first && can_fold(tr, m->learner) && !fold_weights(t, whole)) ||
        (has_own_stems && !name_stems(t, tr->words, b)))
        return false;
    m->class_names = tr->matrix.class_names;
    m->class_sizes = tr->class_sizes;
    m->documents = document_count(tr);
    m->predictor = whole->predictor;
    m->block = *b;
    return model_complete_columns(t, m);
}

void warn_if_uncalibrated(task *t, const training *tr, const termsift_model *m)
{
    if (!m->calibration.is_fitted && tr->request->calibrates)
        warn(t, "there are too few documents to calibrate on, so the probabilities are rough");
}

static void note_result(task *t, const training *tr, const termsift_model *m)
{
    size_t classless = 0;
    for (size_t r = 0; r < tr->matrix.rows.count; r++)
        classless += !tr->matrix.rows.items[r].class_count;
    if (classless && m->calibration.classes > 1)
        notify(t,
               "%s in no class; the model still gives every document its best label, unless "
               "--allow-no-label is given to predict",
               counted(classless, "document").text);
    if (m->predictor.stopped_early)
        warn(t, "the solver stopped before it reached its tolerance; a smaller --cost, or a "
                "--weighting that ends in c, makes the problem easier");
    warn_if_uncalibrated(t, tr, m);
}

/* Reads the documents and settles the terms and the config. Only this step needs the texts. */
static bool plan_training(task *t, const input *in, pool *texts, training *words, training *tr,
                          trials *record, trial *only)
{
    if (!read_training(t, in, texts, words) || !training_count_classes(t, words) ||
        !training_split(t, words))
        return false;
    *record = (trials){.held = words->held.count, .is_multilabel = words->is_multilabel};
    if (!words->request->learner) {
        if (!search_configs(t, words, record, tr))
            return false;
        *only = record->all.items[0];
        return true;
    }
    term_choice terms;
    return usual_terms(t, words, &terms) && training_with_terms(t, words, terms, tr) &&
           config_make(t, tr, (config_choice){0}, &only->config) &&
           check_config_suits(t, tr, &only->config);
}

bool train_model(task *t, const input *in, const training_request *request, termsift_model *m,
                 trials *record)
{
    training words = {.request = request, .words = &words.matrix};
    training tr;
    trial only = {.is_kept = true};
    pool texts;
    task holder = step_begin(t, &texts);
    bool ok = plan_training(t, in, &texts, &words, &tr, record, &only);
    step_end(t, &holder, true);
    if (!ok)
        return false;
    words.matrix.text_pool = tr.matrix.text_pool = NULL;
    *m = (termsift_model){.learner = only.config.learner, .columns = tr.matrix.columns};
    if (!run_trial(t, &tr, &only, m) ||
        (tr.held.count && !record->all.count && !array_push(t, &record->all, only)))
        return false;
    record->kept = only.config;
    record->kept_terms = only.terms;
    record->fell_back = tr.whole.features.fell_back;
    note_result(t, &tr, m);
    return true;
}
