#include "query/variety.h"

#include <math.h>

/* docs/performance.md says how these were chosen. */
enum { SPARES_A_PLACE = 4, MOST_SPARES = 80 };
#define CHANCE_LIKENESS 0.1
#define MOST_ODDS_RATIO 2.0

/* In a longer sheet the spares change little, and comparing all pairs takes long. */
enum { LONGEST_VARIED = 1000 };

typedef struct contender {
    double likeness; /* to the most alike of the chosen */
    bool is_chosen;
} contender;

size_t shortlist_length(size_t wanted)
{
    return wanted + (wanted > LONGEST_VARIED ? 0 : MIN(SPARES_A_PLACE * wanted, MOST_SPARES));
}

/* Variety is no reason to ask about a document that the model is much surer of. */
static size_t count_contenders(const candidate_list *list, size_t wanted)
{
    candidate *const *all = list->candidates.items;
    size_t count = MIN(list->candidates.count, shortlist_length(wanted));
    while (count > wanted &&
           all[count - 1]->document.score > all[wanted - 1]->document.score + log(MOST_ODDS_RATIO))
        count--;
    return count;
}

/* Ties go to the less sure. */
static size_t least_alike(const contender *contenders, size_t count)
{
    size_t best = count;
    for (size_t i = 0; i < count; i++)
        if (!contenders[i].is_chosen &&
            (best == count || contenders[i].likeness < contenders[best].likeness))
            best = i;
    return best;
}

bool choose_varied(task *t, const candidate_list *list, size_t wanted, findings *result)
{
    candidate *const *all = list->candidates.items;
    size_t count = count_contenders(list, wanted);
    contender *contenders;
    if (!NEW(t, contenders, count))
        return false;
    for (size_t i = 0; i < count; i++)
        contenders[i] = (contender){CHANCE_LIKENESS, count <= wanted};
    for (size_t chosen = 0; count > wanted && chosen < wanted; chosen++) {
        if (!report_progress(t, "choosing", chosen, wanted))
            return false;
        size_t next = least_alike(contenders, count);
        contenders[next].is_chosen = true;
        for (size_t i = 0; i < count; i++)
            if (!contenders[i].is_chosen)
                contenders[i].likeness = fmax(contenders[i].likeness, likeness(all[next], all[i]));
    }
    for (size_t i = 0; i < count; i++)
        if (contenders[i].is_chosen && !array_push(t, &result->documents, all[i]->document))
            return false;
    release(contenders);
    return true;
}
