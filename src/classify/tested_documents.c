#include "classify/tested_documents.h"

#include "base/wording.h"
#include "read/classes.h"
#include "read/sink.h"

#include <stdlib.h>

enum { MOST_NAMED = 10, CHUNK = 1 << 16, FEW_CLASSES = 32 };

typedef struct test_reading {
    const termsift_model *model;
    const answer_policy *policy;
    bool wants_mistakes;
    uint32_t reject_class;
    class_tree tree;
    string_set names; /* of the model's classes; after the reading, of all */
} test_reading;

typedef struct tested_batch {
    uint64_t sequence, records;
    tested_document *documents;
    size_t count;
} tested_batch;

/* One thread's share. */
typedef struct tester {
    const test_reading *reading;
    labeller labeller;
    back_off back_off;
    id_array class_of; /* from the reader's classes to the model's, or NO_ID */
    id_array truth;    /* the latest document's classes, mapped so */
    buffer text;
    ARRAY(tested_document) documents; /* of the current batch */
    ARRAY(tested_batch) batches;
    uint64_t unknown_texts;
    char *room; /* the rest of the latest chunk */
    size_t room_size;
} tester;

/* Copies `from`, unless it is NULL, to memory that stays. Small things share an allocation. */
static void *keep(task *t, tester *own, const void *from, size_t size)
{
    size_t needed = (size + 7) / 8 * 8;
    if (!own->room || needed > own->room_size) {
        own->room_size = needed > CHUNK / 8 ? needed : CHUNK;
        if (!NEW(t, own->room, own->room_size))
            return NULL;
    }
    char *copy = own->room;
    own->room += needed;
    own->room_size -= needed;
    return from ? memcpy(copy, from, size) : copy;
}

static bool keep_text(task *t, tester *own, slice *text)
{
    return (text->data = keep(t, own, text->data, text->size)) != NULL;
}

/* Sets the class about which the model was most surely wrong, or for a rejected document its
 * likeliest, with no sureness. False if it was not wrong. */
static bool find_fault(const prediction *p, answer given, bool is_rejected, const id_array *truth,
                       mistake *m)
{
    bool is_wrong = false;
    *m = (mistake){.class = p->best};
    for (size_t i = 0; i < given.label_count + truth->count; i++) {
        bool is_given = i < given.label_count;
        uint32_t class = is_given ? given.labels[i] : truth->items[i - given.label_count];
        if (is_given ? is_among(class, truth->items, truth->count)
                     : is_among(class, given.labels, given.label_count))
            continue;
        is_wrong = true;
        if (is_rejected || class >= p->calibration->classes ||
            (!is_given && !p->calibration->is_multilabel))
            continue;
        double sureness = is_given ? probability_of(p, class) : 1 - probability_of(p, class);
        if (sureness > m->sureness || (sureness == m->sureness && class < m->class))
            *m = (mistake){.class = class, .sureness = sureness};
    }
    return is_wrong;
}

static bool note_mistake(task *t, tester *own, const document *d, tested_document *tested)
{
    const prediction *p = &own->labeller.prediction;
    own->text.count = 0;
    mistake m;
    const answer_policy *policy = own->reading->policy;
    bool none_is_an_answer =
        policy->allows_no_label && !policy->may_abstain && !tested->judgement.is_rejected;
    if (!(tested->given.label_count || none_is_an_answer) ||
        !find_fault(p, tested->given, tested->judgement.is_rejected, &own->truth, &m))
        return true;
    for (size_t i = 0; i < d->field_count && !d->is_vector; i++)
        if (!buffer_append(t, &own->text, slice_of(i ? "\n" : "")) ||
            !buffer_append(t, &own->text, d->fields[i]))
            return false;
    m.name = d->attributes.name;
    m.kept = d->attributes.kept;
    m.text = buffer_slice(&own->text);
    m.rival = tested->judgement.is_by_prior ? NO_ID : rival_of(p, m.class);
    m.probability = probability_of(p, m.class);
    if (!tested->judgement.is_by_prior &&
        !find_reasons(t, &own->labeller, m.class, m.reasons, &m.reason_count))
        return false;
    for (size_t i = 0; i < m.reason_count; i++)
        if (!keep_text(t, own, &m.reasons[i].term))
            return false;
    return keep_text(t, own, &m.name) && keep_text(t, own, &m.kept) && keep_text(t, own, &m.text) &&
           (tested->mistake = keep(t, own, &m, sizeof m)) != NULL;
}

/* With thousands of classes, all the probabilities of all the documents would not fit. */
static bool keep_probabilities(task *t, tester *own, tested_document *tested)
{
    const prediction *p = &own->labeller.prediction;
    size_t classes = p->calibration->classes;
    sparse_vector x = vector_of(&own->labeller.vectorizer.vector.entries);
    if (classes > FEW_CLASSES && classes > x.count) {
        tested->vector.count = x.count;
        return (tested->vector.entries = keep(t, own, x.entries, x.count * sizeof *x.entries));
    }
    double *probabilities = keep(t, own, NULL, classes * sizeof *probabilities);
    for (uint32_t c = 0; probabilities && c < classes; c++)
        probabilities[c] = probability_of(p, c);
    return (tested->probabilities = probabilities) != NULL;
}

