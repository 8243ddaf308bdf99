/* The SGML of Reuters-21578. Its stories are regular enough to need no general SGML parser. */
#include "base/entities.h"
#include "read/formats/text_source.h"

#define STORY_START "<REUTERS"
#define STORY_END "</REUTERS>"

/* The columns: elements with text, elements with lists, then attributes. `unprocessed` is the text
 * of the stories that were never split into title and body. */
static const char *const field_names[] = {
    "title",  "body",   "dateline",   "author",   "date",      "unprocessed",
    "topics", "places", "people",     "orgs",     "exchanges", "companies",
    "newid",  "oldid",  "lewissplit", "cgisplit", "has-topics"};
enum {
    BODY = 1,
    UNPROCESSED = 5,
    TOPICS = 6,
    FIRST_ATTRIBUTE = 12,
    TOPICS_ATTRIBUTE = 16,
    FIELDS = 17
};

static const char *find(slice text, const char *wanted)
{
    return memmem(text.data, text.size, wanted, strlen(wanted));
}

static bool begin_reuters(task *t, source *s, slice *head)
{
    (void)head;
    column_plan *plan = &s->columns;
    for (size_t i = 0; i < FIELDS; i++)
        if (!strings_add(t, &plan->names, slice_of(field_names[i])))
            return false;
    if (!plan_columns(t, s->name, &(column_defaults){"title,body", "topics", "newid"}, plan))
        return false;
    /* TOPICS is both an element and an attribute, which has one of three values. */
    for (size_t i = 0; i < plan->where.count; i++)
        if (plan->where.items[i].column == TOPICS &&
            slice_is_among(plan->where.items[i].value, "YES NO BYPASS"))
            plan->where.items[i].column = TOPICS_ATTRIBUTE;
    return true;
}

static size_t whole_stories_size(const source *s, slice text)
{
    (void)s;
    for (size_t at = text.size; at--;)
        if (text.data[at] == '<' && slice_starts(slice_from(text, at), STORY_END))
            return at + strlen(STORY_END);
    return 0;
}

static size_t field_named(slice name, size_t first, size_t end)
{
    while (first < end && !slice_is(name, field_names[first]))
        first++;
    return first < end ? first : FIELDS;
}

static void take_attributes(slice tag, cell *cells)
{
    for (slice word, name; slice_next_word(&tag, &word);) {
        if (!slice_split(&word, '=', &name) || word.size < 2)
            continue;
        size_t field = slice_is(name, "topics") ? TOPICS_ATTRIBUTE
                                                : field_named(name, FIRST_ATTRIBUTE, FIELDS);
        if (field < FIELDS)
            cells[field].text = word.data[0] == '"' ? (slice){word.data + 1, word.size - 2} : word;
    }
}

/* The parser's `unescaped` has room for the whole story, so earlier cells stay where they are. */
static bool take_element(parser *p, size_t field, slice content, cell *c)
{
    buffer *out = &p->unescaped;
    size_t start = out->count;
    c->is_list = field >= TOPICS;
    if (!c->is_list && !append_decoded(p->task, out, content))
        return false;
    for (const char *item, *end; c->is_list && (item = find(content, "<D>")) &&
                                 (end = find(slice_between(item, slice_end(content)), "</D>"));) {
        if (!append_decoded(p->task, out, slice_between(item + 3, end)) ||
            !array_push(p->task, out, '\0'))
            return false;
        content = slice_between(end, slice_end(content));
    }
    c->text = (slice){out->items + start, out->count - start};
    return true;
}

/* Leaves the name of an element that never ends in `unclosed`. */
static bool take_elements(parser *p, slice story, cell *cells, slice *unclosed)
{
    for (slice before, tag;
         slice_split(&story, '<', &before) && slice_split(&story, '>', &tag) && story.data;) {
        bool is_unprocessed = slice_is(tag, "TEXT TYPE=\"UNPROC\"");
        size_t field = is_unprocessed ? UNPROCESSED : field_named(tag, 0, FIRST_ATTRIBUTE);
        if (field == FIELDS)
            continue;
        char end_tag[20];
        snprintf(end_tag, sizeof end_tag, "</%.*s>", is_unprocessed ? 4 : (int)tag.size, tag.data);
        const char *end = find(story, end_tag);
        if (!end) {
            *unclosed = tag;
            return true;
        }
        if (!take_element(p, field, slice_between(story.data, end), &cells[field]))
            return false;
        story = slice_between(end, slice_end(story));
    }
    return true;
}

static bool parse_story(parser *p, slice story)
{
    cell cells[FIELDS] = {0};
    slice tag;
    slice unclosed = {0};
    p->unescaped.count = 0;
    if (!array_reserve(p->task, &p->unescaped, story.size + 1))
        return false;
    slice_split(&story, '>', &tag);
    take_attributes(tag, cells);
    if (!take_elements(p, story, cells, &unclosed))
        return false;
    if (unclosed.data)
        return bad_row(p, "this story's <%s> never ends", shown(unclosed).text);
    /* An empty list means "in no class" only where the indexers are known to have looked. */
    if (!cells[TOPICS].text.size)
        cells[TOPICS] = slice_is(cells[TOPICS_ATTRIBUTE].text, "YES")
                            ? (cell){slice_of(""), .is_list = true}
                            : (cell){0};
    if (p->settings->needs_body_and_topics && (!cells[BODY].text.data || !cells[TOPICS].text.data))
        return true;
    return emit_row(p, cells);
}

static bool parse_reuters(parser *p, slice rest)
{
    while ((rest = slice_trim(rest)).size) {
        slice ignored;
        if (slice_starts(rest, "<!") && slice_split(&rest, '>', &ignored))
            continue;
        begin_record(p, rest.data);
        const char *next = find(slice_from(rest, 1), STORY_START);
        slice story = slice_between(rest.data, next ? next : slice_end(rest));
        const char *end = find(story, STORY_END);
        if (end)
            story = slice_between(story.data, end + strlen(STORY_END));
        if (!(!slice_starts(story, STORY_START)
                  ? bad_row(p, "this is outside any " STORY_START "> story")
              : !end ? bad_row(p, "this story has no " STORY_END)
                     : parse_story(p, story)))
            return false;
        rest = slice_from(rest, story.size);
    }
    return true;
}

const format reuters_format =
    TEXT_FORMAT("reuters", ".sgm .sgml", FORMAT_HAS_COLUMNS, begin_reuters, whole_stories_size,
                .parse = parse_reuters);
