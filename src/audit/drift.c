/* How a test set differs from the training documents: in its unknown words, by a classifier that
 * tries to tell the two apart, and in the words that are commoner in one of them. */
#include "audit/audit.h"
#include "base/random.h"
#include "classify/train/out_of_fold.h"
#include "folds/stratified.h"
#include "metrics/roc.h"
#include "score/contingency.h"

enum { TRAINING, TEST, SETS };
enum {
    LEAST_COMPARED = 20,   /* documents of each set, for the classifier */
    MOST_COMPARED = 10000, /* enough for its AUC to within 0.01 */
    MOST_TERMS = 100
};

typedef struct term_use {
    uint32_t documents[SETS];
    uint64_t tokens[SETS];
} term_use;

typedef struct set_comparison {
    const audit *audit;
    id_array rows[SETS]; /* without empty documents and copies, shuffled */
    term_use *terms;
} set_comparison;

/* A copy is no new evidence that a word is common. */
static bool list_rows(task *t, set_comparison *c)
{
    const audit *a = c->audit;
    id_array order = {0};
    if (!canonical_order(t, &a->words, &order))
        return false;
    shuffle_ids(&(random_stream){t->job->seed}, order.items, order.count);
    for (const uint32_t *r = order.items; r < order.items + order.count; r++)
        if (a->first_copy[*r] == *r && a->words.rows.items[*r].entry_count &&
            !array_push(t, &c->rows[*r >= a->training_rows], *r))
            return false;
    array_release(&order);
    return true;
}

static bool count_terms_by_set(task *t, set_comparison *c)
{
    const matrix *m = &c->audit->words;
    if (!NEW(t, c->terms, strings_count(&m->terms)))
        return false;
    for (size_t set = 0; set < SETS; set++)
        for (size_t i = 0; i < c->rows[set].count; i++) {
            const matrix_row *row = &m->rows.items[c->rows[set].items[i]];
            for (const matrix_entry *e = row->entries; e < row->entries + row->entry_count; e++) {
                term_use *use = &c->terms[e->term];
                use->documents[set]++;
                use->tokens[set] += tokens_of_value(e->value);
            }
        }
    return true;
}

/* A word that one training document has alone would be unknown if that one were a test document.
 * Their share is thus the one to expect, as in Good's estimate of unseen species (1953). */
static void measure_unknown(const set_comparison *c, drift_figures *d)
{
    uint64_t unknown[SETS] = {0};
    uint64_t all[SETS] = {0};
    for (size_t i = 0; i < strings_count(&c->audit->words.terms); i++) {
        const term_use *use = &c->terms[i];
        for (size_t set = 0; set < SETS; set++) {
            all[set] += use->tokens[set];
            unknown[set] += use->documents[TRAINING] == (set == TRAINING) ? use->tokens[set] : 0;
        }
    }
    d->unknown_share = all[TEST] ? (double)unknown[TEST] / (double)all[TEST] : NAN;
    d->expected_share = all[TRAINING] ? (double)unknown[TRAINING] / (double)all[TRAINING] : NAN;
}

/* Bonferroni's correction makes it unlikely that any term is listed by chance. A large corpus also
 * proves differences too small to matter, so a term must be twice as common in one set. */
static bool list_terms(task *t, task *keeper, const set_comparison *c, audit *a)
{
    size_t terms = strings_count(&a->words.terms);
    keyed_array found = {0};
    for (uint32_t i = 0; i < terms; i++) {
        const uint32_t *n = c->terms[i].documents;
        contingency table =
            contingency_of(n[TEST], n[TRAINING], c->rows[TEST].count, c->rows[TRAINING].count, 0);
        double x = table.a / table.T;
        double y = table.b / table.F;
        if (fmax(x, y) >= 2 * fmin(x, y) &&
            g_test_p_value(g_statistic(&table)) * (double)terms < 0.01 &&
            !array_push(t, &found, (keyed){~key_of_real(fabs(x - y)), i}))
            return false;
    }
    if (!keyed_array_sort(t, &found))
        return false;
    for (const keyed *k = found.items; k < found.items + MIN(found.count, MOST_TERMS); k++) {
        const uint32_t *n = c->terms[k->value].documents;
        if (!array_push(keeper, &a->faults,
                        (fault){FAULT_DRIFT, NO_ID, real_of_key(~k->key),
                                .term = {(uint32_t)k->value, 0, n[TEST], n[TRAINING], NULL}}))
            return false;
    }
    return true;
}

typedef struct set_scores {
    const matrix *matrix;
    keyed_array documents;
} set_scores;

static bool note_score(void *context, task *t, uint32_t row, const prediction *p)
{
    set_scores *s = context;
    return array_push(
        t, &s->documents,
        (keyed){key_of_real(p->scores.of[TEST]), s->matrix->rows.items[row].classes[0]});
}

static bool tell_sets_apart(task *t, const training_request *request, const set_comparison *c,
                            drift_figures *d)
{
    const matrix *all = &c->audit->words;
    uint32_t classes[SETS] = {TRAINING, TEST};
    training tr = {.request = request, .matrix = {.settings = all->settings, .terms = all->terms}};
    matrix *m = &tr.matrix;
    tr.words = m;
    if (!strings_add(t, &m->class_names, slice_of("a")) ||
        !strings_add(t, &m->class_names, slice_of("b")))
        return false;
    for (size_t set = 0; set < SETS; set++)
        for (size_t i = 0; i < MIN(c->rows[set].count, MOST_COMPARED); i++) {
            matrix_row row = all->rows.items[c->rows[set].items[i]];
            row.classes = &classes[set];
            row.class_count = 1;
            row.attributes.group = 0;
            if (!array_push(t, &m->rows, row))
                return false;
        }
    set_scores scores = {.matrix = m};
    roc_curve curve = {0};
    if (!training_count_classes(t, &tr) || !predict_out_of_fold(t, &tr, note_score, &scores) ||
        !roc_curve_make(t, &scores.documents, &curve))
        return false;
    d->auc = curve.area > 0 ? curve.area : NAN;
    return true;
}

bool is_above_chance(const drift_figures *d)
{
    double m = (double)MIN(d->distinct_training, MOST_COMPARED);
    double n = (double)MIN(d->distinct_test, MOST_COMPARED);
    return d->auc > 0.5 + 3 * sqrt((m + n + 1) / (12 * m * n));
}

bool find_drift(task *t, const training_request *request, audit *a)
{
    pool scratch;
    task step = step_begin(t, &scratch);
    set_comparison c = {.audit = a};
    if (!list_rows(&step, &c) || !count_terms_by_set(&step, &c))
        return step_end(t, &step, false);
    measure_unknown(&c, &a->drift);
    a->drift.distinct_training = c.rows[TRAINING].count;
    a->drift.distinct_test = c.rows[TEST].count;
    size_t smaller = MIN(c.rows[TRAINING].count, c.rows[TEST].count);
    return step_end(
        t, &step,
        (!smaller || list_terms(&step, t, &c, a)) &&
            (smaller < LEAST_COMPARED || tell_sets_apart(&step, request, &c, &a->drift)));
}
