#include "text/settings.h"

#include "base/wording.h"
#include "text/stemmer.h"
#include "text/stop_list.h"
#include "text/vocabulary.h"

#include <inttypes.h>
#include <utf8proc.h>

/* Raise it whenever the same text and settings would give other terms. */
enum { TOKENIZER_VERSION = 1 };

const char *const setting_names[] = {"tokenizer", "min-length", "ngrams",  "stem",
                                     "strip",     "stopwords",  "stopword"};

bool settings_make(task *t, const text_request *o, text_settings *s)
{
    *s = (text_settings){.tokenizer = o->tokenizer,
                         .strip = o->strip,
                         .min_length = o->min_length,
                         .ngrams = o->ngrams,
                         .stem = "",
                         .tokenizer_version = TOKENIZER_VERSION,
                         .unicode_version = utf8proc_unicode_version()};
    bool stems = o->stem && !slice_is(slice_of(o->stem), "none");
    if (stems && !(s->stem = stemmer_language(t, o->stem)))
        return false;
    return stemmer_version(t, s->stem, &s->stemmer_version) &&
           ((!o->stopwords && !o->more_stopwords.count) ||
            stop_list_load(t, o->stopwords, &o->more_stopwords, o->tokenizer, &s->stopwords));
}

bool settings_adopt(task *t, pool *owner, text_settings *s)
{
    task adopter = {.memory = owner};
    strings_adopt(owner, &s->stopwords);
    return ((s->stem = copy_text(&adopter, slice_of(s->stem))) &&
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
    bool stop_lists_differ =
        !slice_equal(buffer_slice(&a->stopwords.bytes), buffer_slice(&b->stopwords.bytes));
    const bool differs[SETTINGS] = {a->tokenizer != b->tokenizer,
                                    a->min_length != b->min_length,
                                    a->ngrams != b->ngrams,
                                    strcmp(a->stem, b->stem) != 0,
                                    a->strip != b->strip,
                                    stop_lists_differ,
                                    stop_lists_differ};
    if (!is_given && a->is_vectors != b->is_vectors)
        return "format";
    for (size_t i = 0; i < SETTINGS; i++)
        if (differs[i] && (!is_given || is_given[i]))
            return setting_names[i];
    return NULL;
}

void settings_put(binary_writer *w, const text_settings *s)
{
    put_number(w, s->is_vectors);
    put_number(w, s->tokenizer);
    put_number(w, s->strip);
    put_number(w, s->min_length);
    put_number(w, s->ngrams);
    put_text(w, slice_of(s->stem));
    put_sorted_strings(w, &s->stopwords);
    put_number(w, s->tokenizer_version);
    put_number(w, s->stemmer_version);
    put_text(w, slice_of(s->unicode_version));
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
    return (s->unicode_version = copy_text(t, get_text(r))) != NULL;
}

bool settings_check_versions(task *t, const text_settings *stored, const char *path)
{
    uint64_t version;
    if (!stemmer_version(t, stored->stem, &version))
        return false;
    const char *part = NULL;
    if (stored->tokenizer_version != TOKENIZER_VERSION)
        part = "the tokenizer";
    else if (strcmp(stored->unicode_version, utf8proc_unicode_version()) != 0)
        part = "Unicode";
    else if (*stored->stem && stored->stemmer_version != version)
        part = "the stemmer";
    if (part && !stored->is_vectors)
        warn(t, "%s was made with another version of %s, so a few terms may differ",
             shown_path(path).text, part);
    return true;
}
