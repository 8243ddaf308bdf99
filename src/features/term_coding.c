/* Terms are two runs (base/packing.c): for each term the number of bytes, at most 31, that it takes
 * from the start of the one before; and the rest of each, with a NUL after it. Factors are two runs
 * too: a number for each term, and the distinct factors in the order of their first use. */
#include "features/term_coding.h"

#include "base/packing.h"
#include "base/unicode.h"

/* This bounds the memory that a small file can ask for. */
enum { MOST_SHARED = 31 };

void put_term_list(binary_writer *w, const string_list *terms)
{
    binary_writer shares = run_begin(w);
    binary_writer endings = run_begin(w);
    buffer *out = &endings.bytes;
    w->failed = w->failed || !array_reserve(w->task, out, terms->bytes.count + 1);
    slice previous = {"", 0};
    for (size_t i = 0; i < strings_count(terms) && !w->failed; i++) {
        slice term = strings_at(terms, i);
        size_t shared = 0;
        while (shared < MIN(previous.size, MOST_SHARED) &&
               term.data[shared] == previous.data[shared])
            shared++;
        put_small(&shares, shared);
        memcpy(out->items + out->count, term.data + shared, term.size - shared + 1);
        out->count += term.size - shared + 1;
        previous = term;
    }
    put_packed(w, &shares);
    put_packed(w, &endings);
}

bool get_term_list(task *t, binary_reader *r, string_list *terms)
{
    packed_run shares;
    packed_run endings;
    if (!get_packed(t, r, &shares) || !get_packed(t, r, &endings))
        return false;
    slice *in = &endings.fields.rest;
    size_t count = shares.fields.rest.size;
    size_t size = in->size;
    for (size_t i = 0; i < count; i++)
        size += (uint8_t)shares.fields.rest.data[i] & MOST_SHARED;
    if ((r->failed |= count > MIN(in->size, INT32_MAX)))
        return true;
    if (!array_reserve(t, &terms->bytes, size + 1) || !array_reserve(t, &terms->ends, count + 1))
        return false;
    char *out = terms->bytes.items;
    for (slice previous = {out, 0}; shares.fields.rest.size;) {
        size_t shared = (uint8_t)shares.fields.rest.data[0];
        const char *end = memchr(in->data, '\0', in->size);
        shares.fields.rest = slice_from(shares.fields.rest, 1);
        if ((r->failed |=
             !end || shared > MIN(previous.size, MOST_SHARED) || (end == in->data && !shared)))
            break;
        size_t own = (size_t)(end - in->data);
        memcpy(out, previous.data, shared);
        memcpy(out + shared, in->data, own + 1);
        *in = slice_from(*in, own + 1);
        previous = (slice){out, shared + own};
        out += previous.size + 1;
        terms->bytes.count += previous.size + 1;
        terms->ends.items[terms->ends.count++] = terms->bytes.count - 1;
    }
    r->failed |= utf8_valid_size(buffer_slice(&terms->bytes)) < terms->bytes.count;
    packed_close(r, &shares);
    packed_close(r, &endings);
    return true;
}

/* A factor is 0 if it is new, and otherwise its place among the distinct ones, from the latest. */
void put_factors(binary_writer *w, const double *factors, size_t count)
{
    binary_writer places = run_begin(w);
    binary_writer values = run_begin(w);
    string_set seen = {0};
    uint32_t id = 0;
    for (size_t i = 0; i < count && !w->failed; i++) {
        float factor = (float)factors[i];
        size_t known = strings_count(&seen.list);
        if (!i || factors[i] != factors[i - 1])
            w->failed = !string_set_add(w->task, &seen, (slice){(char *)&factor, 4}, &id);
        put_small(&places, known - id);
        if (id == known)
            put_floats(&values, &factor, 1);
    }
    strings_release(&seen.list);
    release(seen.slots);
    put_packed(w, &places);
    put_packed(w, &values);
}

bool get_factors(task *t, binary_reader *r, double *factors, size_t count)
{
    packed_run places;
    packed_run values;
    float *distinct;
    if (!get_packed(t, r, &places) || !get_packed(t, r, &values) ||
        !NEW(t, distinct, values.fields.rest.size / 4))
        return false;
    size_t total = values.fields.rest.size / 4;
    get_floats(&values.fields, distinct, total);
    size_t known = 0;
    for (size_t i = 0; i < count && !r->failed; i++) {
        size_t place = get_small(&places.fields, known);
        if (!(r->failed = !place && known == total))
            factors[i] = distinct[place ? known - place : known++];
    }
    r->failed |= known < total;
    release(distinct);
    packed_close(r, &places);
    packed_close(r, &values);
    return true;
}
