/* Writes and reads count files. Their fields, in the types of base/binary.c:
 *
 *     the term settings (text/settings.c), and the number of documents
 *     the sorted terms, and for each its documents and tokens
 *     the sorted classes, and for each its documents, its number of entries, and those: the terms
 *         passed over since the last entry, documents, tokens
 *     from version 2 on, the number of spellings, and for each its term's place less that of the
 *         one before, its text and its tokens
 *
 * Spellings are sorted by term and then by bytes. The one that equals its term is left out, and has
 * the rest of the term's tokens. tests/count_format.py is a second reader. */
#include "corpus/counts.h"
#include "read/formats/format.h"

static const binary_kind kind = {"count file", COUNT_FILE_MAGIC, 2};

static bool put_class(binary_writer *w, const class_counts *class, keyed_array *order)
{
    order->count = 0;
    for (size_t i = 0; i < class->terms.count; i++)
        if (!array_push(w->task, order, (keyed){class->terms.items[i].term, i}))
            return false;
    if (!keyed_array_sort(w->task, order))
        return false;
    put_number(w, class->documents);
    put_number(w, class->terms.count);
    for (size_t i = 0, next = 0; i < class->terms.count; i++) {
        term_count count = class->terms.items[order->items[i].value];
        put_number(w, count.term - next);
        put_number(w, count.documents);
        put_number(w, count.tokens);
        next = count.term + 1;
    }
    return true;
}

bool counts_put(binary_writer *w, const counts *c)
{
    settings_put(w, &c->settings);
    put_number(w, c->documents);
    put_sorted_strings(w, &c->terms);
    for (size_t term = 0; term < strings_count(&c->terms); term++) {
        put_number(w, c->term_documents[term]);
        put_number(w, c->term_tokens[term]);
    }
    put_sorted_strings(w, &c->class_names);
    keyed_array order = {0};
    for (size_t class = 0; class < strings_count(&c->class_names); class ++)
        if (!put_class(w, &c->classes[class], &order))
            return false;
    array_release(&order);
    return spellings_put(w, &c->spellings);
}

bool count_file_save(task *t, const counts *c, output_file *file)
{
    binary_writer w = binary_begin(t, &kind);
    return counts_put(&w, c) && binary_finish(&w) && output_save(t, file, buffer_slice(&w.bytes));
}

static bool get_terms(task *t, binary_reader *r, counts *c)
{
    if (!get_sorted_strings(t, r, &c->terms) ||
        !NEW(t, c->term_documents, strings_count(&c->terms)) ||
        !NEW(t, c->term_tokens, strings_count(&c->terms)))
        return false;
    uint64_t tokens_left = UINT64_MAX;
    for (size_t term = 0; term < strings_count(&c->terms) && !r->failed; term++) {
        c->term_documents[term] = (uint32_t)get_number(r, 1, c->documents);
        c->term_tokens[term] = get_number(r, c->term_documents[term], tokens_left);
        tokens_left -= c->term_tokens[term];
    }
    return true;
}

/* The ranges ensure that no cell of a 2x2 table is negative, nor the tokens outside the class. */
static bool get_class(task *t, binary_reader *r, const counts *c, class_counts *class)
{
    size_t terms = strings_count(&c->terms);
    class->documents = get_number(r, 1, c->documents);
    uint64_t rest = c->documents - class->documents;
    size_t length = get_length(r, terms);
    if (!array_reserve(t, &class->terms, length))
        return false;
    for (size_t next = 0; class->terms.count < length && !r->failed;) {
        size_t term = next + get_number(r, 0, terms - next - (length - class->terms.count));
        uint64_t overall = c->term_documents[term];
        uint64_t documents =
            get_number(r, overall > rest ? overall - rest : 1, MIN(overall, class->documents));
        uint64_t tokens = get_number(r, documents, c->term_tokens[term] - (overall - documents));
        class->terms.items[class->terms.count++] =
            (term_count){(uint32_t)term, (uint32_t)documents, tokens};
        next = term + 1;
    }
    return true;
}

/* A term that is in more documents than lie outside a class must be listed for that class. */
static bool check_absent_terms(task *t, binary_reader *r, const counts *c)
{
    keyed_array by_documents = {0};
    size_t terms = strings_count(&c->terms);
    for (size_t term = 0; term < terms; term++)
        if (!array_push(t, &by_documents, (keyed){c->term_documents[term], 0}))
            return false;
    if (!keyed_array_sort(t, &by_documents))
        return false;
    for (size_t i = 0; i < strings_count(&c->class_names) && !r->failed; i++) {
        const class_counts *class = &c->classes[i];
        uint64_t rest = c->documents - class->documents;
        size_t listed = 0;
        for (size_t j = 0; j < class->terms.count; j++)
            listed += c->term_documents[class->terms.items[j].term] > rest;
        r->failed |= listed < terms && by_documents.items[terms - listed - 1].key > rest;
    }
    array_release(&by_documents);
    return true;
}

bool counts_get(task *t, binary_reader *r, uint64_t least_documents, counts *c)
{
    *c = (counts){0};
    if (!settings_get(t, r, &c->settings))
        return false;
    c->documents = get_number(r, least_documents, MOST_DOCUMENTS);
    if (!get_terms(t, r, c) || !get_sorted_strings(t, r, &c->class_names))
        return false;
    size_t classes = strings_count(&c->class_names);
    r->failed |= classes > MOST_CLASSES;
    if (!r->failed && !NEW(t, c->classes, classes))
        return false;
    for (size_t class = 0; class < classes && !r->failed; class ++)
        if (!get_class(t, r, c, &c->classes[class]))
            return false;
    return check_absent_terms(t, r, c) &&
           (r->version == 1 ||
            spellings_get(t, r, c->term_tokens, strings_count(&c->terms), &c->spellings));
}

bool count_file_parse(task *t, const char *path, slice bytes, counts *c)
{
    binary_reader r;
    return binary_open(t, &kind, path, bytes, &r) && counts_get(t, &r, 1, c) &&
           binary_close(t, &kind, path, &r);
}
