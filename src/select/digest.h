/* Narrows a shard to the terms that may be selected. Of the others it keeps histograms of their 2x2
 * tables, which are all that q-values need. */
#pragma once

#include "corpus/shard.h"
#include "select/selection.h"

/* Refuses what digests cannot give exactly. The fingerprint covers all that narrowing depends on,
 * and is not 0. */
bool digest_check_request(task *t, const selection_request *request, uint64_t *fingerprint);

/* `s` has all the documents of the corpus. */
bool digest_make(task *t, const selection_request *request, shard *s);
