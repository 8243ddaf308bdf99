/* The first half of the `words` tokenizer: finds where the words of a text start and end.
 * text/word_fold.h is the second half. Each thread needs its own scanner. */
#pragma once

#include "base/string_list.h"
#include "simd/kernels.h"
#include "text/dictionary.h"

/* Marks the start of a letter of an unspaced script that directly follows another. */
#define EDGE_GLUED (1U << 31)

/* The first piece starts at this offset in the scanner's text. */
enum { SCAN_START = 4 };

typedef struct word_scanner {
    const kernels *kernels;
    ARRAY(uint8_t) classes; /* a cache of word_class, by code point; only ASCII until more is met */
    dictionary dictionary;  /* open only if the language has one */

    bool keeps_capitals; /* or else `text` has small letters for those of ASCII */
    buffer text;         /* a copy with NULs around it, so that a rule may look past either end */
    ARRAY(uint8_t) capitals;                /* a bit for each byte of the latest piece */
    size_t at, end;                         /* what is left of the latest piece */
    size_t word_end, tag_end, unspaced_end; /* where the latest of each kind ended */
    size_t invalid_bytes;
    bool has_glue;
    bool needs_folding; /* or else fold_word would change none of the words in `text` */
} word_scanner;

/* Call scanner_release even if this fails. */
bool scanner_init(task *t, word_scanner *s, bool uses_dictionary, bool keeps_capitals);
void scanner_release(word_scanner *s);

/* Forgets the text, its faults and its glue. */
void scanner_clear(word_scanner *s);

/* Appends a piece to the text, and makes it the part to scan. No word spans two pieces. */
bool scanner_add(task *t, word_scanner *s, slice piece);

/* Appends the start and end of each word in the next two kilobytes or so, and advances s->at. */
bool scanner_next(task *t, word_scanner *s, id_array *edges);
