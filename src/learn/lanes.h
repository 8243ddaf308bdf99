/* Eight numbers side by side, one for each problem of a block. Every operation is lane by lane, so
 * the results are the same whichever instructions the compiler is allowed. */
#pragma once

#include "learn/examples.h"
#include "simd/dispatch.h"

enum { LANES = 8 };

typedef float lanes __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t lane_mask __attribute__((vector_size(4 * LANES), aligned(4)));

/* Macros and pointers, because the ABI for passing vectors depends on the instructions. */
#define LANES_OF(number) ((lanes){0} + (number))
#define LANES_IF(mask, yes, no) ((lanes)(((mask) & (lane_mask)(yes)) | (~(mask) & (lane_mask)(no))))
#define LANES_MAX(a, b) LANES_IF((a) > (b), a, b)
#define LANES_MIN(a, b) LANES_IF((a) < (b), a, b)

ALWAYS_INLINE bool any_lane(const lane_mask *mask)
{
    uint64_t words[LANES / 2];
    memcpy(words, mask, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) != 0;
}

/* sum += x . weights. Four partial sums hide the latency of addition. */
ALWAYS_INLINE void lanes_dot(const lanes *weights, const matrix_entry *x, size_t count, lanes *sum)
{
    lanes parts[4] = {*sum, {0}, {0}, {0}};
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        parts[0] += weights[x[i].term] * x[i].value;
        parts[1] += weights[x[i + 1].term] * x[i + 1].value;
        parts[2] += weights[x[i + 2].term] * x[i + 2].value;
        parts[3] += weights[x[i + 3].term] * x[i + 3].value;
    }
    for (; i < count; i++)
        parts[0] += weights[x[i].term] * x[i].value;
    *sum = (parts[0] + parts[1]) + (parts[2] + parts[3]);
}

/* weights += step * x, times `scales` unless that is NULL. */
ALWAYS_INLINE void lanes_add(lanes *weights, const lanes *scales, const matrix_entry *x,
                             size_t count, const lanes *step)
{
    lanes by = *step;
    if (scales)
        for (size_t i = 0; i < count; i++)
            weights[x[i].term] += by * x[i].value * scales[x[i].term];
    else
        for (size_t i = 0; i < count; i++)
            weights[x[i].term] += by * x[i].value;
}

/* Zeroed, and placed so that none straddles two cache lines. The pool frees it. */
static inline lanes *lanes_new(task *t, size_t count)
{
    char *memory = allocate(t, count + 1, sizeof(lanes));
    return memory ? (lanes *)(memory + -(uintptr_t)memory % sizeof(lanes)) : NULL;
}
