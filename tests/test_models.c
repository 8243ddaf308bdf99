/* The classifiers' API and damaged model files, through the shared library. Files go to the working
 * folder. */
#include "api_testing.h"

#include <locale.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const char path[] = "test_models.model";

/* With `several`, every fifth document has a second label. */
static termsift_data *make_data(int documents, bool several)
{
    static const char *const labels[] = {"A", "B", "C", "A"};
    static const char *const texts[] = {"tea the tea", "the coffee", "milk"};
    termsift_data *data = termsift_data_new();
    for (int i = 0; i < documents; i++)
        assert_ok(termsift_data_add_document(data, texts[i % 3], strlen(texts[i % 3]),
                                             labels + i % 3, several && i % 5 == 0 ? 2 : 1, NULL));
    return data;
}

static termsift_model *train(const termsift_data *data, const termsift_options *options)
{
    termsift_model *model;
    assert_ok(termsift_train(data, options, &model, NULL, NULL));
    return model;
}

typedef struct handles {
    termsift_model *model;
    termsift_data *data;
    termsift_options *options;
} handles;

static void free_handles(handles *h)
{
    termsift_model_free(h->model);
    termsift_data_free(h->data);
    termsift_options_free(h->options);
}

/* The rows as text, to be freed; NULL on failure. It asserts nothing, so threads may call it. */
static void *predicted(void *context)
{
    const handles *h = context;
    char *rows;
    size_t size;
    FILE *stream = open_memstream(&rows, &size);
    termsift_status status = termsift_predict_write(h->model, h->data, h->options, stream, NULL);
    fclose(stream);
    if (status == TERMSIFT_OK)
        return rows;
    free(rows);
    return NULL;
}

static size_t read_file(char *bytes, size_t room)
{
    FILE *file = fopen(path, "rb");
    size_t size = fread(bytes, 1, room, file);
    fclose(file);
    assert_in_range(size, 1, room - 1);
    return size;
}

TEST(a_model_outlives_its_data_and_survives_saving)
{
    handles h = {NULL, make_data(30, false), OPTIONS("stem", "english", "stopwords", "smart")};
    termsift_table *trials;
    assert_ok(termsift_train(h.data, h.options, &h.model, &trials, NULL));
    termsift_data_free(h.data);
    termsift_options_free(h.options);
    h = (handles){h.model, make_data(3, false), NULL};
    assert_int_equal(termsift_table_rows(trials), 1);
    assert_true(number(trials, 0, "accuracy") == 1);
    termsift_table_free(trials);

    char *before = predicted(&h);
    assert_has(before, "\n2\tB\t0.");
    assert_ok(termsift_model_save(h.model, NULL, path, NULL));
    termsift_model_free(h.model);
    assert_ok(termsift_model_load(path, NULL, &h.model, NULL));
    char *after = predicted(&h);
    assert_string_equal(before, after);

    char saved[1000] = "";
    assert_ok(termsift_predict_save(h.model, h.data, NULL, path, NULL));
    read_file(saved, sizeof saved);
    assert_string_equal(saved, before);
    free(before);
    free(after);
    free_handles(&h);
}

TEST(tables_and_their_parts_outlive_the_model)
{
    handles h = {NULL, make_data(30000, false), OPTIONS("threads", "3", "ngrams", "1")};
    termsift_table *answers;
    termsift_table *tested;
    termsift_table *inspected;
    h.model = train(h.data, h.options);
    assert_ok(termsift_predict(h.model, h.data, h.options, &answers, NULL));
    assert_ok(termsift_test(h.model, h.data, h.options, &tested, NULL));
    assert_ok(termsift_inspect(h.model, NULL, &inspected, NULL));
    free_handles(&h);

    assert_int_equal(termsift_table_rows(answers), 30000);
    for (size_t row = 0; row < 30000; row++) {
        assert_int_equal(atoi(text(answers, row, "document")), row + 1);
        assert_int_equal(*text(answers, row, "label"), 'A' + row % 3);
    }
    assert_true(number(termsift_table_part(tested, "totals"), 0, "accuracy") == 1);
    assert_non_null(termsift_table_part(tested, "confusions"));
    assert_has(termsift_table_summary(tested), "30,000 documents");
    assert_string_equal(text(inspected, 0, "term"), "tea");
    assert_true(number(termsift_table_part(inspected, "model"), 0, "terms") == 4);
    assert_string_equal(text(termsift_table_part(inspected, "settings"), 0, "tokenizer"), "words");
    assert_string_equal(text(termsift_table_part(inspected, "classes"), 2, "class"), "C");
    assert_null(termsift_table_part(inspected, "totals"));
    assert_null(termsift_table_part(inspected, NULL));
    assert_null(termsift_table_part(NULL, "model"));
    termsift_table_free(answers);
    termsift_table_free(tested);
    termsift_table_free(inspected);
}

