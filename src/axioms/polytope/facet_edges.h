/* The edges within a new facet, found from nothing but the rows on which its vertices lie. */
#pragma once

#include "base/sort.h"

typedef struct id_list {
    uint32_t *items;
    uint32_t count;
} id_list;

typedef struct facet_member {
    uint32_t vertex;
    id_list rows; /* without the facet's own */
} facet_member;

/* All zeros at first, but for `local_rows`, and reused from facet to facet. */
typedef struct facet {
    ARRAY(facet_member) members; /* the caller's to fill */
    size_t edge_rows;            /* an edge lies on at least so many rows besides the facet's */
    uint64_t done, total;        /* the progress to report */
    uint32_t *local_rows;        /* by row: 0, or 1 + its number among the rows that are met here */

    keyed_array rows, order;
    ARRAY(uint64_t) blocks, groups;
    ARRAY(struct edge_span) spans;
    struct edge_worker *workers;
} facet;

#define ENUMERATING "enumerating"

bool facet_find_edges(task *t, facet *f);

/* The vertices next to a member. They last until the next facet. */
id_list facet_neighbours(const facet *f, size_t member);
