#include "audit/contexts.h"

#include "base/random.h"
#include "base/unicode.h"
#include "text/passage.h"

/* Words in a run. A segment's start and end each count as one, and a glued letter as half. */
enum { RUN = 6 };
enum { LONGEST_LINE = 120 };

bool context_finder_init(task *t, context_finder *f, const text_settings *settings,
                         string_list terms)
{
    f->terms = terms;
    return analyzer_init(t, &f->analyzer, settings);
}

static bool text_of(task *t, context_finder *f, const row_text *from, slice *text)
{
    document d = {.fields = from->fields, .field_count = from->field_count};
    return analyzer_stripped_text(t, &f->analyzer, &d, text);
}

static slice word_at(const context_finder *f, size_t index, folded_word *room)
{
    const analyzer *a = &f->analyzer;
    uint32_t spelling = a->words.items[index];
    return spelling == NO_ID
               ? slice_of("")
               : word_of_spelling(a, strings_at(&a->vocabulary.terms, spelling), room);
}

static bool identify_words(task *t, context_finder *f)
{
    const id_array *spellings = &f->analyzer.words;
    if (!array_extend(t, &f->spellings, strings_count(&f->analyzer.vocabulary.terms)) ||
        !array_extend(t, &f->words, spellings->count))
        return false;
    for (size_t i = 0; i < spellings->count; i++) {
        known_spelling overlong = {0};
        known_spelling *known =
            spellings->items[i] == NO_ID ? &overlong : &f->spellings.items[spellings->items[i]];
        if (!known->hash) {
            folded_word room;
            slice word = word_at(f, i, &room);
            *known = (known_spelling){utf8_has_digit(word) ? 1 : hash_bytes(word, 0) | 2,
                                      strings_search(&f->terms, word)};
        }
        f->words.items[i] = *known;
    }
    return true;
}

static bool ends_segment(slice gap)
{
    static const char *const wide[] = {"。", "！", "？", "：", "【", "】", "（", "）", "—", "–"};
    for (size_t i = 0; i < gap.size; i++) {
        char c = gap.data[i];
        char next = (char)(i + 1 < gap.size ? gap.data[i + 1] : 0);
        if ((c && strchr("\n\r\t()[]{}<>|", c)) ||
            (c && strchr(".!?:-", c) && (is_space(next) || next == '-')))
            return true;
        for (size_t w = 0; c & 0x80 && w < COUNT_OF(wide); w++)
            if (slice_starts(slice_from(gap, i), wide[w]))
                return true;
    }
    return false;
}

/* The words from `first` up to `end`. */
typedef struct word_range {
    size_t first, end;
} word_range;

static bool add_context(task *t, context_finder *f, slice text, uint32_t term, word_range run,
                        uint64_t edges)
{
    uint64_t hash = edges;
    for (size_t i = run.first; i < run.end; i++)
        hash = random_next(&(random_stream){hash ^ f->words.items[i].hash});
    const char *start = located_word(&f->analyzer, text, run.first).data;
    const char *end = slice_end(located_word(&f->analyzer, text, run.end - 1));
    text_place place = {(uint32_t)(start - text.data), (uint32_t)(end - start)};
    return array_push(t, &f->found, (word_context){hash, term, place});
}

static bool add_contexts(task *t, context_finder *f, slice text, uint32_t term, word_range segment,
                         size_t at)
{
    enum { AT_START = 1, AT_END = 2 };
    size_t length = is_glued_at(&f->analyzer, at) ? 2 * RUN : RUN;
    if (segment.end - segment.first + 2 <= length)
        return add_context(t, f, text, term, segment, AT_START | AT_END);
    /* Places count from the segment's start, which is 0. */
    size_t place = at - segment.first + 1;
    size_t last = segment.end - segment.first + 1;
    for (size_t from = place - MIN(place, length - 1); from <= place && from + length - 1 <= last;
         from++) {
        word_range run = {segment.first + MAX(from, 1) - 1,
                          MIN(segment.first + from + length - 1, segment.end)};
        if (!add_context(t, f, text, term, run,
                         (from ? 0U : AT_START) | (from + length - 1 == last ? AT_END : 0U)))
            return false;
    }
    return true;
}

/* In an unspaced script, two letters that touch are a term too. */
static bool find_pair(task *t, context_finder *f, size_t second, uint32_t *term)
{
    folded_word room;
    f->pair.count = 0;
    if (!buffer_append(t, &f->pair, word_at(f, second - 1, &room)) ||
        !buffer_append(t, &f->pair, word_at(f, second, &room)))
        return false;
    *term = strings_search(&f->terms, buffer_slice(&f->pair));
    return true;
}

static bool search_segment(task *t, context_finder *f, slice text, word_range segment,
                           const uint32_t *is_wanted)
{
    for (size_t i = segment.first; i < segment.end; i++) {
        uint32_t terms[] = {f->words.items[i].term, NO_ID};
        if (i && is_glued_at(&f->analyzer, i) && !find_pair(t, f, i, &terms[1]))
            return false;
        for (size_t k = 0; k < COUNT_OF(terms); k++)
            if (terms[k] != NO_ID && is_wanted[terms[k]] &&
                !add_contexts(t, f, text, terms[k], segment, i))
                return false;
    }
    return true;
}

bool find_contexts(task *t, context_finder *f, const row_text *from, const uint32_t *is_wanted)
{
    analyzer *a = &f->analyzer;
    slice text;
    f->found.count = 0;
    if (!text_of(t, f, from, &text) || !analyzer_locate(t, a, text, &(text_faults){0}) ||
        !identify_words(t, f))
        return false;
    word_range segment = {0};
    while (++segment.end <= a->words.count) {
        if (segment.end < a->words.count) {
            const char *start = slice_end(located_word(a, text, segment.end - 1));
            const char *end = located_word(a, text, segment.end).data;
            if (end <= start || !ends_segment(slice_between(start, end)))
                continue;
        }
        /* A few words that are all of a text are what it says, and not something attached to it. */
        bool is_all = segment.end - segment.first == a->words.count && a->words.count <= RUN + 1;
        if (!is_all && !search_segment(t, f, text, segment, is_wanted))
            return false;
        segment.first = segment.end;
    }
    return true;
}

bool quote_context(task *t, context_finder *f, const row_text *from, text_place place, buffer *out)
{
    slice text;
    if (!text_of(t, f, from, &text))
        return false;
    size_t start = place.start;
    size_t end = start + place.size;
    while (start && text.data[start - 1] != '\n' && end - start <= LONGEST_LINE)
        start--;
    while (end < text.size && text.data[end] != '\n' && end - start <= LONGEST_LINE)
        end++;
    bool is_line = end - start <= LONGEST_LINE && end - start < slice_trim(text).size;
    return append_on_one_line(t, out,
                              is_line ? slice_trim((slice){text.data + start, end - start})
                                      : (slice){text.data + place.start, place.size});
}
