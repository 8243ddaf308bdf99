#include "read/formats/json_object.h"

#include "read/diagnose/labels.h"

#include <yajl/yajl_parse.h>
#include <yajl/yajl_version.h>

_Static_assert(YAJL_MAJOR == 2, "this is the interface of YAJL 2");

enum { DEEPEST_NESTING = 1000 };

static int stop(json_reader *r, const char *problem)
{
    snprintf(r->problem.text, sizeof r->problem.text, "%s", problem);
    return false;
}

static int report(json_reader *r, json_event event, slice value)
{
    if (!r->key_starts.count)
        return stop(r, event == JSON_LIST
                           ? "this is a JSON array; JSON Lines has one object a line, "
                             "which jq -c '.[]' makes of an array"
                           : "this is not a JSON object");
    return r->list_depth > 1 ||
           r->visit(r->context, buffer_slice(&r->key), event, r->list_depth, value);
}

static int on_null(void *r)
{
    return report(r, JSON_NULL, slice_of(""));
}

static int on_boolean(void *r, int value)
{
    return report(r, JSON_VALUE, slice_of(value ? "true" : "false"));
}

static int on_number(void *r, const char *text, size_t size)
{
    return report(r, JSON_VALUE, plain_number((slice){text, size}));
}

static int on_string(void *r, const unsigned char *text, size_t size)
{
    return report(r, JSON_VALUE, (slice){(const char *)text, size});
}

static int may_go_deeper(json_reader *r)
{
    return r->key_starts.count + r->list_depth < DEEPEST_NESTING ||
           stop(r, "this is nested deeper than the limit of 1,000 levels");
}

static int on_list_start(void *context)
{
    json_reader *r = context;
    int go_on =
        may_go_deeper(r) && report(r, r->list_depth ? JSON_NESTED : JSON_LIST, slice_of(""));
    r->list_depth++;
    return go_on;
}

static int on_list_end(void *context)
{
    ((json_reader *)context)->list_depth--;
    return true;
}

/* Within a list, an object is passed over like a deeper list. */
static int on_object_start(void *context)
{
    json_reader *r = context;
    if (r->list_depth)
        return on_list_start(r);
    if (!r->key_starts.count && r->objects++)
        return stop(r, "there are two objects on this line");
    if (r->key_starts.count &&
        (!report(r, JSON_NESTED, slice_of("")) || !array_push(r->task, &r->key, '.')))
        return false;
    return may_go_deeper(r) && array_push(r->task, &r->key_starts, r->key.count);
}

static int on_key(void *context, const unsigned char *text, size_t size)
{
    json_reader *r = context;
    if (r->list_depth)
        return true;
    r->key.count = r->key_starts.items[r->key_starts.count - 1];
    return buffer_append(r->task, &r->key, slice_trim((slice){(const char *)text, size}));
}

static int on_object_end(void *context)
{
    json_reader *r = context;
    if (r->list_depth)
        return on_list_end(r);
    r->key_starts.count--;
    r->closed_at = yajl_get_bytes_consumed(r->handle);
    return true;
}

static const yajl_callbacks handlers = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object_start,
    .yajl_map_key = on_key,
    .yajl_end_map = on_object_end,
    .yajl_start_array = on_list_start,
    .yajl_end_array = on_list_end,
};

/* `halves` has the second hex digits of the wanted half of a surrogate pair. */
static bool is_surrogate(const char *at, const char *end, const char *halves)
{
    return end - at >= 6 && at[0] == '\\' && at[1] == 'u' && (at[2] | 0x20) == 'd' && at[3] &&
           strchr(halves, at[3]);
}

/* Truncated messages often end in half a surrogate pair. YAJL would join that to whatever follows,
 * so replace it with U+FFFD first. */
