#include "select/incidence.h"

static bool make_rows(task *t, const matrix *m, const sides *s, const uint32_t *term_of,
                      id_lists *rows)
{
    size_t most = 1;
    for (size_t i = 0; i < s->rows.count; i++)
        most += m->rows.items[s->rows.items[i]].entry_count;
    if (!array_reserve(t, &rows->ids, most) || !array_reserve(t, &rows->starts, s->rows.count + 1))
        return false;
    uint32_t *ids = rows->ids.items;
    size_t count = 0;
    for (size_t i = 0; i < s->rows.count; i++) {
        const matrix_row *row = &m->rows.items[s->rows.items[i]];
        prefetch_rows(m, s->rows.items, s->rows.count, i);
        rows->starts.items[i] = count;
        for (const matrix_entry *e = row->entries, *end = e + row->entry_count; e < end; e++) {
            uint32_t term = ids[count] = term_of[e->term];
            count += term != NO_ID;
        }
    }
    rows->ids.count = rows->starts.items[s->rows.count] = count;
    return true;
}

bool incidence_make(task *t, const matrix *m, const sides *s, const uint32_t *term_of,
                    size_t term_total, incidence *in)
{
    in->T = s->T;
    in->F = rest_size(s);
    in->columns.starts.count = in->in_class.count = 0;
    if (!make_rows(t, m, s, term_of, &in->rows) ||
        !array_extend(t, &in->columns.starts, term_total + 2) ||
        !array_extend(t, &in->in_class, term_total) ||
        !array_reserve(t, &in->columns.ids, in->rows.ids.count + 1))
        return false;
    /* A counting sort. Sizes go at term + 2, so that filling leaves each start at starts[term]. */
    size_t *starts = in->columns.starts.items;
    const uint32_t *ids = in->rows.ids.items;
    for (size_t i = 0, end = in->rows.ids.count; i < end; i++)
        starts[ids[i] + 2]++;
    for (size_t i = 0; i < in->rows.starts.items[in->T]; i++)
        in->in_class.items[ids[i]]++;
    for (size_t term = 0; term < term_total; term++)
        starts[term + 2] += starts[term + 1];
    uint32_t *documents = in->columns.ids.items;
    size_t last = in->rows.ids.count - 1;
    for (size_t row = 0, i = 0; row < s->rows.count; row++)
        for (size_t end = in->rows.starts.items[row + 1]; i < end; i++) {
            __builtin_prefetch(&starts[ids[MIN(i + 32, last)] + 1]);
            __builtin_prefetch(&documents[starts[ids[MIN(i + 16, last)] + 1]], 1);
            documents[starts[ids[i] + 1]++] = (uint32_t)row;
        }
    return true;
}

void incidence_release(incidence *in)
{
    array_release(&in->rows.starts);
    array_release(&in->rows.ids);
    array_release(&in->columns.starts);
    array_release(&in->columns.ids);
    array_release(&in->in_class);
}
