/* The one place where the processor's instructions are chosen. A job keeps its choice in
 * job.kernels; every choice gives the same results. */
#pragma once

#include "simd/kernels.h"

/* The fastest set that the processor runs, up to TERMSIFT_SIMD=scalar or TERMSIFT_SIMD=avx2. */
const kernels *choose_kernels(void);

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

#ifdef __x86_64__
#define TARGET_AVX2 __attribute__((target("avx2")))
#else
#define TARGET_AVX2
#endif

/* For a loop that the compiler can vectorise by itself: compiles the ALWAYS_INLINE function `name`,
 * which returns nothing, once for each simd_level. Call it as DISPATCH(kernels, name)(...). */
#define MULTIVERSION(name, parameters, arguments)  \
    static void name##_baseline parameters         \
    {                                              \
        name arguments;                            \
    }                                              \
    TARGET_AVX2 static void name##_avx2 parameters \
    {                                              \
        name arguments;                            \
    }                                              \
    static __typeof__(name) *const name##_versions[SIMD_LEVELS] = {name##_baseline, name##_avx2}

#define DISPATCH(kernels, name) (name##_versions[(kernels)->level])
