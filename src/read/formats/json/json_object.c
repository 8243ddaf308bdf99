#include "read/formats/json/json_object.h"

#include "read/formats/json/json_walk.h"

#include <ctype.h>

enum { DEEPEST_NESTING = 1000, LEAST_CAPACITY = 16 << 10 };

static bool stop(json_reader *r, const char *problem)
{
    snprintf(r->problem.text, sizeof r->problem.text, "%s", problem);
    return false;
}

static bool stop_at(json_reader *r, const char *at, const char *cause)
{
    r->problem_at = (size_t)(at - r->text.items);
    slice near = {at, MIN(r->text.count - r->problem_at, 12)};
    snprintf(r->problem.text, sizeof r->problem.text, "not valid JSON near '%.48s': %s",
             shown(near).text, cause);
    return false;
}

/* `halves` has the second hex digits of the wanted half of a surrogate pair. */
static bool is_surrogate(const char *at, const char *halves)
{
    return at[0] == '\\' && at[1] == 'u' && (at[2] | 0x20) == 'd' && at[3] &&
           strchr(halves, at[3]) && isxdigit((uint8_t)at[4]) && isxdigit((uint8_t)at[5]);
}

/* Truncated messages often end in half a surrogate pair, which becomes U+FFFD. Returns the first
 * escape that is not JSON's, or NULL. */
static const char *mend_escapes(char *at, const char *end)
{
    for (; at < end && (at = memchr(at, '\\', (size_t)(end - at))); at += 2) {
        if (is_surrogate(at, "89abAB") && is_surrogate(at + 6, "cdefCDEF"))
            at += 6;
        else if (is_surrogate(at, "89abcdefABCDEF"))
            memcpy(at + 2, (char[4]){'F', 'F', 'F', 'D'}, 4);
        else if (at[1] == 'u' ? strspn(at + 2, "0123456789abcdefABCDEF") < 4
                              : !strchr("\"\\/bfnrt", at[1]))
            return at;
    }
    return NULL;
}

static bool unescape(json_reader *r, slice *string)
{
    char *raw = r->text.items + (string->data - r->text.items);
    if (!array_reserve(r->task, &r->unescaped, r->text.count + JSON_PADDING))
        return false;
    char *out = r->unescaped.items + r->unescaped.count;
    char *end = json_unescape(r->walker, raw, out);
    const char *bad = end ? NULL : mend_escapes(raw, slice_end(*string));
    if (!end && !(end = json_unescape(r->walker, raw, out)))
        return stop_at(r, bad ? bad : raw, "a backslash of the text itself must be doubled");
    *string = slice_between(out, end);
    r->unescaped.count += string->size;
    return true;
}

/* The string from `start` to the last quote before `next`, where the next token is. */
static inline bool take_string(json_reader *r, const char *start, const char *next, slice *string)
{
    while (*--next != '"')
        ;
    *string = slice_between(start, next);
    return !r->has_escapes || !slice_has(*string, '\\') || unescape(r, string);
}

static bool skip_digits(const char **at)
{
    const char *start = *at;
    while (is_digit(**at))
        ++*at;
    return *at > start;
}

/* The byte after the token belongs to no number. */
static bool is_number(slice token)
{
    const char *at = token.data + (token.data[0] == '-');
    if (*at == '0')
        at++;
    else if (!skip_digits(&at))
        return slice_equal(slice_between(at, slice_end(token)), slice_of("Infinity"));
    if (*at == '.' && (at++, !skip_digits(&at)))
        return false;
    if ((*at | 0x20) == 'e' && (at += 1 + (at[1] == '+' || at[1] == '-'), !skip_digits(&at)))
        return false;
    return at == slice_end(token);
}

/* Python's json module writes NaN and Infinity. */
static bool take_word(json_reader *r, slice *value, json_event *event)
{
    while (value->size > 1 && is_space(value->data[value->size - 1]))
        value->size--;
    if (is_number(*value)) {
        *event = JSON_NUMBER;
    } else if (slice_equal(*value, slice_of("null")) || slice_equal(*value, slice_of("NaN"))) {
        *event = JSON_NULL;
        value->size = 0;
    } else if (!slice_equal(*value, slice_of("true")) && !slice_equal(*value, slice_of("false"))) {
        return stop_at(r, value->data, "a value should be here; a text needs double quotes");
    }
    return true;
}

