/* The public API, through the shared library. Files go to the working folder. */
#include "../src/read/formats/arrow/abi.h" /* as a program has Arrow's own header */

#include "api_testing.h"

#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add(termsift_data *data, const char *label, const char *text)
{
    assert_ok(termsift_data_add_document(data, text, strlen(text), &label, 1, NULL));
}

static termsift_data *make_data(int documents)
{
    termsift_data *data = termsift_data_new();
    for (int i = 0; i < documents; i++) {
        char text[100];
        snprintf(text, sizeof text, "%s is what the text number %d is about",
                 i % 2 ? "tea" : "coffee", i % 997);
        add(data, i % 2 ? "B" : "A", text);
    }
    return data;
}

/* The table as TSV, to be freed; NULL on failure. It asserts nothing, so threads may call it. */
static char *selected(const termsift_data *data, const termsift_options *options)
{
    termsift_table *table;
    if (termsift_select(data, options, &table, NULL) != TERMSIFT_OK)
        return NULL;
    char *bytes = NULL;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    termsift_table_write(table, options, stream, NULL);
    fclose(stream);
    termsift_table_free(table);
    return bytes;
}

TEST(documents_in_memory)
{
    termsift_data *data = termsift_data_new();
    char copied[] = "foo\0shared past the size";
    const char *both[] = {"B", "A", "A"};
    assert_ok(termsift_data_add_document(data, copied, 10, both, 3, NULL));
    memset(copied, 'x', sizeof copied);
    add(data, "A", "foo");
    add(data, "", "unlabelled foo");
    assert_ok(termsift_data_add_document(data, "shared", 6, NULL, 0, NULL));
    assert_ok(termsift_data_add_document(data, NULL, 0, NULL, 0, NULL));
    termsift_options *options = OPTIONS("method", "chi2");
    termsift_table *table;
    assert_ok(termsift_select(data, options, &table, NULL));
    termsift_data_free(data);
    termsift_options_free(options);

    assert_int_equal(termsift_table_rows(table), 3);
    assert_string_equal(text(table, 0, "class"), "A");
    assert_string_equal(text(table, 0, "term"), "foo");
    assert_true(number(table, 0, "score") == 4);
    assert_true(number(table, 0, "class_size") == 2 && number(table, 0, "rest_size") == 2);
    assert_string_equal(text(table, 2, "term"), "shared");

    assert_string_equal(termsift_table_column_name(table, 3), "score");
    assert_int_equal(termsift_table_column_type(table, 0), TERMSIFT_TEXT);
    assert_int_equal(termsift_table_column_type(table, 1), TERMSIFT_INTEGER);
    assert_int_equal(termsift_table_column_type(table, 3), TERMSIFT_REAL);
    assert_null(termsift_table_column_name(table, termsift_table_columns(table)));
    assert_null(text(table, 3, "term"));
    assert_null(text(table, 0, "score"));
    assert_null(text(table, 0, "nothing"));
    assert_true(isnan(number(table, 3, "score")) && isnan(number(table, 0, "term")));
    assert_true(termsift_table_find_column(table, NULL) == TERMSIFT_NO_COLUMN);
    termsift_table_free(table);
}

TEST(comparing)
{
    termsift_data *data = make_data(100);
    termsift_options *options = OPTIONS("method", "eta1");
    assert_ok(termsift_options_set(options, "method", "greedy:f1", NULL));
    assert_ok(termsift_options_set(options, "k", "1", NULL));
    assert_ok(termsift_options_set(options, "robustness", "true", NULL));
    termsift_table *table;
    assert_ok(termsift_compare(data, options, &table, NULL));
    assert_int_equal(termsift_table_rows(table), 8);
    assert_string_equal(text(table, 1, "method"), "greedy:f1");
    assert_string_equal(text(table, 1, "variant"), "plain");
    assert_string_equal(text(table, 1, "split"), "test");
    assert_true(number(table, 1, "f1_k") == 1 && number(table, 1, "robustness") == 50);
    assert_has(termsift_table_summary(table), "use --method greedy:f1.");
    termsift_table_free(table);

    termsift_error error;
    assert_ok(termsift_options_set(options, "require", "f1_k>1", NULL));
    assert_int_equal(termsift_compare(data, options, &table, &error), TERMSIFT_ERROR_DATA);
    assert_has(error.message, "f1_k>1");
    assert_null(table);
    assert_usage(termsift_compare(NULL, NULL, &table, NULL));
    assert_usage(termsift_compare(data, NULL, NULL, NULL));
    assert_ok(termsift_compare(data, NULL, &table, NULL));
    assert_int_equal(termsift_table_rows(table), 4 * 12);
    termsift_table_free(table);

    assert_ok(termsift_select(data, NULL, &table, NULL));
    assert_string_equal(termsift_table_summary(table), "");
    assert_string_equal(termsift_table_summary(NULL), "");
    termsift_table_free(table);
    termsift_data_free(data);
    termsift_options_free(options);
}

