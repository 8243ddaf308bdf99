#include "results/findings_table.h"

#include "table/document_rows.h"
#include "table/escape.h"
#include "table/terminal.h"
#include "text/passage.h"

static bool add_name(task *t, termsift_table *table, const found_document *d)
{
    char number[24];
    snprintf(number, sizeof number, "%llu", (unsigned long long)d->record);
    return table_add_text(t, table, d->name.size ? d->name : slice_of(number));
}

termsift_table *search_table(task *t, const findings *found)
{
    static const table_column columns[] = {{"rank", TERMSIFT_INTEGER},
                                           {"document", TERMSIFT_TEXT},
                                           {"score", TERMSIFT_REAL},
                                           {"passage", TERMSIFT_TEXT}};
    static const table_kind kind = {columns, COUNT_OF(columns), 0, show_plainly};
    termsift_table *table = table_new(t, &kind);
    if (!table || !add_kept_columns(t, table, &found->kept_names))
        return NULL;
    for (size_t i = 0; i < found->documents.count; i++) {
        const found_document *d = &found->documents.items[i];
        if (!table_add(t, table, (double)i + 1) || !add_name(t, table, d) ||
            !table_add(t, table, d->score) || !table_add_text(t, table, d->text) ||
            !end_row(t, table, d->kept))
            return NULL;
    }
    return table;
}

termsift_table *suggestion_table(task *t, const findings *found)
{
    static const table_column columns[] = {
        {"document", TERMSIFT_TEXT}, {"label", TERMSIFT_TEXT}, {"text", TERMSIFT_TEXT}};
    static const table_kind kind = {columns, COUNT_OF(columns), 0, show_plainly};
    termsift_table *table = table_new(t, &kind);
    if (!table || !add_kept_columns(t, table, &found->kept_names))
        return NULL;
    table->is_for_spreadsheet = true;
    buffer line = {0};
    for (size_t i = 0; i < found->documents.count; i++, line.count = 0) {
        const found_document *d = &found->documents.items[i];
        if (!add_name(t, table, d) || !table_add_text(t, table, slice_of("")) ||
            !append_on_one_line(t, &line, d->text) ||
            !table_add_text(t, table, slice_trim(buffer_slice(&line))) ||
            !end_row(t, table, d->kept))
            return NULL;
    }
    return table;
}
