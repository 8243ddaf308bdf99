/* Kernel SVMs. Chang and Lin's LIBSVM solves each two-class problem; the predictor keeps the
 * support vectors, and scores without LIBSVM. */
#include "base/sort.h"
#include "base/threads.h"
#include "learn/binary_problems.h"
#include "learn/predictors/instances.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <svm.h>

_Static_assert(LIBSVM_VERSION >= 324, "no older LIBSVM is known to work");

/* LIBSVM's cache of kernel values, and a generous bound on all else that it takes. */
enum { LARGEST_CACHE = 200 << 20, BYTES_AN_EXAMPLE = 512 };

typedef struct kernel_fit {
    const examples *data;
    const binary_problem *problems;
    struct svm_parameter parameters;
    struct svm_node **nodes;     /* by example */
    sparse_vector *coefficients; /* by problem: alpha y of its support vectors, by example */
    predictor *predictor;
} kernel_fit;

static void print_nothing(const char *text)
{
    (void)text;
}

/* Sets a global of LIBSVM that other jobs' solvers may be reading, so it runs only once. */
static void silence_libsvm(void)
{
    svm_set_print_string_function(print_nothing);
}

/* LIBSVM wants the features in rising order, and then -1. */
static bool make_nodes(task *t, kernel_fit *f)
{
    keyed_array order = {0};
    if (!NEW(t, f->nodes, f->data->count))
        return false;
    for (size_t i = 0; i < f->data->count; i++) {
        sparse_vector x = f->data->rows[i].x;
        order.count = 0;
        for (size_t j = 0; j < x.count; j++)
            if (!array_push(t, &order, (keyed){x.entries[j].term, j}))
                return false;
        if (!keyed_array_sort(t, &order) || !NEW(t, f->nodes[i], x.count + 1))
            return false;
        for (size_t j = 0; j < x.count; j++)
            f->nodes[i][j] = (struct svm_node){(int)order.items[j].key + 1,
                                               x.entries[order.items[j].value].value};
        f->nodes[i][x.count].index = -1;
    }
    return true;
}

static bool take_solution(task *t, kernel_fit *f, size_t m, const struct svm_model *solved,
                          const uint32_t *members)
{
    matrix_entry *entries;
    if (!NEW(t, entries, (size_t)solved->l))
        return false;
    double sign = solved->label[0]; /* its decision values are positive for that label */
    for (int i = 0; i < solved->l; i++)
        entries[i] = (matrix_entry){members[solved->sv_indices[i] - 1],
                                    (float)(sign * solved->sv_coef[0][i])};
    f->coefficients[m] = (sparse_vector){entries, (size_t)solved->l};
    f->predictor->biases[m] = (float)(solved->nr_class == 2 ? -sign * solved->rho[0] : sign);
    return true;
}

static bool solve(task *t, kernel_fit *f, size_t m, const struct svm_problem *set,
                  struct svm_parameter parameters, const uint32_t *members)
{
    double cache = fmin(4.0 * set->l * set->l + (1 << 20), LARGEST_CACHE);
    parameters.cache_size = cache / (1 << 20);
    const char *refusal = svm_check_parameter(set, &parameters);
    if (refusal)
        return fail_usage(t, "LIBSVM refuses these settings: %s", refusal);
    /* The cache's rows grow by realloc, which leaves holes, and the heap grows in large steps. */
    size_t bytes = (size_t)(1.125 * cache) + (1 << 20) + (size_t)set->l * BYTES_AN_EXAMPLE;
    if (!reserve_memory(t, bytes))
        return false;
    struct svm_model *solved = svm_train(set, &parameters);
    unreserve_memory(t, bytes);
    bool ok = take_solution(t, f, m, solved, members);
    svm_free_and_destroy_model(&solved); /* its support vectors are our nodes, and stay */
    return ok;
}

static bool fit_problem(void *context, task *t, size_t worker, size_t m)
{
    (void)worker;
    kernel_fit *f = context;
    const binary_problem *sides = &f->problems[m];
    struct svm_problem set = {0};
    uint32_t *members;
    if (!NEW(t, set.y, f->data->count) || !NEW(t, set.x, f->data->count) ||
        !NEW(t, members, f->data->count))
        return false;
    int positives = 0;
    for (uint32_t i = 0; i < f->data->count; i++) {
        float cost = signed_cost(sides, &f->data->rows[i]);
        members[set.l] = i;
        set.x[set.l] = f->nodes[i];
        set.y[set.l] = cost > 0 ? 1 : -1;
        positives += cost > 0;
        set.l += cost != 0;
    }
    struct svm_parameter parameters = f->parameters;
    parameters.nr_weight = positives && positives < set.l ? 2 : 0;
    parameters.weight_label = (int[]){1, -1};
    parameters.weight = (double[]){sides->positive_cost, sides->negative_cost};
    bool ok = !set.l || solve(t, f, m, &set, parameters, members);
    release(set.y);
    release(set.x);
    release(members);
    return ok;
}

