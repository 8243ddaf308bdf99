/* A vector with pieces or separate fields, as a program that scores an exported model must make it.
 * A field's terms and their pieces start with its name and a colon. With marks, each sign or run of
 * one sign is a word, and n-grams may hold <start> and <end>.
 *
 * 1. Count a word's runs of characters, with a space at each end: n for a group of size s and
 *    rarity r. `kept` is the sum of n max(n/s, 1) r^2, and `lost` the unknown pieces times the
 *    square of the unknown rarity. The word's value for a group is p = n r / sqrt(s (kept + lost)).
 * 2. A term of the model is `known` in full, and another word by the share kept / (kept + lost).
 *    One that is not known at all is dropped.
 * 3. A term's weight w is its frequency by the triple, times its factor or the unknown factor. Each
 *    field is a block, and with pieces its n-grams are a second. For c, w is divided by the root of
 *    the number of fields times the block's sum of w^2 known.
 * 4. A term's own value is w, or with pieces TERM_SHARE w. A word adds PIECE_SHARE w p to each of
 *    its groups; in a folded model, only a word that the model lacks does. */
#include "features/block.h"

#include "base/threads.h"
#include "text/marks.h"

#include <math.h>

/* The lengths of the blocks, where there are pieces. They were chosen by cross-validation, and are
 * part of the model file's meaning. */
#define TERM_SHARE 0.5 /* of the words, and of the n-grams */
#define PIECE_SHARE 0.7
#define VECTOR_SHARE 0.7

/* A new word counts as evidence if the model has this much of its pieces' squared length. */
#define LEAST_KNOWN 0.25

void block_adopt(pool *owner, feature_block *b)
{
    strings_adopt(owner, &b->terms.list);
    strings_adopt(owner, &b->names);
    pool_adopt(owner, b->terms.slots);
    pool_adopt(owner, b->factors);
    piece_table_adopt(owner, &b->pieces);
}

bool count_terms(task *t, const analyzer *a, id_array *scratch, entry_array *out)
{
    size_t words = strings_count(&a->vocabulary.terms);
    if (!array_extend(t, scratch, words) ||
        !array_reserve(t, out, out->count + MIN(a->terms.count, words) + 1))
        return false;
    uint32_t *tokens = scratch->items; /* by term; all zeros between calls */
    matrix_entry *entries = out->items + out->count;
    const uint32_t *ids = a->terms.items;
    const feature *values = a->values;
    size_t count = 0;
    for (size_t i = 0, end = a->terms.count; i < end; i++) {
        __builtin_prefetch(&tokens[ids[MIN(i + 48, end - 1)]]);
        entries[count].term = ids[i];
        count += !tokens[ids[i]]++;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t term = entries[i].term;
        entries[i].value = values ? (float)values[i].value : (float)tokens[term];
        tokens[term] = 0;
    }
    out->count += count;
    return true;
}

/* A vector tells as much of a common word as of a rare one, so it gets only the root of the idf. */
static float vector_share(const feature_block *b, uint32_t id)
{
    bool has_factor = b->factors && id != NO_ID && b->factors[id] > 0;
    return (float)(VECTOR_SHARE * (has_factor ? sqrt(b->unknown_factor / b->factors[id]) : 1));
}

static bool link_term(task *t, const feature_block *b, slice term, uint32_t id, entry_array *pieces,
                      term_link *made)
{
    bool is_known = id != NO_ID;
    term_parts parts = parts_of_term(&b->settings, term);
    term_link link = {.first_piece = (uint32_t)pieces->count,
                      .vector = NO_ID,
                      .field = (uint8_t)parts.field,
                      .kind = parts.is_ngram                                 ? KIND_NGRAM
                              : b->settings.has_marks && is_mark(parts.text) ? KIND_MARK
                                                                             : KIND_WORD};
    if (link.kind != KIND_NGRAM && has_pieces(b) && !(is_known && b->is_folded) &&
        !append_pieces(t, &b->pieces, parts, pieces, &link.known))
        return false;
    link.piece_count = (uint16_t)(pieces->count - link.first_piece);
    if (link.kind == KIND_WORD && b->vectors) {
        link.vector = string_set_find(&b->vectors->words, parts.text);
        link.vector_share = vector_share(b, id);
    }
    if (is_known || link.vector != NO_ID)
        link.known = 1;
    *made = link;
    return true;
}

enum { TERMS_AN_ITEM = 2048 };

/* Of the terms after those in `links->all`. */
typedef struct linking {
    const feature_block *block;
    const string_list *terms;
    term_links *links;
    entry_array *pieces; /* by item; NULL to append to the links' own */
} linking;

