#include "classify/fit.h"

#include "base/threads.h"
#include "score/score.h"

enum { ROWS_A_PIECE = 256 };

/* One classifier in the making. */
typedef struct fitting {
    const training *training;
    const split *split;
    classifier classifier;
    uint32_t *feature_of; /* by the matrix's term */
    examples examples;
    classifying *rooms; /* by worker */
    float *held_scores;
} fitting;

/* Forman's feature scaling (2008). Of more than two classes, that which a term marks most counts.
 */
static bool find_bns_factors(task *t, fitting *f)
{
    matrix part;
    counts c;
    scorer bns;
    scorer_find(t->job->options, slice_of("abs-bns"), &bns);
    bns.smoothing = 0;
    if (!matrix_part(t, &f->training->matrix, &f->split->rows, &part) ||
        !matrix_counts(t, &part, &c))
        return false;
    double *factors = f->classifier.factors;
    uint64_t largest = 0;
    for (size_t i = 0; i < f->classifier.features; i++)
        factors[i] = -1;
    for (size_t i = 0; i < strings_count(&c.class_names); i++)
        largest = MAX(largest, c.classes[i].documents % c.documents);
    for (const class_counts *own = c.classes; own < c.classes + strings_count(&c.class_names);
         own++)
        for (size_t i = 0; i < own->terms.count && own->documents < c.documents; i++) {
            term_count n = own->terms.items[i];
            if (f->feature_of[n.term] == NO_ID)
                continue;
            double *factor = &factors[f->feature_of[n.term]];
            double value = score_table(&bns, n.documents, c.term_documents[n.term] - n.documents,
                                       own->documents, c.documents - own->documents);
            *factor = fmax(*factor, (float)value);
        }
    /* A term of documents in no class speaks against them all. */
    for (size_t i = 0; i < f->classifier.features; i++)
        if (factors[i] < 0)
            factors[i] = !largest
                             ? 0
                             : (float)score_table(&bns, 0, f->split->features.documents.items[i],
                                                  largest, c.documents - largest);
    return true;
}

static bool number_features(task *t, fitting *f, const recipe *r)
{
    const feature_list *list = &f->split->features;
    size_t terms = strings_count(&f->training->matrix.terms);
    classifier *c = &f->classifier;
    *c = (classifier){.features = list->terms.count, .weighting = r->weighting};
    if (!NEW(t, f->feature_of, terms) ||
        (c->weighting.rarity == 't' && !NEW(t, c->factors, c->features)))
        return false;
    memset(f->feature_of, 0xFF, terms * sizeof *f->feature_of);
    for (uint32_t i = 0; i < c->features; i++) {
        const uint32_t *documents = &list->documents.items[i];
        f->feature_of[list->terms.items[i]] = i;
        f->examples.shared_features += *documents > 1;
        if (c->factors && !r->weighs_by_bns)
            c->factors[i] = i && documents[-1] == *documents
                                ? c->factors[i - 1]
                                : (float)log((double)f->split->rows.count / *documents);
    }
    return !c->factors || !r->weighs_by_bns || find_bns_factors(t, f);
}

static bool weigh_piece(void *context, task *t, size_t worker, size_t piece)
{
    fitting *f = context;
    classifying *room = &f->rooms[worker];
    size_t shared_features = f->examples.shared_features;
    for (size_t i = piece * ROWS_A_PIECE; i < MIN((piece + 1) * ROWS_A_PIECE, f->examples.count);
         i++) {
        const matrix_row *row = &f->training->matrix.rows.items[f->split->rows.items[i]];
        if (!weigh_document(t, &f->classifier, f->feature_of, terms_of_row(row), room))
            return false;
        example *e = &f->examples.rows[i];
        matrix_entry *front = (matrix_entry *)e->x.entries;
        matrix_entry *back = front + room->weighted.count;
        for (size_t j = 0; j < room->weighted.count; j++) {
            weighted_term w = room->weighted.items[j];
            *(w.term < shared_features ? front++ : --back) =
                (matrix_entry){w.term, (float)w.weight};
        }
        *e = (example){{e->x.entries, room->weighted.count},
                       row->classes,
                       row->class_count,
                       (uint32_t)(front - e->x.entries)};
    }
    return true;
}

