/* The C interface to simdjson, which finds the tokens of an object and checks its punctuation. The
 * caller checks the values, so that a number keeps its spelling. No exception is thrown. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* simdjson reads and writes this far past the end of a text. */
enum { JSON_PADDING = 64 };

typedef enum json_fault {
    JSON_SOUND,
    JSON_NOT_UTF8,
    JSON_UNENDED, /* a string or the object */
    JSON_CONTROL_CHARACTER,
    JSON_PUNCTUATION,
    JSON_TRAILING_TEXT,
    JSON_STOPPED /* by the handler */
} json_fault;

/* Receives each value within the object, a container before its contents. `key` points past its
 * opening quote, and is NULL in a list. `token` includes the white space after it. The object's own
 * members have depth 1; the handler must stop the walk before it goes too deep for the stack. */
typedef bool json_handler(void *context, size_t depth, const char *key, const char *token,
                          size_t size);

typedef struct json_walker json_walker;

/* For texts of up to `capacity` bytes; NULL when out of memory. It maps 6 times that, but touches
 * only 4 bytes for each token. */
json_walker *json_walker_new(size_t capacity);
void json_walker_free(json_walker *w);

/* Finds the tokens of a text that starts with a brace, and that JSON_PADDING spaces follow. */
json_fault json_index(json_walker *w, const char *text, size_t size);

/* Walks that text once. `at` is set for a fault of punctuation and for trailing text. */
json_fault json_walk(json_walker *w, json_handler *handle, void *context, const char **at);

/* Writes a string, given from past its opening quote, without its escapes. Returns the end of what
 * it wrote, or NULL for a bad escape or a lone surrogate. */
char *json_unescape(const json_walker *w, const char *string, char *out);

#ifdef __cplusplus
}
#endif
