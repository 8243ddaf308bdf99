#include "read/label_form.h"

#include "read/diagnose/survey.h"
#include "read/formats/values.h"
#include "read/parser.h"

/* Makes a list of a cell that is written as one, if it is at least of the kind `least`. The cell
 * then points into `items`. */
static bool unpack_list(task *t, list_kind least, buffer *items, cell *c, list_kind *kind)
{
    *kind = c->is_list ? LIST_FOR_CERTAIN : NOT_A_LIST;
    if (c->is_list || !may_be_list(c->text))
        return true;
    if (!parse_written_list(t, c->text, items, kind))
        return false;
    if (*kind >= least)
        *c = (cell){.text = buffer_slice(items), .is_list = true};
    return true;
}

/* The length of a list of 0 and 1; or SIZE_MAX if it has anything else. */
static size_t indicator_count(slice items)
{
    size_t count = 0;
    for (slice item; items.size && slice_split(&items, '\0', &item); count++) {
        indicator value = indicator_of(item);
        if ((value != INDICATOR_NO && value != INDICATOR_YES) ||
            (is_letter(item.data[0]) && !slice_is_among(item, "true false")))
            return SIZE_MAX;
    }
    return count;
}

/* Lists without quotes count only where every label is one. Lists of 0 and 1 that have one length
 * mark classes by their place: as lists of classes they would make no sense. */
static bool settle_lists(task *t, const first_rows *first, column_plan *plan)
{
    buffer items = {0};
    list_kind least = LIST_FOR_CERTAIN;
    list_kind most = NOT_A_LIST;
    size_t width = 0;
    for (size_t i = 0; i < first->rows.count && least != NOT_A_LIST; i++) {
        cell c = cell_at(&first->rows.items[i], plan->label);
        list_kind kind;
        if (!c.is_list && !slice_trim(c.text).size)
            continue;
        if (!unpack_list(t, LIST_OF_ONE_WORD, &items, &c, &kind))
            return false;
        least = MIN(least, kind);
        most = MAX(most, kind);
        if (c.text.size) {
            size_t count = c.is_list ? indicator_count(c.text) : SIZE_MAX;
            width = !width || width == count ? count : SIZE_MAX;
        }
    }
    array_release(&items);
    plan->form.has_unquoted_lists =
        least != NOT_A_LIST && least != LIST_FOR_CERTAIN && most > LIST_OF_ONE_WORD;
    plan->form.list_width = width > 1 && width != SIZE_MAX ? width : 0;
    return true;
}

/* Several columns either are named after classes and hold 0 and 1, or each hold a label. */
static bool settle_columns(task *t, const char *file, const first_rows *first, column_plan *plan)
{
    const first_row *odd_row = NULL;
    uint32_t odd_column = 0;
    size_t counts[NOT_AN_INDICATOR + 1] = {0};
    for (const first_row *row = first->rows.items;
         row && row < first->rows.items + first->rows.count; row++)
        for (size_t i = 0; i < plan->label_columns.count; i++) {
            cell c = cell_at(row, plan->label_columns.items[i]);
            indicator value = c.is_list ? NOT_AN_INDICATOR : indicator_of(c.text);
            if (!counts[value]++ && value == NOT_AN_INDICATOR) {
                odd_row = row;
                odd_column = plan->label_columns.items[i];
            }
        }
    plan->form.has_zeros = counts[INDICATOR_NO] > 0;
    plan->form.has_class_columns =
        plan->label_object.size || !odd_row ||
        counts[INDICATOR_NO] + counts[INDICATOR_YES] > counts[NOT_AN_INDICATOR];
    double number = 0;
    bool is_number = odd_row && parse_real(slice_trim(cell_at(odd_row, odd_column).text), &number);
    plan->form.has_class_columns |=
        number == -1; /* such rows were not scored, and can be skipped */
    /* The same number would mean something else in each column. */
    return plan->form.has_class_columns || !is_number ||
           fail_data(
               t, "%s: several columns for --label must hold 0 and 1, or names, and '%s' holds %s",
               shown_path(file).text, column_title(plan, odd_column).text,
               shown(cell_at(odd_row, odd_column).text).text);
}

