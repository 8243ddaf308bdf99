#include "query/suggest/candidates.h"

#include <math.h>

/* Chosen on the training parts of ModApte and the SMS messages. The extras add 0.05 of F1 at 100
 * labels, and 60 to 200 of them do alike. Similarities up to chance must tie, or SMS does worse.
 * The bound on the odds costs 0.01, but keeps sure documents off a sheet if few are in doubt. */
enum { EXTRAS_PER_SUGGESTION = 4, MOST_EXTRAS = 80 };
#define CHANCE_SIMILARITY 0.1
#define MOST_ODDS_RATIO 2.0

/* Past this many suggestions, extra candidates change little, and comparing all pairs is slow. */
enum { LONGEST_VARIED = 1000 };

candidate *candidate_new(task *t, found_document d, const keyed_array *hashes, uint64_t fingerprint)
{
    size_t texts = d.name.size + d.kept.size + d.text.size + d.guess.size;
    candidate *n = allocate(t, sizeof *n + hashes->count * sizeof *n->terms + texts, 1);
    if (!n)
        return NULL;
    *n = (candidate){d, fingerprint, hashes->count};
    for (size_t i = 0; i < hashes->count; i++)
        n->terms[i] = (uint32_t)hashes->items[i].key;
    char *copy = (char *)(n->terms + hashes->count);
    slice *parts[] = {&n->document.name, &n->document.kept, &n->document.text, &n->document.guess};
    move_slices(copy, parts, COUNT_OF(parts));
    return n;
}

/* Counts the terms that only one of the two has. Once past `enough`, the count may be inexact. */
static size_t terms_apart(const candidate *a, const candidate *b, size_t enough)
{
    size_t i = 0;
    size_t j = 0;
    size_t apart = 0;
    while (i < a->term_count && j < b->term_count && apart <= enough) {
        uint32_t x = a->terms[i];
        uint32_t y = b->terms[j];
        apart += x != y;
        i += x <= y;
        j += y <= x;
    }
    return apart + (a->term_count - i) + (b->term_count - j);
}

/* Jaccard's index: of the terms that either has, the share that both have. */
static double jaccard(const candidate *a, const candidate *b)
{
    size_t all = a->term_count + b->term_count;
    size_t apart = terms_apart(a, b, all);
    return (double)(all - apart) / (double)(all + apart);
}

/* Whether their Jaccard index is at least 3/5. Then at most a quarter of their terms, taken
 * together, are in only one of them, so most pairs are ruled out early. */
static bool are_near_copies(const candidate *a, const candidate *b)
{
    size_t allowed = (a->term_count + b->term_count) / 4;
    return terms_apart(a, b, allowed) <= allowed;
}

static bool comes_before(const candidate *a, const candidate *b)
{
    return a->document.score < b->document.score ||
           (a->document.score == b->document.score && a->fingerprint < b->fingerprint);
}

bool candidates_offer(task *t, candidate_list *list, candidate *n)
{
    if (!array_reserve(t, &list->candidates, list->candidates.count + 1))
        return false;
    candidate **all = list->candidates.items;
    size_t at = 0;
    bool enters = !list->has_cutoff || n->document.score <= list->cutoff;
    for (; enters && at < list->candidates.count && !comes_before(n, all[at]); at++)
        enters = at + 1 < list->capacity && !are_near_copies(n, all[at]);
    if (!enters) {
        release(n);
        return true;
    }
    size_t kept = at;
    for (size_t i = at; i < list->candidates.count; i++)
        if (kept + 1 < list->capacity && !are_near_copies(n, all[i]))
            all[kept++] = all[i];
        else
            release(all[i]);
    memmove(all + at + 1, all + at, (kept - at) * ITEM_SIZE(all));
    all[at] = n;
    list->candidates.count = kept + 1;
    if (list->candidates.count == list->capacity) {
        list->has_cutoff = true;
        list->cutoff = all[kept]->document.score;
    }
    return true;
}

bool candidates_remove(candidate_list *list, uint64_t fingerprint)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->candidates.count; i++)
        if (list->candidates.items[i]->fingerprint != fingerprint)
            list->candidates.items[kept++] = list->candidates.items[i];
        else
            release(list->candidates.items[i]);
    bool was_there = kept < list->candidates.count;
    list->candidates.count = kept;
    return was_there;
}

size_t shortlist_length(size_t wanted)
{
    return wanted +
           (wanted > LONGEST_VARIED ? 0 : MIN(EXTRAS_PER_SUGGESTION * wanted, MOST_EXTRAS));
}

/* Variety is no reason to ask about a document that the model is much surer of. */
static size_t count_eligible(const candidate_list *list, size_t wanted)
{
    candidate *const *all = list->candidates.items;
    size_t count = MIN(list->candidates.count, shortlist_length(wanted));
    while (count > wanted &&
           all[count - 1]->document.score > all[wanted - 1]->document.score + log(MOST_ODDS_RATIO))
        count--;
    return count;
}

bool choose_varied(task *t, const candidate_list *list, size_t wanted, findings *result)
{
    candidate *const *all = list->candidates.items;
    size_t count = count_eligible(list, wanted);
    double
        *similarity; /* to the most similar chosen candidate; INFINITY once it is chosen itself */
    if (!NEW(t, similarity, count))
        return false;
    for (size_t i = 0; i < count; i++)
        similarity[i] = count <= wanted ? INFINITY : CHANCE_SIMILARITY;
    for (size_t chosen = 0; count > wanted && chosen < wanted; chosen++) {
        if (!report_progress(t, "choosing", chosen, wanted))
            return false;
        size_t next = 0; /* ties go to the lower score */
        for (size_t i = 1; i < count; i++)
            if (similarity[i] < similarity[next])
                next = i;
        similarity[next] = INFINITY;
        for (size_t i = 0; i < count; i++)
            if (isfinite(similarity[i]))
                similarity[i] = fmax(similarity[i], jaccard(all[next], all[i]));
    }
    for (size_t i = 0; i < count; i++)
        if (isinf(similarity[i]) && !array_push(t, &result->documents, all[i]->document))
            return false;
    release(similarity);
    return true;
}
