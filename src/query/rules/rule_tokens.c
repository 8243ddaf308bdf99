#include "query/rules/rule_tokens.h"

#include "base/unicode.h"
#include "text/emoticons.h"

/* The size of the quote that starts `text`, or 0. Word processors make curly ones, which count. */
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
    return !utf8_trim(first).size || (code > 0 && code < 0x80 && strchr("(),", code)) ||
           quote_size(first) || slice_starts(rest, ">=");
}

static rule_token word_token(slice text)
{
    static const char *const keywords[] = {"AND", "OR", "NOT", "STEM", "ACCRUE"};
    slice word = {text.data, 0};
    for (int32_t code; word.size < text.size && !ends_word(slice_from(text, word.size));)
        word.size += utf8_next(slice_from(text, word.size), &code);
    rule_token token = {word.data[0] == '/' ? TOKEN_NEAR : TOKEN_WORD, word, word};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (slice_equal(word, slice_of(keywords[i])))
            token.kind = (token_kind)(TOKEN_AND + i);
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

size_t leading_emoticon_size(slice text)
{
    char padded[64] = "  ";
    memcpy(padded + 2, text.data, MIN(text.size, sizeof padded - 4));
    return text.size ? emoticon_size(padded + 2) : 0;
}

rule_token next_query_token(slice *rest)
{
    slice text = utf8_trim(*rest);
    slice emoticon = {text.data, leading_emoticon_size(text)};
    if (!emoticon.size && !slice_starts(text, "#") && !slice_starts(text, "@"))
        return next_rule_token(rest);
    rule_token token =
        emoticon.size ? (rule_token){TOKEN_WORD, emoticon, emoticon} : word_token(text);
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

static bool has_any(slice word, const char *characters, bool only_first)
{
    for (slice rest = slice_of(characters), c; slice_next_word(&rest, &c);)
        if (memmem(word.data, only_first ? MIN(c.size, word.size) : word.size, c.data, c.size))
            return true;
    return false;
}

/* A proximity operator of another search language, such as NEAR, w/3 or wheat/s; but not 24/7. */
static bool is_foreign_proximity(slice word)
{
    const char *slash = slice_last(word, '/');
    if (!slash)
        return slice_equal(word, slice_of("NEAR")) || slice_equal(word, slice_of("ADJ"));
    slice after = slice_between(slash + 1, slice_end(word));
    return slash > word.data && !is_digit(slash[-1]) &&
           (slice_is_among(after, "s p") || parse_whole(after, &(uint64_t){0}));
}

const char *fault_of_bare_word(slice word)
{
    double number;
    if (slice_has(word, '*') || slice_has(word, '?'))
        return "there are no wildcards but a final '!', as in employ!";
    if (slice_has((slice){word.data, MAX(word.size, 1) - 1}, '!'))
        return "'!' truncates at the end of a word; to exclude one, use NOT";
    if (word.size > 1 && strchr("+-", word.data[0]) && !is_digit(word.data[1]))
        return "a sign before a word means nothing here; use AND or NOT";
    if (strchr("<>=", word.data[0]))
        return "the only comparison is >=";
    if (slice_ends(word, ":"))
        return "each rule needs a line of its own";
    if (is_foreign_proximity(word))
        return "nearness is written a /3 b, a /s b or a /p b; if this is a word, quote it";
    if (has_any(word, "' ‘ ‚ ` « » 「 『", true))
        return "a phrase stands between double quotes, as in \"trade secret\"";
    if (has_any(word, "[ ] { } （ ） ， 、 ！", false))
        return "brackets, commas and '!' must be the plain ( ) , ! here; if this is text, quote it";
    if (slice_has(word, '.') && parse_real(word, &number) && number >= 0 && number <= 1)
        return "a weight follows ACCRUE's '(' or a comma; if this is text, quote it";
    return NULL;
}

bool append_as_token(task *t, buffer *out, slice text)
{
    slice rest = text;
    rule_token token = next_rule_token(&rest);
    bool is_plain = token.kind == TOKEN_WORD && token.written.size == text.size &&
                    !slice_is_among(text, "and or not") && !fault_of_bare_word(text) &&
                    !has_any(text, "! :", false);
    if (is_plain)
        return buffer_append(t, out, text);
    bool ok = buffer_print(t, out, "\"");
    for (size_t i = 0; ok && i < text.size; i++)
        ok = buffer_append(t, out,
                           text.data[i] == '"' ? slice_of("\"\"") : (slice){text.data + i, 1});
    return ok && buffer_print(t, out, "\"");
}
