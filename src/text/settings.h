/* The settings that decide which terms a text has. Models and count files store them. */
#pragma once

#include "base/binary.h"

/* Each enum follows the order of its names, which are the option's choices. */
#define TOKENIZER_NAMES "words|letters|whitespace|words-1"
enum { TOKENIZER_WORDS, TOKENIZER_LETTERS, TOKENIZER_WHITESPACE, TOKENIZER_WORDS_1 };
#define STRIP_NAMES "html,urls,emails"
enum { STRIP_HTML = 1, STRIP_URLS = 2, STRIP_EMAILS = 4 };

enum { MOST_NGRAM_WORDS = 8, MOST_FIELDS = 128, LONGEST_FIELD_NAME = 64 };

static inline bool is_words_tokenizer(unsigned tokenizer)
{
    return tokenizer == TOKENIZER_WORDS || tokenizer == TOKENIZER_WORDS_1;
}

/* The options behind the settings. setting_print takes those before SETTING_STOPWORDS. */
enum {
    SETTING_TOKENIZER,
    SETTING_MIN_LENGTH,
    SETTING_NGRAMS,
    SETTING_STEM,
    SETTING_STRIP,
    SETTING_LANGUAGE,
    SETTING_STOPWORDS,
    SETTING_STOPWORD,
    SETTINGS
};
extern const char *const setting_names[SETTINGS];

/* The options as the user gave them: the stemmer is not yet checked, nor the stop list read. */
typedef struct text_request {
    unsigned tokenizer, strip;
    uint64_t min_length, ngrams;
    const char *language, *stem, *stopwords; /* may be NULL */
    text_list more_stopwords;
    bool is_given[SETTINGS];
    bool expects_smart;               /* no notice says that its list drops negations */
    const struct phrase_set *phrases; /* those that are terms; NULL without --phrases */
} text_request;

typedef struct text_settings {
    bool is_vectors; /* the terms are the feature numbers of svmlight input */
    unsigned tokenizer, strip;
    uint64_t min_length, ngrams;
    const char *stem;      /* "" for none */
    const char *language;  /* "" unless it changes the words */
    string_list stopwords; /* sorted */

    /* Only a model has these, and stores them itself. */
    bool has_marks; /* see marks.h */
    string_list
        fields; /* if they are kept apart: a term starts with its field's name and a colon */

    /* A job's own choices, which are not stored. */
    bool counts_spellings;
    bool parts_fields; /* a blank line joins them, so that no phrase runs from one into the next */
    const struct phrase_set *phrases;

    uint64_t tokenizer_version, stemmer_version;
    const char *unicode_version;
} text_settings;

/* Fails if the language or the stemmer is unknown, or the stop list cannot be read. */
bool settings_make(task *t, const text_request *request, text_settings *s);

/* The same, for a job that makes them again and gives any warning then. */
bool settings_make_silently(task *t, const text_request *request, text_settings *s);

/* The same, to be compared with stored settings: what the request leaves open of the tokenizer is
 * theirs, so that a stop list gives the words that it gave them. */
bool settings_make_like(task *t, const text_request *request, const text_settings *stored,
                        text_settings *s);

/* Moves the settings' memory to another pool. */
bool settings_adopt(task *t, pool *owner, text_settings *s);

/* Appends the value as the option would take it. */
bool setting_print(task *t, const text_settings *s, size_t setting, buffer *out);

/* Whether a stored file has to mention the setting. */
static inline bool setting_is_shown(const text_settings *s, size_t setting)
{
    return setting != SETTING_LANGUAGE || *s->language;
}

/* The name of an option in which the two differ, or NULL. `is_given` is as in a request, and limits
 * the comparison to those options of `a`; NULL compares all. The versions of `words` count as one.
 */
const char *settings_difference(const text_settings *a, const text_settings *b,
                                const bool *is_given);

/* An analyzer spells an n-gram with spaces between its words, and no word has one. */
static inline bool is_ngram(const text_settings *s, slice term)
{
    return s->ngrams > 1 && slice_has(term, ' ');
}

static inline bool is_field_name(slice name)
{
    return name.size && name.size <= LONGEST_FIELD_NAME && !slice_has(name, ':');
}

typedef struct term_parts {
    slice tag, text; /* the tag is the field's name with its colon, or empty */
    size_t field;
    bool is_ngram;
} term_parts;

term_parts parts_of_term(const text_settings *s, slice term);

/* settings_get is false only when out of memory; damage sets r->failed. */
void settings_put(binary_writer *w, const text_settings *s);
bool settings_get(task *t, binary_reader *r, text_settings *s);

/* Files name version 1 of `words` as they did when it was the only one. This tells them apart. */
void settle_tokenizer_version(text_settings *stored);

/* Warns that the file's terms come from another version of `part`. */
void warn_of_version(task *t, const char *path, const char *part);

/* Warns if this build may give other terms than the one that wrote the file. A stemmer that now has
 * another name gets that name. */
bool settings_check_versions(task *t, text_settings *stored, const char *path);
