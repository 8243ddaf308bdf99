#include "features/pieces.h"

#include "base/packing.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "features/term_coding.h"
#include "text/vocabulary.h"

#include <math.h>
#include <stdlib.h>

bool piece_sizes_parse(task *t, const char *typed, piece_sizes *sizes)
{
    char *end;
    long shortest = strtol(typed, &end, 10);
    long longest = *end == '-' || *end == ',' ? strtol(end + 1, &end, 10) : shortest;
    if (*end || shortest < 1 || longest < shortest || longest > LONGEST_PIECE)
        return fail_usage(t, "--char-ngrams takes sizes from 1 to %d, such as 2-5 or 3, not '%s'",
                          LONGEST_PIECE, shown(slice_of(typed)).text);
    *sizes = (piece_sizes){(uint32_t)shortest, (uint32_t)longest};
    return true;
}

/* Goes through the pieces of one word. */
typedef struct piece_cursor {
    piece_sizes sizes;
    char padded[LONGEST_WORD + 2];
    uint16_t starts[LONGEST_WORD + 3]; /* of its characters, and the end of the last */
    size_t characters, at, size;
    size_t tag_size;
    char piece[LONGEST_FIELD_NAME + 1 + LONGEST_WORD + 2]; /* the field's tag comes first */
} piece_cursor;

static void open_pieces(piece_cursor *c, piece_sizes sizes, term_parts word)
{
    size_t size = MIN(word.text.size, LONGEST_WORD);
    c->sizes = sizes;
    c->size = sizes.shortest;
    c->at = c->characters = 0;
    c->tag_size = word.tag.size;
    memcpy(c->piece, word.tag.data, word.tag.size);
    memcpy(c->padded + 1, word.text.data, size);
    c->padded[0] = c->padded[size + 1] = ' ';
    for (size_t i = 0; i < size + 2; i++)
        if (!continues_character(c->padded[i]))
            c->starts[c->characters++] = (uint16_t)i;
    c->starts[c->characters] = (uint16_t)(size + 2);
}

static bool next_piece(piece_cursor *c, slice *piece)
{
    if (c->at + c->size > c->characters) {
        c->at = 0;
        if (++c->size > MIN(c->sizes.longest, c->characters))
            return false;
    }
    size_t start = c->starts[c->at];
    *piece = (slice){c->padded + start, c->starts[c->at++ + c->size] - start};
    if (c->tag_size) {
        memcpy(c->piece + c->tag_size, piece->data, piece->size);
        *piece = (slice){c->piece, c->tag_size + piece->size};
    }
    return true;
}

typedef struct piece_tally {
    uint64_t words;     /* a hash of the words that have the piece, with their repeats */
    uint64_t documents; /* of those words, added up */
} piece_tally;

typedef ARRAY(piece_tally) tally_array;

static bool tally_word(task *t, piece_table *table, term_parts word, piece_tally own,
                       tally_array *tallies)
{
    piece_cursor c;
    open_pieces(&c, table->sizes, word);
    for (slice piece; next_piece(&c, &piece);) {
        uint32_t id;
        if (!string_set_add(t, &table->pieces, piece, &id) ||
            !array_extend(t, tallies, (size_t)id + 1))
            return false;
        tallies->items[id].words += own.words;
        tallies->items[id].documents += own.documents;
    }
    return true;
}

/* 1 + idf. The share of documents with the piece is estimated as if its words fell into them at
 * random, since counting would take a pass over all. */
static float rarity_of(uint64_t documents, size_t total)
{
    return (float)(1 - log(-expm1(-(double)documents / (double)total)));
}

static bool group_pieces(task *t, const tally_array *tallies, size_t total, piece_table *table)
{
    size_t count = tallies->count;
    keyed *order;
    if (!NEW(t, order, 2 * count) || !array_extend(t, &table->group_of, count))
        return false;
    for (size_t i = 0; i < count; i++)
        order[i] = (keyed){tallies->items[i].words, i};
    sort_keyed(order, order + count, count);
    for (size_t i = 0; i < count; i++)
        order[i].key = ~tallies->items[order[i].value].documents;
    sort_keyed(order, order + count, count);
    for (size_t i = 0; i < count; i++) {
        piece_tally own = tallies->items[order[i].value];
        if ((!i || own.words != tallies->items[order[i - 1].value].words) &&
            !array_push(t, &table->groups, (piece_group){rarity_of(own.documents, total), 0}))
            return false;
        table->groups.items[table->groups.count - 1].size++;
        table->group_of.items[order[i].value] = (uint32_t)table->groups.count - 1;
    }
    release(order);
    return true;
}

bool piece_table_make(task *t, const text_settings *s, const string_list *terms,
                      const id_array *chosen, const id_array *documents, size_t total,
                      piece_table *table)
{
    tally_array tallies = {0};
    for (size_t i = 0; i < chosen->count; i++) {
        slice term = strings_at(terms, chosen->items[i]);
        term_parts parts = parts_of_term(s, term);
        if (!parts.is_ngram &&
            !tally_word(t, table, parts, (piece_tally){hash_bytes(term, 0), documents->items[i]},
                        &tallies))
            return false;
    }
    table->unknown_rarity = rarity_of(1, MAX(total, 1));
    bool ok = group_pieces(t, &tallies, total, table);
    array_release(&tallies);
    return ok;
}

