#include "table/xlsx_writer.h"

#include "base/wording.h"
#include "platform/spool.h"
#include "table/escape.h"
#include "table/labelling_sheet.h"
#include "table/terminal.h"

#include <archive.h>
#include <expat.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xlsxwriter.h>

_Static_assert(LXW_VERSION_ID >= 114, "no older libxlsxwriter is known to work");

enum { MOST_ROWS = 1048576, MOST_COLUMNS = 16384, LONGEST_CELL = 32767, MOST_LINES = 27 };

/* Widths are in characters. A heading needs room for its filter's button. */
enum { WIDEST = 60, BUTTON_WIDTH = 3 };

/* In a labelling sheet, whose first four columns should fit on a laptop's screen. */
enum { WIDEST_TEXT = 80, WIDEST_BESIDE_TEXT = 36, LABEL_WIDTH = 20 };

/* libxlsxwriter does not check all its allocations. It holds one row, and the zip file's buffers.
 */
enum { LIBRARY_MEMORY = 2 << 20 };

/* Those from NUMBER_HEADING on are aligned to the right. */
typedef enum cell_style {
    TEXT,
    WRAPPED_TEXT,
    LABEL,
    GUESS,
    HEADING,
    NUMBER_HEADING,
    WHOLE,
    DECIMAL,
    SCIENTIFIC,
    STYLES
} cell_style;

struct xlsx_writer {
    lxw_workbook *book;
    spool file; /* where the library puts the finished workbook */
    lxw_format *styles[STYLES];
    buffer cell;
    uint64_t cut_cells;
    phrase first_cut;

    /* The current sheet. */
    lxw_worksheet *sheet;
    bool is_for_labelling;
    lxw_row_t rows;
    size_t columns, *widths;
};

static bool fail_temporary(task *t)
{
    return fail(t, TERMSIFT_ERROR_IO,
                "cannot write the workbook's temporary files; TMPDIR says where, and needs room");
}

static bool succeeded(task *t, lxw_error status)
{
    return status == LXW_NO_ERROR ||
           (status == LXW_ERROR_MEMORY_MALLOC_FAILED ? fail_memory(t) : fail_temporary(t));
}

static bool add_styles(task *t, xlsx_writer *w)
{
    /* @ makes a spreadsheet keep as text what is typed into the cell, such as 1-2 or 007. */
    static const char *const number_formats[STYLES] = {
        [WHOLE] = "0", [DECIMAL] = "0.0000", [SCIENTIFIC] = "0.00E+00"};
    for (size_t i = 0; i < STYLES; i++) {
        lxw_format *added = w->styles[i] = workbook_add_format(w->book);
        if (!added)
            return fail_memory(t);
        format_set_num_format(added, number_formats[i] ? number_formats[i] : "@");
        if (i == WRAPPED_TEXT || i == LABEL || i == GUESS)
            format_set_text_wrap(added);
        format_set_align(added, LXW_ALIGN_VERTICAL_TOP);
        if (i == HEADING || i == NUMBER_HEADING)
            format_set_bold(added);
        if (i >= NUMBER_HEADING) { /* clear of the filter's button, and of the next column */
            format_set_align(added, LXW_ALIGN_RIGHT);
            format_set_indent(added, 2);
        }
    }
    format_set_bg_color(w->styles[LABEL], 0xFFF9DB);
    format_set_border(w->styles[LABEL], LXW_BORDER_THIN); /* a fill hides the grid */
    format_set_border_color(w->styles[LABEL], 0xD0D0D0);
    format_set_font_color(w->styles[GUESS], 0x666666);
    format_set_italic(w->styles[GUESS]);
    return true;
}

bool xlsx_writer_begin(task *t, xlsx_writer **result)
{
    if (!NEW(t, *result, 1) || !spool_use_file(t, &(*result)->file) ||
        !reserve_memory(t, LIBRARY_MEMORY))
        return false;
    xlsx_writer *w = *result;
    char path[40];
    snprintf(path, sizeof path, "/dev/fd/%d", w->file.descriptor);
    lxw_workbook_options options = {.constant_memory = true, .tmpdir = getenv("TMPDIR")};
    if (!(w->book = workbook_new_opt(path, &options)))
        return fail_memory(t);
    /* The first day of 1980, as in the zip file's own dates. With none it would read the clock. */
    return add_styles(t, w) &&
           succeeded(t,
                     workbook_set_properties(w->book, &(lxw_doc_properties){.created = 315532800}));
}

