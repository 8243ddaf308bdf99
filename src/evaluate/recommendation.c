/* Sums up the ranked methods in a few plain sentences, in c->recommendation. */
#include "base/wording.h"
#include "evaluate/comparison.h"

static phrase name_of(const method_result *r)
{
    return shown(slice_of(r->method->name));
}

static const double *criteria_of(const comparison *c, const method_result *r)
{
    return r->mean[VARIANT_PLAIN][c->ordering_split];
}

static bool name_ties(task *t, comparison *c)
{
    enum { MAX_NAMED = 5 };
    size_t ties = 0;
    for (size_t i = 1; i < c->results.count; i++)
        ties += c->results.items[i].ties_with_best;
    if (!ties)
        return buffer_print(t, &c->recommendation,
                            " Its lead over %s is larger than the spread over the folds.",
                            name_of(&c->results.items[1]).text);
    if (!buffer_print(t, &c->recommendation, " On this data it cannot be told apart from "))
        return false;
    for (size_t i = 1, named = 0; named < MIN(ties, MAX_NAMED); i++)
        if (c->results.items[i].ties_with_best && !buffer_print(t, &c->recommendation, "%s%s",
                                                                !named++        ? ""
                                                                : named == ties ? " and "
                                                                                : ", ",
                                                                name_of(&c->results.items[i]).text))
            return false;
    if (ties > MAX_NAMED &&
        !buffer_print(t, &c->recommendation, " and %s", counted(ties - MAX_NAMED, "other").text))
        return false;
    return buffer_print(t, &c->recommendation, ": its lead is within the spread over the folds.");
}

static bool describe_front(task *t, comparison *c)
{
    size_t front = 0;
    for (size_t i = 0; i < c->results.count; i++)
        front += c->results.items[i].rank[VARIANT_PLAIN] == 1;
    return c->settings.order != ORDER_PARETO ||
           buffer_print(t, &c->recommendation,
                        " The Pareto front (rank 1) has %s that no other beats on every count.",
                        counted(front, "method").text);
}

/* The ranking balances four goals, but a reader may care only about F1. */
static bool name_best_classifier(task *t, comparison *c)
{
    const method_result *best = c->results.items;
    for (size_t i = 1; i < c->results.count; i++)
        if (criteria_of(c, &c->results.items[i])[F1_MEAN] > criteria_of(c, best)[F1_MEAN])
            best = &c->results.items[i];
    double ours = criteria_of(c, c->results.items)[F1_MEAN];
    double theirs = criteria_of(c, best)[F1_MEAN];
    return theirs < ours + 0.01 ||
           buffer_print(t, &c->recommendation,
                        " If only classifying matters, %s has the best mean F1: %.2f against %.2f.",
                        name_of(best).text, theirs, ours);
}

bool write_recommendation(task *t, comparison *c)
{
    const method_result *best = c->results.items;
    if (!beats_chance(c, best))
        return buffer_print(t, &c->recommendation,
                            "No recommendation: on unseen documents, the terms of even the leading "
                            "method (%s) cannot be told apart "
                            "from chance. The labels may not follow from the words, or there may "
                            "be too few documents.",
                            name_of(best).text);
    if (c->results.count == 1)
        return buffer_print(t, &c->recommendation,
                            "The terms of %s hold up on unseen documents. There is no other method "
                            "to compare it with.",
                            name_of(best).text);
    /* Quoted, because a shell would expand a formula's brackets and stars. */
    const char *quote = strcasestr(best->method->name, "formula:") ? "'" : "";
    return buffer_print(t, &c->recommendation, "Recommendation: use --method %s%s%s. It %s on %s.",
                        quote, name_of(best).text, quote,
                        c->settings.order == ORDER_LEX
                            ? "leads when little noise counts first, then separation, then F1,"
                            : "strikes the best balance of little noise, separation and F1",
                        c->ordering_split == SPLIT_TEST ? "unseen documents"
                                                        : "the training documents") &&
           name_ties(t, c) && describe_front(t, c) && name_best_classifier(t, c);
}
