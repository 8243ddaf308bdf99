#include "text/stop_list.h"

#include "base/unicode.h"
#include "base/wording.h"
#include "read/source/text_file.h"
#include "text/fold.h"
#include "text/settings.h"

typedef struct stop_list_reader {
    folding folding;
    id_array edges;
    buffer term;
    string_set words;
    size_t split_entries;
    slice first_split;
} stop_list_reader;

static bool add_entry(task *t, stop_list_reader *r, slice entry)
{
    folding *f = &r->folding;
    if (!fold_text(t, f, entry) || !array_reserve(t, &r->edges, f->folded.count + KERNEL_SLACK))
        return false;
    const uint32_t *edges = r->edges.items;
    size_t count =
        f->kernels->find_words(f->folded.items, f->folded.count, f->floor, r->edges.items);
    if (count > (f->has_glue ? 2U : 1U)) {
        if (!r->split_entries++)
            r->first_split = entry;
        return true;
    }
    const char *folded = (const char *)f->folded.items;
    r->term.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!buffer_append(t, &r->term,
                           slice_between(folded + edges[2 * i], folded + edges[2 * i + 1])))
            return false;
    uint32_t id;
    return !count || string_set_add(t, &r->words, buffer_slice(&r->term), &id);
}

/* '#' starts a comment line, and '|' a comment as in Snowball's lists. */
static bool add_line(task *t, stop_list_reader *r, slice line)
{
    bool is_verbatim = r->folding.tokenizer == TOKENIZER_WHITESPACE;
    slice entries = line;
    if (slice_starts(line, "#") && (!is_verbatim || slice_starts(line, "# ")))
        return true;
    if (!is_verbatim)
        slice_split(&line, '|', &entries);
    for (slice word, entry; slice_next_word(&entries, &word);)
        while (slice_split(&word, is_verbatim ? '\0' : ',', &entry))
            if (!add_entry(t, r, entry))
                return false;
    return true;
}

static bool add_file(task *t, stop_list_reader *r, const char *path)
{
    slice text;
    if (!read_text_file(t, path, &text))
        return false;
    for (slice line; next_line(&text, &line);)
        if (!add_line(t, r, slice_trim(line)))
            return false;
    if (!strings_count(&r->words.list) && !r->split_entries)
        warn(t, "%s lists no words", shown_path(path).text);
    return true;
}

static bool add_source(task *t, stop_list_reader *r, const char *source)
{
    if (!slice_is(slice_of(source), "smart"))
        return slice_is(slice_of(source), "none") || add_file(t, r, source);
    uint32_t id;
    for (slice rest = slice_of(smart_words), word; slice_next_word(&rest, &word);)
        if (!string_set_add(t, &r->words, word, &id))
            return false;
    return true;
}

static void warn_of_split_entries(task *t, stop_list_reader *r, const char *origin)
{
    if (r->split_entries)
        warn(t, "%s: the tokenizer splits %s, such as '%s', so they stop nothing; list the parts",
             shown_path(origin).text, counted(r->split_entries, "stop word").text,
             shown(r->first_split).text);
    r->split_entries = 0;
}

bool stop_list_load(task *t, const char *source, const text_list *more, unsigned tokenizer,
                    string_list *words)
{
    stop_list_reader r = {0};
    uint32_t *new_ids;
    if (!folding_init(t, &r.folding, tokenizer) || (source && !add_source(t, &r, source)))
        return false;
    warn_of_split_entries(t, &r, source);
    for (size_t i = 0; more && i < more->count; i++)
        if (!add_entry(t, &r, slice_of(more->items[i])))
            return false;
    warn_of_split_entries(t, &r, "--stopword");
    folding_release(&r.folding);
    return strings_sorted_copy(t, &r.words.list, NULL, words, &new_ids);
}
