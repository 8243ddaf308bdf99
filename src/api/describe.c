/* What the library says about itself: its version, its methods and its options. */
#include "base/options.h"
#include "base/wording.h"
#include "report/terminal.h"
#include "select/method.h"

const char *termsift_version(void)
{
    return TERMSIFT_VERSION;
}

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

static bool add_texts(task *t, termsift_table *table, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!table_add_text(t, table, slice_of(texts[i] ? texts[i] : "")))
            return false;
    return true;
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
    return add_texts(t, table, texts, COUNT_OF(texts)) &&
           table_add(t, table, s->traits & SCORE_SMOOTHED ? 1 : 0) &&
           table_add_text(t, table, buffer_slice(&use));
}

static bool list_methods(task *t, termsift_table **result)
{
    static const table_column columns[] = {{"name", TERMSIFT_TEXT},      {"alias", TERMSIFT_TEXT},
                                           {"formula", TERMSIFT_TEXT},   {"better", TERMSIFT_TEXT},
                                           {"smoothing", TERMSIFT_REAL}, {"use", TERMSIFT_TEXT}};
    static const table_kind kind = {columns, COUNT_OF(columns), 0, show_methods};
    termsift_table *table = table_new(t, &kind);
    if (!table)
        return false;
    const score *s;
    for (size_t i = 0; (s = score_at(i)); i++)
        if (!add_score(t, table, s, false) ||
            (s->traits & SCORE_SIGNED && !add_score(t, table, s, true)))
            return false;
    for (size_t i = 0; i < COUNT_OF(written_scores); i++)
        if (!add_score(t, table, &written_scores[i], false))
            return false;
    const method_family *family;
    for (size_t i = 0; (family = family_at(i)); i++) {
        const char *texts[] = {family->example, "", family->formula, "higher"};
        if (!add_texts(t, table, texts, COUNT_OF(texts)) || !table_add(t, table, 0) ||
            !table_add_text(t, table, slice_of(family->use)))
            return false;
    }
    return table_hand_over(t, table, result);
}

termsift_status termsift_methods_list(termsift_table **result, termsift_error *error)
{
    job j;
    task t;
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, NULL))
        list_methods(&t, result);
    return job_end(&t, error);
}

enum { OPTION_NAME, VALUE, DEFAULT, GROUP, HELP };

static void show_options(terminal *out, const termsift_table *table)
{
    enum { HELP_INDENT = 26 };
    for (size_t row = 0; row < termsift_table_rows(table); row++) {
        if (!row || !slice_equal(text_at(table, row, GROUP), text_at(table, row - 1, GROUP)))
            terminal_print(out, "\n%s:\n", text_at(table, row, GROUP).data);
        slice name = text_at(table, row, OPTION_NAME);
        slice fallback = text_at(table, row, DEFAULT);
        char text[400];
        int size = snprintf(text, sizeof text, "  %s%s %s", name.size > 1 ? "--" : "-", name.data,
                            text_at(table, row, VALUE).data);
        bool fits = size < HELP_INDENT;
        terminal_print(out, "%s%s%*s", text, fits ? "" : "\n", HELP_INDENT - (fits ? size : 0), "");
        snprintf(text, sizeof text, "%s%s%s%s", text_at(table, row, HELP).data,
                 fallback.size ? " (default: " : "", fallback.data, fallback.size ? ")" : "");
        terminal_paragraph(out, slice_of(text), HELP_INDENT);
        terminal_end_line(out);
    }
}

static bool list_options(task *t, slice command, termsift_table **result)
{
    static const table_column columns[] = {{"name", TERMSIFT_TEXT},
                                           {"value", TERMSIFT_TEXT},
                                           {"default", TERMSIFT_TEXT},
                                           {"group", TERMSIFT_TEXT},
                                           {"help", TERMSIFT_TEXT}};
    static const table_kind kind = {columns, COUNT_OF(columns), 0, show_options};
    termsift_table *table = table_new(t, &kind);
    char *key = copy_text(t, command);
    if (!table || !key)
        return false;
    if (slice_starts(command, "axioms "))
        key[strlen("axioms")] = '-';
    for (const option_group *g = option_groups; g < option_groups + option_group_count; g++)
        for (const option *o = g->options; o < g->options + g->count; o++) {
            const char *texts[] = {o->name, o->value, o->default_value, g->title, o->help};
            if (slice_is_among(slice_of(key), o->commands ? o->commands : g->commands) &&
                !add_texts(t, table, texts, COUNT_OF(texts)))
                return false;
        }
    return table->cells.count ? table_hand_over(t, table, result)
                              : fail_usage(t, "there is no command '%s'", shown(command).text);
}

termsift_status termsift_options_list(const char *command, termsift_table **result,
                                      termsift_error *error)
{
    job j;
    task t;
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, NULL))
        list_options(&t, slice_of(command ? command : ""), result);
    return job_end(&t, error);
}