void xlsx_writer_discard(xlsx_writer *w)
{
    if (w && w->book) {
        lxw_worksheet *sheet;
        LXW_FOREACH_WORKSHEET(sheet, w->book) /* only workbook_close would close these */
        {
            fclose(sheet->optimize_tmpfile);
            sheet->optimize_tmpfile = NULL;
        }
        lxw_workbook_free(w->book);
        w->book = NULL;
    }
    if (w)
        spool_close(&w->file);
}

static size_t widest(const xlsx_writer *w, size_t column)
{
    return !w->is_for_labelling ? WIDEST : column == SHEET_TEXT ? WIDEST_TEXT : WIDEST_BESIDE_TEXT;
}

static cell_style text_style(const xlsx_writer *w, size_t column)
{
    return !w->is_for_labelling    ? TEXT
           : column == SHEET_LABEL ? LABEL
           : column == SHEET_GUESS ? GUESS
                                   : WRAPPED_TEXT;
}

static bool write_text(task *t, xlsx_writer *w, size_t column, slice text, cell_style s)
{
    bool is_cut;
    w->cell.count = 0;
    if (!append_xlsx(t, &w->cell, text, LONGEST_CELL, &is_cut))
        return false;
    if (is_cut && !w->cut_cells++) {
        char place[LXW_MAX_CELL_NAME_LENGTH];
        lxw_rowcol_to_cell(place, w->rows, (lxw_col_t)column);
        snprintf(w->first_cut.text, sizeof w->first_cut.text, "%s!%s", w->sheet->name, place);
    }
    if (w->widths[column] < widest(w, column) && text.size > w->widths[column])
        w->widths[column] = MAX(w->widths[column], display_width(text));
    return succeeded(t, worksheet_write_string(w->sheet, w->rows, (lxw_col_t)column,
                                               buffer_slice(&w->cell).data, w->styles[s]));
}

static bool write_number(task *t, xlsx_writer *w, size_t column, double number, termsift_type type)
{
    if (isnan(number))
        return true;
    /* The library writes 16 digits, which would round the largest double up to infinity. */
    double size = fmin(fabs(number), 1.797693134862315e308);
    cell_style s = size >= 1e11 || (size > 0 && size < 0.001) ? SCIENTIFIC
                   : type == TERMSIFT_REAL                    ? DECIMAL
                                                              : WHOLE;
    size_t width = s == SCIENTIFIC
                       ? strlen("-1.00E+100")
                       : (size_t)log10(size + 1) + strlen(s == WHOLE ? "-0" : "-0.0000");
    w->widths[column] = MAX(w->widths[column], width + BUTTON_WIDTH);
    return succeeded(t, worksheet_write_number(w->sheet, w->rows, (lxw_col_t)column,
                                               copysign(size, number), w->styles[s]));
}

static bool end_sheet(task *t, xlsx_writer *w)
{
    if (!w->sheet)
        return true;
    for (lxw_col_t c = 0; c < (lxw_col_t)w->columns; c++)
        if (!succeeded(t, worksheet_set_column(w->sheet, c, c,
                                               (double)MIN(w->widths[c], widest(w, c)) + 2, NULL)))
            return false;
    worksheet_freeze_panes(w->sheet, 1, 0);
    /* A sheet near 4 GiB needs zip64, which not every program reads. */
    if (ftello(w->sheet->optimize_tmpfile) > INT32_MAX)
        w->book->options.use_zip64 = true;
    return succeeded(t, worksheet_ignore_errors(w->sheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT,
                                                "A1:XFD1048576")) &&
           succeeded(
               t, worksheet_autofilter(w->sheet, 0, 0, w->rows - 1, (lxw_col_t)(w->columns - 1)));
}

