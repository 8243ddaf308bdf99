/* The table of `compare`: a row for each method, variant and split. */
#include "base/wording.h"
#include "results/term_tables.h"
#include "table/terminal.h"

enum { IS_SHOWN, METHOD, VARIANT, SPLIT, FIRST_CRITERION };
enum { RANK = FIRST_CRITERION + EDGE, TIES_WITH_BEST };

/* A terminal shows the first ALWAYS_SHOWN, which order the methods, and any others that fit. */
static const struct shown_column {
    const char *name;
    int decimals;
    bool is_lower_better;
    const char *meaning;
} shown_columns[] = {
    {"f1_mean", 3, false, "how well naive Bayes classifies with the terms"},
    {"theta_auc", 3, false, "the share of (class, rest) pairs of documents that they tell apart"},
    {"sigma_auc", 3, false, "by how many terms"},
    {"noise_auc", 3, true, "the share of noise words (lower is better)"},
    {"robustness", 1, false, "how many of 50 subsamples choose a term"},
    {"noise_sigma_k", 2, true, "the distance that noise words alone give"},
    {"f1_k", 3, false, "F1 with all the terms"},
    {"stability", 2, false, "1 if all subsamples choose alike"},
};

enum { ALWAYS_SHOWN = 4 };

typedef struct layout {
    size_t method_width, count;
    struct layout_column {
        const struct shown_column *shown;
        size_t index; /* in the table */
        int width;
        double best;
    } columns[COUNT_OF(shown_columns)];
} layout;

static layout make_layout(const terminal *out, const termsift_table *table)
{
    layout v = {.method_width = 6};
    for (size_t row = 0; row < termsift_table_rows(table); row++)
        v.method_width = MIN(MAX(v.method_width, display_width(text_at(table, row, METHOD))), 32);
    size_t used = 6 + v.method_width;
    for (size_t i = 0; i < COUNT_OF(shown_columns); i++) {
        const struct shown_column *shown = &shown_columns[i];
        size_t index = termsift_table_find_column(table, shown->name);
        size_t width = MAX(strlen(shown->name), 5);
        if (index == TERMSIFT_NO_COLUMN || ((used += 2 + width) > out->width && i >= ALWAYS_SHOWN))
            continue;
        index += table->private_columns;
        double best = shown->is_lower_better ? INFINITY : -INFINITY;
        for (size_t row = 0; row < termsift_table_rows(table); row++)
            if (number_at(table, row, IS_SHOWN) > 0)
                best = (shown->is_lower_better ? fmin : fmax)(best, number_at(table, row, index));
        v.columns[v.count++] = (struct layout_column){shown, index, (int)width, best};
    }
    return v;
}

static void show_row(terminal *out, const termsift_table *table, const layout *v, size_t row)
{
    bool is_leader = number_at(table, row, TIES_WITH_BEST) > 0;
    terminal_style(out, is_leader ? STYLE_BOLD : STYLE_PLAIN);
    terminal_print(out, "%3.0f %s ", number_at(table, row, RANK), is_leader ? "*" : " ");
    terminal_cell(out, text_at(table, row, METHOD), v->method_width, ALIGN_LEFT);
    for (const struct layout_column *c = v->columns; c < v->columns + v->count; c++) {
        double value = number_at(table, row, c->index);
        terminal_style(out, value == c->best ? STYLE_FOR : STYLE_PLAIN);
        terminal_print(out, "  %*.*f", c->width, c->shown->decimals, value);
    }
    terminal_end_styled_line(out);
}

static void show(terminal *out, const termsift_table *table)
{
    layout v = make_layout(out, table);
    buffer legend = {0};
    out->failed |= !buffer_append(out->task, &legend, buffer_slice(&table->caption));
    terminal_style(out, STYLE_DIM);
    terminal_print(out, "  #   %-*s", (int)v.method_width, "method");
    for (const struct layout_column *c = v.columns; c < v.columns + v.count; c++) {
        terminal_print(out, "  %*s", c->width, c->shown->name);
        out->failed |=
            !buffer_print(out->task, &legend, " %s: %s.", c->shown->name, c->shown->meaning);
    }
    terminal_end_styled_line(out);
    for (size_t row = 0; row < termsift_table_rows(table); row++)
        if (number_at(table, row, IS_SHOWN) > 0)
            show_row(out, table, &v, row);
    out->failed |= !buffer_print(
        out->task, &legend,
        " A * marks the leaders. --output-format tsv has every criterion, variant and split.");
    terminal_end_line(out);
    terminal_note(out, buffer_slice(&legend), STYLE_DIM);
    terminal_end_line(out);
    terminal_note(out, buffer_slice(&table->summary), STYLE_PLAIN);
}

static bool add_columns(task *t, termsift_table *table, const comparison *c)
{
    for (criterion i = 0; i < EDGE; i++)
        if (!table_add_column(t, table, criterion_name(i), TERMSIFT_REAL))
            return false;
    return table_add_column(t, table, "rank", TERMSIFT_INTEGER) &&
           table_add_column(t, table, "ties_with_best", TERMSIFT_INTEGER) &&
           table_add_column(t, table, "beats_chance", TERMSIFT_INTEGER) &&
           (!c->settings.robustness || (table_add_column(t, table, "robustness", TERMSIFT_REAL) &&
                                        table_add_column(t, table, "stability", TERMSIFT_REAL))) &&
           (!c->settings.noise_growth ||
            (table_add_column(t, table, "noise_intercept", TERMSIFT_REAL) &&
             table_add_column(t, table, "noise_slope", TERMSIFT_REAL) &&
             table_add_column(t, table, "noise_sigma_k", TERMSIFT_REAL)));
}

static bool add_row(task *t, termsift_table *table, const comparison *c, const method_result *r,
                    unsigned variant, unsigned split)
{
    return table_add(t, table, variant == VARIANT_PLAIN && split == c->ordering_split) &&
           table_add_text(t, table, slice_of(r->method->name)) &&
           table_add_text(t, table, slice_of(variant == VARIANT_PLAIN ? "plain" : "discounted")) &&
           table_add_text(t, table, slice_of(split == SPLIT_TRAIN ? "train" : "test")) &&
           table_add_numbers(t, table, r->mean[variant][split], EDGE) &&
           table_add(t, table, (double)r->rank[variant], r->ties_with_best, beats_chance(c, r)) &&
           (!c->settings.robustness || table_add(t, table, r->robustness, r->stability)) &&
           (!c->settings.noise_growth ||
            table_add(t, table, r->noise_intercept, r->noise_slope, r->noise_sigma_k));
}

termsift_table *comparison_table(task *t, const comparison *c)
{
    termsift_table *table =
        table_start(t, show, 1, {"is_shown", TERMSIFT_INTEGER}, {"method", TERMSIFT_TEXT},
                    {"variant", TERMSIFT_TEXT}, {"split", TERMSIFT_TEXT});
    if (!table || !add_columns(t, table, c) ||
        !buffer_append(t, &table->summary, buffer_slice(&c->recommendation)) ||
        !buffer_print(
            t, &table->caption,
            "Measured on the %s documents of %zu folds, for the first 1 to %zu terms of %s.",
            c->ordering_split == SPLIT_TEST ? "test" : "training", c->folds, c->K,
            counted(c->classes.count, "class").text))
        return NULL;
    for (size_t i = 0; i < c->results.count; i++)
        for (unsigned variant = 0; variant < VARIANTS; variant++)
            for (unsigned split = 0; split < SPLITS; split++)
                if (!add_row(t, table, c, &c->results.items[i], variant, split))
                    return NULL;
    return table;
}
