/* ASCII goes through a kernel. Other characters go through a table that utf8proc fills as they
 * appear. Most keep their size, and are written into the gaps that the kernel leaves. Only a
 * character that is followed by marks, or that expands, is normalised in context. */
#include "text/fold.h"

#include "base/random.h"
#include "base/unicode.h"
#include "text/characters.h"
#include "text/settings.h"

enum {
    TABLED_CODES = 0x20000,
    CACHED_CLUSTERS = 2048,
    MIXED_WINDOW = 256,
    FIRST_HAN = 0x4E00,
    LAST_HAN = 0x9FA5,
    /* Unicode's stream-safe format allows 30 marks; more would make reordering quadratic. */
    LONGEST_CLUSTER = 32,
    LONGEST_OUTPUT = 5 /* of one character: a separator and four bytes */
};

typedef struct cluster {
    char text[14];
    uint8_t size, count;
    character normalised[LONGEST_EXPANSION];
} cluster;

typedef struct writer {
    uint8_t *out;
    uint8_t previous; /* the role of what was last written */
    bool has_glue;
} writer;

bool folding_init(task *t, folding *f, unsigned tokenizer)
{
    *f = (folding){.kernels = t->job->kernels,
                   .tokenizer = tokenizer,
                   .floor = tokenizer == TOKENIZER_WORDS_1 ? '\'' : ' '};
    if (!NEW(t, f->characters, TABLED_CODES) || !NEW(t, f->clusters, CACHED_CLUSTERS))
        return false;
    for (int32_t code = 0; code < 0x80; code++)
        f->characters[code] = character_alone(tokenizer, code);
    return true;
}

void folding_release(folding *f)
{
    release(f->characters);
    release(f->clusters);
    array_release(&f->folded);
}

static inline void put(writer *w, character c)
{
    switch (c.role) {
    case ROLE_LETTER:
    case ROLE_DIGIT:
        if (w->previous == ROLE_UNSPACED)
            *w->out++ = 0;
        if (c.role == ROLE_DIGIT && w->out[-1] == '\'')
            w->out[-1] = 0;
        w->previous = c.role;
        break;
    case ROLE_UNSPACED:
        w->has_glue |= w->previous == ROLE_UNSPACED;
        *w->out++ = w->previous == ROLE_UNSPACED ? GLUE : 0;
        w->previous = c.role;
        break;
    case ROLE_MARK:
        if (w->previous != ROLE_SEPARATOR)
            break;
        *w->out++ = 0;
        return;
    case ROLE_DELETED:
        return;
    default:
        *w->out++ = c.role == ROLE_APOSTROPHE && w->previous == ROLE_LETTER ? '\'' : 0;
        w->previous = ROLE_SEPARATOR;
        return;
    }
    memcpy(w->out, c.bytes, sizeof c.bytes);
    w->out += c.size;
}

static size_t read_rare_character(folding *f, const uint8_t *at, const uint8_t *end, character *c)
{
    int32_t code;
    size_t size = utf8_next(slice_between((const char *)at, (const char *)end), &code);
    if (code < 0) {
        f->invalid_bytes++;
        *c = (character){.role = ROLE_SEPARATOR, .form = FORM_INVALID};
    } else if (code >= TABLED_CODES) {
        *c = character_alone(f->tokenizer, code);
    } else {
        if (f->characters[code].form == FORM_UNKNOWN)
            f->characters[code] = character_alone(f->tokenizer, code);
        *c = f->characters[code];
    }
    return size;
}

/* Decodes a character of up to three bytes and returns its size; else returns 0. Surrogates are
 * never in the table, so they too reach read_rare_character, which refuses them. */
static inline size_t decode_common(const uint8_t *at, const uint8_t *end, uint32_t *code)
{
    *code = at[0];
    if (*code >= 0xC2 && *code < 0xE0 && end - at > 1 && continues_character(at[1])) {
        *code = (*code & 0x1F) << 6 | (at[1] & 0x3FU);
        return 2;
    }
    if ((*code & 0xF0) == 0xE0 && end - at > 2 && continues_character(at[1]) &&
        continues_character(at[2])) {
        *code = (*code & 0x0F) << 12 | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU);
        return *code < 0x800 ? 0 : 3;
    }
    return *code < 0x80;
}

