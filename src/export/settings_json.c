#include "export/settings_json.h"

#include "text/analyzer.h"

#include <ctype.h>

enum {
    VECTORS,
    TOKENIZER,
    LANGUAGE,
    STRIP,
    MIN_LENGTH,
    STOPWORDS,
    STEM,
    NGRAMS,
    MARKS,
    FIELDS,
    UNICODE,
    STEMMER,
    KEYS
};
#define KEY_NAMES                                                                     \
    "vectors tokenizer language strip min_length stopwords stem ngrams marks fields " \
    "unicode_version stemmer_version"

/* An empty text leaves `*name` alone. */
static bool read_name(json_tree *tree, const json_node *node, const char **name)
{
    slice text = {0};
    return json_text(tree, node, &text) && (!text.size || (*name = copy_text(tree->task, text)));
}

static bool read_request(json_tree *tree, const json_node *const *keys, text_request *r)
{
    *r = (text_request){.min_length = 1, .ngrams = 1};
    if (!json_expect(tree, keys[STRIP], A_LIST))
        return false;
    FOR_EACH_JSON (item, keys[STRIP]) {
        unsigned index = 0;
        if (!json_choice(tree, item, STRIP_NAMES, ',', &index))
            return false;
        r->strip |= 1U << index;
    }
    return json_choice(tree, keys[TOKENIZER], TOKENIZER_NAMES, '|', &r->tokenizer) &&
           json_whole(tree, keys[MIN_LENGTH], 1, LONGEST_WORD, &r->min_length) &&
           json_whole(tree, keys[NGRAMS], 1, MOST_NGRAM_WORDS, &r->ngrams) &&
           read_name(tree, keys[LANGUAGE], &r->language) && read_name(tree, keys[STEM], &r->stem);
}

/* Whether the word comes through the tokenizer as it is. */
static bool is_a_word(task *t, analyzer *a, slice word, bool *is_word)
{
    if (!analyze_text(t, a, word))
        return false;
    *is_word = false;
    for (size_t i = 0; i < a->terms.count; i++)
        *is_word |= slice_equal(strings_at(&a->vocabulary.terms, a->terms.items[i]), word);
    return true;
}

static text_settings tokenizer_of(const text_settings *s)
{
    return (text_settings){.tokenizer = s->tokenizer,
                           .language = s->language,
                           .stem = "",
                           .min_length = 1,
                           .ngrams = 1};
}

/* A word that was typed with capitals is folded. One with a sign in it stays as it is, since the
 * SMART list has "i'll", which some tokenizers would make "ill". */
static bool add_stopword(task *t, analyzer *a, slice word, string_set *words)
{
    bool has_sign = false;
    for (size_t i = 0; i < word.size; i++)
        has_sign |= ispunct((unsigned char)word.data[i]) != 0;
    if (!analyze_text(t, a, word))
        return false;
    if (a->terms.count == 1 && !has_sign)
        word = strings_at(&a->vocabulary.terms, a->terms.items[0]);
    return !word.size || string_set_add(t, words, word, &(uint32_t){0});
}

static bool read_stopwords(json_tree *tree, const json_node *list, text_settings *s)
{
    task *t = tree->task;
    text_settings plain = tokenizer_of(s);
    string_list typed = {0};
    string_set words = {0};
    analyzer a;
    bool ok = analyzer_init(t, &a, &plain) && json_texts(tree, list, INT32_MAX, &typed);
    for (size_t i = 0; ok && i < strings_count(&typed); i++)
        ok = add_stopword(t, &a, strings_at(&typed, i), &words);
    analyzer_finish(&a);
    return ok && strings_sorted_copy(t, &words.list, NULL, &s->stopwords, &(uint32_t *){0});
}

static bool read_versions(json_tree *tree, const json_node *const *keys, text_settings *s)
{
    slice fingerprint = {0};
    return read_name(tree, keys[UNICODE], &s->unicode_version) &&
           json_text(tree, keys[STEMMER], &fingerprint) &&
           (!fingerprint.size || parse_whole(fingerprint, &s->stemmer_version) ||
            json_fail(tree, keys[STEMMER], "'stemmer_version' must be digits")) &&
           settings_check_versions(tree->task, s, tree->name);
}

