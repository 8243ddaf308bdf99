#include "axioms/check/taylor.h"

#include "axioms/exact/rational.h"
#include "base/wording.h"

#define MARGIN 0.05
#define PI 3.141592653589793238462643383279502884L

static bool series_of_text(task *t, const surface *s, const char *text, series *out)
{
    formula written;
    formula restated;
    return formula_parse(t, slice_of(text), &written) &&
           surface_restate(t, s, &written, &restated) &&
           series_of_formula(t, &restated, out->degree, false, out);
}

/* Adds factor g(text) to `sum`, where `outer` has the Taylor coefficients of g. */
static bool add_composed(task *t, const surface *s, const char *text, const long double *outer,
                         long double factor, series *sum)
{
    series part = {.degree = sum->degree};
    if (!series_of_text(t, s, text, &part))
        return false;
    series_compose(&part, outer);
    series_add(sum, &part, factor);
    return true;
}

/* Expands the normal quantile about 1/2 by Steinbrecher and Shaw's recurrence (2008). */
static bool series_of_bns(task *t, const surface *s, series *out)
{
    long double c[MOST_POLY_SCORE_DEGREE] = {1};
    long double outer[MOST_POLY_SCORE_DEGREE + 1] = {0};
    for (unsigned k = 0; 2 * k + 1 <= MOST_POLY_SCORE_DEGREE; k++) {
        for (unsigned i = 0; i < k; i++)
            c[k] += c[i] * c[k - 1 - i] / ((i + 1) * (2 * i + 1));
        outer[2 * k + 1] = sqrtl(2) * c[k] * powl(PI, k + 0.5L) / (2 * k + 1);
    }
    return add_composed(t, s, "x", outer, 1, out) && add_composed(t, s, "y", outer, -1, out);
}

/* The sum of (z + n)^-k over n >= 0, by the Euler-Maclaurin formula. */
static long double hurwitz_zeta(long double k, long double z)
{
    long double sum = 0;
    for (int n = 0; n < 1000; n++)
        sum += powl(z + n, -k);
    z += 1000;
    return sum + powl(z, -k) * (z / (k - 1) + 0.5L + k / (12 * z) -
                                k * (k + 1) * (k + 2) / (720 * z * z * z));
}

/* The series of ln a! + ln c! has only even powers, since a and c are equal at x = 1/2 and move in
 * opposite directions. The same holds for b and d. */
static bool series_of_rareness(task *t, const surface *s, series *out)
{
    if (!series_of_text(t, s, "(a+b)*log((a+b)/m)+(c+d)*log((c+d)/m)", out))
        return false;
    for (int side = 0; side < 2; side++) {
        long double outer[MOST_POLY_SCORE_DEGREE + 1] = {0};
        for (unsigned k = 2; k <= MOST_POLY_SCORE_DEGREE; k += 2)
            outer[k] = hurwitz_zeta(k, (side ? s->F : s->T) / 2.0L + s->scorer.smoothing + 1) / k;
        if (!add_composed(t, s, side ? "b" : "a", outer, -2, out))
            return false;
    }
    out->terms[0] = surface_value(s, 0.5, 0.5);
    return true;
}

static bool find_series(task *t, const surface *s, series *out)
{
    const char *name = s->scorer.score->name;
    if (s->formula.steps.count)
        return series_of_formula(t, &s->formula, out->degree,
                                 slice_starts(slice_of(name), "formula:"), out);
    if (strcmp(name, "rareness") == 0)
        return series_of_rareness(t, s, out);
    if (strcmp(name, "bns") == 0 && !s->scorer.is_absolute)
        return series_of_bns(t, s, out);
    return fail_usage(t, "'%s' has no Taylor series: it is not %s", shown(slice_of(s->name)).text,
                      s->scorer.score->of_table ? "analytic at x = y = 1/2"
                                                : "a function of x and y");
}

static long double value_of(const series *p, double x, double y)
{
    long double sum = 0;
    for (unsigned i = p->degree + 1; i-- > 0;) {
        long double row = 0;
        for (unsigned j = p->degree - i + 1; j-- > 0;)
            row = row * (y - 0.5) + p->terms[monomial_index(i, j)];
        sum = sum * (x - 0.5) + row;
    }
    return sum;
}

/* Integrates the squared error by four-point Gauss-Legendre quadrature on 30 by 30 panels. */
static bool measure_error(task *t, const surface *s, taylor *out)
{
    enum { PANELS = 30, POINTS = 4 * PANELS };
    static const double nodes[] = {-0.8611363115940526, -0.3399810435848563, 0.3399810435848563,
                                   0.8611363115940526};
    static const double weights[] = {0.3478548451374538, 0.6521451548625461, 0.6521451548625461,
                                     0.3478548451374538};
    const double half_panel = (0.5 - MARGIN) / PANELS;
    double places[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        places[i] = MARGIN + half_panel * ((double)(2 * (i >> 2) + 1) + nodes[i % 4]);
    long double sum = 0;
    for (size_t i = 0; i < POINTS; i++) {
        if (!report_progress(t, "integrating", i, POINTS))
            return false;
        for (size_t j = 0; j < POINTS; j++) {
            double polynomial_part = (double)value_of(&out->series, places[i], places[j]);
            long double error =
                (long double)surface_value(s, places[i], places[j]) - polynomial_part;
            sum += weights[i % 4] * weights[j % 4] * error * error;
        }
    }
    out->l2_error = fmin((double)(sqrtl(sum) * half_panel), DBL_MAX);
    return true;
}

/* Fractions keep the symmetries exact, where decimals would break them in the last place. */
static bool print_coefficient(task *t, double value, buffer *out)
{
    LOCAL_RATIONAL(fraction);
    if (rational_near(fraction, value, 1 + (long)(1e5 / sqrt(1 + fabs(value)))))
        return rational_print(t, out, fraction);
    return buffer_print(t, out, "%.17g", value);
}

bool taylor_expand(task *t, const surface *s, unsigned degree, taylor *out)
{
    *out = (taylor){.series.degree = degree};
    if (!find_series(t, s, &out->series))
        return false;
    double largest = 0;
    for (size_t k = 0; k < monomial_count(out->series.degree); k++) {
        double coefficient = (double)out->series.terms[k];
        if (!isfinite(coefficient))
            return fail_usage(t, "the score's Taylor coefficients are too large for a double");
        largest = fmax(largest, fabs(coefficient));
        if (!buffer_print(t, &out->method, k ? "," : "poly:") ||
            !print_coefficient(t, coefficient, &out->method))
            return false;
    }
    double at_corner = (double)value_of(&out->series, 1, 0);
    out->at_corner = fabs(at_corner) > 1e-15 * largest ? at_corner : 0;
    return measure_error(t, s, out);
}
