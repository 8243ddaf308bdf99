/* Parses formulas by recursive descent:
 *
 *     sum     = product { ("+" | "-") product }
 *     product = signed { ("*" | "/") signed }
 *     signed  = ("+" | "-") signed | value [ "^" signed ]
 *     value   = number | variable | function "(" sum { "," sum } ")" | "(" sum ")" */
#include "base/unicode.h"
#include "base/wording.h"
#include "score/formula.h"
#include "score/monomials.h"

#include <stdlib.h>

typedef struct formula_parser {
    task *task;
    formula *formula;
    slice token; /* empty at the end */
    size_t depth;
} formula_parser;

static const char *const names[] = {
    [OP_A] = "a",     [OP_B] = "b",     [OP_C] = "c",     [OP_D] = "d",     [OP_X] = "x",
    [OP_Y] = "y",     [OP_T] = "T",     [OP_F] = "F",     [OP_M] = "m",     [OP_SQRT] = "sqrt",
    [OP_LOG] = "log", [OP_EXP] = "exp", [OP_ABS] = "abs", [OP_MIN] = "min", [OP_MAX] = "max"};

static bool refuse_at(task *t, const char *kind, slice text, slice token, const char *problem)
{
    slice before = slice_between(text.data, token.data);
    size_t from = before.size - MIN(before.size, 30);
    while (from && (text.data[from] & 0xC0) == 0x80)
        from--;
    char found[360] = "its end";
    if (token.size)
        snprintf(found, sizeof found, "'%s'", shown(token).text);
    return fail_usage(t, "%s, column %zu, at %s%s%s%s%s: %s", kind, utf8_length(before) + 1, found,
                      before.size ? " after '" : "", from ? "..." : "",
                      shown(slice_from(before, from)).text, before.size ? "'" : "", problem);
}

static bool refuse(const formula_parser *p, const char *problem)
{
    return refuse_at(p->task, "the formula", p->formula->text, p->token, problem);
}

/* The length of the number that starts at `at`, in text that ends with a NUL. */
static size_t number_size(const char *at)
{
    size_t size = strspn(at, "0123456789.");
    size_t sign = (at[size] | 0x20) == 'e' && (at[size + 1] == '+' || at[size + 1] == '-');
    if ((at[size] | 0x20) == 'e' && is_digit(at[size + 1 + sign]))
        size += 1 + sign + strspn(at + size + 1 + sign, "0123456789");
    return size;
}

static void advance(formula_parser *p)
{
    const char *at = slice_end(p->token);
    while (is_space(*at))
        at++;
    size_t size = 0;
    int32_t code;
    if (is_digit(*at) || *at == '.')
        size = number_size(at);
    else if (is_letter(*at))
        while (is_letter(at[size]) || is_digit(at[size]) || at[size] == '_')
            size++;
    else if (*at)
        size = at[0] == '*' && at[1] == '*'
                   ? 2
                   : utf8_next(slice_between(at, slice_end(p->formula->text)), &code);
    p->token = (slice){at, size};
}

static bool is_at(const formula_parser *p, const char *token)
{
    return slice_equal(p->token, slice_of(token));
}

/* Steps over the token if it is the present one. */
static bool skip(formula_parser *p, const char *token)
{
    if (!is_at(p, token))
        return false;
    advance(p);
    return true;
}

static bool emit(formula_parser *p, formula_op op, slice written)
{
    return array_push(p->task, &p->formula->steps, (formula_step){.op = op, .written = written});
}

static bool parse_sum(formula_parser *p);

/* The written decimal minus its rounded value, or 0 if that is unknown. A decimal is a whole number
 * over a power of ten, and doubles hold both exactly if they are short. */
static double rounding_error(slice written, double rounded)
{
    double whole = 0;
    long decimals = 0;
    const char *c = written.data;
    for (bool is_after_point = false; is_digit(*c) || *c == '.'; c++) {
        decimals += is_after_point;
        is_after_point |= *c == '.';
        whole = *c == '.' ? whole : 10 * whole + (*c - '0');
    }
    if (c < slice_end(written))
        decimals -= (long)fmax(fmin(strtod(c + 1, NULL), 1e6), -1e6);
    if (whole >= 0x1p53 || decimals < 1 || decimals > 22)
        return 0;
    double power = 1;
    while (decimals--)
        power *= 10;
    return fma(-rounded, power, whole) / power;
}

static bool parse_number(formula_parser *p)
{
    formula_step step = {.op = OP_NUMBER, .written = p->token};
    if (!parse_real(p->token, &step.high))
        return refuse(p, "this is not a number that a double can hold");
    step.low = rounding_error(p->token, step.high);
    advance(p);
    return array_push(p->task, &p->formula->steps, step);
}

static bool close_bracket(formula_parser *p)
{
    return skip(p, ")") || refuse(p, "expected an operator or ')'");
}

