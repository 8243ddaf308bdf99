/* Parses the grammar of docs/reference/rules.md by recursive descent, into a rule_set's nodes. */
#include "base/unicode.h"
#include "base/wording.h"
#include "query/rules/rule_tokens.h"
#include "query/rules/rules.h"
#include "read/source/text_file.h"
#include "text/analyzer.h"
#include "text/stemmer.h"
#include "text/word_classes.h"

typedef struct rule_parser {
    task *task;
    rule_set *set;
    const char *origin;
    uint64_t line_number;
    slice line, rest;
    rule_token token;
    uint32_t rule;
    size_t depth;

    analyzer analyzer;
    struct sb_stemmer *stemmer;
    buffer text;
} rule_parser;

/* How a word was written: as a, STEM(a) or STEM(=a). */
typedef enum word_form { FORM_PLAIN, FORM_TO_STEM, FORM_STEMMED } word_form;

/* Where a piece of the line starts, in characters from 1. */
static uint64_t column_in(const rule_parser *p, slice piece)
{
    return utf8_length(slice_between(p->line.data, piece.data)) + 1;
}

static bool refuse_token(const rule_parser *p, const char *problem)
{
    slice written = p->token.written;
    if (p->token.kind == TOKEN_OPEN_QUOTE)
        problem = "this quote never closes";
    fail_in_rule(p->task, p->origin, p->line_number, column_in(p, written), "at %s%s%s: %s",
                 written.size ? "'" : "the end", shown(written).text, written.size ? "'" : "",
                 problem);
    return false;
}

static bool add_node(rule_parser *p, node_kind kind, uint32_t id, uint32_t *node)
{
    *node = (uint32_t)p->set->nodes.count;
    return array_push(p->task, &p->set->nodes,
                      (rule_node){.kind = kind, .first = NO_ID, .next = NO_ID, .id = id});
}

/* `last` is the parent's last operand so far, or NO_ID; it becomes `operand`. */
static void add_operand(rule_parser *p, uint32_t parent, uint32_t *last, uint32_t operand)
{
    rule_node *nodes = p->set->nodes.items;
    *(*last == NO_ID ? &nodes[parent].first : &nodes[*last].next) = operand;
    *last = operand;
}

static bool add_pattern(rule_parser *p, pattern_kind kind, slice text, uint32_t *node)
{
    rule_set *set = p->set;
    uint32_t id;
    if (!string_set_add(p->task, &set->patterns[kind], text, &id))
        return false;
    id = id * PATTERN_KINDS + kind;
    if (!array_extend(p->task, &set->rules_of, (size_t)id + 1))
        return false;
    id_array *users = &set->rules_of.items[id];
    return ((users->count && users->items[users->count - 1] == p->rule) ||
            array_push(p->task, users, p->rule)) &&
           add_node(p, NODE_PATTERN, id, node);
}

static bool add_word(rule_parser *p, slice word, word_form form, uint32_t *node)
{
    if (form != FORM_TO_STEM)
        return add_pattern(p, form == FORM_STEMMED ? PATTERN_STEM : PATTERN_WORD, word, node);
    if (!p->stemmer && !stemmer_open(p->task, p->set->language, &p->stemmer))
        return false;
    slice stem = stem_of(p->stemmer, word);
    return stem.data ? add_pattern(p, PATTERN_STEM, stem.size ? stem : word, node)
                     : fail_memory(p->task);
}

/* Concordancers truncate with a '*', so a query may too. */
static bool ends_with_star(const rule_parser *p, slice word)
{
    return p->set->is_query && slice_ends(word, "*") && leading_emoticon_size(word) < word.size;
}

static bool check_bare_word(const rule_parser *p, slice word)
{
    const char *fault = fault_of_bare_word((slice){word.data, word.size - ends_with_star(p, word)});
    size_t emoticon = leading_emoticon_size(slice_between(word.data, slice_end(p->line)));
    if (emoticon && p->set->is_query)
        return true;
    if (emoticon > word.size || (emoticon && fault))
        fault = "an emoticon needs quotes, as in \":)\"";
    else if (slice_is_among(word, "and or not") && p->set->is_query)
        warn(p->task, "'%s' is taken as a word; operators are in capitals, and quotes silence this",
             shown(word).text);
    else if (slice_is_among(word, "and or not"))
        warn(p->task,
             "%s, line %s: '%s' is taken as a word; operators are in capitals, and quotes "
             "silence this",
             shown_path(p->origin).text, grouped(p->line_number).text, shown(word).text);
    else if (slice_starts(p->rest, "(")) /* reserved for future functions */
        fault = "the only functions are STEM and ACCRUE; after a word, put a space before '('";
    return !fault || refuse_token(p, fault);
}

