#include "query/suggest/suggest.h"

#include "base/random.h"
#include "classify/labeller.h"
#include "query/suggest/candidates.h"
#include "read/sink.h"

#include <float.h>

enum { MOST_SUGGESTIONS = 10000 };

/* Labelled documents are listed apart, in case there are no others. */
enum { UNLABELLED, LABELLED, KINDS };

typedef struct suggestion {
    const termsift_model *model;
    candidate_list lists[KINDS];
    string_set labelled; /* fingerprints */
    uint64_t documents[KINDS];
    bool has_lost; /* a full list lost a candidate because a labelled copy came later */
} suggestion;

/* A thread's result for one document. `candidate` is NULL if the score is above the cutoff. */
typedef struct scored_document {
    candidate *candidate;
    uint64_t fingerprint;
    bool is_labelled;
} scored_document;

typedef struct suggester {
    suggestion *suggestion;
    labeller labeller;
    keyed_array hashes;
    buffer guess;
    double cutoffs[KINDS]; /* the lists' cutoffs at this thread's latest delivery */
    ARRAY(scored_document) scored;
    uint64_t documents[KINDS];
} suggester;

static void close_suggester(void *part)
{
    labeller_finish(&((suggester *)part)->labeller);
}

static bool init_suggester(task *t, void *context, void *part)
{
    suggester *s = part;
    *s = (suggester){.suggestion = context, .cutoffs = {INFINITY, INFINITY}};
    return labeller_init(t, &s->labeller, s->suggestion->model);
}

static double distance_from_threshold(const prediction *v, uint32_t class)
{
    double threshold = v->calibration->thresholds[class];
    return fabs(logit_of(v, class) - log(threshold / (1 - threshold)));
}

/* How far the logits are from giving another answer. */
static double margin(const prediction *v)
{
    const calibration *c = v->calibration;
    if (!c->is_multilabel)
        return v->logits[v->best] - v->logits[rival_of(v, v->best)];
    double least = distance_from_threshold(v, v->best);
    for (size_t i = 0; i < v->scores.count; i++)
        least = fmin(least, distance_from_threshold(v, scored_class(&v->scores, i)));
    return fmin(least, DBL_MAX);
}

static bool hash_terms(task *t, suggester *s, uint64_t *fingerprint)
{
    const vectorizer *l = &s->labeller.vectorizer;
    s->hashes.count = *fingerprint = 0;
    for (size_t i = 0; i < l->counts.count; i++) {
        /* Texts are alike by their words, whatever pairs and signs come with the pieces. */
        if (has_pieces(l->block) && l->links.all.items[l->counts.items[i].term].kind != KIND_WORD)
            continue;
        uint64_t hash = hash_bytes(
            strings_at(&l->analyzer.vocabulary.terms, l->counts.items[i].term), t->job->seed);
        *fingerprint += hash;
        if (!array_push(t, &s->hashes, (keyed){hash >> 32, 0}))
            return false;
    }
    return true;
}

/* Where the model gives no label, its likeliest class is still a help. */
static bool name_guess(task *t, suggester *s, slice *guess)
{
    const prediction *p = &s->labeller.prediction;
    s->guess.count = 0;
    for (size_t i = 0; i < MAX(p->labels.count, 1); i++) {
        uint32_t class = p->labels.count ? p->labels.items[i] : p->best;
        if (!buffer_append(t, &s->guess, strings_at(&s->labeller.model->class_names, class)) ||
            !array_push(t, &s->guess, '\0'))
            return false;
    }
    *guess = buffer_slice(&s->guess);
    return true;
}

static bool take(task *t, void *part, const document *d, text_faults *faults)
{
    suggester *s = part;
    vectorizer *words = &s->labeller.vectorizer;
    slice text;
    if (!label_document(t, &s->labeller, &(answer_policy){0}, d, faults) ||
        !analyzer_text(t, &words->analyzer, d, &text))
        return false;
    found_document found = {d->attributes.name, d->attributes.kept, text,
                            .record = d->attributes.record + 1,
                            .score = margin(&s->labeller.prediction)};
    scored_document n = {.is_labelled = d->attributes.is_labelled};
    bool may_enter = found.score <= s->cutoffs[n.is_labelled];
    s->documents[n.is_labelled]++;
    bool is_empty = has_pieces(words->block) ? !words->vector.words : !words->counts.count;
    if (is_empty || (!may_enter && !n.is_labelled))
        return true;
    return hash_terms(t, s, &n.fingerprint) &&
           (!may_enter || (keyed_array_sort(t, &s->hashes) && name_guess(t, s, &found.guess) &&
                           (n.candidate = candidate_new(t, found, &s->hashes, n.fingerprint)))) &&
           array_push(t, &s->scored, n);
}

