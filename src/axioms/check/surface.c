#include "axioms/check/surface.h"

#include "base/wording.h"
#include "select/method.h"

static bool print_variable(task *t, const surface *s, formula_op op, buffer *out)
{
    double S = s->scorer.smoothing;
    bool is_of_class = op == OP_A || op == OP_C || op == OP_X || op == OP_T;
    double size = is_of_class ? s->T : s->F;
    char rate = is_of_class ? 'x' : 'y';
    if (op == OP_X || op == OP_Y)
        return S == 0 ? buffer_print(t, out, "%c", rate)
                      : buffer_print(t, out, "(%c*%.15g+%.15g)/(%.15g*2+%.15g)", rate, size, S, S,
                                     size);
    bool ok = op <= OP_D
                  ? buffer_print(t, out, op <= OP_B ? "%c*%.15g" : "(1-%c)*%.15g", rate, size)
              : op == OP_M ? buffer_print(t, out, "%.15g+%.15g", s->T, s->F)
                           : buffer_print(t, out, "%.15g", size);
    const char *times_cells = op <= OP_D ? "" : op == OP_M ? "*4" : "*2"; /* each cell gains S */
    return ok && (S == 0 || buffer_print(t, out, "+%.15g%s", S, times_cells));
}

bool surface_restate(task *t, const surface *s, const formula *written, formula *out)
{
    formula variables[OP_NUMBER];
    for (formula_op op = OP_A; op < OP_NUMBER; op++) {
        buffer text = {0};
        if (!print_variable(t, s, op, &text) ||
            !formula_parse(t, buffer_slice(&text), &variables[op]))
            return false;
    }
    *out = (formula){.text = written->text};
    for (size_t i = 0; i < written->steps.count; i++) {
        const formula_step *step = &written->steps.items[i];
        const formula *variable = step->op < OP_NUMBER ? &variables[step->op] : NULL;
        for (size_t j = 0; j < (variable ? variable->steps.count : 1); j++)
            if (!array_push(t, &out->steps, variable ? variable->steps.items[j] : *step))
                return false;
    }
    return true;
}

static bool find_formula(task *t, surface *s)
{
    const scorer *parsed = &s->scorer;
    const char *text = parsed->score->closed_form;
    formula built_in;
    if (!parsed->formula && !text)
        return true;
    if ((text && !formula_parse(t, slice_of(text), &built_in)) ||
        !surface_restate(t, s, text ? &built_in : parsed->formula, &s->formula))
        return false;
    bool may_be_negative = parsed->formula || parsed->score->traits & SCORE_SIGNED;
    return !parsed->is_absolute || !may_be_negative ||
           array_push(t, &s->formula.steps,
                      (formula_step){.op = OP_ABS, .written = slice_of("abs-")});
}

bool surface_open(task *t, const char *name, double prior, double smoothing, surface *s)
{
    method m;
    if (!name)
        return fail_usage(t, "the score is NULL");
    if (!method_parse(t, slice_of(name), &(selection_settings){0}, &m))
        return false;
    const scorer *parsed = method_plain_score(&m);
    if (!parsed || parsed->score->of_term)
        return fail_usage(t, "'%s' is not a function of a term's 2x2 table or of its weights",
                          shown(slice_of(name)).text);
    /* To 12 places, so that T and F print as decimals that add up. */
    double T = round(prior * SURFACE_DOCUMENTS * 1e12) / 1e12;
    double F = round((SURFACE_DOCUMENTS - T) * 1e12) / 1e12;
    *s = (surface){.name = m.name, .scorer = *parsed, .T = T, .F = F};
    s->scorer.smoothing = smoothing;
    if (parsed->score->traits & SCORE_LOWER_IS_BETTER)
        notify(t, "for %s lower is better; it is taken as it is, not negated", parsed->score->name);
    return find_formula(t, s);
}

static double value_on_binary_weights(const surface *s, double x, double y)
{
    double T = fmax(round(s->T), 1);
    double F = fmax(round(s->F), 1);
    double a = round(x * T);
    double b = round(y * F);
    weight_run runs[] = {{0, (uint32_t)(T - a), (uint32_t)(F - b)}, {1, (uint32_t)a, (uint32_t)b}};
    return score_runs(&s->scorer, runs, COUNT_OF(runs), T, F);
}

double surface_value(const surface *s, double x, double y)
{
    if (s->scorer.score->of_weights)
        return value_on_binary_weights(s, x, y);
    if (s->formula.steps.count)
        return formula_value(&s->formula, &(contingency){.a = x, .b = y, .T = 1, .F = 1});
    double S = s->scorer.smoothing;
    contingency table = {.a = x * s->T + S,
                         .b = y * s->F + S,
                         .c = (1 - x) * s->T + S,
                         .d = (1 - y) * s->F + S,
                         .T = s->T + 2 * S,
                         .F = s->F + 2 * S,
                         .m = s->T + s->F + 4 * S,
                         .D =
                             (x - y) * s->T * s->F + S * ((2 * x - 1) * s->T - (2 * y - 1) * s->F)};
    return score_contingency(&s->scorer, table);
}

interval surface_range(const surface *s, interval x, interval y)
{
    if (s->formula.steps.count)
        return formula_range(&s->formula, x, y);
    double value = surface_value(s, x.low, y.low);
    double margin = 1e-9 * (1 + fabs(value));
    return (interval){fmax(value - margin, -DBL_MAX), fmin(value + margin, DBL_MAX)};
}
