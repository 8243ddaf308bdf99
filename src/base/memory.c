#include "base/memory.h"

#include "base/task.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef struct block {
    _Alignas(max_align_t) struct block *next;
    struct block *previous;
    pool *owner;
    size_t size;
} block;

enum { HUGE_PAGE = 2 << 20, SMALL_PAGE = 4096 };

void pool_init(pool *p, uint64_t limit)
{
    *p = (pool){.lock = PTHREAD_MUTEX_INITIALIZER, .budget = p, .limit = limit};
}

void pool_destroy(pool *p)
{
    while (p->blocks) {
        block *next = p->blocks->next;
        p->budget->used -= p->blocks->size;
        free(p->blocks);
        p->blocks = next;
    }
    pthread_mutex_destroy(&p->lock);
}

static void attach(pool *p, block *b)
{
    pthread_mutex_lock(&p->lock);
    *b = (block){.next = p->blocks, .owner = p, .size = b->size};
    if (b->next)
        b->next->previous = b;
    p->blocks = b;
    p->budget->used += b->size;
    pthread_mutex_unlock(&p->lock);
}

static block *detach(void *memory)
{
    block *b = (block *)memory - 1;
    pool *p = b->owner;
    pthread_mutex_lock(&p->lock);
    *(b->previous ? &b->previous->next : &p->blocks) = b->next;
    if (b->next)
        b->next->previous = b->previous;
    p->budget->used -= b->size;
    pthread_mutex_unlock(&p->lock);
    return b;
}

void pool_adopt(pool *p, void *memory)
{
    if (memory)
        attach(p, detach(memory));
}

void release(void *memory)
{
    if (memory)
        free(detach(memory));
}

#define MEMORY_ADVICE "use fewer --threads, a smaller --ngrams, or --sample N"

static bool out_of_memory(task *t)
{
    return fail(t, TERMSIFT_ERROR_MEMORY, "out of memory; " MEMORY_ADVICE);
}

static bool check_limit(task *t, pool *p, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 4 / size)
        return out_of_memory(t);
    p = p->budget;
    if (p->used + count * size <= p->limit)
        return true;
    int unit = p->limit < 1 << 20 ? 0 : p->limit < 1 << 30 ? 1 : 2;
    return fail(t, TERMSIFT_ERROR_MEMORY,
                "this needs more than the %.4g %ciB of --max-memory; raise that, or " MEMORY_ADVICE,
                (double)p->limit / (1024 << 10 * unit), "KMG"[unit]);
}

bool reserve_memory(task *t, size_t bytes)
{
    if (!check_limit(t, t->memory, bytes, 1))
        return false;
    t->memory->budget->used += bytes;
    t->memory->budget->reserved += bytes;
    /* Probes for all reservations together: other threads may not have used theirs yet. */
    size_t all = t->memory->budget->reserved;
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
}

/* Adds a new or resized block to the pool, and returns the memory after its header. */
static void *register_block(pool *p, block *b, size_t size)
{
#ifdef MADV_HUGEPAGE
    /* Large tables are read at random, and their first touch costs a fault for every page. */
    size_t offset = (uintptr_t)b % SMALL_PAGE;
    if (size >= HUGE_PAGE)
        madvise((char *)b - offset, offset + sizeof *b + size, MADV_HUGEPAGE);
#endif
    b->size = size;
    attach(p, b);
    return b + 1;
}

void *allocate(task *t, size_t count, size_t size)
{
    if (!check_limit(t, t->memory, count, size))
        return NULL;
    block *b = calloc(1, sizeof *b + count * size);
    if (!b)
        out_of_memory(t);
    return b ? register_block(t->memory, b, count * size) : NULL;
}

bool array_grow(task *t, void *items_address, size_t *capacity, size_t needed, size_t size)
{
    void *items;
    memcpy(&items, items_address, sizeof items);
    size_t count = MAX(needed, *capacity + *capacity / 2 + 4);
    pool *owner = items ? ((block *)items - 1)->owner : t->memory;
    block *old = items ? detach(items) : NULL;
    block *grown = NULL;
    if (check_limit(t, owner, count, size) && !(grown = realloc(old, sizeof *old + count * size)))
        out_of_memory(t);
    if (!grown) {
        if (old)
            attach(owner, old);
        return false;
    }
    items = register_block(owner, grown, count * size);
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
