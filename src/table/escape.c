#include "table/escape.h"

#include "base/unicode.h"
#include "base/wording.h"
#include "read/formats/formula_guard.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

static const char tsv_special[] = "\t\n\r\\";
static const char tsv_letters[] = "tnr\\";

bool append_tsv(task *t, buffer *out, slice text)
{
    if (!array_reserve(t, out, out->count + 2 * text.size + 1))
        return false;
    char *end = out->items + out->count;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        const char *special = (unsigned char)c < ' ' || c == '\\'
                                  ? memchr(tsv_special, c, sizeof tsv_special - 1)
                                  : NULL;
        if (special)
            *end++ = '\\';
        *end++ = *(special ? &tsv_letters[special - tsv_special] : &c);
    }
    out->count = (size_t)(end - out->items);
    return true;
}

bool append_from_tsv(task *t, buffer *out, slice escaped)
{
    for (size_t i = 0; i < escaped.size; i++) {
        const char *letter = escaped.data[i] == '\\' && i + 1 < escaped.size
                                 ? memchr(tsv_letters, escaped.data[i + 1], sizeof tsv_letters - 1)
                                 : NULL;
        if (!buffer_append(
                t, out, (slice){letter ? &tsv_special[letter - tsv_letters] : &escaped.data[i], 1}))
            return false;
        i += letter != NULL;
    }
    return true;
}

bool append_csv(task *t, buffer *out, slice text)
{
    bool is_formula = needs_formula_guard(text);
    /* Bare, these would be read as padded, as missing, or as quoted by apostrophes. */
    bool is_misread = slice_starts(text, " ") || slice_equal(text, slice_of("NA")) ||
                      (is_formula && slice_ends(text, "'"));
    bool is_quoted = is_misread || slice_has(text, ',') || slice_has(text, '"') ||
                     slice_has(text, '\n') || slice_has(text, '\r') || slice_has(text, ';') ||
                     slice_has(text, '\t');
    if ((is_quoted && !array_push(t, out, '"')) || (is_formula && !array_push(t, out, '\'')))
        return false;
    for (size_t i = 0; i < text.size; i++)
        if (!array_push(t, out, text.data[i]) || (text.data[i] == '"' && !array_push(t, out, '"')))
            return false;
    return !is_quoted || array_push(t, out, '"');
}

bool append_json(task *t, buffer *out, slice text)
{
    bool ok = array_push(t, out, '"');
    for (size_t size; ok && text.size; text = slice_from(text, size)) {
        int32_t code;
        size = utf8_next(text, &code);
        if (code == '"' || code == '\\')
            ok = buffer_print(t, out, "\\%c", code);
        else if (code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x2028 || code == 0x2029)
            ok = buffer_print(t, out, "\\u%04x", code < 0 ? 0xFFFDU : (unsigned)code);
        else
            ok = buffer_append(t, out, (slice){text.data, size});
    }
    return ok && array_push(t, out, '"');
}

/* Whether a reader would take the start of the text for an escape, such as _x000D_. LibreOffice
 * takes fewer digits too, and the closing _ may be the start of a control character's own escape.
 */
static bool starts_xlsx_escape(slice text)
{
    if (!slice_starts(text, "_x"))
        return false;
    size_t end = 2;
    while (end < MIN(text.size, 6) && isxdigit((unsigned char)text.data[end]))
        end++;
    return end > 2 && end < text.size &&
           (text.data[end] == '_' || (unsigned char)text.data[end] < ' ');
}

bool append_xlsx(task *t, buffer *out, slice text, size_t longest, bool *is_cut)
{
    size_t room_for_mark = out->count;
    for (size_t size, length = 0; text.data && text.size; text = slice_from(text, size)) {
        int32_t code;
        size = utf8_next(text, &code);
        bool is_escape = code == '_' && starts_xlsx_escape(text);
        slice written = is_escape                                      ? slice_of("_x005F_")
                        : code < 0 || code == 0xFFFE || code == 0xFFFF ? slice_of("\uFFFD")
                                                                       : (slice){text.data, size};
        /* Excel counts in UTF-16, and libxlsxwriter counts the characters of our escapes. */
        length += is_escape ? written.size : code > 0xFFFF ? 2 : 1;
        if (length > longest) {
            out->count = room_for_mark;
            break;
        }
        if (!buffer_append(t, out, written))
            return false;
        if (length < longest)
            room_for_mark = out->count;
    }
    *is_cut = text.size > 0;
    return buffer_append(t, out, slice_of(*is_cut ? "…" : ""));
}

bool append_shown(task *t, buffer *out, slice text)
{
    for (char shown_as[12]; text.size;) {
        text = slice_from(text, show_character(text, shown_as));
        if (!buffer_append(t, out, slice_of(shown_as)))
            return false;
    }
    return true;
}

bool append_number(task *t, buffer *out, double number)
{
    char text[32];
    if (number >= 0 && number < 1e15 && number == floor(number)) {
        char *start = text + sizeof text;
        uint64_t whole = (uint64_t)number;
        do
            *--start = (char)('0' + whole % 10);
        while (whole /= 10);
        return buffer_append(t, out, slice_between(start, text + sizeof text));
    }
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (digits == 17 || strtod(text, NULL) == number)
            break;
    }
    return buffer_append(t, out, slice_of(text));
}
