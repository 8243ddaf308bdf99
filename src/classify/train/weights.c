#include "classify/train/weights.h"

#include "classify/train/training_config.h"
#include "select/classes.h"

/* As in scikit-learn, so that all classes weigh the same in sum. */
static void balance_classes(const training *tr, double *by_class)
{
    const matrix *m = &tr->matrix;
    size_t classes = strings_count(&m->class_names);
    double total = 0;
    for (size_t c = 0; c < classes; c++)
        total += by_class[c] = tr->elsewhere.documents ? tr->class_sizes[c] : 0;
    for (size_t i = 0; i < tr->whole.rows.count; i++) {
        const matrix_row *row = &m->rows.items[tr->whole.rows.items[i]];
        for (size_t c = 0; c < row->class_count; c++) {
            by_class[row->classes[c]] += row->attributes.weight;
            total += row->attributes.weight;
        }
    }
    for (size_t c = 0; c < classes; c++)
        by_class[c] = by_class[c] > 0 ? total / ((double)classes * by_class[c]) : 1;
}

static bool weigh_class(task *t, const string_list *names, const char *typed, double *by_class)
{
    const char *sign = strrchr(typed, '=');
    double weight;
    if (!sign || !parse_real(slice_trim(slice_of(sign + 1)), &weight) ||
        !(weight >= 1e-6 && weight <= 1e6))
        return fail_usage(
            t, "--class-weight takes balanced, or NAME=W with a W from 1e-6 to 1e6, not '%s'",
            shown(slice_of(typed)).text);
    const char *name = copy_text(t, slice_between(typed, sign));
    uint32_t class;
    if (!name)
        return false;
    if (strchr(name, '=') && strings_search(names, slice_trim(slice_of(name))) == NO_ID)
        return fail_usage(t, "--class-weight takes one NAME=W; repeat it for each class");
    if (!find_class(t, names, name, &class))
        return false;
    by_class[class] *= weight;
    return true;
}

bool weigh_classes(task *t, const training *tr, double *by_class)
{
    const text_list *typed = &tr->request->class_weights;
    for (size_t c = 0; c < strings_count(&tr->matrix.class_names); c++)
        by_class[c] = 1;
    for (size_t i = 0; i < typed->count; i++)
        if (!strcmp(typed->items[i], "balanced"))
            balance_classes(tr, by_class);
    for (size_t i = 0; i < typed->count; i++)
        if (strcmp(typed->items[i], "balanced") != 0 &&
            !weigh_class(t, &tr->matrix.class_names, typed->items[i], by_class))
            return false;
    return true;
}

bool training_weigh(task *t, training *tr)
{
    const matrix *m = &tr->matrix;
    double *by_class;
    float *weights;
    if (!NEW(t, by_class, strings_count(&m->class_names)) || !weigh_classes(t, tr, by_class) ||
        !NEW(t, weights, m->rows.count))
        return false;
    for (size_t r = 0; r < m->rows.count; r++) {
        const matrix_row *row = &m->rows.items[r];
        double sum = 0;
        for (size_t c = 0; c < row->class_count; c++)
            sum += by_class[row->classes[c]];
        double weight = row->attributes.weight * (row->class_count ? sum / row->class_count : 1);
        weights[r] = (float)fmin(fmax(weight, 1e-12), 1e12);
        if (weights[r] != 1)
            tr->weights = weights;
    }
    if (!tr->weights)
        release(weights);
    return true;
}

bool weigh_examples(task *t, const training *tr, const id_array *rows, examples *data)
{
    enum { AHEAD = 16 };
    if (!NEW(t, data->class_sizes, data->classes) || !NEW(t, data->class_weights, data->classes))
        return false;
    data->total_weight = 0;
    for (size_t i = 0; i < data->count; i++) {
        example *e = &data->rows[i];
        data->total_weight += e->weight = weight_of_row(tr, rows->items[i]);
        __builtin_prefetch(data->rows[MIN(i + AHEAD, data->count - 1)].classes);
        for (size_t c = 0; c < e->class_count; c++) {
            data->class_sizes[e->classes[c]]++;
            data->class_weights[e->classes[c]] += e->weight;
        }
    }
    return true;
}

double mean_held_weight(const training *tr)
{
    double sum = 0;
    for (size_t i = 0; i < tr->held.count; i++)
        sum += weight_of_row(tr, tr->held.items[i]);
    return sum / (double)tr->held.count;
}