static int cancel_in_stage(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    return strcmp(stage, user) == 0;
}

TEST(comparing_stops_cleanly)
{
    const char *settings[][2] = {{"method", "pairs:phi:eps"},
                                 {"method", "leximin:pi9+f1"},
                                 {"method", "greedy:f1"},
                                 {"method", "cmim"},
                                 {"k", "3"},
                                 {"robustness", "true"},
                                 {"noise-growth", "true"}};
    termsift_data *data = make_data(20);
    termsift_options *options = OPTIONS("threads", "2");
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        assert_ok(termsift_options_set(options, settings[i][0], settings[i][1], NULL));
    termsift_table *table;
    termsift_status status = TERMSIFT_ERROR_MEMORY;
    for (size_t limit = 1000; status == TERMSIFT_ERROR_MEMORY; limit += limit / 32) {
        char size[32];
        snprintf(size, sizeof size, "%zu", limit);
        assert_ok(termsift_options_set(options, "max-memory", size, NULL));
        status = termsift_compare(data, options, &table, NULL);
        termsift_table_free(table);
    }
    assert_ok(status);
    termsift_data_free(data);

    data = make_data(400);
    assert_ok(termsift_options_set(options, "max-memory", "1G", NULL));
    assert_ok(termsift_options_set(options, "threads", "1", NULL));
    char stages[][16] = {"comparing", "robustness", "noise growth"};
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        termsift_options_on_progress(options, cancel_in_stage, stages[i]);
        assert_int_equal(termsift_compare(data, options, &table, NULL), TERMSIFT_ERROR_CANCELLED);
        assert_null(table);
    }
    termsift_data_free(data);
    termsift_options_free(options);
}

TEST(every_stage_reports_even_if_other_threads_do_all_its_work)
{
    termsift_data *data = make_data(6);
    termsift_options *options = OPTIONS("threads", "16");
    char stages[][16] = {"reading", "selecting"};
    for (int round = 0; round < 200; round++) {
        termsift_table *table;
        termsift_options_on_progress(options, cancel_in_stage, stages[round % 2]);
        assert_int_equal(termsift_select(data, options, &table, NULL), TERMSIFT_ERROR_CANCELLED);
    }
    termsift_data_free(data);
    termsift_options_free(options);
}

TEST(null_arguments)
{
    termsift_data *data = make_data(4);
    termsift_options *options = termsift_options_new();
    termsift_table *table;
    const char *no_label = NULL;
    assert_usage(termsift_options_set(NULL, "k", "1", NULL));
    assert_usage(termsift_options_set(options, NULL, "1", NULL));
    assert_usage(termsift_options_set(options, "k", NULL, NULL));
    assert_usage(termsift_data_add_path(NULL, "a", NULL));
    assert_usage(termsift_data_add_path(data, NULL, NULL));
    assert_usage(termsift_data_add_document(NULL, "a", 1, NULL, 0, NULL));
    assert_usage(termsift_data_add_document(data, NULL, 1, NULL, 0, NULL));
    assert_usage(termsift_data_add_document(data, "a", 1, NULL, 1, NULL));
    assert_ok(termsift_data_add_document(data, "a", 1, &no_label, 1, NULL)); /* unlabelled */
    assert_usage(termsift_select(NULL, NULL, &table, NULL));
    assert_usage(termsift_select(data, NULL, NULL, NULL));
    assert_usage(termsift_count(NULL, NULL, "api.counts", NULL));
    assert_usage(termsift_count(data, NULL, NULL, NULL));
    assert_usage(termsift_vectorize(NULL, NULL, "api.svm", NULL));
    assert_usage(termsift_vectorize(data, NULL, NULL, NULL));
    assert_usage(termsift_methods_list(NULL, NULL));
    assert_usage(termsift_options_list(NULL, &table, NULL));
    assert_usage(termsift_options_list("select", NULL, NULL));
    assert_usage(termsift_table_write(NULL, NULL, stdout, NULL));
    assert_usage(termsift_table_save(NULL, NULL, "api.tsv", NULL));
    assert_ok(termsift_select(data, NULL, &table, NULL));
    assert_usage(termsift_table_write(table, NULL, NULL, NULL));
    assert_usage(termsift_table_save(table, NULL, NULL, NULL));
    assert_int_equal(termsift_table_rows(NULL) + termsift_table_columns(NULL), 0);
    termsift_options_on_message(NULL, NULL, NULL);
    termsift_options_on_progress(NULL, NULL, NULL);
    termsift_table_free(NULL);
    termsift_data_free(NULL);
    termsift_options_free(NULL);
    termsift_table_free(table);
    termsift_data_free(data);
    termsift_options_free(options);
}

