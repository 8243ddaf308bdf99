/* SVMlight's format. */
#include "reader.h"

static menu choices = {"bad-rows=skip",          "label-separator=|", "skip-lines=1",
                       "method=lnc-correlation", "method=log-odds-z", "method=forward"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader((slice){(const char *)data, size}, "format=svmlight", choices);
    return 0;
}
