/* Everything that the command writes to standard error: messages, errors and the progress bar. */
#include "cli.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* In seconds. Quick jobs never show the bar. */
#define FIRST_DRAW_DELAY 0.4
#define DRAW_INTERVAL 0.1

static double start_time, next_draw;
static bool bar_is_shown;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void console_clear_progress(void)
{
    if (bar_is_shown)
        fputs("\r\033[K", stderr);
    bar_is_shown = false;
}

static int draw_progress(void *user, const char *stage, uint64_t done, uint64_t total)
{
    enum { WIDTH = 24 };
    (void)user;
    double time = now();
    if (time < next_draw)
        return 0;
    next_draw = time + DRAW_INTERVAL;
    double fraction = total && done < total ? (double)done / (double)total : 1;
    int sweep = (int)((uint64_t)(time / DRAW_INTERVAL) % WIDTH);
    char bar[3 * WIDTH + 1];
    char *end = bar;
    for (int i = 0; i < WIDTH; i++)
        end = stpcpy(end, (total ? i < fraction * WIDTH : i == sweep) ? "█" : "░");
    char percent[8] = "";
    if (total)
        snprintf(percent, sizeof percent, " %3.0f%%", 100 * fraction);
    /* The clock moves even while one step, such as a fit by LIBSVM, holds up the bar. */
    int seconds = (int)(time - start_time);
    fprintf(stderr, "\r%s %s%s  %d:%02d\033[K", stage, bar, percent, seconds / 60, seconds % 60);
    bar_is_shown = true;
    return 0;
}

static void print_message(void *user, termsift_level level, const char *message)
{
    (void)user;
    console_clear_progress();
    fprintf(stderr, "termsift: %s%s\n", level == TERMSIFT_WARNING ? "warning: " : "", message);
}

void console_attach(const invocation *call)
{
    termsift_options_on_message(call->options, print_message, NULL);
    if (call->repeated && strcmp(call->repeated, "stopwords") == 0)
        fputs("termsift: warning: --stopwords is given more than once, and only the last counts; "
              "join the lists in one file, or add words with --stopword\n",
              stderr);
    else if (call->repeated)
        fprintf(stderr,
                "termsift: warning: --%s is given more than once, and only the last counts; "
                "several columns are written --%s a,b\n",
                call->repeated, call->repeated);
    start_time = now();
    next_draw = start_time + FIRST_DRAW_DELAY;
    /* The bar would be drawn over streamed rows, or over what the user is typing. */
    bool shares_screen = (call->command->streams && !call->output) ||
                         (call->reads_standard_input && isatty(STDIN_FILENO));
    if (!call->is_quiet && isatty(STDERR_FILENO) && !shares_screen)
        termsift_options_on_progress(call->options, draw_progress, NULL);
}

static void print_escaped(const char *text, bool within_quotes)
{
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < 0x20 || *c == 0x7F)
            fprintf(stderr, *c == '\t' ? "\\t" : "\\x%02X", *c);
        else if (*c == 0xC2 && c[1] >= 0x80 && c[1] <= 0x9F) /* the C1 controls */
            fprintf(stderr, "\\u%04X", *++c);
        else if (*c == '\'' && within_quotes)
            fputs("'\\''", stderr);
        else
            fputc(*c, stderr);
}

static void print_for_shell(const char *argument)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:@%";
    const char *quote = *argument && !argument[strspn(argument, plain)] ? "" : "'";
    fprintf(stderr, " %s", quote);
    print_escaped(argument, true);
    fputs(quote, stderr);
}

/* How many of the arguments, from the first, are a --label or --text that the suggestion replaces.
 */
static int count_replaced(char **arguments, const char *suggestion)
{
    size_t size = strcspn(*arguments, "=");
    char option[16];
    snprintf(option, sizeof option, "%.*s ", (int)size, *arguments);
    if ((strcmp(option, "--label ") != 0 && strcmp(option, "--text ") != 0) ||
        !strstr(suggestion, option))
        return 0;
    return (*arguments)[size] || !arguments[1] ? 1 : 2;
}

void console_report_error(const termsift_error *error, char **arguments)
{
    fputs("termsift: error: ", stderr);
    print_escaped(error->message, false);
    fputc('\n', stderr);
    if (!error->suggestion[0])
        return;
    /* The suggestion follows the user's own options, and so overrides them. */
    fputs("try: termsift", stderr);
    for (arguments++; *arguments && strcmp(*arguments, "--") != 0;) {
        int replaced = count_replaced(arguments, error->suggestion);
        if (!replaced)
            print_for_shell(*arguments);
        arguments += replaced ? replaced : 1;
    }
    fprintf(stderr, " %s", error->suggestion);
    for (; *arguments; arguments++)
        print_for_shell(*arguments);
    fputc('\n', stderr);
}

termsift_status usage_error(termsift_error *error, const char *format, ...)
{
    *error = (termsift_error){.status = TERMSIFT_ERROR_USAGE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return TERMSIFT_ERROR_USAGE;
}

termsift_status write_error(termsift_error *error, const char *name)
{
    usage_error(error, "cannot write %s: %s", name, strerror(errno));
    return error->status = TERMSIFT_ERROR_IO;
}

termsift_status out_of_memory(termsift_error *error)
{
    *error = (termsift_error){.status = TERMSIFT_ERROR_MEMORY, .message = "out of memory"};
    return TERMSIFT_ERROR_MEMORY;
}
