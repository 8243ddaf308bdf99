/* Cuts a text into pieces that each lie within one sentence. No cut falls within a word. */
#pragma once

#include "base/bytes.h"

typedef enum piece_end { ENDS_NOTHING, ENDS_SENTENCE, ENDS_PARAGRAPH } piece_end;

/* Takes the next piece off `rest`, which is not empty. A long sentence comes in several. */
slice next_piece(slice *rest, unsigned tokenizer, piece_end *end);
