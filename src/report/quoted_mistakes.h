/* The wrong answers behind a count on the page of `test`, in a popover that the count opens. */
#pragma once

#include "classify/testing.h"
#include "report/html.h"

enum { MAX_QUOTED = 10 };

typedef struct quoted_mistakes {
    uint64_t count;
    const tested_document *first[MAX_QUOTED], *latest;
} quoted_mistakes;

/* Offer the surest first. A document that is offered twice in a row counts once. */
void offer_mistake(quoted_mistakes *q, const tested_document *d);

/* `heading` is markup. Only the popovers that are `printed` appear on paper. */
void show_quoted_mistakes(html *h, const test_result *result, const quoted_mistakes *q, size_t id,
                          const char *heading, bool printed);

/* Surround a count with these. They make it the button of its popover, if it has documents. */
void begin_opener(html *h, const quoted_mistakes *q, size_t id);
void end_opener(html *h, const quoted_mistakes *q);
