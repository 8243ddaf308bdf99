#include "platform/job_locale.h"

#include <errno.h>

#ifdef __APPLE__
#define UTF8_LOCALE "UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

bool job_locale_begin(task *t, job_locale *l)
{
    errno = 0;
    l->own = newlocale(LC_CTYPE_MASK, UTF8_LOCALE, (locale_t)0);
    if (!l->own && errno != ENOMEM)
        l->own = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (l->own)
        l->callers = uselocale(l->own);
    return l->own || fail_memory(t);
}

void job_locale_end(const job_locale *l)
{
    uselocale(l->callers);
    freelocale(l->own);
}
