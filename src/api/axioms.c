/* The jobs that study scores as functions: one score, the polytope of all, and the search in it. */
#include "api/output.h"
#include "report/pages.h"
#include "results/axiom_tables.h"

static unsigned degree_of(const termsift_options *o)
{
    return option_given(o, "degree") ? (unsigned)o->learner.degree : 3;
}

static unsigned grid_of(const termsift_options *o)
{
    return option_given(o, "grid") ? (unsigned)o->grid : 10;
}

static bool open_surface(task *t, const call *c, surface *s)
{
    return surface_open(t, c->text, c->options->prior,
                        smoothing_or(c->options->selection.smoothing, 0), s);
}

static bool run_check(task *t, call *c)
{
    surface s;
    axiom_findings found;
    termsift_table *table;
    return open_surface(t, c, &s) && open_report(t, c, &(provenance){0}) &&
           check_axioms(t, &s, &found) && (table = axiom_table(t, &found)) &&
           (!c->options->report || write_score_page(t, &s, &found, c->files)) &&
           return_table(t, c, table);
}

termsift_status termsift_axioms_check(const char *score_name, const termsift_options *options,
                                      termsift_table **result, termsift_error *error)
{
    return run_job(run_check, (call){"axioms-check", options, .text = score_name, .table = result},
                   error);
}

static bool run_taylor(task *t, call *c)
{
    surface s;
    taylor expansion;
    return open_surface(t, c, &s) && taylor_expand(t, &s, degree_of(c->options), &expansion) &&
           return_table(t, c, taylor_table(t, &expansion));
}

termsift_status termsift_axioms_taylor(const char *score_name, const termsift_options *options,
                                       termsift_table **result, termsift_error *error)
{
    return run_job(run_taylor,
                   (call){"axioms-taylor", options, .text = score_name, .table = result}, error);
}

static bool run_search(task *t, call *c)
{
    const termsift_options *o = c->options;
    unsigned last_axiom = 4 + (option_given(o, "axioms") ? o->axioms : AXIOMS_TO_A4);
    bool names_polytope =
        option_given(o, "axioms") || option_given(o, "degree") || option_given(o, "grid");
    score_search search = {{names_polytope, last_axiom, degree_of(o), grid_of(o)},
                           o->selection,
                           o->terms,
                           o->methods,
                           .K = o->k,
                           .folds = o->folds};
    return search_scores(t, &c->input, &search) &&
           return_table(t, c, score_search_table(t, &search));
}

termsift_status termsift_axioms_search(const termsift_data *data, const termsift_options *options,
                                       termsift_table **result, termsift_error *error)
{
    return run_job(run_search, (call){"axioms-search", options, data, .table = result}, error);
}

static bool resolve_polytope(task *t, const termsift_options *o, polytope *p)
{
    p->functions = (basis_request){degree_of(o), o->basis, o->denominator};
    p->rules = (axiom_rules){4 + o->axioms, grid_of(o), o->a5_weight, o->a6_on_grid};
    if (o->basis.count && option_given(o, "degree"))
        return fail_usage(t, "--basis replaces the polynomials of --degree; give only one of them");
    if (o->a5_weight && p->rules.last_axiom < 5)
        return fail_usage(t, "--a5-weight needs --axioms A1-A5 or A1-A6");
    return !o->a6_on_grid || p->rules.last_axiom == 6 ||
           fail_usage(t, "--a6-on-grid needs --axioms A1-A6");
}

static bool announce(task *t, const polytope *p)
{
    size_t inequalities = p->constraints.rows.count - 1;
    notify(t, "%s, %s, rank %zu; from %s, %s and %s %s", counted(p->vertices.count, "vertex").text,
           counted(p->facets, "facet").text, p->span.rank,
           counted(p->basis.count, "coefficient").text,
           counted(p->basis.count + 1 - p->constraints.space.size, "equation").text,
           grouped(inequalities).text, inequalities == 1 ? "inequality" : "inequalities");
    notify(t, "the reduced basis%s%s:", p->functions.denominator ? " of the numerators" : "",
           p->basis.has_monomials ? ", with u = x - 1/2 and v = y - 1/2" : "");
    buffer sum = {0};
    for (size_t k = 0; k < p->basis.count; k++) {
        sum.count = 0;
        if (!echelon_leads(&p->span, k))
            continue;
        if (!span_print(t, p, k, &sum))
            return false;
        notify(t, "  %s: %.900s%s", strings_at(&p->basis.names, k).data, sum.items,
               sum.count > 900 ? "..." : "");
    }
    return true;
}

static bool list_vertices(task *t, call *c, polytope *p)
{
    provenance from;
    if (!open_report(t, c, &from) || !polytope_enumerate(t, p) || !announce(t, p))
        return false;
    termsift_table *table = vertex_table(t, p);
    if (table && (!c->options->report || write_polytope_page(t, &from, p, c->files)))
        return return_table(t, c, table);
    advise_on_memory(t, " to list its vertices");
    return false;
}

static bool run_vertices(task *t, call *c)
{
    polytope p = {0};
    bool ok = resolve_polytope(t, c->options, &p) && list_vertices(t, c, &p);
    polytope_clear(&p);
    return ok;
}

termsift_status termsift_axioms_vertices(const termsift_options *options, termsift_table **result,
                                         termsift_error *error)
{
    return run_job(run_vertices, (call){"axioms-vertices", options, .table = result}, error);
}

static bool run_constraints(task *t, call *c)
{
    polytope p = {0};
    termsift_table *table = NULL;
    if (resolve_polytope(t, c->options, &p) && polytope_describe(t, &p) &&
        !(table = constraint_table(t, &p)))
        advise_on_memory(t, " to list its inequalities");
    polytope_clear(&p);
    return return_table(t, c, table);
}

termsift_status termsift_axioms_constraints(const termsift_options *options,
                                            termsift_table **result, termsift_error *error)
{
    return run_job(run_constraints, (call){"axioms-vertices", options, .table = result}, error);
}
