/* The rows of `predict`, and those of termsift_explain. */
#pragma once

#include "query/overrule.h"
#include "table/document_rows.h"

/* The optional columns, named as the options are. */
typedef struct prediction_view {
    bool scores, explain, wide;
} prediction_view;

/* Each sets the maker's columns. */
bool prediction_columns(task *t, const prediction_plan *plan, prediction_view view,
                        row_maker *maker);
void reason_columns(row_maker *maker);

/* For one of the worker's labels. `why` is read only if the view explains. */
bool add_prediction_row(task *t, termsift_table *rows, const document *d, prediction_view view,
                        const prediction_worker *w, const assigned_label *label,
                        const label_evidence *why);

/* A row for each reason, or one with an empty term. */
bool add_reason_rows(task *t, termsift_table *rows, const document *d, const assigned_label *label,
                     const label_evidence *why);
