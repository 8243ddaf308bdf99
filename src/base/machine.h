/* What this process may use of the machine. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

size_t machine_cores(void);
uint64_t machine_memory(void);

/* False on other processors, and under TERMSIFT_SIMD=scalar. */
bool machine_has_avx2(void);
bool machine_has_neon(void);

/* For a loop that is compiled twice from one inlined body: as it is, and WIDE for machine_has_avx2.
 */
#define ALWAYS_INLINE __attribute__((always_inline)) static inline
#ifdef __x86_64__
#define WIDE __attribute__((target("avx2")))
#else
#define WIDE
#endif