/* Makes `key` the whole name of a member. A container's is kept for the values within it. */
static bool join_key(json_reader *r, size_t depth, slice *key)
{
    r->key.count = depth > 1 ? r->key_ends.items[depth - 1] : 0;
    if ((depth > 1 && !array_push(r->task, &r->key, '.')) ||
        !buffer_append(r->task, &r->key, *key) || !array_reserve(r->task, &r->key_ends, depth + 1))
        return false;
    r->key_ends.items[depth] = r->key.count;
    *key = buffer_slice(&r->key);
    return true;
}

static bool take_token(void *context, size_t depth, const char *name, const char *token,
                       size_t size)
{
    json_reader *r = context;
    slice key = {0};
    slice value = {token, size};
    json_event event = JSON_VALUE;
    bool opens = *token == '{' || *token == '[';
    if (depth <= r->list_depth)
        r->list_depth = 0;
    if (name && !take_string(r, name, token, &key))
        return false;
    if (opens && depth == DEEPEST_NESTING)
        return stop(r, "this is nested deeper than the limit of 1,000 levels");
    if (opens) {
        event = *token == '[' && name ? JSON_LIST : JSON_NESTED;
        value.size = event == JSON_NESTED;
    } else if (!(*token == '"' ? take_string(r, token + 1, token + size, &value)
                               : take_word(r, &value, &event))) {
        return false;
    }
    if (r->take)
        return r->take(r->context,
                       &(json_token){depth, key, value, event, name ? name - 1 : token, token});
    if (r->list_depth) /* what lies within an item is passed over */
        return depth > r->list_depth + 1 ||
               r->visit(r->context, buffer_slice(&r->key), event, true, value);
    if (key.size && (is_space(key.data[0]) || is_space(key.data[key.size - 1])))
        key = slice_trim(key);
    if (event == JSON_LIST)
        r->list_depth = depth;
    return ((depth == 1 && !opens) || join_key(r, depth, &key)) &&
           r->visit(r->context, key, event, false, value);
}

/* Returns a bound on the number of tokens, and finds the first control character in a string. */
static size_t count_tokens(slice text, const char **control)
{
    size_t count = 0;
    bool is_in_string = false;
    bool is_escaped = false;
    for (const char *at = text.data; at < slice_end(text); at++) {
        if (is_in_string && (uint8_t)*at < ' ' && !*control)
            *control = at;
        count += !is_in_string;
        is_in_string ^= *at == '"' && !is_escaped;
        is_escaped = *at == '\\' && !is_escaped;
    }
    return count;
}

/* Only the memory that simdjson touches is counted, which for a long text is a small part. */
static bool prepare_walker(json_reader *r, slice text)
{
    size_t size = MAX(text.size, LEAST_CAPACITY);
    size_t needed = size * sizeof(uint32_t);
    if (needed > r->reserved && size > 1 << 20)
        needed = count_tokens(text, &(const char *){0}) * sizeof(uint32_t);
    if (needed > r->reserved) {
        if (!reserve_memory(r->task, needed - r->reserved))
            return false;
        r->reserved = needed;
    }
    if (size <= r->capacity)
        return true;
    json_walker_free(r->walker);
    r->walker = json_walker_new(size);
    r->capacity = r->walker ? size : 0;
    return r->walker || fail_memory(r->task);
}

/* Invalid bytes are the tokenizer's to count. simdjson refuses them only while it finds the tokens,
 * so they are hidden for that long. */
static json_fault index_text(json_reader *r, slice text)
{
    char *copy = memcpy(r->text.items, text.data, text.size);
    memset(copy + text.size, ' ', JSON_PADDING);
    copy[text.size + JSON_PADDING] = '\0';
    r->text.count = text.size;
    json_fault fault = json_index(r->walker, copy, text.size);
    if (fault != JSON_NOT_UTF8)
        return fault;
    for (size_t i = 0; i < text.size; i++)
        copy[i] = (char)(copy[i] & 0x80 ? '?' : copy[i]);
    fault = json_index(r->walker, copy, text.size);
    memcpy(copy, text.data, text.size);
    return fault;
}

