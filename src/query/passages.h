/* Example passages for chosen terms, from a second pass over the input. */
#pragma once

#include "read/input.h"
#include "select/selection.h"
#include "text/passage.h"

typedef struct passages {
    passage *of;        /* by pick */
    const char *caveat; /* a sentence on why all or some are missing, or NULL */
} passages;

/* For each pick, a passage from a document of its class. Which one depends neither on the threads
 * nor on the order of the documents. */
bool find_passages(task *t, const input *in, const counts *c, const pick_array *picks,
                   passages *found);
