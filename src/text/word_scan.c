/* The rules are those of scan_next, and docs/reference/terms.md lists them. A kernel does the same
 * for plain text, and hands over wherever it meets anything else. */
#include "text/word_scan.h"

#include "base/unicode.h"
#include "text/emoticons.h"
#include "text/word_classes.h"

enum {
    TABLED_CODES = 0x20000,
    WINDOW = 2048,
    LONGEST_DICTIONARY_RUN = 3000, /* in bytes; ICU's work on a run grows faster than its length */
    HEBREW_GERSHAYIM = 0x05F4
};

_Static_assert(WINDOW + 2 <= LONGEST_PLAIN_SCAN, "the kernel takes a window and two bytes");

typedef struct scanned {
    int32_t code;
    uint8_t class, size;
} scanned;

bool scanner_init(task *t, word_scanner *s, bool uses_dictionary, bool keeps_capitals)
{
    *s = (word_scanner){.kernels = t->job->kernels, .keeps_capitals = keeps_capitals};
    if (!array_extend(t, &s->classes, 0x80))
        return false;
    for (int32_t code = 0; code < 0x80; code++)
        s->classes.items[code] = (uint8_t)word_class_of(code);
    return !uses_dictionary || dictionary_open(t, &s->dictionary);
}

void scanner_release(word_scanner *s)
{
    dictionary_close(&s->dictionary);
    array_release(&s->classes);
    array_release(&s->text);
    array_release(&s->capitals);
}

void scanner_clear(word_scanner *s)
{
    s->text.count = s->invalid_bytes = s->word_end = s->tag_end = s->unspaced_end = 0;
    s->has_glue = false;
    s->needs_folding = s->keeps_capitals;
}

bool scanner_add(task *t, word_scanner *s, slice piece)
{
    s->at = s->text.count + SCAN_START;
    s->end = s->at + piece.size;
    if (!array_reserve(t, &s->text, s->end + KERNEL_SLACK) ||
        !array_reserve(t, &s->capitals, piece.size / 8 + KERNEL_SLACK))
        return false;
    memset(s->text.items + s->text.count, 0, SCAN_START);
    uint8_t *copy = (uint8_t *)s->text.items + s->at;
    if (piece.size && s->keeps_capitals)
        memcpy(copy, piece.data, piece.size);
    else if (piece.size)
        s->needs_folding |= !s->kernels->copy_in_small_letters((const uint8_t *)piece.data,
                                                               piece.size, copy, s->capitals.items);
    memset(s->text.items + s->end, 0, KERNEL_SLACK / 2);
    s->text.count = s->end;
    bool is_ascii = !s->needs_folding && !s->keeps_capitals;
    return is_ascii || array_extend(t, &s->classes, TABLED_CODES);
}

static scanned read_rare(word_scanner *s, size_t at)
{
    scanned c;
    c.size = (uint8_t)utf8_next((slice){s->text.items + at, 4}, &c.code);
    if (c.code < 0)
        c.class = CLASS_INVALID;
    else if (c.code >= TABLED_CODES)
        c.class = (uint8_t)word_class_of(c.code);
    else if (!(c.class = s->classes.items[c.code]))
        c.class = s->classes.items[c.code] = (uint8_t)word_class_of(c.code);
    return c;
}

/* Surrogates never enter the cache, so they reach read_rare, which refuses them. */
static inline __attribute__((always_inline)) scanned read_at(word_scanner *s, size_t at)
{
    const uint8_t *b = (const uint8_t *)s->text.items + at;
    if (b[0] < 0x80)
        return (scanned){b[0], s->classes.items[b[0]], 1};
    if (b[0] >= 0xC2 && b[0] < 0xE0 && continues_character(b[1])) {
        int32_t code = (b[0] & 0x1F) << 6 | (b[1] & 0x3F);
        if (s->classes.items[code])
            return (scanned){code, s->classes.items[code], 2};
    } else if ((b[0] & 0xF0) == 0xE0 && continues_character(b[1]) && continues_character(b[2])) {
        int32_t code = (b[0] & 0x0F) << 12 | (b[1] & 0x3F) << 6 | (b[2] & 0x3F);
        if (code >= 0x800 && s->classes.items[code])
            return (scanned){code, s->classes.items[code], 3};
    }
    return read_rare(s, at);
}

static bool is_alphanumeric(scanned c)
{
    return c.class == CLASS_LETTER || c.class == CLASS_DIGIT;
}

static bool is_hebrew(int32_t code)
{
    return code >= 0x0591 && code <= 0x05EA;
}

