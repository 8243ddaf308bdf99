/* The rounds that solve: the driver sends weights, and the workers sum the squared hinge loss and
 * its gradient over their lots. The sums are whole numbers, so they do not depend on how the
 * documents are shared out.
 *
 * A feature that only one document has needs no weight until the end: at its best, it lowers that
 * document's cost from C to 1 / (1/C + 2 value^2). */
#pragma once

#include "classify/rounds/lots.h"
#include "learn/binary_problems.h"

enum {
    SOLVE_ON_HELD = 1,      /* trains on the held-out documents too */
    SOLVE_SCORES = 2,       /* gives their scores */
    SOLVE_SQUARES = 4,      /* gives each shared feature's sum of squares */
    SOLVE_ALL_FEATURES = 8, /* the sums are not only of the shared ones */
    SOLVE_FLAGS = 15
};

typedef struct solve_request {
    lot_shape shape;
    unsigned flags;
    float unit; /* of the sums */
    size_t count;
} solve_request;

/* Begins a request, to which put_problem adds `count` problems with their shared weights. */
binary_writer solve_request_begin(task *t, const solve_request *request);
void put_problem(binary_writer *w, const binary_problem *posed, const float *weights, size_t count);

/* The inputs are lots, or earlier answers to add. */
bool answer_solve(task *t, message *request, message *inputs, size_t count, message_sink out);

/* All ones is an overflow. */
typedef struct problem_sums {
    uint64_t loss, curvature; /* the latter along the bias */
    slice pulls;              /* the loss's gradient, negated */
} problem_sums;

typedef struct sums {
    uint64_t documents, held; /* the latter are among the former */
    slice squares;
    problem_sums *problems;
    string_list scored; /* see get_scored */
} sums;

/* The result borrows from the message. */
bool sums_get(task *t, message *m, uint64_t request_id, const solve_request *request, sums *s);

/* Adds a vector of the sums to `size` totals, which are in two's complement. */
bool add_summed(task *t, slice vector, uint64_t *totals, size_t size);

/* What a total of 1 stands for, times the unit. */
#define SUM_STEP 0x1p-20

/* Reads a held-out document: its classes, its share of known words, and a score for each problem.
 */
bool get_scored(task *t, slice scored, const solve_request *request, id_array *classes,
                float *known, float *scores);
