/* What holds for every job: it keeps its inputs safe, and ignores the options of other jobs. */
#include "api_testing.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char csv[] = "label,text\n"
                          "a,tea and milk\nb,coffee and milk\na,green tea\nb,black coffee\n"
                          "a,tea please\nb,coffee please\na,more tea\nb,more coffee\n"
                          "a,iced tea\nb,iced coffee\na,tea\nb,coffee\n";
static const char rules[] = "a: tea\n";

static const char *const commands[] = {"select", "compare", "count",   "vectorize",
                                       "train",  "test",    "predict", "inspect",
                                       "match",  "search",  "suggest", "kwic"};
enum {
    SELECT,
    COMPARE,
    COUNT,
    VECTORIZE,
    TRAIN,
    TEST,
    PREDICT,
    INSPECT,
    MATCH,
    SEARCH,
    SUGGEST,
    KWIC,
    JOBS
};

static termsift_data *data;
static termsift_model *model;

static void put(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

/* Returns the size. */
static size_t get(const char *path, char bytes[static 20000])
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    size_t size = fread(bytes, 1, 19999, file);
    bytes[size] = '\0';
    fclose(file);
    return size;
}

static termsift_status make_table(int job, const termsift_options *o, termsift_table **table)
{
    return job == SELECT    ? termsift_select(data, o, table, NULL)
           : job == COMPARE ? termsift_compare(data, o, table, NULL)
           : job == TEST    ? termsift_test(model, data, o, table, NULL)
           : job == INSPECT ? termsift_inspect(model, o, table, NULL)
           : job == SEARCH  ? termsift_search("tea", data, o, table, NULL)
                            : termsift_suggest(model, data, o, table, NULL);
}

/* Runs the job, and saves its result. Only the job is given the options. */
static termsift_status run(int job, const termsift_options *o, const char *path,
                           termsift_error *error)
{
    termsift_table *table = NULL;
    termsift_model *trained = NULL;
    termsift_status status;
    if (job == COUNT || job == VECTORIZE) {
        status = (job == COUNT ? termsift_count : termsift_vectorize)(data, o, path, error);
    } else if (job == PREDICT) {
        status = termsift_predict_save(model, data, o, path, error);
    } else if (job == MATCH) {
        status = termsift_match_save(data, o, path, error);
    } else if (job == KWIC) {
        status = termsift_kwic_save("tea", data, o, path, error);
    } else if (job == TRAIN) {
        assert_ok(termsift_train(data, o, &trained, NULL, NULL));
        status = termsift_model_save(trained, NULL, path, error);
    } else {
        assert_ok(make_table(job, o, &table));
        status = termsift_table_save(table, NULL, path, error);
    }
    termsift_table_free(table);
    termsift_model_free(trained);
    return status;
}

static termsift_options *usual_options(void)
{
    termsift_options *options = termsift_options_new();
    assert_ok(termsift_options_set(options, "rules", "jobs.rules", NULL));
    assert_ok(termsift_options_set(options, "stopwords", "jobs.stop", NULL));
    return options;
}

static void expect_refusal(int job, const char *path, const char *content)
{
    termsift_error error;
    char after[20000];
    termsift_options *options = usual_options();
    assert_int_equal(run(job, options, path, &error), TERMSIFT_ERROR_USAGE);
    assert_non_null(strstr(error.message, "would replace the input"));
    get(path, after);
    assert_string_equal(after, content);
    termsift_options_free(options);
}

TEST(no_job_replaces_an_input_under_any_name)
{
    unlink("jobs.link");
    assert_int_equal(symlink("jobs.csv", "jobs.link"), 0);
    for (int job = 0; job < JOBS; job++) {
        if (job == INSPECT) /* it reads no file */
            continue;
        expect_refusal(job, "jobs.csv", csv);
        expect_refusal(job, "./jobs.link", csv);
        expect_refusal(job, "jobs.stop", "and\n");
    }
    expect_refusal(MATCH, "jobs.rules", rules);
    expect_refusal(PREDICT, "jobs.rules", rules);
}

TEST(a_part_of_a_table_is_guarded_like_the_whole)
{
    termsift_table *table;
    assert_ok(termsift_test(model, data, NULL, &table, NULL));
    const termsift_table *totals = termsift_table_part(table, "totals");
    assert_ok(termsift_table_save(totals, NULL, "jobs.out", NULL));
    assert_int_equal(termsift_table_save(totals, NULL, "jobs.csv", NULL), TERMSIFT_ERROR_USAGE);
    termsift_table_free(table);
}

TEST(a_file_that_only_another_job_reads_may_be_written)
{
    termsift_table *table;
    termsift_options *options = termsift_options_new();
    put("jobs.new.rules", rules);
    assert_ok(termsift_options_set(options, "rules", "jobs.new.rules", NULL));
    assert_ok(termsift_output_check("select", data, NULL, options, "jobs.new.rules", NULL));
    assert_ok(termsift_select(data, options, &table, NULL));
    assert_ok(termsift_table_save(table, options, "jobs.new.rules", NULL));
    termsift_table_free(table);
    termsift_options_free(options);
}

