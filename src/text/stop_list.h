/* Loads stop lists: the words to leave out of every text. */
#pragma once

#include "base/string_list.h"

/* Fills a sorted list. `source` is "smart", whose words are taken as they stand, or a file, whose
 * words go through the tokenizer like those of `more`. Either may be NULL. */
bool stop_list_load(task *t, const char *source, const text_list *more, unsigned tokenizer,
                    string_list *words);
