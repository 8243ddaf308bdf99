#include "select/selection.h"

#include "base/threads.h"
#include "base/wording.h"
#include "select/classes.h"
#include "select/forward_shared.h"
#include "select/shared.h"

typedef struct class_lists {
    selection_source source;
    class_worker *workers;
    pick_array *lists; /* by place in the source's classes */
    double *separated; /* likewise: the share of pairs, under --until-separated */
} class_lists;

static bool list_class(void *context, task *t, size_t worker, size_t place)
{
    class_lists *l = context;
    const method *m = &l->source.request->method;
    selector *s = &l->workers[worker].selector;
    uint32_t class = l->source.classes.items[place];
    if (!open_class(t, &l->source, &l->workers[worker], class) ||
        !method_run(t, m, s, l->source.request->k))
        return false;
    l->separated[place] = (double)s->separation.separated / (double)(s->groups.T * s->groups.F);
    for (size_t i = 0; i < s->chosen.count; i++)
        if (!array_push(t, &l->lists[place], pick_of(s, m, class, s->chosen.items[i])))
            return false;
    return true;
}

static bool list_classes(task *t, class_lists *l)
{
    size_t classes = l->source.classes.count;
    if (!NEW(t, l->workers, t->job->threads) || !NEW(t, l->lists, classes) ||
        !NEW(t, l->separated, classes) || !parallel_for(t, "selecting", classes, list_class, l))
        return false;
    for (size_t i = 0; i < t->job->threads; i++)
        class_worker_release(&l->workers[i]);
    return true;
}

/* Completes "no term ...". */
static const char *admission_rule(const selection_settings *o)
{
    return o->max_q < 1 && o->min_class_df ? "passes --max-q and --min-class-df"
           : o->max_q < 1                  ? "passes --max-q"
           : o->min_class_df               ? "passes --min-class-df"
                             : "is commoner in the class than in the rest (see --any-sign)";
}

static void note_empty_lists(task *t, const class_lists *l)
{
    size_t empty = 0;
    uint32_t first = 0;
    for (size_t i = 0; i < l->source.classes.count; i++)
        if (!l->lists[i].count && !empty++)
            first = l->source.classes.items[i];
    if (empty)
        warn(t, "for %s (first: '%s'), no term %s", counted(empty, "class").text,
             shown(strings_at(&l->source.counts->class_names, first)).text,
             admission_rule(&l->source.request->settings));
}

static void note_unseparated(task *t, const class_lists *l)
{
    size_t short_of_it = 0;
    size_t first = 0;
    for (size_t i = 0; i < l->source.classes.count; i++)
        if (l->separated[i] < l->source.request->settings.until_separated * (1 - 1e-15) &&
            !short_of_it++)
            first = i;
    if (!short_of_it)
        return;
    const char *cause =
        l->lists[first].count == l->source.request->k ? "-k allows no more terms"
        : l->source.request->method.any_sign
            ? "no term tells the others apart"
            : "no term of the class's own sign tells the others apart (see --any-sign)";
    warn(t,
         "--until-separated is not reached for %s; for '%s', %.6f of the pairs are separated, and "
         "%s",
         counted(short_of_it, "class").text,
         shown(strings_at(&l->source.counts->class_names, l->source.classes.items[first])).text,
         floor(l->separated[first] * 1e6) / 1e6, cause);
}

void note_sampled_pairs(task *t, const counts *c, const selection_settings *o,
                        const id_array *classes, size_t folds)
{
    size_t sampled = 0;
    for (size_t i = 0; i < classes->count && !o->samples_sides; i++) {
        uint64_t T = c->classes[classes->items[i]].documents;
        uint64_t F = c->documents - T;
        sampled += (folds ? (T - T / folds) * (F - F / folds) : T * F) > o->max_pairs;
    }
    if (sampled)
        notify(t,
               "for %s, the pairs: methods work on a sample of the documents, to stay within the "
               "%s of --max-pairs",
               counted(sampled, "class").text, counted(o->max_pairs, "pair").text);
}

static bool select_jointly(task *t, class_lists *l, selection *result)
{
    const selection_source *source = &l->source;
    selection_request *request = &result->request;
    bool is_too_large;
    if (!share_by_forward(t, source, &result->picks, &is_too_large))
        return false;
    if (!is_too_large) {
        if (!result->picks.count)
            warn(t, "in no class is there a term that %s", admission_rule(&request->settings));
        return true;
    }
    notify(t, "%s are too many for forward on these documents, so they take turns by %s",
           counted(source->classes.count, "class").text, FALLBACK_METHOD);
    request->is_joint = request->needs_documents = false;
    return method_parse(t, slice_of(FALLBACK_METHOD), &request->settings, &request->method) &&
           list_classes(t, l) &&
           share_by_turns(t, source->counts, l->lists, source->classes.count, request->k,
                          &result->picks);
}

bool select_terms(task *t, const counts *c, const dataset *d, const selection_request *request,
                  selection *result)
{
    *result = (selection){.request = *request};
    const selection_settings *settings = &request->settings;
    pick_array *picks = &result->picks;
    class_lists l = {.source = {.request = &result->request, .counts = c, .dataset = d}};
    const id_array *classes = &l.source.classes;
    if (!choose_classes(t, c, &settings->classes, &l.source.classes) ||
        !check_terms_are_left(t, c, settings) || !bands_make(t, c, settings, &l.source.bands))
        return false;
    if (request->is_joint)
        return select_jointly(t, &l, result);
    bool seeks_cover = request->stops_when_separated && request->method.family == &theta_family;
    if (method_samples_pairs(&request->method) && !seeks_cover)
        note_sampled_pairs(t, c, settings, classes, 0);
    if (request->is_shared && request->combine == COMBINE_MEAN)
        return share_by_mean(t, &l.source, picks);
    if (!list_classes(t, &l))
        return false;
    (request->stops_when_separated ? note_unseparated : note_empty_lists)(t, &l);
    if (request->is_shared)
        return (request->combine == COMBINE_MAX ? share_by_maximum : share_by_turns)(
            t, c, l.lists, classes->count, request->k, picks);
    for (size_t i = 0; i < classes->count; array_release(&l.lists[i]), i++)
        for (size_t j = 0; j < l.lists[i].count; j++)
            if (!array_push(t, picks, l.lists[i].items[j]))
                return false;
    return true;
}
