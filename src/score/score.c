#include "score/score.h"

#include "score/formula.h"

const score *score_at(size_t index)
{
    if (index < table_score_count)
        return &table_scores[index];
    index -= table_score_count;
    return index < weight_score_count ? &weight_scores[index] : NULL;
}

/* Removes the prefix if `name` starts with it, in any case. */
static bool take_prefix(slice *name, const char *prefix)
{
    size_t size = strlen(prefix);
    if (name->size < size || !slice_is((slice){name->data, size}, prefix))
        return false;
    *name = slice_from(*name, size);
    return true;
}

bool scorer_find(slice name, double smoothing, scorer *s)
{
    bool is_absolute = name.size > 4 && take_prefix(&name, "abs-");
    const score *row;
    for (size_t i = 0; (row = score_at(i)); i++)
        if (slice_is(name, row->name) || slice_is_among(name, row->aliases)) {
            double own = row->traits & SCORE_SMOOTHED ? 1 : 0;
            *s = (scorer){row, is_absolute, smoothing_or(smoothing, own), NULL};
            return true;
        }
    return false;
}

static double of_formula(const contingency *t)
{
    return formula_value(t->formula, t);
}

const score formula_scores[2] = {
    {"formula:x-y", "", OF_TABLE(of_formula, NULL), 0,
     "a b c d x y T F m, + - * / ^, sqrt log exp abs min max",
     "Your own score, such as formula:(x-y)/sqrt(x+y). Within an ensemble it stands in brackets."},
    {"poly:0,1,-1", "", OF_TABLE(of_formula, NULL), 0, "sum of Cij (x-1/2)^i (y-1/2)^j",
     "A polynomial of any degree, by its coefficients C00,C10,C01,C20,C11,C02 and so on."}};

bool scorer_parse(task *t, slice name, double smoothing, scorer *s)
{
    slice own = name;
    *s =
        (scorer){.is_absolute = take_prefix(&own, "abs-"), .smoothing = smoothing_or(smoothing, 0)};
    slice text = own;
    bool is_polynomial = take_prefix(&text, "poly:");
    if (!is_polynomial && !take_prefix(&text, "formula:")) {
        scorer_find(name, smoothing, s);
        return true;
    }
    formula *f;
    score *row;
    if (!NEW(t, f, 1) || !NEW(t, row, 1) ||
        !(is_polynomial ? formula_parse_polynomial(t, text, f) : formula_parse(t, text, f)))
        return false;
    *row = formula_scores[is_polynomial];
    s->score = row;
    s->formula = f;
    return (row->name = copy_text(t, own)) != NULL;
}
