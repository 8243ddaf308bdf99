/* fastText's format: one document a line; each word that starts with __label__ is a label. */
#include "base/unicode.h"
#include "read/formats/text_source.h"

#define PREFIX "__label__"

static const char *find_label(slice line, const char *from)
{
    for (const char *at = from; (at = memchr(at, '_', (size_t)(slice_end(line) - at))); at++)
        if ((at == line.data || is_space(at[-1]) ||
             slice_ends(slice_between(line.data, at), "\xEF\xBB\xBF")) &&
            slice_starts(slice_between(at, slice_end(line)), PREFIX))
            return at;
    return NULL;
}

/* A comma or a Unicode space seems to end a label, but fastText reads on into the next word. */
static bool has_false_end(const parser *p, slice label)
{
    label = utf8_trim(label);
    const char *separator = p->settings->label_separator;
    return (slice_has(label, ',') && !(separator && strchr(separator, ','))) ||
           memmem(label.data, label.size, "\u00A0", 2) ||
           memmem(label.data, label.size, "\u3000", 3);
}

static void note_false_end(parser *p, slice label)
{
    note *n = &p->notes.of[NOTE_RUN_ON_LABEL];
    note_record(p, NOTE_RUN_ON_LABEL, 1);
    size_t used = strlen(n->first_place.text);
    if (n->count == 1)
        snprintf(n->first_place.text + used, sizeof n->first_place.text - used, ", '%.80s'",
                 shown(label).text);
}

static bool parse_line(parser *p, slice line)
{
    if (!slice_trim(line).size)
        return true;
    begin_record(p, line.data);
    p->text.count = 0;
    slice rest = line;
    for (const char *at; (at = find_label(line, rest.data));) {
        if (!buffer_append(p->task, &p->text, slice_between(rest.data, at)))
            return false;
        slice word = {0};
        rest = slice_between(at, slice_end(line));
        slice_next_word(&rest, &word);
        if (p->label_use != LABELS_IGNORED && has_false_end(p, word))
            note_false_end(p, word);
        if (!add_label(p, slice_from(word, strlen(PREFIX))))
            return false;
    }
    return buffer_append(p->task, &p->text, rest) &&
           emit_document(p, &(slice){p->text.items, p->text.count}, 1);
}

const format fasttext_format =
    TEXT_FORMAT("fasttext", ".fasttext .ft", 0, .parse_line = parse_line);
