/* The format `xlsx`: chooses a sheet, and cuts its rows into batches. */
#include "base/unicode.h"
#include "read/diagnose/office_files.h"
#include "read/formats/xlsx/rows.h"
#include "read/source/archive.h"
#include "read/table_plan.h"

/* Each sheet that is opened costs a search of the zip file's directory. */
enum { MOST_SHEETS_TRIED = 64 };

typedef struct workbook_stream {
    stream base;
    workbook book;
    sheet sheet;
    buffer first_rows; /* packed, and not yet in a batch */
} workbook_stream;

typedef struct attempt {
    bool has_cells, is_planned; /* with cells and no plan, the task has the reason */
    size_t likeness;            /* to a table of documents */
} attempt;

static void close_workbook(stream *s)
{
    workbook_stream *w = (workbook_stream *)s;
    sheet_close(&w->sheet);
    release_workbook(&w->book);
    array_release(&w->first_rows);
}

static phrase sheet_name(const workbook *book, size_t index)
{
    return shown(strings_at(&book->sheet_names, index));
}

/* "1 'Notes', 2 'Data' (hidden)", cut short to fit in a message. */
static phrase sheet_list(const workbook *book, size_t room)
{
    phrase list = {""};
    for (size_t i = 0, size = 0; i < book->is_hidden.count; i++) {
        int added = snprintf(list.text + size, room - size, "%s%zu '%.70s'%s", i ? ", " : "", i + 1,
                             sheet_name(book, i).text, book->is_hidden.items[i] ? " (hidden)" : "");
        if (size + (size_t)added + sizeof " ..." > room) {
            memcpy(list.text + size, " ...", sizeof " ...");
            break;
        }
        size += (size_t)added;
    }
    return list;
}

/* Usual names for columns count most, and then the number of cells. */
static size_t likeness_of(const read_settings *settings, const first_rows *first)
{
    enum { TOP_ROWS = 20, NAME_WEIGHT = 1 << 24 };
    size_t cells = 0;
    size_t most_names = 0;
    for (size_t r = 0; r < first->rows.count; r++) {
        const first_row *row = &first->rows.items[r];
        size_t names = 0;
        for (const cell *c = row->cells; c < row->cells + row->count; c++) {
            cells += c->text.size > 0;
            names += r < TOP_ROWS && c->text.size && is_wanted_name(settings, c->text);
        }
        most_names = MAX(most_names, MIN(names, 2));
    }
    return most_names * NAME_WEIGHT + cells;
}

/* Opens a sheet and plans its columns. Fails only if the sheet cannot be read. */
static bool try_sheet(task *t, source *s, workbook_stream *w, size_t index, attempt *a)
{
    first_rows first = {0};
    size_t start = 0;
    sheet_close(&w->sheet);
    bool ok =
        sheet_open(t, &w->sheet, &w->book, index) &&
        take_first_rows(t, &w->sheet, s->settings->skip_lines, s->details, &w->first_rows, &first);
    *a = (attempt){.has_cells = ok && first.rows.count};
    if (a->has_cells && (a->is_planned = plan_sheet(t, s, &first, &start))) {
        drop_rows(&w->first_rows, start);
        w->sheet.plan = &s->columns;
    } else if (a->has_cells) {
        a->likeness = likeness_of(s->settings, &first);
        ok = t->error.status == TERMSIFT_ERROR_DATA;
    }
    first_rows_release(&first);
    return ok;
}

/* Reads this sheet or fails. A proposal must be tried on the same sheet. */
static bool require_sheet(task *t, source *s, workbook_stream *w, size_t index)
{
    attempt a;
    if (!try_sheet(t, s, w, index, &a) || a.is_planned)
        return a.is_planned;
    if (!a.has_cells)
        return fail_data(t, "%s: the sheet '%s' has no cells%s; its sheets are %s",
                         shown_path(s->name).text, sheet_name(&w->book, index).text,
                         s->settings->skip_lines ? " after --skip-lines" : "",
                         sheet_list(&w->book, sizeof(phrase)).text);
    if (s->settings->sheet || w->book.is_hidden.count == 1)
        return false;
    extend_error(t, ". That is the sheet '%s'; --sheet chooses among %s",
                 sheet_name(&w->book, index).text, sheet_list(&w->book, 200).text);
    if (s->proposal)
        s->proposal->sheet = copy_text(t, strings_at(&w->book.sheet_names, index));
    return false;
}

static bool find_named_sheet(task *t, const source *s, const workbook *book, size_t *index)
{
    slice wanted = utf8_trim(slice_of(s->settings->sheet));
    buffer folded = {0};
    buffer name = {0};
    if (!utf8_fold_case(t, wanted, &folded))
        return false;
    size_t count = book->is_hidden.count;
    *index = count;
    for (size_t i = 0; i < count; i++) {
        slice written = strings_at(&book->sheet_names, i);
        if (!utf8_fold_case(t, utf8_trim(written), &name))
            return false;
        if (slice_equal(written, slice_of(s->settings->sheet)) ||
            (*index == count && slice_equal(buffer_slice(&name), buffer_slice(&folded))))
            *index = i;
    }
    uint64_t number;
    if (*index == count && parse_whole(wanted, &number))
        *index = number - 1;
    return *index < count ||
           fail_data(t, "%s has no sheet '%s'; its sheets are %s", shown_path(s->name).text,
                     shown(wanted).text, sheet_list(book, sizeof(phrase)).text);
}

