#include "axioms/polytope/simplex.h"

static bool replace(vector_space *s, vector **place, vector *v)
{
    if (!v)
        return false;
    vector_free(s, *place);
    *place = v;
    return true;
}

/* Makes `entering` the row of the ray at `place`. That ray must not be 0 on it. */
static bool pivot(task *t, vector_space *s, const vector_array *rows, simplex *x, size_t place,
                  size_t entering)
{
    const vector *row = rows->items[entering];
    vector **ray = &x->rays[place];
    if (vector_side(s, row, *ray) < 0 && !replace(s, ray, vector_negated(t, s, *ray)))
        return false;
    for (size_t i = 0; i < s->size; i++)
        if (i != place && !replace(s, &x->rays[i], vector_intersect(t, s, row, *ray, x->rays[i])))
            return false;
    x->rows[place] = entering;
    return report_progress(t, "bounding", 0, 0);
}

bool simplex_begin(task *t, vector_space *s, const vector_array *rows, simplex *out)
{
    *out = (simplex){0};
    if (!NEW(t, out->rays, s->size) || !NEW(t, out->rows, s->size))
        return false;
    for (size_t i = 0; i < s->size; i++) {
        for (size_t j = 0; j < s->size; j++)
            mpz_set_ui(s->entries[j], i == j);
        if (!(out->rays[i] = vector_new(t, s, s->size)))
            return false;
    }
    for (size_t r = 0; r < rows->count; r++)
        for (size_t i = out->rank; i < s->size; i++) {
            vector *ray = out->rays[i];
            if (!vector_side(s, rows->items[r], ray))
                continue;
            out->rays[i] = out->rays[out->rank];
            out->rays[out->rank] = ray;
            if (!pivot(t, s, rows, out, out->rank++, r))
                return false;
            break;
        }
    return true;
}

/* Sets `found` if goal . z > 0 for some z of the cone. This is the proof of Farkas's lemma by
 * pivoting, which ends because both choices take the lowest row (Bland's rule). */
static bool can_be_positive(task *t, vector_space *s, const vector_array *rows, simplex *x,
                            const vector *goal, bool *found)
{
    for (;;) {
        size_t place = SIZE_MAX;
        for (size_t i = 0; i < x->rank; i++)
            if ((place == SIZE_MAX || x->rows[i] < x->rows[place]) &&
                vector_side(s, goal, x->rays[i]) > 0)
                place = i;
        if (!(*found = place != SIZE_MAX))
            return true;
        size_t violated = 0;
        while (violated < rows->count && vector_side(s, rows->items[violated], x->rays[place]) >= 0)
            violated++;
        if (violated == rows->count)
            return true;
        if (!pivot(t, s, rows, x, place, violated))
            return false;
    }
}

static vector *sum_of(task *t, vector_space *s, const vector_array *rows)
{
    entry_view view;
    for (size_t i = 0; i < s->size; i++) {
        mpz_set_ui(s->entries[i], 0);
        for (size_t r = 0; r < rows->count; r++)
            mpz_add(s->entries[i], s->entries[i], vector_entry(rows->items[r], i, &view));
    }
    return vector_new(t, s, s->size);
}

bool find_extent(task *t, vector_space *s, const vector_array *rows, extent *out)
{
    simplex x;
    bool found;
    if (!simplex_begin(t, s, rows, &x) || !can_be_positive(t, s, rows, &x, rows->items[0], &found))
        return false;
    *out = found ? EXTENT_UNBOUNDED : EXTENT_EMPTY;
    if (!found || x.rank < s->size)
        return true;

    /* An unbounded direction has z[0] = 0, so add -z[0] >= 0; and it is positive on some row. */
    vector_array recession = {0};
    vector *sum = sum_of(t, s, rows);
    vector *negated = vector_negated(t, s, rows->items[0]);
    if (!sum || !negated || !array_push(t, &recession, negated))
        return false;
    for (size_t r = 0; r < rows->count; r++)
        if (!array_push(t, &recession, rows->items[r]))
            return false;
    if (!simplex_begin(t, s, &recession, &x) || !can_be_positive(t, s, &recession, &x, sum, &found))
        return false;
    *out = found ? EXTENT_UNBOUNDED : EXTENT_BOUNDED;
    array_release(&recession);
    return true;
}
