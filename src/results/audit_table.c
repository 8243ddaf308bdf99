#include "results/audit_table.h"

#include "query/concordance/context.h"
#include "results/document_tables.h"
#include "table/terminal.h"
#include "text/passage.h"

enum { TEXT_WIDTH = 400 }; /* in a cell; the document's name leads to the rest */

/* On a terminal. */
enum { SHOWN_OF_A_KIND = 5, GAP = 2, SCORE_WIDTH = 5, LEAST_TEXT = 24 };

static bool is_shown(const termsift_table *table, size_t row)
{
    double exhibit = number_at(table, row, AUDIT_EXHIBIT);
    return exhibit > 0 && exhibit <= SHOWN_OF_A_KIND;
}

/* Row SIZE_MAX is the header. */
static slice shown_cell(const termsift_table *table, size_t row, audit_column column)
{
    return row == SIZE_MAX ? strings_at(&table->names, column) : text_at(table, row, column);
}

/* The text gets what the other columns leave, and the widest of those yield to it. */
static void fit_columns(const terminal *out, const termsift_table *table, size_t *widths)
{
    size_t taken = SCORE_WIDTH + GAP;
    for (audit_column c = AUDIT_KIND; c < AUDIT_SCORE; c++) {
        widths[c] = display_width(shown_cell(table, SIZE_MAX, c));
        for (size_t row = 0; row < termsift_table_rows(table); row++)
            if (is_shown(table, row))
                widths[c] = MAX(widths[c], MIN(display_width(text_at(table, row, c)), 40));
        taken += widths[c] + GAP;
    }
    for (; taken + MAX(LEAST_TEXT, out->width / 3) > out->width; taken--) {
        size_t *widest = &widths[AUDIT_DOCUMENT];
        for (size_t *w = widest; w < widths + AUDIT_SCORE; w++)
            widest = *w > *widest ? w : widest;
        if (*widest <= strlen("document"))
            break;
        --*widest;
    }
    widths[AUDIT_TEXT] = MAX(out->width - MIN(taken, out->width), LEAST_TEXT);
}

static void show_row(terminal *out, const termsift_table *table, size_t row, const size_t *widths)
{
    terminal_style(out, row == SIZE_MAX ? STYLE_DIM : STYLE_PLAIN);
    for (audit_column c = AUDIT_KIND; c < AUDIT_SCORE; c++) {
        slice text = shown_cell(table, row, c);
        bool is_twin =
            c == AUDIT_OTHER && row != SIZE_MAX && text_at(table, row, AUDIT_EXHIBIT_LABEL).size;
        (c == AUDIT_DOCUMENT || is_twin ? terminal_cell_end : terminal_cell)(out, text, widths[c],
                                                                             ALIGN_LEFT);
        terminal_print(out, "%*s", GAP, "");
    }
    if (row == SIZE_MAX)
        terminal_print(out, "%-*s", SCORE_WIDTH + GAP, "score");
    else
        terminal_print(out, "%.3f%*s", number_at(table, row, AUDIT_SCORE), GAP, "");
    slice text = shown_cell(table, row, AUDIT_TEXT);
    terminal_cell(out, text, MIN(display_width(text), widths[AUDIT_TEXT]), ALIGN_LEFT);
    terminal_end_styled_line(out);
}

static void show_audit(terminal *out, const termsift_table *table)
{
    size_t rows = termsift_table_rows(table);
    size_t widths[AUDIT_TEXT + 1];
    size_t shown_rows = 0;
    fit_columns(out, table, widths);
    for (size_t row = 0; row < rows; row++)
        if (is_shown(table, row)) {
            if (!shown_rows++)
                show_row(out, table, SIZE_MAX, widths);
            show_row(out, table, row, widths);
        }
    if (shown_rows < rows)
        terminal_note(out, buffer_slice(&table->caption), STYLE_DIM);
    if (rows)
        terminal_end_line(out);
    for (slice rest = buffer_slice(&table->summary); rest.size;) {
        size_t kind = strcspn(rest.data, ":");
        size_t end = strcspn(rest.data, "\n");
        terminal_style(out, STYLE_BOLD);
        terminal_print(out, "%-*.*s", (int)strlen("mislabelled  "), (int)kind, rest.data);
        terminal_style(out, STYLE_PLAIN);
        terminal_paragraph(out, slice_between(rest.data + kind + 1, rest.data + end),
                           strlen("mislabelled  "));
        terminal_end_line(out);
        rest = slice_from(rest, MIN(end + 1, rest.size));
    }
}

