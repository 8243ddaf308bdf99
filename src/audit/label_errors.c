/* A label is doubted where models that never saw the document are sure of another answer. The
 * doubts are ranked by the label's own probability, which is the self-confidence of Northcutt,
 * Jiang and Chuang (2021).
 *
 * An SVM knows best which class is right, but hardly tells an unlikely class from an absurd one.
 * Naive Bayes does, so the probability is the geometric mean of theirs. */
#include "audit/audit.h"
#include "classify/train/out_of_fold.h"
#include "classify/train/term_choice.h"

/* Where labels are mostly right, a lower bar would double the list and add few wrong ones. */
enum { LEAST_ODDS = 10 };

typedef struct judged_row {
    size_t first;   /* of its labels' places in `own` */
    uint32_t rival; /* the likeliest class that it lacks, or NO_ID */
    bool is_judged;
    double rival_probability;
} judged_row;

typedef struct class_recall {
    size_t documents, recognised; /* the latter got the class as an answer */
    double usual;                 /* the mean probability of the class for its own documents */
} class_recall;

typedef struct judging {
    const matrix *words;
    judged_row *rows;
    real_array own; /* the probabilities of the documents' labels */
    class_recall *classes;
} judging;

static bool judge_row(void *context, task *t, uint32_t r, const prediction *p)
{
    judging *j = context;
    const matrix_row *row = &j->words->rows.items[r];
    judged_row *judged = &j->rows[r];
    if (!row->entry_count)
        return true;
    *judged = (judged_row){.first = j->own.count, .rival = NO_ID, .is_judged = true};
    for (const uint32_t *c = row->classes; c < row->classes + row->class_count; c++) {
        j->classes[*c].documents++;
        for (size_t i = 0; i < p->labels.count; i++)
            j->classes[*c].recognised += p->labels.items[i] == *c;
        if (!array_push(t, &j->own, probability_of(p, *c)))
            return false;
    }
    for (size_t i = 0; i < p->labels.count && judged->rival == NO_ID; i++)
        if (!is_among(p->labels.items[i], row->classes, row->class_count))
            judged->rival_probability = probability_of(p, judged->rival = p->labels.items[i]);
    return true;
}

/* For a document with one label. */
static bool add_second_opinion(void *context, task *t, uint32_t r, const prediction *p)
{
    (void)t;
    judging *j = context;
    judged_row *judged = &j->rows[r];
    if (judged->rival == NO_ID || !judged->is_judged)
        return true;
    double *own = &j->own.items[judged->first];
    *own = sqrt(*own * probability_of(p, j->words->rows.items[r].classes[0]));
    judged->rival_probability = sqrt(judged->rival_probability * probability_of(p, judged->rival));
    return true;
}

/* A class that the model seldom finds, such as a tiny one, gets low probabilities whether its
 * labels are right or wrong. */
static bool is_recognised(const judging *j, uint32_t class)
{
    const class_recall *c = &j->classes[class];
    return c->recognised >= 2 && 3 * c->recognised >= c->documents;
}

/* The worst of the document's doubts, or one whose score is 0. With several labels a document, each
 * is an answer of its own: one may be wrong, one may be missing, or both. */
static fault doubt_of(const judging *j, const audit *a, uint32_t r, bool *is_checked)
{
    const judged_row *judged = &j->rows[r];
    const matrix_row *row = &j->words->rows.items[r];
    fault f = {FAULT_MISLABELLED, r, .relabel = {NO_ID, NO_ID}};
    *is_checked = !row->class_count;
    for (size_t i = 0; i < row->class_count; i++) {
        double own = j->own.items[judged->first + i];
        /* A rare tag is unlikely even where it is right, so it is held against its own share. */
        double other = a->is_multilabel ? a->class_sizes[row->classes[i]] / (double)a->training_rows
                                        : judged->rival_probability;
        if (!is_recognised(j, row->classes[i]))
            continue;
        *is_checked = true;
        /* Many wrong labels make a calibrated model unsure of everything, so it is also enough that
         * the rival is as likely as for its own documents. That is confident learning's rule. */
        bool is_typical =
            !a->is_multilabel && other > own && other >= j->classes[judged->rival].usual;
        if ((other > LEAST_ODDS * own || is_typical) && 1 - own > f.score) {
            f.score = 1 - own;
            f.relabel.dropped = row->classes[i];
        }
    }
    double rival = judged->rival_probability;
    bool is_missing = a->is_multilabel && rival > LEAST_ODDS * (1 - rival);
    if (is_missing || (f.score > 0 && (!a->is_multilabel || rival > 0.5)))
        f.relabel.added = judged->rival;
    if (is_missing)
        f.score = fmax(f.score, rival);
    return f;
}

static void measure_classes(const judging *j, audit *a)
{
    size_t labels = 0;
    for (uint32_t r = 0; r < a->training_rows; r++) {
        const matrix_row *row = &j->words->rows.items[r];
        for (size_t i = 0; j->rows[r].is_judged && i < row->class_count; i++) {
            class_recall *c = &j->classes[row->classes[i]];
            c->usual += j->own.items[j->rows[r].first + i] / (double)c->documents;
        }
    }
    for (size_t c = 0; c < strings_count(&j->words->class_names); c++) {
        labels += j->classes[c].documents;
        a->agreement += (double)j->classes[c].recognised;
    }
    a->agreement /= (double)MAX(labels, 1);
}

static bool list_doubts(task *t, const judging *j, audit *a)
{
    measure_classes(j, a);
    for (uint32_t r = 0; r < a->training_rows; r++) {
        bool is_checked = false;
        fault f = j->rows[r].is_judged ? doubt_of(j, a, r, &is_checked) : (fault){0};
        a->judged += is_checked || f.score > 0;
        if (f.score > 0 && !array_push(t, &a->faults, f))
            return false;
    }
    return true;
}

/* The terms are those that the options ask for. The pairs and pieces that `train` adds by itself
 * would take ten times as long, and find no more. */
static bool judge_rows(task *t, const training_request *asked, audit *a, judging *j)
{
    training_request request = *asked;
    training words = {.request = &request, .matrix = *j->words, .words = j->words};
    training tr;
    term_choice terms = {request.terms.ngrams, request.terms.stem, {0}};
    if (!training_count_classes(t, &words) || !NEW(t, j->rows, a->training_rows) ||
        !NEW(t, j->classes, strings_count(&j->words->class_names)) ||
        !training_with_terms(t, &words, terms, &tr) || !predict_out_of_fold(t, &tr, judge_row, j))
        return false;
    if (a->is_multilabel || is_extreme(&tr) || tr.matrix.settings.is_vectors)
        return true;
    request.learner = &nb_learner;
    request.weighting = "lnc"; /* long documents would otherwise be the surest */
    request.params.alpha = 0.03;
    return predict_out_of_fold(t, &tr, add_second_opinion, j);
}

bool find_label_errors(task *t, const training_request *request, const matrix *words, audit *a)
{
    bool has_contrast = false;
    for (size_t c = 0; c < strings_count(&words->class_names); c++)
        has_contrast |= a->class_sizes[c] < a->training_rows;
    if (!has_contrast || !a->training_terms)
        return true;
    pool scratch;
    task step = step_begin(t, &scratch);
    judging j = {.words = words};
    return step_end(t, &step, judge_rows(&step, request, a, &j) && list_doubts(t, &j, a));
}
