#include "corpus/matrix.h"

#include "base/threads.h"
#include "features/block.h"
#include "read/labels.h"
#include "read/sink.h"

#include <stdlib.h>

/* The rows of one batch. Their entries, classes and names follow them in the same allocation. */
typedef struct row_batch {
    uint64_t sequence, records;
    size_t part;
    matrix_row *rows;
    size_t row_count;
} row_batch;

typedef struct collector {
    analyzer analyzer;
    id_array tokens; /* by term, within one document */
    id_array is_term;
    ARRAY(row_batch) batches;
    string_list sorted_terms;
    uint32_t *new_ids;

    /* The batch in hand. Its rows have sizes, but no addresses yet. */
    ARRAY(matrix_row) rows;
    ARRAY(matrix_entry) entries;
    id_array classes;
    buffer texts;
} collector;

static bool take_document(task *t, collector *c, const document *d, text_faults *faults)
{
    if (!analyze(t, &c->analyzer, d, faults))
        return false;
    size_t words = strings_count(&c->analyzer.vocabulary.terms);
    if (!array_extend(t, &c->tokens, words) || !array_extend(t, &c->is_term, words) ||
        !array_reserve(t, &c->entries, c->entries.count + MIN(c->analyzer.terms.count, words) + 1))
        return false;
    matrix_entry *entries = c->entries.items + c->entries.count;
    size_t count = count_terms(&c->analyzer, c->tokens.items, entries);
    for (size_t i = 0; i < count; i++)
        c->is_term.items[entries[i].term] = true;
    c->entries.count += count;
    for (size_t i = 0; i < d->class_count; i++)
        if (!array_push(t, &c->classes, d->classes[i]))
            return false;
    matrix_row row = {.entry_count = (uint32_t)count,
                      .class_count = (uint32_t)d->class_count,
                      .attributes = d->attributes};
    return buffer_append(t, &c->texts, d->attributes.name) &&
           buffer_append(t, &c->texts, d->attributes.kept) && array_push(t, &c->rows, row);
}

/* Returns the copy, and moves `to` past it. */
static void *place(char **to, const void *from, size_t size)
{
    void *copy = *to;
    if (size)
        *to = mempcpy(*to, from, size);
    return copy;
}

static bool end_batch(task *t, collector *c, uint64_t sequence, uint64_t records)
{
    size_t sizes[] = {c->rows.count * sizeof(matrix_row), c->entries.count * sizeof(matrix_entry),
                      c->classes.count * sizeof(uint32_t), c->texts.count};
    char *memory = allocate(t, sizes[0] + sizes[1] + sizes[2] + sizes[3], 1);
    if (!memory)
        return false;
    row_batch rows = {sequence, records, 0, place(&memory, c->rows.items, sizes[0]), c->rows.count};
    matrix_entry *entries = place(&memory, c->entries.items, sizes[1]);
    uint32_t *classes = place(&memory, c->classes.items, sizes[2]);
    const char *texts = place(&memory, c->texts.items, sizes[3]);
    for (matrix_row *row = rows.rows; row < rows.rows + rows.row_count; row++) {
        row->entries = entries;
        row->classes = classes;
        row->attributes.name.data = texts;
        row->attributes.kept.data = texts + row->attributes.name.size;
        entries += row->entry_count;
        classes += row->class_count;
        texts = slice_end(row->attributes.kept);
    }
    c->rows.count = c->entries.count = c->classes.count = c->texts.count = 0;
    return array_push(t, &c->batches, rows);
}

static bool finish_collector(task *t, collector *c)
{
    string_list *words = &c->analyzer.vocabulary.terms;
    analyzer_finish(&c->analyzer);
    if (!array_extend(t, &c->is_term, strings_count(words)) ||
        !strings_sorted_copy(t, words, c->is_term.items, &c->sorted_terms, &c->new_ids))
        return false;
    strings_release(words);
    array_release(&c->tokens);
    array_release(&c->is_term);
    array_release(&c->entries);
    return true;
}

/* One thread's part of the reading: a collector for each matrix. */
typedef struct collectors {
    const matrix *matrices;
    size_t count;
    collector *of;
} collectors;

static void close_part(void *part)
{
    const collectors *all = part;
    for (size_t i = 0; i < all->count; i++)
        analyzer_finish(&all->of[i].analyzer);
}

static void *open_part(task *t, void *context)
{
    collectors *all;
    if (!NEW(t, all, 1))
        return NULL;
    *all = *(const collectors *)context;
    if (!NEW(t, all->of, all->count))
        return NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < all->count; i++)
        ok = analyzer_init(t, &all->of[i].analyzer, &all->matrices[i].settings);
    if (!ok)
        close_part(all);
    return ok ? all : NULL;
}

static bool take_for_all(task *t, void *part, const document *d, text_faults *faults)
{
    const collectors *all = part;
    for (size_t i = 0; i < all->count; i++)
        if (!take_document(t, &all->of[i], d, i ? &(text_faults){0} : faults))
            return false;
    return true;
}

static bool end_batch_for_all(task *t, void *part, uint64_t sequence, uint64_t records)
{
    const collectors *all = part;
    for (size_t i = 0; i < all->count; i++)
        if (!end_batch(t, &all->of[i], sequence, records))
            return false;
    return true;
}

static bool finish_part(task *t, void *part)
{
    const collectors *all = part;
    for (size_t i = 0; i < all->count; i++)
        if (!finish_collector(t, &all->of[i]))
            return false;
    return true;
}

