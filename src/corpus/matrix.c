#include "corpus/matrix.h"

#include "base/arena.h"
#include "base/threads.h"
#include "features/block.h"
#include "read/sink.h"

#include <stdlib.h>

/* The rows of one batch. Their entries, classes and names follow them in the same allocation. */
typedef struct row_batch {
    uint64_t sequence, records;
    size_t part;
    matrix_row *rows;
    size_t row_count;
    uint64_t earlier_rows, earlier_records; /* in the batches before it */
} row_batch;

enum { ROWS_A_BATCH = 512 };

/* One thread's share of the matrix. */
typedef struct collector {
    arena stored; /* for the texts, if it has an owner */
    analyzer analyzer;
    id_array scratch; /* for count_terms */
    id_array is_term; /* by word id: whether a row has it */
    ARRAY(row_batch) batches;
    uint32_t *new_ids; /* by word id, once the vocabulary has only the terms; it was `is_term` */

    /* The current batch. Its rows have sizes, but no addresses yet. */
    ARRAY(matrix_row) rows;
    entry_array entries;
    id_array classes;
    buffer texts;
} collector;

/* Returns the copy, and moves `to` past it. */
static void *copy_to(char **to, const void *from, size_t size)
{
    void *copy = *to;
    if (size)
        *to = copy_bytes(*to, from, size);
    return copy;
}

static const row_text *store_text(task *t, collector *c, const document *d)
{
    size_t size = sizeof(row_text) + d->field_count * sizeof(slice);
    for (size_t i = 0; i < d->field_count; i++)
        size += d->fields[i].size;
    row_text *text = arena_alloc(t, &c->stored, size);
    if (!text)
        return NULL;
    text->field_count = d->field_count;
    char *bytes = (char *)(text->fields + d->field_count);
    for (size_t i = 0; i < d->field_count; i++)
        text->fields[i] =
            (slice){copy_to(&bytes, d->fields[i].data, d->fields[i].size), d->fields[i].size};
    return text;
}

static bool take_document(task *t, void *part, const document *d, text_faults *faults)
{
    collector *c = part;
    size_t start = c->entries.count;
    if (!analyze(t, &c->analyzer, d, faults) ||
        !count_terms(t, &c->analyzer, &c->scratch, &c->entries) ||
        !array_extend(t, &c->is_term, c->scratch.count))
        return false;
    for (size_t i = start; i < c->entries.count; i++)
        c->is_term.items[c->entries.items[i].term] = true;
    for (size_t i = 0; i < d->class_count; i++)
        if (!array_push(t, &c->classes, d->classes[i]))
            return false;
    matrix_row row = {.entry_count = (uint32_t)(c->entries.count - start),
                      .class_count = (uint32_t)d->class_count,
                      .attributes = d->attributes};
    if (c->stored.owner && !d->is_vector && !(row.text = store_text(t, c, d)))
        return false;
    return buffer_append(t, &c->texts, d->attributes.name) &&
           buffer_append(t, &c->texts, d->attributes.kept) && array_push(t, &c->rows, row);
}

