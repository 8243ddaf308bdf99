/* Nearest neighbours. The examples themselves are the units, and each votes for its classes. */
#include "learn/learner.h"

static bool fit_knn(task *t, const examples *data, const termsift_options *o, predictor *p)
{
    sparse_vector *vectors;
    sparse_vector *members;
    matrix_entry **ends;
    if (!predictor_begin(t, p, data->classes, false) || !NEW(t, vectors, data->count) ||
        !NEW(t, members, data->classes) || !NEW(t, ends, data->classes))
        return false;
    p->kind = UNITS_NEIGHBOURS;
    p->order = (uint32_t)o->neighbours;
    for (size_t c = 0; c < data->classes; c++) {
        if (!NEW(t, ends[c], data->class_sizes[c]))
            return false;
        members[c] = (sparse_vector){ends[c], data->class_sizes[c]};
    }
    for (uint32_t i = 0; i < data->count; i++) {
        vectors[i] = data->rows[i].x;
        for (size_t c = 0; c < data->rows[i].class_count; c++)
            *ends[data->rows[i].classes[c]]++ = (matrix_entry){i, 1};
    }
    return weight_table_from_columns(t, vectors, data->count, data->features, &p->weights) &&
           weight_table_from_columns(t, members, data->classes, data->count, &p->votes);
}

const learner knn_learner = {.name = "knn",
                             .fit = fit_knn,
                             .settings = "neighbours",
                             .defaults = (const char *const[]){"weighting", "ltc", NULL},
                             .traits = LEARNER_DESCRIBES_CLASSES | LEARNER_NEEDS_COSINES,
                             .slope = 6,
                             .midpoint = 0.5F};
