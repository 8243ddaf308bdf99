/* The table of `predict`. */
#pragma once

#include "classify/model.h"
#include "report/table_write.h"

/* As make_document_rows. */
bool predict_documents(task *t, const termsift_model *m, const termsift_data *data,
                       table_writer *writer, termsift_table **table);

bool explain_documents(task *t, const termsift_model *m, const termsift_data *data,
                       table_writer *writer, termsift_table **table);
