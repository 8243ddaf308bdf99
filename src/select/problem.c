#include "select/problem.h"

/* Adds the row to the totals if `sign` is 1, and subtracts it if `sign` is -1. */
static void add_row(const matrix *m, const matrix_row *row, int sign, term_count *totals)
{
    bool are_counts = !m->settings.is_vectors;
    for (const matrix_entry *e = row->entries, *end = e + row->entry_count; e < end; e++) {
        uint64_t tokens = are_counts ? (uint64_t)(int64_t)e->value : tokens_of_value(e->value);
        totals[e->term].documents += (uint32_t)sign;
        totals[e->term].tokens += (uint64_t)sign * tokens;
    }
}

static void add_rows(const matrix *m, const uint32_t *rows, size_t count, term_count *totals)
{
    for (size_t i = 0; i < count; i++) {
        prefetch_rows(m, rows, count, i);
        add_row(m, &m->rows.items[rows[i]], 1, totals);
    }
}

static bool mark_sides(task *t, problem *p)
{
    p->side_of.count = 0;
    if (!array_extend(t, &p->side_of, p->dataset->matrix.rows.count))
        return false;
    for (size_t i = 0; i < p->sides->rows.count; i++)
        p->side_of.items[p->sides->rows.items[i]] = i < p->sides->T ? SIDE_CLASS : SIDE_REST;
    return true;
}

/* Turns the class's totals into those of both sides: by adding the rest's rows, or, if that is more
 * work, by subtracting the rows on neither side from the totals of the whole matrix. */
static bool complete_totals(task *t, problem *p)
{
    const dataset *d = p->dataset;
    const sides *s = p->sides;
    if (rest_size(s) <= d->matrix.rows.count - s->rows.count) {
        add_rows(&d->matrix, s->rows.items + s->T, rest_size(s), p->totals.items);
        return true;
    }
    if (!mark_sides(t, p))
        return false;
    for (uint32_t term = 0; term < p->totals.count; term++)
        p->totals.items[term] =
            (term_count){term, d->counts.term_documents[term], d->counts.term_tokens[term]};
    for (size_t r = 0; r < d->matrix.rows.count; r++)
        if (p->side_of.items[r] == SIDE_NONE)
            add_row(&d->matrix, &d->matrix.rows.items[r], -1, p->totals.items);
    array_release(&p->side_of);
    return true;
}

static bool number_terms(task *t, problem *p, const bool *is_allowed)
{
    const string_list *all = &p->dataset->matrix.terms;
    counts *c = &p->counts;
    p->matrix_term.count = 0;
    strings_clear(&c->terms);
    for (uint32_t term = 0; term < strings_count(all); term++) {
        bool is_kept = p->totals.items[term].documents && (!is_allowed || is_allowed[term]);
        p->term_of.items[term] = is_kept ? (uint32_t)p->matrix_term.count : NO_ID;
        if (is_kept && (!array_push(t, &p->matrix_term, term) ||
                        !strings_add(t, &c->terms, strings_at(all, term))))
            return false;
    }
    release(c->term_documents);
    release(c->term_tokens);
    c->term_tokens = NULL;
    if (!NEW(t, c->term_documents, problem_terms(p)) || !NEW(t, c->term_tokens, problem_terms(p)))
        return false;
    for (size_t term = 0; term < problem_terms(p); term++) {
        c->term_documents[term] = p->totals.items[p->matrix_term.items[term]].documents;
        c->term_tokens[term] = p->totals.items[p->matrix_term.items[term]].tokens;
    }
    return true;
}

bool problem_make(task *t, problem *p, const dataset *d, const sides *s, const bool *is_allowed)
{
    size_t all = strings_count(&d->matrix.terms);
    p->dataset = d;
    p->sides = s;
    p->index = &d->weights;
    p->has_incidence = p->has_weights = false;
    p->totals.count = p->class.terms.count = 0;
    p->class.documents = s->T;
    p->counts.documents = s->rows.count;
    p->counts.classes = &p->class;
    if (!array_extend(t, &p->totals, all) || !array_extend(t, &p->term_of, all))
        return false;
    add_rows(&d->matrix, s->rows.items, s->T, p->totals.items);
    for (uint32_t term = 0; term < all; term++) {
        term_count count = p->totals.items[term];
        if (count.documents && (!is_allowed || is_allowed[term]) &&
            !array_push(t, &p->class.terms, (term_count){term, count.documents, count.tokens}))
            return false;
    }
    if (!complete_totals(t, p) || !number_terms(t, p, is_allowed))
        return false;
    for (size_t i = 0; i < p->class.terms.count; i++)
        p->class.terms.items[i].term = p->term_of.items[p->class.terms.items[i].term];
    bands_release(&p->bands);
    unsigned unit = d->settings->unit == UNIT_TOKENS ? UNIT_TOKENS : UNIT_DOCUMENTS;
    return bands_make(t, &p->counts, d->settings, unit, &p->bands);
}