/* French and Italian drop the last vowel of these before a vowel or an h. */
static bool is_elision(slice word, int32_t next)
{
    int32_t small = next | 0x20;
    bool is_vowel = small < 0x80 ? strchr("aeiouyh", small) != NULL
                                 : (small >= 0xE0 && small <= 0xFC && small != 0xE7) ||
                                       next == 0x152 || next == 0x153;
    return is_vowel && slice_is_among(word, "c d j l m n s t v qu jusqu lorsqu puisqu quoiqu un gl "
                                            "all dall dell nell sull coll agl dagl degl negl sugl "
                                            "quest quell nessun anch com cos dov senz tutt");
}

/* Whether a sign between two characters keeps them in one word: don't, 2.7, 1,500, 9:30, צה"ל. */
static bool joins(scanned before, scanned sign, scanned after)
{
    if (before.class == CLASS_DIGIT)
        return after.class == CLASS_DIGIT &&
               (sign.code == '.' || sign.code == ',' || sign.code == ':');
    return after.class == CLASS_LETTER && (sign.class == CLASS_APOSTROPHE ||
                                           ((sign.code == '"' || sign.code == HEBREW_GERSHAYIM) &&
                                            is_hebrew(before.code) && is_hebrew(after.code)));
}

/* The signs that end a name such as c++ or f#. */
static size_t suffix_size(const char *start, const char *end)
{
    if (!is_letter(end[-1]))
        return 0;
    if (end[0] == '+')
        return end[1] == '+' && end[2] != '+' && !is_letter(end[2]) ? 2 : 0;
    return end[0] == '#' && end - start == 1 && end[1] != '#' && !is_letter(end[1]) &&
           !is_digit(end[1]);
}

/* This and the other scan_ functions return the end of the word that starts at `start`. */
static size_t scan_word(word_scanner *s, size_t start, scanned last)
{
    const char *text = s->text.items;
    size_t end = start + last.size;
    for (size_t at = end;;) {
        scanned c = read_at(s, at);
        at += c.size;
        if (is_alphanumeric(c)) {
            last = c;
            end = at;
        } else if (c.class == CLASS_MARK) {
            end = at;
            if (c.code == KEYCAP)
                return end;
        } else if (c.class != CLASS_INVISIBLE) {
            if (c.code <= ' ')
                return end;
            scanned next = read_at(s, at);
            if (!joins(last, c, next))
                return end + suffix_size(text + start, text + end);
            if (c.class == CLASS_APOSTROPHE &&
                is_elision(slice_between(text + start, text + end), next.code)) {
                s->needs_folding = true;
                return at;
            }
        }
    }
}

/* #tag or @name. Returns 0 if it is none, as in an address, a link, or &#39;. Chinese posts close a
 * topic with a second #, and what follows that is plain text. */
static size_t scan_tag(word_scanner *s, size_t start)
{
    char before = s->text.items[start - 1];
    if ((start == s->word_end && start != s->tag_end) || (before && strchr("&/#@_", before)))
        return 0;
    bool has_letter = false;
    bool takes_unspaced = start != s->tag_end;
    size_t end = start + 1;
    for (size_t at = end;;) {
        scanned c = read_at(s, at);
        at += c.size;
        c.class = c.class == CLASS_UNSPACED && takes_unspaced ? CLASS_LETTER : c.class;
        has_letter |= c.class == CLASS_LETTER;
        if (is_alphanumeric(c) || c.code == '_' || (c.class == CLASS_MARK && has_letter))
            end = at;
        else if (c.class != CLASS_INVISIBLE || !has_letter)
            return has_letter ? s->word_end = s->tag_end = end : 0;
    }
}

/* A pictograph with its modifiers and tags, and any that a zero-width joiner adds to it. */
static size_t scan_emoji(word_scanner *s, size_t start, scanned first)
{
    size_t end = start + first.size;
    if (first.class == CLASS_FLAG_LETTER)
        return read_at(s, end).class == CLASS_FLAG_LETTER ? end + first.size : end;
    for (;;) {
        scanned c = read_at(s, end);
        if (c.code == ZERO_WIDTH_JOINER && read_at(s, end + c.size).class == CLASS_EMOJI)
            end += c.size + read_at(s, end + c.size).size;
        else if (is_skin_tone(c.code) || (c.code | 1) == EMOJI_SELECTOR ||
                 (c.code >= 0xE0020 && c.code <= 0xE007F))
            end += c.size;
        else
            return end;
    }
}

/* A word that starts with any other character. Returns 0 if there is none. */
static size_t scan_signs(word_scanner *s, size_t start, scanned first)
{
    const char *at = s->text.items + start;
    if (first.code >= 0x80) {
        bool is_shown_as_emoji =
            read_at(s, start + first.size).code == EMOJI_SELECTOR && is_pictograph(first.code);
        return is_shown_as_emoji ? scan_emoji(s, start, first) : 0;
    }
    if (*at == '#' || *at == '*') {
        size_t keycap = start + 1 + (read_at(s, start + 1).code == EMOJI_SELECTOR ? 3 : 0);
        if (read_at(s, keycap).code == KEYCAP)
            return keycap + 3;
    }
    if (*at == '#' || *at == '@')
        return scan_tag(s, start);
    size_t size = (*at >= ':' && *at <= '=') || *at == '^' || *at == '-' ? emoticon_size(at) : 0;
    s->needs_folding |= size && (is_letter(at[size - 1]) || at[size - 1] == at[size - 2]);
    return size ? start + size : 0;
}