/* Folding gives two kinds of term that the tokenizer would not find in themselves: a fraction, and
 * a sign that was an emoji only by its selector. */
static bool is_folded_sign(const analyzer *a, slice piece)
{
    if (a->settings->tokenizer != TOKENIZER_WORDS || !piece.size || piece.size > LONGEST_WORD)
        return false;
    int32_t code;
    size_t size = utf8_next(piece, &code);
    return a->words.count ? memmem(piece.data, piece.size, "\u2044", strlen("\u2044")) != NULL
                          : size == piece.size && is_pictograph(code);
}

static bool add_piece(rule_parser *p, slice piece, word_form form, uint32_t phrase_node,
                      uint32_t *last, uint32_t *length)
{
    analyzer *a = &p->analyzer;
    /* Under the whitespace tokenizer a quoted '!' is part of its word. */
    bool is_cut = (slice_ends(piece, "!") || ends_with_star(p, piece)) &&
                  (p->token.kind == TOKEN_WORD || a->settings->tokenizer != TOKENIZER_WHITESPACE);
    piece.size -= is_cut;
    if (!analyzer_split(p->task, a, &piece, 1, &(text_faults){0}))
        return false;
    if (is_folded_sign(a, piece)) {
        a->words.count = 1;
        if (!vocabulary_add(p->task, &a->vocabulary, piece, a->words.items))
            return false;
    }
    for (size_t i = 0; i < a->words.count; i++) {
        uint32_t node;
        bool is_prefix = is_cut && i + 1 == a->words.count;
        if (a->words.items[i] == NO_ID)
            return refuse_token(p, "a word has at most 255 bytes");
        folded_word room;
        slice word =
            word_of_spelling(a, strings_at(&a->vocabulary.terms, a->words.items[i]), &room);
        if (!word.size || (!is_prefix && form != FORM_STEMMED && rules_drop(p->set, word)))
            continue;
        if (!(is_prefix ? add_pattern(p, PATTERN_PREFIX, word, &node)
                        : add_word(p, word, form, &node)))
            return false;
        if (*length && is_glued_at(a, i))
            p->set->nodes.items[node].is_glued = p->set->has_glue = true;
        else if (*length && p->set->is_term && (unsigned char)*word.data >= 0xE0)
            p->set->nodes.items[node].is_apart = p->set->has_glue = true;
        add_operand(p, phrase_node, last, node);
        ++*length;
    }
    return true;
}

/* Tokenizes the current word or quotation, and makes a pattern or a phrase of it. */
static bool compile_words(rule_parser *p, word_form form, uint32_t *node)
{
    form = form == FORM_PLAIN && p->set->stems_all ? FORM_TO_STEM : form;
    if ((p->token.kind == TOKEN_WORD && !check_bare_word(p, p->token.content)) ||
        !token_text(p->task, p->token, &p->text) || !add_node(p, NODE_PHRASE, 0, node))
        return false;
    uint32_t last = NO_ID;
    uint32_t length = 0;
    bool has_words = false;
    for (slice rest = buffer_slice(&p->text), piece; slice_next_word(&rest, &piece);) {
        if (!add_piece(p, piece, form, *node, &last, &length))
            return false;
        has_words |= p->analyzer.words.count > 0;
    }
    if (!length)
        return refuse_token(p, has_words ? "--stopwords or --min-length drops this from every text"
                                         : "the tokenizer finds no word in this; the operators are "
                                           "AND, OR, NOT, /n, /s and /p");
    p->set->longest_phrase = MAX(p->set->longest_phrase, length);
    if (length == 1)
        *node = last;
    return true;
}

static void advance(rule_parser *p)
{
    p->token = (p->set->is_query ? next_query_token : next_rule_token)(&p->rest);
}

static bool accept(rule_parser *p, token_kind kind)
{
    bool is_there = p->token.kind == kind;
    if (is_there)
        advance(p);
    return is_there;
}

