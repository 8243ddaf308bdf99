/* Finds the edges within a new facet, knowing only which rows each of its vertices lies on. */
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

/* The input and workspace. It is reused from facet to facet, and `local_rows` starts zeroed. */
typedef struct facet {
    ARRAY(facet_member) members; /* the caller's to fill */
    size_t edge_rows;            /* an edge lies on at least so many rows besides the facet's */
    uint64_t done, total;        /* the progress to report */
    uint32_t *local_rows;        /* by row: 0, or 1 + its number among the rows that are met here */

    keyed_array rows, order; /* from here on private, and zeroed at first */
    ARRAY(uint64_t) blocks, groups;
    ARRAY(struct edge_span) spans;
    struct edge_worker *workers;
} facet;

#define ENUMERATING "enumerating"

bool facet_find_edges(task *t, facet *f);

/* A member's neighbours within the facet. The list lasts until the next facet_find_edges. */
id_list facet_neighbours(const facet *f, size_t member);
