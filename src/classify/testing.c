#include "classify/testing.h"

#include "base/threads.h"
#include "base/wording.h"

enum { ROWS_A_PIECE = 256, MOST_NAMED = 10 };

typedef struct tester {
    classifying classifying;
    verdict verdict;
} tester;

typedef struct test_run {
    test_result *result;
    matrix matrix; /* its rows' classes are renumbered as the result's */
    answering answering;
    uint32_t *feature_of;
    tester *testers; /* by worker */
    answer *answers; /* by row */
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
    if (unknown && unknown == strings_count(&run->matrix.class_names))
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
    const string_list *found = &run->matrix.class_names;
    string_list *names = &run->result->class_names;
    uint32_t *ids;
    if (!NEW(t, ids, strings_count(found)))
        return false;
    for (size_t i = 0; i < strings_count(known); i++)
        if (!strings_add(t, names, strings_at(known, i)))
            return false;
    for (size_t i = 0; i < strings_count(found); i++) {
        if ((ids[i] = strings_search(known, strings_at(found, i))) != NO_ID)
            continue;
        ids[i] = (uint32_t)strings_count(names);
        if (!strings_add(t, names, strings_at(found, i)))
            return false;
    }
    for (size_t r = 0; r < run->matrix.rows.count; r++) {
        matrix_row *row = &run->matrix.rows.items[r];
        for (size_t i = 0; i < row->class_count; i++)
            row->classes[i] = ids[row->classes[i]];
    }
    return report_unknown_classes(t, run);
}

static bool choose_rankings(task *t, test_run *run)
{
    size_t classes = run->result->model->calibration.classes;
    size_t rows = run->matrix.rows.count;
    keyed *sizes;
    if (!NEW(t, sizes, 2 * classes))
        return false;
    for (size_t c = 0; c < classes; c++)
        sizes[c] = (keyed){rows, c};
    for (const matrix_row *row = run->matrix.rows.items; row < run->matrix.rows.items + rows; row++)
        for (size_t i = 0; i < row->class_count; i++)
            if (row->classes[i] < classes)
                sizes[row->classes[i]].key--;
    sort_keyed(sizes, sizes + classes, classes);
    for (size_t i = 0; i < classes && run->result->rankings.count < MOST_CURVES; i++) {
        ranking r = {.class = (uint32_t)sizes[i].value};
        if (sizes[i].key > 0 && sizes[i].key < rows &&
            (!NEW(t, r.documents, 2 * rows) || !array_push(t, &run->result->rankings, r)))
            return false;
    }
    return true;
}

static bool answer_piece(void *context, task *t, size_t worker, size_t piece)
{
    const test_run *run = context;
    const termsift_model *m = run->result->model;
    classifying *room = &run->testers[worker].classifying;
    verdict *v = &run->testers[worker].verdict;
    size_t first = piece * ROWS_A_PIECE;
    size_t end = MIN(first + ROWS_A_PIECE, run->matrix.rows.count);
    id_array labels = {0};
    if (!array_reserve(t, &labels, ROWS_A_PIECE) ||
        (!v->calibration && !verdict_init(t, v, &m->calibration, m->class_sizes)))
        return false;
    for (size_t r = first; r < end; r++) {
        const matrix_row *row = &run->matrix.rows.items[r];
        if (!score_document(t, &m->classifier, run->feature_of, terms_of_row(row), room))
            return false;
        decide(v, &run->answering, room->scoring.scores);
        run->answers[r] = answer_of(v);
        for (size_t i = 0; i < v->labels.count; i++)
            if (!array_push(t, &labels, v->labels.items[i]))
                return false;
        for (size_t i = 0; i < run->result->rankings.count; i++) {
            ranking *by = &run->result->rankings.items[i];
            by->documents[r] = (keyed){key_of_real(probability_of(v, by->class)),
                                       is_among(by->class, row->classes, row->class_count)};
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

static bool sum_up(task *t, const test_run *run)
{
    test_result *result = run->result;
    size_t rows = run->matrix.rows.count;
    keyed_array pairs = {0};
    if (!outcome_init(t, &result->outcome, strings_count(&result->class_names)))
        return false;
    for (size_t r = 0; r < rows; r++) {
        const matrix_row *row = &run->matrix.rows.items[r];
        outcome_add(&result->outcome, row->classes, row->class_count, run->answers[r]);
        if (!note_confusions(t, row, run->answers[r], &pairs))
            return false;
    }
    result->quality = quality_of(&result->outcome);
    for (size_t i = 0; i < result->rankings.count; i++)
        sort_keyed(result->rankings.items[i].documents, result->rankings.items[i].documents + rows,
                   rows);
    return count_confusions(t, &pairs, result);
}

bool test_model(task *t, const termsift_model *m, const termsift_data *data, test_result *result)
{
    *result = (test_result){.model = m};
    test_run run = {.result = result};
    const matrix *documents = &run.matrix;
    if (!model_check_options(t, m) || !answering_from_options(t, m, &run.answering) ||
        !matrix_read(t, data, &m->settings, &run.matrix) ||
        !model_check_input(t, m, documents->settings.is_vectors) || !renumber_classes(t, &run) ||
        (t->job->options->report && !choose_rankings(t, &run)) ||
        !NEW(t, run.feature_of, strings_count(&documents->terms)) ||
        !NEW(t, run.testers, t->threads) || !NEW(t, run.answers, documents->rows.count))
        return false;
    run.answering.top = 0;
    for (size_t term = 0; term < strings_count(&documents->terms); term++)
        run.feature_of[term] = string_set_find(&m->terms, strings_at(&documents->terms, term));
    size_t pieces = (documents->rows.count + ROWS_A_PIECE - 1) / ROWS_A_PIECE;
    return parallel_for(t, "testing", pieces, answer_piece, &run) && sum_up(t, &run);
}