void problem_release(problem *p)
{
    strings_release(&p->counts.terms);
    release(p->counts.term_documents);
    release(p->counts.term_tokens);
    array_release(&p->class.terms);
    bands_release(&p->bands);
    array_release(&p->term_of);
    array_release(&p->matrix_term);
    incidence_release(&p->incidence);
    array_release(&p->runs);
    array_release(&p->side_of);
    array_release(&p->cache_slot);
    array_release(&p->cache);
    array_release(&p->totals);
    *p = (problem){0};
}

/* A problem indexes nearly all documents anew, in about half as much memory as the dataset has. So
 * four take at most twice the memory of two, and more run only if --max-memory leaves ample room.
 */
size_t make_room_for_problems(task *t)
{
    return_freed_memory(t);
    uint64_t affordable = t->job->granted_memory / (2 * t->memory->budget->used);
    return (size_t)MIN(t->threads, MAX(affordable, 4));
}

bool problem_project(task *t, const problem *p, const sides *s, incidence *in)
{
    return incidence_make(t, &p->dataset->matrix, s, p->term_of.items, problem_terms(p), in);
}

bool problem_project_some(task *t, const problem *p, const sides *s, const id_array *terms,
                          incidence *in)
{
    uint32_t *term_of;
    if (!NEW(t, term_of, p->term_of.count))
        return false;
    memset(term_of, 0xFF, p->term_of.count * sizeof *term_of);
    for (size_t i = 0; i < terms->count; i++)
        term_of[p->matrix_term.items[terms->items[i]]] = terms->items[i];
    bool ok = incidence_make(t, &p->dataset->matrix, s, term_of, problem_terms(p), in);
    release(term_of);
    return ok;
}

bool problem_need_incidence(task *t, problem *p, bool any_sign)
{
    if (p->has_incidence && (p->has_rest_terms || !any_sign))
        return true;
    p->has_rest_terms = any_sign;
    if (any_sign)
        return p->has_incidence = problem_project(t, p, p->sides, &p->incidence);
    id_array class_terms = {0};
    for (size_t i = 0; i < p->class.terms.count; i++)
        if (!array_push(t, &class_terms, p->class.terms.items[i].term))
            return false;
    p->has_incidence = problem_project_some(t, p, p->sides, &class_terms, &p->incidence);
    array_release(&class_terms);
    return p->has_incidence;
}

/* Writes the term's runs of equal weight in rising order, and returns their end. The run of zeros
 * is written first, and then moved past any negative weights, which only vector input has. */
static weight_run *make_runs(const problem *p, uint32_t term, weight_run *runs)
{
    const size_t *start = &p->index->starts[p->matrix_term.items[term]];
    const uint32_t *rows = p->index->rows;
    const double *weights = p->index->weights;
    const uint8_t *side_of = p->side_of.items;
    weight_run *last = runs;
    weight_run run = {0};
    side_counts all = {0, 0};
    /* A run is written again as it grows, since a branch on its end could not be predicted. */
    for (size_t i = start[0], end = start[1]; i < end; i++) {
        uint8_t side = weights[i] != 0 ? side_of[rows[i]] : SIDE_NONE;
        if (side == SIDE_NONE)
            continue;
        uint32_t goes_on = weights[i] == run.weight;
        last += !goes_on;
        *last = run = (weight_run){weights[i], goes_on * run.in_class + (side == SIDE_CLASS),
                                   goes_on * run.in_rest + (side == SIDE_REST)};
        all = (side_counts){all.a + (side == SIDE_CLASS), all.b + (side == SIDE_REST)};
    }
    weight_run *end = last + 1;
    weight_run *zeros = runs;
    *zeros = (weight_run){0, p->sides->T - all.a, rest_size(p->sides) - all.b};
    for (; zeros + 1 < end && zeros[1].weight < 0; zeros++) {
        weight_run moved = zeros[0];
        zeros[0] = zeros[1];
        zeros[1] = moved;
    }
    return end;
}

bool problem_need_weights(task *t, problem *p)
{
    if (p->has_weights)
        return true;
    bool caches = p->dataset->lnc_scores > 1;
    size_t max_runs = p->sides->rows.count + 1;
    for (size_t term = 0; term < problem_terms(p) && caches; term++)
        max_runs += p->counts.term_documents[term] + 1;
    size_t slots = caches ? problem_terms(p) : 0;
    p->cache_slot.count = p->cache.count = p->runs.count = 0;
    p->has_weights = mark_sides(t, p) && array_extend(t, &p->cache_slot, slots) &&
                     array_reserve(t, &p->cache, slots + 1) && array_reserve(t, &p->runs, max_runs);
    return p->has_weights;
}

const term_weights *problem_weights(problem *p, uint32_t term)
{
    bool caches = p->cache_slot.count;
    if (caches && p->cache_slot.items[term])
        return &p->cache.items[p->cache_slot.items[term] - 1].weights;
    cached_weights *w = &p->cache.items[p->cache.count];
    weight_run *runs = p->runs.items + p->runs.count;
    size_t count = (size_t)(make_runs(p, term, runs) - runs);
    *w = (cached_weights){.weights = {runs, count, p->sides->T, rest_size(p->sides), &w->summary}};
    if (caches) {
        p->runs.count += count;
        p->cache_slot.items[term] = (uint32_t)++p->cache.count;
    }
    return &w->weights;
}
