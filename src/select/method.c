#include "select/method.h"

#include "base/wording.h"
#include "select/methods/families.h"

static bool choose_by_rank(task *t, const method *m, selector *s)
{
    const scorer *by = m->scorers.items;
    if (!selector_rank(t, s, by, s->k))
        return false;
    for (size_t i = 0; i < s->top.heap.count && !selector_is_done(s); i++)
        if (!selector_choose(t, s, s->top.heap.items[i].term,
                             merit_of(by, s->top.heap.items[i].merit)))
            return false;
    return true;
}

static const method_family score_family = {.choose = choose_by_rank};

/* Offers each family as a spelling suggestion. A family that takes an argument gets the text after
 * the last typed colon. `texts` holds the suggestions. */
static void offer_families(near_names *near, char (*texts)[64])
{
    slice argument = near->typed;
    for (slice rest = near->typed; slice_split(&rest, ':', &argument) && rest.data;)
        continue;
    const method_family *f;
    for (size_t i = 0; (f = family_at(i)); i++) {
        snprintf(texts[i], sizeof texts[i], "%s:%.*s", f->name, (int)MIN(argument.size, 40),
                 argument.data);
        near_names_offer(near,
                         slice_of(f->parse && slice_has(near->typed, ':') ? texts[i] : f->example));
    }
}

static bool fail_unknown_name(task *t, slice name, bool may_be_family)
{
    char texts[FAMILY_COUNT][64];
    near_names near = {.typed = slice_from(name, slice_starts(name, "abs-") ? 4 : 0)};
    const score *s;
    for (size_t i = 0; (s = score_at(i)); i++) {
        near_names_offer(&near, slice_of(s->name));
        for (slice rest = slice_of(s->aliases), alias; slice_next_word(&rest, &alias);)
            near_names_offer(&near, alias);
    }
    if (may_be_family)
        offer_families(&near, texts);
    return fail_usage(t, "there is no %s '%s' ('termsift methods' lists them)%s",
                      may_be_family ? "method" : "score", shown(name).text,
                      near_names_question(&near).text);
}

bool method_add_score(task *t, slice name, method *m)
{
    scorer found;
    if (!scorer_parse(t, slice_trim(name), m->smoothing, &found))
        return false;
    if (!found.score)
        return fail_unknown_name(t, name, m->family == &score_family);
    m->any_sign = found.is_absolute && (m->any_sign || !m->scorers.count);
    m->lnc_scores += found.score->of_weights != NULL;
    return array_push(t, &m->scorers, found);
}

static unsigned own_unit(const method *m)
{
    bool counts_tokens = !m->needs_documents;
    for (size_t i = 0; i < m->scorers.count; i++)
        counts_tokens &= (m->scorers.items[i].score->traits & SCORE_OF_TOKENS) != 0;
    return counts_tokens ? UNIT_TOKENS : UNIT_DOCUMENTS;
}

static bool parse_in_any_unit(task *t, slice name, const selection_settings *settings, method *m)
{
    *m = (method){
        .name = copy_text(t, name), .family = &score_family, .smoothing = settings->smoothing};
    if (!m->name)
        return false;
    slice argument = name;
    const method_family *f;
    for (size_t i = 0; (f = family_at(i)); i++) {
        size_t size = strlen(f->name);
        if (name.size >= size && slice_is((slice){name.data, size}, f->name) &&
            (name.size == size || name.data[size] == ':')) {
            m->family = f;
            argument = name.size == size ? (slice){0} : slice_from(name, size + 1);
        }
    }
    if (m->family != &score_family && (m->family->parse ? !argument.size : argument.data != NULL))
        return fail_usage(t, "the method '%s' is incomplete or has too much; write it like '%s'",
                          shown(name).text, m->family->example);
    if (m->family == &score_family ? !method_add_score(t, name, m)
                                   : m->family->parse && !m->family->parse(t, argument, m))
        return false;
    m->any_sign |= settings->any_sign;
    m->needs_documents = m->family->needs_documents || m->lnc_scores;
    m->unit = settings->unit == NOT_CHOSEN ? own_unit(m) : settings->unit;
    m->needs_evidence = method_is_effect_size(m) && !settings->has_max_q;
    return true;
}

static bool suits_unit(const method *m)
{
    return m->unit == UNIT_DOCUMENTS || !m->needs_documents;
}

static bool fail_unit(task *t, const method *m)
{
    return fail_usage(t,
                      "'%s' compares documents one by one, so it cannot go with --unit tokens; "
                      "scores of the 2x2 table can, such as g2, chi2 and log-ratio",
                      shown(slice_of(m->name)).text);
}

bool method_parse(task *t, slice name, const selection_settings *settings, method *m)
{
    return parse_in_any_unit(t, name, settings, m) && (suits_unit(m) || fail_unit(t, m));
}

#define STUDY_SCORES                                                                             \
    "mu0 mu1 mu2 mu3 mu4 abs-mu4 mu5 abs-mu5 mu6 abs-mu6 mu7 abs-mu7 mu8 mu9 abs-mu9 mu10 mu11 " \
    "mu12 mu13 mu14 mu15 mu16 mu17 mu18 mu19 mu20 abs-mu20 mu21 mu22 abs-mu22 mu23 mu24 abs-mu24"

