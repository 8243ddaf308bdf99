#include "read/diagnose/header_guess.h"

#include "read/diagnose/survey.h"

enum { MOST_TITLES = 30, MOST_DESCRIPTIONS = 3, LONGEST_NAME = 50, SURVEYED_ROWS = 100 };

/* Types and roles, as Orange, pandas, R, SQL and survey tools write them. A row of them has one of
 * the first list, since the second has everyday words too. */
static const char plain_descriptions[] =
    "string str character char chr varchar object utf8 discrete continuous class meta";
static const char other_descriptions[] =
    "c d s t m i w text int integer int32 int64 float float64 double dbl real numeric number num "
    "bool boolean logical lgl date time datetime timestamp nominal ordinal categorical category "
    "factor fct ignore weight label target feature id response";

size_t count_names(const read_settings *settings, const first_row *row)
{
    size_t count = 0;
    for (size_t c = 0; c < row->count; c++) {
        slice name = trimmed_cell(row, c);
        if (name.size && name.size <= 1024)
            count += is_given_name(settings, name)
                         ? 3
                         : is_wanted_name(settings, name) || slice_is(name, "id");
    }
    return count;
}

static size_t filled_cells(const first_row *row)
{
    size_t count = 0;
    for (size_t c = 0; c < row->count; c++)
        count += trimmed_cell(row, c).size > 0;
    return count;
}

static size_t first_filled(const first_row *row)
{
    size_t c = 0;
    while (c < row->count && !trimmed_cell(row, c).size)
        c++;
    return c;
}

size_t usual_width(const first_rows *f)
{
    size_t rows = MIN(f->rows.count, SURVEYED_ROWS);
    size_t best = 0;
    for (size_t i = 0, most = 0; i < rows; i++) {
        size_t width = f->rows.items[i].count;
        size_t times = 0;
        for (size_t j = 0; j < rows; j++)
            times += f->rows.items[j].count == width;
        if (times > most || (times == most && width < best)) {
            most = times;
            best = width;
        }
    }
    return best;
}

/* Whether the cell is of a kind with those below it. */
static bool fits_column(slice text, const first_rows *below, size_t column)
{
    if (!text.size || !below->rows.count)
        return false;
    return column_has(below, column, text) ||
           (is_figure(text) && is_figure(trimmed_cell(below->rows.items, column)));
}

static bool could_be_names(const first_rows *f, size_t index)
{
    const first_row *row = &f->rows.items[index];
    first_rows below = first_rows_from(f, index + 1);
    for (size_t c = 0; c < row->count; c++) {
        slice name = trimmed_cell(row, c);
        if (is_figure(name) || name.size > LONGEST_NAME || fits_column(name, &below, c))
            return false;
    }
    return below.rows.count && usual_width(&below) <= row->count && filled_cells(row) > 1;
}

/* A title is a comment, or has one cell that does not lie within the table. */
static bool is_title(const first_row *row, const first_row *header)
{
    size_t left = first_filled(header);
    return slice_starts(trimmed_cell(row, 0), "# ") ||
           (filled_cells(row) == 1 && first_filled(row) <= (left ? left + 1 : 0));
}

static bool are_titles_above(const read_settings *settings, const first_rows *f, size_t index)
{
    const first_row *header = &f->rows.items[index];
    size_t names_above = 0;
    size_t others = 0;  /* rows that are not like a title, such as "Exported,May" */
    size_t as_full = 0; /* as the header, so that they might be documents */
    for (const first_row *row = f->rows.items; row < header; row++) {
        names_above = MAX(names_above, count_names(settings, row));
        others += !is_title(row, header);
        as_full += !is_title(row, header) && filled_cells(row) >= filled_cells(header);
    }
    size_t names = count_names(settings, header);
    if (names <= names_above)
        return !names_above && !others && could_be_names(f, index);
    bool is_set_off = header->place > header[-1].place + 1;
    if (names > 1 && filled_cells(header) > 1)
        return !others || is_set_off || (as_full <= 2 && could_be_names(f, index));
    return (!others || is_set_off) && could_be_names(f, index);
}

