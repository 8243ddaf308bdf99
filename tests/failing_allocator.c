#include "failing_allocator.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The libraries must see these, and they run before a sanitizer is ready. */
#ifdef __clang__ /* its no_sanitize still reports calls and atomics to ThreadSanitizer */
#define UNCHECKED __attribute__((disable_sanitizer_instrumentation, no_sanitize("undefined")))
#else
#define UNCHECKED __attribute__((no_sanitize("address", "thread", "undefined")))
#endif
#define REPLACEMENT __attribute__((visibility("default"))) UNCHECKED

/* The allocator underneath is a sanitizer's, if there is one, or else glibc's. */
#define UNDERNEATH(name)                                                      \
    extern __typeof__(name) sanitizers_##name __asm__("__interceptor_" #name) \
        __attribute__((weak));                                                \
    extern __typeof__(name) glibcs_##name __asm__("__libc_" #name)
#define REAL(name) (sanitizers_##name ? sanitizers_##name : glibcs_##name)

UNDERNEATH(malloc);
UNDERNEATH(calloc);
UNDERNEATH(realloc);
UNDERNEATH(free);
extern __typeof__(pthread_create) sanitizers_create __asm__("__interceptor_pthread_create")
    __attribute__((weak));

/* These crash or abort when an allocation fails, whatever their caller does. It is libarchive
 * that crashes when liblzma cannot start. */
static const char *const spared_names[] = {"/libarchive.", "/liblzma.", "/libsvm.",  "/libstdc++.",
                                           "/libgmp.",     "/ld-linux", "/libasan.", "/libtsan."};

static struct {
    uintptr_t start, end;
} spared_code[32];
static size_t spared_count;
static atomic_long calls_left, blocks;
static _Thread_local bool is_under_test; /* not while a sanitizer sets the thread up */

static int note_spared_code(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)size, (void)unused;
    for (size_t i = 0; i < sizeof spared_names / sizeof *spared_names; i++)
        for (int j = 0; strstr(library->dlpi_name, spared_names[i]) && j < library->dlpi_phnum; j++)
            if (library->dlpi_phdr[j].p_type == PT_LOAD && library->dlpi_phdr[j].p_flags & PF_X) {
                uintptr_t start = library->dlpi_addr + library->dlpi_phdr[j].p_vaddr;
                spared_code[spared_count].start = start;
                spared_code[spared_count++].end = start + library->dlpi_phdr[j].p_memsz;
            }
    return 0;
}

void fail_allocation(long number)
{
    if (!spared_count)
        dl_iterate_phdr(note_spared_code, NULL);
    is_under_test = true;
    calls_left = number;
}

bool stop_failing(void)
{
    return atomic_exchange(&calls_left, 0) <= 0;
}

long live_blocks(void)
{
    return blocks;
}

UNCHECKED static bool must_fail(const void *caller)
{
    if (calls_left <= 0 || !is_under_test)
        return false;
    for (size_t i = 0; i < spared_count; i++)
        if ((uintptr_t)caller >= spared_code[i].start && (uintptr_t)caller < spared_code[i].end)
            return false;
    if (--calls_left != 0)
        return false;
    errno = ENOMEM;
    return true;
}

UNCHECKED static void *counted(void *block)
{
    blocks += block != NULL;
    return block;
}

REPLACEMENT void *malloc(size_t size)
{
    return must_fail(__builtin_return_address(0)) ? NULL : counted(REAL(malloc)(size));
}

REPLACEMENT void *calloc(size_t count, size_t size)
{
    return must_fail(__builtin_return_address(0)) ? NULL : counted(REAL(calloc)(count, size));
}

REPLACEMENT void *realloc(void *block, size_t size)
{
    if (must_fail(__builtin_return_address(0)))
        return NULL;
    void *moved = REAL(realloc)(block, size);
    return block ? moved : counted(moved);
}

REPLACEMENT void free(void *block)
{
    blocks -= block != NULL;
    REAL(free)(block);
}

typedef struct thread_start {
    void *(*start)(void *);
    void *argument;
} thread_start;

static void *run_under_test(void *context)
{
    thread_start s = *(thread_start *)context;
    REAL(free)(context);
    is_under_test = true;
    void *result = s.start(s.argument);
    is_under_test = false;
    return result;
}

REPLACEMENT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                               void *(*start)(void *), void *argument)
{
    if (must_fail(__builtin_return_address(0)))
        return EAGAIN;
    __typeof__(pthread_create) *create = sanitizers_create;
    if (!create)
        *(void **)&create = dlsym(RTLD_NEXT, "pthread_create");
    thread_start *s = REAL(malloc)(sizeof *s);
    *s = (thread_start){start, argument};
    return create(thread, attributes, run_under_test, s);
}
