/* JSON in all its layouts, and the search for its records. */
#include "reader.h"

#include "read/formats/json/json_split.h"
#include "simd/dispatch.h"

static menu choices = {"format=jsonl", "bad-rows=skip", "text=a,b",          "text=1",
                       "label=2",      "label=m.k",     "label=m",           "id=1",
                       "keep=1,a",     "where=a=é",     "label-separator=|", "skip-lines=1"};

/* A digest of where the records lie and of the problem, if `step` bytes arrive at a time. */
static uint64_t split(slice all, json_shape shape, const kernels *k, size_t step)
{
    json_splitter splitter = {.scanner.kernels = k, .shape = shape};
    uint64_t digest = 0;
    for (size_t dropped = 0, arrived = 0; arrived < all.size;) {
        arrived = MIN(arrived + step, all.size);
        slice text = exact_copy((slice){all.data + dropped, arrived - dropped});
        for (json_span r; json_split(&splitter, text, &r);) {
            REQUIRE(r.start < r.end && r.end <= text.size);
            digest = (digest * 31 + dropped + r.start) * 31 + dropped + r.end;
        }
        if (arrived == all.size)
            json_split_end(&splitter, text);
        for (const char *c = splitter.problem.text; *c; c++)
            digest = digest * 31 + (uint8_t)*c + dropped + splitter.problem_at;
        dropped += json_split_drop(&splitter, text);
        free_slice(text);
        if (splitter.problem.text[0])
            break;
    }
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    slice input = {(const char *)data, size};
    fuzz_reader(input, "format=json", choices);

    slice text = slice_trim(slice_from(input, MIN(size, CHOICES + 1)));
    if (slice_starts(text, "[") || slice_starts(text, "{")) {
        json_shape shape = *text.data == '[' ? JSON_ARRAY
                           : size % 2        ? JSON_OBJECTS
                                             : JSON_KEYED_ARRAY;
        REQUIRE(split(text, shape, &scalar_kernels, text.size) ==
                split(text, shape, choose_kernels(), 1 + size % 41));
    }
    return 0;
}
