#include "base/wording.h"
#include "results/audit_table.h"

static phrase share_of_documents(size_t part, size_t whole)
{
    phrase p;
    snprintf(p.text, sizeof p.text, "%.40s of %.60s (%.20s)", grouped(part).text,
             counted(whole, "document").text, percentage((double)part, (double)whole).text);
    return p;
}

static size_t count_exact(const audit *a, fault_kind kind)
{
    size_t count = 0;
    for (const fault *f = a->faults.items; f < a->faults.items + a->faults.count; f++)
        count += f->kind == kind && f->score == 1;
    return count;
}

static bool describe_label_errors(task *t, const audit *a, buffer *out)
{
    size_t doubted = a->counts[FAULT_MISLABELLED];
    size_t unjudged = a->training_rows - a->counts[FAULT_EMPTY] - a->judged;
    if (!a->judged)
        return buffer_print(t, out,
                            "Not checked: that takes two classes that a model can learn "
                            "to tell apart.");
    return (doubted
                ? buffer_print(t, out,
                               "%s. Models that never saw them find another answer much "
                               "likelier. Read the first ones, and correct those that are wrong.",
                               share_of_documents(doubted, a->training_rows).text)
                : buffer_print(t, out, "None found.")) &&
           buffer_print(t, out, " A model agrees with %s of all labels%s.",
                        percentage(a->agreement, 1).text,
                        a->agreement < 0.8 ? ", so many are wrong or the task is hard, and this "
                                             "list is the less sure"
                                           : "") &&
           (!unjudged ||
            buffer_print(t, out, " %s could not be checked, in classes that it does not recognise.",
                         counted(unjudged, "document").text));
}

static bool describe_twins(task *t, const audit *a, fault_kind kind, buffer *out)
{
    size_t all = kind == FAULT_LEAK ? test_rows_of(a) : a->training_rows;
    size_t exact = count_exact(a, kind);
    return buffer_print(
        t, out, "%s%s, with %s: %s exact, %s near. %s",
        share_of_documents(a->counts[kind], all).text, kind == FAULT_LEAK ? " of the test set" : "",
        kind == FAULT_LEAK       ? "a copy among the training documents"
        : kind == FAULT_CONFLICT ? "a copy that has another label"
                                 : "an earlier copy",
        grouped(exact).text, grouped(a->counts[kind] - exact).text,
        kind == FAULT_LEAK ? "Unless a word that differs changes the meaning, they flatter a model."
        : kind == FAULT_CONFLICT ? "Unless a word that differs explains it, make the labels agree."
                                 : "Each counts again in select and train.");
}

/* One that can be typed without quotes, or else the first. */
static slice plain_shortcut(const audit *a)
{
    slice first = {0};
    for (const fault *f = a->faults.items; f < a->faults.items + a->faults.count; f++) {
        if (f->kind != FAULT_SHORTCUT)
            continue;
        slice term = strings_at(&a->words.terms, f->term.id);
        if (!strpbrk(term.data, "!\"#$&'()*;<>?[\\]`{|}~"))
            return term;
        first = first.size ? first : term;
    }
    return first;
}

static bool describe_shortcuts(task *t, const audit *a, buffer *out)
{
    return buffer_print(
        t, out,
        "%s that one class has in a passage that repeats. If that is a header, signature or "
        "template, a model that relies on it fails when the writers change. Cut it from the texts, "
        "or drop terms: one with --stopword %s, or all with --stopwords and a file of the column "
        "'other'.",
        counted(a->counts[FAULT_SHORTCUT], "term").text, shown(plain_shortcut(a)).text);
}

static bool describe_drift(task *t, const audit *a, buffer *out)
{
    const drift_figures *d = &a->drift;
    size_t terms = a->counts[FAULT_DRIFT];
    if (isnan(d->unknown_share) || isnan(d->expected_share))
        return buffer_print(t, out, "Not checked: one of the sets has no terms.");
    return buffer_print(t, out,
                        "Training lacks %s of the test set's words; from the same source, "
                        "it would lack about %s. ",
                        percentage(d->unknown_share, 1).text,
                        percentage(d->expected_share, 1).text) &&
           (isnan(d->auc)
                ? buffer_print(t, out, "The sets are too small for a classifier to compare.")
                : buffer_print(t, out,
                               "A classifier %s the sets apart (AUC %.2f; 0.5 is chance, 1 is "
                               "always).",
                               !is_above_chance(d) ? "cannot tell"
                               : d->auc < 0.65     ? "can barely tell"
                               : d->auc < 0.85     ? "can often tell"
                                                   : "easily tells",
                               d->auc)) &&
           (!terms || buffer_print(t, out, " %s %s at least twice as common in one of them.",
                                   counted(terms, "listed term").text, terms > 1 ? "are" : "is"));
}

bool describe_faults(task *t, const audit *a, fault_kind kind, buffer *out)
{
    if (kind == FAULT_MISLABELLED)
        return describe_label_errors(t, a, out);
    if (kind == FAULT_DRIFT)
        return !test_rows_of(a) || describe_drift(t, a, out);
    if (!a->counts[kind])
        return true;
    if (kind == FAULT_EMPTY)
        return buffer_print(t, out, "%s, with no terms to learn from.",
                            share_of_documents(a->counts[kind], a->training_rows).text);
    return kind == FAULT_SHORTCUT ? describe_shortcuts(t, a, out) : describe_twins(t, a, kind, out);
}

bool summarize_audit(task *t, const audit *a, buffer *out)
{
    for (fault_kind kind = 0; kind < FAULT_KINDS; kind++) {
        if (!is_looked_for(a, kind))
            continue;
        if (!buffer_print(t, out, "%s%s: ", out->count ? "\n" : "", fault_names[kind]))
            return false;
        size_t start = out->count;
        if (!describe_faults(t, a, kind, out) ||
            (out->count == start && !buffer_print(t, out, "None.")))
            return false;
    }
    return true;
}