static void expect_failure(termsift_data *data, termsift_options *options, termsift_status status,
                           const char *part)
{
    termsift_error error;
    termsift_table *table = (termsift_table *)&error;
    assert_int_equal(termsift_select(data, options, &table, &error), status);
    assert_int_equal(error.status, status);
    assert_has(error.message, part);
    assert_null(table);
    termsift_data_free(data);
    termsift_options_free(options);
}

TEST(errors)
{
    expect_failure(make_data(4), OPTIONS("method", "chi3"), TERMSIFT_ERROR_USAGE, "chi2");
    expect_failure(make_data(1), NULL, TERMSIFT_ERROR_DATA, "two classes");
    expect_failure(make_data(0), NULL, TERMSIFT_ERROR_DATA, "no documents");
    termsift_data *data = termsift_data_new();
    assert_ok(termsift_data_add_path(data, "no such file.csv", NULL));
    expect_failure(data, NULL, TERMSIFT_ERROR_IO, "no such file.csv");
}

TEST(a_refused_option_keeps_its_value)
{
    termsift_options *options = OPTIONS("k", "1");
    termsift_data *data = make_data(4);
    termsift_error error;
    termsift_table *table;
    assert_usage(termsift_options_set(options, "k", "0", &error));
    assert_usage(termsift_options_set(options, "any-sign", "perhaps", &error));
    assert_usage(termsift_options_set(options, "colour", "red", &error));
    assert_has(error.message, "colour");
    assert_ok(termsift_select(data, options, &table, NULL));
    assert_int_equal(termsift_table_rows(table), 2);
    termsift_table_free(table);
    termsift_data_free(data);
    termsift_options_free(options);
}

/* Each limit stops the job at another allocation. */
TEST(every_memory_limit_fails_cleanly)
{
    termsift_data *data = make_data(3000);
    termsift_options *options = OPTIONS("threads", "2");
    assert_ok(termsift_options_set(options, "stem", "english", NULL));
    assert_ok(termsift_options_set(options, "ngrams", "2", NULL));
    int failures = 0;
    termsift_status status = TERMSIFT_ERROR_MEMORY;
    for (size_t limit = 1000; status != TERMSIFT_OK; limit += limit / 16, failures++) {
        char size[32];
        termsift_table *table;
        snprintf(size, sizeof size, "%zu", limit);
        assert_ok(termsift_options_set(options, "max-memory", size, NULL));
        termsift_status selecting = termsift_select(data, options, &table, NULL);
        termsift_table_free(table);
        status = termsift_vectorize(data, options, "api.svm", NULL);
        assert_true(selecting == TERMSIFT_OK || selecting == TERMSIFT_ERROR_MEMORY);
        assert_true(status == TERMSIFT_OK || status == TERMSIFT_ERROR_MEMORY);
    }
    assert_true(failures > 20);
    termsift_data_free(data);
    termsift_options_free(options);
}

typedef struct listener {
    pthread_t caller;
    bool heard_elsewhere, passed_total;
    int messages[2], reports, cancel_at;
} listener;

static void on_message(void *user, termsift_level level, const char *message)
{
    listener *l = user;
    l->heard_elsewhere |= !pthread_equal(l->caller, pthread_self());
    l->messages[level] += *message != '\0';
}

static int on_progress(void *user, const char *stage, uint64_t done, uint64_t total)
{
    listener *l = user;
    l->heard_elsewhere |= !pthread_equal(l->caller, pthread_self());
    l->passed_total |= total && done > total;
    return *stage && ++l->reports == l->cancel_at;
}

