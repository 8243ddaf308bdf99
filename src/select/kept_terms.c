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

bool keep_terms(task *t, const matrix *m, const selection_request *request, string_set *terms,
                real_array *idf)
{
    dataset d = {.settings = &request->settings, .matrix = *m};
    const counts *c = &d.counts;
    bool *is_kept;
    if (!dataset_prepare(t, &d, request->method.lnc_scores) ||
        !NEW(t, is_kept, strings_count(&c->terms)) ||
        !(request->k ? mark_selected(t, &d, request, is_kept, &(bool){false})
                     : check_terms_are_left(t, c, d.settings)))
        return false;
    df_range range = admitted_range(d.settings, c);
    for (size_t term = 0; term < strings_count(&c->terms); term++) {
        uint32_t id;
        if ((request->k ? is_kept[term] : is_in_range(range, c->term_documents[term])) &&
            (!string_set_add(t, terms, strings_at(&c->terms, term), &id) ||
             !array_push(t, idf, log((double)c->documents / c->term_documents[term]))))
            return false;
    }
    return true;
}
