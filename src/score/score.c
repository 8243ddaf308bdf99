#include "score/score.h"

#include "score/formula.h"

const score *score_at(size_t index)
{
    if (index < table_score_count)
        return &table_scores[index];
    index -= table_score_count;
    return index < weight_score_count ? &weight_scores[index] : NULL;
}

bool scorer_find(slice name, double smoothing, scorer *s)
{
    bool is_absolute = name.size > 4 && slice_is((slice){name.data, 4}, "abs-");
    name = slice_from(name, is_absolute ? 4 : 0);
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

const score written_scores[2] = {
    {"formula:x-y", "", OF_TABLE(of_formula), 0,
     "a b c d x y T F m, + - * / ^, sqrt log exp abs min max",
     "Your own score, such as formula:(x-y)/sqrt(x+y). Within an ensemble it stands in brackets."},
    {"poly:0,1,-1", "", OF_TABLE(of_formula), 0, "sum of Cij (x-1/2)^i (y-1/2)^j",
     "A polynomial of any degree, by its coefficients C00,C10,C01,C20,C11,C02 and so on."}};

static bool has_prefix(slice name, const char *prefix)
{
    return name.size >= strlen(prefix) && slice_is((slice){name.data, strlen(prefix)}, prefix);
}

bool scorer_parse(task *t, slice name, double smoothing, scorer *s)
{
    *s = (scorer){.is_absolute = has_prefix(name, "abs-"), .smoothing = smoothing_or(smoothing, 0)};
    slice own = slice_from(name, s->is_absolute ? strlen("abs-") : 0);
    bool is_polynomial = has_prefix(own, "poly:");
    if (!is_polynomial && !has_prefix(own, "formula:")) {
        scorer_find(name, smoothing, s);
        return true;
    }
    formula *f;
    score *row;
    if (!NEW(t, f, 1) || !NEW(t, row, 1) ||
        !(is_polynomial ? formula_parse_polynomial(t, slice_from(own, strlen("poly:")), f)
                        : formula_parse(t, slice_from(own, strlen("formula:")), f)))
        return false;
    *row = written_scores[is_polynomial];
    s->score = row;
    s->formula = f;
    return (row->name = copy_text(t, own)) != NULL;
}
