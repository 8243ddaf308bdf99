#include "options/options.h"

#include "base/wording.h"
#include "platform/job_locale.h"

#include <inttypes.h>
#include <math.h>

const option *option_at(size_t row)
{
    for (size_t g = 0; g < option_group_count; row -= option_groups[g++].count)
        if (row < option_groups[g].count)
            return &option_groups[g].options[row];
    return NULL;
}

static size_t row_of(const char *name)
{
    size_t row = 0;
    for (const option_group *g = option_groups; g < option_groups + option_group_count; g++)
        for (const option *o = g->options; o < g->options + g->count; o++, row++)
            if (*o->name == *name && strcmp(o->name, name) == 0)
                return row;
    return row;
}

bool option_given(const termsift_options *options, const char *name)
{
    return options->given[row_of(name)];
}

bool option_concerns(const option_group *g, const option *o, const char *command)
{
    char word[32]; /* the table spells "axioms check" as one word */
    snprintf(word, sizeof word, "%s", command);
    if (slice_starts(slice_of(word), "axioms "))
        word[strlen("axioms")] = '-';
    return slice_is_among(slice_of(word), o->commands ? o->commands : g->commands);
}

static bool refuse(task *t, const option *o, slice value, const char *expected)
{
    return fail_usage(t, "%s%s takes %s, not '%s'", o->name[1] ? "--" : "-", o->name, expected,
                      shown(value).text);
}

static bool set_number(task *t, const option *o, slice value, void *field)
{
    uint64_t whole = 0;
    double real = 0;
    bool is_whole = o->type == OPTION_WHOLE;
    if (!parse_real(value, &real) || (is_whole && !parse_whole(value, &whole)) || real < o->least ||
        real > o->most) {
        char expected[96];
        snprintf(expected, sizeof expected,
                 is_whole ? "a whole number from %.0f to %.0f" : "a number from %.10g to %.10g",
                 o->least, o->most);
        return refuse(t, o, value, expected);
    }
    if (is_whole)
        *(uint64_t *)field = whole;
    else
        *(double *)field = real;
    return true;
}

static bool find_choice(const option *o, char separator, slice value, unsigned *index)
{
    *index = 0;
    for (slice rest = slice_of(o->value), choice; slice_split(&rest, separator, &choice); ++*index)
        if (slice_equal_in_any_case(choice, value))
            return true;
    return false;
}

static bool set_choice(task *t, const option *o, slice value, unsigned *field)
{
    unsigned index;
    if (!find_choice(o, '|', value, &index))
        return refuse(t, o, value, o->value);
    *field = index;
    return true;
}

static bool set_choices(task *t, const option *o, slice value, unsigned *field)
{
    unsigned chosen = 0;
    unsigned index;
    for (slice rest = value, piece; !slice_is(value, "none") && slice_split(&rest, ',', &piece);) {
        if (!find_choice(o, ',', slice_trim(piece), &index))
            return refuse(t, o, piece, o->value);
        chosen |= 1U << index;
    }
    *field = chosen;
    return true;
}

static bool set_character(task *t, const option *o, slice value, char *field)
{
    if (slice_is_among(value, "tab \\t"))
        *field = '\t';
    else if (slice_is(value, "space"))
        *field = ' ';
    else if (value.size == 0 || slice_is(value, "none"))
        *field = '\0';
    else if (o->value[0] == '[' && slice_is_among(value, "true false backslash \\\\"))
        *field = slice_is(value, "false") ? '\0' : '\\';
    else if (value.size == 1 && !(value.data[0] & 0x80) && !strchr("\r\n", value.data[0]))
        *field = value.data[0];
    else
        return refuse(t, o, value, "one ASCII character, or tab, space or none");
    return true;
}

/* As in scikit-learn, 1 is one document and 1.0 is all of them. */
static bool set_amount(task *t, const option *o, slice value, amount *field)
{
    uint64_t whole;
    double share;
    bool percent = slice_ends(value, "%");
    if (parse_whole(value, &whole))
        *field = (amount){(double)whole, false};
    else if (parse_real((slice){value.data, value.size - percent}, &share) && share >= 0 &&
             share <= (percent ? 100 : 1))
        *field = (amount){percent ? share / 100 : share, true};
    else
        return refuse(t, o, value, "a number of documents, or a share such as 0.5 or 50%");
    return true;
}