/* Makes `node` the operand of a new one, which takes its place. */
static bool wrap(rule_parser *p, node_kind kind, uint32_t *node)
{
    uint32_t operand = *node;
    if (!add_node(p, kind, 0, node))
        return false;
    add_operand(p, *node, &(uint32_t){NO_ID}, operand);
    return true;
}

static bool descend(rule_parser *p)
{
    rule *r = &p->set->rules.items[p->rule];
    p->depth++;
    r->depth = MAX(r->depth, p->depth);
    return p->depth <= DEEPEST_RULE ||
           refuse_token(p, "this is deeper than the limit of 200 levels");
}

static bool parse_expression(rule_parser *p, uint32_t *node);

static bool parse_share(rule_parser *p, const char *problem, double *share)
{
    if (p->token.kind != TOKEN_WORD || !parse_real(p->token.content, share) || *share < 0 ||
        *share > 1)
        return refuse_token(p, problem);
    advance(p);
    return true;
}

static bool parse_accrue(rule_parser *p, uint32_t *node)
{
    if (!accept(p, TOKEN_OPEN))
        return refuse_token(p, "expected '(' after ACCRUE");
    if (!descend(p) || !add_node(p, NODE_ACCRUE, 0, node))
        return false;
    uint32_t last = NO_ID;
    do {
        double weight;
        uint32_t operand;
        if (!parse_share(p, "expected a weight from 0 to 1, such as 0.5", &weight) ||
            !parse_expression(p, &operand))
            return false;
        p->set->nodes.items[operand].parameter = weight;
        add_operand(p, *node, &last, operand);
    } while (accept(p, TOKEN_COMMA));
    p->depth--;
    return accept(p, TOKEN_CLOSE) || refuse_token(p, "expected ',' or ')'");
}

static bool is_at_words(const rule_parser *p)
{
    return p->token.kind == TOKEN_WORD || p->token.kind == TOKEN_QUOTED;
}

static bool parse_stem(rule_parser *p, uint32_t *node)
{
    bool is_open = accept(p, TOKEN_OPEN);
    bool is_stemmed = is_open && slice_starts(p->token.written, "=");
    if (is_stemmed) {
        p->rest = slice_between(p->token.written.data + 1, slice_end(p->line));
        advance(p);
    }
    if (!is_open || !is_at_words(p))
        return refuse_token(p, "STEM takes a word or a phrase, as in STEM(film)");
    if (!compile_words(p, is_stemmed ? FORM_STEMMED : FORM_TO_STEM, node))
        return false;
    advance(p);
    return accept(p, TOKEN_CLOSE) || refuse_token(p, "expected ')'; a phrase needs quotes");
}

static bool compose_name(rule_parser *p, rule_token token, slice *name)
{
    buffer composed = {0};
    bool ok = token_text(p->task, token, &p->text) &&
              utf8_compose(p->task, utf8_trim(buffer_slice(&p->text)), &composed);
    *name = buffer_slice(&composed);
    return ok;
}

static bool parse_reference(rule_parser *p, uint32_t *node)
{
    rule_reference r = {.origin = p->origin,
                        .line = p->line_number,
                        .column = column_in(p, p->token.written),
                        .depth = p->depth};
    advance(p);
    if (!p->token.content.size)
        return refuse_token(p, "expected the name of a rule after '@'");
    if (!compose_name(p, p->token, &r.name) || !add_node(p, NODE_REFERENCE, 0, node))
        return false;
    r.node = *node;
    advance(p);
    return array_push(p->task, &p->set->rules.items[p->rule].references, r);
}

static bool parse_item(rule_parser *p, uint32_t *node)
{
    if (accept(p, TOKEN_STEM))
        return parse_stem(p, node);
    if (accept(p, TOKEN_ACCRUE))
        return parse_accrue(p, node);
    if (p->token.kind == TOKEN_AT)
        return parse_reference(p, node);
    if (p->token.kind == TOKEN_OPEN) {
        if (!descend(p))
            return false;
        advance(p);
        bool ok = parse_expression(p, node);
        p->depth--;
        return ok && (accept(p, TOKEN_CLOSE) || refuse_token(p, "expected an operator or ')'"));
    }
    if (!is_at_words(p))
        return refuse_token(p, "expected a word, a quoted phrase, '(', '@', STEM or ACCRUE");
    bool ok = compile_words(p, FORM_PLAIN, node);
    advance(p);
    return ok;
}

