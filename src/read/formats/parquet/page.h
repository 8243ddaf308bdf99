/* A page of one leaf's values. It is read from the file as it is, and shared by the batches that
 * need its rows. The first of them to be parsed unpacks it, and the last to finish frees it. */
#pragma once

#include "read/formats/format.h"
#include "read/formats/parquet/footer.h"
#include "read/formats/parquet/schema.h"

enum { PAGE_DATA, PAGE_INDEX, PAGE_DICTIONARY, PAGE_DATA_V2 };
enum { LARGEST_PAGE = 1 << 30 };

/* An entry is the index of its value, or one of these. */
enum { ENTRY_NULL = INT32_MAX - 2, ENTRY_EMPTY_LIST, ENTRY_NO_LIST };

/* Values of one width lie end to end. Byte arrays lie at `starts`, `gap` bytes apart. */
typedef struct page_values {
    const char *data;
    id_array starts;
    uint32_t width, gap;
    buffer decoded; /* holds the data, if the page does not have it in this form */
} page_values;

typedef struct page {
    const source *source;
    const leaf *leaf;
    uint64_t first_row; /* the first that starts in it, from 0 */
    struct page *dictionary;
    int64_t codec;

    /* From its header. */
    int64_t type, encoding;
    uint32_t count;          /* of its entries: values, nulls and empty lists */
    uint32_t size;           /* in bytes, unpacked */
    uint32_t level_sizes[2]; /* in version 2: of the repetition and the definition levels */
    uint32_t checksum;
    uint64_t most; /* the bytes that its values may take */
    bool has_checksum;

    atomic_size_t holders;
    pthread_mutex_t lock; /* guards the rest until it is unpacked */
    bool is_unpacked;
    buffer packed, bytes;
    page_values own;
    const page_values *values; /* its own, or the dictionary's */
    id_array entries;
    id_array row_starts; /* for lists: the entries at which rows start */
} page;

/* The pages of a leaf in one row group that have not been read yet. */
typedef struct page_span {
    const stream *file;
    uint64_t offset, end;
    uint64_t most; /* see footer */
} page_span;

/* Takes the next page off the span. `like` gives all that comes before the header's fields. */
page *page_read(task *t, page_span *span, const page *like);

/* Any thread may call it, any number of times. */
bool page_unpack(task *t, page *p);

/* Both accept NULL. */
page *page_hold(page *p);
void page_let_go(page *p);

/* Both fail with the page's place. */
bool refuse_page(task *t, const page *p, const char *problem);
bool refuse_damaged_page(task *t, const page *p);

static inline slice value_at(const page_values *v, size_t index)
{
    if (v->width)
        return (slice){v->data + index * v->width, v->width};
    const uint32_t *start = &v->starts.items[index];
    return (slice){v->data + start[0], start[1] - start[0] - v->gap};
}