size_t find_header(const read_settings *settings, const first_rows *f)
{
    if (!f->rows.count || settings->has_no_header ||
        (filled_cells(f->rows.items) > 1 && count_names(settings, f->rows.items) > 1))
        return 0;
    for (size_t index = 1; index < MIN(f->rows.count, MOST_TITLES + 1); index++)
        if (are_titles_above(settings, f, index))
            return index;
    return 0;
}

/* The number of filled cells that half of the rows reach. */
static size_t usual_fill(const first_rows *f)
{
    size_t rows = MIN(f->rows.count, SURVEYED_ROWS);
    size_t fills[SURVEYED_ROWS];
    size_t usual = 0;
    for (size_t i = 0; i < rows; i++)
        fills[i] = filled_cells(&f->rows.items[i]);
    for (size_t i = 0; i < rows; i++) {
        size_t reached = 0;
        for (size_t j = 0; j < rows; j++)
            reached += fills[j] >= fills[i];
        usual = 2 * reached > rows ? MAX(usual, fills[i]) : usual;
    }
    return usual;
}

size_t find_likely_start(const read_settings *settings, const first_rows *f)
{
    size_t rows = MIN(f->rows.count, MOST_TITLES + 1);
    size_t names = rows ? count_names(settings, f->rows.items) : 0;
    for (size_t i = 1; i < rows; i++)
        if (count_names(settings, &f->rows.items[i]) > MAX(names, 1))
            return i;
    size_t usual = names ? 0 : usual_fill(f);
    size_t full = 0;
    while (full < rows && filled_cells(&f->rows.items[full]) < usual)
        full++;
    if (!full || full == rows)
        return 0;
    /* The first full row is the header, or else follows titles of one cell. */
    bool is_start = first_filled(f->rows.items) == first_filled(&f->rows.items[full]);
    for (size_t i = 0; i < full && !could_be_names(f, full); i++)
        is_start &= is_title(&f->rows.items[i], &f->rows.items[full]);
    return is_start ? full : 0;
}

typedef enum description { NO_DESCRIPTION, PERHAPS, PLAINLY } description;

static description as_description(slice text)
{
    size_t dashes = 0;
    while (dashes < text.size && slice_has(slice_of("-=:"), text.data[dashes]))
        dashes++;
    if ((dashes == text.size && dashes > 2) || slice_starts(text, "{\"ImportId\"") ||
        slice_is(text, "Open-Ended Response"))
        return PLAINLY;
    if (slice_starts(text, "<") && slice_ends(text, ">"))
        text = (slice){text.data + 1, text.size - 2};
    description found = PERHAPS;
    for (slice word; slice_next_word(&text, &word);)
        if (slice_is_among(word, plain_descriptions) || slice_ends(word, "=True") ||
            slice_ends(word, "=False"))
            found = PLAINLY;
        else if (!slice_is_among(word, other_descriptions))
            return NO_DESCRIPTION;
    return found;
}

static bool is_row_of_types(const first_row *row, const first_rows *below)
{
    description most = NO_DESCRIPTION;
    for (size_t c = 0; c < row->count; c++) {
        slice text = trimmed_cell(row, c);
        description found = as_description(text);
        if (!found || (fits_column(text, below, c) && !slice_is_among(text, "string meta class")))
            return false;
        most = MAX(most, found);
    }
    return most == PLAINLY && row->count > 1 && below->rows.count;
}

/* Whether a cell is of another kind than all below it: words above numbers, or a question or a
 * sentence above a few short labels. */
static bool stands_out(slice text, const first_rows *below, size_t column)
{
    if (word_count(text) < 2 || is_figure(text) || below->rows.count < 3)
        return false;
    column_survey s = survey_column(below, column);
    if (s.filled > 2 && s.numbers + s.dates == s.filled)
        return true;
    return s.filled > 2 && 4 * s.unique < s.filled && !column_has(below, column, text) &&
           (slice_ends(text, "?") || (word_count(text) > 2 && text.size > 2 * s.longest));
}

