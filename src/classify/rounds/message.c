#include "classify/rounds/message.h"

#include "base/wording.h"

static const binary_kind kind = {"message", "\x89TSROUND", 1};
static const char name[] = "an input of a round";

uint64_t message_id(slice bytes)
{
    uint64_t id = 0;
    for (size_t i = bytes.size - sizeof id; i < bytes.size; i++)
        id = id << 8 | (unsigned char)bytes.data[i];
    return id;
}

binary_writer message_begin(task *t, message_type type, uint64_t answers_to)
{
    binary_writer w = binary_begin(t, &kind);
    put_text(&w, slice_of(TERMSIFT_VERSION));
    put_number(&w, type);
    put_number(&w, answers_to);
    return w;
}

bool message_open(task *t, slice bytes, message *m)
{
    binary_reader *r = &m->fields;
    if (!binary_open(t, &kind, name, bytes, r))
        return false;
    slice version = get_text(r);
    if (!r->failed && !slice_is(version, TERMSIFT_VERSION))
        return fail_data(t,
                         "%s was made by termsift %s, and this is %s; use one version throughout",
                         name, shown(version).text, TERMSIFT_VERSION);
    m->bytes = bytes;
    m->type = (message_type)get_number(r, 0, MESSAGE_TYPES - 1);
    m->answers_to = get_number(r, 0, UINT64_MAX);
    return !r->failed || message_close(t, m);
}

bool message_expect(task *t, const message *m, message_type type, uint64_t request)
{
    return (m->type == type && m->answers_to == request) ||
           fail_data(t, "%s belongs to another round or another training", name);
}

bool message_close(task *t, const message *m)
{
    return binary_close(t, &kind, name, &m->fields);
}

bool message_send(task *t, binary_writer *w, message_sink out)
{
    bool ok = binary_finish(w) && out.take(t, out.context, buffer_slice(&w->bytes));
    array_release(&w->bytes);
    return ok;
}
