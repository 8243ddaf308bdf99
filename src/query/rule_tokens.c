#include "query/rule_tokens.h"

#include "base/unicode.h"

/* Word processors put the curly ones in place of the plain one. */
static size_t quote_size(slice text)
{
    if (slice_starts(text, "\""))
        return 1;
    return slice_starts(text, "“") || slice_starts(text, "”") || slice_starts(text, "„") ? 3 : 0;
}

static rule_token quoted_token(slice text)
{
    size_t open = quote_size(text);
    for (size_t at = open; at < text.size; at++) {
        slice rest = slice_from(text, at);
        size_t close = open == 1 ? rest.data[0] == '"' : quote_size(rest);
        if (slice_starts(rest, "\"\""))
            at++;
        else if (close)
            return (rule_token){
                TOKEN_QUOTED, {text.data, at + close}, {text.data + open, at - open}};
    }
    return (rule_token){TOKEN_OPEN_QUOTE, {text.data, open}, {0}};
}

static bool ends_word(slice rest)
{
    int32_t code;
    slice first = {rest.data, utf8_next(rest, &code)};
    bool is_blank = code < 0x80 ? is_space((char)code) : code == 0xA0 || code == 0x3000;
    return is_blank || (code > 0 && code < 0x80 && strchr("(),", code)) || quote_size(first) ||
           slice_starts(rest, ">=");
}

static rule_token word_token(slice text)
{
    static const struct {
        const char *word;
        token_kind kind;
    } keywords[] = {{"AND", TOKEN_AND},
                    {"OR", TOKEN_OR},
                    {"NOT", TOKEN_NOT},
                    {"STEM", TOKEN_STEM},
                    {"ACCRUE", TOKEN_ACCRUE}};
    slice word = {text.data, 0};
    for (int32_t code; word.size < text.size && !ends_word(slice_from(text, word.size));)
        word.size += utf8_next(slice_from(text, word.size), &code);
    rule_token token = {word.data[0] == '/' ? TOKEN_NEAR : TOKEN_WORD, word, word};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (slice_equal(word, slice_of(keywords[i].word)))
            token.kind = keywords[i].kind;
    return token;
}

rule_token next_rule_token(slice *rest)
{
    static const char marks[] = "(),@";
    static const token_kind kinds[] = {TOKEN_OPEN, TOKEN_CLOSE, TOKEN_COMMA, TOKEN_AT};
    slice text = utf8_trim(*rest);
    const char *mark = text.size ? memchr(marks, text.data[0], sizeof marks - 1) : NULL;
    rule_token token = {TOKEN_END, {text.size ? text.data : rest->data, 0}, {0}};
    if (mark)
        token = (rule_token){kinds[mark - marks], {text.data, 1}, {0}};
    else if (slice_starts(text, ">="))
        token = (rule_token){TOKEN_AT_LEAST, {text.data, 2}, {0}};
    else if (quote_size(text))
        token = quoted_token(text);
    else if (text.size && text.data[0] != '#')
        token = word_token(text);
    *rest = slice_between(slice_end(token.written), slice_end(*rest));
    return token;
}

bool token_text(task *t, rule_token token, buffer *out)
{
    out->count = 0;
    for (size_t i = 0; i < token.content.size; i += token.content.data[i] == '"' ? 2 : 1)
        if (!buffer_append(t, out, (slice){token.content.data + i, 1}))
            return false;
    return true;
}

bool append_as_token(task *t, buffer *out, slice text)
{
    slice rest = text;
    bool is_plain = next_rule_token(&rest).kind == TOKEN_WORD && !rest.size &&
                    !slice_is_among(text, "and or not") && !strchr("+-", text.data[0]) &&
                    utf8_trim(text).size == text.size;
    for (const char *special = "!*?:<>="; *special; special++)
        is_plain &= !slice_has(text, *special);
    if (is_plain)
        return buffer_append(t, out, text);
    bool ok = buffer_print(t, out, "\"");
    for (size_t i = 0; ok && i < text.size; i++)
        ok = buffer_append(t, out,
                           text.data[i] == '"' ? slice_of("\"\"") : (slice){text.data + i, 1});
    return ok && buffer_print(t, out, "\"");
}