/* Each letter of the run is a word, with its marks. Returns where the run or the window ends. */
static size_t scan_unspaced(word_scanner *s, size_t at, size_t limit, uint32_t **edges)
{
    uint32_t *out = *edges;
    uint32_t glue = at == s->unspaced_end ? EDGE_GLUED : 0;
    for (scanned c = read_at(s, at); c.class == CLASS_UNSPACED && at < limit; glue = EDGE_GLUED) {
        s->has_glue |= glue != 0;
        *out++ = (uint32_t)at | glue;
        do
            at += c.size;
        while ((c = read_at(s, at)).class == CLASS_MARK || c.class == CLASS_INVISIBLE);
        *out++ = (uint32_t)at;
    }
    *edges = out;
    return s->unspaced_end = at;
}

/* Like scan_unspaced, but with ICU's words. Returns 0 on failure. */
static size_t scan_by_dictionary(task *t, word_scanner *s, size_t start, uint32_t **edges)
{
    size_t end = start;
    for (scanned c; end - start < LONGEST_DICTIONARY_RUN; end += c.size)
        if ((c = read_at(s, end)).class != CLASS_UNSPACED && c.class != CLASS_MARK)
            break;
    if (!dictionary_start(t, &s->dictionary, (slice){s->text.items + start, end - start}))
        return 0;
    size_t done = 0;
    for (size_t next; (next = dictionary_next(&s->dictionary)); done = next) {
        /* Where the limit cut the run, its last word may be part of one, and starts the next run.
         */
        if (done && next >= LONGEST_DICTIONARY_RUN)
            return start + done;
        *(*edges)++ = (uint32_t)(start + done);
        *(*edges)++ = (uint32_t)(start + next);
    }
    return end;
}

/* Takes the word or the other character at `at`, and returns its end; or 0 on failure. */
static size_t scan_next(task *t, word_scanner *s, size_t at, size_t limit, uint32_t **edges)
{
    scanned c = read_at(s, at);
    size_t end = 0;
    if (is_alphanumeric(c))
        end = s->word_end = scan_word(s, at, c);
    else if (c.class == CLASS_UNSPACED)
        return s->dictionary.breaks ? scan_by_dictionary(t, s, at, edges)
                                    : scan_unspaced(s, at, limit, edges);
    else if (c.class == CLASS_EMOJI || c.class == CLASS_FLAG_LETTER)
        end = scan_emoji(s, at, c);
    else if (c.class == CLASS_OTHER && c.code > ' ')
        end = scan_signs(s, at, c);
    s->invalid_bytes += c.class == CLASS_INVALID;
    if (!end)
        return at + c.size;
    *(*edges)++ = (uint32_t)at;
    *(*edges)++ = (uint32_t)end;
    return end;
}

static bool starts_plain_word(uint8_t first)
{
    return is_letter((char)first) || is_digit((char)first) || starts_plain_letter(first);
}

/* Lets the kernel go as far as `*stop`, which it may move back. What stands there may change the
 * meaning of the byte before it, and of a word that touches that byte: returns where those start.
 */
static size_t scan_plain(const word_scanner *s, size_t from, size_t *stop, uint32_t **edges)
{
    size_t count = s->kernels->find_plain_words((const uint8_t *)s->text.items, from, stop, *edges);
    size_t at = MAX(from, *stop - 1);
    if (count % 2 || (count && (*edges)[count - 1] >= at)) {
        count = (count - 1) & ~(size_t)1;
        at = (*edges)[count];
    }
    *edges += count;
    return at;
}

bool scanner_next(task *t, word_scanner *s, id_array *edges)
{
    size_t at = s->at;
    size_t limit = MIN(at + WINDOW, s->end);
    size_t most_edges = 2 * (limit - at) + (s->dictionary.breaks ? LONGEST_DICTIONARY_RUN : 0);
    if (!array_reserve(t, edges, edges->count + most_edges + KERNEL_SLACK))
        return false;
    const uint8_t *text = (const uint8_t *)s->text.items;
    uint32_t *out = edges->items + edges->count;
    for (size_t stop = 0; at < limit;) {
        if (at > stop && starts_plain_word(text[at]) && s->kernels->find_plain_words) {
            stop = limit + 2;
            at = scan_plain(s, at, &stop, &out);
        } else if (!(at = scan_next(t, s, at, limit, &out)))
            return false;
    }
    edges->count = (size_t)(out - edges->items);
    s->at = at;
    return true;
}
