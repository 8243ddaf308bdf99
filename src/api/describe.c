/* What the library says about itself: its version and its options. */
#include "api/job.h"
#include "table/terminal.h"

const char *termsift_version(void)
{
    return TERMSIFT_VERSION;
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

static bool list_options(task *t, call *c)
{

    termsift_table *table =
        table_start(t, show_options, 0, {"name", TERMSIFT_TEXT}, {"value", TERMSIFT_TEXT},
                    {"default", TERMSIFT_TEXT}, {"group", TERMSIFT_TEXT}, {"help", TERMSIFT_TEXT});
    for (const option_group *g = option_groups; table && g < option_groups + option_group_count;
         g++)
        for (const option *o = g->options; o < g->options + g->count; o++) {
            const char *texts[] = {o->name, o->value, o->default_value, g->title, o->help};
            if (option_concerns(g, o, c->command) &&
                !table_add_texts(t, table, texts, COUNT_OF(texts)))
                return false;
        }
    return return_table(t, c, table);
}

termsift_status termsift_options_list(const char *command, termsift_table **result,
                                      termsift_error *error)
{
    return run_job(list_options, (call){command ? command : "", .table = result}, error);
}
