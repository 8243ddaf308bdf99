/* All that decides which terms a text has. Stored files carry it. */
#pragma once

#include "base/binary.h"
#include "base/string_list.h"

typedef struct text_settings {
    bool is_vectors; /* the terms are the feature numbers of svmlight input */
    unsigned tokenizer, strip;
    uint64_t min_length, ngrams;
    const char *stem;      /* "" for none */
    string_list stopwords; /* sorted */

    uint64_t tokenizer_version, stemmer_version;
    const char *unicode_version;
} text_settings;

bool settings_from_options(task *t, const termsift_options *o, text_settings *s);

/* Appends the value, as the option would take it, of one of SETTING_OPTIONS. */
#define SETTING_OPTIONS "tokenizer", "min-length", "ngrams", "stem", "strip"
bool setting_print(task *t, const text_settings *s, const char *option_name, buffer *out);

/* The name of an option in which the two differ, or NULL. With `only_given`, options that the user
 * left alone are not compared. */
const char *settings_difference(const text_settings *a, const text_settings *b,
                                const termsift_options *only_given);

void settings_put(binary_writer *w, const text_settings *s);
bool settings_get(task *t, binary_reader *r, text_settings *s);

/* Warns if this build may give other terms than the one that wrote the file. */
bool settings_check_versions(task *t, const text_settings *stored, const char *path);
