/* The pages of --report. Each write_ function renders a finished result as one self-contained HTML
 * file, and commits `file`, which the caller has opened and must close. */
#pragma once

#include "audit/audit.h"
#include "axioms/check/check.h"
#include "axioms/polytope/polytope.h"
#include "classify/testing.h"
#include "evaluate/comparison.h"
#include "query/passages.h"
#include "report/explorer/explored_terms.h"
#include "report/provenance.h"

bool write_comparison_page(task *t, const provenance *from, const comparison *c, output_file *file);
bool write_test_page(task *t, const provenance *from, const test_result *result, output_file *file);
bool write_audit_page(task *t, const provenance *from, const audit *a, const termsift_table *table,
                      output_file *file);
bool write_score_page(task *t, const surface *s, const axiom_findings *found, output_file *file);
bool write_polytope_page(task *t, const provenance *from, const polytope *p, output_file *file);

/* selected_terms_on_page appends the selected terms that get a row on the page. The first draws of
 * `quoted` must be those of these rows, in the same order. */
bool selected_terms_on_page(task *t, const counts *c, const selection *s, pick_array *rows);
bool write_selection_page(task *t, const provenance *from, const selection *s,
                          const explored_terms *explored, const passages *quoted,
                          output_file *file);