/* A copy of a labelled document needs no second label. */
static bool merge_scored(task *t, suggestion *all, scored_document n)
{
    slice fingerprint = {(const char *)&n.fingerprint, sizeof n.fingerprint};
    if (n.is_labelled) {
        candidate_list *list = &all->lists[UNLABELLED];
        all->has_lost |= candidates_remove(list, n.fingerprint) && list->has_cutoff;
        if (!string_set_add(t, &all->labelled, fingerprint, &(uint32_t){0}))
            return false;
    } else if (string_set_find(&all->labelled, fingerprint) != NO_ID) {
        release(n.candidate);
        return true;
    }
    return !n.candidate || candidates_offer(t, &all->lists[n.is_labelled], n.candidate);
}

static bool deliver(task *t, void *part, uint64_t earlier_records)
{
    suggester *s = part;
    suggestion *all = s->suggestion;
    for (size_t i = 0; i < s->scored.count; i++) {
        scored_document n = s->scored.items[i];
        if (n.candidate)
            n.candidate->document.record += earlier_records;
        if (!merge_scored(t, all, n))
            return false;
    }
    s->scored.count = 0;
    for (size_t kind = 0; kind < KINDS; s->documents[kind++] = 0) {
        all->documents[kind] += s->documents[kind];
        s->cutoffs[kind] = all->lists[kind].has_cutoff ? all->lists[kind].cutoff : INFINITY;
    }
    return true;
}

/* Now that all labelled documents are known, a second pass finds the candidates that copies of
 * those documents crowded out. */
static bool refill(task *t, const input *in, sink into, size_t wanted)
{
    suggestion *s = into.context;
    if (!s->has_lost || s->lists[UNLABELLED].candidates.count >= shortlist_length(wanted))
        return true;
    if (first_pipe(&in->data->paths)) {
        warn(t, "copies of labelled documents crowded others out; give the labelled files first");
        return true;
    }
    candidate_list empty = {.capacity = s->lists[UNLABELLED].capacity};
    *s = (suggestion){.model = s->model, .lists = {empty, empty}, .labelled = s->labelled};
    into.is_silent = true;
    return read_documents(t, in, &into, &(reading){0});
}

static bool choose(task *t, const suggestion *s, size_t wanted, findings *result)
{
    const candidate_list *list = &s->lists[s->documents[UNLABELLED] ? UNLABELLED : LABELLED];
    if (!s->documents[UNLABELLED])
        warn(t, "every document has a label already, so these are suggested for a second look");
    else if (s->documents[LABELLED])
        notify(t, "passed over %s, and any copies",
               counted(s->documents[LABELLED], "labelled document").text);
    if (list->candidates.count < wanted)
        notify(t, "found only %s; empty texts and near-copies are left out",
               counted(list->candidates.count, "document").text);
    return choose_varied(t, list, wanted, result);
}

bool suggest_documents(task *t, const termsift_model *m, const input *in, size_t wanted,
                       findings *result)
{
    if (wanted > MOST_SUGGESTIONS)
        return fail_usage(t, "suggest takes an -n of up to 10,000");
    if (model_settings(m)->is_vectors)
        return fail_data(t, "suggest needs a model of text, and this one was trained on vectors");
    candidate_list empty = {.capacity = 2 * shortlist_length(wanted) + 20};
    suggestion s = {.model = m, .lists = {empty, empty}};
    reading r;
    sink into = {.context = &s,
                 .part_size = sizeof(suggester),
                 .init_part = init_suggester,
                 .take = take,
                 .close_part = close_suggester,
                 .deliver = deliver,
                 .labels = LABELS_OPTIONAL};
    if (!read_collection(t, in, &into, &r))
        return false;
    *result = (findings){.kept_names = r.kept_names};
    return refill(t, in, into, wanted) && choose(t, &s, wanted, result);
}
