#include "report/charts/chart.h"

#include "base/unicode.h"
#include "table/terminal.h"

#include <math.h>

/* The flags of a cell of chart.occupied. */
enum { HAS_MARK = 1, HAS_LABEL = 2, NEAR_DOT = 4, NEAR_CLUSTER = 8 };
enum { LABEL_HEIGHT = 12, MAX_LABEL_WIDTH = 22, ROW_NAMES_WIDTH = 150, RING_RADIUS = 7 };

/* The reader's font is unknown, so this errs on the wide side. */
#define LETTER_WIDTH 6.6

typedef struct box {
    double left, top, right, bottom;
} box;

axis linear_axis(const char *title, double low, double high, double min_step)
{
    double rough = fmax((high - low) / 6, min_step);
    double power = pow(10, floor(log10(rough) + 1e-9));
    double digit = rough / power - 1e-9;
    double step = power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
    low = floor(low / step + 1e-6) * step;
    high = fmax(ceil(high / step - 1e-6) * step, low + step);
    return (axis){title, AXIS_LINEAR, low, high, step};
}

axis log_axis(const char *title, double high)
{
    return (axis){title, AXIS_LOG, 1, fmax(high * 1.5, 10), 0};
}

axis share_axis(const char *title)
{
    return (axis){title, AXIS_SHARE, 0, 1, 0.2};
}

axis rate_axis(const char *title)
{
    return (axis){title, AXIS_RATE, 0, 1, 0};
}

axis row_axis(size_t rows)
{
    return (axis){"", AXIS_ROWS, (double)rows - 0.5, -0.5, 0};
}

static double share_of_axis(const axis *a, double value)
{
    double share = a->scale == AXIS_RATE  ? sqrt(fmax(value, 0))
                   : a->scale == AXIS_LOG ? log(value) / log(a->high)
                                          : (value - a->low) / (a->high - a->low);
    return fmin(fmax(share, 0), 1);
}

point chart_point(const chart *c, double x, double y)
{
    return (point){c->left + share_of_axis(&c->x, x) * (c->right - c->left),
                   c->bottom - share_of_axis(&c->y, y) * (c->bottom - c->top)};
}

/* Gives the value and the label of a tick. False if the axis has no tick with this index. */
static bool tick_at(const axis *a, size_t index, double *value, phrase *name)
{
    static const double rates[] = {0, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 1};
    static const char *const thousands[] = {"", "k", "M", "G", "T", "P", "E"};
    if (a->scale == AXIS_ROWS || (a->scale == AXIS_RATE && index == COUNT_OF(rates)))
        return false;
    if (a->scale == AXIS_RATE || a->scale == AXIS_SHARE) {
        *value = a->scale == AXIS_RATE ? rates[index] : (double)index * a->step;
        snprintf(name->text, sizeof name->text, "%.0f%s", 100 * *value, index ? "%" : "");
    } else if (a->scale == AXIS_LOG) {
        *value = pow(10, (double)index);
        snprintf(name->text, sizeof name->text, "%.0f%s", pow(10, (double)(index % 3)),
                 thousands[MIN(index / 3, COUNT_OF(thousands) - 1)]);
    } else {
        *value = a->low + (double)index * a->step;
        snprintf(name->text, sizeof name->text, "%.*f", (int)fmax(ceil(-log10(a->step) - 1e-9), 0),
                 *value);
    }
    return *value <= a->high + a->step / 2;
}

static void draw_axes(chart *c)
{
    html *h = c->html;
    double value;
    phrase name;
    for (size_t i = 0; tick_at(&c->x, i, &value, &name); i++) {
        double x = chart_point(c, value, c->y.low).x;
        html_print(h,
                   "<path class=\"grid\" d=\"M%.1f %.0fV%.0f\"/>"
                   "<text x=\"%.1f\" y=\"%.0f\">%s</text>",
                   x, c->top, c->bottom, x, c->bottom + 17, name.text);
    }
    for (size_t i = 0; tick_at(&c->y, i, &value, &name); i++) {
        double y = chart_point(c, c->x.low, value).y;
        html_print(h,
                   "<path class=\"grid\" d=\"M%.0f %.1fH%.0f\"/>"
                   "<text x=\"%.0f\" y=\"%.1f\" text-anchor=\"end\">%s</text>",
                   c->left, y, c->right, c->left - 8, y + 4, name.text);
    }
    html_print(h, "<text x=\"%.0f\" y=\"%.0f\">%s</text>", (c->left + c->right) / 2, c->bottom + 35,
               c->x.title);
    html_print(h, "<text transform=\"translate(11 %.0f) rotate(-90)\">%s</text>\n",
               (c->top + c->bottom) / 2, c->y.title);
}

