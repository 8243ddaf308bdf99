/* What Debian's static libraries need to be linked into an extension for glibc 2.28. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#pragma GCC visibility push(hidden)

/* They are compiled for programs, so they reach only variables in the same file as themselves.
 * scripts/wheel-libraries.sh points them at these. */
FILE *near_stdout, *near_stderr;
long near_timezone; /* ICU is never asked for the time */
const char *near_tzname[] = {"UTC", "UTC"};

__attribute__((constructor)) static void copy_streams(void)
{
    near_stdout = stdout;
    near_stderr = stderr;
}

/* Expat and libarchive call this, which glibc has only since 2.36. */
void arc4random_buf(void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done++)
        if (getentropy((char *)bytes + done, 1) != 0)
            abort(); /* as glibc's does */
}