static const struct {
    const char *list, *prefix, *names;
} named_lists[] = {
    {"default", "",
     "info-gain chi2 bns odds-ratio rate-difference fisher f1 log-odds-z lnc-correlation mean:e2 "
     "greedy:f1 cmim"},
    {"study", "", STUDY_SCORES},
    {"study", "greedy:", STUDY_SCORES},
    {"study", "",
     "pi0 pi1 pi4 abs-pi4 pi8 pi9 abs-pi9 pi18 pi22 abs-pi22 pi23 pi24 abs-pi24 pi25 pi26"},
    {"study", "pairs:phi:", "eps 0.25 0.5 0.75 0.99"},
    {"study", "pairs:phi-diff:", "eps 0.25 0.5 0.75 0.99"},
    {"study", "pairs:", "theta theta-diff rho rho-diff"},
    {"study", "leximin:", "e1 e2 e3 e4 e5"},
    {"study", "mean:", "e1 e2 e3 e4 e5"},
};

static bool add_method(task *t, slice name, bool is_from_list, const selection_settings *settings,
                       method_array *methods)
{
    for (size_t i = 0; i < methods->count; i++)
        if (slice_is(name, methods->items[i].name))
            return true;
    method m;
    return parse_in_any_unit(t, name, settings, &m) &&
           (suits_unit(&m) ? array_push(t, methods, m) : is_from_list || fail_unit(t, &m));
}

static bool add_name_or_list(task *t, const char *name, const selection_settings *settings,
                             method_array *methods)
{
    bool is_list = false;
    for (size_t i = 0; i < COUNT_OF(named_lists); i++) {
        if (!slice_is(slice_of(name), named_lists[i].list))
            continue;
        is_list = true;
        for (slice rest = slice_of(named_lists[i].names), word; slice_next_word(&rest, &word);) {
            char whole[64];
            snprintf(whole, sizeof whole, "%s%.*s", named_lists[i].prefix, (int)word.size,
                     word.data);
            if (!add_method(t, slice_of(whole), true, settings, methods))
                return false;
        }
    }
    return is_list || add_method(t, slice_of(name), false, settings, methods);
}

bool methods_parse(task *t, const text_list *names, const selection_settings *settings,
                   method_array *methods)
{
    for (size_t i = 0; i < names->count; i++)
        if (!add_name_or_list(t, names->items[i], settings, methods))
            return false;
    return names->count || add_name_or_list(t, "default", settings, methods);
}

/* Sets the goal of --until-separated. It is capped at the pairs that all candidates together
 * separate, or the list would grow to no purpose. */
static bool set_separation_goal(task *t, selector *s, double share)
{
    if (!problem_need_incidence(t, s->problem, s->any_sign) || !selector_list_candidates(t, s) ||
        !partition_begin(t, &s->separation, &s->problem->incidence))
        return false;
    uint64_t pairs = selector_pairs(s);
    uint64_t wanted = share < 1 ? (uint64_t)ceil(share * (double)pairs * (1 - 1e-15)) : pairs;
    for (size_t i = 0; i < s->candidates.count && s->separation.separated < wanted; i++)
        partition_add(&s->separation, s->candidates.items[i]);
    s->pairs_to_separate = MIN(wanted, s->separation.separated);
    return partition_begin(t, &s->separation, &s->problem->incidence);
}

bool method_run(task *t, const method *m, selector *s, size_t k)
{
    s->k = k;
    s->chosen.count = 0;
    /* The problem keeps its incidence and weights, so they are made outside the method's pool. */
    if (!selector_use_admission(t, s, method_admission(m)) ||
        (s->stops_when_separated && !set_separation_goal(t, s, s->settings->until_separated)) ||
        (m->family->needs_documents && !problem_need_incidence(t, s->problem, s->any_sign)) ||
        (m->lnc_scores && !problem_need_weights(t, s->problem)))
        return false;
    pool scratch;
    task step = step_begin(t, &scratch);
    step.threads = 1; /* callers run classes or folds in parallel instead */
    return step_end(t, &step, m->family->choose(&step, m, s));
}

bool methods_take_any_sign(const method_array *methods)
{
    for (size_t i = 0; i < methods->count; i++)
        if (methods->items[i].any_sign)
            return true;
    return false;
}

size_t methods_lnc_scores(const method_array *methods)
{
    size_t count = 0;
    for (size_t i = 0; i < methods->count; i++)
        count += methods->items[i].lnc_scores;
    return count;
}

const scorer *method_plain_score(const method *m)
{
    return m->family == &score_family ? m->scorers.items : NULL;
}

const scorer *method_own_score(const method *m)
{
    return m->family->choose == choose_by_ensemble ? NULL : m->scorers.items;
}

bool method_is_effect_size(const method *m)
{
    const scorer *by = method_plain_score(m);
    return by && by->score->traits & SCORE_EFFECT_SIZE;
}

bool method_has_p_value(const method *m)
{
    return method_plain_score(m) && strcmp(m->scorers.items->score->name, "lnc-auc") == 0;
}

bool method_samples_pairs(const method *m)
{
    return m->family->name && slice_starts(slice_of(m->family->name), "pairs:");
}

bool method_describe_score(task *t, const method *m, buffer *out)
{
    const scorer *by = method_own_score(m);
    if (!by)
        return buffer_print(t, out, "%s (%s)", m->family->score_meaning, m->name);
    return buffer_print(t, out, "%s%s%s%s", by->is_absolute ? "abs-" : "", by->score->name,
                        m->family->score_meaning ? m->family->score_meaning : "",
                        by->score->traits & SCORE_LOWER_IS_BETTER ? " (lower is better)" : "");
}
