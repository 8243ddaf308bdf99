/* Parquet, from the files of real writers in tests/parquet. */
#include "reader.h"

static menu choices = {"keep=number,real,flag,price,day,moment,tags,meta.rank,meta.origin",
                       "label=tags",
                       "id=number",
                       "text=1 label=2",
                       "text=3,4,5",
                       "text=tags",
                       "text=none",
                       "label=meta",
                       "keep=6,7,8",
                       "where=tags=tea"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader((slice){(const char *)data, size}, "format=parquet", choices);
    return 0;
}
