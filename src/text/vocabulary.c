/* Open addressing with the key inside the slot, so that nearly every word costs one cache line and
 * no string comparison. A word of up to 12 bytes is its own key. A longer one is keyed by its hash
 * and then compared; an n-gram is keyed by the ids of its two parts. */
#include "text/vocabulary.h"

#include "base/random.h"
#include "simd/kernels.h"
#include "text/settings.h"

typedef word_slot slot;

enum { FIRST_SLOT_BITS = 12, BATCH_SIZE = MOST_WORDS_AT_HOME };

static inline bool is_empty(const slot *s)
{
    return !(s->head | s->tail);
}

static inline slot key_of_word(slice word)
{
    return word.size <= KEY_SIZE ? key_of_short_word(word.data, word.size)
                                 : (slot){.head = hash_bytes(word, 0), .tail = TAIL_LONG};
}

bool vocabulary_init(task *t, vocabulary *v)
{
    *v = (vocabulary){.slot_bits = FIRST_SLOT_BITS};
    return NEW_TABLE(t, v->slots, (size_t)1 << FIRST_SLOT_BITS);
}

static inline slot *slot_at(const vocabulary *v, size_t position)
{
    return &v->slots[position & (((size_t)1 << v->slot_bits) - 1)];
}

/* Inserts a key that the table lacks. */
static inline void place_key(vocabulary *v, slot key)
{
    size_t position = home_of_key(key, v->slot_bits);
    while (!is_empty(slot_at(v, position)))
        position++;
    *slot_at(v, position) = key;
}

/* Reinserts in order of id: common words tend to arrive first, and so keep their home slots. A
 * failure leaves the vocabulary whole, here and in `insert`, since other threads may go on with it.
 */
static bool grow(task *t, vocabulary *v, unsigned slot_bits)
{
    size_t count = strings_count(&v->terms);
    slot *by_id;
    slot *slots;
    if (!NEW(t, by_id, count + 1) || !NEW_TABLE(t, slots, (size_t)1 << slot_bits))
        return false;
    for (size_t i = 0; count && i < (size_t)1 << v->slot_bits; i++)
        by_id[is_empty(&v->slots[i]) ? count : v->slots[i].id] = v->slots[i];
    release(v->slots);
    v->slots = slots;
    v->slot_bits = slot_bits;
    for (size_t id = 0; id < count; id++) {
        __builtin_prefetch(slot_at(v, home_of_key(by_id[MIN(id + 16, count)], slot_bits)));
        place_key(v, by_id[id]);
    }
    release(by_id);
    return true;
}

/* Keeps the table at most three quarters full. The words that come late, and are crowded, are rare.
 */
static inline bool reserve_slots(task *t, vocabulary *v, size_t more)
{
    size_t least = 4 * (strings_count(&v->terms) + more) / 3 + 1;
    return least <= (size_t)1 << v->slot_bits ||
           grow(t, v, 64 - (unsigned)__builtin_clzll(least - 1));
}

static inline slot *probe(const vocabulary *v, slot key, size_t position, slice text)
{
    for (;; position++) {
        slot *s = slot_at(v, position);
        if (is_empty(s) || (same_key(s, &key) && (key.tail != TAIL_LONG ||
                                                  slice_equal(strings_at(&v->terms, s->id), text))))
            return s;
    }
}

static bool insert(task *t, vocabulary *v, slot *empty, slot key, slice text)
{
    key.id = (uint32_t)strings_count(&v->terms);
    if (!strings_add(t, &v->terms, text))
        return false;
    *empty = key;
    return true;
}

static bool find_or_add(task *t, vocabulary *v, slot key, slice word, uint32_t *id)
{
    if (word.size > LONGEST_WORD) {
        v->overlong_words++;
        *id = NO_ID;
        return true;
    }
    slot *s = probe(v, key, home_of_key(key, v->slot_bits), word);
    if (is_empty(s) && !insert(t, v, s, key, word))
        return false;
    *id = s->id;
    return true;
}

static inline slice word_at(const uint8_t *folded, const uint32_t *edges, size_t i)
{
    return (slice){(const char *)folded + edges[2 * i], edges[2 * i + 1] - edges[2 * i]};
}

/* Finds the words that are long, new, or not at home. Their cache misses overlap too. */
static bool add_other_words(task *t, vocabulary *v, const uint8_t *folded, const uint32_t *edges,
                            const uint32_t *others, size_t count, uint32_t *ids)
{
    slot keys[BATCH_SIZE];
    for (size_t i = 0; i < count; i++) {
        keys[i] = key_of_word(word_at(folded, edges, others[i]));
        __builtin_prefetch(slot_at(v, home_of_key(keys[i], v->slot_bits) + 1));
    }
    for (size_t i = 0; i < count; i++)
        if (!find_or_add(t, v, keys[i], word_at(folded, edges, others[i]), &ids[others[i]]))
            return false;
    return true;
}

