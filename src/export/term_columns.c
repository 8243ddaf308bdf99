#include "export/term_columns.h"

#include "base/threads.h"
#include "table/terminal.h"

#include <inttypes.h>
#include <math.h>

enum { CHUNK_ROWS = 256 };

static bool make_pieces(task *t, feature_block *b, const double *idf, uint64_t documents)
{
    id_array all = {0};
    id_array frequencies = {0};
    for (uint32_t id = 0; id < term_count_of(b); id++) {
        double frequency = round((double)documents * exp(-fmax(idf[id], 0)));
        if (!array_push(t, &all, id) || !array_push(t, &frequencies, (uint32_t)fmax(frequency, 1)))
            return false;
    }
    return piece_table_make(t, &b->settings, &b->terms.list, &all, &frequencies, documents,
                            &b->pieces);
}

bool term_columns_complete(task *t, feature_block *b, const double *idf, uint64_t documents)
{
    bool has_factors = b->weighting.rarity == 't';
    b->factors = has_factors ? (double *)idf : NULL;
    b->unknown_factor = has_factors ? 0 : 1; /* a new word is as rare as the rarest */
    for (size_t id = 0; has_factors && id < term_count_of(b); id++)
        b->unknown_factor = fmaxf(b->unknown_factor, (float)idf[id]);
    if (has_pieces(b) && !make_pieces(t, b, idf, documents))
        return false;
    b->first = (uint32_t)(b->pieces.groups.count +
                          (b->vectors ? b->vectors->dimensions * field_count_of(b) : 0));
    return true;
}

typedef struct row_weigher {
    weighted_vector vector;
    keyed_array order;
} row_weigher;

typedef struct block_rows {
    const feature_block *block;
    const matrix *matrix;
    term_links links;
    row_weigher *workers;
    entry_array *chunks; /* their rows' entries, by column */
    uint64_t *sizes;     /* by row */
} block_rows;

static bool append_by_column(task *t, const feature_block *b, row_weigher *w, entry_array *out)
{
    const entry_array *entries = &w->vector.entries;
    w->order.count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        uint32_t id = entries->items[i].term;
        uint64_t column = id < b->first ? term_count_of(b) + id : id - b->first;
        if (entries->items[i].value != 0 && !array_push(t, &w->order, (keyed){column, i}))
            return false;
    }
    if (!keyed_array_sort(t, &w->order) || !array_reserve(t, out, out->count + w->order.count))
        return false;
    for (size_t i = 0; i < w->order.count; i++)
        out->items[out->count++] = (matrix_entry){(uint32_t)w->order.items[i].key,
                                                  entries->items[w->order.items[i].value].value};
    return true;
}

static bool weigh_chunk(void *context, task *t, size_t worker, size_t chunk)
{
    const block_rows *all = context;
    row_weigher *own = &all->workers[worker];
    size_t end = MIN((chunk + 1) * CHUNK_ROWS, all->matrix->rows.count);
    for (size_t r = chunk * CHUNK_ROWS; r < end; r++) {
        if (!weigh_terms(t, all->block, &all->links, terms_of_row(&all->matrix->rows.items[r]),
                         &own->vector) ||
            !append_by_column(t, all->block, own, &all->chunks[chunk]))
            return false;
        all->sizes[r] = own->order.count;
    }
    return true;
}

static bool join_chunks(task *t, entry_array *chunks, size_t count, sparse_rows *rows)
{
    for (size_t r = 0; r < rows->count; r++)
        rows->starts[r + 1] += rows->starts[r];
    if (!NEW(t, rows->columns, rows->starts[rows->count]) ||
        !NEW(t, rows->values, rows->starts[rows->count]))
        return false;
    for (size_t c = 0, at = 0; c < count; c++) {
        for (size_t i = 0; i < chunks[c].count; i++, at++) {
            rows->columns[at] = chunks[c].items[i].term;
            rows->values[at] = chunks[c].items[i].value;
        }
        array_release(&chunks[c]);
    }
    return true;
}

bool term_columns_rows(task *t, const feature_block *b, const matrix *m, sparse_rows *rows)
{
    if (is_one_block(b)) /* which is weighted in double precision */
        return sparse_rows_make(t, m, &b->terms, b->factors, b->weighting, rows);
    size_t chunks = (m->rows.count + CHUNK_ROWS - 1) / CHUNK_ROWS;
    block_rows all = {.block = b, .matrix = m};
    *rows = (sparse_rows){.count = m->rows.count};
    if (!NEW(t, rows->starts, rows->count + 1) || !NEW(t, all.workers, t->threads) ||
        !NEW(t, all.chunks, chunks))
        return false;
    all.sizes = rows->starts + 1;
    return extend_id_map(t, &all.links.id_of, &m->terms, &b->terms) &&
           link_terms(t, b, &m->terms, &all.links) &&
           parallel_for(t, "weighting", chunks, weigh_chunk, &all) &&
           join_chunks(t, all.chunks, chunks, rows);
}

