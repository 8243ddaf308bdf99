#include "text/function_words.h"

#include "text/stemmer.h"

static const language *english(void)
{
    return language_find(slice_of("english"));
}

const language *named_language(const text_request *request)
{
    if (request->language)
        return language_find(slice_of(request->language));
    const language *listed = stop_list_language(request->stopwords);
    if (listed || !request->stem)
        return listed;
    return language_find(slice_of(stemmed_language(request->stem)));
}

typedef struct coverage {
    uint64_t tokens;
    size_t words; /* that occur, without single ASCII letters, which any text may have */
} coverage;

static void cover(word_counts corpus, string_list *words, coverage *sum)
{
    for (size_t i = 0; i < strings_count(words); i++) {
        slice word = strings_at(words, i);
        uint64_t tokens = corpus.tokens_of(corpus.context, word);
        sum->tokens += tokens;
        sum->words += tokens && word.size > 1;
    }
    strings_release(words);
}

bool guess_language(task *t, const text_settings *s, word_counts corpus, const language **guess)
{
    enum { LEAST_WORDS = 3 }; /* fewer may be chance, as with `die` or `pie` in English */
    uint64_t most = 0;
    *guess = NULL;
    const language *l;
    for (size_t i = 0; (l = language_at(i)); i++) {
        language_words list;
        coverage sum = {0};
        if (!has_stop_list(l))
            continue;
        if (!language_words_load(t, l, s, &list))
            return false;
        cover(corpus, &list.stopwords, &sum);
        cover(corpus, &list.negations, &sum);
        bool is_best =
            l == english() ? sum.tokens >= most : sum.tokens > most && sum.words >= LEAST_WORDS;
        if (is_best && list_fits(sum.tokens, corpus.tokens)) {
            most = sum.tokens;
            *guess = l;
        }
    }
    return true;
}

static bool phrase_language(task *t, const text_request *request, const text_settings *s,
                            word_counts corpus, const language **l)
{
    *l = named_language(request);
    bool is_guessed = !*l;
    if (is_guessed && !guess_language(t, s, corpus, l))
        return false;
    if (*l && is_guessed)
        notify(t,
               "phrases use the %s stop list, which fits the texts best; --language names another",
               (*l)->name);
    else if (!has_stop_list(*l) && !strings_count(&s->stopwords))
        notify(t, "no stop list fits the texts, so phrases may start or end with any word; "
                  "--stopwords names a language or a file");
    return true;
}

static bool add_words(task *t, string_set *set, const string_list *words)
{
    uint32_t id;
    for (size_t i = 0; i < strings_count(words); i++)
        if (!string_set_add(t, set, strings_at(words, i), &id))
            return false;
    return true;
}

bool phrase_stopwords(task *t, const text_request *request, const text_settings *s,
                      word_counts corpus, string_list *words)
{
    const language *l;
    language_words own = {0};
    language_words of_smart = {0};
    string_set all = {0};
    if (!phrase_language(t, request, s, corpus, &l) ||
        (has_stop_list(l) && !language_words_load(t, l, s, &own)) ||
        (is_smart_list(request->stopwords) && !language_words_load(t, english(), s, &of_smart)) ||
        !add_words(t, &all, &own.negations) || !add_words(t, &all, &of_smart.negations))
        return false;
    size_t negations = strings_count(&all.list);
    uint32_t *is_stopword;
    uint32_t *new_ids;
    if (!add_words(t, &all, &own.stopwords) || !add_words(t, &all, &s->stopwords) ||
        !NEW(t, is_stopword, strings_count(&all.list)))
        return false;
    for (size_t i = negations; i < strings_count(&all.list); i++)
        is_stopword[i] = true;
    return strings_sorted_copy(t, &all.list, is_stopword, words, &new_ids);
}
