#include "corpus/matrix.h"

#include "base/threads.h"
#include "read/labels.h"
#include "read/sink.h"
#include "text/analyzer.h"

#include <stdlib.h>

/* The rows of one batch. Their entries, classes and names follow them in the same allocation. */
typedef struct row_block {
    uint64_t sequence, records;
    size_t part;
    matrix_row *rows;
    size_t row_count;
} row_block;

typedef struct collector {
    analyzer analyzer;
    id_array tokens; /* by term, within one document */
    id_array is_term;
    ARRAY(row_block) blocks;
    string_list sorted_terms;
    uint32_t *new_ids;

    /* The batch in hand. Its rows have sizes, but no addresses yet. */
    ARRAY(matrix_row) rows;
    ARRAY(matrix_entry) entries;
    id_array classes;
    buffer texts;
} collector;

static void *open_collector(task *t, void *settings)
{
    collector *c;
    if (!NEW(t, c, 1))
        return NULL;
    if (analyzer_init(t, &c->analyzer, settings))
        return c;
    analyzer_finish(&c->analyzer);
    return NULL;
}

static void close_collector(void *part)
{
    analyzer_finish(&((collector *)part)->analyzer);
}

size_t count_terms(const id_array *terms, const document *d, uint32_t *tokens,
                   matrix_entry *entries)
{
    const uint32_t *ids = terms->items;
    size_t count = 0;
    for (size_t i = 0, end = terms->count; i < end; i++) {
        __builtin_prefetch(&tokens[ids[MIN(i + 48, end - 1)]]);
        entries[count].term = ids[i];
        count += !tokens[ids[i]]++;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t term = entries[i].term;
        entries[i].value = d->is_vector ? (float)d->features[i].value : (float)tokens[term];
        tokens[term] = 0;
    }
    return count;
}

static bool take_document(task *t, void *part, const document *d, text_faults *faults)
{
    collector *c = part;
    if (!analyze(t, &c->analyzer, d, faults))
        return false;
    size_t words = strings_count(&c->analyzer.vocabulary.terms);
    if (!array_extend(t, &c->tokens, words) || !array_extend(t, &c->is_term, words) ||
        !array_reserve(t, &c->entries, c->entries.count + MIN(c->analyzer.terms.count, words) + 1))
        return false;
    matrix_entry *entries = c->entries.items + c->entries.count;
    size_t count = count_terms(&c->analyzer.terms, d, c->tokens.items, entries);
    for (size_t i = 0; i < count; i++)
        c->is_term.items[entries[i].term] = true;
    c->entries.count += count;
    for (size_t i = 0; i < d->class_count; i++)
        if (!array_push(t, &c->classes, d->classes[i]))
            return false;
    matrix_row row = {.entry_count = (uint32_t)count,
                      .class_count = (uint32_t)d->class_count,
                      .name.size = d->name.size,
                      .kept.size = d->kept.size,
                      .record = d->record + 1,
                      .is_unlabelled = !d->is_labelled};
    return buffer_append(t, &c->texts, d->name) && buffer_append(t, &c->texts, d->kept) &&
           array_push(t, &c->rows, row);
}

/* Returns the copy, and moves `to` past it. */
static void *place(char **to, const void *from, size_t size)
{
    void *copy = *to;
    if (size)
        *to = mempcpy(*to, from, size);
    return copy;
}

static bool end_batch(task *t, void *part, uint64_t sequence, uint64_t records)
{
    collector *c = part;
    size_t sizes[] = {c->rows.count * sizeof(matrix_row), c->entries.count * sizeof(matrix_entry),
                      c->classes.count * sizeof(uint32_t), c->texts.count};
    char *memory = allocate(t, sizes[0] + sizes[1] + sizes[2] + sizes[3], 1);
    if (!memory)
        return false;
    row_block block = {sequence, records, 0, place(&memory, c->rows.items, sizes[0]),
                       c->rows.count};
    matrix_entry *entries = place(&memory, c->entries.items, sizes[1]);
    uint32_t *classes = place(&memory, c->classes.items, sizes[2]);
    const char *texts = place(&memory, c->texts.items, sizes[3]);
    for (matrix_row *row = block.rows; row < block.rows + block.row_count; row++) {
        row->entries = entries;
        row->classes = classes;
        row->name.data = texts;
        row->kept.data = texts + row->name.size;
        entries += row->entry_count;
        classes += row->class_count;
        texts = slice_end(row->kept);
    }
    c->rows.count = c->entries.count = c->classes.count = c->texts.count = 0;
    return array_push(t, &c->blocks, block);
}