/* A survey asks something in every column, and a question stands above numbers or labels. */
static bool is_row_of_questions(const first_row *row, const first_rows *below)
{
    for (size_t c = 0; c < row->count; c++)
        if (!trimmed_cell(row, c).size || fits_column(trimmed_cell(row, c), below, c))
            return false;
    size_t odd = 0;
    size_t questions = 0;
    bool has_odd_question = false;
    for (size_t c = 0; c < row->count; c++) {
        bool is_odd = stands_out(trimmed_cell(row, c), below, c);
        bool is_question = slice_ends(trimmed_cell(row, c), "?");
        odd += is_odd;
        questions += is_question;
        has_odd_question |= is_odd && is_question;
    }
    return has_odd_question && (odd > 1 || questions > 1);
}

/* Rows above one that is plain go with it, unless they are like documents. */
size_t count_descriptions(const first_rows *below, bool may_be_questions)
{
    size_t count = 0;
    first_rows documents = first_rows_from(below, MIN(MOST_DESCRIPTIONS, below->rows.count / 2));
    for (size_t i = 0; i < MIN(below->rows.count, MOST_DESCRIPTIONS); i++) {
        const first_row *row = &below->rows.items[i];
        first_rows rest = first_rows_from(below, i + 1);
        if (i >= count + 2)
            break;
        if ((is_row_of_types(row, &rest) ||
             (may_be_questions && !i && is_row_of_questions(row, &rest))) &&
            (i == count || filled_cells(row) > 1))
            count = i + 1;
        else
            for (size_t c = 0; c < row->count; c++)
                if (fits_column(trimmed_cell(row, c),
                                documents.rows.count < rest.rows.count ? &documents : &rest, c))
                    return count;
    }
    return count;
}

bool may_be_description(const first_rows *below, size_t label)
{
    if (!below->rows.count)
        return false;
    first_rows rest = first_rows_from(below, 1);
    return stands_out(trimmed_cell(below->rows.items, label), &rest, label);
}

/* pandas calls columns 0, 1, 2 when they have no names. */
static bool numbers_columns(const first_row *row)
{
    size_t first = first_filled(row);
    uint64_t start = 0;
    uint64_t number;
    for (size_t c = first; c < row->count; c++)
        if (!parse_whole(trimmed_cell(row, c), &number) ||
            (c == first ? (start = number) > 1 : number != start + c - first))
            return false;
    return true;
}

/* Copies of the header do not count, since files may have been joined with theirs. */
static bool recurs_in_other_row(const first_row *header, const first_rows *below, size_t column)
{
    slice name = trimmed_cell(header, column);
    for (size_t i = 0; i < below->rows.count && name.size; i++) {
        const first_row *row = &below->rows.items[i];
        for (size_t c = 0; c < header->count && slice_equal(trimmed_cell(row, column), name); c++)
            if (!slice_equal(trimmed_cell(row, c), trimmed_cell(header, c)))
                return true;
    }
    return false;
}

bool looks_like_document(const read_settings *settings, const first_row *header,
                         const first_rows *below)
{
    if (count_names(settings, header) || numbers_columns(header))
        return false;
    size_t like = 0;
    size_t unlike = 0;
    bool is_long = false;
    for (size_t c = 0; c < header->count; c++) {
        slice name = trimmed_cell(header, c);
        column_survey s = survey_column(below, c);
        is_long |= word_count(name) > 5 || name.size > LONGEST_NAME;
        if (recurs_in_other_row(header, below, c) ||
            (is_figure(name) && 2 * (s.numbers + s.dates) > s.filled))
            like++;
        else if (name.size && !spells_missing(name) && !is_figure(name))
            unlike += (s.filled > 1 && s.numbers + s.dates == s.filled) ||
                      (s.filled >= 8 && !s.unique && s.distinct > 1 && !column_has(below, c, name));
    }
    return like + is_long > unlike;
}