/* From the loosest to the tightest. */
typedef enum level {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_PARAGRAPH,
    LEVEL_SENTENCE,
    LEVEL_WITHIN,
    LEVEL_SIDE_BY_SIDE,
    LEVEL_ITEM
} level;

/* The level of the operator that the parser is at; LEVEL_ITEM for none. */
static level level_at(const rule_parser *p)
{
    switch (p->token.kind) {
    case TOKEN_OR:
        return LEVEL_OR;
    case TOKEN_AND:
    case TOKEN_NOT: /* a NOT b is a AND NOT b */
        return LEVEL_AND;
    case TOKEN_NEAR:
        return slice_is(p->token.written, "/p")   ? LEVEL_PARAGRAPH
               : slice_is(p->token.written, "/s") ? LEVEL_SENTENCE
                                                  : LEVEL_WITHIN;
    case TOKEN_END:
    case TOKEN_CLOSE:
    case TOKEN_COMMA:
    case TOKEN_AT_LEAST:
        return LEVEL_ITEM;
    default:
        return LEVEL_SIDE_BY_SIDE;
    }
}

/* Whether a match of the node has a position in the text. A reference is assumed to have one. */
static bool has_spans(const rule_set *set, uint32_t node)
{
    const rule_node *n = &set->nodes.items[node];
    bool any = n->kind <= NODE_REFERENCE;
    for (uint32_t o = n->first; !any && n->kind != NODE_NOT && o != NO_ID;
         o = set->nodes.items[o].next)
        any = has_spans(set, o);
    return any;
}

static bool parse_level(rule_parser *p, level at, uint32_t *node);

static bool parse_negation(rule_parser *p, uint32_t *node)
{
    if (p->token.kind != TOKEN_NOT)
        return parse_level(p, LEVEL_PARAGRAPH, node);
    if (!descend(p))
        return false;
    advance(p);
    bool ok = parse_negation(p, node) && wrap(p, NODE_NOT, node);
    p->depth--;
    return ok;
}

/* Takes the operator and what follows it. */
static bool parse_next_operand(rule_parser *p, level at, uint32_t previous, uint32_t *operand)
{
    rule_token joining = p->token;
    uint64_t distance = 0;
    if (at == LEVEL_WITHIN &&
        (!parse_whole(slice_from(joining.written, 1), &distance) || !distance))
        return refuse_token(p, "expected /s, /p, or a number of words such as /3");
    if (at != LEVEL_SIDE_BY_SIDE && joining.kind != TOKEN_NOT)
        advance(p);
    if (!parse_level(p, at + 1, operand))
        return false;
    p->set->nodes.items[*operand].parameter = (double)distance;
    if (joining.kind != TOKEN_NEAR || (has_spans(p->set, previous) && has_spans(p->set, *operand)))
        return true;
    p->token = joining;
    return refuse_token(p, "what is absent is near nothing; put the NOT outside");
}

static bool parse_level(rule_parser *p, level at, uint32_t *node)
{
    static const node_kind kinds[] = {NODE_OR,       NODE_AND,    NODE_NOT, NODE_PARAGRAPH,
                                      NODE_SENTENCE, NODE_WITHIN, NODE_OR};
    if (at == LEVEL_ITEM || at == LEVEL_NOT)
        return (at == LEVEL_ITEM ? parse_item : parse_negation)(p, node);
    rule *r = &p->set->rules.items[p->rule];
    size_t first_reference = r->references.count;
    if (!parse_level(p, at + 1, node))
        return false;
    if (level_at(p) != at)
        return true;
    uint32_t last = *node;
    p->set->needs_sentences |= kinds[at] > NODE_WITHIN;
    if (!wrap(p, kinds[at], node))
        return false;
    for (uint32_t operand = NO_ID; level_at(p) == at; add_operand(p, *node, &last, operand))
        if (!parse_next_operand(p, at, last, &operand))
            return false;
    for (size_t i = first_reference; kinds[at] >= NODE_WITHIN && i < r->references.count; i++)
        r->references.items[i].is_near = true;
    return true;
}

static bool parse_expression(rule_parser *p, uint32_t *node)
{
    if (!parse_level(p, LEVEL_OR, node))
        return false;
    double least = 0;
    if (!accept(p, TOKEN_AT_LEAST))
        return true;
    if (!parse_share(p, "expected a score from 0 to 1, such as 0.3", &least))
        return false;
    p->set->nodes.items[*node].parameter = least;
    return wrap(p, NODE_AT_LEAST, node);
}

