/* The first half of a tokenizer: rewrites a text so that only the bytes of its words are left, in
 * their final form, between separator bytes. kernels.find_words is the second half. */
#pragma once

#include "base/bytes.h"
#include "simd/kernels.h"

/* Stands between two adjacent characters of a script that is written without spaces. */
enum { GLUE = 1 };

typedef struct folding {
    const kernels *kernels;
    unsigned tokenizer;
    uint8_t floor; /* for find_words */
    struct character *characters;
    struct cluster *clusters;

    /* Of the latest text. */
    ARRAY(uint8_t) folded;
    size_t invalid_bytes;
    bool has_glue;
    bool is_aligned; /* each word surely stands where it did in the text, one byte on */
} folding;

bool folding_init(task *t, folding *f, unsigned tokenizer);
void folding_release(folding *f);

/* A word that no text has, since it is not UTF-8. */
#define PIECE_BREAK "\xFF"

/* Folds one piece or more, with PIECE_BREAK between them. The result starts with a separator, and
 * is followed by zeros as the kernels' slack. */
bool fold_pieces(task *t, folding *f, const slice *pieces, size_t count);

static inline bool fold_text(task *t, folding *f, slice text)
{
    return fold_pieces(t, f, &text, 1);
}
