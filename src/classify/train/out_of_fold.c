#include "classify/train/out_of_fold.h"

#include "base/random.h"
#include "base/threads.h"
#include "classify/train/train.h"
#include "folds/stratified.h"

/* `train` fits the whole and a fold at once, so this takes no more memory than that. */
enum { FOLDS_AT_ONCE = 2 };

/* Scores wait in a buffer, since all of them could take documents times classes. The first
 * bufferful also calibrates. */
typedef struct cross_validation {
    training training; /* its `held` lists the rows in the buffer */
    training_config config;
    held_scores buffer;
    size_t capacity;
    calibration calibration;
    prediction prediction;
    class_scores scores;
    prediction_visitor *visit;
    void *context;
    task *caller;
} cross_validation;

typedef struct fold_fit {
    const cross_validation *run;
    split split;
    id_array tested;
    classifier classifier;
    term_links links;
} fold_fit;

static bool empty_buffer(task *t, cross_validation *run)
{
    training *tr = &run->training;
    tr->distinct_held = tr->held.count;
    if (!run->calibration.classes &&
        (!calibrate(t, tr, &run->config, &run->buffer, &run->calibration) ||
         !prediction_init(t, &run->prediction, &run->calibration, tr->class_sizes) ||
         !held_scores_open(t, &run->buffer, &run->scores)))
        return false;
    for (size_t i = 0; i < tr->held.count && run->calibration.is_fitted; i++) {
        held_scores_at(&run->buffer, i, &run->scores);
        decide(&run->prediction, &(answer_policy){0}, run->scores);
        if (!run->visit(run->context, run->caller, tr->held.items[i], &run->prediction))
            return false;
    }
    while (run->scores.classes && run->scores.count) /* their list is about to be overwritten */
        run->scores.of[run->scores.classes[--run->scores.count]] = EXTREME_BIAS;
    tr->held.count = 0;
    return true;
}

static bool score_fold(task *t, cross_validation *run, const fold_fit *f)
{
    id_array *held = &run->training.held;
    for (size_t done = 0; done < f->tested.count;) {
        split part = {.first_held = held->count,
                      .held_count = MIN(run->capacity - held->count, f->tested.count - done)};
        for (size_t i = 0; i < part.held_count; i++)
            held->items[held->count++] = f->tested.items[done++];
        pool scratch;
        task step = step_begin(t, &scratch);
        if (!step_end(t, &step,
                      score_held(&step, &run->training, &part, &f->classifier.block, &f->links,
                                 &f->classifier.predictor, &run->buffer)) ||
            (held->count == run->capacity && !empty_buffer(t, run)))
            return false;
    }
    return true;
}

static bool fit_fold(void *context, task *t, size_t worker, size_t item)
{
    (void)worker;
    fold_fit *f = (fold_fit *)context + item;
    const training *tr = &f->run->training;
    return choose_features(t, tr, &f->split, t->memory) &&
           fit_one_split(t, tr, &f->run->config, &f->split, &f->classifier, &f->links);
}

/* Takes folds from `*next` on, until it has enough that have both of their parts. */
static bool run_some_folds(task *t, cross_validation *run, const bonds *b, const uint32_t *fold_of,
                           uint32_t *next)
{
    const training *tr = &run->training;
    pool scratch;
    task step = step_begin(t, &scratch);
    fold_fit fits[FOLDS_AT_ONCE];
    size_t most = is_extreme(tr) ? 1 : MIN(t->threads, FOLDS_AT_ONCE);
    size_t count = 0;
    bool ok = true;
    while (ok && count < most && *next < tr->request->folds) {
        fold_fit *f = &fits[count];
        *f = (fold_fit){.run = run};
        ok = take_fold(&step, b, &tr->whole.rows, fold_of, (*next)++, &f->split.rows, &f->tested);
        count += f->split.rows.count && f->tested.count;
    }
    ok = ok && parallel_for(&step, "training", count, fit_fold, fits);
    for (size_t i = 0; ok && i < count; i++)
        ok = score_fold(t, run, &fits[i]);
    return step_end(t, &step, ok);
}

static bool open_buffer(task *t, cross_validation *run)
{
    /* One temperature needs few documents; a boundary or a threshold for each class needs many. */
    enum { FOR_TEMPERATURE = 4096, FOR_THRESHOLDS = 20000 };
    training *tr = &run->training;
    bool is_plain = !tr->is_multilabel && strings_count(&tr->matrix.class_names) > 2;
    run->capacity = MIN(is_plain ? FOR_TEMPERATURE : FOR_THRESHOLDS, tr->matrix.rows.count);
    tr->held = (id_array){0};
    if (!array_extend(t, &tr->held, run->capacity) || !held_scores_new(t, tr, &run->buffer))
        return false;
    tr->held.count = 0;
    return true;
}

static bool run_folds(task *t, cross_validation *run)
{
    training *tr = &run->training;
    id_array *rows = &tr->whole.rows;
    bonds b;
    uint32_t *fold_of;
    *rows = (id_array){0};
    if (!config_make(t, tr, (config_choice){0}, &run->config) || !open_buffer(t, run) ||
        !canonical_order(t, tr->words, rows) || !bonds_find(t, tr->words, rows, &b))
        return false;
    shuffle_ids(&(random_stream){t->job->seed}, rows->items, rows->count);
    if (!NEW(t, fold_of, rows->count) ||
        !stratify_folds(t, tr->words, &b, rows, tr->request->folds, 2, fold_of))
        return false;
    for (uint32_t next = 0; next < tr->request->folds;)
        if (!run_some_folds(t, run, &b, fold_of, &next))
            return false;
    return !tr->held.count || empty_buffer(t, run);
}

bool predict_out_of_fold(task *t, const training *tr, prediction_visitor *visit, void *context)
{
    pool scratch;
    task step = step_begin(t, &scratch);
    step.is_silent = true;
    cross_validation run = {.training = *tr, .visit = visit, .context = context, .caller = t};
    return step_end(t, &step, run_folds(&step, &run));
}
