#include "evaluate/criteria.h"

#include "simd/dispatch.h"

#define PHI_ALPHA 0.99

/* Log odds of exactly 0 mean "not in the class", however they were rounded. */
#define EVEN_ODDS 1e-9

/* The triangle is 1 + 2 + ... + K, the most that a count of the first k terms can sum to. */
typedef enum summary { MEAN_OVER_K, SHARE_OF_TRIANGLE, VALUE_AT_K } summary;

static const struct {
    const char *name;
    measure measure;
    summary summary;
} definitions[CRITERIA] = {
    [THETA_AUC] = {"theta_auc", MEASURE_THETA, MEAN_OVER_K},
    [THETA_K] = {"theta_k", MEASURE_THETA, VALUE_AT_K},
    [SIGMA_AUC] = {"sigma_auc", MEASURE_SIGMA, SHARE_OF_TRIANGLE},
    [SIGMA_K] = {"sigma_k", MEASURE_SIGMA, VALUE_AT_K},
    [NOISE_AUC] = {"noise_auc", MEASURE_NOISE, SHARE_OF_TRIANGLE},
    [NOISE_K] = {"noise_k", MEASURE_NOISE, VALUE_AT_K},
    [RHO_AUC] = {"rho_auc", MEASURE_RHO, SHARE_OF_TRIANGLE},
    [PHI_AUC] = {"phi_auc", MEASURE_PHI, MEAN_OVER_K},
    [VARIATION_MEAN] = {"variation_mean", MEASURE_VARIATION, MEAN_OVER_K},
    [F1_MEAN] = {"f1_mean", MEASURE_F1, MEAN_OVER_K},
    [F1_K] = {"f1_k", MEASURE_F1, VALUE_AT_K},
    [EDGE] = {"edge", MEASURE_EDGE, VALUE_AT_K},
};

const char *criterion_name(criterion c)
{
    return definitions[c].name;
}

void evaluator_open(evaluator *j, const incidence *training, const incidence *documents)
{
    j->training = training;
    j->documents = documents;
    j->known.count = j->known_distances.count = 0;
    strings_clear(&j->sets.list);
    if (j->sets.slots)
        memset(j->sets.slots, 0, j->sets.slot_count * sizeof *j->sets.slots);
}

