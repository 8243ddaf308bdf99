#include "axioms/search/search.h"

#include "base/wording.h"
#include "select/classes.h"

enum { MOST_VERTICES = 1000 };

/* Each vertex costs time on every fold, so a large polytope is sampled. */
static bool sample_vertices(task *t, const polytope *p, vertex_matrix *out)
{
    size_t count = p->vertices.count;
    *out = (vertex_matrix){.rows = MIN(count, MOST_VERTICES), .columns = p->basis.count};
    if (!NEW(t, out->values, out->rows * out->columns)) {
        advise_on_memory(t, "");
        return false;
    }
    if (count > MOST_VERTICES)
        notify(t, "the polytope has %s vertices; searching among %s of them, drawn by --seed",
               grouped(count).text, grouped(MOST_VERTICES).text);
    random_stream random = random_branch((random_stream){t->job->seed}, 0);
    for (size_t v = 0, kept = 0; kept < out->rows; v++)
        if (random_below(&random, count - v) < out->rows - kept) {
            for (size_t k = 0; k < out->columns; k++)
                out->values[kept * out->columns + k] =
                    coefficient_value(p, p->vertices.items[v], k);
            kept++;
        }
    return true;
}

/* The exact polytope is freed before the documents are read. */
static bool find_vertices(task *t, score_search *s)
{
    if (!s->polytope.is_asked_for) {
        /* Nearly x and -y: a term is listed unless K others are commoner in the class and rarer
         * outside. */
        const double corners[] = {0, 1, -1e-4, 0, 1e-4, -1};
        s->vertices = (vertex_matrix){allocate(t, 1, sizeof corners), 2, 3};
        return s->vertices.values && memcpy(s->vertices.values, corners, sizeof corners);
    }
    pool scratch;
    task step = step_begin(t, &scratch);
    polytope p = {.functions.degree = s->polytope.degree,
                  .rules = {.last_axiom = s->polytope.last_axiom, .grid = s->polytope.grid}};
    bool ok = polytope_enumerate(&step, &p) && sample_vertices(t, &p, &s->vertices);
    polytope_clear(&p);
    return step_end(t, &step, ok);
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

/* Of one method's results. */
static double mean_over_items(const score_search *s, const agreement *results, yardstick by)
{
    double sum = 0;
    for (size_t item = 0; item < search_items(s); item++)
        sum += results[item].of[by];
    return sum / (double)search_items(s);
}

static bool choose_named(task *t, score_search *s, const method_array *rivals)
{
    const agreement *results = run_stage(t, s, STAGE_SEARCHED, rivals);
    for (size_t m = 0; results && m < rivals->count; m++) {
        double mean = mean_over_items(s, results + m * search_items(s), BY_F1);
        if (!m || mean > s->named.f1[STAGE_SEARCHED])
            s->named = (search_result){rivals->items[m], .f1[STAGE_SEARCHED] = mean};
    }
    return results != NULL;
}

/* The difference is paired by fold. */
static lead lead_of(const score_search *s, const agreement *found, const agreement *named,
                    yardstick by)
{
    double mean = mean_over_items(s, found, by) - mean_over_items(s, named, by);
    double squares = 0;
    for (size_t fold = 0; fold < s->folds; fold++) {
        double means[2] = {0, 0};
        for (size_t item = fold; item < search_items(s); item += s->folds) {
            means[0] += found[item].of[by] / (double)s->classes.count;
            means[1] += named[item].of[by] / (double)s->classes.count;
        }
        squares += pow(means[0] - means[1] - mean, 2);
    }
    return (lead){mean, sqrt(squares / (double)(s->folds * (s->folds - 1)))};
}

static bool evaluate_both(task *t, score_search *s, search_stage stage)
{
    method_array methods = {(method[]){s->found.method, s->named.method}, 2, 2};
    const agreement *found = run_stage(t, s, stage, &methods);
    if (!found)
        return false;
    const agreement *named = found + search_items(s);
    s->found.f1[stage] = mean_over_items(s, found, BY_F1);
    s->named.f1[stage] = mean_over_items(s, named, BY_F1);
    for (yardstick by = 0; stage == STAGE_UNSEEN && by < YARDSTICKS; by++)
        s->leads[by] = lead_of(s, found, named, by);
    return true;
}

/* Not all of the family rises with x and falls with y, so the shortlists' figure may be a little
 * off. The one that is shown is measured again on all terms. */
static bool search_powers(task *t, score_search *s)
{
    surface signed_form;
    if (!climb_powers(t, s) || !evaluate_both(t, s, STAGE_SEARCHED))
        return false;
    const char *name = strstr(s->found.method.name, "formula:");
    return surface_open(t, name, 0.5, 0, &signed_form) && check_axioms(t, &signed_form, &s->axioms);
}

bool search_scores(task *t, const input *in, score_search *s)
{
    method_array rivals = {0};
    s->dataset.settings = &s->selection;
    return list_rivals(t, s, &rivals) && find_vertices(t, s) &&
           dataset_read(t, in, &s->terms, methods_lnc_scores(&rivals), &s->dataset) &&
           choose_classes(t, &s->dataset.counts, &s->selection.classes, &s->classes) &&
           check_terms_are_left(t, &s->dataset.counts, &s->selection) && halve_documents(t, s) &&
           choose_named(t, s, &rivals) &&
           (s->polytope.is_asked_for ? climb_polytope : search_powers)(t, s) &&
           evaluate_both(t, s, STAGE_UNSEEN) && evaluate_both(t, s, STAGE_ALL);
}
