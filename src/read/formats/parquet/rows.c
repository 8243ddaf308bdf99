#include "read/formats/parquet/rows.h"

#include "base/wording.h"
#include "read/formats/parquet/value_text.h"

#include <inttypes.h>

typedef struct leaf_reader {
    const leaf *leaf;
    page *const *page, *const *last_page;
    size_t row; /* the next, within the page */
    buffer list;
    char text[VALUE_SIZE];
} leaf_reader;

bool row_reader_start(task *t, row_reader *r, const source *s, const row_range *range)
{
    *r = (row_reader){t, s, range, .row = range->first};
    if (!NEW(t, r->cells, s->columns.count) || !NEW(t, r->leaves, range->leaf_count))
        return false;
    for (size_t i = 0; i < range->leaf_count; i++) {
        const page_list *pages = &range->pages[i];
        const page *first = pages->items[0];
        r->leaves[i] = (leaf_reader){first->leaf, pages->items, &pages->items[pages->count - 1],
                                     .row = range->first - first->first_row};
        for (size_t j = 0; j < pages->count; j++)
            if (!page_unpack(t, pages->items[j]))
                return false;
    }
    return true;
}

void row_reader_finish(row_reader *r)
{
    for (size_t i = 0; r->leaves && i < r->range->leaf_count; i++)
        release(r->leaves[i].list.items);
    release(r->leaves);
    release(r->cells);
}

static bool refuse_cell(const row_reader *r, const leaf_reader *l, const char *problem)
{
    return fail_data(r->task, "%s, row %" PRIu64 ": column '%s' holds %s",
                     shown_path(r->source->name).text, r->row,
                     shown(strings_at(&r->source->columns.names, l->leaf->column)).text, problem);
}

static inline bool entry_text(const row_reader *r, leaf_reader *l, uint32_t entry, slice *text)
{
    *text = entry < ENTRY_NULL ? value_at((*l->page)->values, entry) : (slice){0};
    return !text->data || l->leaf->logical == LOGICAL_STRING ||
           leaf_value_text(l->leaf, *text, l->text, text) ||
           refuse_cell(r, l, "bytes that are not text");
}

/* A null item is blank, so that the others keep their places. */
static bool append_items(const row_reader *r, leaf_reader *l, size_t start, size_t end)
{
    const uint32_t *entries = (*l->page)->entries.items;
    for (size_t i = start; i < end && entries[i] <= ENTRY_NULL; i++) {
        slice item;
        if (!entry_text(r, l, entries[i], &item))
            return false;
        if (l->list.count + item.size > LARGEST_DOCUMENT)
            return refuse_cell(r, l, "a list of more than the limit of 256 MiB");
        if (!buffer_append(r->task, &l->list, item))
            return false;
        char *item_end = l->list.items + l->list.count++;
        for (char *nul = item_end - item.size; (nul += strlen(nul)) < item_end;)
            *nul = ' ';
    }
    return true;
}

static size_t row_start(const page *p, size_t row)
{
    return row < p->row_starts.count ? p->row_starts.items[row] : p->count;
}

static bool read_list(const row_reader *r, leaf_reader *l, cell *out)
{
    size_t start = row_start(*l->page, l->row++);
    bool is_null = (*l->page)->entries.items[start] == ENTRY_NO_LIST;
    l->list.count = 0;
    for (;; l->page++, l->row = start = 0) {
        size_t end = row_start(*l->page, l->row);
        if (!append_items(r, l, start, end))
            return false;
        if (end < (*l->page)->count || l->page == l->last_page)
            break;
    }
    *out = is_null ? (cell){0} : (cell){buffer_slice(&l->list), .is_list = true};
    return true;
}

/* A map of names to 0 and 1 becomes the list of the names that have 1. */
static bool read_map(const row_reader *r, leaf_reader *l, cell *out)
{
    cell flags;
    if (!read_list(r, l, &flags))
        return false;
    char *kept = l[-1].list.items;
    size_t size = 0;
    for (slice keys = out->text, key, flag; keys.size && slice_split(&keys, '\0', &key);) {
        if (!flags.text.size || !slice_split(&flags.text, '\0', &flag))
            return refuse_damaged_page(r->task, *l->page);
        if (slice_is_among(flag, "1 true")) {
            memmove(kept + size, key.data, key.size + 1);
            size += key.size + 1;
        } else if (flag.size && !slice_is_among(flag, "0 false")) {
            return refuse_cell(r, l, "a map with values other than 0 and 1");
        }
    }
    out->text.size = size;
    return true;
}

bool row_reader_next(row_reader *r)
{
    r->row++;
    for (leaf_reader *l = r->leaves, *end = l + r->range->leaf_count; l < end; l++) {
        cell *out = &r->cells[l->leaf->column];
        if (l->leaf->item_level) {
            if (!(l->leaf->is_map_value ? read_map : read_list)(r, l, out))
                return false;
            continue;
        }
        if (l->row == (*l->page)->count) {
            l->page++;
            l->row = 0;
        }
        if (!entry_text(r, l, (*l->page)->entries.items[l->row++], &out->text))
            return false;
    }
    return true;
}