typedef struct row_writer {
    task *task;
    termsift_table *table;
    const audit *audit;
} row_writer;

static const matrix_row *row_at(const row_writer *w, uint32_t row)
{
    return &w->audit->words.rows.items[row];
}

static bool add_name(const row_writer *w, uint32_t row)
{
    const document_attributes *d = &row_at(w, row)->attributes;
    return add_document_name(w->task, w->table, d->name, d->record + 1);
}

/* `first`, and then the row's other labels but `dropped`. Either may be NO_ID. */
static bool add_labels_of_row(const row_writer *w, uint32_t r, uint32_t dropped, uint32_t first)
{
    const matrix_row *row = row_at(w, r);
    id_array labels = {0};
    bool ok = true;
    for (size_t i = 0; ok && i <= row->class_count; i++) {
        uint32_t class = i ? row->classes[i - 1] : first;
        ok = class == NO_ID || class == dropped || (i && class == first) ||
             array_push(w->task, &labels, class);
    }
    ok = ok &&
         add_labels(w->task, w->table, &w->audit->words.class_names, labels.items, labels.count);
    array_release(&labels);
    return ok;
}

static bool add_start_of_text(const row_writer *w, uint32_t r)
{
    const row_text *text = row_at(w, r)->text;
    buffer *out = &w->table->texts;
    size_t start = out->count;
    bool is_cut = false;
    bool ok = table_begin_text(w->task, w->table);
    for (size_t i = 0;
         ok && text && !w->audit->words.settings.is_vectors && !is_cut && i < text->field_count;
         i++) {
        slice field = slice_trim(text->fields[i]);
        slice part = context_after(field, (slice){field.data, 0}, TEXT_WIDTH);
        is_cut = slice_end(part) < slice_end(field);
        ok = buffer_append(w->task, out, slice_of(part.size && out->count > start ? " " : "")) &&
             append_on_one_line(w->task, out, part);
    }
    return ok && buffer_append(w->task, out, slice_of(is_cut ? " …" : "")) &&
           table_end_text(w->task, w->table);
}

static bool add_words(const row_writer *w, const char *text)
{
    return table_add_text(w->task, w->table, slice_of(text));
}

static bool has_same_passage(const fault *a, const fault *b)
{
    return a->term.class == b->term.class && strcmp(a->term.passage, b->term.passage) == 0;
}

static bool add_passage_terms(const row_writer *w, const fault *first, const fault *end)
{
    buffer *out = &w->table->texts;
    bool ok = table_begin_text(w->task, w->table);
    for (const fault *f = first; ok && f < end; f++)
        ok = !has_same_passage(first, f) ||
             buffer_print(w->task, out, "%s%s", f > first ? " " : "",
                          strings_at(&w->audit->words.terms, f->term.id).data);
    return ok && table_end_text(w->task, w->table);
}

/* `end` is that of the fault's kind. */
static bool add_exhibit(const row_writer *w, const fault *f, const fault *end, size_t number)
{
    if (!table_add(w->task, w->table, (double)number))
        return false;
    if (number && has_twin(f->kind))
        return add_start_of_text(w, f->twin) && add_labels_of_row(w, f->twin, NO_ID, NO_ID);
    return (number && f->kind == FAULT_SHORTCUT ? add_passage_terms(w, f, end)
                                                : add_words(w, "")) &&
           add_words(w, "");
}

static bool add_term_cells(const row_writer *w, const fault *f)
{
    const audit *a = w->audit;
    task *t = w->task;
    slice term = strings_at(&a->words.terms, f->term.id);
    if (f->kind == FAULT_SHORTCUT)
        return table_add_text(t, w->table, strings_at(&a->words.class_names, f->term.class)) &&
               table_add_text(t, w->table, term) && table_add(t, w->table, f->score) &&
               add_words(w, f->term.passage);
    return add_words(w, "") && table_add_text(t, w->table, term) &&
           table_add(t, w->table, f->score) && table_begin_text(t, w->table) &&
           buffer_print(t, &w->table->texts, "test %s, training %s of documents have '%s'",
                        percentage(f->term.inside, (double)a->drift.distinct_test).text,
                        percentage(f->term.outside, (double)a->drift.distinct_training).text,
                        term.data) &&
           table_end_text(t, w->table);
}

