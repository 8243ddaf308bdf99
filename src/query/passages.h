/* Example passages for terms, from a second pass over the input. */
#pragma once

#include "corpus/counts.h"
#include "text/passage.h"

/* A random sample of the documents that have a term, in a class or outside it. */
typedef struct passage_draw {
    uint32_t term, class;
    bool is_outside;
    uint32_t size;
    size_t first; /* its quotes start here */
} passage_draw;

typedef struct quote {
    passage passage;   /* its text is empty if the draw found too few */
    uint64_t document; /* a hash of the text and the classes */
    id_array classes;
} quote;

typedef struct passages {
    ARRAY(passage_draw) draws;
    size_t room;        /* the sum of their sizes */
    quote *quotes;      /* each draw's by rising priority */
    const char *caveat; /* a sentence on why all or some are missing, or NULL */
} passages;

/* Carries out found->draws. The result depends neither on the threads nor on the order of the
 * documents. */
bool find_passages(task *t, const input *in, const counts *c, passages *found);
