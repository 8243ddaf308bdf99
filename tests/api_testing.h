/* What the C tests of the public interface share. */
#pragma once

#include <termsift.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define assert_ok(call) assert_int_equal(call, TERMSIFT_OK)
#define assert_usage(call) assert_int_equal(call, TERMSIFT_ERROR_USAGE)
#define assert_has(text, part) assert_non_null(strstr(text, part))

/* New options, from names and values in turn. */
#define OPTIONS(...) make_options((const char *const[]){__VA_ARGS__, NULL})

static inline termsift_options *make_options(const char *const *pairs)
{
    termsift_options *options = termsift_options_new();
    for (; *pairs; pairs += 2)
        assert_ok(termsift_options_set(options, pairs[0], pairs[1], NULL));
    return options;
}

static inline double number(const termsift_table *table, size_t row, const char *column)
{
    return termsift_table_number(table, row, termsift_table_find_column(table, column));
}

static inline const char *text(const termsift_table *table, size_t row, const char *column)
{
    return termsift_table_text(table, row, termsift_table_find_column(table, column));
}
