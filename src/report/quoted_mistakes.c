#include "report/quoted_mistakes.h"

#include "base/unicode.h"
#include "text/passage.h"

enum { MAX_CHARACTERS = 400, MAX_NAMED_LABELS = 8 };

void offer_mistake(quoted_mistakes *q, const tested_document *d)
{
    if (q->latest == d)
        return;
    if (q->count < MAX_QUOTED)
        q->first[q->count] = d;
    q->count++;
    q->latest = d;
}

void begin_opener(html *h, const quoted_mistakes *q, size_t id)
{
    if (q->count)
        html_print(h, "<button popovertarget=\"mistakes-%zu\">", id);
}

void end_opener(html *h, const quoted_mistakes *q)
{
    html_put(h, q->count ? "</button>" : "");
}

static void name_labels(html *h, const test_result *result, const uint32_t *classes, size_t count)
{
    for (size_t i = 0; i < MIN(count, MAX_NAMED_LABELS); i++)
        html_print(h, "%s<b>%s</b>", i ? ", " : "",
                   html_bdi(h, strings_at(&result->class_names, classes[i])));
    if (count > MAX_NAMED_LABELS)
        html_print(h, " and %s", counted(count - MAX_NAMED_LABELS, "other").text);
    html_put(h, count ? "" : "nothing");
}

static void show_text(html *h, slice text)
{
    buffer line = {0};
    h->failed = h->failed || !append_on_one_line(h->task, &line, text);
    slice whole = slice_trim(buffer_slice(&line));
    slice start = {whole.data, 0};
    for (size_t i = 0; i < MAX_CHARACTERS && start.size < whole.size; i++)
        start.size += utf8_next(slice_from(whole, start.size), &(int32_t){0});
    if (start.size)
        html_print(h, "<blockquote dir=\"auto\">%s%s</blockquote>", html_escaped(h, start),
                   start.size < whole.size ? "…" : "");
    release(line.items);
}

static void show_mistake(html *h, const test_result *result, const tested_document *d)
{
    const mistake *m = d->mistake;
    html_put(h, "<li>");
    show_text(h, m->text);
    if (m->name.size)
        html_print(h, "<p>%s is labelled ", html_bdi(h, m->name));
    else
        html_print(h, "<p>Document %llu is labelled ", (unsigned long long)d->record + 1);
    name_labels(h, result, d->classes, d->class_count);
    html_put(h, " and was given ");
    name_labels(h, result, d->given.labels, d->given.label_count);
    if (d->given.label_count == 1 && d->given.labels[0] == m->class)
        html_put(h, ", with a probability of");
    else
        html_print(h, ". The probability of %s is",
                   html_bdi(h, strings_at(&result->class_names, m->class)));
    html_print(h, " %.3f.", m->probability);
    for (size_t i = 0; i < m->reason_count; i++)
        html_print(h, "%s <span class=\"reason\">%s %s%.2g</span>",
                   i ? "" : " Terms:", html_bdi(h, m->reasons[i].term),
                   m->reasons[i].contribution < 0 ? "−" : "+", fabs(m->reasons[i].contribution));
    html_put(h, "</p></li>\n");
}

void show_quoted_mistakes(html *h, const test_result *result, const quoted_mistakes *q, size_t id,
                          const char *heading, bool printed)
{
    if (!q->count)
        return;
    html_print(h,
               "<div class=\"mistakes%s\" id=\"mistakes-%zu\" popover><header><h3>%s</h3>"
               "<button popovertarget=\"mistakes-%zu\" popovertargetaction=\"hide\">Close</button>"
               "</header><p class=\"note\">%s",
               printed ? " printed" : "", id, heading, id, counted(q->count, "wrong answer").text);
    if (q->count > MAX_QUOTED)
        html_print(h, ". These are the %d surest; the file of <code>--errors</code> has all",
                   MAX_QUOTED);
    else if (q->count > 1)
        html_put(h, ", the surest first");
    html_put(h, ".</p><ol>\n");
    for (size_t i = 0; i < MIN(q->count, MAX_QUOTED); i++)
        show_mistake(h, result, q->first[i]);
    html_put(h, "</ol></div>\n");
}
