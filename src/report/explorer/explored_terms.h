/* The part of a corpus's counts that a reader can explore on the page of `select`. */
#pragma once

#include "select/selection.h"

typedef struct explored_class {
    uint32_t id;
    uint64_t size;           /* in the unit */
    ARRAY(term_count) cells; /* by rising `term`, which here is a place in explored_terms.terms */
} explored_class;

typedef struct explored_terms {
    const counts *counts;
    unsigned unit;
    uint64_t size; /* of the corpus, in the unit */
    id_array terms;
    string_list displays;               /* as `terms` */
    ARRAY(explored_class) classes;      /* in the order in which classes are shown */
    uint32_t *term_place, *class_place; /* by id in the counts; NO_ID for what is left out */
} explored_terms;

/* Takes the terms and classes of `rows`, then the largest classes, and the terms that are commonest
 * in any of them. */
bool explore_terms(task *t, const counts *c, const selection_request *request,
                   const pick_array *rows, explored_terms *e);
