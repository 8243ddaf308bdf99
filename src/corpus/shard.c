#include "corpus/shard.h"

#include "base/random.h"
#include "read/sink.h"

size_t shard_of_term(slice term, size_t shard_count)
{
    /* A seed of its own, so that shards do not follow the `random` score or any hash table. */
    return hash_bytes(term, 0x7368617264) % shard_count;
}

bool counts_partition(task *t, const counts *c, const uint32_t *part_of, counts *parts,
                      size_t count)
{
    size_t terms = strings_count(&c->terms);
    size_t classes = strings_count(&c->class_names);
    uint32_t *new_ids;
    if (!NEW(t, new_ids, terms))
        return false;
    for (size_t term = 0; term < terms; term++) {
        if (part_of[term] == NO_ID)
            continue;
        new_ids[term] = (uint32_t)strings_count(&parts[part_of[term]].terms);
        if (!strings_add(t, &parts[part_of[term]].terms, strings_at(&c->terms, term)))
            return false;
    }
    for (counts *part = parts; part < parts + count; part++) {
        *part = (counts){.settings = c->settings,
                         .documents = c->documents,
                         .terms = part->terms,
                         .class_names = c->class_names,
                         .keeps_spellings = c->keeps_spellings,
                         .dropped = c->dropped};
        if (!NEW(t, part->classes, classes) ||
            !NEW(t, part->term_documents, strings_count(&part->terms)) ||
            !NEW(t, part->term_tokens, strings_count(&part->terms)))
            return false;
        for (size_t i = 0; i < classes; i++)
            part->classes[i].documents = c->classes[i].documents;
    }
    for (size_t term = 0; term < terms; term++)
        if (part_of[term] != NO_ID) {
            parts[part_of[term]].term_documents[new_ids[term]] = c->term_documents[term];
            parts[part_of[term]].term_tokens[new_ids[term]] = c->term_tokens[term];
        }
    for (size_t i = 0; i < classes; i++)
        for (size_t j = 0; j < c->classes[i].terms.count; j++) {
            term_count entry = c->classes[i].terms.items[j];
            uint32_t part = part_of[entry.term];
            entry.term = new_ids[entry.term];
            if (part != NO_ID && !array_push(t, &parts[part].classes[i].terms, entry))
                return false;
        }
    for (size_t i = 0; i < c->spellings.counts.count; i++) {
        spelling_count entry = c->spellings.counts.items[i];
        uint32_t part = part_of[entry.term];
        entry.term = new_ids[entry.term];
        if (part != NO_ID &&
            !spellings_add(t, &parts[part].spellings, strings_at(&c->spellings.texts, i), entry))
            return false;
    }
    release(new_ids);
    return true;
}

static uint64_t total_tokens(const counts *c)
{
    uint64_t tokens = 0;
    for (size_t term = 0; term < strings_count(&c->terms); term++)
        tokens += c->term_tokens[term];
    return tokens;
}

bool shard_totals_fit(const shard *s)
{
    uint64_t own = total_tokens(&s->counts);
    bool fit = own <= s->whole.tokens;
    for (size_t i = 0; i < strings_count(&s->counts.class_names) && fit; i++) {
        uint64_t in_class = total_class_tokens(&s->counts.classes[i]);
        fit = in_class <= s->whole.class_tokens[i] &&
              s->whole.class_tokens[i] - in_class <= s->whole.tokens - own;
    }
    return fit;
}

bool shards_split(task *t, const counts *c, const notes *n, size_t shard_count, shard **shards)
{
    size_t classes = strings_count(&c->class_names);
    whole_corpus whole = {.tokens = total_tokens(c)};
    uint32_t *part_of;
    counts *parts;
    if (!NEW(t, *shards, shard_count) || !NEW(t, parts, shard_count) ||
        !NEW(t, part_of, strings_count(&c->terms)) || !NEW(t, whole.class_tokens, classes))
        return false;
    for (size_t i = 0; i < classes; i++)
        whole.class_tokens[i] = total_class_tokens(&c->classes[i]);
    for (size_t term = 0; term < strings_count(&c->terms); term++)
        part_of[term] = (uint32_t)shard_of_term(strings_at(&c->terms, term), shard_count);
    if (!counts_partition(t, c, part_of, parts, shard_count))
        return false;
    for (size_t i = 0; i < shard_count; i++)
        (*shards)[i] =
            (shard){.index = i, .shard_count = shard_count, .counts = parts[i], .whole = whole};
    (*shards)->notes = *n;
    return true;
}

bool shard_report(task *t, const input *in, const shard *all)
{
    const counts *c = &all->counts;
    reading r = {.notes = all->notes};
    notes_report(t, &r.notes, in->settings.encoding);
    if (in->settings.choice && !choice_report(t, in->settings.choice, &r.notes.choice))
        return false;
    if (!c->documents)
        return r.notes.of[NOTE_NO_LABEL].count && !r.notes.choice.left_out
                   ? fail_data(t, "there are no labels: none of the rows has one")
                   : fail_without_documents(t, &r);
    for (size_t i = 0; i < strings_count(&c->class_names); i++)
        r.labels += c->classes[i].documents;
    if (!check_labels_read(t, in, &r, &c->class_names))
        return false;
    notify(t, "read %s: %s, %s, %s", counted(all->shard_count, "shard").text,
           counted(c->documents, "document").text,
           counted(strings_count(&c->class_names), "class").text,
           counted(strings_count(&c->terms) + all->omitted_terms, "term").text);
    return true;
}

bool histogram_compact(task *t, table_histogram *histogram)
{
    size_t count = histogram->count;
    const table_bin *bins = histogram->items;
    table_histogram sums = {0};
    keyed *order;
    if (!NEW(t, order, 2 * count))
        return false;
    for (size_t i = 0; i < count; i++)
        order[i] = (keyed){bins[i].in_class, i};
    sort_keyed(order, order + count, count);
    for (size_t i = 0; i < count; i++)
        order[i].key = bins[order[i].value].frequency;
    sort_keyed(order, order + count, count);
    for (size_t i = 0; i < count; i++) {
        table_bin bin = bins[order[i].value];
        if (i && bin.frequency == order[i - 1].key &&
            bin.in_class == bins[order[i - 1].value].in_class)
            sums.items[sums.count - 1].terms += bin.terms;
        else if (!array_push(t, &sums, bin))
            return false;
    }
    release(order);
    array_release(histogram);
    *histogram = sums;
    return true;
}
