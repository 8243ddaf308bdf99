#include "query/candidates.h"

candidate *candidate_new(task *t, found_document d, const keyed_array *hashes, uint64_t fingerprint)
{
    candidate *n = allocate(
        t, sizeof *n + hashes->count * sizeof *n->terms + d.name.size + d.kept.size + d.text.size,
        1);
    if (!n)
        return NULL;
    *n = (candidate){d, fingerprint, hashes->count};
    for (size_t i = 0; i < hashes->count; i++)
        n->terms[i] = (uint32_t)hashes->items[i].key;
    char *copy = (char *)(n->terms + hashes->count);
    slice *parts[] = {&n->document.name, &n->document.kept, &n->document.text};
    move_slices(copy, parts, COUNT_OF(parts));
    return n;
}

/* The terms that only one of them has. Past `enough`, it gives some number that is greater. */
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

double likeness(const candidate *a, const candidate *b)
{
    size_t all = a->term_count + b->term_count;
    size_t apart = terms_apart(a, b, all);
    return (double)(all - apart) / (double)(all + apart);
}

/* Their likeness is at least 3 in 5. So at most a quarter of their terms, taken together, are in
 * only one, and most pairs show otherwise early. */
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
    bool enters = !list->has_bar || n->document.score <= list->bar;
    for (; enters && at < list->candidates.count && !comes_before(n, all[at]); at++)
        enters = at + 1 < list->room && !are_near_copies(n, all[at]);
    if (!enters) {
        release(n);
        return true;
    }
    size_t kept = at;
    for (size_t i = at; i < list->candidates.count; i++)
        if (kept + 1 < list->room && !are_near_copies(n, all[i]))
            all[kept++] = all[i];
        else
            release(all[i]);
    memmove(all + at + 1, all + at, (kept - at) * ITEM_SIZE(all));
    all[at] = n;
    list->candidates.count = kept + 1;
    if (list->candidates.count == list->room) {
        list->has_bar = true;
        list->bar = all[kept]->document.score;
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