static inline size_t read_character(folding *f, const uint8_t *at, const uint8_t *end, character *c)
{
    uint32_t code;
    size_t size = decode_common(at, end, &code);
    if (size && f->characters[code].form != FORM_UNKNOWN) {
        *c = f->characters[code];
        return size;
    }
    character rare;
    size = read_rare_character(f, at, end, &rare);
    *c = rare;
    return size;
}

size_t folding_character(folding *f, slice text, character *c)
{
    return read_character(f, (const uint8_t *)text.data, (const uint8_t *)slice_end(text), c);
}

/* Writes a non-ASCII character if it is a separator, or a letter that keeps its size, and no stray
 * continuation byte follows. Returns whether it did. */
static inline bool fold_in_place(const character *table, const uint8_t *at, const uint8_t *end,
                                 uint8_t *out)
{
    uint32_t code;
    size_t size = decode_common(at, end, &code);
    character c = table[code];
    if (!size || c.form != FORM_SINGLE || c.attaches ||
        (at + size < end && continues_character(at[size])) ||
        (c.role == ROLE_LETTER ? c.size != size : c.role != ROLE_SEPARATOR))
        return false;
    memcpy(out, c.bytes, 2);
    if (size == 3)
        out[2] = c.bytes[2];
    return true;
}

/* Reserves `extra` bytes, and enough for all the input that is left. Outside clusters a byte of
 * input gives at most two of output. */
static bool reserve_output(task *t, folding *f, writer *w, size_t input_left, size_t extra)
{
    f->folded.count = (size_t)(w->out - f->folded.items);
    if (!array_reserve(t, &f->folded, f->folded.count + extra + 2 * input_left + KERNEL_SLACK))
        return false;
    w->out = f->folded.items + f->folded.count;
    return true;
}

static bool put_cluster(task *t, folding *f, writer *w, slice text, size_t input_left)
{
    character fresh[LONGEST_CLUSTER * LONGEST_EXPANSION];
    cluster *cached = &f->clusters[hash_bytes(text, 0) % CACHED_CLUSTERS];
    const character *normalised = cached->normalised;
    size_t count = cached->count;
    if (!slice_equal(text, (slice){cached->text, cached->size})) {
        normalised = fresh;
        count = characters_in_context(f->tokenizer, text, fresh, COUNT_OF(fresh));
        if (text.size <= sizeof cached->text && count <= COUNT_OF(cached->normalised)) {
            cached->size = (uint8_t)text.size;
            cached->count = (uint8_t)count;
            memcpy(cached->text, text.data, text.size);
            memcpy(cached->normalised, fresh, count * sizeof *fresh);
        }
    }
    if (!reserve_output(t, f, w, input_left, count * LONGEST_OUTPUT))
        return false;
    for (size_t i = 0; i < count; i++)
        put(w, normalised[i]);
    return true;
}

static inline bool is_common_han(const uint8_t *at, const uint8_t *end)
{
    uint32_t code;
    return decode_common(at, end, &code) && code >= FIRST_HAN && code <= LAST_HAN;
}

/* Common Han characters are already normalised, and need no table. Writes a run of them except for
 * the last, which may have marks, and returns the position of that last one. */
static inline const uint8_t *put_han_run(writer *w, const uint8_t *at, const uint8_t *end)
{
    if (!is_common_han(at, end))
        return at;
    for (; at + 3 < end && is_common_han(at + 3, end); at += 3) {
        character c = {.size = 3, .role = ROLE_UNSPACED};
        memcpy(c.bytes, at, sizeof c.bytes);
        put(w, c);
    }
    return at;
}

/* The slow path. Folds up to the end of the next word that needs no normalising in context, and
 * returns the position of the separator there, or NULL on failure. */
