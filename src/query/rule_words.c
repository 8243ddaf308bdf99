/* From the words of a rule to patterns, through the tokenizer. */
#include "base/wording.h"
#include "query/rule_parser.h"
#include "text/stemmer.h"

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

static bool check_bare_word(const rule_parser *p, slice word)
{
    const char *fault = fault_of_bare_word(word);
    if (slice_is_among(word, "and or not"))
        warn(p->task,
             "%s, line %s: '%s' is taken as a word; operators are in capitals, and quotes "
             "silence this",
             shown_path(p->origin).text, grouped(p->line_number).text, shown(word).text);
    else if (slice_starts(p->rest, "(")) /* which leaves room for further functions */
        fault = "the only functions are STEM and ACCRUE; after a word, put a space before '('";
    return !fault || refuse_token(p, fault);
}

static bool add_piece(rule_parser *p, slice piece, word_form form, uint32_t phrase_node,
                      uint32_t *last, uint32_t *length)
{
    analyzer *a = &p->analyzer;
    /* Under the whitespace tokenizer a quoted '!' is part of its word. */
    bool is_cut = slice_ends(piece, "!") &&
                  (p->token.kind == TOKEN_WORD || a->settings->tokenizer != TOKENIZER_WHITESPACE);
    piece.size -= is_cut;
    if (!analyzer_split(p->task, a, &piece, 1, &(text_faults){0}))
        return false;
    for (size_t i = 0; i < a->words.count; i++) {
        uint32_t node;
        bool is_prefix = is_cut && i + 1 == a->words.count;
        if (a->words.items[i] == NO_ID)
            return refuse_token(p, "a word has at most 255 bytes");
        slice word = strings_at(&a->vocabulary.terms, a->words.items[i]);
        if (!is_prefix && form != FORM_STEMMED && rules_drop(p->set, word))
            continue;
        if (!(is_prefix ? add_pattern(p, PATTERN_PREFIX, word, &node)
                        : add_word(p, word, form, &node)))
            return false;
        if (*length && is_glued_at(a, i))
            p->set->nodes.items[node].is_glued = p->set->has_glue = true;
        add_operand(p, phrase_node, last, node);
        ++*length;
    }
    return true;
}

bool compile_words(rule_parser *p, word_form form, uint32_t *node)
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
