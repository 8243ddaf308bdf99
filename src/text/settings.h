/* The settings that decide which terms a text has. Models and count files store them. */
#pragma once

#include "base/binary.h"

/* Each enum follows the order of its names, which are the option's choices. */
#define TOKENIZER_NAMES "words|letters|whitespace"
enum { TOKENIZER_WORDS, TOKENIZER_LETTERS, TOKENIZER_WHITESPACE };
#define STRIP_NAMES "html,urls,emails"
enum { STRIP_HTML = 1, STRIP_URLS = 2, STRIP_EMAILS = 4 };

enum { MOST_NGRAM_WORDS = 8 };

/* The options behind the settings. setting_print takes those before SETTING_STOPWORDS. */
enum {
    SETTING_TOKENIZER,
    SETTING_MIN_LENGTH,
    SETTING_NGRAMS,
    SETTING_STEM,
    SETTING_STRIP,
    SETTING_STOPWORDS,
    SETTING_STOPWORD,
    SETTINGS
};
extern const char *const setting_names[SETTINGS];

/* The options as the user gave them: the stemmer is not yet checked, nor the stop list read. */
typedef struct text_request {
    unsigned tokenizer, strip;
    uint64_t min_length, ngrams;
    const char *stem, *stopwords; /* may be NULL */
    text_list more_stopwords;
    bool is_given[SETTINGS];
} text_request;

typedef struct text_settings {
    bool is_vectors; /* the terms are the feature numbers of svmlight input */
    uint32_t field;  /* of a document, from 1; 0 joins all its fields */
    unsigned tokenizer, strip;
    uint64_t min_length, ngrams;
    const char *stem;      /* "" for none */
    string_list stopwords; /* sorted */

    uint64_t tokenizer_version, stemmer_version;
    const char *unicode_version;
} text_settings;

/* Fails if the stemmer is unknown, or the stop list cannot be read. */
bool settings_make(task *t, const text_request *request, text_settings *s);

/* Moves the settings' memory to another pool. */
bool settings_adopt(task *t, pool *owner, text_settings *s);

/* Appends the value as the option would take it. */
bool setting_print(task *t, const text_settings *s, size_t setting, buffer *out);

/* The name of an option in which the two differ, or NULL. `is_given` is as in a request, and limits
 * the comparison to those options; NULL compares all. */
const char *settings_difference(const text_settings *a, const text_settings *b,
                                const bool *is_given);

/* An analyzer spells an n-gram with spaces between its words, and no word has one. */
static inline bool is_ngram(const text_settings *s, slice term)
{
    return s->ngrams > 1 && slice_has(term, ' ');
}

/* `field` is not stored. settings_get is false only when out of memory; damage sets r->failed. */
void settings_put(binary_writer *w, const text_settings *s);
bool settings_get(task *t, binary_reader *r, text_settings *s);

/* Warns if this build may give other terms than the one that wrote the file. */
bool settings_check_versions(task *t, const text_settings *stored, const char *path);