void evaluator_release(evaluator *j)
{
    partition_release(&j->partition);
    strings_release(&j->sets.list);
    void *arrays[] = {j->bits.items,           j->evidence.items, j->distances.items,
                      j->moved.items,          j->has_term.items, j->lists[0].items,
                      j->lists[1].items,       j->lists[2].items, j->lists[3].items,
                      j->terms.items,          j->sets.slots,     j->known.items,
                      j->known_distances.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        release(arrays[i]);
    *j = (evaluator){0};
}

/* Longer sets seldom recur, and take more memory. */
enum { LONGEST_KNOWN_SET = 50 };

/* The state of one list on one set of documents. */
typedef struct list_state {
    evaluator *evaluator;
    const kernels *kernels;
    size_t words; /* 64-bit words in a pattern's bits */
    size_t added; /* to the partition */
    uint32_t set[LONGEST_KNOWN_SET];
    double base_odds; /* the log odds of a document with none of the terms */
    double measures[MEASURES];
} list_state;

static bool begin(task *t, list_state *r, size_t terms)
{
    evaluator *j = r->evaluator;
    size_t patterns = (size_t)j->documents->T + j->documents->F + 1;
    j->terms.count = j->distances.count = 0;
    for (size_t i = 0; i < COUNT_OF(j->lists); i++)
        if (!array_reserve(t, &j->lists[i], patterns * (r->words + 1)))
            return false;
    if (!partition_begin(t, &j->partition, j->documents) ||
        !array_reserve(t, &j->bits, patterns * r->words) || !array_reserve(t, &j->terms, terms) ||
        !array_reserve(t, &j->evidence, patterns) || !array_extend(t, &j->has_term, patterns) ||
        !array_extend(t, &j->distances, terms + 1) ||
        !array_extend(t, &j->moved, HISTOGRAM_COPIES * (terms + 1)))
        return false;
    memset(j->bits.items, 0, r->words * sizeof *j->bits.items);
    j->evidence.items[0] = 0;
    j->distances.items[0] = (uint64_t)j->documents->T * j->documents->F;
    r->base_odds = log((double)j->training->T / j->training->F);
    return true;
}

/* Appends a pattern, unless it has no documents. Such a pattern is written and then overwritten,
 * because a branch here would be unpredictable. */
static inline void list_pattern(uint64_t **end, uint32_t documents, const uint64_t *bits,
                                size_t words)
{
    uint64_t *entry = *end;
    entry[0] = documents;
    entry[1] = bits[0];
    for (size_t w = 1; w < words; w++)
        entry[w + 1] = bits[w];
    *end += (words + 1) * (documents != 0);
}

enum { CLASS_WITHOUT, CLASS_WITH, REST_WITHOUT, REST_WITH };

/* Inlined, so that the usual single word is a constant. */
ALWAYS_INLINE void list_patterns(const evaluator *j, size_t stride, size_t words, uint64_t *ends[4])
{
    const pattern *patterns = j->partition.patterns.items;
    const uint64_t *bits = j->bits.items;
    const bool *has_term = j->has_term.items;
    const pattern_origin *origins = j->partition.with_latest_term.items;
    for (size_t i = 0, count = j->partition.with_latest_term.count; i < count; i++) {
        size_t g = origins[i].pattern;
        list_pattern(&ends[CLASS_WITH], patterns[g].in_class, bits + g * stride, words);
        list_pattern(&ends[REST_WITH], patterns[g].in_rest, bits + g * stride, words);
    }
    for (size_t g = 0, count = j->partition.patterns.count; g < count; g++) {
        uint32_t mask = has_term[g] - 1U;
        list_pattern(&ends[CLASS_WITHOUT], patterns[g].in_class & mask, bits + g * stride, words);
        list_pattern(&ends[REST_WITHOUT], patterns[g].in_rest & mask, bits + g * stride, words);
    }
}

/* Only the pairs that the new term separates change their distance, so only those are visited. */
static void move_separated_pairs(list_state *r)
{
    evaluator *j = r->evaluator;
    size_t words = r->added / 64 + 1;
    uint64_t *ends[4];
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = j->lists[i].items;
    if (r->words == 1)
        list_patterns(j, 1, 1, ends);
    else
        list_patterns(j, r->words, words, ends);
    size_t sizes[4];
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        sizes[i] = (size_t)(ends[i] - j->lists[i].items) / (words + 1);
    uint64_t *moved = j->moved.items;
    /* The inner list is the one without the term, which is nearly always the longer. */
    r->kernels->count_distances(j->lists[CLASS_WITH].items, sizes[CLASS_WITH],
                                j->lists[REST_WITHOUT].items, sizes[REST_WITHOUT], words, moved);
    r->kernels->count_distances(j->lists[REST_WITH].items, sizes[REST_WITH],
                                j->lists[CLASS_WITHOUT].items, sizes[CLASS_WITHOUT], words, moved);
    for (size_t h = 0; h <= r->added; h++, moved += HISTOGRAM_COPIES) {
        uint64_t pairs = 0;
        for (size_t copy = 0; copy < HISTOGRAM_COPIES; moved[copy++] = 0)
            pairs += moved[copy];
        j->distances.items[h] -= pairs;
        j->distances.items[h + 1] += pairs;
    }
}

static double rate_difference(const incidence *in, uint32_t term)
{
    side_counts n = side_counts_of(in, term);
    return (double)n.a / in->T - (double)n.b / in->F;
}

bayes_term bayes_term_of(uint64_t a, uint64_t b, uint64_t T, uint64_t F)
{
    contingency t = contingency_of(a, b, T, F, 1);
    return (bayes_term){log((t.c * t.F) / (t.d * t.T)), log((t.a * t.d) / (t.b * t.c))};
}

/* Adds the next of `terms`. The distances already count all but the last. */
static void split_by_next_term(list_state *r)
{
    evaluator *j = r->evaluator;
    uint32_t term = j->terms.items[r->added];
    side_counts n = side_counts_of(j->training, term);
    bayes_term fitted = bayes_term_of(n.a, n.b, j->training->T, j->training->F);
    r->base_odds += fitted.absence;
    partition_add(&j->partition, term);
    const pattern_origin *origins = j->partition.with_latest_term.items;
    for (size_t i = 0; i < j->partition.with_latest_term.count; i++) {
        for (size_t w = 0; w < r->words; w++)
            j->bits.items[origins[i].pattern * r->words + w] =
                j->bits.items[origins[i].parent * r->words + w];
        j->evidence.items[origins[i].pattern] =
            j->evidence.items[origins[i].parent] + fitted.presence;
        j->has_term.items[origins[i].pattern] = true;
    }
    if (r->added + 1 == j->terms.count)
        move_separated_pairs(r);
    for (size_t i = 0; i < j->partition.with_latest_term.count; i++) {
        j->bits.items[origins[i].pattern * r->words + r->added / 64] |= 1ULL << r->added % 64;
        j->has_term.items[origins[i].pattern] = false;
    }
    r->added++;
}

side_counts bayes_positives(const partition *p, double base_odds, const double *evidence)
{
    side_counts given = {0, 0};
    for (size_t g = 0; g < p->patterns.count; g++) {
        uint32_t is_predicted = base_odds + evidence[g] > EVEN_ODDS;
        given.a += is_predicted * p->patterns.items[g].in_class;
        given.b += is_predicted * p->patterns.items[g].in_rest;
    }
    return given;
}

static void take_measures(list_state *r)
{
    const evaluator *j = r->evaluator;
    const uint64_t *distances = j->distances.items;
    double pairs = (double)j->documents->T * j->documents->F;
    double sum = 0;
    double phi = 0;
    double power = 1;
    for (size_t h = 0; h <= r->added; h++) {
        sum += (double)h * (double)distances[h];
        phi += (1 - power) * (double)distances[h];
        power *= PHI_ALPHA;
    }
    double mean = sum / pairs;
    double squares = 0;
    size_t least = 0;
    for (size_t h = r->added + 1; h-- > 0;) {
        squares += ((double)h - mean) * ((double)h - mean) * (double)distances[h];
        least = distances[h] ? h : least;
    }
    r->measures[MEASURE_THETA] = (double)j->partition.separated / pairs;
    r->measures[MEASURE_SIGMA] = mean;
    r->measures[MEASURE_RHO] = (double)least;
    r->measures[MEASURE_PHI] = phi / pairs;
    r->measures[MEASURE_VARIATION] = finite_ratio(sqrt(squares / pairs), mean);
    r->measures[MEASURE_F1] = f1_of_positives(
        bayes_positives(&j->partition, r->base_odds, j->evidence.items), j->documents);
}

/* Finds the set of `terms` among the known ones, or else gives it the next id. */
static bool find_set(task *t, list_state *r, uint32_t *id)
{
    evaluator *j = r->evaluator;
    size_t at = j->terms.count - 1;
    uint32_t term = j->terms.items[at];
    for (; at && r->set[at - 1] > term; at--)
        r->set[at] = r->set[at - 1];
    r->set[at] = term;
    return string_set_add(t, &j->sets, (slice){(const char *)r->set, j->terms.count * sizeof term},
                          id);
}

static bool keep_set(task *t, const list_state *r)
{
    evaluator *j = r->evaluator;
    known_set known = {.distances = j->known_distances.count};
    memcpy(known.measures, r->measures, sizeof known.measures);
    if (!array_extend(t, &j->known_distances, known.distances + r->added + 1))
        return false;
    memcpy(j->known_distances.items + known.distances, j->distances.items,
           (r->added + 1) * sizeof(uint64_t));
    return array_push(t, &j->known, known);
}

static bool add_term(task *t, list_state *r, uint32_t term)
{
    evaluator *j = r->evaluator;
    double trained = rate_difference(j->training, term);
    r->measures[MEASURE_EDGE] +=
        ((trained > 0) - (trained < 0)) * rate_difference(j->documents, term);
    j->terms.items[j->terms.count++] = term;
    uint32_t id = NO_ID;
    if (j->terms.count <= LONGEST_KNOWN_SET && !find_set(t, r, &id))
        return false;
    if (id < j->known.count) {
        const known_set *known = &j->known.items[id];
        memcpy(r->measures, known->measures, sizeof known->measures);
        memcpy(j->distances.items, j->known_distances.items + known->distances,
               (j->terms.count + 1) * sizeof(uint64_t));
        return true;
    }
    while (r->added < j->terms.count)
        split_by_next_term(r);
    take_measures(r);
    return id == NO_ID || keep_set(t, r);
}

bool evaluate_terms(task *t, evaluator *j, const evaluated_list *list, bool is_discounted,
                    double criteria[CRITERIA], float *curves)
{
    list_state r = {.evaluator = j, .kernels = t->job->kernels, .words = list->count / 64 + 1};
    if (!begin(t, &r, list->count))
        return false;
    take_measures(&r);
    double sums[MEASURES] = {0};
    for (size_t k = 0, noise = 0; k < list->count; k++) {
        if ((!is_discounted || !list->is_noise[k]) && !add_term(t, &r, list->terms[k]))
            return false;
        r.measures[MEASURE_NOISE] = (double)(noise += list->is_noise[k]);
        for (size_t m = 0; m < MEASURES; m++)
            sums[m] += r.measures[m];
        for (size_t m = 0; curves && m < CHARTED_MEASURES; m++)
            curves[m * list->K + k] = (float)r.measures[m];
    }
    /* A short list keeps its last values. */
    double K = (double)list->K;
    for (size_t m = 0; curves && m < CHARTED_MEASURES; m++)
        for (size_t k = list->count; k < list->K; k++)
            curves[m * list->K + k] = (float)r.measures[m];
    for (size_t c = 0; c < CRITERIA; c++) {
        double last = r.measures[definitions[c].measure];
        double sum = sums[definitions[c].measure] + (K - (double)list->count) * last;
        criteria[c] = definitions[c].summary == VALUE_AT_K    ? last
                      : definitions[c].summary == MEAN_OVER_K ? sum / K
                                                              : sum / (K * (K + 1) / 2);
    }
    return true;
}
