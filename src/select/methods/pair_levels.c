#include "select/methods/pair_levels.h"

const incidence *pair_documents(task *t, const selector *s)
{
    const problem *p = s->problem;
    if (s->groups.T * s->groups.F <= s->settings->max_pairs)
        return &p->incidence;
    sides sample = {0};
    incidence *in;
    if (!sides_sample_pairs(t, p->sides, random_branch(s->random, 0), s->settings->max_pairs,
                            &sample))
        return NULL;
    /* Without -k, the list would run through the vocabulary for pairs that are not sampled. */
    if (s->k == SIZE_MAX &&
        (1 - s->settings->until_separated) * sample.T * rest_size(&sample) < 1) {
        set_error(
            t, TERMSIFT_ERROR_DATA,
            "a sample within --max-pairs is too small to reach this --until-separated; raise "
            "--max-pairs, give -k, or use --method pairs:theta, which needs no sample for it");
        return NULL;
    }
    return NEW(t, in, 1) && problem_project(t, p, &sample, in) ? in : NULL;
}

bool order_for_pairs(task *t, selector *s, bool is_difference)
{
    scorer by;
    scorer_find(slice_of(is_difference ? "mu4" : "mu8"), s->settings->smoothing, &by);
    return selector_order_candidates(t, s, &by);
}

static void load_documents(table_lines *lines, const uint32_t *line_of, const uint32_t *documents,
                           size_t count)
{
    uint32_t *with = lines->with;
    uint32_t *touched = lines->touched.items;
    for (size_t i = 0; i < lines->touched.count; i++)
        with[touched[i]] = 0;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t line = touched[found] = line_of[documents[i]];
        found += !with[line]++;
    }
    lines->touched.count = found;
}

void pair_levels_load_term(pair_levels *p, uint32_t term)
{
    id_span with = documents_with(p->in, term);
    size_t a = p->in->in_class.items[term];
    load_documents(&p->columns, p->line_of, with.ids, a);
    load_documents(&p->rows, p->line_of, with.ids + a, with.count - a);
}

id_span untouched_lines(pair_levels *p, const table_lines *lines)
{
    size_t count = 0;
    for (uint32_t line = 0; line < lines->count; line++) {
        p->scratch.items[count] = line;
        count += !lines->with[line];
    }
    return (id_span){p->scratch.items, count};
}

static void add_to_differences(pair_levels *p, uint32_t term)
{
    id_span with = documents_with(p->in, term);
    for (size_t i = 0; i < with.count; i++) {
        table_lines *lines = with.ids[i] < p->in->T ? &p->columns : &p->rows;
        uint32_t line = ++p->line_of[with.ids[i]];
        lines->sizes[line - 1]--;
        lines->sizes[line]++;
        lines->count = MAX(lines->count, line + 1);
    }
    uint64_t *histogram = memset(p->histogram.items, 0, p->histogram.count * sizeof *histogram);
    for (size_t row = 0; row < p->rows.count; row++)
        for (size_t column = 0; column < p->columns.count && p->rows.sizes[row]; column++)
            histogram[(size_t)p->max_level + column - row] +=
                (uint64_t)p->rows.sizes[row] * p->columns.sizes[column];
}

/* Gives the documents with the loaded term rows of their own, and leaves `with` set for those. */
static void split_rows(pair_levels *p, uint32_t term)
{
    table_lines *rows = &p->rows;
    uint32_t *moved_to = p->scratch.items;
    for (uint32_t *row = rows->touched.items; row < rows->touched.items + rows->touched.count;
         row++) {
        uint32_t from = *row;
        if (rows->with[from] < rows->sizes[from]) {
            *row = (uint32_t)rows->count++;
            rows->sizes[from] -= rows->sizes[*row] = rows->with[*row] = rows->with[from];
            rows->with[from] = 0;
            memcpy(p->levels + (size_t)*row * p->in->T, levels_of(p, from),
                   p->in->T * sizeof *p->levels);
        }
        moved_to[from] = *row;
    }
    id_span with = documents_with(p->in, term);
    for (size_t i = p->in->in_class.items[term]; i < with.count; i++)
        p->line_of[with.ids[i]] = moved_to[p->line_of[with.ids[i]]];
}

