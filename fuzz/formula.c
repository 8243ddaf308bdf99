/* Names of methods, and the formulas and polynomials within them. */
#include "harness.h"

#include "api/job.h"
#include "score/formula.h"

#include <math.h>
#include <stdlib.h>

static menu choices = {"smoothing=0.5", "any-sign",   "shared combine=mean", "degree=1",
                       "degree=5",      "prior=0.01", "axioms=A1-A4"};

typedef bool formula_reader(task *t, slice text, formula *f);

static void require_balanced(const formula *f)
{
    int height = 0;
    for (size_t i = 0; i < f->steps.count; i++) {
        height += 1 - operand_count(f->steps.items[i].op);
        REQUIRE(height >= 1 && height <= FORMULA_STACK);
    }
    REQUIRE(height == 1);
}

/* Whether it parses. */
typedef struct written_formula {
    formula_reader *parse;
    slice text;
} written_formula;

static bool run_formula(task *t, call *c)
{
    static const uint64_t tables[][4] = {
        {0, 0, 1, 1}, {1, 1, 1, 1}, {3, 1, 7, 12}, {1, 2000000000, 2000000000, 2000000000}};
    const written_formula *written = c->other;
    formula f;
    bool ok = written->parse(t, written->text, &f);
    REQUIRE(ok == succeeded(t->error.status, &t->error));
    if (ok)
        require_balanced(&f);
    for (size_t i = 0; ok && i < COUNT_OF(tables); i++) {
        contingency table =
            contingency_of(tables[i][0], tables[i][1], tables[i][2], tables[i][3], 0);
        REQUIRE(isfinite(formula_value(&f, &table)));
    }
    return ok;
}

static bool evaluate(formula_reader *parse, slice text, const termsift_options *options)
{
    call c = {.options = options, .other = &(written_formula){parse, text}};
    return run_job(run_formula, c, NULL) == TERMSIFT_OK;
}

static void select_by(const char *name, termsift_options *options)
{
    termsift_error error;
    if (!succeeded(termsift_options_set(options, "method", name, &error), &error))
        return;
    termsift_data *sample = sample_data(false);
    free_slice(outcome_of_select(sample, options));
    termsift_data_free(sample);
}

/* These read a formula as an exact fraction, a series or an interval, and take far longer. */
static void study(const char *name, const char *text, termsift_options *options)
{
    termsift_table *table;
    termsift_error error;
    slice key = slice_of(name);
    if (is_one_in(5, key))
        free_slice(
            outcome_of(termsift_axioms_taylor(name, options, &table, &error), &table, &error));
    if (is_one_in(61, key))
        free_slice(
            outcome_of(termsift_axioms_check(name, options, &table, &error), &table, &error));
    const char *role = is_one_in(11, key) ? "basis" : is_one_in(13, key) ? "denominator" : NULL;
    if (role && succeeded(termsift_options_set(options, role, text, &error), &error))
        free_slice(
            outcome_of(termsift_axioms_constraints(options, &table, &error), &table, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    slice given = {(const char *)data, size};
    termsift_options *options = take_options(&given, "k=2 grid=2", choices);
    /* Few mutations would leave a prefix whole, so a letter stands for it. */
    unsigned char kind = take_byte(&given);
    const char *prefix = kind == 'p' ? "poly:" : kind == 'm' ? "" : "formula:";
    char *name;
    REQUIRE(asprintf(&name, "%s%.*s", prefix, (int)given.size, given.data) >= 0);
    const char *text = name + strlen(prefix);
    bool is_formula = *prefix && evaluate(kind == 'p' ? formula_parse_polynomial : formula_parse,
                                          slice_of(text), options);
    if (is_formula)
        study(name, text, options);
    if (!*prefix || (is_formula && is_one_in(4, given)))
        select_by(name, options);
    free(name);
    termsift_options_free(options);
    return 0;
}
