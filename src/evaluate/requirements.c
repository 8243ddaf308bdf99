/* --require: drops the methods that miss a bound, by the plain variant on the ordering split. An
 * earlier call, without results, checks the syntax and turns on any resampling that is needed. */
#include "base/wording.h"
#include "evaluate/comparison.h"

typedef struct requirement {
    size_t column; /* a criterion below EDGE, or EDGE + an index in resampled_columns */
    bool is_upper, is_strict;
    double bound;
} requirement;

static const char *const resampled_columns[] = {"robustness", "stability", "noise_intercept",
                                                "noise_slope", "noise_sigma_k"};

static const char *column_name(size_t column)
{
    return column < EDGE ? criterion_name((criterion)column) : resampled_columns[column - EDGE];
}

static double value_of(const comparison *c, const method_result *r, size_t column)
{
    double resampled[] = {r->robustness, r->stability, r->noise_intercept, r->noise_slope,
                          r->noise_sigma_k};
    return column < EDGE ? r->mean[VARIANT_PLAIN][c->ordering_split][column]
                         : resampled[column - EDGE];
}

static bool parse_requirement(task *t, comparison *c, const char *text, requirement *q)
{
    size_t size = strcspn(text, "<>");
    near_names near = {.typed = slice_trim((slice){text, size})};
    q->is_upper = text[size] == '<';
    q->is_strict = text[size] && text[size + 1] != '=';
    if (!text[size] || !parse_real(slice_trim(slice_of(text + size + 2 - q->is_strict)), &q->bound))
        return fail_usage(
            t,
            "--require takes a bound such as 'noise_auc<=0.05', in quotes for the shell, not '%s'",
            shown(slice_of(text)).text);
    for (q->column = 0; q->column < EDGE + COUNT_OF(resampled_columns); q->column++) {
        near_names_offer(&near, slice_of(column_name(q->column)));
        if (!slice_is(near.typed, column_name(q->column)))
            continue;
        c->settings.robustness |= q->column == EDGE || q->column == EDGE + 1;
        c->settings.noise_growth |= q->column > EDGE + 1;
        return true;
    }
    return fail_usage(t, "--require knows no criterion '%s'%s", shown(near.typed).text,
                      near_names_question(&near).text);
}

static bool is_met(const requirement *q, double value)
{
    return value == q->bound ? !q->is_strict : (value < q->bound) == q->is_upper;
}

static bool apply(task *t, comparison *c, const requirement *q, const char *text)
{
    enum { MAX_NAMED = 12 };
    buffer names = {0};
    size_t kept = 0;
    size_t dropped = 0;
    double nearest = q->is_upper ? INFINITY : -INFINITY;
    for (size_t i = 0; i < c->results.count; i++) {
        method_result r = c->results.items[i];
        double value = value_of(c, &r, q->column);
        nearest = (q->is_upper ? fmin : fmax)(nearest, value);
        if (is_met(q, value))
            c->results.items[kept++] = r;
        else if (dropped++ < MAX_NAMED && !buffer_print(t, &names, "%s%s", names.count ? ", " : "",
                                                        shown(slice_of(r.method->name)).text))
            return false;
    }
    c->results.count = kept;
    if (!kept)
        return fail_data(t, "no method meets --require '%s'; the nearest has %.4g",
                         shown(slice_of(text)).text, nearest);
    if (dropped)
        notify(t, "--require '%s' drops %s: %s%s", shown(slice_of(text)).text,
               counted(dropped, "method").text, names.items, dropped > MAX_NAMED ? ", ..." : "");
    return true;
}

bool apply_requirements(task *t, comparison *c)
{
    const text_list *texts = &c->settings.requirements;
    for (size_t i = 0; i < texts->count; i++) {
        requirement q;
        if (!parse_requirement(t, c, texts->items[i], &q) ||
            (c->results.count && !apply(t, c, &q, texts->items[i])))
            return false;
    }
    return true;
}