void piece_table_adopt(pool *owner, piece_table *table)
{
    strings_adopt(owner, &table->pieces.list);
    pool_adopt(owner, table->pieces.slots);
    pool_adopt(owner, table->group_of.items);
    pool_adopt(owner, table->groups.items);
}

/* The pieces go in the order of their groups, so the groups' sizes say which is in which. */
static bool put_groups(task *t, binary_writer *w, const piece_table *table)
{
    size_t count = table->group_of.count;
    binary_writer sizes = run_begin(w);
    string_list pieces = {0};
    double *rarities;
    keyed *order;
    if (!NEW(t, rarities, table->groups.count) || !NEW(t, order, 2 * count))
        return false;
    for (size_t i = 0; i < count; i++)
        order[i] = (keyed){table->group_of.items[i], i};
    sort_keyed(order, order + count, count);
    for (size_t i = 0; i < count; i++)
        if (!strings_add(t, &pieces, strings_at(&table->pieces.list, order[i].value)))
            return false;
    for (size_t g = 0; g < table->groups.count; g++) {
        put_small(&sizes, table->groups.items[g].size - 1);
        rarities[g] = table->groups.items[g].rarity;
    }
    put_term_list(w, &pieces);
    put_packed(w, &sizes);
    put_factors(w, rarities, table->groups.count);
    strings_release(&pieces);
    release(rarities);
    release(order);
    return true;
}

static bool get_groups(task *t, binary_reader *r, piece_table *table)
{
    packed_run sizes;
    if (!get_term_list(t, r, &table->pieces.list) || !get_packed(t, r, &sizes) ||
        !array_extend(t, &table->group_of, strings_count(&table->pieces.list)))
        return false;
    for (size_t at = 0; at < table->group_of.count;) {
        uint32_t size = (uint32_t)get_small(&sizes.fields, table->group_of.count - at - 1) + 1;
        for (size_t end = at + size; at < end; at++)
            table->group_of.items[at] = (uint32_t)table->groups.count;
        if (!array_push(t, &table->groups, (piece_group){0, size}))
            return false;
    }
    packed_close(r, &sizes);
    double *rarities;
    if (!NEW(t, rarities, table->groups.count) || !get_factors(t, r, rarities, table->groups.count))
        return false;
    for (size_t g = 0; g < table->groups.count; g++) {
        table->groups.items[g].rarity = (float)rarities[g];
        r->failed |= rarities[g] <= 0;
    }
    release(rarities);
    return true;
}

/* The groups are their pieces, as terms (term_coding.c); a run of their sizes less 1; and their
 * rarities, as factors. */
void piece_table_put(binary_writer *w, const piece_table *table)
{
    put_number(w, table->sizes.shortest);
    if (!table->sizes.shortest)
        return;
    put_number(w, table->sizes.longest);
    put_floats(w, &table->unknown_rarity, 1);
    if (!put_groups(w->task, w, table))
        w->failed = true;
}

bool piece_table_get(task *t, binary_reader *r, piece_table *table)
{
    if (!(table->sizes.shortest = (uint32_t)get_number(r, 0, LONGEST_PIECE)))
        return true;
    table->sizes.longest = (uint32_t)get_number(r, table->sizes.shortest, LONGEST_PIECE);
    get_floats(r, &table->unknown_rarity, 1);
    if (!get_groups(t, r, table))
        return false;
    bool are_distinct = false;
    bool ok = r->failed || string_set_index(t, &table->pieces, &are_distinct);
    r->failed |= !are_distinct;
    return ok;
}

/* Counts the word's pieces by group, and returns how many the table lacks. */
static size_t count_groups(const piece_table *table, term_parts word, entry_array *out)
{
    size_t first = out->count;
    size_t unknown = 0;
    piece_cursor c;
    open_pieces(&c, table->sizes, word);
    for (slice piece; next_piece(&c, &piece);) {
        uint32_t id = string_set_find(&table->pieces, piece);
        if (id == NO_ID) {
            unknown++;
            continue;
        }
        size_t at = first;
        while (at < out->count && out->items[at].term != table->group_of.items[id])
            at++;
        if (at == out->count)
            out->items[out->count++] = (matrix_entry){table->group_of.items[id], 0};
        out->items[at].value++;
    }
    return unknown;
}

bool append_pieces(task *t, const piece_table *table, term_parts word, entry_array *out,
                   float *known)
{
    size_t first = out->count;
    if (!array_reserve(t, out, first + (word.text.size + 2) * LONGEST_PIECE))
        return false;
    double lost = (double)count_groups(table, word, out) * pow(table->unknown_rarity, 2);
    double kept = 0;
    for (matrix_entry *e = out->items + first; e < out->items + out->count; e++) {
        piece_group g = table->groups.items[e->term];
        /* The word has some of the group's pieces once, or all of them as often as one another. */
        kept += e->value * fmax(e->value / (double)g.size, 1) * g.rarity * g.rarity;
    }
    for (matrix_entry *e = out->items + first; e < out->items + out->count; e++) {
        piece_group g = table->groups.items[e->term];
        e->value = (float)(e->value * (g.rarity / sqrt(g.size * (kept + lost))));
    }
    *known = kept > 0 ? (float)(kept / (kept + lost)) : 0;
    return true;
}