static bool add_document_cells(const row_writer *w, const fault *f)
{
    uint32_t doubted = f->kind == FAULT_MISLABELLED ? f->relabel.dropped : NO_ID;
    return add_labels_of_row(w, f->kind == FAULT_LEAK ? f->twin : f->row, NO_ID, doubted) &&
           (has_twin(f->kind) ? add_name(w, f->twin)
            : f->kind == FAULT_MISLABELLED
                ? add_labels_of_row(w, f->row, f->relabel.dropped, f->relabel.added)
                : add_words(w, "")) &&
           table_add(w->task, w->table, f->score) && add_start_of_text(w, f->row);
}

static bool repeats(const audit *a, const fault *f, const fault *earlier)
{
    if (f->kind != FAULT_CONFLICT)
        return f->kind == FAULT_SHORTCUT && has_same_passage(f, earlier);
    uint32_t own = a->first_copy[f->row];
    uint32_t other = a->first_copy[earlier->row];
    return own == other || (own == earlier->twin && f->twin == other);
}

static bool add_kind(const row_writer *w, const fault *first, const fault *end)
{
    const fault *exhibits[MOST_EXHIBITS];
    size_t count = 0;
    for (const fault *f = first; f < end; f++) {
        bool is_new = count < MOST_EXHIBITS;
        for (size_t i = 0; is_new && i < count; i++)
            is_new = !repeats(w->audit, f, exhibits[i]);
        if (is_new)
            exhibits[count++] = f;
        if (!add_exhibit(w, f, end, is_new ? count : 0) || !add_words(w, fault_names[f->kind]) ||
            !(f->kind == FAULT_DRIFT ? add_words(w, "") : add_name(w, f->row)) ||
            !(is_about_term(f->kind) ? add_term_cells(w, f) : add_document_cells(w, f)) ||
            !end_document_row(w->task, w->table,
                              f->kind == FAULT_DRIFT ? slice_of("")
                                                     : row_at(w, f->row)->attributes.kept))
            return false;
    }
    return true;
}

static bool add_totals(task *t, termsift_table *table, const audit *a)
{
    termsift_table *totals = table_add_part(t, table, "totals", PART_OBJECT, NULL, 0);
    bool ok = totals &&
              table_set_number(t, totals, "documents", TERMSIFT_INTEGER, (double)a->training_rows);
    for (fault_kind kind = 0; ok && kind < FAULT_KINDS; kind++)
        ok = table_set_number(t, totals, fault_names[kind], TERMSIFT_INTEGER,
                              is_looked_for(a, kind) ? (double)a->counts[kind] : NAN);
    return ok &&
           table_set_number(t, totals, "test_documents", TERMSIFT_INTEGER,
                            (double)test_rows_of(a)) &&
           table_set_number(t, totals, "unknown_share", TERMSIFT_REAL, a->drift.unknown_share) &&
           table_set_number(t, totals, "expected_unknown_share", TERMSIFT_REAL,
                            a->drift.expected_share) &&
           table_set_number(t, totals, "drift_auc", TERMSIFT_REAL, a->drift.auc);
}

termsift_table *audit_table(task *t, const audit *a)
{
    termsift_table *table =
        table_start(t, show_audit, AUDIT_KIND, {"exhibit", TERMSIFT_INTEGER},
                    {"exhibit_text", TERMSIFT_TEXT}, {"exhibit_label", TERMSIFT_TEXT},
                    {"kind", TERMSIFT_TEXT}, {"document", TERMSIFT_TEXT}, {"label", TERMSIFT_TEXT},
                    {"other", TERMSIFT_TEXT}, {"score", TERMSIFT_REAL}, {"text", TERMSIFT_TEXT});
    if (!table || !add_kept_columns(t, table, &a->words.kept_names) || !add_totals(t, table, a) ||
        !summarize_audit(t, a, &table->summary) ||
        !buffer_print(
            t, &table->caption,
            "These are the worst of each kind. Save all %s with -o, or a page with --report.",
            counted(a->faults.count, "row").text))
        return NULL;
    table->rows_key = "faults";
    const fault *first = a->faults.items;
    for (fault_kind kind = 0; first && kind < FAULT_KINDS; first += a->counts[kind++])
        if (a->counts[kind] &&
            !add_kind(&(row_writer){t, table, a}, first, first + a->counts[kind]))
            return NULL;
    return table;
}
