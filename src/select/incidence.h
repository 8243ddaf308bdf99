/* The binary document-term matrix of one class against the rest, both by row and by column.
 * Documents are numbered by their position in `sides`: the T of the class, then the F others. */
#pragma once

#include "folds/sides.h"

/* Numbers of documents: a in the class, and b in the rest. */
typedef struct side_counts {
    uint32_t a, b;
} side_counts;

typedef struct id_span {
    const uint32_t *ids;
    size_t count;
} id_span;

typedef struct id_lists {
    ARRAY(size_t) starts;
    id_array ids;
} id_lists;

typedef struct incidence {
    uint32_t T, F;
    id_lists rows, columns;
    id_array in_class; /* by term: its documents in the class, which come first in its column */
} incidence;

/* `term_of` gives each of the matrix's terms an id below `term_total`, or NO_ID to leave it out.
 * `in` starts as zeros; a later call reuses its memory. */
bool incidence_make(task *t, const matrix *m, const sides *s, const uint32_t *term_of,
                    size_t term_total, incidence *in);
void incidence_release(incidence *in);

/* For a loop over shuffled rows that is at `at`: the processor cannot guess what comes next. */
__attribute__((always_inline)) static inline void
prefetch_rows(const matrix *m, const uint32_t *rows, size_t count, size_t at)
{
    __builtin_prefetch(&m->rows.items[rows[MIN(at + 8, count - 1)]]);
    const matrix_row *next = &m->rows.items[rows[MIN(at + 4, count - 1)]];
    for (size_t i = 0; i < MIN(next->entry_count, 256); i += 8)
        __builtin_prefetch(next->entries + i);
}

static inline id_span list_at(const id_lists *lists, size_t index)
{
    const size_t *start = &lists->starts.items[index];
    return (id_span){lists->ids.items + start[0], start[1] - start[0]};
}

static inline id_span terms_of(const incidence *in, uint32_t row)
{
    return list_at(&in->rows, row);
}

/* The documents come in rising order. */
static inline id_span documents_with(const incidence *in, uint32_t term)
{
    return list_at(&in->columns, term);
}