bool xlsx_writer_add_sheet(task *t, xlsx_writer *w, const char *name, const termsift_table *table)
{
    if (!end_sheet(t, w))
        return false;
    w->rows = 0;
    w->columns = termsift_table_columns(table);
    w->is_for_labelling = table->is_for_spreadsheet;
    if (w->columns > MOST_COLUMNS)
        return fail_data(t, "the table has %s, and xlsx holds 16,384; write it as CSV",
                         counted(w->columns, "column").text);
    if (!NEW(t, w->widths, w->columns))
        return false;
    if (!(w->sheet = workbook_add_worksheet(w->book, name)))
        return fail_temporary(t);
    for (size_t c = 0; c < w->columns; c++) {
        slice heading = slice_of(termsift_table_column_name(table, c));
        bool is_text = termsift_table_column_type(table, c) == TERMSIFT_TEXT;
        if (!write_text(t, w, c, heading, is_text ? HEADING : NUMBER_HEADING))
            return false;
        bool is_to_fill = w->is_for_labelling && c == SHEET_LABEL;
        w->widths[c] = is_to_fill ? LABEL_WIDTH : w->widths[c] + BUTTON_WIDTH;
    }
    w->rows++;
    return true;
}

/* LibreOffice does not fit a row to its wrapped text on loading. */
static bool fit_row(task *t, xlsx_writer *w, const termsift_table *table, size_t row)
{
    size_t lines = 1;
    for (size_t c = 0; c < w->columns; c++) {
        const char *text = termsift_table_text(table, row, c);
        lines = MAX(lines, 1 + display_width(slice_of(text ? text : "")) / widest(w, c));
    }
    double height = LXW_DEF_ROW_HEIGHT * (double)MIN(lines, MOST_LINES);
    return succeeded(t, worksheet_set_row(w->sheet, w->rows, height, NULL));
}

bool xlsx_writer_add_rows(task *t, xlsx_writer *w, const termsift_table *table)
{
    size_t rows = termsift_table_rows(table);
    if (rows > MOST_ROWS - w->rows)
        return fail_data(t, "the table has more rows than xlsx holds, which is 1,048,575 and the "
                            "header; write it as CSV");
    for (size_t row = 0; row < rows; row++, w->rows++) {
        if (row % 16384 == 16383 && !report_progress(t, "writing", row, rows))
            return false;
        if (w->is_for_labelling && !fit_row(t, w, table, row))
            return false;
        for (size_t c = 0; c < w->columns; c++) {
            const char *text = termsift_table_text(table, row, c);
            if (!(text ? write_text(t, w, c, slice_of(text), text_style(w, c))
                       : write_number(t, w, c, termsift_table_number(table, row, c),
                                      termsift_table_column_type(table, c))))
                return false;
        }
    }
    return !ferror(w->sheet->optimize_tmpfile) || fail_temporary(t);
}

static bool validate_column(task *t, xlsx_writer *w, lxw_col_t column, lxw_data_validation *rule)
{
    return succeeded(
        t, worksheet_data_validation_range(w->sheet, 1, column, MAX(w->rows - 1, 1), column, rule));
}

/* A list within the rule itself could hold no commas, and only 255 characters. */
bool xlsx_writer_offer_classes(task *t, xlsx_writer *w, const termsift_table *classes)
{
    size_t count = termsift_table_rows(classes);
    for (size_t row = 0; row < count; row++)
        w->widths[SHEET_LABEL] =
            MAX(w->widths[SHEET_LABEL], display_width(text_at(classes, row, 0)));
    char range[48];
    snprintf(range, sizeof range, "=classes!$A$2:$A$%zu", count + 1);
    lxw_data_validation hint = {
        .validate = LXW_VALIDATION_TYPE_ANY,
        .input_message = "Choose a class, type a new one, or leave the cell empty. Write several "
                         "as [first, second]."};
    /* Some programs turn the error on when they save, so it is of the kind that refuses nothing. */
    lxw_data_validation list = {.validate = LXW_VALIDATION_TYPE_CUSTOM_FORMULA,
                                .value_formula = range,
                                .show_error = LXW_VALIDATION_OFF,
                                .error_type = LXW_VALIDATION_ERROR_TYPE_INFORMATION};
    /* A label that was typed over the guess would be lost without a word. */
    lxw_data_validation read_only = {
        .validate = LXW_VALIDATION_TYPE_CUSTOM_FORMULA,
        .value_formula = "=1=0",
        .error_message = "This is the model's guess. Your answer goes in the column 'label'."};
    worksheet_set_selection(w->sheet, 1, SHEET_LABEL, 1, SHEET_LABEL);
    if (!validate_column(t, w, SHEET_LABEL, &list))
        return false;
    /* The library leaks the formula of a list, so the type is set in its copy afterwards. */
    if (!STAILQ_EMPTY(w->sheet->data_validations))
        STAILQ_FIRST(w->sheet->data_validations)->validate = LXW_VALIDATION_TYPE_LIST_FORMULA;
    if (!succeeded(t, worksheet_data_validation_cell(w->sheet, 0, SHEET_LABEL, &hint)) ||
        !validate_column(t, w, SHEET_GUESS, &read_only) ||
        !xlsx_writer_add_sheet(t, w, "classes", classes))
        return false;
    worksheet_hide(w->sheet);
    return xlsx_writer_add_rows(t, w, classes);
}