/* Moves the current batch into one allocation of the exact size. */
static bool end_batch(task *t, void *part, uint64_t sequence, uint64_t records)
{
    collector *c = part;
    size_t sizes[] = {c->rows.count * sizeof(matrix_row), c->entries.count * sizeof(matrix_entry),
                      c->classes.count * sizeof(uint32_t), c->texts.count};
    char *memory = allocate(t, sizes[0] + sizes[1] + sizes[2] + sizes[3], 1);
    if (!memory)
        return false;
    row_batch rows = {sequence, records, 0, copy_to(&memory, c->rows.items, sizes[0]),
                      .row_count = c->rows.count};
    matrix_entry *entries = copy_to(&memory, c->entries.items, sizes[1]);
    uint32_t *classes = copy_to(&memory, c->classes.items, sizes[2]);
    const char *texts = copy_to(&memory, c->texts.items, sizes[3]);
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

static bool finish_part(task *t, void *part)
{
    collector *c = part;
    string_list *words = &c->analyzer.vocabulary.terms;
    if (!analyzer_gather_spellings(t, &c->analyzer))
        return false;
    analyzer_finish(&c->analyzer);
    array_release(&c->scratch);
    array_release(&c->entries);
    if (!array_extend(t, &c->is_term, strings_count(words) + 1))
        return false;
    /* The other spellings are left out, in place. */
    string_place kept = {0};
    for (size_t id = 0, start = 0; id < strings_count(words); id++) {
        size_t size = words->ends.items[id] + 1 - start;
        bool is_term = c->is_term.items[id];
        c->is_term.items[id] = is_term ? (uint32_t)kept.id : NO_ID;
        if (is_term) {
            memmove(words->bytes.items + kept.offset, words->bytes.items + start, size);
            kept.offset += size;
            words->ends.items[kept.id++] = kept.offset - 1;
        }
        start += size;
    }
    words->ends.count = kept.id;
    words->bytes.count = kept.offset;
    c->new_ids = c->is_term.items;
    return true;
}

static void close_part(void *part)
{
    analyzer_finish(&((collector *)part)->analyzer);
}

static bool init_part(task *t, void *context, void *part)
{
    const matrix *m = context;
    collector *c = part;
    c->stored.owner = m->text_pool;
    return analyzer_init(t, &c->analyzer, &m->settings);
}

/* Joins the threads' shares. */
typedef struct assembly {
    void *const *parts; /* collectors */
    size_t part_count;
    const reading *reading; /* NULL if the rows come from another matrix */
    ARRAY(row_batch) batches;
    uint32_t **merged_ids; /* by part */
    uint32_t *class_ids;   /* from the reading's to the matrix's */
    matrix_row *rows;      /* the matrix's */
} assembly;

static collector *collector_of(const assembly *a, size_t part)
{
    return a->parts[part];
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
    const uint32_t *own_ids = collector_of(a, rows->part)->new_ids;
    const uint32_t *merged_ids = a->merged_ids[rows->part];
    for (matrix_row *row = rows->rows; row < rows->rows + rows->row_count; row++) {
        for (size_t i = 0; i < row->entry_count; i++)
            row->entries[i].term = merged_ids[own_ids[row->entries[i].term]];
        for (size_t i = 0; i < row->class_count; i++)
            row->classes[i] = a->class_ids[a->reading->class_order[row->classes[i]]];
        qsort(row->classes, row->class_count, sizeof *row->classes, by_id);
        row->attributes.record += rows->earlier_records;
        a->rows[rows->earlier_rows + (size_t)(row - rows->rows)] = *row;
    }
    return true;
}

static bool merge_parts(task *t, assembly *a, matrix *m)
{
    size_t parts = a->part_count;
    const string_list **lists;
    if (!NEW(t, lists, parts) || !NEW(t, a->merged_ids, parts))
        return false;
    for (size_t p = 0; p < parts; p++) {
        collector *c = collector_of(a, p);
        lists[p] = &c->analyzer.vocabulary.terms;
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

static bool assemble(task *t, assembly *a, size_t documents, matrix *m)
{
    if (!merge_parts(t, a, m) || (a->reading && !keep_used_classes(t, a, m)) ||
        !array_reserve(t, &m->rows, documents))
        return false;
    for (size_t b = 0, records = 0; b < a->batches.count; b++) {
        row_batch *own = &a->batches.items[b];
        own->earlier_rows = m->rows.count;
        own->earlier_records = records;
        m->rows.count += own->row_count;
        records += own->records;
    }
    a->rows = m->rows.items;
    if (!parallel_for(t, NULL, a->batches.count, renumber_batch, a))
        return false;
    for (size_t p = 0; p < a->part_count; p++) {
        collector *c = collector_of(a, p);
        spellings_renumber(&c->analyzer.spellings, c->new_ids);
        spellings_renumber(&c->analyzer.spellings, a->merged_ids[p]);
        if (!spellings_move(t, &c->analyzer.spellings, &m->spellings))
            return false;
        strings_release(&c->analyzer.vocabulary.terms);
        release(c->new_ids);
        release(a->merged_ids[p]);
    }
    return true;
}

static bool read_rows(task *t, const input *in, label_use labels, bool is_silent, reading *r,
                      matrix *m)
{
    sink s = {.context = m,
              .part_size = sizeof(collector),
              .init_part = init_part,
              .take = take_document,
              .end_batch = end_batch,
              .finish_part = finish_part,
              .close_part = close_part,
              .labels = labels,
              .is_silent = is_silent};
    if (!read_documents(t, in, &s, r) || !refuse_count_files(t, r))
        return false;
    if (!r->documents)
        return true;
    m->settings.is_vectors = r->seen.has_vectors;
    m->kept_names = r->kept_names;
    assembly a = {.parts = r->parts.items, .part_count = r->parts.count, .reading = r};
    return assemble(t, &a, r->documents, m) &&
           (!r->seen.own_columns || name_used_columns(t, r->seen.own_columns, &m->columns));
}

bool matrix_read_part(task *t, const input *in, reading *r, matrix *m)
{
    return read_rows(t, in, LABELS_NEEDED, true, r, m);
}

bool matrix_read(task *t, const input *in, label_use labels, matrix *m)
{
    reading r;
    return read_rows(t, in, labels, false, &r, m) &&
           (r.documents || fail_without_documents(t, &r)) &&
           check_labels_read(t, in, &r, &m->class_names) &&
           report_reading(t, &r, r.documents,
                          labels == LABELS_IGNORED ? SIZE_MAX : strings_count(&m->class_names),
                          strings_count(&m->terms));
}

typedef struct reanalysis {
    const matrix *from;
    void **parts; /* collectors, by worker */
} reanalysis;

static bool analyze_batch(void *context, task *t, size_t worker, size_t index)
{
    const reanalysis *r = context;
    size_t end = MIN((index + 1) * ROWS_A_BATCH, r->from->rows.count);
    for (size_t i = index * ROWS_A_BATCH; i < end; i++) {
        const row_text *text = r->from->rows.items[i].text;
        document d = {.fields = text->fields, .field_count = text->field_count};
        if (!take_document(t, r->parts[worker], &d, &(text_faults){0}))
            return false;
    }
    return end_batch(t, r->parts[worker], index, 0);
}

static bool finish_analysis(void *context, task *t, size_t worker, size_t part)
{
    (void)worker;
    return finish_part(t, ((const reanalysis *)context)->parts[part]);
}

bool matrix_reanalyze(task *t, const matrix *from, const text_settings *settings, matrix *m)
{
    *m =
        (matrix){.settings = *settings, .class_names = from->class_names, .columns = from->columns};
    size_t batches = (from->rows.count + ROWS_A_BATCH - 1) / ROWS_A_BATCH;
    size_t parts = MIN(t->threads, batches);
    reanalysis r = {.from = from};
    collector *all;
    if (!NEW(t, all, parts) || !NEW(t, r.parts, parts))
        return false;
    bool ok = true;
    for (size_t p = 0; p < parts && ok; p++)
        ok = init_part(t, m, r.parts[p] = &all[p]);
    ok = ok && parallel_for(t, "finding terms", batches, analyze_batch, &r) &&
         parallel_for(t, NULL, parts, finish_analysis, &r);
    for (size_t p = 0; p < parts; p++)
        close_part(&all[p]);
    if (!ok ||
        !assemble(t, &(assembly){.parts = r.parts, .part_count = parts}, from->rows.count, m))
        return false;
    for (size_t i = 0; i < m->rows.count; i++) {
        matrix_row row = from->rows.items[i];
        row.entries = m->rows.items[i].entries;
        row.entry_count = m->rows.items[i].entry_count;
        m->rows.items[i] = row;
    }
    return true;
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

uint64_t matrix_entry_count(const matrix *m)
{
    uint64_t entries = 0;
    for (size_t r = 0; r < m->rows.count; r++)
        entries += m->rows.items[r].entry_count;
    return entries;
}

uint32_t *count_class_sizes(task *t, const matrix *m, size_t classes)
{
    uint32_t *sizes = allocate(t, classes, sizeof *sizes);
    for (size_t r = 0; sizes && r < m->rows.count; r++)
        for (size_t i = 0; i < m->rows.items[r].class_count; i++)
            sizes[m->rows.items[r].classes[i]]++;
    return sizes;
}
