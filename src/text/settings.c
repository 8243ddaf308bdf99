#include "text/settings.h"

#include "base/wording.h"
#include "text/dictionary.h"
#include "text/languages.h"
#include "text/stemmer.h"
#include "text/stemmer_version.h"
#include "text/stop_list.h"
#include "text/vocabulary.h"

#include <inttypes.h>
#include <utf8proc.h>

const char *const setting_names[] = {"tokenizer", "min-length", "ngrams",    "stem",
                                     "strip",     "language",   "stopwords", "stopword"};

/* Stored models need their tokenizer for good, so a change of the terms is a new tokenizer. */
static uint64_t version_of(unsigned tokenizer)
{
    return tokenizer == TOKENIZER_WORDS ? 2 : 1;
}

/* A dictionary's words depend on ICU too. NULL when out of memory. */
static const char *unicode_version(task *t, const char *language_name)
{
    buffer text = {0};
    if (!(language_traits(language_name) & LANGUAGE_DICTIONARY))
        return utf8proc_unicode_version();
    return buffer_print(t, &text, "%s, ICU %u", utf8proc_unicode_version(), dictionary_version())
               ? text.items
               : NULL;
}

static bool choose_language(task *t, const text_request *o, text_settings *s)
{
    const language *named = o->language ? language_require(t, o->language) : NULL;
    s->language = named && named->traits ? named->name : "";
    if (*s->language && s->tokenizer != TOKENIZER_WORDS)
        return fail_usage(t, "--language %s needs --tokenizer words", s->language);
    return (named || !o->language) && (s->unicode_version = unicode_version(t, s->language));
}

bool settings_make(task *t, const text_request *o, text_settings *s)
{
    *s = (text_settings){.tokenizer = o->tokenizer,
                         .strip = o->strip,
                         .min_length = o->min_length,
                         .ngrams = o->ngrams,
                         .stem = "",
                         .parts_fields = o->phrases,
                         .phrases = o->phrases,
                         .tokenizer_version = version_of(o->tokenizer)};
    bool stems = o->stem && !slice_is(slice_of(o->stem), "none");
    if (!choose_language(t, o, s) || (stems && !(s->stem = stemmer_language(t, o->stem))))
        return false;
    note_dropped_negations(t, o);
    return stemmer_version(t, s->stem, &s->stemmer_version) &&
           ((!o->stopwords && !o->more_stopwords.count) ||
            stop_list_load(t, o->stopwords, &o->more_stopwords, s, &s->stopwords));
}

bool settings_make_silently(task *t, const text_request *request, text_settings *s)
{
    task silent = *t;
    silent.is_silent = true;
    bool ok = settings_make(&silent, request, s);
    t->error = silent.error;
    return ok;
}

bool settings_make_like(task *t, const text_request *request, const text_settings *stored,
                        text_settings *s)
{
    text_request like = *request;
    like.expects_smart = true;
    if (!like.language && *stored->language && like.tokenizer == TOKENIZER_WORDS)
        like.language = stored->language;
    bool changes_words = like.language && language_traits(like.language);
    if (!changes_words &&
        (!like.is_given[SETTING_TOKENIZER] ||
         (like.tokenizer == TOKENIZER_WORDS && stored->tokenizer == TOKENIZER_WORDS_1)))
        like.tokenizer = stored->tokenizer;
    return settings_make(t, &like, s);
}

bool settings_adopt(task *t, pool *owner, text_settings *s)
{
    task adopter = {.memory = owner};
    strings_adopt(owner, &s->stopwords);
    strings_adopt(owner, &s->fields);
    return ((s->stem = copy_text(&adopter, slice_of(s->stem))) &&
            (s->language = copy_text(&adopter, slice_of(s->language))) &&
            (s->unicode_version = copy_text(&adopter, slice_of(s->unicode_version)))) ||
           fail_memory(t);
}

bool setting_print(task *t, const text_settings *s, size_t setting, buffer *out)
{
    switch (setting) {
    case SETTING_TOKENIZER:
        return print_choices(t, TOKENIZER_NAMES, '|', 1U << s->tokenizer, out);
    case SETTING_STRIP:
        return print_choices(t, STRIP_NAMES, ',', s->strip, out);
    case SETTING_LANGUAGE:
        return buffer_print(t, out, "%s", s->language);
    case SETTING_STEM:
        return buffer_print(t, out, "%s", *s->stem ? s->stem : "none");
    default:
        return buffer_print(t, out, "%" PRIu64,
                            setting == SETTING_NGRAMS ? s->ngrams : s->min_length);
    }
}

