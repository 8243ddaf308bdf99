/* The tables whose rows are documents: of `search`, `suggest`, `predict` and termsift_explain. */
#pragma once

#include "query/findings.h"
#include "query/rules/prediction_plan.h"
#include "table/document_rows.h"

/* Each is in the task's pool, or NULL on failure. */
termsift_table *search_table(task *t, const findings *found);
termsift_table *suggestion_table(task *t, const findings *found, const string_list *classes);

/* Adds one cell with the classes' names, between semicolons. */
bool add_labels(task *t, termsift_table *table, const string_list *names, const uint32_t *classes,
                size_t count);

/* These add one cell: the name, or the number if there is none; the passage, then the reasons. */
bool add_document_name(task *t, termsift_table *table, slice name, uint64_t number);
bool add_explanation(task *t, termsift_table *rows, slice quoted, const reason *reasons,
                     size_t count);

/* The optional columns of `predict`, named after their options. */
typedef struct prediction_view {
    bool scores, explain, wide;
} prediction_view;

/* These set the maker's columns for add_prediction_row and for add_reason_rows. */
bool prediction_columns(task *t, const prediction_plan *plan, prediction_view view,
                        row_maker *maker);
void reason_columns(row_maker *maker);

/* Adds the row of one of the worker's labels. `why` is read only if view.explain is set. */
bool add_prediction_row(task *t, termsift_table *rows, const document *d, prediction_view view,
                        const prediction_worker *w, const assigned_label *label,
                        const label_evidence *why);

/* Adds a row for each term that contributed to the label; if none did, one with an empty term. */
bool add_reason_rows(task *t, termsift_table *rows, const document *d, const assigned_label *label,
                     const label_evidence *why);