void chart_begin(chart *c, html *h, const char *description, axis x, axis y, int height)
{
    *c = (chart){.html = h,
                 .x = x,
                 .y = y,
                 .left = y.scale == AXIS_ROWS ? ROW_NAMES_WIDTH + 8 : 58,
                 .right = CHART_WIDTH - 20,
                 .top = 14,
                 .bottom = height - 42};
    html_print(h,
               "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\" text-anchor=\"middle\">",
               CHART_WIDTH, height, description);
    draw_axes(c);
}

void chart_end(chart *c, const char *after)
{
    html_print(c->html, "</svg>\n%s", after);
}

/* Sets `flags` in the cells under the box, and returns the flags that those cells had before. */
static unsigned occupy_box(chart *c, box b, uint8_t flags)
{
    unsigned before = 0;
    size_t last_row = (size_t)fmin(b.bottom, MAX_CHART_HEIGHT - 1) / CHART_CELL;
    size_t last_column = (size_t)fmin(b.right, CHART_WIDTH - 1) / CHART_CELL;
    for (size_t row = (size_t)fmax(b.top, 0) / CHART_CELL; row <= last_row; row++)
        for (size_t column = (size_t)fmax(b.left, 0) / CHART_CELL; column <= last_column;
             column++) {
            before |= c->occupied[row][column];
            c->occupied[row][column] |= flags;
        }
    return before;
}

static box box_around(point p, double radius)
{
    return (box){p.x - radius, p.y - radius, p.x + radius, p.y + radius};
}

static unsigned occupy_segment(chart *c, point from, point to, uint8_t flags)
{
    unsigned before = 0;
    int steps = 1 + (int)hypot(to.x - from.x, to.y - from.y) / CHART_CELL;
    for (int i = 0; i <= steps; i++) {
        point p = {from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps};
        before |= occupy_box(c, box_around(p, 0), flags);
    }
    return before;
}

void chart_line_begin(chart *c, const char *css_class)
{
    html_print(c->html, "<path class=\"%s\" d=\"", css_class);
    c->has_pen = false;
}

void chart_line_to(chart *c, point p)
{
    /* The first step has no length, so that a line of one point still shows. */
    html_print(c->html, c->has_pen ? "L%.1f %.1f" : "M%.1f %.1fh0", p.x, p.y);
    if (c->has_pen)
        occupy_segment(c, c->pen, p, HAS_MARK);
    c->pen = p;
    c->has_pen = true;
}

void chart_line_end(chart *c)
{
    html_put(c->html, "\"/>\n");
}

void chart_segment(chart *c, const char *css_class, point from, point to)
{
    chart_line_begin(c, css_class);
    chart_line_to(c, from);
    chart_line_to(c, to);
    chart_line_end(c);
}

void chart_dot(chart *c, point p, double radius, const char *css_class, const char *tooltip, ...)
{
    html_print(c->html, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%g\"><title>", css_class,
               p.x, p.y, radius);
    va_list arguments;
    va_start(arguments, tooltip);
    html_vprint(c->html, tooltip, arguments);
    va_end(arguments);
    html_put(c->html, "</title></circle>\n");
    occupy_box(c, box_around(p, radius - 1), HAS_MARK);
    if (occupy_box(c, box_around(p, radius + 1), NEAR_DOT) & NEAR_DOT)
        occupy_box(c, box_around(p, 3 * radius), NEAR_CLUSTER);
}

void chart_ring(chart *c, point p)
{
    html_print(c->html, "<circle class=\"ring\" cx=\"%.1f\" cy=\"%.1f\" r=\"%d\"/>", p.x, p.y,
               RING_RADIUS);
    occupy_box(c, box_around(p, RING_RADIUS - 1), HAS_MARK);
}

/* The longest prefix of the text that fits a label. */
static slice label_prefix(slice text)
{
    if (display_width(text) <= MAX_LABEL_WIDTH)
        return text;
    slice start = {text.data, 0};
    for (int32_t code;;) {
        slice longer = {text.data, start.size + utf8_next(slice_from(text, start.size), &code)};
        if (display_width(longer) >= MAX_LABEL_WIDTH)
            return start;
        start = longer;
    }
}

