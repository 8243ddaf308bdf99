#include "read/formats/xlsx/workbook.h"

#include "base/wording.h"
#include "read/formats/xlsx/numbers.h"
#include "read/formats/xlsx/xml.h"
#include "read/source/archive.h"

/* Real workbooks unpack to between 3 and 50 times their size. */
enum { FREE_SIZE = 256 << 20, MOST_RATIO = 200, LONGEST_PATH = 255 };

/* What is needed only while the workbook opens. It has a pool of its own. */
typedef struct opening {
    workbook *book;
    buffer path, strings_path, styles_path, text;
    slice folder; /* of the part whose links are read */
    string_set link_ids, format_ids, used_paths;
    string_list link_paths;       /* by link */
    ARRAY(uint8_t) format_styles; /* by format */
} opening;

shared_strings *hold_strings(shared_strings *strings)
{
    strings->holders++;
    return strings;
}

void let_go_of_strings(void *strings)
{
    shared_strings *s = strings;
    if (s && --s->holders == 0) {
        strings_release(&s->list);
        release(s);
    }
}

static bool is_true(slice value)
{
    return slice_is_among(value, "1 true");
}

/* A link's target is relative to the folder of its part, unless it starts with a slash. */
static bool resolve(task *t, slice folder, slice target, buffer *path)
{
    path->count = 0;
    if (!buffer_append(t, path, slice_starts(target, "/") ? slice_of("") : folder))
        return false;
    for (slice step; slice_split(&target, '/', &step);)
        if (slice_is(step, ".."))
            path->count = parent_path(buffer_slice(path)).size;
        else if (step.size && !slice_is(step, ".") &&
                 (!buffer_append(t, path, slice_of(path->count ? "/" : "")) ||
                  !buffer_append(t, path, step)))
            return false;
    return true;
}

static bool take_package_link(task *t, xml *x, const char *name)
{
    opening *o = x->context;
    return !is_named(name, "Relationship") ||
           !slice_ends(xml_attribute(x, "Type"), "/officeDocument") ||
           (resolve(t, slice_of(""), xml_attribute(x, "Target"), &o->path) &&
            (o->path.count <= LONGEST_PATH || xml_damaged(t, x, "a path is too long")));
}

static bool take_link(task *t, xml *x, const char *name)
{
    opening *o = x->context;
    slice type = xml_attribute(x, "Type");
    slice id = xml_attribute(x, "Id");
    buffer *path = slice_ends(type, "/sharedStrings") ? &o->strings_path
                   : slice_ends(type, "/styles")      ? &o->styles_path
                                                      : &o->text;
    if (!is_named(name, "Relationship") || !id.data || string_set_find(&o->link_ids, id) != NO_ID)
        return true;
    return resolve(t, o->folder, xml_attribute(x, "Target"), path) &&
           string_set_add(t, &o->link_ids, id, &(uint32_t){0}) &&
           strings_add(t, &o->link_paths, buffer_slice(path));
}

static bool take_sheet(task *t, xml *x, opening *o)
{
    workbook *w = o->book;
    slice id = xml_attribute(x, "id");
    slice state = xml_attribute(x, "state");
    uint32_t link = id.size ? string_set_find(&o->link_ids, id) : NO_ID;
    if (id.size && link == NO_ID)
        return xml_damaged(t, x, "a sheet has no part");
    slice path =
        id.size ? strings_at(&o->link_paths, link) : slice_of(""); /* an old macro module */
    size_t known = strings_count(&o->used_paths.list);
    uint32_t place;
    o->text.count = 0;
    if (!string_set_add(t, &o->used_paths, path, &place) ||
        !buffer_append(t, &o->text, xml_attribute(x, "name")))
        return false;
    if (path.size && place < known)
        return xml_damaged(t, x, "two sheets have the same part");
    decode_escapes(&o->text, 0);
    return strings_add(t, &w->sheet_names, buffer_slice(&o->text)) &&
           strings_add(t, &w->sheet_paths, path) &&
           array_push(t, &w->is_hidden, slice_is_among(state, "hidden veryHidden"));
}