static bool keep_truth(task *t, tester *own, const document *d, tested_document *tested)
{
    const prediction *p = &own->labeller.prediction;
    if (!map_classes(t, d, &own->reading->names, &own->class_of) ||
        !(tested->classes = keep(t, own, d->classes, d->class_count * sizeof(uint32_t))) ||
        !(tested->own_probabilities = keep(t, own, NULL, d->class_count * sizeof(double))))
        return false;
    own->truth.count = 0;
    for (size_t i = 0; i < d->class_count; i++)
        if (!array_push(t, &own->truth, own->class_of.items[d->classes[i]]))
            return false;
    /* In the order that `classes` will have, where those that the model lacks come last. */
    if (d->class_count > 1)
        qsort(own->truth.items, d->class_count, sizeof(uint32_t), compare_ids);
    for (size_t i = 0; i < d->class_count && own->truth.items[i] < p->calibration->classes; i++)
        tested->own_probabilities[i] = probability_of(p, own->truth.items[i]);
    return true;
}

/* Overwrites the labeller's prediction. */
static top_hits find_top_hits(tester *own)
{
    labeller *l = &own->labeller;
    const id_array *best = &l->prediction.labels;
    judge(&l->prediction, l->model, NO_ID, &(answer_policy){.top = TOP_LABELS}, l->scoring.scores,
          l->familiarity);
    top_hits hits = 0;
    for (size_t i = 0; i < best->count; i++)
        hits |= (top_hits)(is_among(best->items[i], own->truth.items, own->truth.count) << i);
    return hits;
}

static bool keep_nodes(task *t, tester *own, tested_document *tested)
{
    const test_reading *run = own->reading;
    id_array *answers = &own->back_off.answers;
    if (!run->tree.levels)
        return true;
    if (!back_off_from(t, &own->back_off, &own->labeller, run->policy) ||
        !(tested->best_nodes = keep(t, own, NULL, run->tree.levels * sizeof(uint32_t))))
        return false;
    likeliest_by_level(&own->back_off, tested->best_nodes);
    if (tested->judgement.is_rejected && run->reject_class != NO_ID)
        answers->items[answers->count++] = run->tree.node_of.items[run->reject_class];
    tested->node_count = answers->count;
    return (tested->nodes = keep(t, own, answers->items, answers->count * sizeof(uint32_t)));
}

static bool take_document(task *t, void *part, const document *d, text_faults *faults)
{
    tester *own = part;
    if (!label_document(t, &own->labeller, own->reading->policy, d, faults))
        return false;
    tested_document tested = {.record = d->attributes.record,
                              .class_count = (uint32_t)d->class_count,
                              .given = answer_of(&own->labeller.prediction),
                              .familiarity = own->labeller.familiarity,
                              .judgement = own->labeller.judgement};
    answer *given = &tested.given;
    if (tested.judgement.is_rejected && own->reading->reject_class != NO_ID) {
        given->labels = &own->reading->reject_class;
        given->label_count = 1;
    }
    own->unknown_texts += is_unknown_text(&own->labeller);
    if (!keep_truth(t, own, d, &tested) || !keep_nodes(t, own, &tested) ||
        !(given->labels = keep(t, own, given->labels, given->label_count * sizeof(uint32_t))) ||
        !keep_probabilities(t, own, &tested) ||
        (own->reading->wants_mistakes && !note_mistake(t, own, d, &tested)))
        return false;
    tested.hits = find_top_hits(own);
    return array_push(t, &own->documents, tested);
}

static bool end_batch(task *t, void *part, uint64_t sequence, uint64_t records)
{
    tester *own = part;
    tested_batch done = {sequence, records, NULL, own->documents.count};
    own->documents.count = 0;
    if (!NEW(t, done.documents, done.count))
        return false;
    for (size_t i = 0; i < done.count; i++)
        done.documents[i] = own->documents.items[i];
    return array_push(t, &own->batches, done);
}

static bool init_part(task *t, void *context, void *part)
{
    tester *own = part;
    own->reading = context;
    return labeller_init(t, &own->labeller, own->reading->model) &&
           (!own->reading->tree.levels || back_off_init(t, &own->back_off, &own->reading->tree));
}

static void close_part(void *part)
{
    labeller_finish(&((tester *)part)->labeller);
}

static int by_sequence(const void *a, const void *b)
{
    return ((const tested_batch *)a)->sequence < ((const tested_batch *)b)->sequence ? -1 : 1;
}

