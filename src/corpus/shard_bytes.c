/* Serialises shards. Only the same version of termsift reads them, so the layout may change. */
#include "corpus/shard.h"

static const binary_kind kind = {"shard", "\x89TSSHARD", 2};

static void put_histogram(binary_writer *w, const table_histogram *histogram)
{
    put_number(w, histogram->count);
    for (uint64_t i = 0, previous = 0; i < histogram->count; i++) {
        table_bin bin = histogram->items[i];
        put_number(w, bin.frequency - previous);
        put_number(w, bin.in_class);
        put_number(w, bin.terms);
        previous = bin.frequency;
    }
}

bool shard_write(task *t, const shard *s, buffer *bytes)
{
    size_t classes = strings_count(&s->counts.class_names);
    binary_writer w = binary_begin(t, &kind);
    put_text(&w, slice_of(TERMSIFT_VERSION));
    put_number(&w, s->shard_count);
    put_number(&w, s->index);
    put_number(&w, s->request);
    put_number(&w, s->omitted_terms);
    for (size_t i = 0; i < NOTE_KINDS; i++)
        put_number(&w, s->notes.of[i].count);
    put_number(&w, s->notes.html_checks);
    put_number(&w, s->notes.html_found);
    put_number(&w, s->notes.filtered_rows);
    if (!counts_put(&w, &s->counts))
        return false;
    put_number(&w, s->counts.dropped);
    put_number(&w, s->counts.keeps_spellings);
    put_number(&w, s->whole.tokens);
    for (size_t i = 0; i < classes; i++)
        put_number(&w, s->whole.class_tokens[i]);
    if (s->request)
        put_histogram(&w, &s->whole.bands);
    for (size_t i = 0; i < classes && s->request; i++)
        put_histogram(&w, &s->whole.tables[i]);
    choice_tally_put(&w, &s->notes.choice);
    bool ok = binary_finish(&w);
    *bytes = w.bytes;
    return ok;
}

/* No term is in more documents than it has tokens, so `tokens` bounds a frequency in either unit.
 */
static bool get_histogram(task *t, binary_reader *r, uint64_t tokens, bool is_of_class,
                          table_histogram *histogram)
{
    size_t length = get_length(r, SIZE_MAX);
    if (!array_reserve(t, histogram, length))
        return false;
    for (table_bin last = {0}; histogram->count < length && !r->failed;) {
        table_bin bin = {last.frequency + get_number(r, 0, tokens - last.frequency), 0, 0};
        bin.in_class = is_of_class ? get_number(r, 1, bin.frequency) : get_number(r, 0, 0);
        bin.terms = get_number(r, 1, INT32_MAX);
        r->failed |= bin.frequency == last.frequency && bin.in_class <= last.in_class;
        histogram->items[histogram->count++] = last = bin;
    }
    return true;
}

/* A class cannot have more terms of a given frequency than the whole corpus has. */
static bool is_within(const table_histogram *tables, const table_histogram *bands)
{
    size_t next = 0;
    for (size_t i = 0; i < bands->count; i++) {
        uint64_t terms = 0;
        while (next < tables->count && tables->items[next].frequency == bands->items[i].frequency)
            terms += tables->items[next++].terms;
        if (terms > bands->items[i].terms)
            return false;
    }
    return next == tables->count;
}

static bool get_whole(task *t, binary_reader *r, shard *s)
{
    const counts *c = &s->counts;
    whole_corpus *whole = &s->whole;
    size_t classes = strings_count(&c->class_names);
    if (!NEW(t, whole->class_tokens, classes) || !NEW(t, whole->tables, s->request ? classes : 0))
        return false;
    whole->tokens = get_number(r, 0, UINT64_MAX);
    for (size_t i = 0; i < classes; i++)
        whole->class_tokens[i] = get_number(r, 0, whole->tokens);
    r->failed = r->failed || !shard_totals_fit(s);
    if (s->request && !get_histogram(t, r, whole->tokens, false, &whole->bands))
        return false;
    for (size_t i = 0; i < classes && s->request && !r->failed; i++) {
        if (!get_histogram(t, r, whole->tokens, true, &whole->tables[i]))
            return false;
        r->failed |= !is_within(&whole->tables[i], &whole->bands);
    }
    return true;
}

bool shard_parse(task *t, const char *name, slice bytes, shard *s)
{
    binary_reader r;
    if (!binary_open(t, &kind, name, bytes, &r))
        return false;
    slice version = get_text(&r);
    if (!r.failed && !slice_equal(version, slice_of(TERMSIFT_VERSION)))
        return fail_data(t,
                         "%s was made by termsift %s, and this is %s; use one version throughout",
                         name, shown(version).text, TERMSIFT_VERSION);
    *s = (shard){.shard_count = get_number(&r, 1, MOST_SHARDS)};
    s->index = get_number(&r, 0, s->shard_count - 1);
    s->request = get_number(&r, 0, UINT64_MAX);
    s->omitted_terms = get_number(&r, 0, s->request ? INT32_MAX : 0);
    for (size_t i = 0; i < NOTE_KINDS; i++)
        s->notes.of[i].count = get_number(&r, 0, UINT64_MAX);
    s->notes.html_checks = get_number(&r, 0, UINT64_MAX);
    s->notes.html_found = get_number(&r, 0, UINT64_MAX);
    s->notes.filtered_rows = get_number(&r, 0, UINT64_MAX);
    if (!counts_get(t, &r, 0, &s->counts))
        return false;
    s->counts.dropped = (unsigned)get_number(&r, 0, UINT32_MAX);
    s->counts.keeps_spellings = get_number(&r, 0, 1);
    for (size_t term = 0; term < strings_count(&s->counts.terms) && !r.failed; term++)
        r.failed = shard_of_term(strings_at(&s->counts.terms, term), s->shard_count) != s->index;
    if (!r.failed && !get_whole(t, &r, s))
        return false;
    choice_tally_get(&r, &s->notes.choice);
    return binary_close(t, &kind, name, &r);
}
