#include "select/selection.h"

#include "base/threads.h"
#include "base/wording.h"
#include "select/classes.h"
#include "select/forward_shared.h"
#include "select/shared.h"

bool selection_request_from_options(task *t, bool is_shared, selection_request *request)
{
    const termsift_options *o = t->job->options;
    *request =
        (selection_request){.k = o->k,
                            .is_shared = is_shared || o->shared || option_given(o, "combine"),
                            .stops_when_separated = option_given(o, "until-separated")};
    /* The last one counts, as for any option that takes one value. */
    const char *name = o->methods.count ? o->methods.items[o->methods.count - 1] : "info-gain";
    if (slice_is_among(slice_of(name), "study default"))
        return fail_usage(t, "'%s' is a list of methods, which only compare takes", name);
    if (!method_parse(t, slice_of(name), &request->method))
        return false;
    if (request->stops_when_separated && request->is_shared)
        return fail_usage(t, "--until-separated is for each class's own list, not a shared one");
    if (request->is_shared && o->combine != COMBINE_TURNS && !method_plain_score(&request->method))
        return fail_usage(t, "--combine max and mean need a plain score, and '%s' is none",
                          shown(slice_of(name)).text);
    if (request->stops_when_separated && !option_given(o, "k"))
        request->k = SIZE_MAX;
    request->needs_documents =
        request->method.needs_documents || request->stops_when_separated || o->protocol;
    return true;
}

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
static const char *admission_rule(const termsift_options *o)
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
             admission_rule(t->job->options));
}

static void note_unseparated(task *t, const class_lists *l)
{
    size_t short_of_it = 0;
    size_t first = 0;
    for (size_t i = 0; i < l->source.classes.count; i++)
        if (l->separated[i] < t->job->options->until_separated * (1 - 1e-15) && !short_of_it++)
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

void note_sampled_pairs(task *t, const counts *c, const id_array *classes, size_t folds)
{
    const termsift_options *o = t->job->options;
    size_t sampled = 0;
    for (size_t i = 0; i < classes->count && !o->protocol; i++) {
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

/* The protocol gives each class documents of its own, so that only turns can share their terms. */
static bool is_joint(const termsift_options *o, const selection_request *request)
{
    return request->is_shared && request->method.family == &forward_family &&
           !option_given(o, "combine") && !o->protocol;
}

static bool select_jointly(task *t, const selection_source *source, pick_array *picks)
{
    bool is_too_large;
    if (!share_by_forward(t, source, picks, &is_too_large))
        return false;
    if (!is_too_large) {
        if (!picks->count)
            warn(t, "in no class is there a term that %s", admission_rule(t->job->options));
        return true;
    }
    notify(t, "%s are too many for forward on these documents, so they take turns by info-gain",
           counted(source->classes.count, "class").text);
    selection_request cheaper = {.k = source->request->k, .is_shared = true};
    class_lists l = {.source = *source};
    l.source.request = &cheaper;
    return method_parse(t, slice_of("info-gain"), &cheaper.method) && list_classes(t, &l) &&
           share_by_turns(t, source->counts, l.lists, source->classes.count, cheaper.k, picks);
}

bool select_terms(task *t, const counts *c, const dataset *d, const selection_request *request,
                  pick_array *picks)
{
    const termsift_options *o = t->job->options;
    class_lists l = {.source = {.request = request, .counts = c, .dataset = d}};
    const id_array *classes = &l.source.classes;
    if (!choose_classes(t, c, &o->classes, &l.source.classes) || !check_terms_are_left(t, c) ||
        !bands_make(t, c, &l.source.bands))
        return false;
    if (is_joint(o, request))
        return select_jointly(t, &l.source, picks);
    bool seeks_cover = request->stops_when_separated && request->method.family == &theta_family;
    if (method_samples_pairs(&request->method) && !seeks_cover)
        note_sampled_pairs(t, c, classes, 0);
    if (request->is_shared && o->combine == COMBINE_MEAN)
        return share_by_mean(t, &l.source, picks);
    if (!list_classes(t, &l))
        return false;
    (request->stops_when_separated ? note_unseparated : note_empty_lists)(t, &l);
    if (request->is_shared)
        return (o->combine == COMBINE_MAX ? share_by_maximum : share_by_turns)(
            t, c, l.lists, classes->count, request->k, picks);
    for (size_t i = 0; i < classes->count; array_release(&l.lists[i]), i++)
        for (size_t j = 0; j < l.lists[i].count; j++)
            if (!array_push(t, picks, l.lists[i].items[j]))
                return false;
    return true;
}