const char *settings_difference(const text_settings *a, const text_settings *b,
                                const bool *is_given)
{
    bool are_versions = is_words_tokenizer(a->tokenizer) && is_words_tokenizer(b->tokenizer);
    bool stop_lists_differ =
        !slice_equal(buffer_slice(&a->stopwords.bytes), buffer_slice(&b->stopwords.bytes));
    const bool differs[SETTINGS] = {a->tokenizer != b->tokenizer && !are_versions,
                                    a->min_length != b->min_length,
                                    a->ngrams != b->ngrams,
                                    is_given ? !may_name_stemmer(a->stem, b->stem)
                                             : strcmp(a->stem, b->stem) != 0,
                                    a->strip != b->strip,
                                    strcmp(a->language, b->language) != 0,
                                    stop_lists_differ,
                                    stop_lists_differ};
    if (!is_given && a->is_vectors != b->is_vectors)
        return "format";
    for (size_t i = 0; i < SETTINGS; i++)
        if (differs[i] && (!is_given || is_given[i]))
            return setting_names[i];
    return NULL;
}

term_parts parts_of_term(const text_settings *s, slice term)
{
    term_parts parts = {.tag = {term.data, 0}, .text = term};
    for (size_t i = 0; i < strings_count(&s->fields) && !parts.tag.size; i++) {
        slice name = strings_at(&s->fields, i);
        if (slice_starts(term, name.data) && term.size > name.size && term.data[name.size] == ':')
            parts = (term_parts){{term.data, name.size + 1}, slice_from(term, name.size + 1), i, 0};
    }
    parts.is_ngram = is_ngram(s, parts.text);
    return parts;
}

/* The tokenizer is 0 for words, 1 for letters and 2 for whitespace; words-1 is 0 with the version
 * 1. `strip` is the sum of 1 for html, 2 for urls and 4 for emails. */
void settings_put(binary_writer *w, const text_settings *s)
{
    put_number(w, s->is_vectors);
    put_number(w, s->tokenizer == TOKENIZER_WORDS_1 ? TOKENIZER_WORDS : s->tokenizer);
    put_number(w, s->strip);
    put_number(w, s->min_length);
    put_number(w, s->ngrams);
    put_text(w, slice_of(s->stem));
    put_sorted_strings(w, &s->stopwords);
    put_number(w, s->tokenizer_version);
    put_number(w, s->stemmer_version);
    put_text(w, slice_of(s->unicode_version));
    if (s->tokenizer == TOKENIZER_WORDS)
        put_text(w, slice_of(s->language));
}

void settle_tokenizer_version(text_settings *stored)
{
    if (stored->tokenizer == TOKENIZER_WORDS && stored->tokenizer_version == 1)
        stored->tokenizer = TOKENIZER_WORDS_1;
}

bool settings_get(task *t, binary_reader *r, text_settings *s)
{
    *s = (text_settings){.is_vectors = get_number(r, 0, 1)};
    s->tokenizer = (unsigned)get_number(r, 0, TOKENIZER_WHITESPACE);
    s->strip = (unsigned)get_number(r, 0, STRIP_HTML | STRIP_URLS | STRIP_EMAILS);
    s->min_length = get_number(r, 1, LONGEST_WORD);
    s->ngrams = get_number(r, 1, MOST_NGRAM_WORDS);
    if (!(s->stem = copy_text(t, get_text(r))) || !get_sorted_strings(t, r, &s->stopwords))
        return false;
    s->tokenizer_version = get_number(r, 1, UINT64_MAX);
    s->stemmer_version = get_number(r, 0, UINT64_MAX);
    settle_tokenizer_version(s);
    if (!(s->unicode_version = copy_text(t, get_text(r))))
        return false;
    slice name = s->tokenizer == TOKENIZER_WORDS ? get_text(r) : slice_of("");
    const language *known = language_find(name);
    r->failed |= name.size && !(known && known->traits);
    s->language = known ? known->name : "";
    return true;
}

void warn_of_version(task *t, const char *path, const char *part)
{
    warn(t, "%s was made with another version of %s, so a few terms may differ",
         shown_path(path).text, part);
}

bool settings_check_versions(task *t, text_settings *stored, const char *path)
{
    if (stored->is_vectors)
        return true;
    const char *unicode = unicode_version(t, stored->language);
    if (!unicode)
        return false;
    if (stored->tokenizer_version != version_of(stored->tokenizer))
        warn_of_version(t, path, "the tokenizer");
    else if (strcmp(stored->unicode_version, unicode) != 0)
        warn_of_version(t, path, "Unicode");
    return !*stored->stem || stemmer_match_stored(t, path, &stored->stem, &stored->stemmer_version);
}
