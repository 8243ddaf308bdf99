/* The result of a job: named, typed columns, and a way to show them to a person. */
#pragma once

#include "platform/overwrite_guard.h"

typedef struct table_column {
    const char *name;
    termsift_type type;
} table_column;

typedef struct terminal terminal;

typedef struct table_kind {
    const table_column *columns;
    size_t column_count;
    size_t private_columns; /* the first ones, which only `show` reads */
    void (*show)(terminal *out, const termsift_table *table);
} table_kind;

typedef union table_cell {
    double number;
    size_t text; /* an offset */
} table_cell;

/* How JSON has a part. The last is also repeated on each row of TSV and CSV. */
typedef enum part_form { PART_ROWS, PART_OBJECT, PART_KEYS, PART_TOTALS } part_form;

/* A further table of the same result. All forms but PART_ROWS have one row. */
typedef struct table_part {
    const char *name; /* a constant */
    part_form form;
    termsift_table *table;
} table_part;

struct termsift_table {
    pool memory;
    const table_kind *kind;
    ARRAY(termsift_type) columns;
    string_list names; /* of the columns */
    ARRAY(table_cell) cells;
    buffer texts;
    buffer caption;          /* for `show` */
    buffer summary;          /* the result in words, if it has one */
    bool is_for_spreadsheet; /* then it is CSV by default */
    ARRAY(table_part) parts;
    const char *rows_key;   /* if JSON is to be an object with the parts, the key of the rows */
    overwrite_guard inputs; /* of its job, once it is handed over */
};

/* In the job's pool until table_hand_over. */
termsift_table *table_new(task *t, const table_kind *kind);

/* Appends to the kind's columns, before there is any cell. */
bool table_add_column(task *t, termsift_table *table, const char *name, termsift_type type);

/* The new part's table, or NULL. */
termsift_table *table_add_part(task *t, termsift_table *table, const char *name, part_form form,
                               const table_column *columns, size_t column_count);

/* For a table of one row: adds a column and its cell. */
bool table_set_text(task *t, termsift_table *table, const char *name, slice text);
bool table_set_number(task *t, termsift_table *table, const char *name, termsift_type type,
                      double number);

/* Adds the rows of a table with the same columns. */
bool table_append(task *t, termsift_table *table, const termsift_table *more);

/* Cells are added in order, row after row. */
bool table_add_text(task *t, termsift_table *table, slice text);

/* Appends to the last cell, which is text. */
bool table_extend_text(task *t, termsift_table *table, const char *format, ...) PRINTF_LIKE(3);

/* A cell for each; NULL is an empty text. */
bool table_add_texts(task *t, termsift_table *table, const char *const *texts, size_t count);
bool table_add_numbers(task *t, termsift_table *table, const double *numbers, size_t count);

#define table_add(t, table, ...)                               \
    table_add_numbers(t, table, (const double[]){__VA_ARGS__}, \
                      COUNT_OF(((const double[]){__VA_ARGS__})))

/* Gives the caller a table that outlives the job. */
bool table_hand_over(task *t, termsift_table *table, termsift_table **result);

/* These two count the private columns too. */
static inline double number_at(const termsift_table *table, size_t row, size_t column)
{
    return table->cells.items[row * table->columns.count + column].number;
}

static inline slice text_at(const termsift_table *table, size_t row, size_t column)
{
    return slice_of(table->texts.items +
                    table->cells.items[row * table->columns.count + column].text);
}
