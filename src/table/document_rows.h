/* Tables with rows for each document, which are made on all threads and handed on in input order.
 */
#pragma once

#include "read/sink.h"
#include "table/table_write.h"

typedef struct row_maker {
    void *context;
    const table_column *columns; /* those between `document` and the kept ones */
    size_t column_count;
    label_use labels;

    /* A state for each thread. `close` is due whatever `open` returns, if it made one. */
    bool (*open)(task *t, void *context, void **state);
    void (*close)(void *state);

    /* Each row is begin_row, its own cells, and end_row. */
    bool (*make_rows)(task *t, void *context, void *state, const document *d, text_faults *faults,
                      termsift_table *rows);
} row_maker;

bool begin_row(task *t, termsift_table *rows, const document *d);
bool end_row(task *t, termsift_table *rows, slice kept);

/* The columns that end_row fills. `names` may be NULL. */
bool add_kept_columns(task *t, termsift_table *table, const string_list *names);

/* With a `writer` the rows go there, and the table is left without any. NULL on failure. */
termsift_table *make_document_rows(task *t, const input *in, const row_maker *maker,
                                   table_writer *writer);
