#include "classify/rounds/rounds.h"

#include "classify/rounds/census.h"
#include "classify/rounds/solver.h"
#include "classify/train/rounding.h"
#include "classify/train/term_choice.h"
#include "classify/train/threshold.h"
#include "classify/train/weights.h"
#include "select/classes.h"

/* Fills the training with what its settings find. It takes the workers' versions of the tokenizer
 * and the stemmer, since those make the terms. */
static bool count_corpus(task *t, const cluster *c, training *tr, census *found)
{
    text_settings asked = tr->matrix.settings;
    binary_writer request = count_request(t, &asked);
    uint64_t id;
    message reply;
    if (!report_progress(t, "counting", 0, 0) ||
        !cluster_ask(t, c, TERMSIFT_ROUND_COUNT, &request, &id, &reply) ||
        !census_get(t, &reply, id, found))
        return false;
    const counts *all = &found->shard.counts;
    size_t classes = strings_count(&all->class_names);
    tr->matrix = (matrix){.settings = all->settings,
                          .terms = all->terms,
                          .class_names = all->class_names,
                          .columns = found->columns};
    tr->matrix.settings.has_marks = asked.has_marks;
    tr->matrix.settings.fields = asked.fields;
    tr->is_multilabel = found->is_multilabel;
    tr->elsewhere.documents = all->documents;
    tr->elsewhere.entries = 0;
    for (size_t i = 0; i < strings_count(&all->terms); i++)
        tr->elsewhere.entries += all->term_documents[i];
    if (!NEW(t, tr->class_sizes, classes))
        return false;
    for (size_t i = 0; i < classes; i++) {
        tr->class_sizes[i] = (uint32_t)all->classes[i].documents;
        array_release(&all->classes[i].terms);
    }
    const char *differing = settings_difference(&asked, &all->settings, NULL);
    return !differing ||
           fail_data(t, "the workers counted with another --%s than the one given", differing);
}

static bool check_corpus(task *t, const input *in, const census *found)
{
    const counts *all = &found->shard.counts;
    size_t classes = strings_count(&all->class_names);
    if (!shard_report(t, in, &found->shard) ||
        !choose_classes(t, all, &(text_list){0}, &(id_array){0}))
        return false;
    return classes <= MANY_CLASSES ||
           fail_data(t,
                     "training across machines takes up to 1,000 classes, and there are %s; train "
                     "on one machine, with a sample if need be",
                     grouped(classes).text);
}

static bool settle_terms(task *t, training *tr, bool *has_changed)
{
    term_choice choice;
    text_settings s;
    size_t fields = MAX(strings_count(&tr->matrix.columns.text), 1);
    if (!usual_terms(t, tr, &choice) || !settings_with_terms(t, tr, choice, fields, &s))
        return false;
    *has_changed = changes_terms(tr, choice);
    tr->matrix.settings = s;
    tr->pieces = choice.pieces;
    return true;
}

/* Counts once if the options settle the terms, and otherwise single words first. */
static bool find_terms(task *t, const cluster *c, const input *in, training *tr)
{
    const training_request *r = tr->request;
    bool is_open = r->picks_terms || r->separates_fields;
    bool has_changed = false;
    census found;
    if (!settings_make(t, &r->terms, &tr->matrix.settings) ||
        (!is_open && !settle_terms(t, tr, &(bool){false})) || !count_corpus(t, c, tr, &found) ||
        !check_corpus(t, in, &found) || (is_open && !settle_terms(t, tr, &has_changed)) ||
        (has_changed && !count_corpus(t, c, tr, &found)))
        return false;
    const counts *all = &found.shard.counts;
    task silent = *t;
    silent.is_silent = true;
    if (has_changed && !check_corpus(&silent, in, &found))
        return fail_data(t, "the input changed while it was read");
    return settings_check_versions(t, &tr->matrix.settings, "the workers' count") &&
           check_terms_are_left(t, all, &r->selection.settings) &&
           list_counted_terms(t, tr, all, NULL, &tr->whole.features);
}

/* Sums the documents' weights, as weigh_examples would. */
static bool weigh_totals(task *t, const training *tr, examples *totals, float **by_class)
{
    double *exact;
    if (tr->is_multilabel && tr->request->class_weights.count)
        return fail_data(t, "across machines --class-weight needs one label a document, and some "
                            "here have several or none");
    if (!NEW(t, exact, totals->classes) || !NEW(t, *by_class, totals->classes) ||
        !NEW(t, totals->class_weights, totals->classes) || !weigh_classes(t, tr, exact))
        return false;
    for (size_t i = 0; i < totals->classes; i++) {
        (*by_class)[i] = (float)fmin(fmax(exact[i], 1e-12), 1e12);
        totals->total_weight += totals->class_weights[i] =
            (double)(*by_class)[i] * tr->class_sizes[i];
    }
    if (tr->is_multilabel)
        totals->total_weight = (double)document_count(tr);
    return true;
}

