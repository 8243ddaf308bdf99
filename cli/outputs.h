/* Before any work is done: -o and --report must not replace an input, or each other. */
#pragma once

#include "cli.h"

/* Those of the command line, besides the invocation's subject and output. */
typedef struct named_files {
    char **data; /* ends with NULL */
    const char *report, *rules, *stopwords, *noise_words;
} named_files;

termsift_status check_outputs(invocation *call, const named_files *files);