static bool finish_collector(task *t, void *part)
{
    collector *c = part;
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

typedef struct assembly {
    const reading *reading;
    ARRAY(row_block) blocks;
    uint32_t **merged_ids; /* by part */
    uint32_t *class_ids;   /* from the reading's to the matrix's */
} assembly;

static int by_sequence(const void *a, const void *b)
{
    return ((const row_block *)a)->sequence < ((const row_block *)b)->sequence ? -1 : 1;
}

static int by_id(const void *a, const void *b)
{
    return *(const uint32_t *)a < *(const uint32_t *)b ? -1 : 1;
}

static bool renumber_block(void *context, task *t, size_t worker, size_t index)
{
    (void)t;
    (void)worker;
    const assembly *a = context;
    const row_block *block = &a->blocks.items[index];
    const uint32_t *sorted_ids = ((collector *)a->reading->parts.items[block->part])->new_ids;
    const uint32_t *merged_ids = a->merged_ids[block->part];
    for (matrix_row *row = block->rows; row < block->rows + block->row_count; row++) {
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
        collector *c = a->reading->parts.items[p];
        lists[p] = &c->sorted_terms;
        m->dropped |= c->analyzer.dropped;
        for (size_t i = 0; i < c->blocks.count; i++) {
            c->blocks.items[i].part = p;
            if (!array_push(t, &a->blocks, c->blocks.items[i]))
                return false;
        }
    }
    if (a->blocks.count)
        qsort(a->blocks.items, a->blocks.count, sizeof *a->blocks.items, by_sequence);
    return strings_merge(t, lists, parts, &m->terms, a->merged_ids);
}

/* A label may have been met only in a row that was then skipped. */
static bool keep_used_classes(task *t, assembly *a, matrix *m)
{
    uint32_t *is_used;
    if (!NEW(t, is_used, strings_count(&a->reading->class_names)))
        return false;
    for (size_t b = 0; b < a->blocks.count; b++)
        for (size_t r = 0; r < a->blocks.items[b].row_count; r++) {
            const matrix_row *row = &a->blocks.items[b].rows[r];
            for (size_t i = 0; i < row->class_count; i++)
                is_used[a->reading->class_order[row->classes[i]]] = true;
        }
    return strings_sorted_copy(t, &a->reading->class_names, is_used, &m->class_names,
                               &a->class_ids);
}

static bool assemble(task *t, const reading *r, matrix *m)
{
    assembly a = {.reading = r};
    if (!merge_parts(t, &a, m) || !keep_used_classes(t, &a, m) ||
        !parallel_for(t, NULL, a.blocks.count, renumber_block, &a) ||
        !array_reserve(t, &m->rows, r->documents))
        return false;
    for (size_t b = 0, earlier = 0; b < a.blocks.count; earlier += a.blocks.items[b++].records)
        for (size_t i = 0; i < a.blocks.items[b].row_count; i++) {
            m->rows.items[m->rows.count] = a.blocks.items[b].rows[i];
            m->rows.items[m->rows.count++].record += earlier;
        }
    for (size_t p = 0; p < r->parts.count; p++) {
        collector *c = r->parts.items[p];
        strings_release(&c->sorted_terms);
        release(c->new_ids);
        release(a.merged_ids[p]);
    }
    return true;
}

bool matrix_read(task *t, const termsift_data *data, const text_settings *settings, matrix *m)
{
    return matrix_read_with(t, data, settings, LABELS_NEEDED, m);
}

bool matrix_read_with(task *t, const termsift_data *data, const text_settings *settings,
                      label_use labels, matrix *m)
{
    *m = (matrix){.settings = *settings};
    reading r;
    sink s = {.context = (void *)settings,
              .open_part = open_collector,
              .take = take_document,
              .end_batch = end_batch,
              .finish_part = finish_collector,
              .close_part = close_collector,
              .labels = labels};
    if (!read_documents(t, data, &s, &r) || !refuse_count_files(t, &r))
        return false;
    if (!r.documents)
        return fail_without_documents(t, &r);
    m->settings.is_vectors = r.seen.has_vectors;
    return assemble(t, &r, m) && labels_check(t, &m->class_names) &&
           report_reading(t, &r, r.documents, strings_count(&m->class_names),
                          strings_count(&m->terms));
}
