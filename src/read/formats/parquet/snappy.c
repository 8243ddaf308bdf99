#include "read/formats/parquet/snappy.h"

#include "base/byte_order.h"

/* An element's kind is in the low two bits of its first byte, the tag. */
enum { LITERAL, COPY_1, COPY_2, COPY_4 };
enum { LONGEST_SHORT = 64, LONGEST_IN_TAG = 60, STEP = 16, MARGIN = LONGEST_SHORT + STEP };

typedef struct unpacking {
    const uint8_t *in, *in_end;
    uint8_t *start, *out, *out_end;
} unpacking;

static bool take_number(unpacking *u, size_t size, size_t *number)
{
    if (size > (size_t)(u->in_end - u->in))
        return false;
    *number = 0;
    for (size_t i = 0; i < size; i++)
        *number |= (size_t)*u->in++ << 8 * i;
    return true;
}

/* Any element, with every check. */
static bool unpack_element(unpacking *u)
{
    size_t tag = *u->in++;
    size_t kind = tag & 3;
    size_t length = tag >> 2;
    size_t offset = 0;
    if (kind == LITERAL
            ? length >= LONGEST_IN_TAG && !take_number(u, length - LONGEST_IN_TAG + 1, &length)
            : !take_number(u, kind == COPY_4 ? 4 : kind, &offset))
        return false;
    if (kind == COPY_1) {
        offset |= tag >> 5 << 8;
        length = (length & 7) + 3;
    }
    if (length++ >= (size_t)(u->out_end - u->out) ||
        (kind == LITERAL ? length > (size_t)(u->in_end - u->in)
                         : offset - 1 >= (size_t)(u->out - u->start)))
        return false;
    if (kind == LITERAL) {
        memcpy(u->out, u->in, length);
        u->in += length;
    }
    for (size_t i = 0; kind != LITERAL && i < length; i++) /* it may overlap what it writes */
        u->out[i] = (u->out - offset)[i];
    u->out += length;
    return true;
}

/* Through a register, since the two may overlap beyond the element's length. */
static inline void copy_step(uint8_t *to, const uint8_t *from)
{
    uint8_t bytes[STEP];
    memcpy(bytes, from, STEP);
    memcpy(to, bytes, STEP);
}

/* By tag: the length, with the high bits of a COPY_1's offset above it. */
static void fill_lengths(uint16_t lengths[static 256])
{
    for (unsigned tag = 0; tag < 256; tag++) {
        unsigned kind = tag & 3;
        bool is_short = kind == COPY_2 || (kind == LITERAL && tag >> 2 < LONGEST_IN_TAG);
        lengths[tag] = (uint16_t)(kind == COPY_1 ? (4 + (tag >> 2 & 7)) | tag >> 5 << 8
                                  : is_short     ? (tag >> 2) + 1
                                                 : UINT8_MAX);
    }
}

/* Short elements, up to one that is not or a margin before either end. In text, literals and copies
 * alternate at random, so masks choose between them, and both next tags are loaded at once. */
static void unpack_short_elements(unpacking *u, const uint16_t *lengths)
{
    if (u->in_end - u->in <= MARGIN || u->out_end - u->out <= MARGIN)
        return;
    const uint8_t *in = u->in;
    const uint8_t *in_limit = u->in_end - MARGIN;
    const uint8_t *start = u->start;
    uint8_t *out = u->out;
    const uint8_t *out_limit = u->out_end - MARGIN;
    for (size_t tag = *in; in < in_limit && out < out_limit;) {
        size_t kind = tag & 3;
        size_t if_literal = (size_t)0 - (kind == LITERAL);
        size_t length = lengths[tag] & 0xFFU;
        uint16_t low;
        memcpy(&low, in + 1, sizeof low);
        size_t offset =
            (lengths[tag] & 0x700U) | (little_endian16(low) & (0xFFFF00FF0000U >> 16 * kind));
        size_t literal_size = (tag >> 2) + 2;
        size_t after_literal = in[literal_size];
        size_t after_copy = in[kind + 1];
        if (length > LONGEST_SHORT || (offset | if_literal) < length ||
            offset > (size_t)(out - start))
            break;
        const uint8_t *from = kind == LITERAL ? in + 1 : out - offset;
        copy_step(out, from);
        if (__builtin_expect(length > STEP, 0))
            for (size_t done = STEP; done < LONGEST_SHORT; done += STEP)
                copy_step(out + done, from + done);
        out += length;
        in += (literal_size & if_literal) | ((kind + 1) & ~if_literal);
        tag = (after_literal & if_literal) | (after_copy & ~if_literal);
    }
    u->in = in;
    u->out = out;
}

bool snappy_unpack(slice in, char *out, size_t size)
{
    unpacking u = {(const uint8_t *)in.data, (const uint8_t *)slice_end(in), (uint8_t *)out,
                   (uint8_t *)out, (uint8_t *)out + size};
    uint64_t claimed = 0;
    size_t byte = 0x80;
    for (unsigned shift = 0; byte & 0x80; shift += 7) {
        if (shift > 28 || !take_number(&u, 1, &byte))
            return false;
        claimed |= (uint64_t)(byte & 0x7F) << shift;
    }
    uint16_t lengths[256];
    fill_lengths(lengths);
    while (u.in < u.in_end) {
        unpack_short_elements(&u, lengths);
        if (!unpack_element(&u))
            return false;
    }
    return claimed == size && u.out == u.out_end;
}
