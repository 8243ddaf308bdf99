#include "select/partition.h"

bool partition_begin(task *t, partition *p, const incidence *in)
{
    size_t documents = (size_t)in->T + in->F;
    p->incidence = in;
    p->pattern_of.count = p->patterns.count = p->with_latest_term.count = 0;
    p->separated = 0;
    p->is_rest_only = false;
    return array_extend(t, &p->pattern_of, documents) &&
           array_reserve(t, &p->patterns, documents + 1) &&
           array_reserve(t, &p->with_latest_term, documents + 1) &&
           array_push(t, &p->patterns, (pattern){.in_class = in->T, .in_rest = in->F});
}

bool partition_begin_on_rest(task *t, partition *p, const incidence *in)
{
    if (!partition_begin(t, p, in))
        return false;
    p->patterns.items->in_class = 0;
    return p->is_rest_only = true;
}

void partition_add(partition *p, uint32_t term)
{
    id_span documents = documents_with(p->incidence, term);
    size_t skipped = p->is_rest_only ? p->incidence->in_class.items[term] : 0;
    documents = (id_span){documents.ids + skipped, documents.count - skipped};
    pattern *patterns = p->patterns.items;
    uint32_t *pattern_of = p->pattern_of.items;
    pattern_origin *origins = p->with_latest_term.items;
    size_t count = 0;
    for (size_t i = 0; i < documents.count; i++) {
        uint32_t id = pattern_of[documents.ids[i]];
        origins[count].parent = id;
        count += !patterns[id].moving++;
    }
    for (size_t i = 0; i < count; i++) {
        pattern *parent = &patterns[origins[i].parent];
        bool is_whole = parent->moving == parent->in_class + parent->in_rest;
        origins[i].pattern = parent->split =
            is_whole ? origins[i].parent : (uint32_t)p->patterns.count;
        if (!is_whole)
            patterns[p->patterns.count++] = (pattern){0};
        parent->moving = 0;
    }
    for (size_t i = 0; i < documents.count; i++) {
        pattern *from = &patterns[pattern_of[documents.ids[i]]];
        pattern *to = &patterns[pattern_of[documents.ids[i]] = from->split];
        if (documents.ids[i] < p->incidence->T) {
            from->in_class--;
            to->in_class++;
        } else {
            from->in_rest--;
            to->in_rest++;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const pattern *with = &patterns[origins[i].pattern];
        const pattern *without = &patterns[origins[i].parent];
        if (with != without)
            p->separated += (uint64_t)with->in_class * without->in_rest +
                            (uint64_t)with->in_rest * without->in_class;
    }
    p->with_latest_term.count = count;
}

void partition_release(partition *p)
{
    array_release(&p->pattern_of);
    array_release(&p->patterns);
    array_release(&p->with_latest_term);
}
