/* A rules file, compiled. docs/reference/rules.md has the grammar and the operators' meaning. */
#pragma once

#include "text/settings.h"

enum { LONGEST_RULE = 64 << 10, DEEPEST_RULE = 200 };

typedef enum pattern_kind {
    PATTERN_WORD,
    PATTERN_PREFIX,
    PATTERN_STEM,
    PATTERN_KINDS
} pattern_kind;

typedef enum node_kind {
    NODE_PATTERN,
    NODE_PHRASE, /* of patterns */
    NODE_REFERENCE,
    NODE_OR,
    NODE_AND,
    NODE_NOT,
    NODE_ACCRUE,
    NODE_AT_LEAST,
    NODE_WITHIN, /* these three join their operands from the left */
    NODE_SENTENCE,
    NODE_PARAGRAPH
} node_kind;

typedef struct rule_node {
    node_kind kind;
    uint32_t first, next; /* its first operand, and its next sibling; or NO_ID */
    uint32_t id;          /* of its pattern or rule */
    bool is_glued;        /* in an unspaced script: it must directly follow the word before */
    bool is_apart;        /* or it must not */

    /* As an operand: its weight under ACCRUE, the least score under >=, or the n of the /n before
     * it. */
    double parameter;
} rule_node;

typedef struct rule_reference {
    uint32_t node;
    slice name;
    const char *origin;
    uint64_t line, column;
    size_t depth; /* of the brackets around it */
    bool is_near; /* it stands within an operand of /n, /s or /p */
} rule_reference;

/* All the lines of one class. */
typedef struct rule {
    uint32_t root, last; /* an OR, and its last operand */
    ARRAY(rule_reference) references;
    size_t depth;
    enum { LINK_PENDING, LINK_STARTED, LINK_DONE } linking;
    bool keeps_spans; /* another rule needs all its matches, not just the first few */
    bool always_runs; /* it may hold without any of its words or references */
} rule;

typedef struct rule_set {
    text_settings settings; /* without stems or n-grams */
    const char *language;   /* of STEM */
    bool stems_all;
    bool is_query; /* its rules have no names, comments or references, and keep all their spans */
    bool is_term;  /* a query whose words must stand as they do in a term that `select` counts */
    bool finds_pieces; /* of Korean words */

    string_set names; /* by rule, in the order of the file */
    ARRAY(rule) rules;
    id_array order; /* each rule after those that it uses */
    ARRAY(rule_node) nodes;

    /* A pattern tests one word. Its number is kind + PATTERN_KINDS * its id in the set. */
    string_set patterns[PATTERN_KINDS];
    ARRAY(id_array) rules_of; /* by pattern */
    uint32_t longest_phrase;
    bool has_glue;        /* in any node */
    bool needs_sentences; /* or paragraphs */
} rule_set;

/* Where the user gave rules: a file, which may be NULL, and further ones as text. */
typedef struct rule_source {
    const char *path;
    text_list texts;
} rule_source;

/* Fails if there are no rules. With a stemmer in `settings`, all words are stemmed if `stems_all`,
 * else only those in STEM. */
bool rules_load(task *t, const rule_source *from, const text_settings *settings, bool stems_all,
                rule_set *set);

/* Makes a rule of each expression, for a search that wants every place. The words of a term are
 * stemmed only within STEM. */
bool rules_of_query(task *t, const string_list *expressions, const text_settings *settings,
                    bool is_term, rule_set *set);

/* Adds the rules of a text, which `origin` names in errors. */
bool rules_parse(task *t, rule_set *set, const char *origin, slice text);

/* Adds one rule of a query. Fails if it can hold only by what is absent. */
bool rules_parse_query(task *t, rule_set *set, slice expression);

/* Whether --stopwords or --min-length hides a word from the rules. */
bool rules_drop(const rule_set *set, slice word);

/* `origin` is NULL for a query. */
bool fail_in_rule(task *t, const char *origin, uint64_t line, uint64_t column, const char *format,
                  ...) PRINTF_LIKE(5);
