/* The part of select's page in which a reader compares classes, searches for terms and reads their
 * passages. assets/explorer.js builds it from the data that is embedded here. */
#pragma once

#include "query/passages.h"
#include "report/explorer/explored_terms.h"
#include "report/provenance.h"

void show_explorer(html *h, const provenance *from, const explored_terms *e,
                   const passages *quoted);