static bool link_range(void *context, task *t, item_range r)
{
    const linking *l = context;
    term_links *links = l->links;
    entry_array pieces = l->pieces ? (entry_array){0} : links->pieces;
    bool ok = true;
    for (size_t i = links->all.count + r.start; i < links->all.count + r.end && ok; i++)
        ok = link_term(t, l->block, strings_at(l->terms, i), links->id_of.items[i], &pieces,
                       &links->all.items[i]);
    *(l->pieces ? &l->pieces[r.start / TERMS_AN_ITEM] : &links->pieces) = pieces;
    return ok;
}

static bool link_on_threads(task *t, linking *l, size_t count)
{
    entry_array *all = &l->links->pieces;
    size_t items = (count + TERMS_AN_ITEM - 1) / TERMS_AN_ITEM;
    size_t total = all->count;
    if (!NEW(t, l->pieces, items) || !parallel_ranges(t, NULL, count, TERMS_AN_ITEM, link_range, l))
        return false;
    for (size_t item = 0; item < items; item++)
        total += l->pieces[item].count;
    if (!array_reserve(t, all, total + 1))
        return false;
    for (size_t item = 0; item < items; item++) {
        entry_array *own = &l->pieces[item];
        for (size_t i = item * TERMS_AN_ITEM; i < MIN((item + 1) * TERMS_AN_ITEM, count); i++)
            l->links->all.items[l->links->all.count + i].first_piece += (uint32_t)all->count;
        if (own->count)
            memcpy(all->items + all->count, own->items, own->count * sizeof *own->items);
        all->count += own->count;
        array_release(own);
    }
    release(l->pieces);
    return true;
}

bool link_terms(task *t, const feature_block *b, const string_list *terms, term_links *links)
{
    if (is_one_block(b) && b->settings.ngrams == 1)
        return true;
    linking l = {.block = b, .terms = terms, .links = links};
    size_t count = links->id_of.count - links->all.count;
    if (!array_reserve(t, &links->all, links->id_of.count + 1) ||
        !(count > TERMS_AN_ITEM && t->threads > 1 ? link_on_threads(t, &l, count)
                                                  : link_range(&l, t, (item_range){.end = count})))
        return false;
    links->all.count += count;
    return links->pieces.count <= UINT32_MAX ||
           fail_data(t, "there are too many words to cut into pieces; try --ngrams 1");
}

bool link_own_terms(task *t, const feature_block *b, size_t count, term_links *links)
{
    if (!array_extend(t, &links->id_of, count))
        return false;
    for (uint32_t id = 0; id < count; id++)
        links->id_of.items[id] = id;
    return link_terms(t, b, &b->terms.list, links);
}

static void count_known(const term_links *links, sparse_vector counts, weighted_vector *out)
{
    out->words = out->known_words = 0;
    out->is_known = false;
    for (const matrix_entry *e = counts.entries; e < counts.entries + counts.count; e++) {
        const term_link *link = &links->all.items[e->term];
        out->words += link->kind == KIND_WORD;
        out->known_words += link->kind == KIND_WORD && link->known == 1;
        out->is_known |= link->kind == KIND_WORD && link->known >= LEAST_KNOWN;
    }
}

static void weigh_one_block(const feature_block *b, const term_links *links, sparse_vector counts,
                            weighted_vector *out)
{
    const uint32_t *id_of = links->id_of.items;
    weighted_term *weighted = out->scratch.items;
    size_t count = 0;
    for (size_t i = 0; i < counts.count; i++) {
        weighted[count] = (weighted_term){id_of[counts.entries[i].term], counts.entries[i].value};
        count += weighted[count].term != NO_ID;
    }
    weigh(b->weighting, b->factors, weighted, count);
    for (size_t i = 0; i < count; i++)
        out->entries.items[i] = (matrix_entry){weighted[i].term, (float)weighted[i].weight};
    out->entries.count = out->known_words = count;
    out->words = counts.count;
    if (links->all.count)
        count_known(links, counts, out);
    out->is_known = count;
}

static size_t block_of(const feature_block *b, const term_link *link)
{
    return 2U * link->field + (link->kind == KIND_NGRAM && has_pieces(b));
}

/* Leaves the terms' weights in `scratch`, each block at unit length if the weighting says so. */
static void weigh_blocks(const feature_block *b, const term_links *links, sparse_vector counts,
                         weighted_vector *out)
{
    weighted_term *weighted = out->scratch.items;
    size_t count = 0;
    for (size_t i = 0; i < counts.count; i++) {
        uint32_t term = counts.entries[i].term;
        weighted[count] = (weighted_term){term, counts.entries[i].value};
        out->sources.items[count] = (uint32_t)i;
        count += links->all.items[term].known > 0;
    }
    out->scratch.count = count;
    weigh((weighting){b->weighting.frequency, 'n', 'n'}, NULL, weighted, count);
    size_t fields = field_count_of(b);
    double squares[2 * MOST_FIELDS];
    memset(squares, 0, 2 * fields * sizeof *squares);
    for (weighted_term *w = weighted; w < weighted + count; w++) {
        uint32_t id = links->id_of.items[w->term];
        const term_link *link = &links->all.items[w->term];
        if (b->factors)
            w->weight *= id == NO_ID ? b->unknown_factor : b->factors[id];
        squares[block_of(b, link)] += w->weight * w->weight * link->known;
    }
    for (size_t i = 0; i < 2 * fields; i++)
        squares[i] = b->weighting.length == 'c' && squares[i] > 0
                         ? 1 / sqrt(squares[i] * (double)fields)
                         : 1;
    for (weighted_term *w = weighted; w < weighted + count; w++)
        w->weight *= squares[block_of(b, &links->all.items[w->term])];
}