static bool parse_call(formula_parser *p, formula_op op, slice name)
{
    if (!skip(p, "("))
        return refuse(p, "expected '(' after a function");
    for (size_t arguments = 1;; arguments++) {
        if (!parse_sum(p) || (arguments >= (size_t)operand_count(op) && !emit(p, op, name)))
            return false;
        if (operand_count(op) == 1 && is_at(p, ","))
            return refuse(p, "this function takes one argument");
        if (!skip(p, ","))
            return arguments >= (size_t)operand_count(op)
                       ? close_bracket(p)
                       : refuse(p, "expected ',' and a second argument");
    }
}

static bool parse_value(formula_parser *p)
{
    slice token = p->token;
    if (token.size && (is_digit(token.data[0]) || token.data[0] == '.'))
        return parse_number(p);
    if (skip(p, "("))
        return parse_sum(p) && close_bracket(p);
    for (formula_op op = OP_A; op < COUNT_OF(names); op++)
        if (names[op] && skip(p, names[op]))
            return op < OP_NUMBER ? emit(p, op, token) : parse_call(p, op, token);
    return refuse(p,
                  token.size && is_letter(token.data[0])
                      ? "the variables are a b c d x y T F m, and the functions sqrt log exp abs "
                        "min max; a product needs its '*'"
                      : "expected a number, a variable, a function or '('");
}

static bool parse_signed(formula_parser *p)
{
    if (p->depth++ > DEEPEST_FORMULA)
        return refuse(p, "this is deeper than the limit of 200 levels");
    slice token = p->token;
    bool ok;
    if (skip(p, "-") || skip(p, "+")) {
        ok = parse_signed(p) && (token.data[0] == '+' || emit(p, OP_NEGATE, token));
    } else if ((ok = parse_value(p)) && (is_at(p, "^") || is_at(p, "**"))) {
        token = p->token;
        advance(p);
        ok = parse_signed(p) && emit(p, OP_POWER, token);
    }
    p->depth--;
    return ok;
}

static bool parse_product(formula_parser *p)
{
    bool ok = parse_signed(p);
    for (slice token = p->token; ok && (skip(p, "*") || skip(p, "/")); token = p->token)
        ok = parse_signed(p) && emit(p, token.data[0] == '*' ? OP_MULTIPLY : OP_DIVIDE, token);
    return ok;
}

static bool parse_sum(formula_parser *p)
{
    bool ok = parse_product(p);
    for (slice token = p->token; ok && (skip(p, "+") || skip(p, "-")); token = p->token)
        ok = parse_product(p) && emit(p, token.data[0] == '+' ? OP_ADD : OP_SUBTRACT, token);
    return ok;
}

static bool keep_text(task *t, slice text, slice *kept)
{
    if (text.size > LONGEST_FORMULA)
        return fail_usage(t, "the formula is longer than the limit of 64 KiB");
    *kept = (slice){copy_text(t, text), text.size};
    return kept->data != NULL;
}

static bool parse_kept_text(task *t, formula *f)
{
    formula_parser p = {t, f, {f->text.data, 0}, 0};
    advance(&p);
    return parse_sum(&p) &&
           (!p.token.size ||
            refuse(&p, is_at(&p, ")") ? "no '(' is open" : "expected an operator, such as '*'"));
}

bool formula_parse(task *t, slice text, formula *f)
{
    *f = (formula){0};
    return keep_text(t, text, &f->text) && parse_kept_text(t, f);
}

static bool is_fraction(slice text)
{
    slice numerator;
    double number;
    slice_split(&text, '/', &numerator);
    return parse_real(slice_trim(numerator), &number) &&
           (!text.data || (parse_real(slice_trim(text), &number) && number != 0));
}

bool formula_parse_polynomial(task *t, slice coefficients, formula *f)
{
    slice all;
    buffer text = {0};
    if (!keep_text(t, coefficients, &all) || !buffer_print(t, &text, "0"))
        return false;
    slice rest = slice_trim(all);
    if (slice_starts(rest, "(") && slice_ends(rest, ")"))
        rest = (slice){rest.data + 1, rest.size - 2};
    slice c; /* the coefficient of (x - 1/2)^i (y - 1/2)^j */
    for (unsigned i = 0, j = 0; slice_split(&rest, ',', &c); monomial_next(&i, &j)) {
        if (!is_fraction(c = slice_trim(c)))
            return refuse_at(t, "the coefficients", all, c,
                             "expected a number, or a fraction such as -3/4");
        if (!slice_is(c, "0") && (!buffer_print(t, &text, "+(%.*s)", (int)c.size, c.data) ||
                                  (i && !buffer_print(t, &text, "*(x-0.5)^%u", i)) ||
                                  (j && !buffer_print(t, &text, "*(y-0.5)^%u", j))))
            return false;
    }
    *f = (formula){.text = buffer_slice(&text)};
    return parse_kept_text(t, f);
}

bool split_outside_brackets(slice *rest, char separator, slice *piece)
{
    if (!rest->data)
        return false;
    size_t size = 0;
    for (size_t depth = 0; size < rest->size && (depth || rest->data[size] != separator); size++)
        depth += (size_t)(rest->data[size] == '(') - (depth && rest->data[size] == ')');
    *piece = (slice){rest->data, size};
    *rest = size < rest->size ? slice_from(*rest, size + 1) : (slice){0};
    return true;
}