TEST(null_arguments)
{
    termsift_data *data = make_data(6, false);
    termsift_model *model = train(data, NULL);
    termsift_model *other = model;
    termsift_table *table;
    assert_usage(termsift_train(NULL, NULL, &other, &table, NULL));
    assert_null(other);
    assert_null(table);
    assert_usage(termsift_train(data, NULL, NULL, NULL, NULL));
    assert_usage(termsift_model_save(NULL, NULL, path, NULL));
    assert_usage(termsift_model_save(model, NULL, NULL, NULL));
    assert_usage(termsift_model_load(NULL, NULL, &other, NULL));
    assert_usage(termsift_model_load(path, NULL, NULL, NULL));
    assert_int_equal(termsift_model_load("missing", NULL, &other, NULL), TERMSIFT_ERROR_IO);
    assert_usage(termsift_predict(NULL, data, NULL, &table, NULL));
    assert_usage(termsift_predict(model, NULL, NULL, &table, NULL));
    assert_usage(termsift_predict(model, data, NULL, NULL, NULL));
    assert_usage(termsift_predict_write(NULL, data, NULL, stdout, NULL));
    assert_usage(termsift_predict_write(model, NULL, NULL, stdout, NULL));
    assert_usage(termsift_predict_write(model, data, NULL, NULL, NULL));
    assert_usage(termsift_predict_save(NULL, data, NULL, path, NULL));
    assert_usage(termsift_predict_save(model, data, NULL, NULL, NULL));
    assert_usage(termsift_test(NULL, data, NULL, &table, NULL));
    assert_usage(termsift_test(model, NULL, NULL, &table, NULL));
    assert_usage(termsift_test(model, data, NULL, NULL, NULL));
    assert_usage(termsift_inspect(NULL, NULL, &table, NULL));
    assert_usage(termsift_inspect(model, NULL, NULL, NULL));
    termsift_model_free(NULL);
    termsift_model_free(model);
    termsift_data_free(data);
}

TEST(threads_share_a_model)
{
    /* ThreadSanitizer cannot see glibc's lock on a locale that jobs load and free. */
    locale_t held = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    handles h = {NULL, make_data(900, true),
                 OPTIONS("classifier", "knn", "stem", "english", "explain", "true")};
    h.model = train(h.data, h.options);
    pthread_t threads[3];
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, predicted, &h), 0);
    char *expected = predicted(&h);
    assert_has(expected, "coffe +");
    for (size_t i = 0; i < 3; i++) {
        void *found;
        pthread_join(threads[i], &found);
        assert_string_equal(found, expected);
        free(found);
    }
    free(expected);
    free_handles(&h);
    if (held)
        freelocale(held);
}

static int cancel_at_zero(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage;
    (void)done;
    (void)total;
    return (*(int *)user)-- <= 0;
}

