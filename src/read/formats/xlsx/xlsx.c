#include "read/formats/format.h"

const format xlsx_format = {"xlsx", ".xlsx .xlsm",
                            .traits = FORMAT_HAS_COLUMNS | FORMAT_SEEKS | FORMAT_COUNTS_ROWS};
