/* The cores and bytes of memory that this process may use, within a container's limits. */
#pragma once

#include <stddef.h>
#include <stdint.h>

size_t machine_cores(void);
uint64_t machine_memory(void);