static bool weigh_held(task *t, const float *by_class, training *tr)
{
    const matrix *m = &tr->matrix;
    if (!tr->request->class_weights.count)
        return true;
    if (!NEW(t, tr->weights, m->rows.count))
        return false;
    for (size_t i = 0; i < m->rows.count; i++)
        tr->weights[i] = by_class[m->rows.items[i].classes[0]];
    return true;
}

/* The features and the classes travel as a model without weights. */
static bool prepare_lots(task *t, const cluster *c, const training *tr, const feature_block *b,
                         const float *class_weights, lot_shape *shape)
{
    pool scratch;
    task step = step_begin(t, &scratch);
    termsift_model m = {.block = *b,
                        .class_names = tr->matrix.class_names,
                        .class_sizes = tr->class_sizes,
                        .documents = document_count(tr),
                        .learner = &svm_learner};
    sparse_vector *columns;
    binary_writer request;
    bool ok = add_block_terms(&step, tr, &m.block) &&
              calibration_new(&step, shape->classes, tr->is_multilabel, &m.calibration) &&
              predictor_begin(&step, &m.predictor, shape->features - 1, shape->classes, false) &&
              NEW(&step, columns, shape->classes) &&
              linear_predictor_make(&step, &m.predictor, columns, NULL, NULL) &&
              prepare_request(&step, &m, shape->shared - 1 - b->first, share_for_one_fold(tr),
                              class_weights, &request) &&
              cluster_ask(&step, c, TERMSIFT_ROUND_PREPARE, &request, &shape->plan, NULL);
    return step_end(t, &step, ok);
}

static bool fit_whole(task *t, const cluster *c, const training_config *config, training *tr,
                      classifier *whole, held_scores *held)
{
    examples totals = {.classes = strings_count(&tr->matrix.class_names),
                       .class_sizes = tr->class_sizes,
                       .is_multilabel = tr->is_multilabel};
    float *class_weights;
    if (!weigh_totals(t, tr, &totals, &class_weights) ||
        !plan_features(t, tr, config, &whole->block, &totals.shared_features))
        return false;
    totals.features = whole->block.first + tr->whole.features.terms.count;
    lot_shape shape = {0, 1 + totals.features, 1 + totals.shared_features, totals.classes};
    return prepare_lots(t, c, tr, &whole->block, class_weights, &shape) &&
           solve_in_rounds(t, c, shape, &totals, &config->params, tr, held, &whole->predictor) &&
           weigh_held(t, class_weights, tr);
}

bool train_in_rounds(task *t, const cluster *c, const input *in, const training_request *request,
                     termsift_model *m, trials *record)
{
    training tr = {.request = request, .words = &tr.matrix};
    trial only = {.is_kept = true};
    classifier whole;
    held_scores held;
    if (!find_terms(t, c, in, &tr) || !config_make(t, &tr, (config_choice){0}, &only.config) ||
        !fit_whole(t, c, &only.config, &tr, &whole, &held))
        return false;
    const held_scores *scores = tr.held.count ? &held : NULL;
    *m = (termsift_model){.learner = only.config.learner, .columns = tr.matrix.columns};
    if (!complete_model(t, &tr, &whole, m) || !round_if_large(t, &tr, m) ||
        !calibrate(t, &tr, &only.config, scores, &m->calibration) ||
        !held_out_quality(t, &tr, scores, &m->calibration, &only.quality) ||
        !fit_rejection(t, &tr, scores, m))
        return false;
    only.terms = term_choice_of(&tr);
    only.held = tr.held.count;
    only.documents = document_count(&tr) - tr.elsewhere.held;
    *record = (trials){.held = only.held,
                       .is_multilabel = tr.is_multilabel,
                       .kept = only.config,
                       .kept_terms = only.terms};
    if (m->predictor.stopped_early)
        warn(t, "the rounds ran out before the solver reached its tolerance; a smaller --cost, or "
                "a --weighting that ends in c, makes the problem easier");
    warn_if_uncalibrated(t, &tr, m);
    return !only.held || array_push(t, &record->all, only);
}