/* Reads the archive's current member, which must be well-formed XML. */
static bool check_member(task *t, struct archive *zip, XML_Parser xml, uint64_t zip_size)
{
    char bytes[16384];
    XML_ParserReset(xml, NULL);
    for (la_ssize_t size = 1; size;) {
        if ((size = archive_read_data(zip, bytes, sizeof bytes)) < 0 ||
            XML_Parse(xml, bytes, (int)size, !size) != XML_STATUS_OK)
            return XML_GetErrorCode(xml) == XML_ERROR_NO_MEMORY ? fail_memory(t)
                                                                : fail_temporary(t);
        if (!report_progress(t, "checking", (uint64_t)archive_filter_bytes(zip, -1), zip_size))
            return false;
    }
    return true;
}

/* The library ignores failed writes to its temporary files, and then packs what they hold. So on a
 * full disk it reports success, with a sheet that is cut short. */
static bool check_whole(task *t, const spool *file)
{
    struct archive *zip = archive_read_new();
    XML_Parser xml = XML_ParserCreate(NULL);
    bool ok = (zip && xml && archive_read_support_format_zip_seekable(zip) == ARCHIVE_OK) ||
              fail_memory(t);
    int status = ok ? archive_read_open_fd(zip, file->descriptor, 65536) : ARCHIVE_FATAL;
    for (struct archive_entry *entry;
         ok && status == ARCHIVE_OK &&
         (status = archive_read_next_header(zip, &entry)) == ARCHIVE_OK;)
        ok = check_member(t, zip, xml, file->on_disk);
    XML_ParserFree(xml);
    archive_read_free(zip);
    return ok && (status == ARCHIVE_EOF || fail_temporary(t));
}

static bool pack(task *t, xlsx_writer *w)
{
    if (!end_sheet(t, w) || !report_progress(t, "compressing", 0, 0))
        return false;
    lxw_error status = workbook_close(w->book);
    w->book = NULL;
    struct stat packed;
    if (!succeeded(t, status))
        return false;
    /* On macOS, what is opened through /dev/fd shares its position with the descriptor. */
    if (fstat(w->file.descriptor, &packed) != 0 || lseek(w->file.descriptor, 0, SEEK_SET) != 0)
        return fail_temporary(t);
    w->file.on_disk = (uint64_t)packed.st_size;
    return check_whole(t, &w->file);
}

bool xlsx_writer_end(task *t, xlsx_writer *w, FILE *stream, const char *name)
{
    if (!pack(t, w))
        return false;
    for (uint64_t done = 0; done < w->file.on_disk; done += w->cell.count) {
        if (!spool_read(t, &w->file, done, (size_t)MIN(w->file.on_disk - done, 65536), &w->cell))
            return false;
        if (fwrite(w->cell.items, 1, w->cell.count, stream) != w->cell.count)
            return fail_system(t, "write", name);
    }
    if (w->cut_cells)
        warn(t,
             "%s cut to the 32,767 characters that a cell of xlsx holds (first: %s); CSV has no "
             "such limit",
             counted(w->cut_cells, "text").text, w->first_cut.text);
    return true;
}
