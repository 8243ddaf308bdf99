#include "query/rules/rule_outcomes.h"

bool count_rule_outcomes(task *t, const matcher *m, const document *d, id_array *rule_of,
                         rule_outcome *by_rule)
{
    if (!map_classes(t, d, &m->finder.set->names, rule_of))
        return false;
    for (size_t i = 0; i < m->matched.count; i++)
        by_rule[m->matched.items[i].value].predicted++;
    for (size_t i = 0; i < d->class_count; i++) {
        uint32_t id = rule_of->items[d->classes[i]];
        if (id == NO_ID)
            continue;
        by_rule[id].support++;
        by_rule[id].correct += m->results[id].score > 0;
    }
    return true;
}
