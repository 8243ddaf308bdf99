#include "select/selection.h"

#include "base/threads.h"
#include "base/wording.h"
#include "select/classes.h"
#include "select/nested_terms.h"
#include "select/shared.h"

static bool list_terms(task *t, selection_source *source, selector *s, size_t index, size_t k)
{
    const method *m = &source->request->method;
    source->lists[index].count = 0;
    if (!method_run(t, m, s, k))
        return false;
    source->separated[index] = (double)s->separation.separated / (double)selector_pairs(s);
    for (size_t i = 0; i < s->chosen.count; i++)
        if (!array_push(t, &source->lists[index],
                        pick_of(s, m, source->classes.items[index], s->chosen.items[i])))
            return false;
    return true;
}

/* Among phrases there are many repeats, so ever longer lists are made until enough are left. */
static bool list_class(void *context, task *t, size_t worker, size_t item)
{
    selection_source *source = context;
    size_t index = source->by_size.items[item].value;
    selector *s = &source->workers[worker].selector;
    pick_array *list = &source->lists[index];
    size_t k = source->request->k;
    if (!open_class(t, source, &source->workers[worker], source->classes.items[index]))
        return false;
    if (!source->counts->settings.phrases)
        return list_terms(t, source, s, index, k);
    for (size_t length = 8 * MAX(k, 25);; length *= 4) {
        if (!list_terms(t, source, s, index, length) ||
            !drop_nested_terms(t, source->counts, k, list))
            return false;
        if (list->count == k || s->chosen.count < length)
            return true;
    }
}

static bool sort_by_size(task *t, selection_source *source)
{
    source->by_size.count = 0;
    for (size_t i = 0; i < source->classes.count; i++)
        if (!array_push(t, &source->by_size,
                        (keyed){~source->counts->classes[source->classes.items[i]].documents, i}))
            return false;
    return keyed_array_sort(t, &source->by_size);
}

/* Classes of one size go together, since they share much of the work. Only the `most` largest get a
 * list. */
static bool list_classes(task *t, selection_source *source, size_t most)
{
    size_t classes = source->classes.count;
    size_t threads = t->threads;
    if (source->request->needs_documents)
        t->threads = make_room_for_problems(t);
    bool ok = sort_by_size(t, source) && NEW(t, source->workers, threads) &&
              NEW(t, source->lists, classes) && NEW(t, source->separated, classes) &&
              parallel_for(t, "selecting", MIN(classes, most), list_class, source);
    t->threads = threads;
    if (!ok)
        return false;
    for (class_worker *w = source->workers; w < source->workers + threads; w++) {
        selector_release(&w->selector);
        problem_release(&w->problem);
        array_release(&w->sides.rows);
    }
    return true;
}

/* Completes "no term ...". */
static const char *admission_rule(const selection_request *request)
{
    const selection_settings *o = &request->settings;
    if (request->method.needs_evidence)
        return o->min_class_df ? "passes --min-class-df and log-ratio's default of --max-q 0.05"
                               : "passes log-ratio's default of --max-q 0.05; --max-q 1 admits all";
    return o->max_q < 1 && o->min_class_df ? "passes --max-q and --min-class-df"
           : o->max_q < 1                  ? "passes --max-q"
           : o->min_class_df               ? "passes --min-class-df"
                             : "is commoner in the class than in the rest (see --any-sign)";
}

static void note_empty_lists(task *t, const selection_source *source)
{
    size_t empty = 0;
    uint32_t first = 0;
    for (size_t i = 0; i < source->classes.count; i++)
        if (!source->lists[i].count && !empty++)
            first = source->classes.items[i];
    if (empty)
        warn(t, "for %s (first: '%s'), no term %s", counted(empty, "class").text,
             shown(strings_at(&source->counts->class_names, first)).text,
             admission_rule(source->request));
}

static void note_unseparated(task *t, const selection_source *source)
{
    size_t unreached = 0;
    size_t first = 0;
    for (size_t i = 0; i < source->classes.count; i++)
        if (source->separated[i] < source->request->settings.until_separated * (1 - 1e-15) &&
            !unreached++)
            first = i;
    if (!unreached)
        return;
    const char *cause =
        source->lists[first].count == source->request->k ? "-k allows no more terms"
        : source->request->method.any_sign
            ? "no term tells the others apart"
            : "no term of the class's own sign tells the others apart (see --any-sign)";
    warn(t,
         "--until-separated is not reached for %s; for '%s', %.6f of the pairs are separated, and "
         "%s",
         counted(unreached, "class").text,
         shown(strings_at(&source->counts->class_names, source->classes.items[first])).text,
         floor(source->separated[first] * 1e6) / 1e6, cause);
}

/* Whether a fifth or more of the class's tokens repeat a term within a document. */
static bool has_many_repeats(const class_counts *class)
{
    uint64_t firsts = 0;
    for (size_t i = 0; i < class->terms.count; i++)
        firsts += class->terms.items[i].documents;
    return 0.8 * (double)total_class_tokens(class) >= (double)firsts && firsts;
}

