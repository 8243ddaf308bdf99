#include "harness.h"

#include "base/byte_order.h"
#include "base/random.h"
#include "base/unicode.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void broken(const char *file, int line, const char *what)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, what);
    abort();
}

void require_text(slice text)
{
    bool is_valid = utf8_valid_size(text) == text.size;
    if (!is_valid)
        fprintf(stderr, "%.*s\n", (int)text.size, text.data);
    REQUIRE(is_valid);
}

static void check_message(void *user, termsift_level level, const char *message)
{
    (void)user;
    (void)level;
    REQUIRE(*message);
    require_text(slice_of(message));
}

void set_options(termsift_options *options, const char *settings)
{
    for (slice rest = slice_of(settings), setting; slice_next_word(&rest, &setting);) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)setting.size, setting.data);
        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        REQUIRE(termsift_options_set(options, name, value ? value : "true", NULL) == TERMSIFT_OK);
    }
}

termsift_options *options_with(const char *settings)
{
    termsift_options *options = termsift_options_new();
    REQUIRE(options);
    termsift_options_on_message(options, check_message, NULL);
    set_options(options, "threads=1 max-memory=256M");
    set_options(options, settings);
    return options;
}

unsigned char take_byte(slice *input)
{
    unsigned char byte = input->size ? (unsigned char)input->data[0] : 0;
    *input = slice_from(*input, input->size > 0);
    return byte;
}

termsift_options *take_options(slice *input, const char *settings, menu choices)
{
    termsift_options *options = options_with(settings);
    for (size_t i = 0; i < CHOICES; i++) {
        const char *chosen = choices[(take_byte(input) + 31) % 32];
        if (chosen)
            set_options(options, chosen);
    }
    return options;
}

bool is_one_in(uint64_t period, slice input)
{
    return hash_bytes(input, 0) % period == 0;
}

void use_scalar_kernels(bool is_scalar)
{
    static char scalar[] = "TERMSIFT_SIMD=scalar";
    static char best[] = "TERMSIFT_SIMD=";
    REQUIRE(putenv(is_scalar ? scalar : best) == 0);
}

slice exact_copy(slice bytes)
{
    char *copy = malloc(MAX(bytes.size, 1));
    REQUIRE(copy);
    return (slice){memcpy(copy, bytes.data, bytes.size), bytes.size};
}

void free_slice(slice bytes)
{
    free((void *)bytes.data);
}

slice with_checksum(slice file, slice *choices)
{
    uint64_t checksum;
    slice copy = exact_copy(file);
    slice body = {file.data, file.size - MIN(file.size, sizeof checksum)};
    *choices = slice_from(file, body.size);
    checksum = little_endian64(hash_bytes(body, 0));
    memcpy((char *)copy.data + body.size, &checksum, choices->size);
    return copy;
}

static struct {
    int descriptor;
    char path[32];
} files[FILE_ROLES];

const char *memory_file(file_role role, slice bytes)
{
    int *descriptor = &files[role].descriptor;
    if (!files[role].path[0]) {
        *descriptor = memfd_create("fuzz", 0);
        snprintf(files[role].path, sizeof files[role].path, "/dev/fd/%d", *descriptor);
    }
    REQUIRE(pwrite(*descriptor, bytes.data, bytes.size, 0) == (ssize_t)bytes.size);
    REQUIRE(ftruncate(*descriptor, (off_t)bytes.size) == 0);
    return files[role].path;
}

slice memory_file_copy(file_role role)
{
    off_t size = lseek(files[role].descriptor, 0, SEEK_END);
    REQUIRE(size > 0);
    char *bytes = malloc((size_t)size);
    REQUIRE(bytes && pread(files[role].descriptor, bytes, (size_t)size, 0) == size);
    return (slice){bytes, (size_t)size};
}

termsift_data *data_at(const char *path)
{
    termsift_data *data = termsift_data_new();
    REQUIRE(data && termsift_data_add_path(data, path, NULL) == TERMSIFT_OK);
    return data;
}

termsift_data *sample_data(bool is_vectors)
{
    static const char *const labels[] = {"a", "b", "c"};
    static const char *const texts[] = {"ab ab cd", "cd ef", "gh 阴天", "ab", "ef ef ab", "gh cd"};
    termsift_data *data = termsift_data_new();
    REQUIRE(data);
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        const char *const *label = &labels[i % COUNT_OF(labels)];
        uint32_t columns[] = {i % 3, 3 + i % 2};
        double values[] = {1, 0.5 + i};
        REQUIRE(TERMSIFT_OK ==
                (is_vectors ? termsift_data_add_vector(data, columns, values, 2, label, 1, NULL)
                            : termsift_data_add_document(data, texts[i], strlen(texts[i]), label, 1,
                                                         NULL)));
    }
    return data;
}

bool succeeded(termsift_status status, const termsift_error *error)
{
    if (status == TERMSIFT_OK)
        return true;
    if (status != TERMSIFT_ERROR_USAGE && status != TERMSIFT_ERROR_DATA)
        broken(__FILE__, __LINE__, error->message);
    REQUIRE(error->status == status && error->message[0]);
    require_text(slice_of(error->message));
    require_text(slice_of(error->suggestion));
    return false;
}

static bool is_zero(const termsift_table *table, size_t row, const char *column)
{
    return termsift_table_number(table, row, termsift_table_find_column(table, column)) == 0;
}

static bool is_finite_or_empty(const termsift_table *table, size_t row, size_t column)
{
    double number = termsift_table_number(table, row, column);
    bool may_be_empty = column >= termsift_table_find_column(table, "per_million_in_class");
    if (column == termsift_table_find_column(table, "auc"))
        may_be_empty = is_zero(table, row, "support") || is_zero(table, row, "trained_on");
    return isfinite(number) || (isnan(number) && may_be_empty);
}

static void require_finite(const termsift_table *table)
{
    for (size_t column = 0; column < termsift_table_columns(table); column++)
        for (size_t row = 0; row < termsift_table_rows(table); row++)
            if (termsift_table_column_type(table, column) != TERMSIFT_TEXT &&
                !is_finite_or_empty(table, row, column))
                broken(__FILE__, __LINE__, termsift_table_column_name(table, column));
}

slice outcome_of(termsift_status status, termsift_table *const *table, const termsift_error *error)
{
    if (!succeeded(status, error)) {
        REQUIRE(!*table);
        return exact_copy(slice_of(error->message));
    }
    require_finite(*table);
    static termsift_options *as_json;
    if (!as_json)
        as_json = options_with("output-format=json");
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    REQUIRE(stream && termsift_table_write(*table, as_json, stream, NULL) == TERMSIFT_OK);
    REQUIRE(fclose(stream) == 0);
    termsift_table_free(*table);
    require_text((slice){text, size});
    return (slice){text, size};
}

slice outcome_of_select(const termsift_data *data, const termsift_options *options)
{
    termsift_table *table;
    termsift_error error;
    return outcome_of(termsift_select(data, options, &table, &error), &table, &error);
}

void require_same(slice a, slice b)
{
    bool are_same = slice_equal(a, b);
    if (!are_same)
        fprintf(stderr, "%.*s\n-- against --\n%.*s\n", (int)a.size, a.data, (int)b.size, b.data);
    REQUIRE(are_same);
    free_slice(a);
    free_slice(b);
}
