/* Sums the rows of a matrix into term counts. */
#include "base/threads.h"
#include "corpus/matrix.h"

static sparse_vector chosen_row(const void *context, size_t index)
{
    enum { AHEAD = 8 }; /* chosen rows are in random order */
    const chosen_rows *chosen = context;
    const matrix_row *all = chosen->matrix->rows.items;
    if (!chosen->rows)
        return terms_of_row(&all[index]);
    const uint32_t *rows = chosen->rows->items + index;
    if (index + AHEAD < chosen->rows->count) {
        __builtin_prefetch(&all[rows[AHEAD]]);
        __builtin_prefetch(all[rows[AHEAD / 2]].entries);
    }
    return terms_of_row(&all[*rows]);
}

vector_source source_of_rows(const chosen_rows *chosen)
{
    return (vector_source){chosen->rows ? chosen->rows->count : chosen->matrix->rows.count,
                           strings_count(&chosen->matrix->terms), chosen_row, chosen};
}

typedef struct class_counter {
    const matrix *matrix;
    counts *counts;
    id_array *members; /* rows, by class */
    accumulator *accumulators;
} class_counter;

static bool count_class(void *context, task *t, size_t worker, size_t class)
{
    class_counter *counter = context;
    accumulator *a = &counter->accumulators[worker];
    id_array *members = &counter->members[class];
    if (!accumulator_prepare(t, a, strings_count(&counter->matrix->terms)))
        return false;
    for (size_t i = 0; i < members->count; i++) {
        const matrix_row *row = &counter->matrix->rows.items[members->items[i]];
        for (const matrix_entry *e = row->entries; e < row->entries + row->entry_count; e++)
            accumulate(a, (term_count){e->term, 1, tokens_of_value(e->value)});
    }
    counter->counts->classes[class].documents = members->count;
    array_release(members);
    return accumulator_move(t, a, &counter->counts->classes[class]);
}

bool matrix_counts(task *t, const matrix *m, counts *c)
{
    *c = (counts){.settings = m->settings,
                  .documents = m->rows.count,
                  .terms = m->terms,
                  .class_names = m->class_names,
                  .spellings = m->spellings,
                  .dropped = m->dropped};
    size_t classes = strings_count(&m->class_names);
    class_counter counter = {.matrix = m, .counts = c};
    if (!count_term_totals(t, source_of_rows(&(chosen_rows){m, NULL}), &c->term_documents,
                           &c->term_tokens) ||
        !NEW(t, c->classes, classes) || !NEW(t, counter.members, classes) ||
        !NEW(t, counter.accumulators, t->job->threads))
        return false;
    for (uint32_t r = 0; r < m->rows.count; r++) {
        const matrix_row *row = &m->rows.items[r];
        for (size_t i = 0; i < row->class_count; i++)
            if (!array_push(t, &counter.members[row->classes[i]], r))
                return false;
    }
    bool ok = parallel_for(t, NULL, classes, count_class, &counter);
    for (size_t i = 0; i < t->job->threads; i++)
        accumulator_release(&counter.accumulators[i]);
    return ok;
}
