#include "table/labelling_sheet.h"

#include "table/document_rows.h"

termsift_table *labelling_sheet(task *t, const termsift_table *suggestions)
{
    const termsift_table *guesses = termsift_table_part(suggestions, "guesses");
    size_t columns = termsift_table_columns(suggestions);
    string_list kept = {0};
    for (size_t c = SHEET_COLUMNS - 1; c < columns; c++)
        if (!strings_add(t, &kept, strings_at(&suggestions->names, c)))
            return NULL;
    termsift_table *sheet =
        table_start(t, suggestions->show, 0, {"document", TERMSIFT_TEXT}, {"label", TERMSIFT_TEXT},
                    {"guess", TERMSIFT_TEXT}, {"text", TERMSIFT_TEXT});
    if (!sheet || !add_kept_columns(t, sheet, &kept))
        return NULL;
    sheet->is_for_spreadsheet = true;
    for (size_t row = 0; row < termsift_table_rows(suggestions); row++)
        for (size_t c = 0; c < columns; c++)
            if (!table_add_text(t, sheet, text_at(suggestions, row, c)) ||
                (c == SHEET_LABEL && !table_add_text(t, sheet, text_at(guesses, row, 0))))
                return NULL;
    return sheet;
}
