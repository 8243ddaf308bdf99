/* The apostrophe that keeps a spreadsheet from running a CSV cell as a formula. The writer puts one
 * before a text that needs it, and the reader takes it off again. */
#pragma once

#include "base/bytes.h"

/* Leading apostrophes are passed over, so that a text's own can be told from the guard. A guarded
 * text therefore needs a guard too, which is how the reader knows it. */
static inline bool needs_formula_guard(slice text)
{
    while (text.size && text.data[0] == '\'')
        text = slice_from(text, 1);
    double number;
    return text.size && slice_has(slice_of("=+-@\t\r"), text.data[0]) && !parse_real(text, &number);
}
