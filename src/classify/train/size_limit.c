/* Terms are dropped in rounds, with training anew on the rest after each, as in the recursive
 * elimination of Guyon, Weston, Barnhill and Vapnik (2002). The last weights are rounded as finely
 * as the size allows. */
#include "classify/train/size_limit.h"

#include "base/sort.h"
#include "base/threads.h"
#include "base/wording.h"
#include "classify/train/rounding.h"
#include "learn/predictors/rounded_table.h"

/* With more of an error than this, rounded weights are of little use. */
#define WORST_ERROR 0.3

/* The file's record of the training options is made later, and takes less than this. */
enum { OPTIONS_SIZE = 256 };

/* A model of one split, with its exact weights kept aside. */
typedef struct candidate {
    termsift_model model;
    weight_table exact;
    float *uses;
    size_t size; /* of its file, as last measured */
} candidate;

static uint64_t room_for(const training_request *request)
{
    return request->max_size - MIN(request->other_size, request->max_size);
}

/* Rounds the weights, unless the grain is 0, and measures the file. */
static bool try_grain(task *t, candidate *c, double grain)
{
    weight_table *table = &c->model.predictor.weights;
    if (table->exponents)
        weight_table_release(table);
    *table = c->exact;
    buffer bytes;
    if ((grain > 0 && !weight_table_round(t, &c->exact, c->uses, grain, table)) ||
        !model_encode(t, &c->model, &bytes))
        return false;
    c->size = bytes.count + OPTIONS_SIZE;
    array_release(&bytes);
    return true;
}

/* Leaves the finest weights that fit, given a grain that does. */
static bool refine_grain(task *t, candidate *c, double grain, uint64_t limit)
{
    if (!try_grain(t, c, 0))
        return false;
    if (c->size <= limit)
        return true;
    double factor = 64;
    for (size_t i = 0; i < 9; i++, factor = sqrt(factor)) {
        if (!try_grain(t, c, grain / factor))
            return false;
        if (c->size <= limit)
            grain /= factor;
    }
    return try_grain(t, c, grain);
}

/* What the outputs lose without the feature, as a squared error. */
static double worth_of(const candidate *c, size_t feature_id)
{
    double sum = 0;
    double squares = 0;
    for (weight_cursor w = weights_of(&c->exact, feature_id); next_weight(&w);) {
        sum += w.weight;
        squares += (double)w.weight * w.weight;
    }
    if (c->model.learner->traits & LEARNER_DESCRIBES_CLASSES && c->exact.columns > 1)
        squares -= sum * sum / (double)c->exact.columns;
    return c->uses[feature_id] * squares;
}

/* One split's way down to the size. */
typedef struct descent {
    training training; /* its `whole` is the split, with the terms that are left */
    const training_config *config;
    pool *lists; /* for those terms and vectors */
    size_t first_terms, most_terms;
    bool is_done;
} descent;

static bool *mark_best_terms(task *t, const candidate *c, size_t count)
{
    const feature_block *b = &c->model.block;
    size_t terms = term_count_of(b);
    keyed *order;
    bool *is_kept;
    if (!NEW(t, order, 2 * terms) || !NEW(t, is_kept, terms))
        return NULL;
    for (size_t i = 0; i < terms; i++)
        order[i] = (keyed){key_of_real(-worth_of(c, b->first + i)), i};
    sort_keyed(order, order + terms, terms);
    for (size_t i = 0; i < count; i++)
        is_kept[order[i].value] = true;
    return is_kept;
}

static bool keep_features(task *t, const bool *is_kept, feature_list *list)
{
    feature_list all = *list;
    list->terms = list->documents = (id_array){0};
    for (size_t i = 0; i < all.terms.count; i++)
        if (is_kept[i] && (!array_push(t, &list->terms, all.terms.items[i]) ||
                           !array_push(t, &list->documents, all.documents.items[i])))
            return false;
    return true;
}

/* A word that kept its vector would come back as a term. */
static bool keep_vectors(task *t, const feature_block *b, const bool *is_kept, training *tr)
{
    const word_vectors *all = tr->vectors;
    size_t size = all->dimensions;
    size_t most = 0;
    for (size_t i = 0; i < term_count_of(b); i++)
        most += is_kept[i];
    word_vectors *kept;
    if (!NEW(t, kept, 1) ||
        !NEW(t, kept->values, MIN(most, strings_count(&all->words.list)) * size))
        return false;
    kept->dimensions = size;
    for (size_t i = 0; i < term_count_of(b); i++) {
        slice word = parts_of_term(&b->settings, strings_at(&b->terms.list, i)).text;
        uint32_t from = is_kept[i] ? string_set_find(&all->words, word) : NO_ID;
        uint32_t to;
        if (from == NO_ID)
            continue;
        if (!string_set_add(t, &kept->words, word, &to))
            return false;
        memcpy(kept->values + to * size, all->values + from * size, size * sizeof(float));
    }
    tr->vectors = kept;
    return true;
}