TEST(cancelling_and_memory_limits_fail_cleanly)
{
    static const char *const classifiers[] = {"svm", "logistic", "nb", "knn", "kernel-svm"};
    for (size_t i = 0; i < sizeof classifiers / sizeof *classifiers; i++) {
        handles h = {NULL, make_data(300, i % 2), OPTIONS("classifier", classifiers[i])};
        termsift_status status = TERMSIFT_ERROR_MEMORY;
        for (unsigned bytes = 1 << 16; status == TERMSIFT_ERROR_MEMORY; bytes += bytes / 16) {
            char limit[20];
            snprintf(limit, sizeof limit, "%u", bytes);
            assert_null(h.model);
            assert_ok(termsift_options_set(h.options, "max-memory", limit, NULL));
            status = termsift_train(h.data, h.options, &h.model, NULL, NULL);
        }
        assert_ok(status);
        termsift_model_free(h.model);
        int reports = 0;
        assert_ok(termsift_options_set(h.options, "max-memory", "1G", NULL));
        termsift_options_on_progress(h.options, cancel_at_zero, &reports);
        assert_int_equal(termsift_train(h.data, h.options, &h.model, NULL, NULL),
                         TERMSIFT_ERROR_CANCELLED);
        assert_null(h.model);
        free_handles(&h);
    }
}

/* Whether the bytes load. If they do, they must also work. */
static bool loads(const char *bytes, size_t size, const handles *h)
{
    unlink(path); /* some file systems flush a file that is truncated */
    FILE *file = fopen(path, "wb");
    fwrite(bytes, 1, size, file);
    fclose(file);
    termsift_model *model;
    termsift_error error;
    if (termsift_model_load(path, h->options, &model, &error) != TERMSIFT_OK) {
        assert_int_equal(error.status, TERMSIFT_ERROR_DATA);
        assert_has(error.message, path);
        assert_null(model);
        return false;
    }
    termsift_table *table;
    assert_ok(termsift_inspect(model, h->options, &table, NULL));
    termsift_table_free(table);
    /* The damage may have named another stemmer, or vectors for input. */
    termsift_predict(model, h->data, h->options, &table, NULL);
    for (size_t row = 0; row < termsift_table_rows(table); row++)
        assert_true(number(table, row, "probability") >= 0 &&
                    number(table, row, "probability") <= 1);
    termsift_table_free(table);
    termsift_model_free(model);
    return true;
}

static char *seal(char *bytes, size_t size)
{
    uint64_t sum = XXH3_64bits(bytes, size - 8);
    for (size_t i = 0; i < 8; i++)
        bytes[size - 8 + i] = (char)(sum >> 8 * i);
    return bytes;
}

static void damage_everywhere(termsift_options *training, bool several)
{
    handles h = {NULL, make_data(6, several), OPTIONS("threads", "1", "explain", "true")};
    h.model = train(h.data, training);
    termsift_options_free(training);
    assert_ok(termsift_model_save(h.model, NULL, path, NULL));
    char whole[1000];
    char copy[sizeof whole];
    size_t size = read_file(whole, sizeof whole);
    assert_true(loads(seal(memcpy(copy, whole, size), size), size, &h));
    for (size_t at = 0; at < size; at++) {
        assert_false(loads(whole, at, &h));
        if (at >= 8)
            assert_false(loads(seal(memcpy(copy, whole, at), at), at, &h));
        const int changes[] = {whole[at] + 1, whole[at] ^ 0x80, whole[at] ? 0 : 2, 0x7E};
        for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
            memcpy(copy, whole, size);
            copy[at] = (char)changes[i];
            assert_int_equal(loads(copy, size, &h), copy[at] == whole[at]);
            loads(seal(copy, size), size, &h);
        }
    }
    free_handles(&h);
}

TEST(damage_is_refused_and_a_new_checksum_makes_it_no_crash)
{
    damage_everywhere(OPTIONS("multiclass", "joint", "stem", "english"), false);
    damage_everywhere(OPTIONS("classifier", "nb"), true);
    damage_everywhere(OPTIONS("classifier", "knn"), false);
    damage_everywhere(OPTIONS("classifier", "kernel-svm"), false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_outlives_its_data_and_survives_saving),
        cmocka_unit_test(tables_and_their_parts_outlive_the_model),
        cmocka_unit_test(null_arguments),
        cmocka_unit_test(threads_share_a_model),
        cmocka_unit_test(cancelling_and_memory_limits_fail_cleanly),
        cmocka_unit_test(damage_is_refused_and_a_new_checksum_makes_it_no_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
