/* Fills assets/page.html with a page's heading, warnings, body, styles and scripts. */
#include "report/html.h"

#include "assets/d3-licence.txt.h"
#include "assets/labels.js.h"
#include "assets/page.css.h"
#include "assets/page.html.h"
#include "assets/page.js.h"
#include "assets/plot.css.h"
#include "assets/plot.js.h"
#include "assets/script_hashes.h"

/* The build compiles it apart, since the linter is slow on so long an array. */
extern const char asset_d3[];

void html_use_style(html *h, const char *style)
{
    h->failed = h->failed || !buffer_append(h->task, &h->styles, slice_of(style));
}

void html_use_script(html *h, const char *script)
{
    h->failed = h->failed || !array_push(h->task, &h->scripts, script);
}

void html_use_charts(html *h)
{
    h->has_charts = true;
}

void html_begin(html *h, const char *title, slice subject)
{
    h->title = h->task->job->report_title ? h->task->job->report_title : title;
    h->failed = h->failed || !buffer_append(h->task, &h->subject, subject);
}

static void put_warnings(html *out, const warning_log *log)
{
    if (!log->size)
        return;
    html_put(out, "<aside class=\"warnings\"><b>Warnings of this run</b><ul>");
    for (const char *next = log->text; next < log->text + log->size; next += strlen(next) + 1)
        html_print(out, "<li>%s</li>", html_escaped(out, slice_of(next)));
    if (log->left_out)
        html_print(out, "<li>and %s</li>", counted(log->left_out, "other").text);
    html_put(out, "</ul></aside>");
}

static void put_script(html *out, const char *script)
{
    html_print(out, "<script type=\"module\">%s</script>\n", script);
}

static void put_scripts(html *out, const html *h)
{
    put_script(out, asset_page_js);
    if (h->has_charts) {
        html_print(out, "<!--\n%s-->\n<script>%s</script>\n", asset_d3_licence_txt, asset_d3);
        put_script(out, asset_labels_js);
        put_script(out, asset_plot_js);
    }
    for (size_t i = 0; i < h->scripts.count; i++)
        put_script(out, h->scripts.items[i]);
}

static void fill_slot(html *out, const html *h, slice slot)
{
    slice title = slice_of(h->title);
    slice subject = buffer_slice(&h->subject);
    if (slice_is_among(slot, "hashes"))
        html_put(out, ASSET_SCRIPT_HASHES);
    else if (slice_is_among(slot, "title"))
        html_print(out, "%s: %s", html_escaped(out, title), html_isolated(out, subject));
    else if (slice_is_among(slot, "styles"))
        html_print(out, "\n%s%s%s", asset_page_css, h->has_charts ? asset_plot_css : "",
                   h->styles.count ? h->styles.items : "");
    else if (slice_is_among(slot, "heading"))
        html_print(out, "<p class=\"subject\">%s</p><h1 dir=\"auto\">%s</h1>",
                   html_bdi(out, subject), html_escaped(out, title));
    else if (slice_is_among(slot, "warnings"))
        put_warnings(out, &h->task->job->warnings);
    else if (slice_is_among(slot, "body"))
        out->failed = out->failed || !buffer_append(h->task, &out->text, buffer_slice(&h->text));
    else if (slice_is_among(slot, "version"))
        html_put(out, termsift_version());
    else
        put_scripts(out, h);
}

bool html_save(html *h, output_file *file)
{
    html out = {.task = h->task, .failed = h->failed};
    const char *rest = asset_page_html;
    for (const char *open; (open = strstr(rest, "{{"));) {
        const char *close = strstr(open, "}}");
        html_print(&out, "%.*s", (int)(open - rest), rest);
        fill_slot(&out, h, slice_between(open + 2, close));
        rest = close + 2;
    }
    html_put(&out, rest);
    return !out.failed && output_save(h->task, file, buffer_slice(&out.text));
}
