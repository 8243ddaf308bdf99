/* Spells the numbers of a sheet. A date or a time is a number of days, which only its cell's
 * number format tells from any other. */
#pragma once

#include "read/formats/values.h"

typedef enum number_style {
    STYLE_NUMBER,
    STYLE_DATE,
    STYLE_TIME,
    STYLE_TIMESTAMP = STYLE_DATE | STYLE_TIME,
    STYLE_DURATION /* its hours go on past 24 */
} number_style;

/* For a number format that is known by its id alone, and for one such as d/m/yyyy. */
number_style style_of_id(uint64_t id);
number_style style_of_code(slice code);

/* Both return what is written if they cannot make sense of it. The second is for ISO 8601. */
slice number_text(slice written, number_style style, bool counts_from_1904,
                  char out[static VALUE_SIZE]);
slice iso_date_text(slice written, number_style style, char out[static VALUE_SIZE]);
