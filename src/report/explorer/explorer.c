#include "report/explorer/explorer.h"

#include "assets/explorer.html.h"
#include "assets/explorer.js.h"
#include "assets/scatter.js.h"
#include "assets/select.css.h"
#include "assets/term_panel.js.h"

#include <inttypes.h>

/* Each is [display, frequency]. */
static void put_terms(html *h, const explored_terms *e)
{
    html_put(h, "\"terms\":[");
    for (size_t i = 0; i < e->terms.count; i++) {
        html_put(h, i ? ",[" : "[");
        html_put_json(h, strings_at(&e->displays, i));
        html_print(h, ",%" PRIu64 "]", frequency_in_corpus(e->counts, e->unit, e->terms.items[i]));
    }
    html_put(h, "],\n");
}

/* Each is [name, size, cells]. A cell is two numbers: the step from the last term, and the count.
 */
static void put_classes(html *h, const explored_terms *e)
{
    html_put(h, "\"classes\":[");
    for (size_t i = 0; i < e->classes.count; i++) {
        const explored_class *class = &e->classes.items[i];
        html_put(h, i ? ",\n[" : "[");
        html_put_json(h, strings_at(&e->counts->class_names, class->id));
        html_print(h, ",%" PRIu64 ",[", class->size);
        for (uint32_t j = 0, last = 0; j < class->cells.count; j++) {
            term_count cell = class->cells.items[j];
            html_print(h, "%s%u,%" PRIu64, j ? "," : "", cell.term - last,
                       frequency_in_class(cell, e->unit));
            last = cell.term;
        }
        html_put(h, "]]");
    }
    html_put(h, "],\n");
}

/* It is [term, document, before, mark, after, the document's classes...]. */
static void put_quote(html *h, const explored_terms *e, uint32_t term, uint32_t number,
                      const quote *q)
{
    slice text = buffer_slice(&q->passage.text);
    html_print(h, "[%u,%u,", e->term_place[term], number);
    html_put_json(h, (slice){text.data, q->passage.mark_start});
    html_put(h, ",");
    html_put_json(
        h, slice_between(text.data + q->passage.mark_start, text.data + q->passage.mark_end));
    html_put(h, ",");
    html_put_json(h, slice_from(text, q->passage.mark_end));
    for (size_t i = 0; i < q->classes.count; i++)
        if (e->class_place[q->classes.items[i]] != NO_ID)
            html_print(h, ",%u", e->class_place[q->classes.items[i]]);
    html_put(h, "]");
}

/* Two draws of a term may have the same document, which is written once. */
static bool put_passages(html *h, const explored_terms *e, const passages *quoted)
{
    string_set documents = {0};
    string_set written = {0};
    html_put(h, "\"passages\":[");
    for (size_t i = 0; i < quoted->draws.count; i++) {
        const passage_draw *d = &quoted->draws.items[i];
        const quote *first = quoted->quotes + d->first;
        for (const quote *q = first; q < first + d->size && q->passage.text.count; q++) {
            uint32_t pair[2] = {d->term};
            uint32_t id;
            size_t earlier = strings_count(&written.list);
            slice hash = {(const char *)&q->document, sizeof q->document};
            if (!string_set_add(h->task, &documents, hash, &pair[1]) ||
                !string_set_add(h->task, &written, (slice){(const char *)pair, sizeof pair}, &id))
                return false;
            if (id < earlier)
                continue;
            html_put(h, id ? ",\n" : "");
            put_quote(h, e, d->term, pair[1], q);
        }
    }
    html_put(h, "]");
    return true;
}

void show_explorer(html *h, const provenance *from, const explored_terms *e, const passages *quoted)
{
    html_use_style(h, asset_select_css);
    if (!e->terms.count || !e->classes.count)
        return;
    const class_choice *choice = from->input->settings.choice;
    html_use_charts(h);
    html_use_script(h, asset_scatter_js);
    html_use_script(h, asset_term_panel_js);
    html_use_script(h, asset_explorer_js);
    html_put(h, asset_explorer_html);
    html_data_begin(h, "explored");
    html_print(h, "{\"unit\":\"%s\",\"size\":%" PRIu64 ",\"allTerms\":%zu,\"hasDates\":%d,\n",
               e->unit == UNIT_TOKENS ? "token" : "document", e->size,
               strings_count(&e->counts->terms), choice && choice_reads_dates(choice));
    put_terms(h, e);
    put_classes(h, e);
    if (!put_passages(h, e, quoted))
        h->failed = true;
    html_put(h, "}");
    html_data_end(h);
}
