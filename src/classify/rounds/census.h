/* The round that counts: a census is a shard with all the terms, and what else the choice of a
 * model needs to know of the documents. */
#pragma once

#include "classify/rounds/message.h"
#include "corpus/shard.h"

typedef struct census {
    shard shard;
    column_names columns;
    bool is_multilabel;
} census;

/* Workers take the other settings from their options. */
binary_writer count_request(task *t, const text_settings *s);

/* Counts the input, unless it has no data, and adds the earlier answers. */
bool answer_count(task *t, message *request, const input *in, const text_request *terms,
                  message *answers, size_t count, message_sink out);

bool census_get(task *t, message *m, uint64_t request, census *c);
