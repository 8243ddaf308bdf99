#include "evaluate/comparison.h"

#include "base/threads.h"
#include "base/wording.h"
#include "read/row_attributes.h"
#include "select/classes.h"
#include "select/selection.h"

static bool check_folds(task *t, const comparison *c, fold_worker *w, compared_class *class)
{
    if (!has_bonds(&c->bonds) || MIN(class->T, class->F) < c->folds)
        return true;
    if (!sides_deal(t, &w->all, &c->bonds, c->folds, &w->fold_of))
        return false;
    for (size_t fold = 0; fold < c->folds && !class->lacks_side; fold++) {
        if (!sides_take_fold(t, &w->all, &c->bonds, &w->fold_of, fold, &w->train, &w->test))
            return false;
        class->lacks_side =
            !w->train.T || !w->test.T || !rest_size(&w->train) || !rest_size(&w->test);
    }
    return true;
}

static bool prepare_class(void *context, task *t, size_t worker, size_t index)
{
    const comparison *c = context;
    fold_worker *w = &c->workers[worker];
    compared_class *class = &c->classes.items[index];
    /* Unless each class draws its own documents, all classes have the same terms, so the worker's
     * previous problem can supply their number. */
    bool has_terms = w->problem.dataset && c->is_noise && !c->selection.samples_sides &&
                     !c->selection.rest_is_classless;
    if (!dataset_sides(t, &c->dataset, class->class, &w->all) ||
        (!has_terms && !problem_make(t, &w->problem, &c->dataset, &w->all, NULL)))
        return false;
    class->T = w->all.T;
    class->F = rest_size(&w->all);
    class->terms = w->problem.bands.term_count;
    return (c->is_noise || noise_words_of_class(t, &w->problem, &class->own_noise)) &&
           check_folds(t, c, w, class);
}

/* Where copies alone would leave nothing to compare. */
static void part_copies_if_needed(task *t, comparison *c)
{
    bool is_needed = false;
    for (const compared_class *own = c->classes.items; own < c->classes.items + c->classes.count;
         own++) {
        if (MIN(own->T, own->F) >= c->folds && !own->lacks_side)
            return;
        is_needed |= own->lacks_side;
    }
    if (!is_needed || c->bonds.has_groups || c->bonds.has_times)
        return;
    warn(t,
         "there are too few different documents for %zu folds, so copies are parted after all, "
         "and the figures on unseen documents flatter",
         c->folds);
    c->bonds = (bonds){0};
    for (size_t i = 0; i < c->classes.count; i++)
        c->classes.items[i].lacks_side = false;
}

/* Every fold needs a document on each side, or it has no pairs to measure. `ids` is kept parallel
 * to c->classes. */
static bool drop_small_classes(task *t, comparison *c, id_array *ids)
{
    enum { MAX_NAMED = 10 };
    buffer names = {0};
    size_t kept = 0;
    size_t dropped = 0;
    for (size_t i = 0; i < c->classes.count; i++) {
        compared_class class = c->classes.items[i];
        if (MIN(class.T, class.F) >= c->folds && !class.lacks_side) {
            ids->items[kept] = class.class;
            c->classes.items[kept++] = class;
            continue;
        }
        if (dropped++ < MAX_NAMED &&
            !buffer_print(t, &names, "%s'%s' (%s%s%s)", names.count ? ", " : "",
                          shown(strings_at(&c->dataset.counts.class_names, class.class)).text,
                          counted(MIN(class.T, class.F), "document").text,
                          class.T < c->folds || class.T <= class.F ? "" : " outside it",
                          !class.lacks_side     ? ""
                          : c->bonds.has_times  ? ", at too few times"
                          : c->bonds.has_groups ? ", in too few groups"
                                                : ", with copies"))
            return false;
    }
    c->classes.count = ids->count = kept;
    const char *more = dropped > MAX_NAMED ? ", ..." : "";
    if (!kept)
        return fail_data(t, "every class is too small for %zu folds (see --folds): %s%s", c->folds,
                         buffer_slice(&names).data, more);
    if (dropped)
        warn(t, "left out %s too small for %zu folds (see --folds): %s%s",
             counted(dropped, "class").text, c->folds, names.items, more);
    return true;
}

/* The class that splits the documents most evenly: mostly the largest, but of two the smaller,
 * which is usually the one of interest. */
static size_t class_to_show(const comparison *c)
{
    const compared_class *best = c->classes.items;
    for (const compared_class *own = best + 1; own < c->classes.items + c->classes.count; own++) {
        uint32_t side = MIN(own->T, own->F);
        if (side > MIN(best->T, best->F) || (side == MIN(best->T, best->F) && own->T < best->T))
            best = own;
    }
    return (size_t)(best - c->classes.items);
}

static bool prepare_classes(task *t, comparison *c, id_array *chosen)
{
    for (size_t i = 0; i < chosen->count; i++)
        if (!array_push(t, &c->classes, (compared_class){.class = chosen->items[i]}))
            return false;
    if (!parallel_for(t, "preparing", c->classes.count, prepare_class, c))
        return false;
    part_copies_if_needed(t, c);
    if (!drop_small_classes(t, c, chosen))
        return false;
    c->shown_class = class_to_show(c);
    for (size_t i = 0; i < c->methods.count; i++)
        if (method_samples_pairs(&c->methods.items[i])) {
            note_sampled_pairs(t, &c->dataset.counts, &c->selection, chosen, c->folds);
            break;
        }
    return true;
}

static bool measure_methods(task *t, comparison *c, id_array *classes)
{
    size_t threads = t->threads;
    t->threads = make_room_for_problems(t);
    bool ok = NEW(t, c->workers, t->threads) && prepare_classes(t, c, classes) &&
              cross_validate(t, c) && (!c->settings.robustness || resample(t, c, false)) &&
              (!c->settings.noise_growth || resample(t, c, true));
    for (size_t i = 0; ok && i < t->threads; i++)
        fold_worker_release(&c->workers[i]);
    t->threads = threads;
    return ok;
}

bool compare_methods(task *t, const input *in, comparison *c)
{
    string_list noise_words = {0};
    id_array chosen = {0};
    c->dataset.settings = &c->selection;
    c->ordering_split = c->settings.orders_on_training ? SPLIT_TRAIN : SPLIT_TEST;
    bool is_study = c->settings.has_overlapping_folds;
    if (is_study && given_attribute(&in->settings))
        return fail_usage(t, "--protocol has its own folds, so it cannot go with --%s",
                          given_attribute(&in->settings));
    if (!apply_requirements(t, c) || !noise_words_load(t, c, &noise_words) ||
        !dataset_read(t, in, &c->terms, methods_lnc_scores(&c->methods), &c->dataset) ||
        !choose_classes(t, &c->dataset.counts, &c->selection.classes, &chosen) ||
        !check_terms_are_left(t, &c->dataset.counts, &c->selection) ||
        (!is_study && !bonds_find(t, &c->dataset.matrix, &c->dataset.order, &c->bonds)) ||
        !noise_words_choose(t, c, &noise_words))
        return false;
    for (size_t i = 0; i < c->methods.count; i++)
        if (!array_push(t, &c->results, (method_result){.method = &c->methods.items[i]}))
            return false;
    return measure_methods(t, c, &chosen) && apply_requirements(t, c) && order_methods(t, c) &&
           write_recommendation(t, c);
}
