/* The page of `select --report`. */
#pragma once

#include "query/passages.h"
#include "report/provenance.h"

/* The picks that get a row on the page, and so need a passage. */
bool picks_on_page(task *t, const selection *s, pick_array *rows);

/* `quoted` has the passages of those. */
bool write_selection_page(task *t, const provenance *from, const counts *c, const selection *s,
                          const passages *quoted, output_file *file);