/* Whether a visible sheet after this one has cells; or may have, if there are too many to try. */
static bool has_later_sheet(task *t, const workbook *book, size_t index, bool *found)
{
    bool ok = true;
    for (size_t i = index + 1, tried = 0; ok && !*found && i < book->is_hidden.count; i++) {
        if (book->is_hidden.items[i])
            continue;
        sheet other = {0};
        const sheet_row *row = NULL;
        ok = sheet_open(t, &other, book, i) && sheet_next_row(t, &other, &row);
        *found = row || ++tried == MOST_SHEETS_TRIED;
        sheet_close(&other);
    }
    return ok;
}

static bool tell_of_others(task *t, source *s, const workbook *book, size_t index)
{
    slice name = slice_of(s->name);
    return note_source(t, s, NOTE_OTHER_SHEETS, 1, "'%s' in %s, among %s",
                       sheet_name(book, index).text, shown(base_name(name)).text,
                       sheet_list(book, 160).text);
}

/* Reads the first visible sheet that can be planned, or fails as the likeliest does. */
static bool choose_sheet(task *t, source *s, workbook_stream *w, size_t *index)
{
    const source fresh = *s;
    size_t best = 0;
    for (size_t i = 0, tried = 0; i < w->book.is_hidden.count && tried < MOST_SHEETS_TRIED; i++) {
        if (w->book.is_hidden.items[i])
            continue;
        tried++;
        attempt a;
        if (!try_sheet(t, s, w, i, &a))
            return false;
        if (a.is_planned) {
            bool has_others = best > 0;
            *index = i;
            return has_later_sheet(t, &w->book, i, &has_others) &&
                   (!has_others || tell_of_others(t, s, &w->book, i));
        }
        if (a.likeness > best) {
            best = a.likeness;
            *index = i;
        }
        *s = fresh;
        t->error = (termsift_error){0};
    }
    if (best)
        return require_sheet(t, s, w, *index);
    return fail_data(t, "%s has no visible sheet with cells%s; its sheets are %s",
                     shown_path(s->name).text, s->settings->skip_lines ? " after --skip-lines" : "",
                     sheet_list(&w->book, sizeof(phrase)).text);
}

static bool open_xlsx(task *t, source *s, cursor *at, batch *scratch)
{
    (void)scratch;
    const stream *file = at->stream;
    char bytes[PEEK_SIZE];
    slice head = {bytes, MIN(sizeof bytes, file->size)};
    if (!stream_read_at(t, file, 0, bytes, head.size))
        return false;
    if (!is_zip(head))
        return refuse_false_workbook(t, s, head);
    workbook_stream *w = stream_new(t, sizeof *w, at->stream, s->name);
    if (!w)
        return false;
    at->stream = &w->base;
    w->base.close = close_workbook;
    size_t index = 0;
    if (!(s->details = allocate(t, 1, sizeof(value_rules))) || !read_workbook(t, &w->book, file) ||
        !(s->settings->sheet
              ? find_named_sheet(t, s, &w->book, &index) && require_sheet(t, s, w, index)
              : choose_sheet(t, s, w, &index)))
        return false;
    buffer columns = s->columns.description;
    s->columns.description = (buffer){0};
    return buffer_print(t, &s->columns.description, "sheet: %s, %s",
                        sheet_name(&w->book, index).text, buffer_slice(&columns).data);
}

static bool next_xlsx(task *t, const source *s, cursor *at, batch *out)
{
    (void)s;
    workbook_stream *w = (workbook_stream *)at->stream;
    size_t weight = w->first_rows.count;
    out->bytes.count = 0;
    if (weight) {
        release(out->bytes.items);
        out->bytes = w->first_rows;
        w->first_rows = (buffer){0};
    }
    for (const sheet_row *row; weight < BATCH_SIZE && !w->sheet.xml.is_done;)
        if (!sheet_next_row(t, &w->sheet, &row) || (row && !pack_row(t, row, &out->bytes, &weight)))
            return false;
    at->done = w->sheet.xml.part->position;
    at->total = w->sheet.xml.part->size;
    if (out->bytes.count) {
        out->parse = parse_packed_rows;
        out->held = hold_strings(w->book.strings);
        out->let_go = let_go_of_strings;
    }
    return true;
}

/* The walk takes every other zip file for an archive. */
const format xlsx_format = {
    "xlsx",    ".xlsx .xlsm", FORMAT_HAS_COLUMNS | FORMAT_SEEKS | FORMAT_COUNTS_ROWS,
    open_xlsx, next_xlsx,     .magic = "PK\3\4"};
