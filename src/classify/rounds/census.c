#include "classify/rounds/census.h"

#include "corpus/matrix.h"
#include "read/sink.h"

binary_writer count_request(task *t, const text_settings *s)
{
    binary_writer w = message_begin(t, MESSAGE_COUNT, 0);
    put_number(&w, s->ngrams);
    put_number(&w, s->has_marks);
    put_list(&w, &s->fields);
    return w;
}

static bool get_request(task *t, message *m, text_settings *s)
{
    binary_reader *r = &m->fields;
    s->ngrams = get_number(r, 1, MOST_NGRAM_WORDS);
    s->has_marks = get_number(r, 0, 1) && s->tokenizer == TOKENIZER_WORDS;
    if (!get_list(t, r, MOST_FIELDS, &s->fields))
        return false;
    for (size_t i = 0; i < strings_count(&s->fields); i++)
        r->failed |= !is_field_name(strings_at(&s->fields, i));
    return message_close(t, m);
}

static bool take_census(task *t, const input *in, matrix *m, census *own)
{
    reading r = {0};
    counts c;
    shard *all;
    if (in->data && !matrix_read_part(t, in, &r, m))
        return false;
    if (m->settings.is_vectors)
        return fail_data(t, "training in rounds needs text, and this input is svmlight vectors");
    if (!matrix_counts(t, m, &c))
        return false;
    c.keeps_spellings = keeps_spellings(&in->settings.hierarchy);
    if (!shards_split(t, &c, &r.notes, 1, &all))
        return false;
    *own = (census){.shard = *all, .columns = m->columns};
    for (size_t i = 0; i < m->rows.count; i++)
        own->is_multilabel |= m->rows.items[i].class_count != 1;
    return true;
}

bool census_get(task *t, message *m, uint64_t request, census *c)
{
    binary_reader *r = &m->fields;
    *c = (census){.is_multilabel = get_number(r, 0, 1)};
    if (!message_expect(t, m, MESSAGE_CENSUS, request) ||
        !get_list(t, r, UINT32_MAX, &c->columns.text) ||
        !get_list(t, r, UINT32_MAX, &c->columns.label))
        return false;
    slice bytes = get_bytes(r, SIZE_MAX);
    if (!message_close(t, m) || !shard_parse(t, "a census", bytes, &c->shard))
        return false;
    r->failed |= c->shard.shard_count != 1 || c->shard.request;
    r->failed |= c->shard.counts.settings.is_vectors;
    return message_close(t, m);
}

bool answer_count(task *t, message *request, const input *in, const text_request *terms,
                  message *answers, size_t count, message_sink out)
{
    uint64_t id = message_id(request->bytes);
    matrix m = {0};
    census sum;
    shard *parts;
    if (!settings_make_silently(t, terms, &m.settings) || !get_request(t, request, &m.settings) ||
        !take_census(t, in, &m, &sum) || !NEW(t, parts, count + 1))
        return false;
    parts[count] = sum.shard;
    for (size_t i = 0; i < count; i++) {
        census other;
        if (!census_get(t, &answers[i], id, &other))
            return false;
        parts[i] = other.shard;
        sum.is_multilabel |= other.is_multilabel;
        if (other.shard.counts.documents)
            sum.columns = other.columns;
    }
    buffer bytes;
    if (!shards_merge(t, parts, count + 1, &sum.shard) || !shard_write(t, &sum.shard, &bytes))
        return false;
    binary_writer w = message_begin(t, MESSAGE_CENSUS, id);
    put_number(&w, sum.is_multilabel);
    put_list(&w, &sum.columns.text);
    put_list(&w, &sum.columns.label);
    put_text(&w, buffer_slice(&bytes));
    return message_send(t, &w, out);
}
