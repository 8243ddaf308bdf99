#include "read/formats/json/json_walk.h"

#define SIMDJSON_DEVELOPMENT_CHECKS 0 /* they do not check their allocation */
#include <simdjson.h>

namespace ondemand = simdjson::ondemand;

static_assert(simdjson::SIMDJSON_VERSION_MAJOR >= 3, "this is the interface of simdjson 3");
static_assert(simdjson::SIMDJSON_PADDING <= JSON_PADDING, "simdjson needs more padding");

struct json_walker {
    ondemand::parser parser;
    ondemand::document document;
};

namespace
{
struct walk {
    json_handler *handle;
    void *context;

    /* simdjson checks only what is visited, so nothing is passed over. */
    json_fault visit(ondemand::value &value, size_t depth, const char *key) const
    {
        std::string_view token = value.raw_json_token();
        if (token.empty())
            return JSON_UNENDED;
        if (!handle(context, depth, key, token.data(), token.size()))
            return JSON_STOPPED;
        if (token[0] == '"')
            return value.get_raw_json_string().error() ? JSON_PUNCTUATION : JSON_SOUND;
        return token[0] == '{'   ? visit_members(value, depth + 1)
               : token[0] == '[' ? visit_items(value, depth + 1)
                                 : JSON_SOUND;
    }

    json_fault visit_members(ondemand::value &value, size_t depth) const
    {
        ondemand::object object;
        if (value.get_object().get(object))
            return JSON_UNENDED;
        for (auto member : object) {
            if (member.error())
                return JSON_PUNCTUATION;
            ondemand::field &field = member.value_unsafe();
            if (json_fault fault = visit(field.value(), depth, field.key().raw()))
                return fault;
        }
        return JSON_SOUND;
    }

    json_fault visit_items(ondemand::value &value, size_t depth) const
    {
        ondemand::array array;
        if (value.get_array().get(array))
            return JSON_UNENDED;
        for (auto item : array) {
            if (item.error())
                return JSON_PUNCTUATION;
            if (json_fault fault = visit(item.value_unsafe(), depth, nullptr))
                return fault;
        }
        return JSON_SOUND;
    }
};
} // namespace

json_walker *json_walker_new(size_t capacity)
{
    auto *w = new (std::nothrow) json_walker;
    if (w && !w->parser.allocate(capacity))
        return w;
    delete w;
    return nullptr;
}

void json_walker_free(json_walker *w)
{
    delete w;
}

json_fault json_index(json_walker *w, const char *text, size_t size)
{
    simdjson::error_code error =
        w->parser.iterate(text, size, size + JSON_PADDING).get(w->document);
    return !error                               ? JSON_SOUND
           : error == simdjson::UTF8_ERROR      ? JSON_NOT_UTF8
           : error == simdjson::UNESCAPED_CHARS ? JSON_CONTROL_CHARACTER
                                                : JSON_UNENDED;
}

json_fault json_walk(json_walker *w, json_handler *handle, void *context, const char **at)
{
    ondemand::value root;
    if (w->document.get_value().get(root))
        return JSON_UNENDED;
    json_fault fault = walk{handle, context}.visit_members(root, 1);
    bool has_more = !w->document.current_location().get(*at);
    return !fault && has_more ? JSON_TRAILING_TEXT : fault;
}

char *json_unescape(const json_walker *w, const char *string, char *out)
{
    auto *end = reinterpret_cast<uint8_t *>(out);
    ondemand::raw_json_string raw(reinterpret_cast<const uint8_t *>(string));
    return w->parser.unescape(raw, end).error() ? nullptr : reinterpret_cast<char *>(end);
}
