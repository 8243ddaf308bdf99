/* What this process may use of the machine. */
#pragma once

#include <stddef.h>
#include <stdint.h>

size_t machine_cores(void);
uint64_t machine_memory(void);
