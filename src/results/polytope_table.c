/* The tables of `axioms vertices`, whose cells are exact fractions. */
#include "base/threads.h"
#include "results/axiom_tables.h"
#include "table/terminal.h"

enum { VERTICES_PER_PIECE = 512, PIECES = 64 };

/* Adds a column for each coefficient. Returns `table`, which may be NULL, or NULL on failure. */
static termsift_table *with_coefficients(task *t, const polytope *p, termsift_table *table)
{
    for (size_t k = 0; table && k < p->basis.count; k++)
        if (!table_add_column(t, table, strings_at(&p->basis.names, k).data, TERMSIFT_TEXT))
            return NULL;
    return table;
}

/* Threads write the fractions of a run of vertices into small tables, which are joined in order. */
typedef struct vertex_run {
    const polytope *polytope;
    size_t first;
    termsift_table *pieces[PIECES];
} vertex_run;

static bool write_piece(void *context, task *t, size_t worker, size_t item)
{
    (void)worker;
    const vertex_run *run = context;
    const polytope *p = run->polytope;
    termsift_table *piece = run->pieces[item];
    size_t first = run->first + item * VERTICES_PER_PIECE;
    piece->cells.count = piece->texts.count = 0;
    for (size_t v = first; v < MIN(first + VERTICES_PER_PIECE, p->vertices.count); v++)
        for (size_t k = 0; k < p->basis.count; k++)
            if (!table_begin_text(t, piece) ||
                !coefficient_print(t, p, p->vertices.items[v], k, &piece->texts) ||
                !table_end_text(t, piece))
                return false;
    return true;
}

static bool add_vertices(task *t, termsift_table *table, const polytope *p)
{
    size_t count = p->vertices.count;
    if (!array_reserve(t, &table->cells, count * p->basis.count))
        return false;
    for (vertex_run run = {.polytope = p}; run.first < count;
         run.first += (size_t)PIECES * VERTICES_PER_PIECE) {
        size_t items = MIN((count - run.first - 1) / VERTICES_PER_PIECE + 1, PIECES);
        for (size_t i = 0; i < items && !run.first; i++)
            if (!(run.pieces[i] =
                      with_coefficients(t, p, table_new(t, show_aligned_columns, 0, NULL, 0))))
                return false;
        if (!report_progress(t, "writing", run.first, count) ||
            !parallel_for(t, NULL, items, write_piece, &run))
            return false;
        for (size_t i = 0; i < items; i++)
            if (!table_append(t, table, run.pieces[i]))
                return false;
    }
    return true;
}

static bool add_counts(task *t, termsift_table *table, const polytope *p)
{
    termsift_table *part =
        table_add_part(t, table, "counts", PART_OBJECT,
                       COLUMNS({"vertices", TERMSIFT_INTEGER}, {"facets", TERMSIFT_INTEGER},
                               {"rank", TERMSIFT_INTEGER}, {"equations", TERMSIFT_INTEGER},
                               {"inequalities", TERMSIFT_INTEGER}));
    return part &&
           table_add(t, part, (double)p->vertices.count, (double)p->facets, (double)p->span.rank,
                     (double)(p->basis.count + 1 - p->constraints.space.size),
                     (double)(p->constraints.rows.count - 1));
}

static bool add_fraction(task *t, termsift_table *table, const mpq_t value)
{
    return table_begin_text(t, table) && rational_print(t, &table->texts, value) &&
           table_end_text(t, table);
}

static bool add_reduced_basis(task *t, termsift_table *table, const polytope *p)
{
    termsift_table *part =
        with_coefficients(t, p, table_add_part(t, table, "basis", PART_ROWS, NULL, 0));
    if (!part)
        return false;
    for (size_t r = 0; r < p->basis.count; r++)
        for (size_t k = 0; echelon_leads(&p->span, r) && k < p->basis.count; k++)
            if (!add_fraction(t, part, echelon_row(&p->span, r)[k]))
                return false;
    return true;
}

termsift_table *vertex_table(task *t, const polytope *p)
{
    termsift_table *table = with_coefficients(t, p, table_new(t, show_aligned_columns, 0, NULL, 0));
    if (!table || !add_vertices(t, table, p) || !add_counts(t, table, p) ||
        !add_reduced_basis(t, table, p))
        return NULL;
    return table;
}

/* The H-representation of lrs and cdd. The equations are the first rows. */
static void show_h_representation(terminal *out, const termsift_table *table)
{
    size_t rows = termsift_table_rows(table);
    size_t columns = termsift_table_columns(table);
    size_t equations = 0;
    while (equations < rows && slice_is(text_at(table, equations, 0), "equation"))
        equations++;
    terminal_print(out, "termsift\n* columns: 1");
    for (size_t c = 2; c < columns; c++)
        terminal_print(out, " %s", termsift_table_column_name(table, c));
    terminal_print(out, "\nH-representation\nlinearity %zu", equations);
    for (size_t row = 1; row <= equations; row++)
        terminal_print(out, " %zu", row);
    terminal_print(out, "\nbegin\n%zu %zu rational\n", rows, columns - 1);
    for (size_t row = 0; row < rows; row++)
        for (size_t c = 1; c < columns; c++)
            terminal_print(out, "%s%c", text_at(table, row, c).data, c + 1 < columns ? ' ' : '\n');
    terminal_print(out, "end\n");
}

/* `row` has a constant, and a factor for each free coefficient. It is an inequality if `solved` is
 * SIZE_MAX, and otherwise the equation that gives the coefficient `solved`. */
static bool add_constraint(task *t, termsift_table *table, const polytope *p, const vector *row,
                           size_t solved)
{
    const constraints *c = &p->constraints;
    entry_view view;
    mpq_t value;
    mpq_init(value);
    mpq_set_z(value, vector_entry(row, 0, &view));
    bool ok = table_add_text(t, table, slice_of(solved == SIZE_MAX ? "inequality" : "equation")) &&
              add_fraction(t, table, value);
    for (size_t k = 0, i = 1; ok && k < p->basis.count; k++) {
        mpq_set_ui(value, 0, 1);
        if (i < c->space.size && c->free[i] == k)
            mpq_set_z(value, vector_entry(row, i++, &view));
        else if (k == solved)
            mpz_neg(mpq_numref(value), vector_entry(row, c->space.size, &view));
        ok = add_fraction(t, table, value);
    }
    mpq_clear(value);
    return ok;
}

termsift_table *constraint_table(task *t, const polytope *p)
{
    const constraints *c = &p->constraints;
    termsift_table *table = table_start(t, show_h_representation, 0, {"kind", TERMSIFT_TEXT},
                                        {"constant", TERMSIFT_TEXT});
    bool ok = with_coefficients(t, p, table) != NULL;
    for (size_t k = 0, i = 1; ok && k < p->basis.count; k++)
        if (i < c->space.size && c->free[i] == k)
            i++;
        else
            ok = add_constraint(t, table, p, c->maps[k], k);
    for (size_t r = 1; ok && r < c->rows.count; r++)
        ok = add_constraint(t, table, p, c->rows.items[r], SIZE_MAX);
    return ok ? table : NULL;
}
