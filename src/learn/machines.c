#include "learn/machines.h"

#include <math.h>

/* At a balance of 1 these are scikit-learn's "balanced" weights. */
static machine machine_of(const examples *data, const termsift_options *o, uint32_t positive,
                          uint32_t negative)
{
    double T = fmax(data->class_sizes[positive], 1);
    double F = fmax(negative == NO_ID ? (double)data->count - T : data->class_sizes[negative], 1);
    return (machine){positive, negative, (float)(o->cost * pow((T + F) / (2 * T), o->balance)),
                     (float)(o->cost * pow((T + F) / (2 * F), o->balance))};
}

machine *machines_plan(task *t, const examples *data, const termsift_options *o, predictor *p)
{
    bool by_pairs = !data->is_multilabel && (o->multiclass == MULTICLASS_OVO || data->classes == 2);
    machine *machines;
    if (!predictor_begin(t, p, data->classes, by_pairs) || !NEW(t, machines, p->machines))
        return NULL;
    for (uint32_t c = 0; c < data->classes; c++) {
        if (!by_pairs)
            machines[c] = machine_of(data, o, c, NO_ID);
        for (uint32_t low = 0; by_pairs && low < c; low++)
            machines[pair_machine(low, c)] = machine_of(data, o, c, low);
    }
    return machines;
}