bool vocabulary_add_words(task *t, vocabulary *v, const uint8_t *folded, const uint32_t *edges,
                          size_t count, uint32_t *ids)
{
    for (size_t done = 0; done < count; done += BATCH_SIZE) {
        uint32_t others[BATCH_SIZE + KERNEL_SLACK];
        if (!reserve_slots(t, v, BATCH_SIZE))
            return false;
        size_t left =
            t->job->kernels->find_at_home(v->slots, v->slot_bits, folded, edges + 2 * done,
                                          MIN(count - done, BATCH_SIZE), ids + done, others);
        if (!add_other_words(t, v, folded, edges + 2 * done, others, left, ids + done))
            return false;
    }
    return true;
}

/* For a word that nothing may be read after. */
static slot key_of_lone_word(slice word)
{
    char padded[KEY_SIZE] = {0};
    memcpy(padded, word.data, MIN(word.size, KEY_SIZE));
    return key_of_word((slice){word.size > KEY_SIZE ? word.data : padded, word.size});
}

bool vocabulary_add(task *t, vocabulary *v, slice word, uint32_t *id)
{
    return reserve_slots(t, v, 1) && find_or_add(t, v, key_of_lone_word(word), word, id);
}

slot vocabulary_key(const string_list *words, uint32_t id)
{
    slice word = strings_at(words, id);
    bool has_slack = words->bytes.items + words->bytes.count - word.data >= KEY_SIZE;
    slot key = has_slack ? key_of_word(word) : key_of_lone_word(word);
    key.id = id;
    return key;
}

bool vocabulary_add_keys(task *t, vocabulary *v, const string_list *words, const slot *keys,
                         size_t count, uint32_t *ids)
{
    if (!reserve_slots(t, v, count))
        return false;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(slot_at(v, home_of_key(keys[i], v->slot_bits)));
    for (const slot *key = keys; key < keys + count; key++) {
        slice word = key->tail == TAIL_LONG
                         ? strings_at(words, key->id)
                         : (slice){(const char *)key, strnlen((const char *)key, KEY_SIZE)};
        slot *s = probe(v, *key, home_of_key(*key, v->slot_bits), word);
        if (is_empty(s) && !insert(t, v, s, *key, word))
            return false;
        ids[key->id] = s->id;
    }
    return true;
}

bool vocabulary_fill(task *t, vocabulary *v, const string_list *words, const id_array *chosen)
{
    if (!reserve_slots(t, v, chosen->count + BATCH_SIZE) ||
        !array_reserve(t, &v->terms.bytes, words->bytes.count + KEY_SIZE + 1) ||
        !array_reserve(t, &v->terms.ends, chosen->count))
        return false;
    for (size_t i = 0; i < chosen->count; i++)
        if (!strings_add(t, &v->terms, strings_at(words, chosen->items[i])))
            return false;
    memset(v->terms.bytes.items + v->terms.bytes.count, 0, KEY_SIZE); /* keys read past a word */
    for (size_t done = 0; done < chosen->count; done += BATCH_SIZE) {
        slot keys[BATCH_SIZE];
        size_t count = MIN(chosen->count - done, BATCH_SIZE);
        for (size_t i = 0; i < count; i++) {
            keys[i] = key_of_word(strings_at(&v->terms, done + i));
            keys[i].id = (uint32_t)(done + i);
            __builtin_prefetch(&v->slots[home_of_key(keys[i], v->slot_bits)]);
        }
        for (size_t i = 0; i < count; i++)
            place_key(v, keys[i]);
    }
    return true;
}

static bool insert_join(task *t, vocabulary *v, slot *empty, slot key)
{
    char text[LONGEST_FIELD_NAME + 1 + MOST_NGRAM_WORDS * (LONGEST_WORD + 1)];
    slice left = strings_at(&v->terms, key.head >> 32);
    slice right = strings_at(&v->terms, (uint32_t)key.head);
    memcpy(text, left.data, left.size);
    size_t size = left.size;
    if (key.tail == TAIL_SPACED)
        text[size++] = ' ';
    memcpy(text + size, right.data, right.size);
    return insert(t, v, empty, key, (slice){text, size + right.size});
}

static inline slot key_of_join(term_join join)
{
    return (slot){.head = (uint64_t)join.left << 32 | join.right,
                  .tail = join.is_glued ? TAIL_GLUED : TAIL_SPACED};
}

static bool add_join_batch(task *t, vocabulary *v, const term_join *joins, size_t count,
                           uint32_t *ids)
{
    size_t homes[BATCH_SIZE];
    for (size_t i = 0; i < count; i++) {
        homes[i] = home_of_key(key_of_join(joins[i]), v->slot_bits);
        __builtin_prefetch(&v->slots[homes[i]]);
    }
    for (size_t i = 0; i < count; i++) {
        slot key = key_of_join(joins[i]);
        slot *s = &v->slots[homes[i]];
        if (!same_key(s, &key) && is_empty(s = probe(v, key, homes[i], (slice){0})) &&
            !insert_join(t, v, s, key))
            return false;
        ids[i] = s->id;
    }
    return true;
}

bool vocabulary_add_joins(task *t, vocabulary *v, const term_join *joins, size_t count,
                          uint32_t *ids)
{
    for (size_t done = 0; done < count; done += BATCH_SIZE)
        if (!reserve_slots(t, v, BATCH_SIZE) ||
            !add_join_batch(t, v, joins + done, MIN(count - done, BATCH_SIZE), ids + done))
            return false;
    return true;
}