static double label_width(slice text)
{
    slice start = label_prefix(text);
    double letters = (double)display_width(start) + (start.size < text.size ? 2 : 0);
    for (size_t i = 0; i < start.size; i++) {
        char letter = start.data[i];
        letters += strchr("mwMW@%", letter)         ? 0.6
                   : letter >= 'A' && letter <= 'Z' ? 0.3
                   : strchr("ijlft.:-' ", letter)   ? -0.3
                                                    : 0;
    }
    return LETTER_WIDTH * letters + 2;
}

static void write_label(chart *c, point at, const char *anchor, slice text)
{
    slice start = label_prefix(text);
    html_print(c->html,
               "<text class=\"label\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s%s</text>\n", at.x,
               at.y + 4, anchor, html_escaped(c->html, start), start.size < text.size ? "…" : "");
}

/* Puts the label at `distance` from p along the unit vector `direction`, if nothing is there. */
static bool try_label(chart *c, point p, point direction, double distance, slice text)
{
    double width = label_width(text);
    point near = {p.x + direction.x * distance, p.y + direction.y * distance};
    int side = (direction.x > 0.1) - (direction.x < -0.1);
    double left = near.x + width * (side - 1) / 2;
    double middle = near.y + direction.y * LABEL_HEIGHT / 2;
    box b = {left, middle - LABEL_HEIGHT / 2.0, left + width, middle + LABEL_HEIGHT / 2.0};
    bool has_leader = distance > 10;
    point clear = {p.x + direction.x * 16, p.y + direction.y * 16}; /* past the dots around p */
    if (b.left < c->left || b.right > CHART_WIDTH || b.top < 0 || b.bottom > c->bottom + 2 ||
        occupy_box(c, b, 0) & (HAS_MARK | HAS_LABEL))
        return false;
    box padded = {b.left - 4, b.top - 4, b.right + 4, b.bottom + 4};
    if (has_leader &&
        (occupy_box(c, padded, 0) & NEAR_DOT || occupy_segment(c, p, near, 0) & HAS_LABEL ||
         occupy_segment(c, clear, near, 0) & NEAR_DOT))
        return false;
    occupy_box(c, b, HAS_LABEL);
    if (has_leader) {
        occupy_segment(c, p, near, HAS_MARK);
        html_print(c->html, "<path class=\"pointer\" d=\"M%.1f %.1fL%.1f %.1f\"/>",
                   p.x + 4 * direction.x, p.y + 4 * direction.y, near.x - direction.x,
                   near.y - direction.y);
    }
    write_label(c, (point){near.x, middle}, side > 0 ? "start" : side ? "end" : "middle", text);
    return true;
}

/* Next to a cluster of dots a label would be ambiguous, so it stands further off, with a leader
 * line to its dot. */
bool chart_label(chart *c, point p, slice text)
{
    enum { DIRECTIONS = 24, BESIDE = 9, APART = 23, STEP = 16, FARTHEST = 90 };
    bool is_crowded = occupy_box(c, box_around(p, 2), 0) & NEAR_CLUSTER;
    for (int distance = is_crowded ? APART : BESIDE; distance <= FARTHEST; distance += STEP)
        for (int i = 0; i < DIRECTIONS; i++) {
            int turns = i % 2 ? -(i + 1) / 2 : i / 2; /* from the right, up and down by turns */
            double angle = 2 * M_PI * turns / DIRECTIONS;
            if (try_label(c, p, (point){cos(angle), sin(angle)}, distance, text))
                return true;
        }
    return false;
}

void chart_row_name(chart *c, size_t row, slice text)
{
    write_label(c, (point){ROW_NAMES_WIDTH, chart_point(c, c->x.low, (double)row).y}, "end", text);
}

void legend_entry(html *h, legend_mark mark, const char *css_class, const char *label, ...)
{
    html_print(h, "<span><svg aria-hidden=\"true\"><%s class=\"%s\" %s/></svg>",
               mark == LEGEND_LINE ? "path" : "circle", css_class,
               mark == LEGEND_LINE ? "d=\"M2 6H26\"" : "cx=\"20\" cy=\"6\" r=\"4.5\"");
    va_list arguments;
    va_start(arguments, label);
    html_vprint(h, label, arguments);
    va_end(arguments);
    html_put(h, "</span>");
}