TEST(vectorize_keeps_the_lists_that_it_reads)
{
    termsift_options *options = termsift_options_new();
    assert_ok(termsift_vectorize(data, NULL, "jobs.svm", NULL));
    assert_ok(termsift_options_set(options, "lists", "jobs.svm", NULL));
    assert_int_equal(termsift_vectorize(data, options, "jobs.svm.terms", NULL),
                     TERMSIFT_ERROR_USAGE);
    assert_ok(termsift_vectorize(data, options, "jobs.svm", NULL));
    termsift_options_free(options);
}

TEST(the_check_before_a_job_knows_the_model_and_the_report)
{
    termsift_options *options = termsift_options_new();
    assert_ok(termsift_output_check("test", data, "jobs.rules", options, "jobs.out", NULL));
    assert_ok(termsift_output_check("axioms check", NULL, NULL, NULL, NULL, NULL));
    assert_int_equal(termsift_output_check("choose", NULL, NULL, NULL, NULL, NULL),
                     TERMSIFT_ERROR_USAGE);
    assert_int_equal(termsift_output_check("count", data, NULL, NULL, "jobs.csv", NULL),
                     TERMSIFT_ERROR_USAGE);
    assert_int_equal(termsift_output_check("test", NULL, "jobs.rules", NULL, "jobs.rules", NULL),
                     TERMSIFT_ERROR_USAGE);
    assert_int_equal(termsift_output_check("select", data, NULL, NULL, "no/such/folder", NULL),
                     TERMSIFT_ERROR_IO);
    assert_ok(termsift_options_set(options, "report", "./jobs.html", NULL));
    assert_int_equal(termsift_output_check("select", data, NULL, options, "jobs.html", NULL),
                     TERMSIFT_ERROR_USAGE);
    assert_ok(termsift_output_check("count", data, NULL, options, "jobs.html", NULL));
    termsift_options_free(options);
}

static bool is_listed(const termsift_table *list, const char *name)
{
    for (size_t row = 0; row < termsift_table_rows(list); row++)
        if (strcmp(termsift_table_text(list, row, 0), name) == 0)
            return true;
    return false;
}

/* Sets each option of the other commands to the first value that it accepts, and counts them. */
static int set_foreign_options(int job, termsift_options *options)
{
    termsift_table *own;
    int count = 0;
    assert_ok(termsift_options_list(commands[job], &own, NULL));
    for (int other = 0; other < JOBS; other++) {
        termsift_table *list;
        assert_ok(termsift_options_list(commands[other], &list, NULL));
        for (size_t row = 0; row < termsift_table_rows(list); row++) {
            const char *name = termsift_table_text(list, row, 0);
            const char *last_choice = strrchr(termsift_table_text(list, row, 1), '|');
            const char *values[] = {"true", "0.3", "3", last_choice ? last_choice + 1 : "none"};
            if (is_listed(own, name) || strcmp(name, "rules") == 0)
                continue;
            size_t i = 0;
            while (termsift_options_set(options, name, values[i], NULL) != TERMSIFT_OK)
                assert_true(++i < 4);
            count++;
        }
        termsift_table_free(list);
    }
    termsift_table_free(own);
    return count;
}

TEST(a_job_ignores_the_options_of_the_others)
{
    for (int job = 0; job < JOBS; job++) {
        char plain[20000];
        char with_others[20000];
        termsift_options *options = usual_options();
        assert_ok(run(job, options, "jobs.out", NULL));
        size_t size = get("jobs.out", plain);
        assert_true(set_foreign_options(job, options) > 10);
        assert_ok(run(job, options, "jobs.out", NULL));
        assert_int_equal(get("jobs.out", with_others), size);
        assert_memory_equal(plain, with_others, size);
        termsift_options_free(options);
    }
}

static int set_up(void **state __attribute__((unused)))
{
    put("jobs.csv", csv);
    put("jobs.rules", rules);
    put("jobs.stop", "and\n");
    data = termsift_data_new();
    termsift_options *options = usual_options();
    int failed = termsift_data_add_path(data, "jobs.csv", NULL) ||
                 termsift_train(data, options, &model, NULL, NULL);
    termsift_options_free(options);
    return failed;
}

static int tear_down(void **state __attribute__((unused)))
{
    termsift_model_free(model);
    termsift_data_free(data);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_job_replaces_an_input_under_any_name),
        cmocka_unit_test(a_part_of_a_table_is_guarded_like_the_whole),
        cmocka_unit_test(a_file_that_only_another_job_reads_may_be_written),
        cmocka_unit_test(vectorize_keeps_the_lists_that_it_reads),
        cmocka_unit_test(the_check_before_a_job_knows_the_model_and_the_report),
        cmocka_unit_test(a_job_ignores_the_options_of_the_others),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