static void explain(json_reader *r, json_fault fault, const char *at)
{
    slice text = buffer_slice(&r->text);
    if (fault == JSON_CONTROL_CHARACTER) {
        count_tokens(text, &at);
        stop_at(r, at ? at : text.data, "a tab or other control character must be an escape");
    } else if (fault == JSON_TRAILING_TEXT) {
        stop(r, at && *at == '{' ? "there are two objects on this line"
                                 : "this line is not one JSON object");
    } else if (fault == JSON_PUNCTUATION && at && at < slice_end(text)) {
        stop_at(r, at,
                *at == '\'' ? "JSON has double quotes; Python writes it with json.dumps"
                            : "a comma, colon, bracket or quote is missing or out of place");
    } else if (fault != JSON_STOPPED) {
        stop(r, "the object does not end on this line; JSON Lines has one object a line, as jq -c "
                "writes");
    }
}

static bool walk_text(json_reader *r, slice text, json_fault *fault, const char **at)
{
    if (!prepare_walker(r, text) || !array_reserve(r->task, &r->text, text.size + JSON_PADDING + 1))
        return false;
    r->has_escapes = slice_has(text, '\\');
    if (!(*fault = index_text(r, text)))
        *fault = json_walk(r->walker, take_token, r, at);
    return r->task->error.status == TERMSIFT_OK;
}

bool json_read_object(json_reader *r, slice text)
{
    r->problem.text[0] = '\0';
    r->problem_at = r->unescaped.count = r->list_depth = 0;
    if (!slice_starts(text, "{")) {
        snprintf(r->problem.text, sizeof r->problem.text,
                 "this is not a JSON object: it starts with '%.48s'",
                 shown((slice){text.data, MIN(text.size, 12)}).text);
        return true;
    }
    json_fault fault;
    const char *at = NULL;
    if (!walk_text(r, text, &fault, &at))
        return false;
    if (fault)
        explain(r, fault, at);
    return true;
}

bool json_read_file(json_reader *r, slice text)
{
    json_fault fault;
    const char *at = NULL;
    const char *control = NULL;
    if (!walk_text(r, text, &fault, &at))
        return false;
    if (!fault || fault == JSON_STOPPED)
        return true;
    slice own = slice_trim(buffer_slice(&r->text));
    count_tokens(own, &control);
    if (control && *control != '\t') {
        stop(r, "a quote is missing on this line");
        r->problem_at = (size_t)(control - r->text.items);
    } else if (fault == JSON_PUNCTUATION && at && at < slice_end(own) &&
               (*at == '}' || *at == ']') &&
               slice_ends(slice_trim(slice_between(own.data, at)), ",")) {
        stop(r, "remove this comma, since nothing follows it in its list");
        r->problem_at =
            (size_t)(slice_end(slice_trim(slice_between(own.data, at))) - 1 - r->text.items);
    } else if (fault == JSON_TRAILING_TEXT && at) {
        r->is_unbalanced = !stop_at(r, at, "the object has ended before this");
    } else if (fault == JSON_UNENDED ||
               (fault == JSON_PUNCTUATION && !(at && at < slice_end(own)))) {
        stop(r, "the file ends before its object does");
        r->problem_at = (size_t)(slice_end(own) - r->text.items);
        r->is_unbalanced = fault == JSON_PUNCTUATION;
    } else {
        explain(r, fault, at);
    }
    return true;
}

void json_reader_release(json_reader *r)
{
    json_walker_free(r->walker);
    unreserve_memory(r->task, r->reserved);
    array_release(&r->text);
    array_release(&r->unescaped);
    array_release(&r->key);
    array_release(&r->key_ends);
    *r = (json_reader){.task = r->task, .visit = r->visit, .context = r->context, .take = r->take};
}
