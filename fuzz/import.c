/* Models as JSON. One that imports must be a sound model, and survive another round. */
#include "harness.h"

static menu choices = {"scores", "explain"};

static slice exported(const termsift_model *model)
{
    REQUIRE(termsift_model_save_json(model, NULL, memory_file(FILE_OUTPUT, slice_of("")), NULL) ==
            TERMSIFT_OK);
    return memory_file_copy(FILE_OUTPUT);
}

static termsift_model *saved_and_loaded(const termsift_model *model)
{
    termsift_model *loaded;
    const char *path = memory_file(FILE_OUTPUT, slice_of(""));
    REQUIRE(termsift_model_save(model, NULL, path, NULL) == TERMSIFT_OK);
    REQUIRE(termsift_model_load(path, NULL, &loaded, NULL) == TERMSIFT_OK);
    return loaded;
}

static void use_model(const termsift_model *model, const termsift_options *options)
{
    termsift_model *loaded = saved_and_loaded(model);
    termsift_model *again;
    termsift_table *table;
    termsift_error error;
    slice json = exported(loaded);
    REQUIRE(termsift_model_load_json(memory_file(FILE_INPUT, json), NULL, &again, NULL) ==
            TERMSIFT_OK);
    require_same(json, exported(again));
    termsift_data *data = sample_data(false);
    free_slice(outcome_of(termsift_predict(model, data, options, &table, &error), &table, &error));
    termsift_data_free(data);
    termsift_model_free(again);
    termsift_model_free(loaded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    slice given = {(const char *)data, size};
    termsift_options *options = take_options(&given, "", choices);
    termsift_model *model;
    termsift_error error;
    if (succeeded(termsift_model_load_json(memory_file(FILE_INPUT, given), options, &model, &error),
                  &error))
        use_model(model, options);
    termsift_model_free(model);
    termsift_options_free(options);
    return 0;
}
