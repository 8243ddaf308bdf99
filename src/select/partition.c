#include "select/partition.h"

bool partition_begin(task *t, partition *p, const incidence *in)
{
    size_t documents = (size_t)in->T + in->F;
    p->incidence = in;
    p->pattern_of.count = p->patterns.count = p->with_latest_term.count = 0;
    p->separated = 0;
    return array_extend(t, &p->pattern_of, documents) &&
           array_reserve(t, &p->patterns, documents + 1) &&
           array_reserve(t, &p->with_latest_term, documents + 1) &&
           array_push(t, &p->patterns, (pattern){.in_class = in->T, .in_rest = in->F});
}

/* Without branches, as they could not be predicted: a new pattern is written even if all documents
 * stay together, and then overwritten. */
static void split_patterns(partition *p)
{
    pattern *patterns = p->patterns.items;
    size_t count = p->patterns.count;
    uint64_t separated = 0;
    for (size_t i = 0; i < p->with_latest_term.count; i++) {
        pattern_origin *origin = &p->with_latest_term.items[i];
        pattern *parent = &patterns[origin->parent];
        side_counts with = parent->moving;
        side_counts without = {parent->in_class - with.a, parent->in_rest - with.b};
        uint32_t splits = (without.a | without.b) != 0;
        separated += (uint64_t)with.a * without.b + (uint64_t)with.b * without.a;
        origin->pattern = origin->parent + splits * ((uint32_t)count - origin->parent);
        patterns[count] = (pattern){0};
        *parent = (pattern){without.a, without.b, .split = origin->pattern};
        patterns[origin->pattern].in_class = with.a;
        patterns[origin->pattern].in_rest = with.b;
        count += splits;
    }
    p->patterns.count = count;
    p->separated += separated;
}

void partition_add(partition *p, uint32_t term)
{
    id_span documents = documents_with(p->incidence, term);
    size_t a = p->incidence->in_class.items[term];
    pattern *patterns = p->patterns.items;
    uint32_t *pattern_of = p->pattern_of.items;
    pattern_origin *origins = p->with_latest_term.items;
    size_t count = 0;
    for (size_t i = 0; i < a; i++) {
        uint32_t id = origins[count].parent = pattern_of[documents.ids[i]];
        count += !patterns[id].moving.a++;
    }
    for (size_t i = a; i < documents.count; i++) {
        uint32_t id = origins[count].parent = pattern_of[documents.ids[i]];
        count += !(patterns[id].moving.b++ | patterns[id].moving.a);
    }
    p->with_latest_term.count = count;
    split_patterns(p);
    for (size_t i = 0; i < documents.count; i++)
        pattern_of[documents.ids[i]] = patterns[pattern_of[documents.ids[i]]].split;
}

void partition_release(partition *p)
{
    array_release(&p->pattern_of);
    array_release(&p->patterns);
    array_release(&p->with_latest_term);
}
