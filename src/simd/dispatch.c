#include "simd/dispatch.h"

#include "platform/cpu.h"

#include <stdlib.h>
#include <string.h>

const kernels *choose_kernels(void)
{
#if defined __x86_64__ || defined __AARCH64EL__
    const char *forced = getenv("TERMSIFT_SIMD");
    if ((forced && strcmp(forced, "scalar") == 0) || !cpu_has_vectors())
        return &scalar_kernels;
#ifdef __x86_64__
    if ((!forced || strcmp(forced, "avx2") != 0) && cpu_has_avx512())
        return &avx512_kernels;
#endif
    return &vector_kernels;
#else
    return &scalar_kernels;
#endif
}