typedef struct column_namer {
    const feature_block *block;
    termsift_table *table;
    string_set taken;
    buffer name;
} column_namer;

/* The name has a ~ in front, or as many as it takes to differ from all others. An _ stands for the
 * end of a word. */
static bool add_lent_column(task *t, column_namer *n, term_parts parts, double idf)
{
    for (size_t signs = 1;; signs++) {
        n->name.count = 0;
        bool ok = buffer_append(t, &n->name, parts.tag);
        for (size_t i = 0; ok && i < signs; i++)
            ok = array_push(t, &n->name, '~');
        for (size_t i = 0; ok && i < parts.text.size; i++)
            ok = array_push(t, &n->name,
                            (char)(parts.text.data[i] == ' ' ? '_' : parts.text.data[i]));
        if (!ok)
            return false;
        slice name = {n->name.items, n->name.count};
        if (string_set_find(&n->block->terms, name) == NO_ID &&
            string_set_find(&n->taken, name) == NO_ID)
            return string_set_add(t, &n->taken, name, &(uint32_t){0}) &&
                   table_add_text(t, n->table, name) && table_add(t, n->table, idf);
    }
}

/* A group goes by its longest piece. */
static bool add_piece_columns(task *t, column_namer *n)
{
    const piece_table *pieces = &n->block->pieces;
    slice *longest;
    if (!NEW(t, longest, pieces->groups.count))
        return false;
    for (size_t i = 0; i < pieces->group_of.count; i++) {
        slice piece = strings_at(&pieces->pieces.list, i);
        if (piece.size > longest[pieces->group_of.items[i]].size)
            longest[pieces->group_of.items[i]] = piece;
    }
    for (size_t g = 0; g < pieces->groups.count; g++)
        if (!add_lent_column(t, n, parts_of_term(&n->block->settings, longest[g]),
                             pieces->groups.items[g].rarity))
            return false;
    return true;
}

static bool add_vector_columns(task *t, column_namer *n)
{
    const feature_block *b = n->block;
    const string_list *fields = &b->settings.fields;
    buffer name = {0};
    for (size_t field = 0; b->vectors && field < field_count_of(b); field++)
        for (size_t i = 0; i < b->vectors->dimensions; i++, name.count = 0)
            if ((strings_count(fields) &&
                 !buffer_print(t, &name, "%s:", strings_at(fields, field).data)) ||
                !buffer_print(t, &name, "dimension %zu", i + 1) ||
                !add_lent_column(t, n, parts_of_term(&b->settings, buffer_slice(&name)), 1))
                return false;
    return true;
}

static bool add_parts(task *t, termsift_table *table, const feature_block *b, uint64_t documents)
{
    buffer digits = {0}; /* a number in a table has only 53 bits */
    termsift_table *part =
        table_add_part(t, table, "totals", PART_KEYS,
                       COLUMNS({"terms", TERMSIFT_INTEGER}, {"documents", TERMSIFT_INTEGER},
                               {"stemmer_version", TERMSIFT_TEXT}));
    if (!part || !table_add(t, part, (double)term_count_of(b), (double)documents) ||
        !buffer_print(t, &digits, "%" PRIu64, b->settings.stemmer_version) ||
        !table_add_text(t, part, buffer_slice(&digits)))
        return false;
    part = table_add_part(t, table, "fields", PART_ROWS, COLUMNS({"field", TERMSIFT_TEXT}));
    for (size_t i = 0; part && i < strings_count(&b->settings.fields); i++)
        if (!table_add_text(t, part, strings_at(&b->settings.fields, i)))
            return false;
    return part != NULL;
}

termsift_table *term_columns_table(task *t, const feature_block *b, const double *idf,
                                   uint64_t documents)
{
    termsift_table *table =
        table_start(t, show_aligned_columns, 0, {"term", TERMSIFT_TEXT}, {"idf", TERMSIFT_REAL});
    for (size_t id = 0; table && id < term_count_of(b); id++)
        if (!table_add_text(t, table, term_name(b, id)) ||
            !table_add(t, table, idf ? idf[id] : NAN))
            return NULL;
    column_namer namer = {.block = b, .table = table};
    return table && add_piece_columns(t, &namer) && add_vector_columns(t, &namer) &&
                   add_parts(t, table, b, documents)
               ? table
               : NULL;
}
