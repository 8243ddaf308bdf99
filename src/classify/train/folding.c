#include "classify/train/folding.h"

#include "base/threads.h"

enum { ROWS_A_PIECE = 256 };

typedef struct folder {
    weighted_vector lent;
    double *sums; /* by output */
} folder;

typedef struct folding_run {
    const feature_block *block;
    const weight_table *from;
    weight_table *to;
    size_t own_terms; /* those that training saw */
    term_links links;
    folder *workers;
} folding_run;

static bool add_vector_words(task *t, feature_block *b)
{
    size_t own = strings_count(&b->terms.list);
    buffer term = {0};
    for (size_t field = 0; field < field_count_of(b); field++)
        for (size_t i = 0; i < strings_count(&b->vectors->words.list); i++) {
            term.count = 0;
            if ((strings_count(&b->settings.fields) &&
                 !buffer_print(t, &term, "%s:", strings_at(&b->settings.fields, field).data)) ||
                !buffer_append(t, &term, strings_at(&b->vectors->words.list, i)) ||
                !string_set_add(t, &b->terms, buffer_slice(&term), &(uint32_t){0}))
                return false;
        }
    double *own_factors = b->factors;
    if (own_factors && !NEW(t, b->factors, strings_count(&b->terms.list)))
        return false;
    for (size_t i = 0; own_factors && i < strings_count(&b->terms.list); i++)
        b->factors[i] = i < own ? own_factors[i] : b->unknown_factor;
    release(own_factors);
    return true;
}

static bool is_lent_to(const folding_run *run, size_t id)
{
    const term_link *link = &run->links.all.items[id];
    return link->piece_count || link->vector != NO_ID;
}

static size_t row_size(const weight_table *table, size_t row)
{
    return table->starts[row + 1] - table->starts[row];
}

/* The groups of pieces keep their rows, and the vectors' dimensions lose theirs. */
static bool lay_out_rows(task *t, folding_run *run)
{
    const feature_block *b = run->block;
    size_t groups = b->pieces.groups.count;
    weight_table *to = run->to;
    *to = (weight_table){.rows = groups + strings_count(&b->terms.list),
                         .columns = run->from->columns};
    if (!NEW(t, to->starts, to->rows + 1))
        return false;
    for (size_t row = 0; row < to->rows; row++)
        to->starts[row + 1] =
            to->starts[row] + (row < groups ? row_size(run->from, row)
                               : is_lent_to(run, row - groups)
                                   ? to->columns
                                   : row_size(run->from, b->first + row - groups));
    return NEW(t, to->cells, to->starts[to->rows]);
}

static bool fold_rows(void *context, task *t, size_t worker, size_t piece)
{
    const folding_run *run = context;
    const feature_block *b = run->block;
    size_t groups = b->pieces.groups.count;
    size_t outputs = run->to->columns;
    folder *own = &run->workers[worker];
    if (!own->sums && !NEW(t, own->sums, outputs))
        return false;
    for (size_t row = piece * ROWS_A_PIECE; row < MIN((piece + 1) * ROWS_A_PIECE, run->to->rows);
         row++) {
        weight_cell *cells = run->to->cells + run->to->starts[row];
        size_t old_row = row < groups ? row : b->first + row - groups;
        if (row < groups || !is_lent_to(run, row - groups)) {
            memcpy(cells, run->from->cells + run->from->starts[old_row],
                   row_size(run->to, row) * sizeof *cells);
            continue;
        }
        if (!weigh_lent(t, b, &run->links, (uint32_t)(row - groups), &own->lent))
            return false;
        memset(own->sums, 0, outputs * sizeof *own->sums);
        add_weighted_rows(t->job->kernels, run->from, vector_of(&own->lent.entries), own->sums);
        if (row - groups < run->own_terms)
            add_weights(run->from, old_row, 1, own->sums);
        for (size_t i = 0; i < outputs; i++)
            cells[i].weight = (float)own->sums[i];
    }
    return true;
}

bool fold_weights(task *t, classifier *c)
{
    feature_block *b = &c->block;
    weight_table from = c->predictor.weights;
    folding_run run = {.block = b,
                       .from = &from,
                       .to = &c->predictor.weights,
                       .own_terms = strings_count(&b->terms.list)};
    if ((b->vectors && !add_vector_words(t, b)) ||
        !link_own_terms(t, b, term_count_of(b), &run.links) || !lay_out_rows(t, &run) ||
        !NEW(t, run.workers, t->threads) ||
        !parallel_for(t, "folding", (run.to->rows + ROWS_A_PIECE - 1) / ROWS_A_PIECE, fold_rows,
                      &run))
        return false;
    release(from.starts);
    release(from.cells);
    array_release(&run.links.pieces);
    c->predictor.features = run.to->rows;
    b->first = (uint32_t)b->pieces.groups.count;
    b->vectors = NULL;
    b->is_folded = true;
    return true;
}
