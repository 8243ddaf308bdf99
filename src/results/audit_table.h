/* The result of `audit`, as rows and in words. */
#pragma once

#include "audit/audit.h"
#include "table/table.h"

/* The first three are private. EXHIBIT numbers, from 1 in each kind, the rows that are worth
 * showing to a reader: one for a pair in conflict, and one for all the terms of a passage. They
 * have the twin's text and labels, or in EXHIBIT_TEXT the passage's terms. Other rows have 0. */
typedef enum audit_column {
    AUDIT_EXHIBIT,
    AUDIT_EXHIBIT_TEXT,
    AUDIT_EXHIBIT_LABEL,
    AUDIT_KIND,
    AUDIT_DOCUMENT,
    AUDIT_LABEL,
    AUDIT_OTHER,
    AUDIT_SCORE,
    AUDIT_TEXT
} audit_column;

enum { MOST_EXHIBITS = 200 }; /* of a kind */

/* A row for each fault, in their order. In the task's pool, or NULL on failure. */
termsift_table *audit_table(task *t, const audit *a);

/* Appends what was found of this kind, and what to do about it. Nothing if it was not looked for,
 * or if there is none and no more to say. */
bool describe_faults(task *t, const audit *a, fault_kind kind, buffer *out);

/* Appends a line for each kind. */
bool summarize_audit(task *t, const audit *a, buffer *out);
