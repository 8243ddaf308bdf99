#include "read/diagnose/survey.h"

#include "base/random.h"
#include "base/unicode.h"

#include <math.h>
#include <stdlib.h>

slice trimmed_cell(const first_row *row, size_t column)
{
    slice text = cell_at(row, column).text;
    return text.data ? utf8_trim(text) : slice_of("");
}

bool column_has(const first_rows *f, size_t column, slice value)
{
    for (size_t i = 0; i < f->rows.count; i++)
        if (slice_equal(trimmed_cell(&f->rows.items[i], column), value))
            return true;
    return false;
}

bool spells_missing(slice text)
{
    return slice_is_among(text, "NA N/A NaN NULL <NA> #N/A \\N");
}

size_t word_count(slice text)
{
    size_t count = 0;
    for (slice word; slice_next_word(&text, &word);)
        count++;
    return count;
}

/* Such as 2024-01-31, 1/31/24 18:05 and Wed Jan 31 18:05:00 PST 2024. */
static bool is_date(slice text)
{
    size_t digits = 0;
    size_t letters = 0;
    size_t marks = 0;
    for (size_t i = 0; i < text.size && text.size <= 40; i++) {
        digits += is_digit(text.data[i]);
        letters += is_letter(text.data[i]) || text.data[i] & 0x80;
        marks += i && is_digit(text.data[i - 1]) && slice_has(slice_of("-/:.,"), text.data[i]);
    }
    return digits >= 4 && marks >= 2 && letters < digits;
}

bool is_figure(slice text)
{
    return parse_real(text, &(double){0}) || is_date(text);
}

static size_t prose_size(slice text)
{
    size_t letters = 0;
    bool has_words = false;
    for (size_t i = 0; i < text.size; i++) {
        letters += is_letter(text.data[i]) || text.data[i] & 0x80;
        has_words |= text.data[i] == ' ' || text.data[i] & 0x80; /* some scripts have no spaces */
    }
    return has_words ? letters : (letters + 3) / 4;
}

static void survey_cell(column_survey *s, slice text)
{
    double number;
    s->filled++;
    s->bytes += text.size;
    s->longest = MAX(s->longest, text.size);
    if (parse_real(text, &number)) {
        s->numbers++;
        s->fractions += number != floor(number);
        s->bits += number == 0 || number == 1;
    } else if (is_date(text)) {
        s->dates++;
    } else if (slice_starts(text, "http") && !slice_has(text, ' ')) {
        s->links++;
    } else {
        s->booleans += text.size <= 5 && slice_is_among(text, "true false");
        s->opinions +=
            text.size <= 8 && slice_is_among(text, "positive negative neutral pos neg spam ham");
        s->prose += prose_size(text);
    }
}

static int by_hash(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

column_survey survey_column(const first_rows *f, size_t column)
{
    column_survey s = {0};
    uint64_t hashes[2 * MOST_FIRST_ROWS];
    for (const first_row *row = f->rows.items; row && row < f->rows.items + f->rows.count; row++) {
        slice text = trimmed_cell(row, column);
        bool is_list = cell_at(row, column).is_list;
        if (!is_list && (!text.size || (text.size <= 4 && spells_missing(text))))
            continue;
        survey_cell(&s, text);
        is_list |= text.size > 1 && slice_starts(text, "[") && slice_ends(text, "]");
        slice rest =
            is_list && !cell_at(row, column).is_list ? (slice){text.data + 1, text.size - 2} : text;
        char between = is_list && !cell_at(row, column).is_list ? ',' : '\0';
        for (slice item;
             s.values < COUNT_OF(hashes) && rest.size && slice_split(&rest, between, &item);)
            hashes[s.values++] = hash_bytes(slice_trim(item), 0);
    }
    qsort(hashes, s.values, sizeof *hashes, by_hash);
    for (size_t i = 0; i < s.values; i++) {
        bool is_new = !i || hashes[i] != hashes[i - 1];
        s.distinct += is_new;
        s.unique += is_new && (i + 1 == s.values || hashes[i] != hashes[i + 1]);
    }
    return s;
}
