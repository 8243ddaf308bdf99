#include "select/dataset.h"

static bool has_classless_row(const matrix *m)
{
    for (size_t r = 0; r < m->rows.count; r++)
        if (!m->rows.items[r].class_count)
            return true;
    return false;
}

bool dataset_read(task *t, const input *in, const text_request *terms, size_t lnc_scores,
                  dataset *d)
{
    if (!settings_make(t, terms, &d->matrix.settings))
        return false;
    d->matrix.settings.counts_spellings = true;
    if (!matrix_read(t, in, LABELS_NEEDED, &d->matrix))
        return false;
    if (d->settings->rest_is_classless && !has_classless_row(&d->matrix))
        return fail_data(t, "--protocol neu2012 sets each topic against the stories that have "
                            "none, and here all have one; it is made for reuters21578.tar.gz");
    return dataset_prepare(t, d, lnc_scores) &&
           (!d->settings->siblings ||
            sibling_sets_make(t, &d->matrix, &d->order, in->settings.hierarchy.of, &d->siblings));
}

bool dataset_prepare(task *t, dataset *d, size_t lnc_scores)
{
    d->lnc_scores = lnc_scores;
    return matrix_counts(t, &d->matrix, &d->counts) && canonical_order(t, &d->matrix, &d->order) &&
           (!lnc_scores || lnc_index_make(t, &d->matrix, &d->weights));
}

random_stream class_random(const task *t, const counts *c, uint32_t class)
{
    return (random_stream){hash_bytes(strings_at(&c->class_names, class), t->job->seed)};
}

bool dataset_sides(task *t, const dataset *d, uint32_t class, sides *s)
{
    uint64_t max_pairs = d->settings->samples_sides ? d->settings->max_pairs : UINT64_MAX;
    return (d->settings->siblings ? sides_among_siblings(t, &d->siblings, &d->matrix, class, s)
                                  : sides_of_class(t, &d->matrix, &d->order, class,
                                                   d->settings->rest_is_classless, s)) &&
           sides_sample_pairs(t, s, class_random(t, &d->counts, class), max_pairs, s);
}