static bool make_examples(task *t, fitting *f)
{
    const matrix *m = &f->training->matrix;
    const id_array *rows = &f->split->rows;
    examples *data = &f->examples;
    data->count = rows->count;
    data->features = f->classifier.features;
    data->classes = strings_count(&m->class_names);
    data->is_multilabel = f->training->is_multilabel;
    if (!NEW(t, data->rows, data->count) || !NEW(t, data->class_sizes, data->classes))
        return false;
    size_t room = 0;
    for (size_t i = 0; i < data->count; i++) {
        const matrix_row *row = &m->rows.items[rows->items[i]];
        room += data->rows[i].x.count = MIN(row->entry_count, data->features);
        for (size_t c = 0; c < row->class_count; c++)
            data->class_sizes[row->classes[c]]++;
    }
    matrix_entry *entries;
    if (!NEW(t, entries, room))
        return false;
    for (size_t i = 0; i < data->count; entries += data->rows[i++].x.count)
        data->rows[i].x.entries = entries;
    return parallel_for(t, NULL, (data->count + ROWS_A_PIECE - 1) / ROWS_A_PIECE, weigh_piece, f);
}

static bool score_piece(void *context, task *t, size_t worker, size_t piece)
{
    fitting *f = context;
    size_t classes = f->examples.classes;
    for (size_t i = piece * ROWS_A_PIECE; i < MIN((piece + 1) * ROWS_A_PIECE, f->split->held_count);
         i++) {
        size_t place = f->split->first_held + i;
        const matrix_row *row = &f->training->matrix.rows.items[f->training->held.items[place]];
        if (!score_document(t, &f->classifier, f->feature_of, terms_of_row(row), &f->rooms[worker]))
            return false;
        for (size_t c = 0; c < classes; c++)
            f->held_scores[place * classes + c] = (float)f->rooms[worker].scoring.scores[c];
    }
    return true;
}

static bool fit_split(task *t, fitting *f, const recipe *r)
{
    if (!NEW(t, f->rooms, t->threads) || !number_features(t, f, r) || !make_examples(t, f) ||
        !r->learner->fit(t, &f->examples, r->options, &f->classifier.predictor))
        return false;
    if (!predictor_is_finite(&f->classifier.predictor))
        return fail_data(t, "the values are too large to train on; --weighting nnc scales them");
    size_t pieces = (f->split->held_count + ROWS_A_PIECE - 1) / ROWS_A_PIECE;
    return parallel_for(t, NULL, pieces, score_piece, f);
}

typedef struct fits {
    training *training;
    const recipe *recipe;
    classifier *whole;
    float *held_scores;
} fits;

static bool fit_item(void *context, task *t, size_t worker, size_t item)
{
    (void)worker;
    const fits *all = context;
    training *tr = all->training;
    bool is_whole = all->whole && item == 0;
    split *s = is_whole ? &tr->whole : &tr->folds.items[item - (all->whole != NULL)];
    if (!choose_features(t, tr, s, t->memory))
        return false;
    pool scratch;
    task step = step_begin(t, &scratch);
    fitting f = {.training = tr, .split = s, .held_scores = all->held_scores};
    bool ok = fit_split(&step, &f, all->recipe);
    if (ok && is_whole) {
        *all->whole = f.classifier;
        classifier_adopt(t->memory, all->whole);
    }
    return step_end(t, &step, ok);
}

bool fit_recipe(task *t, training *tr, const recipe *r, classifier *whole, float *held_scores)
{
    /* First, on the caller's thread, where the selection's warnings can be given. */
    if (whole && !choose_features(t, tr, &tr->whole, t->memory))
        return false;
    return parallel_for(t, NULL, (whole != NULL) + (held_scores ? tr->folds.count : 0), fit_item,
                        &(fits){tr, r, whole, held_scores});
}
