#include "api/table_jobs.h"
#include "report/polytope_page.h"
#include "report/polytope_table.h"

enum { DEFAULT_DEGREE = 3, DEFAULT_GRID = 10 };

static bool read_options(task *t, polytope *p)
{
    const termsift_options *o = t->job->options;
    p->functions = (basis_request){option_given(o, "degree") ? (unsigned)o->degree : DEFAULT_DEGREE,
                                   o->basis, o->denominator};
    p->rules =
        (axiom_rules){4 + o->axioms, option_given(o, "grid") ? (unsigned)o->grid : DEFAULT_GRID,
                      o->a5_weight, o->a6_on_grid};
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
    notify(t, "%s, %s, rank %zu; from %s, %s and %s %s", counted_vertices(p->vertices.count).text,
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

static termsift_table *list_vertices(task *t, polytope *p, output_file *report)
{
    if (!page_file_open(t, NULL, report) || !polytope_enumerate(t, p) || !announce(t, p))
        return NULL;
    termsift_table *table = vertex_table(t, p);
    if (table && (!report->stream || write_polytope_page(t, p, report)))
        return table;
    advise_on_memory(t, " to list its vertices");
    return NULL;
}

static termsift_table *run_vertices(task *t, call *c)
{
    polytope p = {0};
    termsift_table *table = read_options(t, &p) ? list_vertices(t, &p, &c->report) : NULL;
    polytope_clear(&p);
    return table;
}

termsift_status termsift_axioms_vertices(const termsift_options *options, termsift_table **result,
                                         termsift_error *error)
{
    return run_table_job(run_vertices, (call){.options = options}, result, error);
}

static termsift_table *run_constraints(task *t, call *c)
{
    (void)c;
    polytope p = {0};
    termsift_table *table = NULL;
    if (read_options(t, &p) && polytope_describe(t, &p) && !(table = constraint_table(t, &p)))
        advise_on_memory(t, " to list its inequalities");
    polytope_clear(&p);
    return table;
}

termsift_status termsift_axioms_constraints(const termsift_options *options,
                                            termsift_table **result, termsift_error *error)
{
    return run_table_job(run_constraints, (call){.options = options}, result, error);
}
