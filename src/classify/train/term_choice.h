/* Which kinds of terms a model gets: those that the options name, or else those that suit the data.
 */
#pragma once

#include "classify/train/training_config.h"

/* Reads the documents. If their terms are still to be chosen, the matrix has single words, and the
 * texts go into `texts`. */
bool read_training(task *t, const input *in, pool *texts, training *tr);

/* What a plain training uses. */
bool usual_terms(task *t, const training *words, term_choice *choice);

/* The stemmer of the texts' language, or "" if there is none or stems do not suit the request. */
bool find_stemmer(task *t, const training *words, const char **stem);

/* Whether pieces would cost too much on so many words and classes. */
bool are_pieces_dear(const training *words);

/* Whether the choice finds other terms in the texts than `words` has. */
bool changes_terms(const training *words, term_choice choice);

/* The settings that give the chosen terms to documents with so many text columns. */
bool settings_with_terms(task *t, const training *words, term_choice choice, size_t fields,
                         text_settings *s);

/* The same documents and folds with other terms. */
bool training_with_terms(task *t, const training *words, term_choice choice, training *tr);

/* Names each stem of the block after its commonest word. */
bool name_stems(task *t, const matrix *words, feature_block *b);

/* Vectors of another language, or a file without a column of words, would do nothing in silence. */
void warn_of_foreign_vectors(task *t, const matrix *m, const word_vectors *vectors);

/* For a matrix with its texts. A field goes by its column's name, if that can start a term, and
 * else by its number. */
bool name_fields(task *t, const matrix *m, size_t count, string_list *names);
