#include "query/rules/rule_outcomes.h"

bool rule_outcomes_add(task *t, rule_outcomes *o, const matcher *m, const document *d)
{
    const rule_set *set = m->finder.set;
    if (!array_extend(t, &o->by_rule, set->rules.count) ||
        !map_classes(t, d, &set->names, &o->rule_of))
        return false;
    o->documents++;
    for (size_t i = 0; i < m->matched.count; i++)
        o->by_rule.items[m->matched.items[i].value].predicted++;
    for (size_t i = 0; i < d->class_count; i++) {
        uint32_t id = o->rule_of.items[d->classes[i]];
        if (id == NO_ID)
            continue;
        o->by_rule.items[id].support++;
        o->by_rule.items[id].correct += m->results[id].score > 0;
    }
    return true;
}

bool rule_outcomes_merge(task *t, rule_outcomes *into, const rule_outcomes *from)
{
    if (!array_extend(t, &into->by_rule, from->by_rule.count))
        return false;
    into->documents += from->documents;
    for (size_t i = 0; i < from->by_rule.count; i++)
        into->by_rule.items[i] = outcome_sum(into->by_rule.items[i], from->by_rule.items[i]);
    return true;
}
