/* Uncertainty sampling (Lewis and Gale, 1994): the documents whose labels would teach most. */
#pragma once

#include "classify/model.h"
#include "query/findings.h"
#include "read/input.h"

/* Each `text` is whole, and each `score` says how sure the model is, from 0. */
bool suggest_documents(task *t, const termsift_model *m, const input *in, size_t wanted,
                       findings *result);
