#include "read/first_rows.h"

enum { MOST_BYTES = 1 << 20, LONGEST_CELL = 4096 };

bool first_rows_are_full(const first_rows *f)
{
    return f->rows.count >= MOST_FIRST_ROWS || f->size >= MOST_BYTES;
}

static size_t kept_size(const cell *c)
{
    size_t size = MIN(c->text.size, LONGEST_CELL);
    while (c->is_list && size && c->text.data[size - 1])
        size--;
    return size;
}

bool first_rows_add(task *t, first_rows *f, const cell *cells, size_t count, uint64_t place)
{
    size_t size = count * sizeof *cells;
    for (size_t i = 0; i < count; i++)
        size += kept_size(&cells[i]);
    cell *copies = allocate(t, size + 1, 1);
    if (!copies)
        return false;
    char *bytes = (char *)(copies + count);
    for (size_t i = 0; i < count; bytes += copies[i++].text.size) {
        copies[i] = cells[i];
        copies[i].text.size = kept_size(&cells[i]);
        if (cells[i].text.data)
            copies[i].text.data = memcpy(bytes, cells[i].text.data, copies[i].text.size);
    }
    f->size += size;
    return array_push(t, &f->rows, (first_row){copies, count, place});
}

size_t widest_row(const first_rows *f)
{
    size_t width = 0;
    for (size_t i = 0; i < f->rows.count; i++)
        width = MAX(width, f->rows.items[i].count);
    return width;
}

void first_rows_release(first_rows *f)
{
    for (size_t i = 0; i < f->rows.count; i++)
        release((void *)f->rows.items[i].cells);
    array_release(&f->rows);
    *f = (first_rows){0};
}
