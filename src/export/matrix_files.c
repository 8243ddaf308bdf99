/* Writes the matrix, and the list of its documents. */
#include "export/matrix_files.h"

#include "base/sort.h"
#include "base/threads.h"
#include "base/wording.h"
#include "corpus/sparse_rows.h"
#include "read/classes.h"
#include "table/escape.h"

#include <math.h>

enum { ROWS_PER_PIECE = 256, PIECES_PER_BATCH = 64 };

/* Threads format a batch of pieces, which are then written in order. */
typedef struct row_writer {
    const matrix *matrix;
    const matrix_lists *lists;
    uint32_t *term_ids, *class_ids; /* map the matrix's ids to those of the lists, or to NO_ID */
    weighted_row *scratch;          /* by worker */
    size_t first_row;
    buffer pieces[PIECES_PER_BATCH];
} row_writer;

static bool append_labels(task *t, const row_writer *w, weighted_row *s, const matrix_row *row,
                          buffer *out)
{
    s->order.count = 0;
    for (size_t i = 0; i < row->class_count; i++) {
        uint32_t id = w->class_ids[row->classes[i]];
        if (id != NO_ID && !array_push(t, &s->order, (keyed){id, 0}))
            return false;
    }
    if (!keyed_array_sort(t, &s->order))
        return false;
    if (w->lists->is_one_against_rest)
        return buffer_append(t, out, slice_of(s->order.count ? "+1" : "-1"));
    if (!row->attributes.is_labelled) /* LIBLINEAR needs some label, and no class has this one */
        return array_push(t, out, '0');
    for (size_t i = 0; i < s->order.count; i++)
        if ((i && !array_push(t, out, ',')) ||
            !append_number(t, out, (double)s->order.items[i].key + 1))
            return false;
    return true;
}

static bool append_features(task *t, const row_writer *w, weighted_row *s, const matrix_row *row,
                            buffer *out)
{
    if (!weigh_row(t, row, w->term_ids, w->lists->weighting, w->lists->idf.items, s))
        return false;
    for (const weighted_term *term = s->terms.items; term < s->terms.items + s->terms.count; term++)
        if (term->weight != 0 &&
            (!array_push(t, out, ' ') || !append_number(t, out, term->term + 1) ||
             !array_push(t, out, ':') ||
             !(term->weight == floor(term->weight) ? append_number(t, out, term->weight)
                                                   : buffer_print(t, out, "%.7g", term->weight))))
            return false;
    return true;
}

static bool format_piece(void *context, task *t, size_t worker, size_t piece)
{
    row_writer *w = context;
    buffer out = w->pieces[piece];
    size_t first = w->first_row + piece * ROWS_PER_PIECE;
    out.count = 0;
    for (size_t r = first; r < MIN(first + ROWS_PER_PIECE, w->matrix->rows.count); r++) {
        const matrix_row *row = &w->matrix->rows.items[r];
        size_t start = out.count;
        /* Readers skip a blank line, which would misnumber the later rows, so it becomes " 1:0". */
        if (!append_labels(t, w, &w->scratch[worker], row, &out) ||
            !append_features(t, w, &w->scratch[worker], row, &out) ||
            !buffer_append(t, &out, slice_of(out.count > start ? "\n" : " 1:0\n")))
            return false;
    }
    w->pieces[piece] = out;
    return true;
}

static uint32_t *map_names(task *t, const string_list *names, const string_set *list,
                           uint32_t (*find)(const string_set *list, slice name))
{
    uint32_t *ids;
    if (NEW(t, ids, strings_count(names)))
        for (size_t i = 0; i < strings_count(names); i++)
            ids[i] = find(list, strings_at(names, i));
    return ids;
}

static bool write_rows(task *t, output_file *file, const matrix *m, const matrix_lists *lists)
{
    row_writer w = {.matrix = m, .lists = lists};
    if (!(w.term_ids = map_names(t, &m->terms, &lists->terms, string_set_find)) ||
        !(w.class_ids = map_names(t, &m->class_names, &lists->classes, class_in_set)) ||
        !NEW(t, w.scratch, t->job->threads))
        return false;
    for (; w.first_row < m->rows.count; w.first_row += (size_t)PIECES_PER_BATCH * ROWS_PER_PIECE) {
        size_t pieces = MIN((m->rows.count - w.first_row + ROWS_PER_PIECE - 1) / ROWS_PER_PIECE,
                            PIECES_PER_BATCH);
        if (!report_progress(t, "writing", w.first_row, m->rows.count) ||
            !parallel_for(t, NULL, pieces, format_piece, &w))
            return false;
        for (size_t i = 0; i < pieces; i++)
            if (!output_write(t, file, buffer_slice(&w.pieces[i])))
                return false;
    }
    return true;
}

/* Appends each piece of `cells` after a tab, and ends the line. */
static bool append_cells(task *t, buffer *line, slice cells, char separator)
{
    for (slice piece; cells.size && slice_split(&cells, separator, &piece);)
        if (!array_push(t, line, '\t') || !append_tsv(t, line, piece))
            return false;
    return array_push(t, line, '\n');
}

static bool write_documents(task *t, output_file *file, const matrix *m, const char *keep)
{
    buffer line = {0};
    if (!buffer_print(t, &line, "row\tdocument") ||
        !append_cells(t, &line, slice_of(keep ? keep : ""), ','))
        return false;
    for (size_t r = 0; r < m->rows.count; r++, line.count = 0) {
        const matrix_row *row = &m->rows.items[r];
        if (!append_number(t, &line, (double)r + 1) || !array_push(t, &line, '\t') ||
            !(row->attributes.name.size
                  ? append_tsv(t, &line, row->attributes.name)
                  : append_number(t, &line, (double)row->attributes.record + 1)) ||
            !append_cells(t, &line, row->attributes.kept, '\0') ||
            !output_write(t, file, buffer_slice(&line)))
            return false;
    }
    return true;
}

bool matrix_files_write(task *t, output_file *files, const matrix *m, const matrix_lists *lists,
                        const char *keep)
{
    if (!write_rows(t, &files[FILE_MATRIX], m, lists) ||
        !write_documents(t, &files[FILE_DOCUMENTS], m, keep) ||
        !matrix_lists_write(t, files, lists) || !output_commit(t, files, MATRIX_FILES))
        return false;
    size_t not_single = 0;
    for (size_t r = 0; r < m->rows.count; r++)
        not_single += m->rows.items[r].class_count != 1 && m->rows.items[r].attributes.is_labelled;
    if (not_single && !lists->is_one_against_rest)
        notify(t,
               "%s in no class or in several; LIBLINEAR needs one label a row, which --class NAME "
               "gives",
               counted(not_single, "document").text);
    notify(t, "wrote %s, %s by %s, and its lists: .terms, .classes, .documents, .options",
           shown_path(files[FILE_MATRIX].path).text, counted(m->rows.count, "row").text,
           counted(strings_count(&lists->terms.list), "term").text);
    return true;
}
