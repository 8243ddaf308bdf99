/* What a concordance looks for: a term as `select` prints it, or the expression of a rule.
 * docs/reference/rules.md says how the two are told apart. */
#pragma once

#include "query/rules/rules.h"
#include "read/input.h"

/* Threads may share a finished one. */
typedef struct concordance_query {
    rule_set rules; /* just one */
    bool is_phrase; /* no occurrence crosses punctuation */
    buffer advice;  /* what to try if nothing is found: empty, or clauses that start with "; " */
} concordance_query;

/* `as_phrases` stands for select's --phrases. Under --stem, a term may be a stem or a word that is
 * still to be stemmed; if that makes a difference, this reads `in` to learn which. */
bool query_compile(task *t, slice typed, const text_settings *settings, bool as_phrases,
                   const input *in, concordance_query *q);
