/* The terms that count as noise: those of a list, or a class's own. */
#include "evaluate/comparison.h"
#include "text/stemmer.h"
#include "text/stop_list.h"

static bool is_auto(const char *source)
{
    return slice_is(slice_of(source), "auto");
}

/* Terms are stems, so the list's words must be too. */
static bool add_stems(task *t, const char *language, string_list *words)
{
    struct sb_stemmer *stemmer;
    string_set stems = {0};
    bool ok = stemmer_open(t, language, &stemmer);
    for (size_t i = 0; ok && i < strings_count(words); i++) {
        slice stem = stem_of(stemmer, strings_at(words, i));
        uint32_t id;
        ok = stem.data ? string_set_add(t, &stems, stem, &id) : fail_memory(t);
    }
    if (stemmer)
        sb_stemmer_delete(stemmer);
    *words = stems.list;
    return ok;
}

bool noise_words_load(task *t, const comparison *c, string_list *words)
{
    const char *source = c->settings.noise_words ? c->settings.noise_words : "smart";
    return is_auto(source) || stop_list_load(t, source, NULL, c->terms.tokenizer, words);
}

/* An n-gram is noise if all its words are. */
static bool is_listed(const string_set *words, slice term)
{
    for (slice word; slice_split(&term, ' ', &word);)
        if (string_set_find(words, word) == NO_ID)
            return false;
    return true;
}

bool noise_words_choose(task *t, comparison *c, const string_list *words)
{
    const counts *all = &c->dataset.counts;
    const char *given = c->settings.noise_words;
    c->noise_source = given ? given : "smart";
    if (is_auto(c->noise_source))
        return true;
    string_list listed = *words;
    string_set set = {0};
    if ((*all->settings.stem && !add_stems(t, all->settings.stem, &listed)) ||
        !NEW(t, c->is_noise, strings_count(&all->terms)))
        return false;
    for (uint32_t i = 0, id; i < strings_count(&listed); i++)
        if (!string_set_add(t, &set, strings_at(&listed, i), &id))
            return false;
    uint64_t noise = 0;
    uint64_t single_words = 0;
    for (size_t term = 0; term < strings_count(&all->terms); term++) {
        slice text = strings_at(&all->terms, term);
        uint64_t tokens = slice_has(text, ' ') ? 0 : all->term_tokens[term];
        c->is_noise[term] = is_listed(&set, text);
        noise += c->is_noise[term] ? tokens : 0;
        single_words += tokens;
    }
    /* SMART words are about half of English text, and a few hundredths of its neighbours'. */
    if (!given && noise < single_words / 8 + (noise == 0)) {
        notify(t, "few SMART words occur, so each class's noise words are taken from the corpus "
                  "(--noise-words auto)");
        c->noise_source = "auto";
        c->is_noise = NULL;
    }
    return true;
}

/* Neu's observation 4.1: the terms that are among the commonest both in the class and in the rest.
 */
bool noise_words_of_class(task *t, const problem *whole, id_array *terms)
{
    size_t commonest = MIN(50, (problem_terms(whole) + 9) / 10);
    top_terms tops[2] = {0};
    uint32_t *in_class;
    if (!NEW(t, in_class, problem_terms(whole)) || !top_begin(t, &tops[0], commonest) ||
        !top_begin(t, &tops[1], commonest))
        return false;
    for (size_t i = 0; i < whole->class.terms.count; i++)
        in_class[whole->class.terms.items[i].term] = whole->class.terms.items[i].documents;
    for (uint32_t term = 0; term < problem_terms(whole); term++) {
        top_offer(&tops[0], (ranked){in_class[term], term});
        top_offer(&tops[1], (ranked){whole->counts.term_documents[term] - in_class[term], term});
    }
    for (const ranked *a = tops[0].heap.items; a < tops[0].heap.items + tops[0].heap.count; a++)
        for (const ranked *b = tops[1].heap.items; b < tops[1].heap.items + tops[1].heap.count; b++)
            if (a->term == b->term && a->merit > 0 && b->merit > 0 &&
                !array_push(t, terms, whole->matrix_term.items[a->term]))
                return false;
    release(in_class);
    array_release(&tops[0].heap);
    array_release(&tops[1].heap);
    return true;
}

const bool *noise_flags(task *t, const comparison *c, const compared_class *class,
                        comparison_worker *w)
{
    if (c->is_noise)
        return c->is_noise;
    if (!array_extend(t, &w->is_noise, strings_count(&c->dataset.counts.terms)))
        return NULL;
    for (size_t i = 0; w->noise_of && i < w->noise_of->own_noise.count; i++)
        w->is_noise.items[w->noise_of->own_noise.items[i]] = false;
    for (size_t i = 0; i < class->own_noise.count; i++)
        w->is_noise.items[class->own_noise.items[i]] = true;
    w->noise_of = class;
    return w->is_noise.items;
}
