/* The state of parsing, shared by the grammar (rule_parse.c) and its words (rule_words.c). */
#pragma once

#include "query/rule_tokens.h"
#include "query/rules.h"
#include "text/analyzer.h"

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

/* Fails at the token. */
bool refuse_token(const rule_parser *p, const char *problem);

bool add_node(rule_parser *p, node_kind kind, uint32_t id, uint32_t *node);

/* `last` is the parent's last operand so far, or NO_ID; it becomes this one. */
void add_operand(rule_parser *p, uint32_t parent, uint32_t *last, uint32_t operand);

/* Of a, STEM(a) and STEM(=a). */
typedef enum word_form { FORM_PLAIN, FORM_TO_STEM, FORM_STEMMED } word_form;

/* The token, a word or a quotation, as a pattern or a phrase. */
bool compile_words(rule_parser *p, word_form form, uint32_t *node);
