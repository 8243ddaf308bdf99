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

#ifdef __x86_64__
/* With VBMI2, which leaves out the first processors with AVX-512: it slows down their clocks. */
static inline bool cpu_has_avx512(void)
{
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi2");
}
#endif