/* An unquoted name runs up to the colon, and may have spaces. */
static bool parse_name(rule_parser *p, slice *name)
{
    rule_token token = p->token;
    if (token.kind != TOKEN_QUOTED) {
        p->rest = slice_between(token.written.data, slice_end(p->line));
        const char *colon = memchr(p->rest.data, ':', p->rest.size);
        token.content = slice_between(p->rest.data, colon ? colon : p->rest.data);
        p->rest = slice_from(p->rest, token.content.size);
    }
    p->rest = utf8_trim(p->rest);
    if (!slice_starts(p->rest, ":") ||
        (token.kind != TOKEN_QUOTED && slice_has(token.content, '"')) ||
        !utf8_trim(token.content).size)
        return refuse_token(p, "a rule is one line that starts with its class and a colon, as in "
                               "grain: wheat OR rye");
    p->rest = slice_from(p->rest, 1);
    return compose_name(p, token, name);
}

static bool check_line(rule_parser *p)
{
    size_t valid = MIN(utf8_valid_size(p->line), strnlen(p->line.data, p->line.size));
    if (p->line.size > LONGEST_RULE)
        return fail_in_rule(p->task, p->origin, p->line_number, 1,
                            "this is longer than the limit of 64 KiB a rule");
    return valid == p->line.size || fail_in_rule(p->task, p->origin, p->line_number,
                                                 column_in(p, slice_from(p->line, valid)),
                                                 "this is not UTF-8 text; save the file as UTF-8");
}

/* Warns of a comment that looks like a hashtag, which was probably meant as a word. */
static void check_comment(const rule_parser *p)
{
    slice comment = utf8_trim(p->rest);
    if (comment.size > 1 && !is_space(comment.data[1]) && comment.data[1] != '#')
        warn(p->task,
             "%s, line %s: '%s' is taken as a comment; quote a word that starts with #, or put a "
             "space after it",
             shown_path(p->origin).text, grouped(p->line_number).text, shown(comment).text);
}

/* Adds the rest of the line to the rule p->rule, which may be the next new one. */
static bool parse_rule(rule_parser *p)
{
    rule_set *set = p->set;
    uint32_t node = NO_ID;
    if (p->rule == set->rules.count &&
        (!add_node(p, NODE_OR, 0, &node) ||
         !array_push(p->task, &set->rules,
                     (rule){.root = node, .last = NO_ID, .keeps_spans = set->is_query})))
        return false;
    advance(p);
    if (!parse_expression(p, &node))
        return false;
    rule *r = &set->rules.items[p->rule];
    add_operand(p, r->root, &r->last, node);
    return p->token.kind == TOKEN_END ||
           refuse_token(p, p->token.kind == TOKEN_CLOSE   ? "no '(' is open"
                           : p->token.kind == TOKEN_COMMA ? "commas belong in ACCRUE; use OR"
                                                          : "expected the end of the rule");
}

static bool parse_line(rule_parser *p)
{
    slice name = {0};
    p->rest = p->line;
    advance(p);
    if (p->token.kind == TOKEN_END)
        return true;
    if (!check_line(p) || !parse_name(p, &name) ||
        !string_set_add(p->task, &p->set->names, name, &p->rule) || !parse_rule(p))
        return false;
    check_comment(p);
    return true;
}

static void parser_close(rule_parser *p)
{
    analyzer_finish(&p->analyzer);
    if (p->stemmer)
        sb_stemmer_delete(p->stemmer);
}

bool rules_parse(task *t, rule_set *set, const char *origin, slice text)
{
    rule_parser p = {.task = t, .set = set, .origin = origin};
    bool ok = analyzer_init(t, &p.analyzer, &set->settings);
    for (p.line_number = 1; ok && next_line(&text, &p.line); p.line_number++)
        ok = parse_line(&p);
    parser_close(&p);
    return ok;
}

bool rules_parse_query(task *t, rule_set *set, slice expression)
{
    rule_parser p = {.task = t,
                     .set = set,
                     .line = expression,
                     .rest = expression,
                     .rule = (uint32_t)set->rules.count};
    bool ok = analyzer_init(t, &p.analyzer, &set->settings) && parse_rule(&p);
    parser_close(&p);
    return ok && (has_spans(set, set->rules.items[p.rule].root) ||
                  fail_usage(t, "the query says only what is absent, so there is nothing to show"));
}