TEST(callbacks_run_on_the_calling_thread)
{
    termsift_data *data = make_data(30000);
    add(data, "", "a warning counts this one");
    termsift_options *options = OPTIONS("threads", "4");
    listener l = {.caller = pthread_self()};
    termsift_options_on_message(options, on_message, &l);
    termsift_options_on_progress(options, on_progress, &l);
    free(selected(data, options));
    assert_true(l.messages[TERMSIFT_NOTICE] == 1 && l.messages[TERMSIFT_WARNING] == 1);
    assert_ok(termsift_options_set(options, "quiet", "true", NULL));
    free(selected(data, options));
    assert_true(l.messages[TERMSIFT_NOTICE] == 1 && l.messages[TERMSIFT_WARNING] == 2);
    assert_true(l.reports > 0 && !l.heard_elsewhere && !l.passed_total);
    termsift_data_free(data);
    termsift_options_free(options);
}

TEST(cancelling_at_any_report_leaves_no_file)
{
    termsift_data *data = make_data(8000);
    for (int threads = 1; threads <= 3; threads += 2) {
        termsift_options *options = OPTIONS("threads", threads == 1 ? "1" : "3");
        listener l = {0};
        termsift_options_on_progress(options, on_progress, &l);
        unlink("api.svm");
        for (l.cancel_at = 1;; l.cancel_at++, l.reports = 0) {
            termsift_status status = termsift_vectorize(data, options, "api.svm", NULL);
            if (l.reports < l.cancel_at) {
                assert_ok(status);
                break;
            }
            assert_int_equal(status, TERMSIFT_ERROR_CANCELLED);
            assert_int_equal(l.reports, l.cancel_at);
            assert_int_equal(access("api.svm", F_OK), -1);
        }
        assert_true(l.cancel_at > 1);
        termsift_options_free(options);
    }
    termsift_data_free(data);
}

TEST(count_files_and_documents_add_up)
{
    termsift_data *first = make_data(10);
    termsift_data *second = termsift_data_new();
    assert_ok(termsift_count(first, NULL, "api.counts", NULL));
    assert_ok(termsift_data_add_path(second, "api.counts", NULL));
    add(first, "C", "cocoa");
    add(second, "C", "cocoa");
    char *expected = selected(first, NULL);
    char *found = selected(second, NULL);
    assert_has(expected, "C\t1\tcocoa");
    assert_string_equal(found, expected);
    assert_int_equal(termsift_count(first, NULL, "no such folder/a", NULL), TERMSIFT_ERROR_IO);
    free(expected);
    free(found);
    termsift_data_free(first);
    termsift_data_free(second);
}

typedef struct shared_handles {
    termsift_data *data;
    termsift_options *options;
} shared_handles;

static void *select_in_thread(void *argument)
{
    const shared_handles *handles = argument;
    return selected(handles->data, handles->options);
}

TEST(jobs_at_once_share_their_handles)
{
    /* glibc loads and unloads a locale's data under a lock that ThreadSanitizer cannot see. Held
     * here, the data stays loaded while the jobs come and go. */
    locale_t held = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    shared_handles handles = {make_data(30000), OPTIONS("stem", "english")};
    pthread_t threads[3];
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, select_in_thread, &handles), 0);
    char *expected = select_in_thread(&handles);
    assert_has(expected, "A\t1\tcoffe\t");
    for (size_t i = 0; i < 3; i++) {
        void *found;
        pthread_join(threads[i], &found);
        assert_string_equal(found, expected);
        free(found);
    }
    free(expected);
    termsift_data_free(handles.data);
    termsift_options_free(handles.options);
    if (held)
        freelocale(held);
}

TEST(listed_defaults_are_accepted)
{
    termsift_table *table;
    termsift_options *options = termsift_options_new();
    assert_usage(termsift_options_list("nothing", &table, NULL));
    assert_ok(termsift_options_list("select", &table, NULL));
    assert_true(termsift_table_rows(table) > 20);
    for (size_t row = 0; row < termsift_table_rows(table); row++)
        if (*text(table, row, "default"))
            assert_ok(termsift_options_set(options, text(table, row, "name"),
                                           text(table, row, "default"), NULL));
    termsift_table_free(table);
    termsift_options_free(options);
    unsigned parts[3];
    assert_int_equal(sscanf(termsift_version(), "%u.%u.%u", parts, parts + 1, parts + 2), 3);
}

/* A stream of three record batches: rows 0 and 1 of the arrays, none, and rows 2 and 3. */
typedef struct producer {
    int given, failing, live;
    const char *format;
} producer;

static void release_schema(arrow_schema *schema)
{
    ((producer *)schema->private_data)->live--;
    schema->release = NULL;
}