bool settle_label_form(task *t, const char *file, const first_rows *first, column_plan *plan)
{
    if (plan->label == NO_ID || plan->labels == LABELS_IGNORED)
        return true;
    /* In JSON, an object that is null in some rows has a column besides those of its members. */
    const char *given = plan->settings ? plan->settings->label : NULL;
    if (given && !plan->label_object.size && !survey_column(first, plan->label).filled &&
        !take_label_object(t, plan, slice_of(given)))
        return false;
    return plan->label_columns.count > 1 || plan->label_object.size
               ? settle_columns(t, file, first, plan)
               : settle_lists(t, first, plan);
}

static bool add_by_places(parser *p, size_t width, slice items, bool *is_good)
{
    if (!(*is_good = indicator_count(items) == width))
        return bad_row(p,
                       "the first rows mark their classes by lists of %zu zeros and ones, and this "
                       "row does not",
                       width);
    char number[VALUE_SIZE];
    slice item;
    for (size_t place = 0; place < width && slice_split(&items, '\0', &item); place++)
        if (indicator_of(item) == INDICATOR_YES && !add_class(p, unsigned_text(place, number)))
            return false;
    p->document.attributes.is_labelled = true;
    return true;
}

/* In a workbook of `suggest` people type [a, b] among single labels. Its classes may still be
 * intervals such as [0, 5], so the first item must not be a number. */
static list_kind least_list(const column_plan *plan, slice text)
{
    const char *comma =
        plan->has_guess && slice_starts(text, "[") ? memchr(text.data, ',', text.size) : NULL;
    double number;
    bool is_typed = comma && !parse_real(slice_trim(slice_between(text.data + 1, comma)), &number);
    return plan->form.has_unquoted_lists ? LIST_OF_ONE_WORD
           : is_typed                    ? LIST_WITHOUT_QUOTES
                                         : LIST_FOR_CERTAIN;
}

static bool add_cell_labels(parser *p, const column_plan *plan, cell c, bool *is_good)
{
    label_form form = plan->form;
    list_kind kind;
    if (!unpack_list(p->task, least_list(plan, c.text), &p->list_items, &c, &kind))
        return false;
    if (form.list_width && slice_trim(c.text).size)
        return add_by_places(p, form.list_width, c.text, is_good);
    if (!c.is_list)
        return !c.text.data || add_label(p, c.text);
    p->document.attributes.is_labelled |= !c.text.size;
    for (slice label; slice_split(&c.text, '\0', &label);)
        if (!add_label(p, label))
            return false;
    return true;
}

static bool add_if_marked(parser *p, slice class, cell c, bool *is_good)
{
    indicator value = c.is_list ? NOT_AN_INDICATOR : indicator_of(c.text);
    if (!(*is_good = value != NOT_AN_INDICATOR))
        return bad_row(p, "'%s' holds '%s', where a class is marked by 1 or 0", shown(class).text,
                       shown(c.text).text);
    p->document.attributes.is_labelled |= value != INDICATOR_BLANK;
    return value != INDICATOR_YES || add_class(p, class);
}

static bool add_marked_classes(parser *p, const column_plan *plan, const cell *cells, bool *is_good)
{
    /* Where only the ones are filled in, a blank row is in no class. Else it is not yet labelled.
     */
    p->document.attributes.is_labelled |= !plan->form.has_zeros && !plan->label_object.size;
    size_t prefix = plan->label_object.size ? plan->label_object.size + 1 : 0;
    char number[VALUE_SIZE];
    for (size_t i = 0; i < plan->label_columns.count && *is_good; i++) {
        uint32_t column = plan->label_columns.items[i];
        slice name = slice_from(strings_at(&plan->names, column), prefix);
        if (!add_if_marked(p, name.size ? name : unsigned_text(column + 1, number), cells[column],
                           is_good))
            return false;
    }
    const string_list *more = &p->further_members;
    for (size_t i = 0; i + 1 < strings_count(more) && *is_good; i += 2)
        if (!add_if_marked(p, strings_at(more, i), (cell){.text = strings_at(more, i + 1)},
                           is_good))
            return false;
    return true;
}

bool add_row_labels(parser *p, const column_plan *plan, const cell *cells, bool *is_good)
{
    *is_good = true;
    if (p->label_use == LABELS_IGNORED)
        return true;
    if (plan->form.has_class_columns)
        return add_marked_classes(p, plan, cells, is_good);
    for (size_t i = 0; i < plan->label_columns.count; i++)
        if (!add_cell_labels(p, plan, cells[plan->label_columns.items[i]], is_good))
            return false;
    return true;
}
