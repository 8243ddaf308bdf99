#include "select/kept_terms.h"

bool mark_selected(task *t, const dataset *d, const selection_request *request, bool *is_kept,
                   bool *fell_back)
{
    selection chosen;
    if (!select_terms(t, &d->counts, d, request, &chosen))
        return false;
    for (size_t i = 0; i < chosen.picks.count; i++)
        is_kept[chosen.picks.items[i].term] = true;
    *fell_back = chosen.request.method.family != request->method.family;
    return chosen.picks.count || fail_data(t, "no term is left after -k, whose method chose none");
}

static bool choose_terms(task *t, const dataset *d, const selection_request *request, bool *is_kept)
{
    if (request->k)
        return mark_selected(t, d, request, is_kept, &(bool){false});
    vocabulary_bands bands;
    if (!check_terms_are_left(t, &d->counts, d->settings) ||
        !bands_make(t, &d->counts, d->settings, &bands))
        return false;
    for (size_t i = 0; i < bands.term_count; i++)
        is_kept[bands.terms[i]] = true;
    return true;
}

bool keep_terms(task *t, const matrix *m, const selection_request *request, string_set *terms,
                real_array *idf)
{
    dataset d = {.settings = &request->settings, .matrix = *m};
    const counts *c = &d.counts;
    bool *is_kept;
    if (!dataset_prepare(t, &d, request->method.needs_weights) ||
        !NEW(t, is_kept, strings_count(&c->terms)) || !choose_terms(t, &d, request, is_kept))
        return false;
    for (size_t term = 0; term < strings_count(&c->terms); term++) {
        uint32_t id;
        if (is_kept[term] &&
            (!string_set_add(t, terms, strings_at(&c->terms, term), &id) ||
             !array_push(t, idf, log((double)c->documents / c->term_documents[term]))))
            return false;
    }
    return true;
}
