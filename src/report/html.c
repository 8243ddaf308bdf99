#include "report/html.h"

void html_put(html *h, const char *markup)
{
    h->failed = h->failed || !buffer_append(h->task, &h->text, slice_of(markup));
}

void html_print(html *h, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    h->failed = h->failed || !buffer_vprint(h->task, &h->text, format, arguments);
    va_end(arguments);
}

static const char *escape_between(html *h, const char *before, slice text, const char *after)
{
    static const char special[] = "&<>\"'";
    static const char *const references[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    buffer *out = &h->escaped[h->escape_count++ % COUNT_OF(h->escaped)];
    out->count = 0;
    bool ok = !h->failed && buffer_append(h->task, out, slice_of(before));
    for (char shown_as[12]; ok && text.size;) {
        text = slice_from(text, show_character(text, shown_as));
        const char *found = memchr(special, shown_as[0], COUNT_OF(references));
        ok = buffer_append(h->task, out, slice_of(found ? references[found - special] : shown_as));
    }
    h->failed = !ok || !buffer_append(h->task, out, slice_of(after));
    return h->failed ? "" : out->items;
}

const char *html_escaped(html *h, slice text)
{
    return escape_between(h, "", text, "");
}

const char *html_bdi(html *h, slice text)
{
    return escape_between(h, "<bdi>", text, "</bdi>");
}

const char *html_isolated(html *h, slice text)
{
    return escape_between(h, "&#x2068;", text, "&#x2069;");
}

const char *html_percentage(html *h, double part, double whole)
{
    return html_escaped(h, slice_of(percentage(part, whole).text));
}

void html_data_begin(html *h, const char *id)
{
    html_print(h, "<script type=\"application/json\" id=\"%s\">", id);
}

void html_data_end(html *h)
{
    html_put(h, "</script>\n");
}

/* Without a "<", nothing can end the element or start a comment in it. */
void html_put_json(html *h, slice text)
{
    html_put(h, "\"");
    for (char shown_as[12]; text.size;) {
        text = slice_from(text, show_character(text, shown_as));
        if (shown_as[0] == '"' || shown_as[0] == '\\')
            html_put(h, "\\");
        html_put(h, shown_as[0] == '<' ? "\\u003C" : shown_as);
    }
    html_put(h, "\"");
}
