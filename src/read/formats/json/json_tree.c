#include "read/formats/json/json_tree.h"

#include "base/unicode.h"
#include "read/source/stream.h"

#include <math.h>

#define LARGEST_FILE ((size_t)2000 * 1000 * 1000)

static phrase place_of(const char *name, slice before)
{
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < before.size; i++) {
        line += before.data[i] == '\n';
        column = before.data[i] == '\n' ? 1 : column + !continues_character(before.data[i]);
    }
    phrase p;
    snprintf(p.text, sizeof p.text, "%.260s, line %zu, column %zu", shown_path(name).text, line,
             column);
    return p;
}

static phrase place_in_text(const json_tree *tree, size_t offset)
{
    return place_of(tree->name, (slice){tree->reader.text.items, offset});
}

phrase json_place(const json_tree *tree, const json_node *at)
{
    return place_in_text(tree, at->offset);
}

void json_set_error(json_tree *tree, const json_node *at, const char *format, ...)
{
    char cause[sizeof tree->task->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    set_error(tree->task, TERMSIFT_ERROR_DATA, "%s: %s", json_place(tree, at).text, cause);
}

/* Keeps the first `depth` containers open. */
static void close_containers(json_tree *tree, size_t depth)
{
    while (tree->open.count > depth) {
        uint32_t index = tree->open.items[--tree->open.count];
        tree->nodes.items[index].descendants = (uint32_t)tree->nodes.count - index - 1;
    }
}

static json_type type_of(const json_token *token, char first)
{
    return first == '{'                  ? AN_OBJECT
           : first == '['                ? A_LIST
           : first == '"'                ? A_TEXT
           : token->event == JSON_NUMBER ? A_NUMBER
           : token->event == JSON_NULL   ? A_NULL
                                         : A_BOOLEAN;
}

static bool add_node(void *context, const json_token *token)
{
    json_tree *tree = context;
    const char *text = tree->reader.text.items;
    json_node node = {token->key, token->value, .offset = (uint32_t)(token->start - text),
                      .type = type_of(token, *token->value_start)};
    if (slice_has(node.key, '\0') || slice_has(node.text, '\0'))
        return json_fail(tree, &node, "a text cannot have \\u0000");
    close_containers(tree, token->depth);
    tree->nodes.items[tree->open.items[token->depth - 1]].count++;
    return array_push(tree->task, &tree->nodes, node) &&
           (node.type > A_LIST ||
            array_push(tree->task, &tree->open, (uint32_t)tree->nodes.count - 1));
}

static bool read_text(task *t, const char *path, json_tree *tree, buffer *text)
{
    stream *in = stream_open_file(t, path);
    bool ok = in && (tree->name = copy_text(t, slice_of(in->name))) && stream_decompress(t, &in) &&
              stream_decode(t, &in, NULL) &&
              (in->size > LARGEST_FILE || stream_fill(t, in, text, LARGEST_FILE + 1));
    bool is_large = ok && MAX(in->size, text->count) > LARGEST_FILE;
    stream_close(in);
    if (!ok || is_large)
        return ok &&
               fail_data(t, "%s is larger than the limit of 2 GB", shown_path(tree->name).text);
    slice all = buffer_slice(text);
    slice trimmed = slice_trim(all);
    if (!slice_starts(trimmed, "{"))
        return fail_data(t, "%s is not a JSON object, which starts with {",
                         shown_path(tree->name).text);
    size_t valid = utf8_valid_size(all);
    return valid == all.size || fail_data(t, "%s: this is not UTF-8; save the file as that",
                                          place_of(tree->name, (slice){all.data, valid}).text);
}

bool json_tree_read(task *t, const char *path, json_tree *tree)
{
    buffer text = {0};
    *tree = (json_tree){.task = t, .reader = {.task = t, .context = tree, .take = add_node}};
    bool ok = read_text(t, path, tree, &text) &&
              array_push(t, &tree->nodes, (json_node){.type = AN_OBJECT}) &&
              array_push(t, &tree->open, 0) && json_read_file(&tree->reader, buffer_slice(&text));
    array_release(&text);
    close_containers(tree, 0);
    return ok && (tree->reader.is_unbalanced || json_tree_check_end(tree));
}

bool json_tree_check_end(json_tree *tree)
{
    const json_reader *r = &tree->reader;
    return !*r->problem.text || fail_data(tree->task, "%s: %s",
                                          place_in_text(tree, r->problem_at).text, r->problem.text);
}

void json_tree_close(json_tree *tree)
{
    json_reader_release(&tree->reader);
    array_release(&tree->nodes);
}

static phrase subject_of(const json_node *node)
{
    phrase p;
    if (node->key.size)
        snprintf(p.text, sizeof p.text, "'%.300s'", shown(node->key).text);
    else
        snprintf(p.text, sizeof p.text, "this");
    return p;
}

bool json_expect(json_tree *tree, const json_node *node, json_type type)
{
    static const char *const names[] = {"an object, in { }", "a list, in [ ]", "a text, in quotes",
                                        "a number, without quotes", "true or false"};
    return !node || node->type == type ||
           json_fail(tree, node, "%s must be %s", subject_of(node).text, names[type]);
}

static bool refuse_key(json_tree *tree, const json_node *member, const char *keys)
{
    near_names near = {.typed = member->key};
    for (slice rest = slice_of(keys), key; slice_next_word(&rest, &key);)
        near_names_offer(&near, key);
    if (tree->reader.is_unbalanced)
        return json_fail(tree, member,
                         "%s is out of place; a } is missing before it, or is one too many",
                         subject_of(member).text);
    return near.count ? json_fail(tree, member, "there is no key %s%s", subject_of(member).text,
                                  near_names_question(&near).text)
                      : json_fail(tree, member, "there is no key %s here, but only: %s",
                                  subject_of(member).text, keys);
}

bool json_members(json_tree *tree, const json_node *object, const char *keys,
                  const json_node **found)
{
    size_t count = 0;
    slice key;
    for (slice rest = slice_of(keys); slice_next_word(&rest, &key);)
        found[count++] = NULL;
    if (!json_expect(tree, object, AN_OBJECT))
        return false;
    FOR_EACH_JSON (member, object) {
        size_t i = 0;
        for (slice rest = slice_of(keys);
             slice_next_word(&rest, &key) && !slice_equal(key, member->key);)
            i++;
        if (i == count)
            return refuse_key(tree, member, keys);
        if (found[i])
            return json_fail(tree, member, "%s is given twice", subject_of(member).text);
        found[i] = member;
    }
    return true;
}

bool json_float(json_tree *tree, const json_node *node, float least, float most, float *value)
{
    double number;
    if (!node || !json_expect(tree, node, A_NUMBER))
        return !node;
    if (!parse_real(node->text, &number) || !((float)number >= least && (float)number <= most))
        return json_fail(tree, node, "%s must lie from %g to %g", subject_of(node).text, least,
                         most);
    *value = (float)number;
    return true;
}

bool json_whole(json_tree *tree, const json_node *node, uint64_t least, uint64_t most,
                uint64_t *value)
{
    if (!node || !json_expect(tree, node, A_NUMBER))
        return !node;
    return (parse_whole(node->text, value) && *value >= least && *value <= most) ||
           json_fail(tree, node, "%s must be a whole number from %s to %s", subject_of(node).text,
                     grouped(least).text, grouped(most).text);
}

bool json_flag(json_tree *tree, const json_node *node, bool *value)
{
    if (node)
        *value = slice_is(node->text, "true");
    return json_expect(tree, node, A_BOOLEAN);
}

bool json_text(json_tree *tree, const json_node *node, slice *value)
{
    if (node)
        *value = node->text;
    return json_expect(tree, node, A_TEXT);
}

bool json_texts(json_tree *tree, const json_node *list, size_t most, string_list *texts)
{
    if (!json_expect(tree, list, A_LIST))
        return false;
    if (list && list->count > most)
        return json_fail(tree, list, "%s may have at most %s", subject_of(list).text,
                         counted(most, "item").text);
    FOR_EACH_JSON (item, list)
        if (!json_expect(tree, item, A_TEXT) || !strings_add(tree->task, texts, item->text))
            return false;
    return true;
}

bool json_choice(json_tree *tree, const json_node *node, const char *names, char separator,
                 unsigned *index)
{
    if (!node || !json_expect(tree, node, A_TEXT))
        return !node;
    *index = 0;
    for (slice rest = slice_of(names), name; slice_split(&rest, separator, &name); ++*index)
        if (slice_equal(name, node->text))
            return true;
    return json_fail(tree, node, "%s must be one of %s", subject_of(node).text, names);
}