/* With the linear kernel, w is the sum of the support vectors. */
static bool keep_weights(task *t, const kernel_fit *f, predictor *p)
{
    sparse_vector *columns;
    double *sums;
    if (!NEW(t, columns, p->outputs) || !NEW(t, sums, f->data->features))
        return false;
    for (size_t m = 0; m < p->outputs; m++) {
        for (size_t i = 0; i < f->coefficients[m].count; i++) {
            matrix_entry support = f->coefficients[m].entries[i];
            sparse_vector x = f->data->rows[support.term].x;
            for (size_t j = 0; j < x.count; j++)
                sums[x.entries[j].term] += (double)support.value * x.entries[j].value;
        }
        entry_array column = {0};
        for (uint32_t j = 0; j < f->data->features; sums[j++] = 0)
            if (sums[j] != 0 && !array_push(t, &column, (matrix_entry){j, (float)sums[j]}))
                return false;
        columns[m] = vector_of(&column);
    }
    return linear_predictor_make(t, p, columns, NULL, NULL);
}

/* A support vector of several problems is kept once. */
static bool keep_support_vectors(task *t, const kernel_fit *f, similarity kernel, predictor *p)
{
    ARRAY(sparse_vector) kept = {0};
    uint32_t *place_of; /* by example: its place in `kept` plus 1, or 0 */
    if (!NEW(t, place_of, f->data->count) || !array_reserve(t, &kept, f->data->count))
        return false;
    for (size_t m = 0; m < p->outputs; m++)
        for (size_t i = 0; i < f->coefficients[m].count; i++) {
            matrix_entry *support = (matrix_entry *)&f->coefficients[m].entries[i];
            if (!place_of[support->term]) {
                kept.items[kept.count++] = f->data->rows[support->term].x;
                place_of[support->term] = (uint32_t)kept.count;
            }
            support->term = place_of[support->term] - 1;
        }
    return instance_predictor_make(t, p, kernel, kept.items, kept.count, f->coefficients);
}

static float usual_gamma(const examples *data)
{
    double squares = 0;
    for (size_t i = 0; i < data->count; i++)
        squares += squared_length(data->rows[i].x);
    return squares > 0 ? (float)fmin(fmax((double)data->count / squares, FLT_MIN), FLT_MAX) : 1;
}

static bool fit_kernel_svm(task *t, const examples *data, const learner_params *o, predictor *p)
{
    static const int kernel_types[] = {LINEAR, POLY, RBF};
    kernel_fit f = {.data = data, .predictor = p};
    if (data->count >= INT_MAX || data->features >= INT_MAX)
        return fail_data(t, "kernel-svm takes fewer than 2^31 documents and terms");
    if (!(f.problems = plan_binary_problems(t, data, o, p)) ||
        !NEW(t, f.coefficients, p->outputs) || !make_nodes(t, &f))
        return false;
    similarity kernel = {o->kernel == KERNEL_RBF ? &rbf_type : &polynomial_type,
                         (uint32_t)o->degree, isnan(o->gamma) ? usual_gamma(data) : (float)o->gamma,
                         (float)o->coef0};
    f.parameters = (struct svm_parameter){.svm_type = C_SVC,
                                          .kernel_type = kernel_types[o->kernel],
                                          .degree = (int)kernel.order,
                                          .gamma = kernel.gamma,
                                          .coef0 = kernel.coef0,
                                          .eps = o->tolerance,
                                          .C = 1,
                                          .shrinking = 1};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, silence_libsvm);
    return parallel_for(t, "training", p->outputs, fit_problem, &f) &&
           (o->kernel == KERNEL_LINEAR ? keep_weights(t, &f, p)
                                       : keep_support_vectors(t, &f, kernel, p));
}

static const char *idle_settings(const learner_params *o)
{
    return o->kernel == KERNEL_POLYNOMIAL ? ""
           : o->kernel == KERNEL_LINEAR   ? "degree gamma coef0"
                                          : "degree coef0";
}

static void set_defaults(learner_params *o)
{
    o->multiclass = o->multiclass == NOT_CHOSEN ? MULTICLASS_OVO : o->multiclass;
    default_to(&o->balance, 0);
    default_to(&o->tolerance, 0.001);
}

const learner kernel_svm_learner = {
    .name = "kernel-svm",
    .fit = fit_kernel_svm,
    .settings = "multiclass cost balance tolerance kernel degree gamma coef0",
    .set_defaults = set_defaults,
    .traits = LEARNER_HAS_MARGIN | LEARNER_SPLITS_IN_TWO | LEARNER_TAKES_NO_WEIGHTS,
    .slope = 3,
    .idle_settings = idle_settings};