bool settings_from_json(json_tree *tree, const json_node *object, text_settings *s)
{
    task *t = tree->task;
    const json_node *keys[KEYS];
    text_request request;
    if (!json_members(tree, object, KEY_NAMES, keys) || !read_request(tree, keys, &request))
        return false;
    if (!settings_make(t, &request, s))
        return t->error.status == TERMSIFT_ERROR_USAGE && object &&
               json_fail(tree, object, "%s", t->error.message);
    if (!json_flag(tree, keys[VECTORS], &s->is_vectors) ||
        !json_flag(tree, keys[MARKS], &s->has_marks) ||
        !json_texts(tree, keys[FIELDS], MOST_FIELDS, &s->fields))
        return false;
    FOR_EACH_JSON (field, keys[FIELDS])
        if (!is_field_name(field->text) || s->is_vectors)
            return json_fail(tree, field,
                             "a field holds text, and has a name of 1 to %d bytes without a colon",
                             LONGEST_FIELD_NAME);
    if (s->has_marks && s->tokenizer != TOKENIZER_WORDS)
        return json_fail(tree, keys[MARKS], "marks need the tokenizer words");
    return read_stopwords(tree, keys[STOPWORDS], s) && read_versions(tree, keys, s);
}

/* Only words with an ASCII letter are judged, since a mark or a piece of an unspaced script may be
 * read in another way where it stands alone. */
static bool may_occur(task *t, analyzer *a, const text_settings *s, slice term, bool *may)
{
    term_parts parts = parts_of_term(s, term);
    size_t words = 0;
    *may = !strings_count(&s->fields) || parts.tag.size;
    for (slice word; *may && slice_split(&parts.text, ' ', &word);) {
        bool has_letter = false;
        for (size_t i = 0; i < word.size; i++)
            has_letter |= is_letter(word.data[i]);
        *may = word.size && ++words <= s->ngrams;
        if (*may && has_letter && !(s->has_marks && slice_is_among(word, "<start> <end>")) &&
            !is_a_word(t, a, word, may))
            return false;
    }
    return true;
}

/* Export names every stem, so a term without a name was typed, and may be a whole word. */
static bool warn_of_unstemmed(json_tree *tree, const json_node *terms, const text_settings *s)
{
    task *t = tree->task;
    text_settings stemming = tokenizer_of(s);
    stemming.stem = s->stem;
    analyzer a;
    bool ok = analyzer_init(t, &a, &stemming);
    FOR_EACH_JSON (term, terms) {
        bool is_named = false;
        FOR_EACH_JSON (member, term)
            is_named |= slice_is(member->key, "name");
        slice rest = parts_of_term(s, term->key).text;
        for (slice word, stem; ok && !is_named && slice_next_word(&rest, &word);)
            if ((ok = analyzer_stem(t, &a, word, &stem)) && !slice_equal(word, stem)) {
                warn(t,
                     "%s: this model's terms are stems, so write '%s' for '%s', here and in any "
                     "other that you added",
                     json_place(tree, term).text, shown(stem).text, shown(word).text);
                analyzer_finish(&a);
                return true;
            }
    }
    analyzer_finish(&a);
    return ok;
}

bool check_typed_terms(json_tree *tree, const json_node *terms, const text_settings *s)
{
    task *t = tree->task;
    text_settings plain = tokenizer_of(s);
    const json_node *first = NULL;
    size_t count = 0;
    analyzer a;
    bool ok = analyzer_init(t, &a, &plain);
    FOR_EACH_JSON (term, s->is_vectors ? NULL : terms) {
        bool may = true;
        ok = ok && may_occur(t, &a, s, term->key, &may);
        if (!may && !count++)
            first = term;
    }
    analyzer_finish(&a);
    if (ok && first)
        warn(t,
             "%s: no text gives the term '%s' under these settings (%s in all); terms are in "
             "lower case, and one of two words needs \"ngrams\": 2",
             json_place(tree, first).text, shown(first->key).text,
             counted(count, "such term").text);
    return ok && (first || !*s->stem || s->is_vectors || warn_of_unstemmed(tree, terms, s));
}