/* In a few long documents nearly all terms have the same tables, and the list is alphabetical. */
static void note_few_documents(task *t, const selection_source *source)
{
    enum { FEW_DOCUMENTS = 5 };
    const selection_request *request = source->request;
    if (request->settings.unit != NOT_CHOSEN || request->method.unit == UNIT_TOKENS)
        return;
    size_t few = 0;
    for (size_t i = 0; i < source->classes.count; i++) {
        const class_counts *class = &source->counts->classes[source->classes.items[i]];
        few += class->documents <= FEW_DOCUMENTS && has_many_repeats(class);
    }
    if (few && 2 * few >= source->classes.count)
        notify(t,
               "%s %s at most %d documents, too few to rank terms by the documents that have "
               "them; --unit tokens%s counts their occurrences instead",
               counted(few, "class").text, few == 1 ? "has" : "have", FEW_DOCUMENTS,
               request->method.needs_documents ? " --method g2" : "");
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

/* Turns, without k terms for every class. The largest go first, so of many classes few get a turn,
 * and those take few terms. The lists are lengthened only if they do not fill the shared one. */
static bool share_short_lists(task *t, selection_source *source, selection_request *request,
                              pick_array *shared)
{
    size_t k = request->k;
    for (size_t length = 32 + 4 * (k / source->classes.count);; length *= 4) {
        request->k = MIN(length, k);
        bool ok = list_classes(t, source, 2 * k);
        request->k = k;
        shared->count = 0;
        if (!ok || !share_by_turns(t, source, shared))
            return false;
        bool was_cut = false;
        for (size_t i = 0; i < source->classes.count; array_release(&source->lists[i]), i++)
            was_cut |= source->lists[i].count == length;
        if (shared->count == k || !was_cut || length >= k)
            return true;
    }
}

static bool select_jointly(task *t, selection_source *source, selection *result)
{
    selection_request *request = &result->request;
    bool is_too_large;
    if (!share_by_forward(t, source, &result->picks, &is_too_large))
        return false;
    if (!is_too_large) {
        if (!result->picks.count)
            warn(t, "in no class is there a term that %s", admission_rule(request));
        return true;
    }
    notify(t, "%s are too many for forward on these documents, so they take turns by %s",
           counted(source->classes.count, "class").text, FALLBACK_METHOD);
    request->is_joint = request->needs_documents = false;
    if (!method_parse(t, slice_of(FALLBACK_METHOD), &request->settings, &request->method))
        return false;
    return request->is_for_training
               ? share_short_lists(t, source, request, &result->picks)
               : list_classes(t, source, SIZE_MAX) && share_by_turns(t, source, &result->picks);
}

static bool choose_picks(task *t, const counts *c, const dataset *d,
                         const selection_request *request, selection *result)
{
    *result = (selection){.request = *request};
    const selection_settings *settings = &request->settings;
    pick_array *picks = &result->picks;
    selection_source source = {.request = &result->request, .counts = c, .dataset = d};
    const id_array *classes = &source.classes;
    if (!choose_classes(t, c, &settings->classes, &source.classes) ||
        (settings->siblings && !keep_classes_with_siblings(t, &d->siblings, c, &source.classes)) ||
        !check_terms_are_left(t, c, settings) ||
        !bands_make(t, c, settings, request->method.unit, &source.bands))
        return false;
    note_few_documents(t, &source);
    if (request->is_joint)
        return select_jointly(t, &source, result);
    bool seeks_cover =
        request->stops_when_separated && request->method.family == family_named("pairs:theta");
    if (method_samples_pairs(&request->method) && !seeks_cover)
        note_sampled_pairs(t, c, settings, classes, 0);
    if (request->is_shared && request->combine == COMBINE_MEAN)
        return share_by_mean(t, &source, picks);
    if (!list_classes(t, &source, SIZE_MAX))
        return false;
    (request->stops_when_separated ? note_unseparated : note_empty_lists)(t, &source);
    if (request->is_shared)
        return request->combine == COMBINE_MAX ? share_by_maximum(t, &source, picks)
                                               : share_by_turns(t, &source, picks);
    for (size_t i = 0; i < classes->count; array_release(&source.lists[i]), i++)
        for (size_t j = 0; j < source.lists[i].count; j++)
            if (!array_push(t, picks, source.lists[i].items[j]))
                return false;
    return true;
}

static bool spell_picks(task *t, const counts *c, pick_array *picks)
{
    id_array terms = {0};
    string_list displays = {0};
    for (size_t i = 0; i < picks->count; i++)
        if (!array_push(t, &terms, picks->items[i].term))
            return false;
    if (!counts_display(t, c, &terms, &displays))
        return false;
    for (size_t i = 0; i < picks->count; i++)
        picks->items[i].display = strings_at(&displays, i);
    array_release(&terms);
    return true;
}

bool select_terms(task *t, const counts *c, const dataset *d, const selection_request *request,
                  selection *result)
{
    return choose_picks(t, c, d, request, result) && spell_picks(t, c, &result->picks);
}
