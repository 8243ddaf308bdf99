#include "classify/train/fit.h"

#include "base/threads.h"
#include "classify/train/weights.h"
#include "score/score.h"

enum { ROWS_A_PIECE = 256, WEIGHING_PERCENT = 20 /* of a fit's time, roughly */ };

/* The state of training on one split. */
typedef struct fitting {
    const training *training;
    const split *split;
    classifier classifier;
    term_links links; /* of the matrix's terms */
    examples examples;
    weighted_vector *vectors; /* by worker */
} fitting;

/* Forman's feature scaling (2008). With several classes, a term's factor is its highest BNS score
 * in any of them. */
static bool find_bns_factors(task *t, fitting *f)
{
    matrix part;
    counts c;
    scorer bns;
    scorer_find(slice_of("abs-bns"), 0, &bns);
    if (!matrix_part(t, &f->training->matrix, &f->split->rows, &part) ||
        !matrix_counts(t, &part, &c))
        return false;
    double *factors = f->classifier.block.factors;
    uint64_t largest = 0;
    size_t terms = f->split->features.terms.count;
    const uint32_t *id_of = f->links.id_of.items;
    for (size_t i = 0; i < terms; i++)
        factors[i] = -1;
    for (size_t i = 0; i < strings_count(&c.class_names); i++)
        largest = MAX(largest, c.classes[i].documents % c.documents);
    for (const class_counts *own = c.classes; own < c.classes + strings_count(&c.class_names);
         own++)
        for (size_t i = 0; i < own->terms.count && own->documents < c.documents; i++) {
            term_count n = own->terms.items[i];
            if (id_of[n.term] == NO_ID)
                continue;
            double *factor = &factors[id_of[n.term]];
            double value = score_table(&bns, n.documents, c.term_documents[n.term] - n.documents,
                                       own->documents, c.documents - own->documents);
            *factor = fmax(*factor, (float)value);
        }
    /* A term that occurs only in documents without a class is scored against the largest class. */
    for (size_t i = 0; i < terms; i++)
        if (factors[i] < 0)
            factors[i] = !largest
                             ? 0
                             : (float)score_table(&bns, 0, f->split->features.documents.items[i],
                                                  largest, c.documents - largest);
    return true;
}

/* Numbers the terms and gives them their factors. */
static bool number_terms(task *t, fitting *f, const training_config *config)
{
    const feature_list *list = &f->split->features;
    size_t terms = strings_count(&f->training->matrix.terms);
    feature_block *b = &f->classifier.block;
    id_array *id_of = &f->links.id_of;
    if (!NEW(t, id_of->items, terms) ||
        (b->weighting.rarity == 't' && !NEW(t, b->factors, list->terms.count)))
        return false;
    memset(id_of->items, 0xFF, terms * sizeof *id_of->items);
    id_of->count = id_of->capacity = terms;
    for (uint32_t i = 0; i < list->terms.count; i++) {
        const uint32_t *documents = &list->documents.items[i];
        id_of->items[list->terms.items[i]] = i;
        f->examples.shared_features += *documents > 1;
        if (b->factors && !config->weighs_by_bns)
            b->factors[i] = i && documents[-1] == *documents
                                ? b->factors[i - 1]
                                : (float)(log((double)f->examples.count / *documents));
    }
    if (b->factors && config->weighs_by_bns && !find_bns_factors(t, f))
        return false;
    /* A new word is as rare as the rarest. */
    b->unknown_factor =
        b->factors && list->terms.count ? (float)b->factors[list->terms.count - 1] : 1;
    return true;
}

static bool number_features(task *t, fitting *f, const training_config *config)
{
    const training *tr = f->training;
    const feature_list *list = &f->split->features;
    feature_block *b = &f->classifier.block;
    *b = (feature_block){.settings = tr->matrix.settings,
                         .weighting = config->weighting,
                         .pieces.sizes = tr->pieces,
                         .vectors = tr->vectors};
    if (!number_terms(t, f, config) ||
        (has_pieces(b) && !piece_table_make(t, &b->settings, &tr->matrix.terms, &list->terms,
                                            &list->documents, f->examples.count, &b->pieces)))
        return false;
    b->first = (uint32_t)(b->pieces.groups.count +
                          (b->vectors ? b->vectors->dimensions * field_count_of(b) : 0));
    f->examples.features = b->first + list->terms.count;
    f->examples.shared_features += b->first;
    return true;
}

bool plan_features(task *t, const training *tr, const training_config *config, feature_block *b,
                   size_t *shared)
{
    fitting f = {.training = tr, .split = &tr->whole, .examples.count = document_count(tr)};
    bool ok = number_features(t, &f, config);
    *b = f.classifier.block;
    *shared = f.examples.shared_features;
    return ok;
}

