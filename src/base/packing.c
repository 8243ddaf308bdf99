/* A run is its unpacked size, and unless that is 0, two strings of bytes, each after its size. The
 * first has the lengths of the codes of bytes 0, 1, 2 and so on, in four bits each, the lower half
 * first: 1 to 12, or 0 or nothing for no code. The second has the codes, which are canonical as in
 * RFC 1951. They fill bytes from the lowest bit, each with its highest bit first. */
#include "base/packing.h"

#include "base/byte_order.h"

enum { SYMBOLS = 256, LONGEST_CODE = 12, PATTERNS = 1 << LONGEST_CODE };

/* Huffman's lengths (1952). Returns the longest. Of equal counts, the lower node is taken. */
static unsigned find_lengths(const uint64_t *counts, uint8_t *lengths)
{
    uint64_t weights[2 * SYMBOLS];
    uint16_t parents[2 * SYMBOLS] = {0};
    uint16_t roots[SYMBOLS];
    size_t left = 0;
    for (size_t s = 0; s < SYMBOLS; s++)
        if ((weights[s] = counts[s]))
            roots[left++] = (uint16_t)s;
    for (uint16_t node = SYMBOLS; left > 1; roots[left++] = node++) {
        weights[node] = 0;
        for (size_t child = 0; child < 2; child++) {
            size_t least = 0;
            for (size_t i = 1; i < left; i++)
                least = weights[roots[i]] < weights[roots[least]] ? i : least;
            weights[node] += weights[roots[least]];
            parents[roots[least]] = node;
            memmove(roots + least, roots + least + 1, (--left - least) * sizeof *roots);
        }
    }
    unsigned longest = 0;
    for (size_t s = 0; s < SYMBOLS; s++) {
        unsigned depth = 0;
        for (size_t node = s; parents[node]; node = parents[node])
            depth++;
        lengths[s] = (uint8_t)MAX(depth, counts[s] != 0); /* a lone symbol still takes a bit */
        longest = MAX(longest, lengths[s]);
    }
    return longest;
}

/* The canonical codes, with their first bit lowest. False if the lengths allow none. */
static bool assign_codes(const uint8_t *lengths, uint16_t *codes)
{
    unsigned next = 0;
    for (unsigned length = 1; length <= LONGEST_CODE; length++, next *= 2)
        for (size_t s = 0; s < SYMBOLS; s++) {
            if (lengths[s] != length)
                continue;
            if (next >> length)
                return false;
            for (unsigned bit = 0; bit < length; bit++)
                codes[s] = (uint16_t)((unsigned)codes[s] << 1 | (next >> bit & 1));
            next++;
        }
    return true;
}

static void put_lengths(binary_writer *w, const uint8_t *lengths)
{
    size_t pairs = SYMBOLS / 2;
    while (!lengths[2 * pairs - 1] && !lengths[2 * pairs - 2])
        pairs--;
    put_number(w, pairs);
    for (size_t i = 0; i < pairs; i++)
        put_bytes(w, (slice){&(char){(char)(lengths[2 * i] | lengths[2 * i + 1] << 4)}, 1});
}

static void put_codes(binary_writer *w, const uint8_t *in, size_t count, const uint8_t *lengths,
                      size_t size)
{
    uint16_t codes[SYMBOLS] = {0};
    assign_codes(lengths, codes);
    put_number(w, size);
    w->failed = w->failed || !array_reserve(w->task, &w->bytes, w->bytes.count + size + 8);
    if (w->failed)
        return;
    char *out = w->bytes.items + w->bytes.count;
    uint64_t bits = 0;
    unsigned held = 0;
    for (size_t i = 0; i < count;) {
        for (size_t end = MIN(i + 4, count); i < end; i++) {
            bits |= (uint64_t)codes[in[i]] << held;
            held += lengths[in[i]];
        }
        memcpy(out, &(uint64_t){little_endian64(bits)}, 8);
        out += held / 8;
        bits >>= held / 8 * 8;
        held %= 8;
    }
    w->bytes.count += size;
}

