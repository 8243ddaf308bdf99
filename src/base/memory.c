#include "base/memory.h"

#include "base/task.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef struct block {
    _Alignas(max_align_t) struct block *next;
    struct block *previous;
    pool *owner;
    uint64_t size : 63; /* with this header */
    uint64_t is_mapped : 1;
} block;

enum { HUGE_PAGE = 2 << 20, SMALL_PAGE = 4096, MALLOC_OVERHEAD = 16 };

/* glibc's malloc keeps what is freed, apart for each thread, which saves page faults but can double
 * the resident memory. So a job that may come near its limit maps its large blocks itself, and has
 * the rest given back before that would pass the limit. Other allocators keep little.
 * AddressSanitizer sees overruns only of its own blocks, and ThreadSanitizer does not follow
 * mremap, so it takes the next use of a moved block's address for a race. */
#if defined(__GLIBC__) && !defined(HAS_SANITIZER)
enum { AMPLE_MEMORY = 1 << 30, LEAST_MAPPED = 64 << 10, MOST_MAPPINGS = 16384 };

static bool should_map(const pool *budget, size_t size)
{
    return size >= LEAST_MAPPED && !budget->find_limit && size >= budget->limit / MOST_MAPPINGS &&
           4 * budget->used + AMPLE_MEMORY > budget->limit;
}

static block *map_block(block *old, size_t size)
{
    void *b = old ? mremap(old, old->size, size, MREMAP_MAYMOVE)
                  : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return b == MAP_FAILED ? NULL : b;
}

static void trim_heap(pool *budget)
{
    uint64_t freed = budget->freed;
    if (freed > budget->limit / 32 + HUGE_PAGE && budget->used + freed > budget->limit &&
        atomic_compare_exchange_strong(&budget->freed, &freed, 0))
        malloc_trim(0);
}

void return_freed_memory(task *t)
{
    pool *budget = t->memory->budget;
    uint64_t freed = budget->freed;
    if (freed > (96 << 20) + budget->used / 8 &&
        atomic_compare_exchange_strong(&budget->freed, &freed, 0))
        malloc_trim(0);
}
#else
void return_freed_memory(task *t)
{
    (void)t;
}

#define should_map(budget, size) false
#define map_block(old, size) NULL
#define trim_heap(budget) (void)0
#endif

static size_t footprint(size_t size, bool is_mapped)
{
    return size + (is_mapped ? SMALL_PAGE : MALLOC_OVERHEAD);
}

void pool_init(pool *p, uint64_t limit)
{
    *p = (pool){.budget = p, .limit = limit};
    for (size_t i = 0; i < BLOCK_LISTS; i++)
        p->lists[i] = (block_list){.lock = PTHREAD_MUTEX_INITIALIZER};
}

static void free_block(block *b)
{
    pool *budget = b->owner->budget;
    size_t bytes = footprint(b->size, b->is_mapped);
    if (b->is_mapped) {
        munmap(b, b->size);
    } else {
        free(b);
        budget->freed += bytes;
    }
    budget->used -= bytes;
}

void pool_destroy(pool *p)
{
    for (block_list *list = p->lists; list < p->lists + BLOCK_LISTS; list++) {
        while (list->first) {
            block *next = list->first->next;
            free_block(list->first);
            list->first = next;
        }
        pthread_mutex_destroy(&list->lock);
    }
}

static block_list *list_of(const block *b)
{
    return &b->owner->lists[((uintptr_t)b * 0x9E3779B97F4A7C15U >> 56) % BLOCK_LISTS];
}

static void attach(pool *p, block *b)
{
    b->owner = p;
    block_list *list = list_of(b);
    pthread_mutex_lock(&list->lock);
    b->previous = NULL;
    if ((b->next = list->first))
        b->next->previous = b;
    list->first = b;
    pthread_mutex_unlock(&list->lock);
}

static block *detach(void *memory)
{
    block *b = (block *)memory - 1;
    block_list *list = list_of(b);
    pthread_mutex_lock(&list->lock);
    *(b->previous ? &b->previous->next : &list->first) = b->next;
    if (b->next)
        b->next->previous = b->previous;
    pthread_mutex_unlock(&list->lock);
    return b;
}

void pool_adopt(pool *p, void *memory)
{
    if (!memory)
        return;
    block *b = detach(memory);
    b->owner->budget->used -= footprint(b->size, b->is_mapped);
    p->budget->used += footprint(b->size, b->is_mapped);
    attach(p, b);
}

void release(void *memory)
{
    if (memory)
        free_block(detach(memory));
}

static const char *advice_of(const task *t)
{
    return t->job && t->job->memory_advice ? t->job->memory_advice : "";
}

static bool out_of_memory(task *t)
{
    return fail(t, TERMSIFT_ERROR_MEMORY, "out of memory%s%s", *advice_of(t) ? "; " : "",
                advice_of(t));
}

