#include "query/overrule.h"

#include "base/wording.h"

bool overruling_init(task *t, overruling *shared, const termsift_model *m)
{
    const termsift_options *o = t->job->options;
    *shared = (overruling){.model = m, .has_rules = o->rules || o->more_rules.count};
    if (!model_check_options(t, m) || !answering_from_options(t, m, &shared->answering))
        return false;
    if (!shared->has_rules)
        return true;
    /* Rules see every word, whatever the model drops: "not working" must keep its "not". */
    text_settings settings = m->settings;
    settings.min_length = 1;
    settings.stopwords = (string_list){0};
    if (!rules_load(t, &settings, false, &shared->rules) ||
        !NEW(t, shared->class_of, shared->rules.rules.count))
        return false;
    size_t unknown = 0;
    slice first = {0};
    for (size_t i = 0; i < shared->rules.rules.count; i++) {
        slice name = strings_at(&shared->rules.names.list, i);
        if ((shared->class_of[i] = strings_search(&m->class_names, name)) == NO_ID && !unknown++)
            first = name;
    }
    if (unknown)
        warn(t, "the model has no class for %s (first: '%s'); such labels are given all the same",
             counted(unknown, "rule").text, shown(first).text);
    return true;
}

bool overruler_init(task *t, overruler *room, const overruling *shared)
{
    *room = (overruler){.overruling = shared};
    return labeller_init(t, &room->labeller, shared->model) &&
           (!shared->has_rules || matcher_init(t, &room->matcher, &shared->rules));
}

void overruler_finish(overruler *room)
{
    labeller_finish(&room->labeller);
    matcher_finish(&room->matcher);
}

/* The label that a multi-label model gives only for want of any other is not needed beside a
 * rule's. */
static bool adds_to_rules(const overruler *room, size_t ruled, uint32_t class)
{
    const verdict *v = &room->labeller.verdict;
    for (size_t i = 0; i < ruled; i++)
        if (room->rulings.items[i].class == class)
            return false;
    return !ruled || room->overruling->answering.top ||
           probability_of(v, class) >= v->calibration->thresholds[class];
}

bool find_rulings(task *t, overruler *room, const document *d, text_faults *faults)
{
    const overruling *shared = room->overruling;
    const verdict *v = &room->labeller.verdict;
    const matcher *m = &room->matcher;
    if (!label_document(t, &room->labeller, &shared->answering, d, faults) ||
        (shared->has_rules && !match_document(t, &room->matcher, d, &(text_faults){0})))
        return false;
    size_t most = shared->answering.top           ? shared->answering.top
                  : v->calibration->is_multilabel ? SIZE_MAX
                                                  : 1;
    room->rulings.count = 0;
    for (size_t i = 0; i < MIN(m->matched.count, most); i++) {
        uint32_t id = (uint32_t)m->matched.items[i].value;
        if (!array_push(t, &room->rulings,
                        (ruling){strings_at(&shared->rules.names.list, id), m->results[id].score,
                                 shared->class_of[id], id}))
            return false;
    }
    for (size_t i = 0, ruled = room->rulings.count;
         i < v->labels.count && room->rulings.count < most; i++) {
        uint32_t class = v->labels.items[i];
        if (adds_to_rules(room, ruled, class) &&
            !array_push(t, &room->rulings,
                        (ruling){strings_at(&shared->model->class_names, class),
                                 probability_of(v, class), class, NO_ID}))
            return false;
    }
    return room->rulings.count ||
           array_push(t, &room->rulings,
                      (ruling){slice_of(""), probability_of(v, v->best), v->best, NO_ID});
}
