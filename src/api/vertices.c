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

static bool run_vertices(task *t, polytope *p, output_file *report, termsift_table **result)
{
    if (!page_file_open(t, NULL, report) || !polytope_enumerate(t, p) || !announce(t, p))
        return false;
    termsift_table *table = vertex_table(t, p);
    if (table && (!report->stream || write_polytope_page(t, p, report)))
        return table_hand_over(t, table, result);
    advise_on_memory(t, " to list its vertices");
    return false;
}

termsift_status termsift_axioms_vertices(const termsift_options *options, termsift_table **result,
                                         termsift_error *error)
{
    job j;
    task t;
    output_file report = {0};
    polytope p = {0};
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options) && read_options(&t, &p))
        run_vertices(&t, &p, &report, result);
    polytope_clear(&p);
    output_close(&report);
    return job_end(&t, error);
}

termsift_status termsift_axioms_constraints(const termsift_options *options,
                                            termsift_table **result, termsift_error *error)
{
    job j;
    task t;
    polytope p = {0};
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options) && read_options(&t, &p) && polytope_describe(&t, &p)) {
        termsift_table *table = constraint_table(&t, &p);
        if (!table || !table_hand_over(&t, table, result))
            advise_on_memory(&t, " to list its inequalities");
    }
    polytope_clear(&p);
    return job_end(&t, error);
}
