/* The table of `match`. */
#pragma once

#include "report/table_write.h"

/* As make_document_rows. If any document has a label, the table gets the part "rules". */
bool match_documents(task *t, const termsift_data *data, table_writer *writer,
                     termsift_table **table);