static bool take_workbook_element(task *t, xml *x, const char *name)
{
    opening *o = x->context;
    if (is_named(name, "sheets"))
        xml_enter(x);
    else if (is_named(name, "workbookPr"))
        o->book->counts_from_1904 = is_true(xml_attribute(x, "date1904"));
    else if (is_named(name, "calcPr"))
        o->book->asks_to_calculate = is_true(xml_attribute(x, "fullCalcOnLoad"));
    return !is_named(name, "sheet") || take_sheet(t, x, o);
}

static bool take_style_element(task *t, xml *x, const char *name)
{
    opening *o = x->context;
    if (slice_is_among(slice_of(name), "numFmts cellXfs AlternateContent Fallback"))
        xml_enter(x);
    slice id = xml_attribute(x, "numFmtId");
    uint32_t format = id.data ? string_set_find(&o->format_ids, id) : NO_ID;
    if (is_named(name, "numFmt") && id.data && format == NO_ID)
        return string_set_add(t, &o->format_ids, id, &format) &&
               array_push(t, &o->format_styles,
                          (uint8_t)style_of_code(xml_attribute(x, "formatCode")));
    uint64_t number;
    number_style style = format != NO_ID            ? o->format_styles.items[format]
                         : parse_whole(id, &number) ? style_of_id(number)
                                                    : STYLE_NUMBER;
    return !is_named(name, "xf") || array_push(t, &o->book->styles, (uint8_t)style);
}

static bool take_string_element(task *t, xml *x, const char *name)
{
    (void)t;
    opening *o = x->context;
    if (x->depth > 2) {
        xml_take_runs(x, name, &o->text);
    } else if (is_named(name, "si")) {
        o->text.count = 0;
        xml_enter(x);
    }
    return true;
}

static bool end_string(task *t, xml *x)
{
    opening *o = x->context;
    return x->depth != 2 || strings_add(t, &o->book->strings->list, buffer_slice(&o->text));
}

static bool read_parts(task *t, opening *o)
{
    const stream *file = o->book->file;
    if (!buffer_append(t, &o->path, slice_of("xl/workbook.xml")) ||
        !xml_read(t, &(xml){take_package_link, .context = o}, file, slice_of("_rels/.rels")))
        return false;
    slice path = buffer_slice(&o->path);
    slice name = base_name(path);
    buffer links = {0};
    o->folder = parent_path(path);
    if (!buffer_print(t, &links, "%.*s_rels/%.*s.rels", (int)(path.size - name.size), path.data,
                      (int)name.size, name.data) ||
        !xml_read(t, &(xml){take_link, .context = o}, file, buffer_slice(&links)) ||
        !xml_read(t, &(xml){take_workbook_element, .context = o}, file, path))
        return false;
    if (!o->book->is_hidden.count)
        return fail_data(t, "%s has no sheets: it is damaged, or is another kind of office file",
                         shown_path(file->name).text);
    return (!o->styles_path.count || xml_read(t, &(xml){take_style_element, .context = o}, file,
                                              buffer_slice(&o->styles_path))) &&
           (!o->strings_path.count ||
            xml_read(t, &(xml){take_string_element, end_string, .context = o}, file,
                     buffer_slice(&o->strings_path)));
}

bool read_workbook(task *t, workbook *w, const stream *file)
{
    uint64_t size;
    w->file = file;
    if (!zip_list(t, file, NULL, NULL, &size) || !NEW(t, w->strings, 1))
        return false;
    hold_strings(w->strings);
    if (size > FREE_SIZE && size / MOST_RATIO > file->size)
        return fail_data(t,
                         "%s unpacks to over 256 MiB and to over 200 times its size, which is "
                         "the limit",
                         shown_path(file->name).text);
    pool scratch;
    task step = step_begin(t, &scratch);
    bool ok = read_parts(&step, &(opening){.book = w});
    strings_adopt(t->memory, &w->sheet_names);
    strings_adopt(t->memory, &w->sheet_paths);
    strings_adopt(t->memory, &w->strings->list);
    pool_adopt(t->memory, w->is_hidden.items);
    pool_adopt(t->memory, w->styles.items);
    return step_end(t, &step, ok);
}

void release_workbook(workbook *w)
{
    strings_release(&w->sheet_names);
    strings_release(&w->sheet_paths);
    array_release(&w->is_hidden);
    array_release(&w->styles);
    let_go_of_strings(w->strings);
}
