/* The list of selectors. */
#include "api/job.h"
#include "select/method.h"
#include "table/terminal.h"

enum { NAME, ALIAS, FORMULA, BETTER, SMOOTHING, USE };

static void show_methods(terminal *out, const termsift_table *table)
{
    terminal_paragraph(
        out,
        slice_of(
            "A class has T documents and the rest has F; m = T + F. A term is in a of the first "
            "and b of the others; c = T - a, d = F - b, x = a/T, y = b/F, D = ad - bc. "
            "u and v are the mean lnc weights in the class and the rest; h and e are the Hamming "
            "distance and difference of a pair of documents, one from each. "
            "abs-NAME is any score's absolute value, with terms of either sign."),
        0);
    terminal_end_line(out);
    for (size_t row = 0; row < termsift_table_rows(table); row++) {
        terminal_print(out, "\n");
        terminal_style(out, STYLE_BOLD);
        terminal_print(out, "%s", text_at(table, row, NAME).data);
        terminal_style(out, STYLE_PLAIN);
        if (text_at(table, row, ALIAS).size)
            terminal_print(out, " (%s)", text_at(table, row, ALIAS).data);
        terminal_style(out, STYLE_FOR);
        terminal_print(out, "  %s", text_at(table, row, FORMULA).data);
        terminal_style(out, STYLE_DIM);
        terminal_print(out, "%s%s",
                       slice_is(text_at(table, row, BETTER), "lower") ? "  lower is better" : "",
                       number_at(table, row, SMOOTHING) > 0 ? "  smoothed" : "");
        terminal_style(out, STYLE_PLAIN);
        terminal_print(out, "\n    ");
        terminal_paragraph(out, text_at(table, row, USE), 4);
        terminal_end_line(out);
    }
}

static bool add_score(task *t, termsift_table *table, const score *s, bool is_absolute)
{
    buffer name = {0};
    buffer alias = {0};
    buffer formula = {0};
    buffer use = {0};
    const char *prefix = is_absolute ? "abs-" : "";
    if (!buffer_print(t, &name, "%s%s", prefix, s->name) ||
        !buffer_print(t, &alias, "%s%s", *s->aliases ? prefix : "", s->aliases) ||
        !buffer_print(t, &formula, is_absolute ? "|%s|" : "%s", s->formula) ||
        !buffer_print(t, &use,
                      is_absolute ? "As %s, and also terms that speak against the class." : "%s",
                      is_absolute ? s->name : s->use))
        return false;
    const char *texts[] = {name.items, alias.items, formula.items,
                           s->traits & SCORE_LOWER_IS_BETTER ? "lower" : "higher"};
    return table_add_texts(t, table, texts, COUNT_OF(texts)) &&
           table_add(t, table, s->traits & SCORE_SMOOTHED ? 1 : 0) &&
           table_add_text(t, table, buffer_slice(&use));
}

static bool list_methods(task *t, call *c)
{
    termsift_table *table =
        table_start(t, show_methods, 0, {"name", TERMSIFT_TEXT}, {"alias", TERMSIFT_TEXT},
                    {"formula", TERMSIFT_TEXT}, {"better", TERMSIFT_TEXT},
                    {"smoothing", TERMSIFT_REAL}, {"use", TERMSIFT_TEXT});
    if (!table)
        return false;
    const score *s;
    for (size_t i = 0; (s = score_at(i)); i++)
        if (!add_score(t, table, s, false) ||
            (s->traits & SCORE_SIGNED && !add_score(t, table, s, true)))
            return false;
    for (size_t i = 0; i < COUNT_OF(formula_scores); i++)
        if (!add_score(t, table, &formula_scores[i], false))
            return false;
    const method_family *family;
    for (size_t i = 0; (family = family_at(i)); i++) {
        const char *texts[] = {family->example, "", family->formula, "higher"};
        if (!table_add_texts(t, table, texts, COUNT_OF(texts)) || !table_add(t, table, 0) ||
            !table_add_text(t, table, slice_of(family->use)))
            return false;
    }
    return return_table(t, c, table);
}

termsift_status termsift_methods_list(termsift_table **result, termsift_error *error)
{
    return run_job(list_methods, (call){.table = result}, error);
}
