#include "classify/testing.h"

#include "base/threads.h"
#include "base/wording.h"
#include "corpus/matrix.h"
#include "read/classes.h"

enum { ROWS_A_PIECE = 256, MOST_NAMED = 10 };

typedef struct tester {
    weighted_vector vector;
    scoring scoring;
    prediction prediction;
} tester;

typedef struct test_run {
    test_result *result;
    matrix *matrices; /* by block; the first one's classes are renumbered as the result's */
    id_array *id_of;  /* by block, then by its matrix's term */
    keyed_array rankings[MOST_CURVES]; /* as for roc_curve_make */
    tester *testers;                   /* by worker */
    answer *answers;                   /* by row */
} test_run;

static bool name_classes(task *t, const string_list *names, size_t first, buffer *out)
{
    for (size_t i = first; i < strings_count(names) && i <= first + MOST_NAMED; i++)
        if (!buffer_print(t, out, i < first + MOST_NAMED ? "%s'%.60s'" : "%s...",
                          i > first ? ", " : "", shown(strings_at(names, i)).text))
            return false;
    return true;
}

static bool report_unknown_classes(task *t, const test_run *run)
{
    const string_list *known = &run->result->model->class_names;
    size_t unknown = strings_count(&run->result->class_names) - strings_count(known);
    buffer theirs = {0};
    buffer ours = {0};
    if (!name_classes(t, &run->result->class_names, strings_count(known), &theirs) ||
        !name_classes(t, known, 0, &ours))
        return false;
    if (unknown && unknown == strings_count(&run->matrices->class_names))
        return fail_data(t, "the data shares no label with the model: it has %s, and the model %s",
                         theirs.items, ours.items);
    if (unknown)
        warn(t, "%s unseen in training, and counted as errors: %s", counted(unknown, "label").text,
             theirs.items);
    return true;
}

static bool renumber_classes(task *t, test_run *run)
{
    const string_list *known = &run->result->model->class_names;
    const string_list *found = &run->matrices->class_names;
    string_set all = {0};
    uint32_t *ids;
    bool ok = NEW(t, ids, strings_count(found));
    for (size_t i = 0; ok && i < strings_count(known); i++)
        ok = string_set_add(t, &all, strings_at(known, i), &(uint32_t){0});
    for (size_t i = 0; ok && i < strings_count(found); i++)
        ok = (ids[i] = class_in_set(&all, strings_at(found, i))) != NO_ID ||
             string_set_add(t, &all, strings_at(found, i), &ids[i]);
    if (!ok)
        return false;
    run->result->class_names = all.list;
    for (size_t r = 0; r < run->matrices->rows.count; r++) {
        matrix_row *row = &run->matrices->rows.items[r];
        for (size_t i = 0; i < row->class_count; i++)
            row->classes[i] = ids[row->classes[i]];
    }
    return report_unknown_classes(t, run);
}

static bool choose_curves(task *t, test_run *run)
{
    size_t classes = run->result->model->calibration.classes;
    size_t rows = run->matrices->rows.count;
    const uint32_t *support =
        count_class_sizes(t, run->matrices, strings_count(&run->result->class_names));
    keyed *sizes;
    if (!support || !NEW(t, sizes, 2 * classes))
        return false;
    for (size_t c = 0; c < classes; c++)
        sizes[c] = (keyed){rows - support[c], c};
    sort_keyed(sizes, sizes + classes, classes);
    for (size_t i = 0; i < classes && run->result->curves.count < MOST_CURVES; i++) {
        keyed_array *ranking = &run->rankings[run->result->curves.count];
        if (sizes[i].key > 0 && sizes[i].key < rows &&
            (!array_extend(t, ranking, rows) ||
             !array_push(t, &run->result->curves, (roc_curve){.class = (uint32_t)sizes[i].value})))
            return false;
    }
    return true;
}

static bool predict_row(task *t, const test_run *run, tester *own, size_t r)
{
    const termsift_model *m = run->result->model;
    if (!own->scoring.predictor &&
        (!scoring_init(t, &own->scoring, &m->predictor) ||
         !prediction_init(t, &own->prediction, &m->calibration, m->class_sizes)))
        return false;
    own->vector.entries.count = 0;
    for (size_t b = 0; b < m->blocks.count; b++)
        if (!append_block(t, &m->blocks.items[b], run->id_of[b].items,
                          terms_of_row(&run->matrices[b].rows.items[r]), &own->vector))
            return false;
    score_vector(&own->scoring, vector_of(&own->vector.entries));
    decide(&own->prediction, &run->result->policy, own->scoring.scores);
    return true;
}

