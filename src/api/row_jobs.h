/* The three ways to run a job that has rows for each document. */
#pragma once

#include "report/table_write.h"

/* As make_document_rows. */
typedef bool row_job(task *t, const termsift_model *model, const termsift_data *data,
                     table_writer *writer, termsift_table **table);

typedef struct row_call {
    row_job *run;
    const termsift_model *model;
    const termsift_data *data;
    const termsift_options *options;
} row_call;

termsift_status rows_as_table(row_call rows, termsift_table **result, termsift_error *error);
termsift_status rows_to_stream(row_call rows, FILE *out, termsift_error *error);
termsift_status rows_to_file(row_call rows, const char *path, termsift_error *error);
