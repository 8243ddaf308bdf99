/* fastText's format. */
#include "reader.h"

static menu choices = {"label-separator=,", "label-separator=_", "skip-lines=1", "method=cmim"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader((slice){(const char *)data, size}, "format=fasttext", choices);
    return 0;
}