static bool is_possible(task *t, size_t count, size_t size)
{
    return !size || count <= SIZE_MAX / 4 / size || out_of_memory(t);
}

/* Counts bytes before they are taken, so that threads cannot pass the limit together. */
static bool claim(task *t, pool *budget, size_t bytes)
{
    uint64_t used = budget->used;
    do {
        if (used + bytes > budget->limit && budget->find_limit) {
            budget->limit = budget->find_limit();
            budget->find_limit = NULL;
        }
        if (used + bytes > budget->limit) {
            int unit = budget->limit < 1 << 20 ? 0 : budget->limit < 1 << 30 ? 1 : 2;
            return fail(t, TERMSIFT_ERROR_MEMORY,
                        "this needs more than the %.4g %ciB of --max-memory; raise that%s%s",
                        (double)budget->limit / (1024 << 10 * unit), "KMG"[unit],
                        *advice_of(t) ? ", or " : "", advice_of(t));
        }
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    if (!budget->find_limit)
        trim_heap(budget);
    return true;
}

bool reserve_memory(task *t, size_t bytes)
{
    if (!is_possible(t, bytes, 1) || !claim(t, t->memory->budget, bytes))
        return false;
    /* Probes for all reservations together: other threads may not have used theirs yet. */
    size_t all = atomic_fetch_add(&t->memory->budget->reserved, bytes) + bytes;
    void *probe =
        mmap(NULL, all, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (probe == MAP_FAILED) {
        unreserve_memory(t, bytes);
        return out_of_memory(t);
    }
    munmap(probe, all);
    return true;
}

void unreserve_memory(task *t, size_t bytes)
{
    t->memory->budget->used -= bytes;
    t->memory->budget->reserved -= bytes;
    t->memory->budget->freed += bytes;
}

/* Adds a new or resized block to the pool, and returns the memory after its header. */
static void *register_block(pool *p, block *b, size_t size, bool is_mapped)
{
#ifdef MADV_HUGEPAGE
    /* Large tables are read at random, and their first touch costs a fault for every page. */
    size_t offset = (uintptr_t)b % SMALL_PAGE;
    if (size >= HUGE_PAGE)
        madvise((char *)b - offset, offset + size, MADV_HUGEPAGE);
#endif
    *b = (block){.size = size & SIZE_MAX / 2, .is_mapped = is_mapped};
    attach(p, b);
    return b + 1;
}

/* Makes a block with room for `bytes`, and frees the old one, if any, after moving
 * its contents there. The old one stays if this fails. */
static void *take_block(task *t, void *memory, size_t bytes, bool must_be_zero)
{
    block *old = memory ? (block *)memory - 1 : NULL;
    size_t old_size = old ? old->size : 0;
    size_t size = sizeof(block) + MAX(bytes, old ? old_size - sizeof(block) : 0);
    pool *owner = old ? old->owner : t->memory;
    bool is_mapped = (old && old->is_mapped) || should_map(owner->budget, size);
    bool is_resized = old && old->is_mapped == is_mapped;
    size_t added = is_resized ? size - old_size : footprint(size, is_mapped);
    if (!claim(t, owner->budget, added))
        return NULL;
    block *resized = is_resized ? detach(memory) : NULL;
    uintptr_t old_place = (uintptr_t)resized;
    block *b = is_mapped      ? map_block(resized, size)
               : must_be_zero ? calloc(1, size)
                              : realloc(resized, size);
    if (!b) {
        if (resized)
            attach(owner, resized);
        owner->budget->used -= added;
        out_of_memory(t);
        return NULL;
    }
    if (old && !is_resized) {
        memcpy(b + 1, memory, old_size - sizeof *b);
        release(memory);
    } else if (!is_mapped && old_size && (uintptr_t)b != old_place) {
        owner->budget->freed += old_size;
    }
    return register_block(owner, b, size, is_mapped);
}

void *allocate(task *t, size_t count, size_t size)
{
    return is_possible(t, count, size) ? take_block(t, NULL, count * size, true) : NULL;
}

void *allocate_table(task *t, size_t count, size_t size)
{
    void *table = is_possible(t, count, size) ? take_block(t, NULL, count * size, false) : NULL;
    return table ? memset(table, 0, count * size) : NULL;
}

bool array_grow(task *t, void *items_address, size_t *capacity, size_t needed, size_t size)
{
    void *items;
    memcpy(&items, items_address, sizeof items);
    size_t count = MAX(needed, *capacity + *capacity / 2 + 4);
    if (!is_possible(t, count, size) || !(items = take_block(t, items, count * size, false)))
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = count;
    return true;
}

void *handle_new(const void *contents, size_t size)
{
    void *handle = calloc(1, size);
    if (handle)
        pool_init(contents ? memcpy(handle, contents, size) : handle, UINT64_MAX);
    return handle;
}

void handle_free(void *handle)
{
    if (handle)
        pool_destroy(handle);
    free(handle);
}
