/* Every allocation belongs to a pool, which enforces --max-memory and frees what is left when its
 * job or handle ends. So error paths free no memory; only large temporaries are released early.
 * Threads may share a pool. A function that fails here sets the task's error. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct task task;

/* A block's address says which list has it, so threads seldom want the same lock. */
enum { BLOCK_LISTS = 16 };

typedef struct block_list {
    pthread_mutex_t lock;
    struct block *first;
} block_list;

typedef struct pool {
    block_list lists[BLOCK_LISTS];
    struct pool *budget; /* whose limit applies: this pool, or the outermost around it */
    _Atomic uint64_t used, reserved; /* `used` includes what reserve_memory has reserved */
    _Atomic uint64_t freed;          /* given back to malloc, which may have kept it */
    uint64_t limit;
    uint64_t (*find_limit)(
        void); /* if set, replaces `limit` once that is reached; one thread only */
} pool;

void pool_init(pool *p, uint64_t limit);
void pool_destroy(pool *p);

/* A handle of the public API is a struct whose first member is the pool that owns all it points to.
 * handle_new copies `size` bytes of `contents`, or zeros; it is NULL when out of memory. */
void *handle_new(const void *contents, size_t size);
void handle_free(void *handle);

/* Moves an allocation to another pool, so that it can outlive its job. Accepts NULL. */
void pool_adopt(pool *p, void *memory);

/* The memory is in the task's pool, zeroed, and aligned as by malloc. release accepts NULL. */
void *allocate(task *t, size_t count, size_t size);
void release(void *memory);

/* For a table that will be read before it is written, all over. Zeros from the system would cost
 * each page a second fault, which interrupts every thread; so this writes them itself. */
void *allocate_table(task *t, size_t count, size_t size);

/* After many blocks were released, and before large ones are allocated, which cannot reuse them. */
void return_freed_memory(task *t);

/* For a library that does not check its allocations: counts the bytes against the limit, and makes
 * sure that the system would grant them, without taking them from the library. */
bool reserve_memory(task *t, size_t bytes);
void unreserve_memory(task *t, size_t bytes);

#define ITEM_SIZE(pointer) sizeof(__typeof__(*(pointer)))
#define NEW(t, pointer, count) (((pointer) = allocate(t, count, ITEM_SIZE(pointer))) != NULL)
#define NEW_TABLE(t, pointer, count) \
    (((pointer) = allocate_table(t, count, ITEM_SIZE(pointer))) != NULL)

/* A growing array; all zeros is an empty one. Its macros evaluate their arguments repeatedly. */
#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

typedef ARRAY(uint32_t) id_array;
typedef ARRAY(double) real_array;

static inline bool is_among(uint32_t id, const uint32_t *ids, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ids[i] == id)
            return true;
    return false;
}

bool array_grow(task *t, void *items_address, size_t *capacity, size_t needed, size_t size);

/* Ensures a capacity of `needed` items in all. The items may move; new ones are not zeroed. */
#define array_reserve(t, a, needed)               \
    (((a)->items && (needed) <= (a)->capacity) || \
     array_grow(t, &(a)->items, &(a)->capacity, needed, ITEM_SIZE((a)->items)))

#define array_push(t, a, ...) \
    (array_reserve(t, a, (a)->count + 1) && ((a)->items[(a)->count] = (__VA_ARGS__), ++(a)->count))

/* Lengthens the array with zeroed items, if it has fewer than `needed`. */
#define array_extend(t, a, needed)                                                          \
    ((needed) <= (a)->count ||                                                              \
     (array_reserve(t, a, needed) &&                                                        \
      (memset((a)->items + (a)->count, 0, ((needed) - (a)->count) * ITEM_SIZE((a)->items)), \
       (a)->count = (needed), true)))

#define array_release(a) (release((a)->items), (a)->items = NULL, (a)->count = (a)->capacity = 0)