static bool answer_piece(void *context, task *t, size_t worker, size_t piece)
{
    const test_run *run = context;
    const prediction *v = &run->testers[worker].prediction;
    size_t first = piece * ROWS_A_PIECE;
    size_t end = MIN(first + ROWS_A_PIECE, run->matrices->rows.count);
    id_array labels = {0};
    if (!array_reserve(t, &labels, ROWS_A_PIECE))
        return false;
    for (size_t r = first; r < end; r++) {
        const matrix_row *row = &run->matrices->rows.items[r];
        if (!predict_row(t, run, &run->testers[worker], r))
            return false;
        run->answers[r] = answer_of(v);
        for (size_t i = 0; i < v->labels.count; i++)
            if (!array_push(t, &labels, v->labels.items[i]))
                return false;
        for (size_t i = 0; i < run->result->curves.count; i++) {
            uint32_t class = run->result->curves.items[i].class;
            run->rankings[i].items[r] = (keyed){key_of_real(probability_of(v, class)),
                                                is_among(class, row->classes, row->class_count)};
        }
    }
    for (size_t r = first, used = 0; r < end; used += run->answers[r++].label_count)
        run->answers[r].labels = labels.items + used;
    return true;
}

/* Pairs each label that was missed with each that was wrongly given. */
static bool note_confusions(task *t, const matrix_row *row, answer given, keyed_array *pairs)
{
    for (size_t i = 0; i < row->class_count; i++) {
        if (is_among(row->classes[i], given.labels, given.label_count))
            continue;
        for (size_t j = 0; j < given.label_count; j++)
            if (!is_among(given.labels[j], row->classes, row->class_count) &&
                !array_push(t, pairs,
                            (keyed){(uint64_t)row->classes[i] << 32 | given.labels[j], 0}))
                return false;
    }
    return true;
}

static bool count_confusions(task *t, keyed_array *pairs, test_result *result)
{
    keyed_array counted_pairs = {0};
    if (!keyed_array_sort(t, pairs))
        return false;
    for (size_t first = 0, end = 0; first < pairs->count; first = end) {
        while (end < pairs->count && pairs->items[end].key == pairs->items[first].key)
            end++;
        if (!array_push(t, &counted_pairs, (keyed){~(end - first), pairs->items[first].key}))
            return false;
    }
    if (!keyed_array_sort(t, &counted_pairs))
        return false;
    for (size_t i = 0; i < counted_pairs.count; i++) {
        keyed pair = counted_pairs.items[i];
        if (!array_push(t, &result->confusions,
                        (confusion){(uint32_t)(pair.value >> 32), (uint32_t)pair.value, ~pair.key}))
            return false;
    }
    return true;
}

static bool sum_up(task *t, test_run *run)
{
    test_result *result = run->result;
    size_t rows = run->matrices->rows.count;
    keyed_array pairs = {0};
    if (!outcome_init(t, &result->outcome, strings_count(&result->class_names)))
        return false;
    for (size_t r = 0; r < rows; r++) {
        const matrix_row *row = &run->matrices->rows.items[r];
        outcome_add(&result->outcome, row->classes, row->class_count, run->answers[r]);
        if (!note_confusions(t, row, run->answers[r], &pairs))
            return false;
    }
    result->quality = quality_of(&result->outcome);
    for (size_t i = 0; i < result->curves.count; array_release(&run->rankings[i]), i++)
        if (!roc_curve_make(t, &run->rankings[i], &result->curves.items[i]))
            return false;
    return count_confusions(t, &pairs, result);
}

static bool read_blocks(task *t, const input *in, test_run *run)
{
    const block_array *blocks = &run->result->model->blocks;
    if (!NEW(t, run->matrices, blocks->count) || !NEW(t, run->id_of, blocks->count))
        return false;
    for (size_t b = 0; b < blocks->count; b++)
        run->matrices[b].settings = blocks->items[b].settings;
    if (!matrices_read(t, in, LABELS_NEEDED, run->matrices, blocks->count))
        return false;
    for (size_t b = 0; b < blocks->count; b++)
        if (!extend_id_map(t, &run->id_of[b], &run->matrices[b].terms, &blocks->items[b].terms))
            return false;
    return model_check_input(t, run->result->model, run->matrices->settings.is_vectors);
}

bool test_model(task *t, const input *in, test_result *result)
{
    test_run run = {.result = result};
    if (!read_blocks(t, in, &run) || !renumber_classes(t, &run) ||
        (result->needs_curves && !choose_curves(t, &run)) || !NEW(t, run.testers, t->threads) ||
        !NEW(t, run.answers, run.matrices->rows.count))
        return false;
    size_t pieces = (run.matrices->rows.count + ROWS_A_PIECE - 1) / ROWS_A_PIECE;
    return parallel_for(t, "testing", pieces, answer_piece, &run) && sum_up(t, &run);
}
