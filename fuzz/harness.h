/* What the fuzz targets share. A broken property aborts, which libFuzzer reports as a crash. */
#pragma once

#include "base/bytes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : broken(__FILE__, __LINE__, #condition))
_Noreturn void broken(const char *file, int line, const char *what);

/* Settings such as "stem=english ngrams=2", then NULL. */
typedef const char *const menu[32];

/* This many bytes of an input each choose from its target's menu: 'a' is the first entry, 'b' the
 * second, and '@' is none. */
enum { CHOICES = 4 };

/* One thread, and a limit on memory that no small input has a reason to reach. */
termsift_options *options_with(const char *settings);
void set_options(termsift_options *options, const char *settings);

/* 0 if there is none. */
unsigned char take_byte(slice *input);

/* Takes the choices off the start of `input`. */
termsift_options *take_options(slice *input, const char *settings, menu choices);

/* True for one input in `period`, and always for the same ones. It keeps slow checks rare. */
bool is_one_in(uint64_t period, slice input);

void use_scalar_kernels(bool is_scalar);

/* On the heap without a byte to spare, so that AddressSanitizer sees any read past the end. */
slice exact_copy(slice bytes);
void free_slice(slice bytes);

/* A copy of a stored file with a right checksum. The old one's bytes become the choices. */
slice with_checksum(slice file, slice *choices);

/* The path of a file in memory, which the next call for the same role overwrites. */
typedef enum file_role { FILE_INPUT, FILE_OUTPUT, FILE_ROLES } file_role;
const char *memory_file(file_role role, slice bytes);
slice memory_file_copy(file_role role);

termsift_data *data_at(const char *path);

/* A few short documents in three classes. */
termsift_data *sample_data(bool is_vectors);

/* A digest serves only the options that made it. */
#define SEED_SELECTION "k=1"

void require_text(slice text);

/* Any failure must blame the input, in words. */
bool succeeded(termsift_status status, const termsift_error *error);

/* Checks and frees a job's table. Returns it as JSON, or else the error's message. */
slice outcome_of(termsift_status status, termsift_table *const *table, const termsift_error *error);

slice outcome_of_select(const termsift_data *data, const termsift_options *options);

/* Frees both. */
void require_same(slice a, slice b);