typedef struct assembly {
    size_t which; /* of the matrices */
    const reading *reading;
    ARRAY(row_batch) batches;
    uint32_t **merged_ids; /* by part */
    uint32_t *class_ids;   /* from the reading's to the matrix's */
} assembly;

static collector *collector_of(const assembly *a, size_t part)
{
    return &((collectors *)a->reading->parts.items[part])->of[a->which];
}

static int by_sequence(const void *a, const void *b)
{
    return ((const row_batch *)a)->sequence < ((const row_batch *)b)->sequence ? -1 : 1;
}

static int by_id(const void *a, const void *b)
{
    return *(const uint32_t *)a < *(const uint32_t *)b ? -1 : 1;
}

static bool renumber_batch(void *context, task *t, size_t worker, size_t index)
{
    (void)t;
    (void)worker;
    const assembly *a = context;
    const row_batch *rows = &a->batches.items[index];
    const uint32_t *sorted_ids = collector_of(a, rows->part)->new_ids;
    const uint32_t *merged_ids = a->merged_ids[rows->part];
    for (matrix_row *row = rows->rows; row < rows->rows + rows->row_count; row++) {
        for (size_t i = 0; i < row->entry_count; i++)
            row->entries[i].term = merged_ids[sorted_ids[row->entries[i].term]];
        for (size_t i = 0; i < row->class_count; i++)
            row->classes[i] = a->class_ids[a->reading->class_order[row->classes[i]]];
        qsort(row->classes, row->class_count, sizeof *row->classes, by_id);
    }
    return true;
}

static bool merge_parts(task *t, assembly *a, matrix *m)
{
    size_t parts = a->reading->parts.count;
    const string_list **lists;
    if (!NEW(t, lists, parts) || !NEW(t, a->merged_ids, parts))
        return false;
    for (size_t p = 0; p < parts; p++) {
        collector *c = collector_of(a, p);
        lists[p] = &c->sorted_terms;
        m->dropped |= c->analyzer.dropped;
        for (size_t i = 0; i < c->batches.count; i++) {
            c->batches.items[i].part = p;
            if (!array_push(t, &a->batches, c->batches.items[i]))
                return false;
        }
    }
    if (a->batches.count)
        qsort(a->batches.items, a->batches.count, sizeof *a->batches.items, by_sequence);
    return strings_merge(t, lists, parts, &m->terms, a->merged_ids);
}

/* A label may have been met only in a row that was then skipped. */
static bool keep_used_classes(task *t, assembly *a, matrix *m)
{
    uint32_t *is_used;
    if (!NEW(t, is_used, strings_count(&a->reading->class_names)))
        return false;
    for (size_t b = 0; b < a->batches.count; b++)
        for (size_t r = 0; r < a->batches.items[b].row_count; r++) {
            const matrix_row *row = &a->batches.items[b].rows[r];
            for (size_t i = 0; i < row->class_count; i++)
                is_used[a->reading->class_order[row->classes[i]]] = true;
        }
    return strings_sorted_copy(t, &a->reading->class_names, is_used, &m->class_names,
                               &a->class_ids);
}

static bool assemble(task *t, const reading *r, size_t which, matrix *m)
{
    m->settings.is_vectors = r->seen.has_vectors;
    assembly a = {.which = which, .reading = r};
    if (!merge_parts(t, &a, m) || !keep_used_classes(t, &a, m) ||
        !parallel_for(t, NULL, a.batches.count, renumber_batch, &a) ||
        !array_reserve(t, &m->rows, r->documents))
        return false;
    for (size_t b = 0, earlier = 0; b < a.batches.count; earlier += a.batches.items[b++].records)
        for (size_t i = 0; i < a.batches.items[b].row_count; i++) {
            m->rows.items[m->rows.count] = a.batches.items[b].rows[i];
            m->rows.items[m->rows.count++].attributes.record += earlier;
        }
    for (size_t p = 0; p < r->parts.count; p++) {
        collector *c = collector_of(&a, p);
        strings_release(&c->sorted_terms);
        release(c->new_ids);
        release(a.merged_ids[p]);
    }
    return true;
}

bool matrices_read(task *t, const input *in, label_use labels, matrix *matrices, size_t count)
{
    reading r;
    sink s = {.context = &(collectors){matrices, count, NULL},
              .open_part = open_part,
              .take = take_for_all,
              .end_batch = end_batch_for_all,
              .finish_part = finish_part,
              .close_part = close_part,
              .labels = labels};
    if (!read_documents(t, in, &s, &r) || !refuse_count_files(t, &r))
        return false;
    if (!r.documents)
        return fail_without_documents(t, &r);
    size_t terms = 0;
    for (size_t i = 0; i < count; terms += strings_count(&matrices[i++].terms))
        if (!assemble(t, &r, i, &matrices[i]))
            return false;
    return labels_check(t, &matrices->class_names) &&
           report_reading(t, &r, r.documents, strings_count(&matrices->class_names), terms);
}

bool matrix_part(task *t, const matrix *m, const id_array *rows, matrix *part)
{
    *part = (matrix){.settings = m->settings,
                     .terms = m->terms,
                     .class_names = m->class_names,
                     .dropped = m->dropped};
    if (!array_reserve(t, &part->rows, rows->count + 1))
        return false;
    for (size_t i = 0; i < rows->count; i++)
        part->rows.items[part->rows.count++] = m->rows.items[rows->items[i]];
    return true;
}