/* A piece's entries get one allocation, which is sized by a bound on each row's. */
static bool weigh_piece(void *context, task *t, item_range piece)
{
    fitting *f = context;
    const entry_array *weighted = &f->vectors[piece.worker].entries;
    const matrix_row *rows = f->training->matrix.rows.items;
    const uint32_t *chosen = f->split->rows.items;
    size_t shared_features = f->examples.shared_features;
    size_t room = 0;
    for (size_t i = piece.start; i < piece.end; i++) {
        const matrix_row *row = &rows[chosen[i]];
        __builtin_prefetch(row->entries);
        __builtin_prefetch(row->classes);
        f->examples.rows[i] =
            (example){terms_of_row(row), row->classes, .class_count = row->class_count};
    }
    for (size_t i = piece.start; i < piece.end; i++)
        room += MIN(most_entries(&f->classifier.block, &f->links, f->examples.rows[i].x),
                    f->examples.features);
    matrix_entry *entries;
    if (!NEW(t, entries, room))
        return false;
    for (size_t i = piece.start; i < piece.end; i++, entries += weighted->count) {
        example *e = &f->examples.rows[i];
        if (!weigh_terms(t, &f->classifier.block, &f->links, e->x, &f->vectors[piece.worker]))
            return false;
        matrix_entry *front = entries;
        matrix_entry *back = front + weighted->count;
        for (size_t j = 0; j < weighted->count; j++)
            *(weighted->items[j].term < shared_features ? front++ : --back) = weighted->items[j];
        e->x = (sparse_vector){entries, weighted->count};
        e->shared_count = (uint32_t)(front - entries);
    }
    return true;
}

static bool make_examples(task *t, fitting *f)
{
    const matrix *m = &f->training->matrix;
    examples *data = &f->examples;
    data->classes = strings_count(&m->class_names);
    data->is_multilabel = f->training->is_multilabel;
    weigh_next_loop(t, WEIGHING_PERCENT);
    return NEW(t, data->rows, data->count) && NEW(t, f->vectors, t->threads) &&
           parallel_ranges(t, "training", data->count, ROWS_A_PIECE, weigh_piece, f);
}

bool fit_one_split(task *t, const training *tr, const training_config *config, const split *s,
                   classifier *fitted, term_links *links)
{
    fitting f = {.training = tr, .split = s, .examples.count = s->rows.count};
    if (!number_features(t, &f, config) ||
        !link_terms(t, &f.classifier.block, &tr->matrix.terms, &f.links) || !make_examples(t, &f) ||
        !weigh_examples(t, tr, &s->rows, &f.examples) ||
        !config->learner->fit(t, &f.examples, &config->params, &f.classifier.predictor))
        return false;
    *fitted = f.classifier;
    *links = f.links;
    return true;
}

typedef struct split_run {
    training *training;
    bool with_whole;
    split_job *work;
    void *context;
    size_t threads; /* for the loops of one split */
} split_run;

static bool run_on_split(void *context, task *t, size_t worker, size_t item)
{
    (void)worker;
    const split_run *run = context;
    training *tr = run->training;
    t->threads = run->threads;
    split *s = run->with_whole && !item ? &tr->whole : &tr->folds.items[item - run->with_whole];
    return choose_features(t, tr, s, t->memory) && run->work(run->context, t, s);
}

bool run_on_splits(task *t, training *tr, bool with_whole, bool with_folds, split_job *work,
                   void *context)
{
    split_run run = {tr, with_whole, work, context, t->threads};
    size_t splits = with_whole + (with_folds ? tr->folds.count : 0);
    /* The whole's terms are chosen first, since only the caller's thread can give warnings. */
    if (with_whole && !choose_features(t, tr, &tr->whole, t->memory))
        return false;
    /* With very many classes one split has work for all, and takes half the memory of two. */
    t->threads = is_extreme(tr) ? 1 : run.threads;
    bool ok = parallel_for(t, "training", splits, run_on_split, &run);
    t->threads = run.threads;
    return ok;
}

typedef struct fits {
    const training *training;
    const training_config *config;
    classifier *whole;
    held_scores *held;
} fits;

static bool fit_split(void *context, task *t, const split *s)
{
    const fits *all = context;
    const training *tr = all->training;
    pool scratch;
    task step = step_begin(t, &scratch);
    classifier fitted;
    term_links links;
    bool ok = fit_one_split(&step, tr, all->config, s, &fitted, &links) &&
              score_held(&step, tr, s, &fitted.block, &links, &fitted.predictor, all->held);
    if (ok && all->whole && s == &tr->whole) {
        *all->whole = fitted;
        block_adopt(t->memory, &fitted.block);
        predictor_adopt(t->memory, &fitted.predictor);
    }
    return step_end(t, &step, ok);
}

bool fit_config(task *t, training *tr, const training_config *config, classifier *whole,
                held_scores *held)
{
    return run_on_splits(t, tr, whole, held, fit_split, &(fits){tr, config, whole, held});
}
