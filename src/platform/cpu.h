/* Detects the instructions that the processor has. */
#pragma once

#include <stdbool.h>

/* Whether the vector kernels can run: AVX2, BMI and POPCNT, or NEON, which every AArch64 has. */
static inline bool cpu_has_vectors(void)
{
#if defined __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#elif defined __aarch64__
    return true;
#else
    return false;
#endif
}