static bool set_bytes(task *t, const option *o, slice value, uint64_t *field)
{
    static const char *const units[] = {"B", "K KB KiB", "M MB MiB", "G GB GiB", "T TB TiB"};
    slice digits = {value.data, strspn(value.data, "0123456789.")};
    slice unit = slice_trim(slice_from(value, digits.size));
    double number;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if ((!unit.size || slice_is_among(unit, units[i])) && parse_real(digits, &number)) {
            number = ldexp(number, 10 * (int)i);
            if (number < 1 || number > 0x1p62)
                break;
            *field = (uint64_t)number;
            return true;
        }
    return refuse(t, o, value, "a size such as 500M or 4G");
}

static bool set_text(task *t, const option *o, slice value, void *field)
{
    if (!value.size)
        return refuse(t, o, value, o->value);
    const char *copy = copy_text(t, value);
    if (copy && o->type == OPTION_LIST)
        return array_push(t, (text_list *)field, copy);
    if (copy)
        *(const char **)field = copy;
    return copy != NULL;
}

static bool set_separator(task *t, const option *o, slice value, const char **field)
{
    char named = 0;
    *field = NULL;
    if (!value.size || slice_is(value, "none"))
        return true;
    if (slice_is(value, "\\n"))
        named = '\n';
    else if (slice_is_among(value, "tab \\t space") && !set_character(t, o, value, &named))
        return false;
    return set_text(t, o, named ? (slice){&named, 1} : value, field);
}

static bool set_value(task *t, termsift_options *options, const option *o, slice value)
{
    void *field = (char *)options + o->offset;
    switch (o->type) {
    case OPTION_FLAG:
        if (!slice_is_among(value, "true false"))
            return refuse(t, o, value, "true or false");
        *(bool *)field = slice_is(value, "true");
        return true;
    case OPTION_WHOLE:
    case OPTION_REAL:
        return set_number(t, o, value, field);
    case OPTION_CHOICE:
        return set_choice(t, o, value, field);
    case OPTION_CHOICES:
        return set_choices(t, o, value, field);
    case OPTION_CHARACTER:
        return set_character(t, o, value, field);
    case OPTION_SEPARATOR:
        return set_separator(t, o, value, field);
    case OPTION_AMOUNT:
        return set_amount(t, o, value, field);
    case OPTION_BYTES:
        return set_bytes(t, o, value, field);
    default:
        return set_text(t, o, value, field);
    }
}

static bool set_defaults(task *t, termsift_options *options)
{
    const option *o;
    for (size_t row = 0; (o = option_at(row)); row++) {
        void *field = (char *)options + o->offset;
        if (o->type == OPTION_REAL)
            *(double *)field = NAN;
        else if (o->type == OPTION_CHOICE)
            *(unsigned *)field = NOT_CHOSEN;
        else if (o->type == OPTION_AMOUNT)
            *(amount *)field = (amount){INFINITY, false};
    }
    for (size_t row = 0; (o = option_at(row)); row++)
        if (o->default_value && !set_value(t, options, o, slice_of(o->default_value)))
            return false;
    return true;
}

/* Whether the command takes the option with this offset, or for SIZE_MAX any option at all. */
static bool is_taken(size_t offset, const char *command)
{
    /* The command match has the file as an argument, so it does not list this option. */
    if (!command || (!strcmp(command, "match") && offset == offsetof(termsift_options, rules.path)))
        return true;
    for (const option_group *g = option_groups; g < option_groups + option_group_count; g++)
        for (const option *o = g->options; o < g->options + g->count; o++)
            if ((offset == SIZE_MAX || o->offset == offset) && option_concerns(g, o, command))
                return true;
    return false;
}

