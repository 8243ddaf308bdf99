#include "classify/train/splits.h"

#include "classify/train/training_config.h"
#include "classify/train/weights.h"
#include "select/classes.h"

enum { MOST_SCORES = 100000000 };

static bool has_negative_value(const matrix *m)
{
    for (size_t r = 0; m->settings.is_vectors && r < m->rows.count; r++)
        for (size_t i = 0; i < m->rows.items[r].entry_count; i++)
            if (m->rows.items[r].entries[i].value < 0)
                return true;
    return false;
}

bool training_count_classes(task *t, training *tr)
{
    const matrix *m = &tr->matrix;
    size_t classes = strings_count(&m->class_names);
    counts sizes = {.documents = m->rows.count, .class_names = m->class_names};
    if (!(tr->class_sizes = count_class_sizes(t, m, classes)) || !NEW(t, sizes.classes, classes))
        return false;
    for (size_t r = 0; r < m->rows.count; r++)
        tr->is_multilabel |= m->rows.items[r].class_count != 1;
    for (size_t c = 0; c < classes; c++)
        sizes.classes[c].documents = tr->class_sizes[c];
    tr->has_negative_value = has_negative_value(m);
    return choose_classes(t, &sizes, &(text_list){0}, &(id_array){0});
}

static void warn_of_small_classes(task *t, const training *tr)
{
    size_t folds = tr->request->folds;
    size_t small = 0;
    size_t smallest = 0;
    for (size_t c = 0; c < strings_count(&tr->matrix.class_names); c++) {
        small += tr->class_sizes[c] < folds;
        smallest = tr->class_sizes[c] < tr->class_sizes[smallest] ? c : smallest;
    }
    if (small)
        warn(t,
             "there are fewer documents than the %zu folds in %s (smallest: '%s', with %u), so "
             "probabilities are less sure there",
             folds, counted(small, "class").text,
             shown(strings_at(&tr->matrix.class_names, smallest)).text, tr->class_sizes[smallest]);
}

/* How many documents to hold out. One temperature needs few; a threshold for each class, and a
 * choice between configs that are nearly as good, need many. */
static size_t wanted_held(const training *tr)
{
    enum { FOR_TEMPERATURE = 2000, FOR_CHOICES = 20000 };
    bool is_auto = !tr->request->learner;
    if (!tr->request->calibrates && !is_auto)
        return 0;
    if (is_extreme(tr))
        return FOR_CHOICES;
    size_t wanted = tr->is_multilabel || is_auto ? FOR_CHOICES : FOR_TEMPERATURE;
    return MIN(wanted, MOST_SCORES / strings_count(&tr->matrix.class_names));
}

/* How many documents hold `each` of the smallest class, on average. */
static size_t held_for_smallest(const training *tr, size_t each)
{
    size_t classes = strings_count(&tr->matrix.class_names);
    size_t smallest = document_count(tr);
    for (size_t c = 0; c < classes; c++)
        if (tr->class_sizes[c] > 1)
            smallest = MIN(smallest, tr->class_sizes[c]);
    return MIN(each * document_count(tr) / MAX(smallest, 1), MOST_SCORES / MAX(classes, 1));
}

typedef struct holding {
    size_t in_all; /* folds are added until they hold out so many */
    size_t a_fold; /* the most that one holds out */
    double share;  /* of its documents */
} holding;

/* Scoring more of a fold costs little, and a further fold a whole training. That pays where a rare
 * class sets the boundary between two, and where one group could make a fold unlike the others. */
static holding plan_holding(const training *tr, const bonds *b, size_t wanted)
{
    enum {
        TO_MEASURE = 10,
        TO_SET_BOUNDARY = 200,
        LARGE_GROUPS_IN_ALL = 50,
        FOR_SHARED_CALIBRATION = 1000
    };
    size_t rows = document_count(tr);
    /* One calibration serves all the classes, and needs few documents. */
    if (is_extreme(tr))
        return (holding){FOR_SHARED_CALIBRATION, wanted, 1};
    /* The last quarter is not worth another fold. */
    size_t enough = tr->is_multilabel ? wanted : wanted - wanted / 4;
    if (!tr->is_multilabel && strings_count(&tr->matrix.class_names) == 2) {
        size_t for_boundary = held_for_smallest(tr, TO_SET_BOUNDARY);
        wanted = MAX(wanted, for_boundary);
        enough = MAX(enough, for_boundary);
    }
    size_t most = tr->is_multilabel ? wanted : MAX(wanted, held_for_smallest(tr, TO_MEASURE));
    most = most * rows / MAX(rows - b->copies, 1); /* a copy adds nothing to a measure */
    if (b->largest > rows / LARGE_GROUPS_IN_ALL && !b->has_times)
        return (holding){SIZE_MAX, SIZE_MAX, fmin((double)most / (double)rows, 1)};
    /* Groups leave a fold a little short. */
    return (holding){has_bonds(b) ? MIN(enough, wanted - wanted / 10) : enough, most, 1};
}

double share_for_one_fold(const training *tr)
{
    size_t wanted = wanted_held(tr);
    double most = wanted ? (double)plan_holding(tr, &(bonds){0}, wanted).a_fold : 0;
    return fmin(most / (double)document_count(tr), 1 / (double)tr->request->folds);
}

/* Documents that a fold would have held out, and cannot. */
typedef struct passed_over {
    size_t bonded;      /* it trains on their group, or on a copy */
    size_t untaught;    /* it trains on none of their classes */
    uint32_t one_class; /* of those */
} passed_over;