void put_packed(binary_writer *w, binary_writer *run)
{
    const uint8_t *in = (const uint8_t *)run->bytes.items;
    size_t count = run->bytes.count;
    w->failed |= run->failed;
    put_number(w, count);
    if (count) {
        uint64_t counts[SYMBOLS] = {0};
        uint64_t flattened[SYMBOLS];
        uint8_t lengths[SYMBOLS];
        for (size_t i = 0; i < count; i++)
            counts[in[i]]++;
        memcpy(flattened, counts, sizeof counts);
        for (uint64_t least = count / PATTERNS + 1; find_lengths(flattened, lengths) > LONGEST_CODE;
             least *= 2)
            for (size_t s = 0; s < SYMBOLS; s++)
                flattened[s] = counts[s] ? MAX(counts[s], least) : 0;
        uint64_t bits = 0;
        for (size_t s = 0; s < SYMBOLS; s++)
            bits += counts[s] * lengths[s];
        put_lengths(w, lengths);
        put_codes(w, in, count, lengths, (bits + 7) / 8);
    }
    array_release(&run->bytes);
}

/* For each pattern of bits, the symbol that it starts with and its length, or a length of 0. */
typedef struct decoded {
    uint8_t symbol, length;
} decoded;

static void get_code(binary_reader *r, decoded *table)
{
    uint8_t lengths[SYMBOLS] = {0};
    uint16_t codes[SYMBOLS] = {0};
    slice pairs = get_bytes(r, SYMBOLS / 2);
    for (size_t s = 0; s < 2 * pairs.size; s++) {
        lengths[s] = (uint8_t)pairs.data[s / 2] >> (s % 2 * 4) & 15;
        r->failed |= lengths[s] > LONGEST_CODE;
    }
    r->failed |= !assign_codes(lengths, codes);
    for (size_t s = 0; s < SYMBOLS && !r->failed; s++)
        for (size_t at = codes[s]; lengths[s] && at < PATTERNS; at += (size_t)1 << lengths[s])
            table[at] = (decoded){(uint8_t)s, lengths[s]};
}

/* Whether the codes are all known, and end in the last byte. */
static bool decode(const decoded *table, slice in, char *out, size_t count)
{
    size_t at = 0; /* in bits */
    bool is_known = true;
    for (size_t i = 0; i < count && at / 8 < in.size;) {
        uint64_t bits = 0;
        if (in.size - at / 8 >= 8)
            memcpy(&bits, in.data + at / 8, 8);
        else
            memcpy(&bits, in.data + at / 8, in.size - at / 8);
        bits = little_endian64(bits) >> at % 8;
        for (size_t end = MIN(i + 4, count); i < end; i++) {
            decoded d = table[bits % PATTERNS];
            out[i] = (char)d.symbol;
            is_known &= d.length != 0;
            bits >>= d.length;
            at += d.length;
        }
        if (i == count)
            return is_known && (at + 7) / 8 == in.size;
    }
    return false;
}

bool get_packed(task *t, binary_reader *r, packed_run *run)
{
    *run = (packed_run){.fields.rest = slice_of("")};
    size_t count = get_number(r, 0, 8 * (uint64_t)r->rest.size);
    if (!count)
        return true;
    decoded table[PATTERNS] = {0};
    get_code(r, table);
    slice codes = get_bytes(r, SIZE_MAX);
    if ((r->failed |= count > 8 * (uint64_t)codes.size))
        return true;
    if (!NEW(t, run->memory, count))
        return false;
    r->failed = !decode(table, codes, run->memory, count);
    run->fields.rest = (slice){run->memory, r->failed ? 0 : count};
    return true;
}

void packed_close(binary_reader *r, packed_run *run)
{
    r->failed |= run->fields.failed || run->fields.rest.size;
    release(run->memory);
}