termsift_options *options_resolve(task *t, const termsift_options *options, const char *command)
{
    static const size_t sizes[] = {sizeof(bool),      sizeof(uint64_t),    sizeof(double),
                                   sizeof(unsigned),  sizeof(unsigned),    sizeof(const char *),
                                   sizeof(text_list), sizeof(char),        sizeof(amount),
                                   sizeof(uint64_t),  sizeof(const char *)};
    termsift_options *own;
    const termsift_options *plain = NULL; /* made only if needed, as parsing the defaults is slow */
    bool is_known = !command || is_taken(SIZE_MAX, command) ||
                    fail_usage(t, "there is no command '%s'", shown(slice_of(command)).text);
    if (!is_known || !NEW(t, own, 1) || (!options && !set_defaults(t, own)))
        return NULL;
    if (options)
        *own = *options;
    for (size_t row = 0; row < COUNT_OF(own->given); row++) {
        const option *o = own->given[row] ? option_at(row) : NULL;
        if (!o || (own->given[row] = is_taken(o->offset, command)))
            continue;
        if (!plain && !(plain = options_resolve(t, NULL, NULL)))
            return NULL;
        memcpy((char *)own + o->offset, (const char *)plain + o->offset, sizes[o->type]);
    }
    return !command || !own->protocol || expand_protocol(t, own) ? own : NULL;
}

bool option_print(task *t, const termsift_options *options, const char *name, buffer *out)
{
    const option *o = option_at(row_of(name));
    const void *field = (const char *)options + o->offset;
    switch (o->type) {
    case OPTION_FLAG:
        return buffer_print(t, out, *(const bool *)field ? "true" : "false");
    case OPTION_WHOLE:
        return buffer_print(t, out, "%" PRIu64, *(const uint64_t *)field);
    case OPTION_REAL:
        return buffer_print(t, out, "%.15g", *(const double *)field);
    case OPTION_CHOICE:
        return print_choices(t, o->value, '|', 1U << *(const unsigned *)field, out);
    case OPTION_CHOICES:
        return print_choices(t, o->value, ',', *(const unsigned *)field, out);
    case OPTION_AMOUNT:
        return ((const amount *)field)->is_share
                   ? buffer_print(t, out, "%.15g%%", 100 * ((const amount *)field)->value)
                   : buffer_print(t, out, "%.15g", ((const amount *)field)->value);
    default:
        return buffer_print(t, out, "%s",
                            *(const char *const *)field ? *(const char *const *)field : "none");
    }
}

termsift_options *termsift_options_new(void)
{
    termsift_options *options = handle_new(NULL, sizeof *options);
    if (options && set_defaults(&(task){.memory = &options->memory}, options))
        return options;
    termsift_options_free(options);
    return NULL;
}

void termsift_options_free(termsift_options *options)
{
    handle_free(options);
}

bool option_set(task *t, termsift_options *options, const char *name, const char *value)
{
    size_t row = row_of(name);
    const option *o = option_at(row);
    if (!o) {
        near_names near = {.typed = slice_of(name)};
        for (row = 0; (o = option_at(row)); row++)
            if (row_of(o->name) == row)
                near_names_offer(&near, slice_of(o->name));
        return fail_usage(t, "there is no option '%s'%s", shown(near.typed).text,
                          near_names_question(&near).text);
    }
    bool ok = set_value(t, options, o, slice_of(value));
    options->given[row] |= ok;
    return ok;
}

termsift_status termsift_options_set(termsift_options *options, const char *name, const char *value,
                                     termsift_error *error)
{
    task t = {.memory = options ? &options->memory : NULL};
    job_locale locale; /* the decimal mark is a point whatever the program's locale */
    if (!options || !name || !value) {
        set_error(&t, TERMSIFT_ERROR_USAGE, "the options, the name or the value is NULL");
    } else if (job_locale_begin(&t, &locale)) {
        option_set(&t, options, name, value);
        job_locale_end(&locale);
    }
    return task_outcome(&t, error);
}

void termsift_options_on_message(termsift_options *options, termsift_message_callback *callback,
                                 void *user)
{
    if (!options)
        return;
    options->callbacks.on_message = callback;
    options->callbacks.message_user = user;
}

void termsift_options_on_progress(termsift_options *options, termsift_progress_callback *callback,
                                  void *user)
{
    if (!options)
        return;
    options->callbacks.on_progress = callback;
    options->callbacks.progress_user = user;
}
