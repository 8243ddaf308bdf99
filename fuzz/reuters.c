/* The SGML of Reuters-21578. */
#include "reader.h"

static menu choices = {"bad-rows=skip",          "text=unprocessed,dateline", "text=places",
                       "label=places",           "label=lewissplit",          "id=oldid",
                       "keep=date,orgs",         "where=topics=YES",          "where=places=é",
                       "where=lewissplit=TRAIN", "label-separator=|",         "skip-lines=1",
                       "protocol=neu2012"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader((slice){(const char *)data, size}, "format=reuters", choices);
    return 0;
}
