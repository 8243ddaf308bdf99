#include "report/provenance.h"

#include "read/format.h"

static slice input_name(const char *path)
{
    if (strcmp(path, "-") == 0)
        return slice_of("standard input");
    return base_name(without_final_slashes(slice_of(path)));
}

void begin_page_about(html *h, const char *title, const termsift_data *data)
{
    const text_list *paths = &data->paths;
    slice first = paths->count ? input_name(paths->items[0]) : slice_of("Documents in memory");
    buffer subject = {0};
    h->failed |= !buffer_print(h->task, &subject, "%.*s", (int)first.size, first.data) ||
                 (paths->count > 1 && !buffer_print(h->task, &subject, " and %s",
                                                    counted(paths->count - 1, "other").text));
    html_begin(h, title, buffer_slice(&subject));
}

static void explain_terms(html *h, const text_settings *s)
{
    static const char *const tokenizers[] = {
        [TOKENIZER_WORDS] = "Words in any letter case (in unspaced scripts, characters and pairs).",
        [TOKENIZER_LETTERS] = "Words in lower case, with all but their letters deleted.",
        [TOKENIZER_WHITESPACE] = "Whatever stands between white space."};
    if (s->is_vectors) {
        html_put(h, "The feature numbers of the vectors.");
        return;
    }
    html_put(h, tokenizers[s->tokenizer]);
    if (s->strip)
        html_print(h, "%s%s%s", s->strip & STRIP_HTML ? " HTML markup is removed." : "",
                   s->strip & STRIP_URLS ? " Web addresses are removed." : "",
                   s->strip & STRIP_EMAILS ? " Email addresses are removed." : "");
    if (s->min_length > 1)
        html_print(h, " Words of under %s are dropped.", counted(s->min_length, "character").text);
    if (strings_count(&s->stopwords))
        html_print(h, " A stop list of %s is dropped.",
                   counted(strings_count(&s->stopwords), "word").text);
    if (*s->stem) {
        html_put(h, " Words are reduced to their stems (");
        html_name(h, slice_of(s->stem));
        html_put(h, ").");
    }
    if (s->ngrams > 1)
        html_print(h, " Runs of up to %s are terms too.", counted(s->ngrams, "word").text);
}

void describe_terms(html *h, const text_settings *s)
{
    html_put(h, "<dt>Terms</dt><dd>");
    explain_terms(h, s);
    html_put(h, "</dd>\n");
}

void describe_source(html *h, const termsift_data *data)
{
    enum { MOST_NAMED = 12 };
    const text_list *paths = &data->paths;
    for (size_t i = 0; i < MIN(paths->count, MOST_NAMED); i++) {
        html_put(h, i ? ", " : ", from ");
        html_name(h, input_name(paths->items[i]));
    }
    if (paths->count > MOST_NAMED)
        html_print(h, " and %s", counted(paths->count - MOST_NAMED, "other").text);
    html_put(h, h->task->job->options->sample ? ". They are a random sample." : ".");
}

void describe_input(html *h, const termsift_data *data, const counts *c)
{
    html_print(h, "<dt>Read</dt><dd>%s in %s, with %s", counted(c->documents, "document").text,
               counted(strings_count(&c->class_names), "class").text,
               counted(strings_count(&c->terms), "distinct term").text);
    describe_source(h, data);
    html_put(h, "</dd>\n");
    describe_terms(h, &c->settings);
    if (h->task->job->options->protocol)
        html_put(h, "<dt>Protocol</dt><dd>As in Neu's study of 2012, each class is set against the "
                    "documents that have no class, and both sides may be sampled down.</dd>\n");
}

static void show_value(html *h, const option *o, const void *field)
{
    const char *character = field;
    if (o->type == OPTION_CHARACTER)
        html_name(h, *character ? (slice){character, 1} : slice_of("none"));
    else if (o->type == OPTION_TEXT || o->type == OPTION_LIST)
        html_name(h, slice_of(*(const char *const *)field));
    else /* a number, or the option's own words */
        h->failed = h->failed || !option_print(h->task, h->task->job->options, o->name, &h->text);
}

static void show_option(html *h, const option *o)
{
    const void *field = (const char *)h->task->job->options + o->offset;
    const text_list *list = o->type == OPTION_LIST ? field : NULL;
    for (size_t i = 0; i < (list ? list->count : 1); i++) {
        html_print(h, "<code>%s%s", o->name[1] ? "--" : "-", o->name);
        if (o->type == OPTION_FLAG) {
            html_put(h, *(const bool *)field ? "" : "=false");
        } else {
            html_put(h, " ");
            show_value(h, o, list ? (const void *)&list->items[i] : field);
        }
        html_put(h, "</code> ");
    }
}

/* The table has a row for each way in which the commands describe an option. */
static bool is_first_of_its_name(const option *wanted)
{
    for (const option_group *g = option_groups;; g++)
        for (const option *o = g->options; o < g->options + g->count; o++)
            if (strcmp(o->name, wanted->name) == 0)
                return o == wanted;
}

void describe_options(html *h)
{
    html_put(h, "<dt>Options</dt><dd>");
    size_t start = h->text.count;
    for (const option_group *g = option_groups; g < option_groups + option_group_count; g++)
        for (const option *o = g->options; o < g->options + g->count; o++)
            if (option_given(h->task->job->options, o->name) && is_first_of_its_name(o) &&
                !slice_is_among(slice_of(o->name), "report output-format threads max-memory quiet"))
                show_option(h, o);
    html_put(h,
             h->text.count > start ? "and otherwise the defaults.</dd>\n" : "The defaults.</dd>\n");
}
