/* Functions of glibc that Debian's libraries call and musl lacks. See scripts/test-musl.sh. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#define DEFINE(type, name, parameters, body) \
    type name parameters;                    \
    type name parameters                     \
    {                                        \
        body;                                \
    }

/* Those that check a buffer's size take it as a last argument, which these ignore. */
DEFINE(void *, __memcpy_chk, (void *to, void *from, size_t n), return memcpy(to, from, n))
DEFINE(void *, __memmove_chk, (void *to, void *from, size_t n), return memmove(to, from, n))
DEFINE(void *, __memset_chk, (void *to, int byte, size_t n), return memset(to, byte, n))
DEFINE(char *, __stpcpy_chk, (char *to, char *from), return stpcpy(to, from))
DEFINE(char *, __strcat_chk, (char *to, char *from), return strcat(to, from))
DEFINE(char *, __strcpy_chk, (char *to, char *from), return strcpy(to, from))
DEFINE(int, __open_2, (char *path, int flags), return open(path, flags))
DEFINE(void, __longjmp_chk, (jmp_buf place, int value), longjmp(place, value))
DEFINE(void, arc4random_buf, (void *to, size_t n), getrandom(to, n, 0))

#define PRINT(call)       \
    va_list list;         \
    va_start(list, form); \
    int size = call;      \
    va_end(list);         \
    return size

DEFINE(int, __printf_chk, (int flag, char *form, ...), PRINT(vprintf(form, list)))
DEFINE(int, __fprintf_chk, (FILE * to, int flag, char *form, ...), PRINT(vfprintf(to, form, list)))
DEFINE(int, __sprintf_chk, (char *to, int flag, size_t room, char *form, ...),
       PRINT(vsnprintf(to, room >> 31 ? 1 << 30 : room, form, list)))
DEFINE(int, __snprintf_chk, (char *to, size_t n, int flag, size_t room, char *form, ...),
       PRINT(vsnprintf(to, n, form, list)))
DEFINE(int, __vsprintf_chk, (char *to, int flag, size_t room, char *form, va_list list),
       return vsprintf(to, form, list))
DEFINE(int, __vsnprintf_chk, (char *to, size_t n, int flag, size_t room, char *form, va_list list),
       return vsnprintf(to, n, form, list))

char __libc_single_threaded;

/* libgcc_s has these two only in old versions, which musl does not look at. */
int __cpu_model[4];
DEFINE(int, __cpu_indicator_init, (void), return 0)

/* The loader needs these too, but nothing that termsift does calls them. */
#define UNUSED(name) DEFINE(void, name, (void), abort())
UNUSED(__cxa_thread_atexit_impl)
UNUSED(__fdelt_chk)
UNUSED(__fread_chk)
UNUSED(__openat_2)
UNUSED(__strftime_l)
UNUSED(__syslog_chk)
UNUSED(__vfprintf_chk)
UNUSED(_dl_find_object)
UNUSED(_obstack_newchunk)
UNUSED(arc4random)
UNUSED(fcntl64)
UNUSED(getcontext)
UNUSED(gnu_dev_major)
UNUSED(gnu_dev_makedev)
UNUSED(gnu_dev_minor)
UNUSED(makecontext)
UNUSED(obstack_vprintf)
UNUSED(setcontext)
