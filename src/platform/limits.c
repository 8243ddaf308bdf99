#include "platform/limits.h"

#include "base/bytes.h"

#include <sched.h>
#include <unistd.h>

/* Reads the number, or the quota and period, in a cgroup file. False if there is no limit. */
static bool read_limit(const char *path, uint64_t *amount, uint64_t *period)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char text[64];
    slice rest = {text, fread(text, 1, sizeof text, file)};
    fclose(file);
    slice word;
    return slice_next_word(&rest, &word) && parse_whole(word, amount) &&
           (!period || (slice_next_word(&rest, &word) && parse_whole(word, period) && *period));
}

size_t machine_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    uint64_t quota;
    uint64_t period;
    if (read_limit("/sys/fs/cgroup/cpu.max", &quota, &period))
        cores = MIN(cores, (long)((quota + period - 1) / period));
    return (size_t)MAX(cores, 1);
}

uint64_t machine_memory(void)
{
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t limit;
    return read_limit("/sys/fs/cgroup/memory.max", &limit, NULL) ? MIN(bytes, limit) : bytes;
}
