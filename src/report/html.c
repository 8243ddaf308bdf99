#include "report/html.h"

#include "report/page_style.h"

#include <stdarg.h>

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

void html_text(html *h, slice text)
{
    static const char special[] = "&<>\"'";
    static const char *const references[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (char shown_as[12]; text.size;) {
        text = slice_from(text, show_character(text, shown_as));
        const char *found = memchr(special, shown_as[0], COUNT_OF(references));
        html_put(h, found ? references[found - special] : shown_as);
    }
}

void html_name(html *h, slice text)
{
    html_put(h, "<bdi>");
    html_text(h, text);
    html_put(h, "</bdi>");
}

void html_plain_name(html *h, slice text)
{
    html_put(h, "&#x2068;");
    html_text(h, text);
    html_put(h, "&#x2069;");
}

void html_begin(html *h, const char *title, slice subject)
{
    html_put(h, PAGE_START
             "<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" "
             "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    html_print(h, "<title>%s: ", title);
    html_plain_name(h, subject);
    html_put(h, "</title>\n<style>\n");
    for (const char *const *rules = page_style; *rules; rules++)
        html_put(h, *rules);
    html_put(h, "</style></head>\n<body><main>\n<header><p class=\"subject\">");
    html_name(h, subject);
    html_print(h, "</p><h1>%s</h1></header>\n", title);
}

bool html_save(html *h, output_file *file)
{
    html_print(h, "<footer>Made by termsift %s.</footer>\n</main></body></html>\n",
               termsift_version());
    return !h->failed && output_save(h->task, file, buffer_slice(&h->text));
}

phrase html_percentage(double part, double whole)
{
    phrase plain = percentage(part, whole);
    phrase escaped = plain;
    if (!is_digit(plain.text[0]))
        snprintf(escaped.text, sizeof escaped.text, "&%ct;%.8s", plain.text[0] == '<' ? 'l' : 'g',
                 plain.text + 1);
    return escaped;
}
