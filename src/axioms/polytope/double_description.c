/* The double description method (Motzkin, Raiffa, Thompson and Thrall 1953): start from a simplex,
 * and cut it by one row after another. The graph of edges is kept, and each row that is still to
 * come watches one vertex that violates it (after Clarkson and Shor 1989). So a cut visits only
 * what it removes and makes, and a row that no vertex violates is never added. */
#include "axioms/polytope/double_description.h"

#include "axioms/polytope/facet_edges.h"
#include "axioms/polytope/simplex.h"
#include "base/threads.h"

enum { CROSSINGS_PER_BATCH = 1024 };

#define NONE UINT32_MAX

typedef struct vertex {
    vector *point;  /* NULL if the id is unused */
    uint32_t *rows; /* the cuts that it lies on, rising; the simplex's rows are the first cuts */
    uint32_t *neighbours;
    uint32_t row_count, neighbour_count;
    uint32_t first_watcher; /* the head of a linked list of rows, or NONE */
    uint32_t last_cut : 30; /* the last cut that visited it, and its side of that cut */
    signed side : 2;
} vertex;

/* An edge that the row cuts, and the vertex created there. */
typedef struct crossing {
    uint32_t kept, removed, created;
    bool is_placed;
} crossing;

typedef struct watch {
    uint32_t vertex, next_row;
} watch;

typedef struct graph {
    vector_space *space;
    const vector_array *rows;
    watch *watches; /* by row */
    ARRAY(vertex) vertices;
    id_array unused;
    arena lists;
    uint32_t cuts;

    /* The present cut. The facet's members are the new vertices, then those on its hyperplane. */
    const vector *row;
    id_array removed, touched, scratch;
    ARRAY(crossing) crossings;
    facet facet;
} graph;

/* Replaces a list with a copy of g->scratch. */
static bool store_list(task *t, graph *g, uint32_t **list, uint32_t *count)
{
    size_t bytes = g->scratch.count * sizeof **list;
    arena_free(&g->lists, *list, *count * sizeof **list);
    if (!(*list = arena_alloc(t, &g->lists, bytes)))
        return false;
    memcpy(*list, g->scratch.items, bytes);
    *count = (uint32_t)g->scratch.count;
    return true;
}

static bool append_ids(task *t, id_array *to, const uint32_t *ids, size_t count)
{
    if (!array_reserve(t, to, to->count + count))
        return false;
    for (size_t i = 0; i < count; i++)
        to->items[to->count++] = ids[i];
    return true;
}

static bool add_vertex(task *t, graph *g, vector *point, uint32_t *id)
{
    if (!g->unused.count && g->vertices.count == NONE)
        return fail_memory(t);
    *id = g->unused.count ? g->unused.items[--g->unused.count] : (uint32_t)g->vertices.count;
    if (!point || !array_extend(t, &g->vertices, (size_t)*id + 1))
        return false;
    g->vertices.items[*id] = (vertex){.point = point, .first_watcher = NONE};
    return true;
}

static bool watch_if_violated(graph *g, uint32_t row, uint32_t id)
{
    vertex *v = &g->vertices.items[id];
    if (vector_side(g->space, g->rows->items[row], v->point) >= 0)
        return false;
    g->watches[row] = (watch){id, v->first_watcher};
    v->first_watcher = row;
    return true;
}

static bool begin_with_simplex(task *t, graph *g)
{
    simplex start;
    if (!simplex_begin(t, g->space, g->rows, &start) || !NEW(t, g->watches, g->rows->count) ||
        !NEW(t, g->facet.local_rows, g->rows->count + start.rank) ||
        !array_reserve(t, &g->scratch, start.rank))
        return false;
    g->cuts = (uint32_t)start.rank;
    for (uint32_t i = 0, id; i < start.rank; i++) {
        g->scratch.count = 0;
        for (uint32_t other = 0; other < start.rank; other++)
            if (other != i)
                g->scratch.items[g->scratch.count++] = other;
        if (!add_vertex(t, g, start.rays[i], &id))
            return false;
        vertex *v = &g->vertices.items[id];
        if (!store_list(t, g, &v->rows, &v->row_count) ||
            !store_list(t, g, &v->neighbours, &v->neighbour_count))
            return false;
    }
    for (uint32_t row = 0; row < g->rows->count; row++) {
        g->watches[row].vertex = NONE;
        for (uint32_t id = 0; id < start.rank && !watch_if_violated(g, row, id);)
            id++;
    }
    return true;
}

static bool visit(task *t, graph *g, uint32_t id)
{
    vertex *v = &g->vertices.items[id];
    if (v->last_cut == g->cuts)
        return true;
    int side = vector_side(g->space, g->row, v->point);
    v->last_cut = g->cuts & 0x3FFFFFFF;
    v->side = side < 0 ? -1 : side > 0;
    return side > 0 || array_push(t, side ? &g->removed : &g->touched, id);
}

