#include "text/term_span.h"

#include "base/unicode.h"
#include "text/characters.h"

/* Windows are two strides long, so any span up to one stride lies whole in some window. */
enum { STRIDE = 300, LONGEST_WINDOW = 65536 };

typedef struct search {
    task *task;
    analyzer *analyzer;
    slice text;
    uint32_t term;
    bool failed;
} search;

static character character_at(const search *s, size_t at)
{
    int32_t code;
    utf8_next(slice_from(s->text, at), &code);
    if (code < 0)
        return (character){.role = ROLE_SEPARATOR, .form = FORM_SINGLE};
    return character_alone(s->analyzer->settings->tokenizer, code);
}

static bool ends_words(character c)
{
    return c.form == FORM_SINGLE && (c.role == ROLE_SEPARATOR || c.role == ROLE_UNSPACED);
}

/* Whether the text can be cut here without making words that it does not have. */
static bool is_word_edge(const search *s, size_t at)
{
    size_t previous = at - 1;
    if (is_space(s->text.data[at]) || is_space(s->text.data[previous]))
        return true;
    while (previous && at - previous < 4 && continues_character(s->text.data[previous]))
        previous--;
    character next = character_at(s, at);
    return !next.attaches && next.role != ROLE_MARK &&
           (ends_words(next) || ends_words(character_at(s, previous)));
}

static size_t next_edge(const search *s, size_t at)
{
    at = at ? character_start(s->text, at) : 0;
    while (at && at < s->text.size && !is_word_edge(s, at))
        at = character_start(s->text, at + 1);
    return at;
}

static bool has_term(search *s, size_t start, size_t end)
{
    if (s->failed || start >= end)
        return false;
    s->failed = !analyze_text(s->task, s->analyzer, (slice){s->text.data + start, end - start});
    for (size_t i = 0; !s->failed && i < s->analyzer->terms.count; i++)
        if (s->analyzer->terms.items[i] == s->term)
            return true;
    return false;
}

/* Bisects for the earliest end that keeps the term, and then for the latest start. */
static slice narrow(search *s, size_t start, size_t end)
{
    for (size_t without = start, with = end; with - without > 1;) {
        size_t middle = without + (with - without) / 2;
        size_t edge = next_edge(s, middle);
        if (edge >= end || has_term(s, start, edge)) {
            with = middle;
            end = MIN(edge, end);
        } else {
            without = middle;
        }
    }
    for (size_t with = start, without = end; without - with > 1;) {
        size_t middle = with + (without - with) / 2;
        size_t edge = next_edge(s, middle);
        if (has_term(s, edge, end)) {
            with = middle;
            start = edge;
        } else {
            without = middle;
        }
    }
    return (slice){s->text.data + start, end - start};
}

static bool is_punctuation(char c)
{
    return (unsigned char)c < 0x80 && !is_letter(c) && !is_digit(c);
}

/* Quotes, and whatever the letters tokenizer deletes, may touch a word but are no part of it. */
static slice trim_punctuation(slice span)
{
    while (span.size && is_punctuation(span.data[0]))
        span = slice_from(span, 1);
    while (span.size && is_punctuation(span.data[span.size - 1]))
        span.size--;
    return span;
}

bool find_term_span(task *t, analyzer *a, slice text, uint32_t term, slice *span)
{
    search s = {t, a, text, term, false};
    *span = (slice){text.data, 0};
    for (size_t start = 0, middle = next_edge(&s, STRIDE), end; start < text.size && !span->size;
         start = middle, middle = end) {
        end = next_edge(&s, middle + STRIDE);
        if (end - start <= LONGEST_WINDOW && has_term(&s, start, end))
            *span = narrow(&s, start, end);
    }
    if (a->settings->tokenizer != TOKENIZER_WHITESPACE)
        *span = trim_punctuation(*span);
    if (span->size > 3 * (size_t)STRIDE)
        span->size = 0;
    return !s.failed;
}
