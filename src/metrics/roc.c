#include "metrics/roc.h"

#include "metrics/outcome.h"

bool roc_curve_make(task *t, keyed_array *documents, roc_curve *curve)
{
    if (!keyed_array_sort(t, documents))
        return false;
    roc_point before = {0};
    roc_point at = {0};
    uint64_t twice_area = 0;
    for (size_t i = documents->count; i-- > 0;) {
        ++*(documents->items[i].value ? &at.inside : &at.outside);
        if (i && documents->items[i - 1].key == documents->items[i].key)
            continue;
        twice_area += (at.outside - before.outside) * (at.inside + before.inside);
        if (!array_push(t, &curve->points, before = at))
            return false;
    }
    curve->area = share_of(twice_area, 2 * at.inside * at.outside);
    return true;
}
