/* Writes small models, count files, shards, digests and messages of the sample to the folders
 * "model", "count" and "round". Zeros stand in for their checksums, so that they choose no options.
 */
#include "sample_rounds.h"

#include "classify/model.h"

static void write_seed(const char *folder, slice file)
{
    static const char zeros[8];
    static unsigned number;
    char path[32];
    snprintf(path, sizeof path, "%s/%u", folder, number++);
    FILE *stream = fopen(path, "w");
    REQUIRE(stream && fwrite(file.data, file.size - sizeof zeros, 1, stream) &&
            fwrite(zeros, sizeof zeros, 1, stream) && fclose(stream) == 0);
}

static void write_output(const char *folder)
{
    slice file = memory_file_copy(FILE_OUTPUT);
    write_seed(folder, file);
    free_slice(file);
}

static termsift_model *trained(const termsift_data *data, const termsift_options *options)
{
    termsift_model *model;
    REQUIRE(termsift_train(data, options, &model, NULL, NULL) == TERMSIFT_OK);
    return model;
}

static void write_model(const termsift_data *data, const char *settings)
{
    termsift_options *options = options_with(settings);
    termsift_model *model = trained(data, options);
    REQUIRE(termsift_model_save(model, options, memory_file(FILE_OUTPUT, slice_of("")), NULL) ==
            TERMSIFT_OK);
    write_output("model");
    termsift_model_free(model);
    termsift_options_free(options);
}

/* A model with pieces, and too little room for its exact weights. */
static void write_rounded_model(const termsift_data *data)
{
    termsift_options *options = options_with("char-ngrams=2-4");
    termsift_model *exact = trained(data, options);
    char settings[64];
    snprintf(settings, sizeof settings, "char-ngrams=2-4 max-size=%zu", exact->file.count - 1);
    set_options(options, settings);
    termsift_model *rounded = trained(data, options);
    REQUIRE(has_pieces(&rounded->block) && rounded->predictor.weights.exponents);
    write_model(data, settings);
    termsift_model_free(exact);
    termsift_model_free(rounded);
    termsift_options_free(options);
}

static int write_digest(void *user, size_t index, const void *bytes, size_t size)
{
    (void)user;
    (void)index;
    write_seed("count", (slice){bytes, size});
    return 0;
}

static int write_shard(void *options, size_t index, const void *bytes, size_t size)
{
    write_digest(NULL, index, bytes, size);
    return (int)termsift_shards_digest(&bytes, &size, 1, options, write_digest, NULL, NULL);
}

static void write_counts(const termsift_data *data, const char *settings)
{
    termsift_options *options = options_with(SEED_SELECTION);
    set_options(options, settings);
    REQUIRE(termsift_count(data, options, memory_file(FILE_OUTPUT, slice_of("")), NULL) ==
            TERMSIFT_OK);
    write_output("count");
    REQUIRE(termsift_shards_count(data, options, 1, write_shard, options, NULL) == TERMSIFT_OK);
    termsift_options_free(options);
}

static slice write_message(void *context, termsift_round round, bool is_request, slice bytes)
{
    (void)context, (void)round, (void)is_request;
    write_seed("round", bytes);
    return bytes;
}

int main(void)
{
    static const char *const trainings[] = {"classifier=svm",
                                            "level-separator=/",
                                            "multiclass=ovo",
                                            "multiclass=joint",
                                            "classifier=logistic stem=english stopword=cd ngrams=2",
                                            "classifier=bernoulli-nb",
                                            "classifier=complement-nb",
                                            "classifier=lm",
                                            "classifier=knn",
                                            "classifier=kernel-svm",
                                            "classifier=kernel-svm kernel=polynomial"};
    termsift_data *texts = sample_data(false);
    termsift_data *vectors = sample_data(true);
    for (size_t i = 0; i < COUNT_OF(trainings); i++)
        write_model(texts, trainings[i]);
    write_rounded_model(texts);
    write_model(texts, "k=3");
    write_model(vectors, "");
    write_counts(texts, "");
    write_counts(texts, "stem=english stopword=cd ngrams=2");
    write_counts(vectors, "");
    REQUIRE(train_sample_in_rounds(write_message, NULL));
    termsift_data_free(texts);
    termsift_data_free(vectors);
    return 0;
}