/* Searches from one vertex that violates the row. All such vertices are connected, and the vertices
 * on the hyperplane are their neighbours. */
static bool find_crossings(task *t, graph *g, uint32_t violator)
{
    g->removed.count = g->touched.count = g->crossings.count = 0;
    if (!visit(t, g, violator))
        return false;
    for (size_t i = 0; i < g->removed.count; i++) {
        uint32_t id = g->removed.items[i];
        const vertex *v = &g->vertices.items[id];
        for (size_t n = 0; n < v->neighbour_count; n++)
            __builtin_prefetch(g->vertices.items[v->neighbours[n]].point);
        for (size_t n = 0; n < v->neighbour_count; n++) {
            uint32_t next = v->neighbours[n];
            if (!visit(t, g, next) ||
                (g->vertices.items[next].side > 0 &&
                 !array_push(t, &g->crossings, (crossing){.kept = next, .removed = id})))
                return false;
        }
    }
    return true;
}

/* Writes what two rising lists share to `out`, which may be `a`. Returns its length. */
static uint32_t intersect(id_list a, id_list b, uint32_t *out)
{
    uint32_t count = 0;
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        uint32_t x = a.items[i];
        uint32_t y = b.items[j];
        out[count] = x;
        count += x == y;
        i += x <= y;
        j += y <= x;
    }
    return count;
}

static id_list rows_of(const vertex *v)
{
    return (id_list){v->rows, v->row_count};
}

/* Makes the vertex a member of the new facet. Its rows become g->scratch and the present cut. */
static bool join_facet(task *t, graph *g, uint32_t id)
{
    vertex *v = &g->vertices.items[id];
    return array_push(t, &g->scratch, g->cuts) && store_list(t, g, &v->rows, &v->row_count) &&
           array_push(t, &g->facet.members, (facet_member){id, {v->rows, v->row_count - 1}});
}

static bool gather_facet(task *t, graph *g)
{
    g->facet.members.count = 0;
    size_t bytes = vector_bytes(0, g->space->size);
    for (size_t i = 0; i < g->crossings.count; i++) {
        crossing *c = &g->crossings.items[i];
        if (!add_vertex(t, g, arena_alloc(t, &g->space->memory, bytes), &c->created))
            return false;
        vertex *kept = &g->vertices.items[c->kept];
        uint32_t *link = kept->neighbours;
        while (*link != c->removed)
            link++;
        *link = c->created;
        if (!array_reserve(t, &g->scratch, kept->row_count + 1U))
            return false;
        g->scratch.count =
            intersect(rows_of(kept), rows_of(&g->vertices.items[c->removed]), g->scratch.items);
        if (!join_facet(t, g, c->created))
            return false;
    }
    for (size_t i = 0; i < g->touched.count; i++) {
        const vertex *v = &g->vertices.items[g->touched.items[i]];
        g->scratch.count = 0;
        if (!append_ids(t, &g->scratch, v->rows, v->row_count) ||
            !join_facet(t, g, g->touched.items[i]))
            return false;
    }
    return true;
}

static bool place_narrow(void *context, task *t, size_t worker, size_t item)
{
    (void)t, (void)worker;
    graph *g = context;
    const vertex *v = g->vertices.items;
    size_t end = MIN((item + 1) * CROSSINGS_PER_BATCH, g->crossings.count);
    for (size_t i = item * CROSSINGS_PER_BATCH; i < end; i++) {
        crossing *c = &g->crossings.items[i];
        c->is_placed = narrow_intersect(g->row, v[c->kept].point, v[c->removed].point,
                                        g->space->size, v[c->created].point);
    }
    return true;
}

static bool place_vertices(task *t, graph *g)
{
    size_t items = (g->crossings.count + CROSSINGS_PER_BATCH - 1) / CROSSINGS_PER_BATCH;
    if (!parallel_for(t, NULL, items, place_narrow, g))
        return false;
    vertex *v = g->vertices.items;
    for (size_t i = 0; i < g->crossings.count; i++) {
        crossing c = g->crossings.items[i];
        if (i % CROSSINGS_PER_BATCH == 0 &&
            !report_progress(t, ENUMERATING, g->facet.done, g->facet.total))
            return false;
        if (c.is_placed)
            continue;
        arena_free(&g->space->memory, v[c.created].point, vector_bytes(0, g->space->size));
        v[c.created].point =
            vector_intersect(t, g->space, g->row, v[c.kept].point, v[c.removed].point);
        if (!v[c.created].point)
            return false;
    }
    return true;
}

