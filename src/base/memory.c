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

void pool_init_within(pool *p, const pool *outer)
{
    *p = (pool){.lock = PTHREAD_MUTEX_INITIALIZER, .budget = outer->budget};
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

#define WAYS_OUT "use fewer --threads, a smaller --ngrams, or --sample N"

static bool out_of_memory(task *t)
{
    return fail(t, TERMSIFT_ERROR_MEMORY, "out of memory; " WAYS_OUT);
}

static bool check_room(task *t, pool *p, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 4 / size)
        return out_of_memory(t);
    p = p->budget;
    return p->used + count * size <= p->limit ||
           fail(t, TERMSIFT_ERROR_MEMORY,
                "this needs more than the %.4g %s of --max-memory; raise that, or " WAYS_OUT,
                (double)p->limit / (p->limit < 1 << 20   ? 1 << 10
                                    : p->limit < 1 << 30 ? 1 << 20
                                                         : 1 << 30),
                p->limit < 1 << 20   ? "KiB"
                : p->limit < 1 << 30 ? "MiB"
                                     : "GiB");
}

bool reserve_memory(task *t, size_t bytes)
{
    if (!check_room(t, t->memory, bytes, 1))
        return false;
    t->memory->budget->used += bytes;
    t->memory->budget->claimed += bytes;
    size_t all = t->memory->budget->claimed; /* other threads may not have used theirs yet */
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
    t->memory->budget->claimed -= bytes;
}

/* Large tables are read at random, and their first touch costs a fault for every page. */
static void prefer_huge_pages(block *b)
{
#ifdef MADV_HUGEPAGE
    if (b->size >= HUGE_PAGE) {
        size_t offset = (uintptr_t)b % SMALL_PAGE;
        madvise((char *)b - offset, offset + sizeof *b + b->size, MADV_HUGEPAGE);
    }
#else
    (void)b;
#endif
}

void *allocate(task *t, size_t count, size_t size)
{
    if (!check_room(t, t->memory, count, size))
        return NULL;
    block *b = calloc(1, sizeof *b + count * size);
    if (!b) {
        out_of_memory(t);
        return NULL;
    }
    b->size = count * size;
    prefer_huge_pages(b);
    attach(t->memory, b);
    return b + 1;
}

bool array_grow(task *t, void *items_address, size_t *capacity, size_t needed, size_t size)
{
    void *items;
    memcpy(&items, items_address, sizeof items);
    size_t count = MAX(needed, *capacity + *capacity / 2 + 4);
    pool *owner = items ? ((block *)items - 1)->owner : t->memory;
    block *old = items ? detach(items) : NULL;
    block *grown = NULL;
    if (check_room(t, owner, count, size) && !(grown = realloc(old, sizeof *old + count * size)))
        out_of_memory(t);
    if (!grown) {
        if (old)
            attach(owner, old);
        return false;
    }
    grown->size = count * size;
    prefer_huge_pages(grown);
    attach(owner, grown);
    items = grown + 1;
    memcpy(items_address, &items, sizeof items);
    *capacity = count;
    return true;
}
