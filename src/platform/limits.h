/* The cores and bytes of memory that this process may use: the machine's, or less if its cgroup or
 * one above that says so. Looking them up reads several files, which a tiny job should be spared.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct resource_limits {
    uint64_t cores, memory;
} resource_limits;

resource_limits process_limits(void);

/* Those of the cgroups alone, v1 or v2; UINT64_MAX where there is none, as outside Linux. `root`
 * holds /proc and the mounts, and is "" but in tests. */
resource_limits cgroup_limits(const char *root);