/* They could only be wrong, which would make the probabilities of the whole model too modest. */
static bool drop_untaught(task *t, const matrix *m, const id_array *train, id_array *test,
                          passed_over *lost)
{
    bool *is_taught;
    if (!NEW(t, is_taught, strings_count(&m->class_names)))
        return false;
    for (size_t i = 0; i < train->count; i++) {
        const matrix_row *row = &m->rows.items[train->items[i]];
        for (size_t c = 0; c < row->class_count; c++)
            is_taught[row->classes[c]] = true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < test->count; i++) {
        const matrix_row *row = &m->rows.items[test->items[i]];
        bool stays = !row->class_count;
        for (size_t c = 0; c < row->class_count; c++)
            stays |= is_taught[row->classes[c]];
        if (stays)
            test->items[kept++] = test->items[i];
        else if (!lost->untaught++)
            lost->one_class = row->classes[0];
    }
    test->count = kept;
    release(is_taught);
    return true;
}

static void warn_of_passed_over(task *t, const training *tr, const bonds *b, passed_over lost)
{
    if (lost.untaught)
        warn(t, "the held-out figures leave out %s whose class occurs %s (first: '%s')",
             counted(lost.untaught, "document").text,
             b->has_times ? "at no earlier --time" : "only in the groups of one fold",
             shown(strings_at(&tr->matrix.class_names, lost.one_class)).text);
    if (!tr->held.count && !lost.untaught)
        warn(t, "no document can be held out without training on its group or a copy of it");
    else if (b->has_times && b->has_groups && lost.bonded > tr->held.count)
        warn(t, "the held-out figures leave out %s with an earlier one in the same --group",
             counted(lost.bonded, "document").text);
}

static bool hold_out(task *t, training *tr, const bonds *b, holding plan)
{
    const id_array *rows = &tr->whole.rows;
    id_array test = {0};
    passed_over lost = {0};
    bool has_columns = b->has_groups || b->has_times;
    uint32_t *fold_of;
    if (!NEW(t, fold_of, rows->count) ||
        !stratify_folds(t, &tr->matrix, b, rows, tr->request->folds, 2, fold_of))
        return false;
    for (uint32_t fold = 0; fold < tr->request->folds && tr->held.count < plan.in_all; fold++) {
        split s = {.first_held = tr->held.count};
        if (!take_fold(t, b, rows, fold_of, fold, &s.rows, &test))
            return false;
        for (size_t r = 0; r < rows->count; r++)
            lost.bonded += fold_of[r] == fold;
        lost.bonded -= test.count;
        if (has_columns && s.rows.count && !drop_untaught(t, &tr->matrix, &s.rows, &test, &lost))
            return false;
        s.held_count = MIN((size_t)ceil(plan.share * (double)test.count), plan.a_fold);
        if (!s.held_count || !s.rows.count) {
            array_release(&s.rows);
            continue;
        }
        for (size_t i = 0; i < s.held_count; i++)
            if (!array_push(t, &tr->held, test.items[i]))
                return false;
        if (!array_push(t, &tr->folds, s))
            return false;
    }
    if (has_columns)
        warn_of_passed_over(t, tr, b, lost);
    uint32_t *times_held = memset(fold_of, 0, rows->count * sizeof *fold_of); /* by original */
    for (size_t i = 0; i < tr->held.count; i++)
        tr->distinct_held += !times_held[b->original[tr->held.items[i]]]++;
    release(fold_of);
    array_release(&test);
    return true;
}

/* The last resort, where each class is one text. It is no ground to calibrate on. */
static bool hold_out_copies(task *t, training *tr, bonds b, size_t wanted)
{
    for (uint32_t r = 0; r < tr->matrix.rows.count; r++)
        b.original[r] = r;
    b.copies = 0;
    b.largest = 1;
    if (!hold_out(t, tr, &b, plan_holding(tr, &b, wanted)))
        return false;
    tr->distinct_held = 0;
    if (tr->held.count)
        warn(t, "every held-out document is a copy of one that was trained on, so the figures say "
                "nothing about new texts");
    return true;
}

static void note_suggested(task *t, const training *tr)
{
    size_t suggested = 0;
    for (size_t r = 0; r < tr->matrix.rows.count; r++)
        suggested += tr->matrix.rows.items[r].attributes.is_suggested;
    if (suggested && tr->held.count)
        notify(t,
               "%s came from suggest, which picks the hardest, so the held-out figures understate "
               "the model; test it on a random sample",
               counted(suggested, "label").text);
}

bool training_split(task *t, training *tr)
{
    size_t wanted = wanted_held(tr);
    id_array *rows = &tr->whole.rows;
    bonds b;
    if (!canonical_order(t, &tr->matrix, rows) || !training_weigh(t, tr) ||
        (wanted && !bonds_find(t, &tr->matrix, rows, &b)))
        return false;
    shuffle_ids(&(random_stream){t->job->seed}, rows->items, rows->count);
    if (!wanted)
        return true;
    if (!hold_out(t, tr, &b, plan_holding(tr, &b, wanted)))
        return false;
    if (!tr->held.count && b.copies && !b.has_groups && !b.has_times &&
        !hold_out_copies(t, tr, b, wanted))
        return false;
    if (!is_extreme(tr))
        warn_of_small_classes(t, tr);
    note_suggested(t, tr);
    return true;
}

bool training_shrink(task *t, const training *from, double share, training *smaller)
{
    *smaller = *from;
    smaller->folds.items = NULL;
    smaller->folds.count = smaller->folds.capacity = 0;
    for (size_t i = 0; i < from->folds.count; i++) {
        split s = from->folds.items[i];
        s.rows.count = (size_t)ceil(share * (double)s.rows.count);
        s.features = (feature_list){0};
        if (!array_push(t, &smaller->folds, s))
            return false;
    }
    return true;
}
