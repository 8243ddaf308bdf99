/* The messages of a training in rounds. Each serves as a request, as a worker's input and as the
 * driver's answer. What a worker gives must add up. */
#include "sample_rounds.h"

#include "classify/rounds/message.h"

/* Of the training on the sample. */
static struct {
    slice bytes;
    termsift_round round;
    bool is_request;
} recorded[128];
static size_t recorded_count;
static slice recorded_lot;

static slice record(void *context, termsift_round round, bool is_request, slice bytes)
{
    (void)context;
    REQUIRE(recorded_count < COUNT_OF(recorded));
    recorded[recorded_count].bytes = exact_copy(bytes);
    recorded[recorded_count].round = round;
    if (round == TERMSIFT_ROUND_PREPARE && !is_request)
        recorded_lot = recorded[recorded_count].bytes;
    recorded[recorded_count++].is_request = is_request;
    return bytes;
}

/* The start of an answer names its request. */
static bool starts_alike(slice a, slice b)
{
    size_t size = MAGIC_SIZE + sizeof(uint32_t) + strlen(termsift_version()) + 2 + sizeof(uint64_t);
    return a.size >= size && b.size >= size && memcmp(a.data, b.data, size) == 0;
}

static slice replace(void *input, termsift_round round, bool is_request, slice bytes)
{
    (void)round;
    return !is_request && starts_alike(*(slice *)input, bytes) ? *(slice *)input : bytes;
}

static bool answer(slice request, const termsift_data *data, slice input, size_t times, slice *made)
{
    termsift_options *options = options_with(ROUND_OPTIONS);
    termsift_error error;
    const void *inputs[] = {input.data, input.data};
    size_t sizes[] = {input.size, input.size};
    bool ok = succeeded(termsift_rounds_answer(request.data, request.size, data, inputs, sizes,
                                               times, options, keep_message, made, &error),
                        &error);
    termsift_options_free(options);
    return ok;
}

/* Adding nothing to an answer leaves it as it is. */
static void use_inputs(slice request, slice input, size_t times)
{
    slice sum = {0};
    slice again = {0};
    if (!answer(request, NULL, input, times, &sum))
        return;
    REQUIRE(answer(request, NULL, sum, 1, &again));
    require_same(sum, again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!recorded_count)
        REQUIRE(train_sample_in_rounds(record, NULL));
    slice input = with_checksum((slice){(const char *)data, size}, &(slice){0});
    slice made = {0};
    termsift_data *documents = sample_data(false);
    answer(input, documents, input, 0, &made);
    use_inputs(input, recorded_lot, 1);
    bool is_answer = false;
    for (size_t i = 1; i < recorded_count; i++) {
        if (recorded[i].is_request || !starts_alike(input, recorded[i].bytes))
            continue;
        bool is_lot = recorded[i].round == TERMSIFT_ROUND_PREPARE;
        is_answer |= !is_lot;
        use_inputs(recorded[i - 1].bytes, input, 2);
        for (size_t later = i + 1; is_lot && later < recorded_count; later += 2)
            use_inputs(recorded[later].bytes, input, 1);
    }
    if (is_answer)
        train_sample_in_rounds(replace, &input);
    termsift_data_free(documents);
    free_slice(made);
    free_slice(input);
    return 0;
}
