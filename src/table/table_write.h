/* Writes a table in the output format, whole or piece by piece. */
#pragma once

#include "table/table.h"

/* In the order of the option's choices. With NOT_CHOSEN, the output's name decides. */
enum { OUTPUT_TABLE, OUTPUT_TSV, OUTPUT_CSV, OUTPUT_JSON, OUTPUT_RULES };

typedef struct table_writer {
    task *task; /* of the latest call, which may be on any thread */
    FILE *stream;
    const char *name;
    unsigned format;
    bool is_terminal, has_begun, is_object;
    uint64_t rows;
    size_t *column_widths;
    buffer text, shown;
} table_writer;

bool table_writer_begin(task *t, table_writer *w, FILE *stream, const char *name,
                        unsigned output_format);

/* The pieces have the same columns, and there is at least one. Each is flushed. */
bool table_writer_add(task *t, table_writer *w, const termsift_table *table);
bool table_writer_end(task *t, table_writer *w);

/* A whole table at once, then its summary as a notice. */
bool table_write(task *t, const termsift_table *table, FILE *stream, const char *name,
                 unsigned output_format);
