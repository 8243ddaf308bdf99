/* The tables of `axioms check`, `axioms taylor` and `axioms search`. */
#include "base/wording.h"
#include "results/axiom_tables.h"
#include "table/terminal.h"

termsift_table *axiom_table(task *t, const axiom_findings *found)
{
    termsift_table *table =
        table_start(t, show_aligned_columns, 0, {"axiom", TERMSIFT_TEXT}, {"holds", TERMSIFT_TEXT},
                    {"witness", TERMSIFT_TEXT}, {"basis", TERMSIFT_TEXT});
    for (size_t a = 0; table && a < found->count; a++) {
        const axiom_finding *f = &found->of[a];
        if (!table_add_text(t, table, (slice){(char[]){'A', (char)('1' + a)}, 2}) ||
            !table_add_text(t, table, slice_of(f->fails ? "no" : "yes")) ||
            !table_add_text(t, table, buffer_slice(&f->witness)) ||
            !table_add_text(t, table, slice_of(f->is_exact ? "exact" : "grid")))
            return NULL;
    }
    return table;
}

enum { POWER_OF_X, POWER_OF_Y, COEFFICIENT, SCALED };

static void show_taylor(terminal *out, const termsift_table *table)
{
    const termsift_table *totals = table->parts.items[0].table;
    terminal_style(out, STYLE_DIM);
    terminal_print(out, " i  j %16s %16s", "coefficient", "scaled");
    terminal_end_styled_line(out);
    for (size_t row = 0; row < termsift_table_rows(table); row++)
        terminal_print(out, "%2.0f %2.0f %16.9g %16.9g\n", number_at(table, row, POWER_OF_X),
                       number_at(table, row, POWER_OF_Y), number_at(table, row, COEFFICIENT),
                       number_at(table, row, SCALED));
    terminal_print(out, "\nL2 error on [0.05, 0.95]^2: %.5g\n%s\n", number_at(totals, 0, 0),
                   text_at(totals, 0, 1).data);
}

termsift_table *taylor_table(task *t, const taylor *expansion)
{
    termsift_table *table =
        table_start(t, show_taylor, 0, {"i", TERMSIFT_INTEGER}, {"j", TERMSIFT_INTEGER},
                    {"coefficient", TERMSIFT_REAL}, {"scaled", TERMSIFT_REAL});
    termsift_table *totals =
        table ? table_add_part(t, table, "totals", PART_TOTALS, NULL, 0) : NULL;
    if (!totals || !table_set_number(t, totals, "l2_error", TERMSIFT_REAL, expansion->l2_error) ||
        !table_set_text(t, totals, "method", buffer_slice(&expansion->method)))
        return NULL;
    table->rows_key = "coefficients";
    const series *p = &expansion->series;
    double scale = expansion->at_corner > 0 ? expansion->at_corner : 1;
    for (unsigned k = 0, i = 0, j = 0; k < monomial_count(p->degree); k++, monomial_next(&i, &j))
        if (!table_add(t, table, i, j, (double)p->terms[k] + 0.0,
                       finite_ratio((double)p->terms[k], scale)))
            return NULL;
    return table;
}

enum { KIND, METHOD, FIRST_F1 };

/* The method comes last, since it may be long and must not be cut. */
static void show_search(terminal *out, const termsift_table *table)
{
    terminal_style(out, STYLE_DIM);
    terminal_print(out, "kind   f1_searched  f1_unseen  f1_all  method");
    terminal_end_styled_line(out);
    for (size_t row = 0; row < termsift_table_rows(table); row++) {
        terminal_print(out, "%s%13.4f%11.4f%8.4f  ", text_at(table, row, KIND).data,
                       number_at(table, row, FIRST_F1 + STAGE_SEARCHED),
                       number_at(table, row, FIRST_F1 + STAGE_UNSEEN),
                       number_at(table, row, FIRST_F1 + STAGE_ALL));
        slice name = text_at(table, row, METHOD);
        terminal_cell(out, name, display_width(name), ALIGN_LEFT);
        terminal_end_line(out);
    }
    terminal_print(out, "\n");
    terminal_paragraph(out, buffer_slice(&table->summary), 0);
    terminal_end_line(out);
}

static bool is_ahead(lead by)
{
    return by.mean > 2 * by.error;
}

/* Of two that are not clearly apart, the named score is the easier to explain. */
static bool is_recommended(const score_search *s)
{
    return is_ahead(s->leads[BY_F1]) && is_ahead(s->leads[BY_KAPPA]);
}

static bool list_met_axioms(task *t, const axiom_findings *found, buffer *out)
{
    size_t met = 0;
    for (size_t a = 0; a < found->count; a++)
        if (!found->of[a].fails &&
            !buffer_print(t, out, "%s A%zu",
                          met++ ? "," : " With its sign, and where T = F, the formula meets",
                          a + 1))
            return false;
    return !met || buffer_print(t, out, ".");
}

static bool summarise_search(task *t, const score_search *s, buffer *out)
{
    lead f1 = s->leads[BY_F1];
    lead kappa = s->leads[BY_KAPPA];
    bool is_doubtful = is_ahead(f1) && !is_ahead(kappa);
    const char *relation = fabs(f1.mean) <= 2 * f1.error ? "is not clearly better or worse than"
                           : f1.mean < 0                 ? "loses to"
                           : is_doubtful                 ? "only seems to beat"
                                                         : "beats";
    const char *found = s->polytope.is_asked_for ? "the polynomial" : "the formula";
    phrase named = shown(slice_of(s->named.method.name));
    return buffer_print(t, out,
                        "On %zu folds that the search never saw, %s %s %s: f1_mean "
                        "%.4f against %.4f, and the difference has a standard error of %.4f.",
                        s->folds, found, relation, named.text, s->found.f1[STAGE_UNSEEN],
                        s->named.f1[STAGE_UNSEEN], f1.error) &&
           (!is_doubtful ||
            buffer_print(t, out,
                         " F1 also rewards giving the class more often. In Cohen's kappa, which "
                         "does not, the difference is %+.4f with a standard error of %.4f.",
                         kappa.mean, kappa.error)) &&
           buffer_print(t, out, " Use %s.", is_recommended(s) ? found : named.text) &&
           list_met_axioms(t, &s->axioms, out);
}

termsift_table *score_search_table(task *t, const score_search *s)
{
    termsift_table *table =
        table_start(t, show_search, 0, {"kind", TERMSIFT_TEXT}, {"method", TERMSIFT_TEXT},
                    {"f1_searched", TERMSIFT_REAL}, {"f1_unseen", TERMSIFT_REAL},
                    {"f1_all", TERMSIFT_REAL}, {"recommended", TERMSIFT_INTEGER});
    const search_result *both[] = {&s->found, &s->named};
    for (size_t i = 0; table && i < COUNT_OF(both); i++)
        if (!table_add_text(t, table, slice_of(i ? "named" : "found")) ||
            !table_add_text(t, table, slice_of(both[i]->method.name)) ||
            !table_add_numbers(t, table, both[i]->f1, STAGES) ||
            !table_add(t, table, is_recommended(s) == !i))
            return NULL;
    return table && summarise_search(t, s, &table->summary) ? table : NULL;
}
