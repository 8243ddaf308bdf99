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

static bool summarise_search(task *t, const score_search *s, buffer *out)
{
    bool is_tie = fabs(s->lead) <= 2 * s->lead_error;
    const char *relation = is_tie        ? "is not clearly better or worse than"
                           : s->lead > 0 ? "beats"
                                         : "loses to";
    return buffer_print(t, out,
                        "On %zu folds that the search never saw, the polynomial %s %s: f1_mean "
                        "%.4f against %.4f, and the difference has a standard error of %.4f.",
                        s->folds, relation, shown(slice_of(s->named.method.name)).text,
                        s->found.f1[STAGE_UNSEEN], s->named.f1[STAGE_UNSEEN], s->lead_error);
}

termsift_table *score_search_table(task *t, const score_search *s)
{
    termsift_table *table = table_start(t, show_search, 0, {"kind", TERMSIFT_TEXT},
                                        {"method", TERMSIFT_TEXT}, {"f1_searched", TERMSIFT_REAL},
                                        {"f1_unseen", TERMSIFT_REAL}, {"f1_all", TERMSIFT_REAL});
    const search_result *both[] = {&s->found, &s->named};
    for (size_t i = 0; table && i < COUNT_OF(both); i++)
        if (!table_add_text(t, table, slice_of(i ? "named" : "found")) ||
            !table_add_text(t, table, slice_of(both[i]->method.name)) ||
            !table_add_numbers(t, table, both[i]->f1, STAGES))
            return NULL;
    return table && summarise_search(t, s, &table->summary) ? table : NULL;
}