static bool join_batches(task *t, const reading *r, tested_documents *out)
{
    ARRAY(tested_batch) batches = {0};
    for (size_t p = 0; p < r->parts.count; p++) {
        const tester *own = r->parts.items[p];
        for (size_t i = 0; i < own->batches.count; i++)
            if (!array_push(t, &batches, own->batches.items[i]))
                return false;
    }
    if (batches.count)
        qsort(batches.items, batches.count, sizeof *batches.items, by_sequence);
    if (!array_reserve(t, &out->all, r->documents))
        return false;
    for (size_t b = 0, earlier = 0; b < batches.count; earlier += batches.items[b++].records) {
        for (size_t i = 0; i < batches.items[b].count; i++) {
            out->all.items[out->all.count] = batches.items[b].documents[i];
            out->all.items[out->all.count++].record += earlier;
        }
        release(batches.items[b].documents);
    }
    return true;
}

/* Numbers the documents' classes as in `names`, which gets those that it lacks. `found` are the
 * labels that occur: one may have been met only in a row that was then skipped. */
static bool renumber_classes(task *t, const reading *r, string_set *names, string_list *found,
                             tested_documents *out)
{
    uint32_t *is_used;
    uint32_t *found_ids;
    uint32_t *ids;
    const tested_document *end = out->all.items + out->all.count;
    if (!NEW(t, is_used, strings_count(&r->class_names)))
        return false;
    for (const tested_document *d = out->all.items; d < end; d++)
        for (size_t i = 0; i < d->class_count; i++)
            is_used[r->class_order[d->classes[i]]] = true;
    if (!strings_sorted_copy(t, &r->class_names, is_used, found, &found_ids) ||
        !NEW(t, ids, strings_count(found)))
        return false;
    for (size_t i = 0; i < strings_count(found); i++)
        if ((ids[i] = class_in_set(names, strings_at(found, i))) == NO_ID &&
            !string_set_add(t, names, strings_at(found, i), &ids[i]))
            return false;
    for (const tested_document *d = out->all.items; d < end; d++) {
        for (size_t i = 0; i < d->class_count; i++)
            d->classes[i] = ids[found_ids[r->class_order[d->classes[i]]]];
        qsort(d->classes, d->class_count, sizeof *d->classes, compare_ids);
    }
    out->class_names = names->list;
    return true;
}

static bool name_classes(task *t, const string_list *names, size_t first, buffer *out)
{
    for (size_t i = first; i < strings_count(names) && i <= first + MOST_NAMED; i++)
        if (!buffer_print(t, out, i < first + MOST_NAMED ? "%s'%.60s'" : "%s...",
                          i > first ? ", " : "", shown(strings_at(names, i)).text))
            return false;
    return true;
}

static bool report_unknown_classes(task *t, const termsift_model *m, const string_list *all,
                                   size_t known, size_t found)
{
    size_t unknown = strings_count(all) - known;
    buffer theirs = {0};
    buffer ours = {0};
    if (!name_classes(t, all, known, &theirs) || !name_classes(t, &m->class_names, 0, &ours))
        return false;
    if (unknown && unknown == found)
        return fail_data(t, "the data shares no label with the model: it has %s, and the model %s",
                         theirs.items, ours.items);
    if (unknown)
        warn(t, "%s unseen in training, and counted as errors: %s", counted(unknown, "label").text,
             theirs.items);
    return true;
}

bool read_tested_documents(task *t, const input *in, const termsift_model *m,
                           const answer_policy *policy, bool wants_mistakes, tested_documents *out)
{
    test_reading run = {.model = m, .policy = policy, .wants_mistakes = wants_mistakes};
    for (size_t i = 0; i < strings_count(&m->class_names); i++)
        if (!string_set_add(t, &run.names, strings_at(&m->class_names, i), &(uint32_t){0}))
            return false;
    slice label = reject_label(&m->rejection);
    if ((run.reject_class = reject_class_of(m)) == NO_ID && label.size &&
        !string_set_add(t, &run.names, label, &run.reject_class))
        return false;
    if (is_hierarchy(&m->hierarchy) &&
        !class_tree_extend(t, &run.tree, &m->hierarchy, &run.names.list))
        return false;
    size_t known = strings_count(&run.names.list);
    sink s = {.context = &run,
              .part_size = sizeof(tester),
              .init_part = init_part,
              .take = take_document,
              .end_batch = end_batch,
              .close_part = close_part,
              .labels = LABELS_NEEDED};
    reading r;
    string_list found = {0};
    if (!read_documents(t, in, &s, &r) || !refuse_count_files(t, &r))
        return false;
    if (!r.documents)
        return fail_without_documents(t, &r);
    *out = (tested_documents){
        .kept_names = r.kept_names, .tree = run.tree, .reject_class = run.reject_class};
    if (!join_batches(t, &r, out) || !renumber_classes(t, &r, &run.names, &found, out) ||
        !check_labels_read(t, in, &r, &found) ||
        !report_reading(t, &r, r.documents, strings_count(&found), SIZE_MAX) ||
        !report_unknown_classes(t, m, &out->class_names, known, strings_count(&found)))
        return false;
    uint64_t unknown_texts = 0;
    for (size_t p = 0; p < r.parts.count; p++)
        unknown_texts += ((const tester *)r.parts.items[p])->unknown_texts;
    warn_of_unknown_texts(t, m, policy, unknown_texts);
    return true;
}
