#include "read/formats/format.h"

const format parquet_format = {"parquet", ".parquet .pq",
                               FORMAT_HAS_COLUMNS | FORMAT_SEEKS | FORMAT_COUNTS_ROWS,
                               .magic = "PAR1\x15"};
