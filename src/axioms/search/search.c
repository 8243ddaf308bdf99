#include "axioms/search/search.h"

#include "base/wording.h"
#include "select/classes.h"

enum { MOST_VERTICES = 1000 };

/* Each vertex costs time on every fold, so a large polytope is sampled. */
static void sample_vertices(task *t, vertex_matrix *v)
{
    if (v->rows <= MOST_VERTICES)
        return;
    notify(t, "the polytope has %s vertices; searching among %s of them, drawn by --seed",
           grouped(v->rows).text, grouped(MOST_VERTICES).text);
    random_stream random = random_branch((random_stream){t->job->seed}, 0);
    for (size_t row = 0, kept = 0; kept < MOST_VERTICES; row++)
        if (random_below(&random, v->rows - row) < MOST_VERTICES - kept)
            memmove(v->values + kept++ * v->columns, v->values + row * v->columns,
                    v->columns * sizeof *v->values);
    v->rows = MOST_VERTICES;
}

/* The scores that `termsift methods` lists, unless the request names the rivals. */
static bool list_rivals(task *t, const score_search *search, method_array *rivals)
{
    if (search->rivals.count)
        return methods_parse(t, &search->rivals, &search->selection, rivals);
    text_list names = {0};
    const score *s;
    for (size_t i = 0; (s = score_at(i)); i++) {
        buffer absolute = {0};
        if (!array_push(t, &names, s->name) ||
            (s->traits & SCORE_SIGNED && (!buffer_print(t, &absolute, "abs-%s", s->name) ||
                                          !array_push(t, &names, absolute.items))))
            return false;
    }
    return methods_parse(t, &names, &search->selection, rivals);
}

static double mean_over_items(const score_search *s, const double *f1, size_t methods, size_t m)
{
    double sum = 0;
    for (size_t item = 0; item < search_items(s); item++)
        sum += f1[item * methods + m];
    return sum / (double)search_items(s);
}

static bool choose_named(task *t, score_search *s, const method_array *rivals)
{
    const double *f1 = run_stage(t, s, STAGE_SEARCHED, rivals);
    for (size_t m = 0; f1 && m < rivals->count; m++) {
        double mean = mean_over_items(s, f1, rivals->count, m);
        if (!m || mean > s->named.f1[STAGE_SEARCHED])
            s->named = (contender){rivals->items[m], .f1[STAGE_SEARCHED] = mean};
    }
    return f1 != NULL;
}

static bool judge_both(task *t, score_search *s, search_stage stage)
{
    contender *both[] = {&s->found, &s->named};
    method_array methods = {(method[]){s->found.method, s->named.method}, 2, 2};
    const double *f1 = run_stage(t, s, stage, &methods);
    for (size_t m = 0; f1 && m < 2; m++) {
        both[m]->f1[stage] = mean_over_items(s, f1, 2, m);
        if (stage == STAGE_UNSEEN && !NEW(t, both[m]->unseen_folds, s->folds))
            return false;
        for (size_t item = 0; stage == STAGE_UNSEEN && item < search_items(s); item++)
            both[m]->unseen_folds[item % s->folds] += f1[item * 2 + m] / (double)s->classes.count;
    }
    return f1 != NULL;
}

static void measure_lead(score_search *s)
{
    s->lead = s->found.f1[STAGE_UNSEEN] - s->named.f1[STAGE_UNSEEN];
    double squares = 0;
    for (size_t fold = 0; fold < s->folds; fold++)
        squares += pow(s->found.unseen_folds[fold] - s->named.unseen_folds[fold] - s->lead, 2);
    s->lead_error = sqrt(squares / (double)(s->folds * (s->folds - 1)));
}

bool search_scores(task *t, const input *in, score_search *s)
{
    method_array rivals = {0};
    if (!list_rivals(t, s, &rivals) || !polytope_vertices(t, s->polytope, &s->vertices))
        return false;
    sample_vertices(t, &s->vertices);
    buffer name = {0};
    s->dataset.settings = &s->selection;
    if (!dataset_read(t, in, &s->terms, methods_need_weights(&rivals), &s->dataset) ||
        !choose_classes(t, &s->dataset.counts, &s->selection.classes, &s->classes) ||
        !check_terms_are_left(t, &s->dataset.counts, &s->selection) || !halve_documents(t, s) ||
        !choose_named(t, s, &rivals) ||
        !climb_polytope(t, s, &name, &s->found.f1[STAGE_SEARCHED]) ||
        !method_parse(t, buffer_slice(&name), &s->selection, &s->found.method) ||
        !judge_both(t, s, STAGE_UNSEEN) || !judge_both(t, s, STAGE_ALL))
        return false;
    measure_lead(s);
    return true;
}
