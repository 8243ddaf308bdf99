/* Makes a digest: a shard of the vocabulary, pruned to the terms that could be selected. Of the
 * omitted terms it keeps histograms of their 2x2 tables, which are all that q-values need. */
#pragma once

#include "corpus/shard.h"
#include "select/selection.h"

/* A usage error unless digests can answer the request exactly. The fingerprint is a hash of all the
 * settings that pruning depends on. It is stored in digests, and is never 0. */
bool digest_check_request(task *t, const selection_request *request, uint64_t *fingerprint);

/* Prunes `s` in place. Its counts must cover all the documents of the corpus. */
bool digest_make(task *t, const selection_request *request, shard *s);
