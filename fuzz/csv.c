/* CSV and TSV, with the search for their separator and header. */
#include "reader.h"

static menu choices = {"format=tsv",  "bad-rows=skip",   "no-header text=2 label=1",
                       "no-header",   "no-header=false", "text=a,b",
                       "text=1",      "label=2",         "id=1",
                       "keep=1,a",    "where=a=é",       "where=1=x",
                       "delimiter=;", "delimiter=tab",   "quote=none",
                       "quote='",     "quote=\"",        "label-separator=|",
                       "skip-lines=1"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader((slice){(const char *)data, size}, "format=csv", choices);
    return 0;
}