/* A member keeps its edges to the positive side, and gains those within the facet. */
static bool link_facet(task *t, graph *g)
{
    for (size_t m = 0; m < g->facet.members.count; m++) {
        vertex *v = &g->vertices.items[g->facet.members.items[m].vertex];
        id_list within = facet_neighbours(&g->facet, m);
        g->scratch.count = 0;
        if (!append_ids(t, &g->scratch, within.items, within.count) ||
            (m < g->crossings.count && !array_push(t, &g->scratch, g->crossings.items[m].kept)))
            return false;
        for (size_t n = 0; n < v->neighbour_count; n++) {
            const vertex *next = &g->vertices.items[v->neighbours[n]];
            if ((next->last_cut != g->cuts || next->side > 0) &&
                !array_push(t, &g->scratch, v->neighbours[n]))
                return false;
        }
        if (!store_list(t, g, &v->neighbours, &v->neighbour_count))
            return false;
    }
    return true;
}

/* Hands the vertex's watchers on to the new facet. That is enough: a row that both a removed and a
 * kept vertex violate is also violated by a vertex of the facet. */
static bool remove_vertex(task *t, graph *g, uint32_t id)
{
    vertex *v = &g->vertices.items[id];
    for (uint32_t row = v->first_watcher, next; row != NONE; row = next) {
        next = g->watches[row].next_row;
        g->watches[row].vertex = NONE;
        for (size_t m = 0; g->rows->items[row] != g->row && m < g->facet.members.count; m++)
            if (watch_if_violated(g, row, g->facet.members.items[m].vertex))
                break;
    }
    vector_free(g->space, v->point);
    arena_free(&g->lists, v->rows, v->row_count * sizeof *v->rows);
    arena_free(&g->lists, v->neighbours, v->neighbour_count * sizeof *v->neighbours);
    *v = (vertex){0};
    return array_push(t, &g->unused, id);
}

static bool cut(task *t, graph *g, size_t row)
{
    g->row = g->rows->items[row];
    g->facet.done = row;
    if (!find_crossings(t, g, g->watches[row].vertex) || !gather_facet(t, g) ||
        !place_vertices(t, g) || !facet_find_edges(t, &g->facet) || !link_facet(t, g))
        return false;
    for (size_t i = 0; i < g->removed.count; i++)
        if (!remove_vertex(t, g, g->removed.items[i]))
            return false;
    g->cuts++;
    return true;
}

typedef struct face {
    size_t vertices;
    id_list rows; /* those that all its vertices lie on */
} face;

/* A cut's face is a facet if no face but the whole polytope contains it. Equal faces count once. */
static bool count_facets(task *t, graph *g, enumeration *out)
{
    face *faces;
    if (!NEW(t, faces, g->cuts))
        return false;
    for (const vertex *v = g->vertices.items; v < g->vertices.items + g->vertices.count; v++)
        for (size_t i = 0; i < v->row_count; i++) {
            face *f = &faces[v->rows[i]];
            if (!f->vertices++) {
                if (!(f->rows.items = arena_alloc(t, &g->lists, v->row_count * sizeof *v->rows)))
                    return false;
                f->rows.count = v->row_count;
                memcpy(f->rows.items, v->rows, v->row_count * sizeof *v->rows);
            } else if (f->rows.count > 1)
                f->rows.count = intersect(f->rows, rows_of(v), f->rows.items);
        }
    for (size_t c = 0; c < g->cuts; c++) {
        bool is_facet = faces[c].vertices && faces[c].vertices < out->vertices.count;
        for (size_t i = 0; i < faces[c].rows.count; i++) {
            size_t other = faces[c].rows.items[i];
            is_facet &= faces[other].vertices == out->vertices.count ||
                        (faces[other].vertices == faces[c].vertices && other >= c);
        }
        out->facets += is_facet;
    }
    return true;
}

static bool cut_all(task *t, graph *g, enumeration *out)
{
    if (!begin_with_simplex(t, g))
        return false;
    for (; out->rows_done < g->rows->count; out->rows_done++) {
        out->vertices_held = g->vertices.count - g->unused.count;
        if (g->watches[out->rows_done].vertex != NONE && !cut(t, g, out->rows_done))
            return false;
    }
    for (size_t id = 0; id < g->vertices.count; id++)
        if (g->vertices.items[id].point &&
            !array_push(t, &out->vertices, g->vertices.items[id].point))
            return false;
    out->vertices_held = out->vertices.count;
    return count_facets(t, g, out);
}

bool enumerate_vertices(task *t, vector_space *s, const vector_array *rows, enumeration *out)
{
    pool scratch;
    task step = step_begin(t, &scratch);
    graph g = {.space = s,
               .rows = rows,
               .facet = {.edge_rows = s->size > 3 ? s->size - 3 : 0, .total = rows->count}};
    *out = (enumeration){0};
    return step_end(t, &step, array_reserve(t, &out->vertices, 1) && cut_all(&step, &g, out));
}