static bool drop_terms(task *t, descent *d, const candidate *c)
{
    /* The best terms take more than their share of the bytes. */
    double share = (double)room_for(d->training.request) / (double)c->size;
    share = fmax(0.95 * share * sqrt(share), 0.3);
    d->most_terms = (size_t)fmax(share * (double)d->most_terms, 1);
    bool *is_kept = mark_best_terms(t, c, d->most_terms);
    task keeper = *t;
    keeper.memory = d->lists;
    bool ok =
        is_kept && keep_features(&keeper, is_kept, &d->training.whole.features) &&
        (!d->training.vectors || keep_vectors(&keeper, &c->model.block, is_kept, &d->training));
    if (is_kept)
        t->error = keeper.error;
    return ok;
}

/* Up to this error, rounding harder costs less accuracy than dropping more terms would. The fewer
 * are left, the more each of them matters. Chosen on held-out training documents. */
static double bearable_error(const descent *d)
{
    return fmin(0.004 * (double)d->first_terms / (double)d->most_terms, 0.05);
}

/* Trains on the terms that are left. If that cannot fit, drops some more. */
static bool run_round(task *t, descent *d, candidate *c)
{
    training *tr = &d->training;
    termsift_model *m = &c->model;
    classifier whole;
    *m = (termsift_model){.learner = d->config->learner, .columns = tr->matrix.columns};
    weigh_next_loop(t, 40); /* more rounds may follow */
    if (!fit_config(t, tr, d->config, &whole, NULL) || !complete_model(t, tr, &whole, m) ||
        !calibration_new(t, m->predictor.classes, tr->is_multilabel, &m->calibration) ||
        !(c->uses = feature_uses(t, tr, m)))
        return false;
    c->exact = m->predictor.weights;
    d->first_terms = MAX(d->first_terms, term_count_of(&m->block));
    d->most_terms = MIN(d->most_terms, term_count_of(&m->block));
    bool may_drop =
        !tr->request->selection.k && d->most_terms > 1 && m->predictor.type == &linear_type;
    double grain = !may_round(m) ? 0
                                 : grain_for_error(&c->exact, c->uses,
                                                   may_drop ? bearable_error(d) : WORST_ERROR);
    if (!try_grain(t, c, grain))
        return false;
    bool fits = c->size <= room_for(tr->request);
    d->is_done = fits || !may_drop;
    if (!d->is_done)
        return drop_terms(t, d, c);
    return !fits || grain == 0 || refine_grain(t, c, grain, room_for(tr->request));
}

static bool refuse_size(task *t, const training_request *request, const candidate *c)
{
    const termsift_model *m = &c->model;
    const char *advice = m->predictor.type != &linear_type
                             ? "; only a linear model can be made smaller"
                         : request->selection.k ? "; a smaller -k, or none, leaves more room"
                                                : "";
    return fail_data(t, "no model fits in --max-size: %s on %s needs %s bytes%s", m->learner->name,
                     counted(term_count_of(&m->block), "term").text,
                     grouped(c->size + request->other_size).text, advice);
}

static bool score_model(task *t, const training *tr, const split *s, const termsift_model *m,
                        held_scores *held)
{
    term_links links = {0};
    return extend_id_map(t, &links.id_of, &tr->matrix.terms, &m->block.terms) &&
           link_terms(t, &m->block, &tr->matrix.terms, &links) &&
           score_held(t, tr, s, &m->block, &links, &m->predictor, held);
}

typedef struct sized_fits {
    training *training;
    const training_config *config;
    termsift_model *whole;
    held_scores *held;
} sized_fits;

static bool keep_whole(task *t, const sized_fits *all, candidate *c, pool *keeper)
{
    if (c->size > room_for(all->training->request))
        return refuse_size(t, all->training->request, c);
    c->model.columns = all->whole->columns;
    *all->whole = c->model;
    block_adopt(keeper, &c->model.block);
    predictor_adopt(keeper, &c->model.predictor);
    return true;
}

static bool descend(void *context, task *t, const split *s)
{
    const sized_fits *all = context;
    const training *tr = all->training;
    bool is_whole = s == &tr->whole;
    pool lists;
    task holder = step_begin(t, &lists);
    descent d = {.training = *tr, .config = all->config, .lists = &lists, .most_terms = SIZE_MAX};
    d.training.whole = *s;
    d.training.whole.held_count = 0;
    bool ok = true;
    while (ok && !d.is_done) {
        pool scratch;
        task step = step_begin(&holder, &scratch);
        candidate c;
        ok = run_round(&step, &d, &c) &&
             (!d.is_done || (is_whole ? keep_whole(&step, all, &c, t->memory)
                                      : score_model(&step, tr, s, &c.model, all->held)));
        step_end(&holder, &step, ok);
    }
    return step_end(t, &holder, ok);
}

bool fit_within_size(task *t, training *tr, const training_config *config, termsift_model *m,
                     held_scores *held)
{
    return run_on_splits(t, tr, m, held, descend, &(sized_fits){tr, config, m, held}) &&
           (!m || model_complete_columns(t, m));
}
