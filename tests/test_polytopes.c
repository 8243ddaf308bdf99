/* The polytopes through the C API: parts, progress and cancellation. */
#include "termsift.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void tables_have_fractions_and_parts(void **state)
{
    (void)state;
    termsift_table *table;
    assert_int_equal(termsift_axioms_vertices(NULL, &table, NULL), TERMSIFT_OK);
    assert_int_equal(termsift_table_rows(table), 8);
    assert_string_equal(termsift_table_text(table, 7, termsift_table_find_column(table, "c10")),
                        "3/2");
    const termsift_table *counts = termsift_table_part(table, "counts");
    assert_true(termsift_table_number(counts, 0, termsift_table_find_column(counts, "rank")) == 3);
    assert_int_equal(termsift_table_rows(termsift_table_part(table, "basis")), 3);
    termsift_table_free(table);

    assert_int_equal(termsift_axioms_constraints(NULL, &table, NULL), TERMSIFT_OK);
    assert_string_equal(termsift_table_text(table, 7, 0), "equation");
    assert_string_equal(termsift_table_text(table, 8, 0), "inequality");
    termsift_table_free(table);
    assert_int_equal(termsift_axioms_vertices(NULL, NULL, NULL), TERMSIFT_ERROR_USAGE);
    assert_int_equal(termsift_axioms_constraints(NULL, NULL, NULL), TERMSIFT_ERROR_USAGE);
}

static int cancel_at(void *user, const char *stage, uint64_t done, uint64_t total)
{
    assert_true(done <= total);
    return strcmp(stage, user) == 0;
}

static void every_stage_can_be_cancelled(void **state)
{
    (void)state;
    char stages[][16] = {"solving", "sampling", "bounding", "enumerating", "sorting", "writing"};
    termsift_options *options = termsift_options_new();
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        termsift_table *table;
        termsift_options_on_progress(options, cancel_at, stages[i]);
        assert_int_equal(termsift_axioms_vertices(options, &table, NULL), TERMSIFT_ERROR_CANCELLED);
        assert_null(table);
    }
    termsift_options_free(options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(tables_have_fractions_and_parts),
                                       cmocka_unit_test(every_stage_can_be_cancelled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