static bool mend_lone_surrogates(json_reader *r, slice *line)
{
    unsigned char suspect = 0;
    for (size_t i = 0; i + 2 < line->size; i++)
        suspect |= (unsigned char)((line->data[i] == '\\') & ((line->data[i + 2] | 0x20) == 'd') &
                                   (line->data[i + 1] == 'u'));
    if (!suspect)
        return true;
    r->mended.count = 0;
    if (!buffer_append(r->task, &r->mended, *line))
        return false;
    *line = buffer_slice(&r->mended);
    const char *end = slice_end(*line);
    for (char *at = r->mended.items; at < end && (at = memchr(at, '\\', (size_t)(end - at)));
         at += 2) {
        if (is_surrogate(at, end, "89abAB") && is_surrogate(at + 6, end, "cdefCDEF"))
            at += 6;
        else if (is_surrogate(at, end, "89abcdefABCDEF"))
            memcpy(at + 2, (char[4]){'F', 'F', 'F', 'D'}, 4);
    }
    return true;
}

static void explain_syntax_error(json_reader *r, slice line)
{
    size_t at = MIN(yajl_get_bytes_consumed(r->handle), line.size);
    slice near = slice_from(line, at - (at > 0));
    unsigned char *message = yajl_get_error(r->handle, false, NULL, 0);
    const char *cause = strstr((char *)message, ": ");
    slice text = slice_trim(slice_of(cause ? cause + 2 : "unknown"));
    text.size -= slice_ends(text, ".");
    if (slice_starts(near, "NaN"))
        text = slice_of("NaN is not JSON; a missing value is null");
    snprintf(r->problem.text, sizeof r->problem.text,
             "not valid JSON at byte %zu, near '%.24s': %.*s", at,
             shown((slice){near.data, MIN(near.size, 12)}).text, (int)MIN(text.size, 200),
             text.data);
    yajl_free_error(r->handle, message);
}

static void drop_handle(json_reader *r)
{
    if (r->handle)
        yajl_free(r->handle);
    r->handle = NULL;
}

/* YAJL does not check for NULL, so a failed allocation jumps out of it. Nothing leaks, because all
 * its memory belongs to the pool. */
static void *resize_for_yajl(void *context, void *memory, size_t size)
{
    json_reader *r = context;
    size_t capacity = 0;
    if (!array_grow(r->task, &memory, &capacity, size, 1))
        longjmp(r->out_of_memory, 1);
    return memory;
}

static void *allocate_for_yajl(void *context, size_t size)
{
    return resize_for_yajl(context, NULL, size);
}

static void release_for_yajl(void *context, void *memory)
{
    (void)context;
    release(memory);
}

static bool parse_object(json_reader *r, slice line)
{
    if (!r->handle) {
        yajl_alloc_funcs memory = {allocate_for_yajl, resize_for_yajl, release_for_yajl, r};
        r->handle = yajl_alloc(&handlers, &memory, r);
        yajl_config(r->handle, yajl_allow_multiple_values, 1);
        yajl_config(r->handle, yajl_dont_validate_strings, 1); /* the tokenizer counts bad bytes */
    }
    r->problem.text[0] = '\0';
    r->key.count = r->key_starts.count = r->list_depth = r->objects = r->closed_at = 0;
    if (!mend_lone_surrogates(r, &line))
        return false;
    yajl_status status = yajl_parse(r->handle, (const unsigned char *)line.data, line.size);
    if (status == yajl_status_error)
        explain_syntax_error(r, line);
    else if (status == yajl_status_ok && r->key_starts.count)
        stop(r, "the object does not end on this line; JSON Lines has one object a line, as jq -c "
                "writes");
    else if (status == yajl_status_ok && r->closed_at != line.size) /* YAJL would keep the rest */
        stop(r, "this line is not one JSON object");
    else if (status == yajl_status_ok)
        return true;
    drop_handle(r); /* a handle does not recover from an error */
    return r->task->error.status == TERMSIFT_OK;
}

bool json_read_object(json_reader *r, slice line)
{
    if (setjmp(r->out_of_memory)) {
        r->handle = NULL; /* it is in no state to be freed */
        return false;
    }
    return parse_object(r, line);
}

void json_reader_release(json_reader *r)
{
    drop_handle(r);
    array_release(&r->key);
    array_release(&r->mended);
    array_release(&r->key_starts);
}