static double term_share(const feature_block *b)
{
    return has_pieces(b) ? TERM_SHARE : 1;
}

static void add_value(weighted_vector *out, uint32_t feature_id, float value)
{
    uint32_t *place = &out->place_of.items[feature_id];
    if (!*place) {
        out->entries.items[out->entries.count++] = (matrix_entry){feature_id, 0};
        *place = (uint32_t)out->entries.count;
    }
    out->entries.items[*place - 1].value += value;
}

static void add_lent(const feature_block *b, const term_links *links, weighted_term w,
                     weighted_vector *out)
{
    const term_link *link = &links->all.items[w.term];
    float by = (float)(w.weight * PIECE_SHARE);
    for (size_t i = link->first_piece; i < link->first_piece + link->piece_count; i++)
        add_value(out, links->pieces.items[i].term, by * links->pieces.items[i].value);
    if (link->vector == NO_ID)
        return;
    size_t size = b->vectors->dimensions;
    const float *values = b->vectors->values + link->vector * size;
    by = (float)(w.weight * link->vector_share);
    for (size_t i = 0; i < size; i++)
        add_value(out, (uint32_t)(b->pieces.groups.count + link->field * size + i), by * values[i]);
}

static bool clear_vector(task *t, const feature_block *b, size_t terms, weighted_vector *out)
{
    for (size_t i = 0; b->first && i < out->entries.count; i++)
        if (out->entries.items[i].term < b->first)
            out->place_of.items[out->entries.items[i].term] = 0;
    out->entries.count = 0;
    return array_reserve(t, &out->scratch, terms + 1) &&
           array_reserve(t, &out->sources, terms + 1) &&
           array_reserve(t, &out->entries, b->first + terms + 1) &&
           array_extend(t, &out->place_of, b->first);
}

size_t most_entries(const feature_block *b, const term_links *links, sparse_vector counts)
{
    size_t most = counts.count + b->first - b->pieces.groups.count;
    for (size_t i = 0; has_pieces(b) && i < counts.count; i++)
        most += links->all.items[counts.entries[i].term].piece_count;
    return most;
}

bool weigh_terms(task *t, const feature_block *b, const term_links *links, sparse_vector counts,
                 weighted_vector *out)
{
    if (!clear_vector(t, b, counts.count, out))
        return false;
    if (is_one_block(b)) {
        weigh_one_block(b, links, counts, out);
        return true;
    }
    weigh_blocks(b, links, counts, out);
    count_known(links, counts, out);
    const weighted_term *end = out->scratch.items + out->scratch.count;
    for (const weighted_term *w = out->scratch.items; w < end; w++)
        if (links->id_of.items[w->term] != NO_ID)
            out->entries.items[out->entries.count++] = (matrix_entry){
                b->first + links->id_of.items[w->term], (float)(w->weight * term_share(b))};
    for (const weighted_term *w = out->scratch.items; w < end; w++)
        add_lent(b, links, *w, out);
    return true;
}

void credit_terms(const feature_block *b, const term_links *links, sparse_vector counts,
                  const weighted_vector *v, const double *by_entry, double *by_count)
{
    for (size_t i = 0, entry = 0; i < counts.count; i++)
        by_count[i] = links->id_of.items[counts.entries[i].term] == NO_ID ? 0 : by_entry[entry++];
    for (size_t i = 0; has_pieces(b) && i < v->scratch.count; i++) {
        weighted_term w = v->scratch.items[i];
        const term_link *link = &links->all.items[w.term];
        for (size_t j = link->first_piece; j < link->first_piece + link->piece_count; j++) {
            matrix_entry piece = links->pieces.items[j];
            size_t place = v->place_of.items[piece.term] - 1;
            float sum = v->entries.items[place].value;
            if (sum != 0)
                by_count[v->sources.items[i]] +=
                    by_entry[place] * (w.weight * PIECE_SHARE * piece.value / sum);
        }
    }
}

bool weigh_lent(task *t, const feature_block *b, const term_links *links, uint32_t term,
                weighted_vector *out)
{
    if (!clear_vector(t, b, 0, out))
        return false;
    add_lent(b, links, (weighted_term){term, 1 / term_share(b)}, out);
    return true;
}