static void raise_levels(pair_levels *p, id_span rows, id_span columns)
{
    size_t T = p->in->T;
    uint32_t *reached = p->reached.items;
    for (const uint32_t *row = rows.ids; row < rows.ids + rows.count; row++) {
        int32_t *levels = p->levels + *row * T;
        uint32_t documents = p->rows.sizes[*row];
        for (size_t i = 0; i < columns.count; i++) {
            size_t u = columns.ids[i];
            reached[(size_t)++levels[u] * T + u] += documents;
        }
    }
}

/* Visits only the pairs that the term separates. */
static bool add_to_distances(task *t, pair_levels *p, uint32_t term)
{
    if (!array_extend(t, &p->reached, (p->top_distance + 3) * p->in->T))
        return false;
    pair_levels_load_term(p, term);
    split_rows(p, term);
    raise_levels(p, touched_lines(&p->rows), untouched_lines(p, &p->columns));
    raise_levels(p, untouched_lines(p, &p->rows), touched_lines(&p->columns));
    uint64_t *histogram = memset(p->histogram.items, 0, p->histogram.count * sizeof *histogram);
    histogram += p->max_level;
    for (size_t level = 0; level <= p->top_distance + 1; level++)
        for (size_t u = 0; u < p->in->T; u++)
            histogram[level] += column_pairs_at(p, u, level);
    p->top_distance += histogram[p->top_distance + 1] > 0;
    return true;
}

static bool add_term(task *t, pair_levels *p, uint32_t term)
{
    size_t span = 2 * (size_t)++p->max_level + 1;
    if (!array_extend(t, &p->histogram, span))
        return false;
    if (!p->is_difference)
        return add_to_distances(t, p, term);
    add_to_differences(p, term);
    return true;
}

/* At first all documents are in line 0. */
static bool begin_lines(task *t, table_lines *lines, uint32_t documents, size_t most)
{
    if (!NEW(t, lines->sizes, most) || !NEW(t, lines->with, most) ||
        !array_reserve(t, &lines->touched, most + 1))
        return false;
    lines->count = 1;
    lines->sizes[0] = documents;
    return true;
}

static bool begin(task *t, pair_levels *p, size_t steps)
{
    size_t T = p->in->T;
    size_t F = p->in->F;
    size_t most = p->is_difference ? steps + 1 : MAX(T, F);
    if (!begin_lines(t, &p->rows, p->in->F, most) || !begin_lines(t, &p->columns, p->in->T, most) ||
        !array_reserve(t, &p->scratch, most + 1) || !NEW(t, p->line_of, T + F) ||
        !NEW(t, p->levels, p->is_difference ? 2 * steps + 1 : F * T) ||
        !array_push(t, &p->histogram, (uint64_t)T * F))
        return false;
    if (p->is_difference) {
        p->levels += steps;
        for (int32_t level = -(int32_t)steps; level <= (int32_t)steps; level++)
            p->levels[level] = level;
        return true;
    }
    p->columns.count = T;
    if (!array_extend(t, &p->reached, 2 * T))
        return false;
    for (uint32_t u = 0; u < T; u++) {
        p->columns.sizes[p->line_of[u] = u] = 1;
        p->reached.items[u] = p->in->F;
    }
    return true;
}

bool choose_by_pairs(task *t, selector *s, const pair_objective *objective)
{
    pair_levels p = {.in = pair_documents(t, s), .is_difference = objective->is_difference};
    if (!p.in || !order_for_pairs(t, s, p.is_difference) ||
        !begin(t, &p, MIN(s->k, s->candidates.count)))
        return false;
    p.order = s->candidates;
    while (s->chosen.count < p.order.count && !selector_is_done(s)) {
        size_t index;
        if (!objective->find_best(t, objective->state, &p, &index))
            return false;
        uint32_t term = p.order.items[index];
        p.order.items[index] = NO_ID;
        if (!add_term(t, &p, term) ||
            !selector_choose(t, s, term, objective->value(objective->state, &p)))
            return false;
    }
    return true;
}
