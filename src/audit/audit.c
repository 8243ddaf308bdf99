#include "audit/audit.h"

#include "base/wording.h"

#include <stdlib.h>

const char *const fault_names[FAULT_KINDS] = {"mislabelled", "conflict", "leak", "shortcut",
                                              "duplicate",   "empty",    "drift"};

/* Shorter names first, so that 9 comes before 10. */
static int by_name(const void *a, const void *b)
{
    const document_attributes *x = &((const matrix_row *)a)->attributes;
    const document_attributes *y = &((const matrix_row *)b)->attributes;
    if (x->name.size != y->name.size)
        return x->name.size < y->name.size ? -1 : 1;
    int order = slice_compare(x->name, y->name);
    return order ? order : x->record < y->record ? -1 : 1;
}

/* Rows settle ties by their order, so with --id the result does not depend on the input's. */
static bool read_words(task *t, const input *in, label_use labels, const text_settings *settings,
                       matrix *m)
{
    *m = (matrix){.settings = *settings, .text_pool = t->memory};
    if (!matrix_read(t, in, labels, m))
        return false;
    if (in->settings.id)
        qsort(m->rows.items, m->rows.count, sizeof *m->rows.items, by_name);
    return true;
}

/* `all` shares the training matrix's memory, and gets lists of its own. */
static bool append_test_set(task *t, const matrix *training_set, matrix *test, matrix *all)
{
    uint32_t *ids;
    all->terms = (string_list){0};
    all->rows.items = NULL;
    all->rows.count = all->rows.capacity = 0;
    if (!NEW(t, ids, strings_count(&test->terms)) ||
        !array_reserve(t, &all->rows, training_set->rows.count + test->rows.count))
        return false;
    for (size_t i = 0; i < strings_count(&training_set->terms); i++)
        if (!strings_add(t, &all->terms, strings_at(&training_set->terms, i)))
            return false;
    for (size_t i = 0; i < strings_count(&test->terms); i++) {
        slice term = strings_at(&test->terms, i);
        if ((ids[i] = strings_search(&training_set->terms, term)) != NO_ID)
            continue;
        ids[i] = (uint32_t)strings_count(&all->terms);
        if (!strings_add(t, &all->terms, term))
            return false;
    }
    for (size_t r = 0; r < training_set->rows.count; r++)
        all->rows.items[all->rows.count++] = training_set->rows.items[r];
    for (matrix_row *row = test->rows.items; row < test->rows.items + test->rows.count; row++) {
        for (size_t i = 0; i < row->entry_count; i++)
            row->entries[i].term = ids[row->entries[i].term];
        all->rows.items[all->rows.count++] = *row;
    }
    release(ids);
    array_release(&test->rows);
    strings_release(&test->terms);
    return true;
}

/* Its text is in the columns that the training documents had theirs in. */
static bool read_test_set(task *t, const input *test, const matrix *training_set, audit *a)
{
    input in = *test;
    matrix m;
    in.settings.of_model = &training_set->columns;
    if (!read_words(t, &in, LABELS_IGNORED, &training_set->settings, &m)) {
        if (t->error.status == TERMSIFT_ERROR_DATA || t->error.status == TERMSIFT_ERROR_USAGE)
            extend_error(t, " (in the test set)");
        return false;
    }
    if (m.settings.is_vectors != training_set->settings.is_vectors)
        return fail_data(t, "one of DATA and --test is text, and the other is svmlight vectors");
    if (m.rows.count > MOST_DOCUMENTS - training_set->rows.count)
        return fail_data(t, "DATA and --test have more than %s",
                         counted(MOST_DOCUMENTS, "document").text);
    return append_test_set(t, training_set, &m, &a->words);
}

static bool find_empty(task *t, audit *a)
{
    for (uint32_t r = 0; r < a->training_rows; r++)
        if (!a->words.rows.items[r].entry_count &&
            !array_push(t, &a->faults, (fault){FAULT_EMPTY, r, .score = 1}))
            return false;
    return true;
}

/* The two rows of a conflict stay together. */
static uint64_t place_of(const fault *f)
{
    if (f->kind == FAULT_CONFLICT)
        return (uint64_t)MIN(f->row, f->twin) << 32 | f->row;
    return is_about_term(f->kind) ? (uint64_t)f->term.class << 32 | f->term.id : f->row;
}

static int worst_first(const void *a, const void *b)
{
    const fault *x = a;
    const fault *y = b;
    if (x->kind != y->kind)
        return x->kind < y->kind ? -1 : 1;
    if (x->score != y->score)
        return x->score > y->score ? -1 : 1;
    return place_of(x) < place_of(y) ? -1 : 1;
}

bool audit_data(task *t, const input *in, const input *test, const training_request *request,
                audit *a)
{
    text_settings settings;
    matrix words;
    if (!settings_make(t, &request->terms, &settings))
        return false;
    const char *stem = settings.stem;
    settings.stem = "";
    settings.ngrams = 1;
    if (!read_words(t, in, LABELS_NEEDED, &settings, &words))
        return false;
    *a = (audit){.words = words,
                 .training_rows = words.rows.count,
                 .training_terms = strings_count(&words.terms),
                 .class_sizes = count_class_sizes(t, &words, strings_count(&words.class_names)),
                 .drift = {NAN, NAN, NAN, 0, 0}};
    for (size_t r = 0; r < words.rows.count; r++)
        a->is_multilabel |= words.rows.items[r].class_count != 1;
    training_request for_labels = *request;
    for_labels.terms.stem = stem;
    /* The test set is read before the long steps, so that a mistake in its name shows at once. */
    if (!a->class_sizes || (test && !read_test_set(t, test, &words, a)) ||
        !find_label_errors(t, &for_labels, &words, a) || !find_twins(t, a) ||
        !find_shortcuts(t, a) || !find_empty(t, a) || (test && !find_drift(t, request, a)))
        return false;
    if (a->faults.count)
        qsort(a->faults.items, a->faults.count, sizeof *a->faults.items, worst_first);
    for (size_t i = 0; i < a->faults.count; i++)
        a->counts[a->faults.items[i].kind]++;
    return true;
}
