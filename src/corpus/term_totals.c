#include "corpus/term_totals.h"

#include "base/threads.h"
#include "corpus/counts.h"

enum { TERMS_AN_ITEM = 16384 };

static sparse_vector array_vector(const void *context, size_t index)
{
    return ((const sparse_vector *)context)[index];
}

vector_source source_of_vectors(const sparse_vector *vectors, size_t count, size_t terms)
{
    return (vector_source){count, terms, array_vector, vectors};
}

/* A run has more entries than there are terms, so all the counts take less memory than they do. */
static size_t runs_for(const task *t, vector_source s)
{
    enum { SAMPLES = 64, FEWEST_ENTRIES = 32768 };
    size_t samples = MIN(s.count, SAMPLES);
    uint64_t entries = 0;
    for (size_t i = 0; i < samples; i++)
        entries += s.at(s.context, i * s.count / samples).count;
    size_t worthwhile = entries * s.count / MAX(samples, 1) / (s.terms + FEWEST_ENTRIES);
    return MAX(MIN(MIN(t->threads, s.count), worthwhile), 1);
}

static item_range vectors_of_run(const transposer *tp, size_t run)
{
    return (item_range){.start = run * tp->source.count / tp->runs,
                        .end = (run + 1) * tp->source.count / tp->runs};
}

typedef struct totalling {
    transposer *transposer;
    uint64_t *tokens_by_run, *tokens; /* or NULL */
} totalling;

static bool count_run(void *context, task *t, size_t worker, size_t run)
{
    (void)t, (void)worker;
    const totalling *all = context;
    vector_source s = all->transposer->source;
    uint32_t *vectors = all->transposer->earlier + run * s.terms;
    item_range r = vectors_of_run(all->transposer, run);
    for (size_t i = r.start; i < r.end; i++) {
        sparse_vector x = s.at(s.context, i);
        for (size_t j = 0; j < x.count; j++)
            vectors[x.entries[j].term]++;
        for (size_t j = 0; all->tokens && j < x.count; j++)
            all->tokens_by_run[run * s.terms + x.entries[j].term] +=
                tokens_of_value(x.entries[j].value);
    }
    return true;
}

static bool add_up_runs(void *context, task *t, item_range r)
{
    (void)t;
    const totalling *all = context;
    const transposer *tp = all->transposer;
    for (size_t run = 0; run < tp->runs; run++) {
        uint32_t *earlier = tp->earlier + run * tp->source.terms;
        for (size_t term = r.start; term < r.end; term++) {
            uint32_t own = earlier[term];
            earlier[term] = tp->totals[term];
            tp->totals[term] += own;
        }
        for (size_t term = r.start; all->tokens && term < r.end; term++)
            all->tokens[term] += all->tokens_by_run[run * tp->source.terms + term];
    }
    return true;
}

static bool count_runs(task *t, vector_source s, transposer *tp, uint64_t *tokens)
{
    *tp = (transposer){.source = s, .runs = runs_for(t, s)};
    totalling all = {.transposer = tp, .tokens = tokens};
    bool ok = NEW(t, tp->totals, s.terms) && NEW(t, tp->earlier, tp->runs * s.terms) &&
              (!tokens || NEW(t, all.tokens_by_run, tp->runs * s.terms)) &&
              parallel_for(t, NULL, tp->runs, count_run, &all) &&
              parallel_ranges(t, NULL, s.terms, TERMS_AN_ITEM, add_up_runs, &all);
    release(all.tokens_by_run);
    return ok;
}

bool count_term_totals(task *t, vector_source source, uint32_t **vectors, uint64_t **tokens)
{
    transposer tp;
    if ((tokens && !NEW(t, *tokens, source.terms)) ||
        !count_runs(t, source, &tp, tokens ? *tokens : NULL))
        return false;
    release(tp.earlier);
    *vectors = tp.totals;
    return true;
}

bool transposer_begin(task *t, vector_source source, transposer *tp)
{
    return count_runs(t, source, tp, NULL);
}

typedef struct placing {
    const transposer *transposer;
    vector_placer *place;
    void *context;
} placing;

static bool place_run(void *context, task *t, size_t worker, size_t run)
{
    (void)worker;
    const placing *p = context;
    vector_source s = p->transposer->source;
    item_range r = vectors_of_run(p->transposer, run);
    for (size_t i = r.start; i < r.end; i++)
        if (!p->place(p->context, t, run, i, s.at(s.context, i),
                      p->transposer->earlier + run * s.terms))
            return false;
    return true;
}

bool transpose(task *t, transposer *tp, vector_placer *place, void *context)
{
    bool ok = parallel_for(t, NULL, tp->runs, place_run, &(placing){tp, place, context});
    release(tp->totals);
    release(tp->earlier);
    return ok;
}
