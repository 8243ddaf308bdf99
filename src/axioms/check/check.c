#include "axioms/check/check.h"

#include <stdlib.h>

axiom_case axiom_case_at(axiom a, xy_point p)
{
    switch (a) {
    case A1:
        return (axiom_case){a, .p = {1, 0}};
    case A2:
        return (axiom_case){a, .p = {0, 1}};
    case A3:
        return (axiom_case){a, .p = {p.x, p.x}};
    case A5:
        return (axiom_case){a, p, {p.y, p.x}};
    default:
        return (axiom_case){a, p, {1 - p.y, 1 - p.x}};
    }
}

phrase format_significant(double number, int digits)
{
    phrase p;
    if (fabs(number) < DBL_MAX)
        snprintf(p.text, sizeof p.text, "%.*g", digits, number + 0.0);
    else
        snprintf(p.text, sizeof p.text, "%smax", number < 0 ? "-" : "");
    return p;
}

static phrase round_trip_digits(double number)
{
    int digits = 15;
    while (digits < 17 && strtod(format_significant(number, digits).text, NULL) != number)
        digits++;
    return format_significant(number, digits);
}

static bool print_value(task *t, xy_point p, double value, buffer *out)
{
    return buffer_print(t, out, "mu(%s, %s) = %s", round_trip_digits(p.x).text,
                        round_trip_digits(p.y).text, format_significant(value, 6).text);
}

static bool write_witness(task *t, axiom_finding *f)
{
    const axiom_case *c = &f->broken;
    bool is_own_mirror = c->p.x == c->q.x && c->p.y == c->q.y;
    bool is_visible = f->gap > 2e-5 * fabs(f->at_p);
    return print_value(t, c->p, f->at_p, &f->witness) &&
           (!has_second_point(c->axiom) || is_own_mirror ||
            (buffer_print(t, &f->witness, " but ") &&
             print_value(t, c->q, f->at_q, &f->witness))) &&
           (is_visible ||
            buffer_print(t, &f->witness, ", off by %s", format_significant(f->gap, 3).text));
}

bool check_axioms(task *t, const surface *s, axiom_findings *found)
{
    *found = (axiom_findings){.count = AXIOM_COUNT};
    if (s->scorer.score->of_weights)
        return check_on_weights(t, s, found);
    bool is_rational;
    if (!check_exactly(t, s, found, &is_rational) || !check_on_grid(t, s, found))
        return false;
    for (axiom_finding *f = found->of; f < found->of + found->count; f++) {
        f->is_exact |= f->fails && is_rational;
        if (f->fails && !write_witness(t, f))
            return false;
    }
    return true;
}