static void release_array(arrow_array *array)
{
    ((producer *)array->private_data)->live--;
    array->release = NULL;
}

static void release_stream(arrow_stream *stream)
{
    ((producer *)stream->private_data)->live--;
    stream->release = NULL;
}

static int give_schema(arrow_stream *stream, arrow_schema *out)
{
    static arrow_schema text = {"u", .name = "text"}, label = {"c", .name = "label"};
    static arrow_schema *columns[] = {&text, &label};
    producer *p = stream->private_data;
    *out = (arrow_schema){p->format, .child_count = 2, columns, NULL, release_schema, p};
    p->live++;
    return 0;
}

static int give_batch(arrow_stream *stream, arrow_array *out)
{
    static const int32_t ends[] = {0, 3, 9, 12, 18};
    static const void *texts[] = {NULL, ends, "teacoffeeteacoffee"};
    static const void *labels[] = {NULL, "\7\10\7\10"};
    static arrow_array text = {4, .buffer_count = 3, .buffers = texts};
    static arrow_array label = {4, .buffer_count = 2, .buffers = labels};
    static arrow_array *columns[] = {&text, &label};
    producer *p = stream->private_data;
    int index = p->given++;
    out->release = NULL;
    if (p->given == p->failing || index == 3)
        return p->given == p->failing;
    *out =
        (arrow_array){index == 1 ? 0 : 2, 0, index, 1, 2, texts, columns, NULL, release_array, p};
    p->live++;
    return 0;
}

static const char *give_error(arrow_stream *stream)
{
    (void)stream;
    return "the query failed";
}

static termsift_status add_stream(termsift_data *data, producer *p, termsift_error *error)
{
    p->live++;
    return termsift_data_add_arrow(
        data, &(arrow_stream){give_schema, give_batch, give_error, release_stream, p}, error);
}

TEST(frames_and_documents_add_up)
{
    termsift_data *data = termsift_data_new();
    termsift_data *documents = termsift_data_new();
    producer first = {.format = "+s"}, second = first;
    assert_ok(add_stream(data, &first, NULL));
    add(data, "7", "tea");
    assert_ok(add_stream(data, &second, NULL));
    for (int i = 0; i < 9; i++)
        add(documents, i % 2 ? "8" : "7", i % 2 ? "coffee" : "tea");
    char *expected = selected(documents, NULL);
    assert_has(expected, "coffee");
    for (int job = 0; job < 2; job++) {
        char *found = selected(data, NULL);
        assert_string_equal(found, expected);
        free(found);
    }
    assert_int_equal(first.live, 3); /* the schema, and the batches that have rows */
    termsift_data_free(data);
    assert_int_equal(first.live | second.live, 0);
    termsift_data_free(documents);
    free(expected);
}

TEST(a_stream_that_is_refused_is_released)
{
    termsift_data *data = termsift_data_new();
    termsift_error error;
    producer broken = {.failing = 3, .format = "+s"}, column = {.format = "u"};
    assert_int_equal(add_stream(data, &broken, &error), TERMSIFT_ERROR_IO);
    assert_has(error.message, "the query failed");
    assert_usage(add_stream(data, &column, NULL));
    assert_usage(add_stream(NULL, &column, NULL));
    assert_usage(termsift_data_add_arrow(data, NULL, NULL));
    assert_usage(termsift_data_add_arrow(data, &(arrow_stream){0}, NULL));
    assert_int_equal(broken.live | column.live, 0);
    assert_null(selected(data, NULL));
    termsift_data_free(data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(documents_in_memory),
        cmocka_unit_test(comparing),
        cmocka_unit_test(comparing_stops_cleanly),
        cmocka_unit_test(every_stage_reports_even_if_other_threads_do_all_its_work),
        cmocka_unit_test(null_arguments),
        cmocka_unit_test(errors),
        cmocka_unit_test(a_refused_option_keeps_its_value),
        cmocka_unit_test(every_memory_limit_fails_cleanly),
        cmocka_unit_test(callbacks_run_on_the_calling_thread),
        cmocka_unit_test(cancelling_at_any_report_leaves_no_file),
        cmocka_unit_test(count_files_and_documents_add_up),
        cmocka_unit_test(frames_and_documents_add_up),
        cmocka_unit_test(a_stream_that_is_refused_is_released),
        cmocka_unit_test(jobs_at_once_share_their_handles),
        cmocka_unit_test(listed_defaults_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