static const uint8_t *fold_unicode(task *t, folding *f, writer *to, const uint8_t *at,
                                   const uint8_t *end)
{
    writer w = *to; /* a copy can stay in registers */
    character next;
    size_t next_size = read_character(f, at, end, &next);
    bool had_cluster = false;
    do {
        had_cluster &= *at > ' ';
        if (next.role == ROLE_UNSPACED && next.form == FORM_SINGLE) {
            at = put_han_run(&w, at, end);
            next_size = read_character(f, at, end, &next);
        }
        const uint8_t *start = at;
        character first = next;
        size_t length = 0;
        do {
            at += next_size;
            length++;
            next.attaches = false;
            if (at < end)
                next_size = read_character(f, at, end, &next);
        } while (next.attaches && length < LONGEST_CLUSTER && first.form != FORM_INVALID);

        if (length == 1 && first.form != FORM_CONTEXTUAL) {
            put(&w, first);
            continue;
        }
        *to = w;
        slice text = slice_between((const char *)start, (const char *)at);
        if (!put_cluster(t, f, to, text, (size_t)(end - at)))
            return NULL;
        w = *to;
        had_cluster = true;
    } while (at < end && (*at > ' ' || had_cluster || w.previous == ROLE_UNSPACED));
    *to = w;
    return at;
}

/* The fast path of the `words-1` tokenizer. Returns the number of bytes read and written. */
static size_t fold_aligned(const folding *f, const uint8_t *text, size_t size, uint8_t *out)
{
    const character *table = f->characters;
    const uint8_t *end = text + size;
    uint32_t places[MIXED_WINDOW + KERNEL_SLACK];
    size_t done = 0;
    while ((done += f->kernels->fold_ascii(text + done, size - done, out + done)) < size &&
           fold_in_place(table, text + done, end, out + done)) {
        size_t window = MIN(size - done, MIXED_WINDOW);
        while (done + window < size && continues_character(text[done + window]))
            window--;
        size_t count = f->kernels->fold_mixed(text + done, window, out + done, places);
        for (size_t i = 0; i < count; i++)
            if (!fold_in_place(table, text + done + places[i], end, out + done + places[i]))
                return done + places[i];
        done += window;
    }
    return done;
}

/* Folds up to the first character that needs fold_unicode, and returns its position, or `end`. */
static const uint8_t *fold_plain(const folding *f, writer *w, const uint8_t *at, const uint8_t *end)
{
    if (f->tokenizer == TOKENIZER_WORDS_1) {
        size_t size = fold_aligned(f, at, (size_t)(end - at), w->out);
        w->out += size;
        return at + size;
    }
    const character *characters = f->characters;
    uint8_t *out = w->out;
    for (; at < end && *at < 0x80; at++) {
        *out = characters[*at].bytes[0];
        out += characters[*at].size;
    }
    w->out = out;
    return at;
}

static bool append_folded(task *t, folding *f, slice before, slice text)
{
    size_t most = f->folded.count + before.size + 2 * text.size;
    if (!array_reserve(t, &f->folded, most + KERNEL_SLACK))
        return false;
    writer w = {
        .out = (uint8_t *)copy_bytes(f->folded.items + f->folded.count, before.data, before.size)};
    const uint8_t *end = (const uint8_t *)slice_end(text);
    for (const uint8_t *at = (const uint8_t *)text.data; at < end;) {
        const uint8_t *start = at;
        if ((at = fold_plain(f, &w, at, end)) == end)
            break;
        w.previous = ROLE_SEPARATOR;
        if (at > start) {
            /* Takes the last character again: it may combine with a mark. If that is an
             * apostrophe, find_words judges what stands before it. */
            for (at--; continues_character(*at); at--)
                w.out--;
            w.out -= *at < 0x80 ? f->characters[*at].size : 1;
            w.previous = ROLE_LETTER;
        }
        if (!(at = fold_unicode(t, f, &w, at, end)))
            return false;
    }
    f->folded.count = (size_t)(w.out - f->folded.items);
    f->has_glue |= w.has_glue;
    return true;
}

bool fold_pieces(task *t, folding *f, const slice *pieces, size_t count)
{
    static const char between[] = "\0" PIECE_BREAK "\0";
    f->folded.count = f->invalid_bytes = 0;
    f->has_glue = false;
    for (size_t i = 0; i < count; i++)
        if (!append_folded(t, f, (slice){between, i ? sizeof between - 1 : 1}, pieces[i]))
            return false;
    memset(f->folded.items + f->folded.count, 0, KERNEL_SLACK / 2);
    return true;
}
