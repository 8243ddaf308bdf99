#include "outputs.h"

#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_count_file(const char *path)
{
    char magic[8] = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    bool matches =
        fread(magic, sizeof magic, 1, file) == 1 && memcmp(magic, "\x89TSCOUNT", sizeof magic) == 0;
    fclose(file);
    return matches;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Only a count file may be replaced by one that includes it. */
static bool would_overwrite(const invocation *call, const char *input)
{
    struct stat in;
    struct stat out;
    bool exists = (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(input, &in)) == 0;
    return exists && stat(call->output, &out) == 0 && S_ISREG(in.st_mode) &&
           is_same_file(&in, &out) && !(call->command == &count_command && is_count_file(input));
}

/* Besides DATA, a job may read its subject and the files that options name. */
static termsift_status spare_inputs(invocation *call, const named_files *files)
{
    bool subject_is_file = call->command->run_with_model || call->command == &match_command;
    const char *others[] = {subject_is_file ? call->subject : NULL, files->rules, files->stopwords,
                            files->noise_words};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (others[i] && would_overwrite(call, others[i]))
            return usage_error(&call->error, "the output would replace %s", others[i]);
    for (char *const *path = files->data; *path; path++)
        if (would_overwrite(call, *path))
            return usage_error(&call->error, "the output would replace the input %s", *path);
    return TERMSIFT_OK;
}

/* A mistyped folder should not show only when the work is done. */
static termsift_status check_output_folder(invocation *call)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", call->output);
    if (access(path, F_OK) == 0 || access(dirname(path), W_OK) == 0)
        return TERMSIFT_OK;
    return write_error(&call->error, call->output);
}

/* Finds the folder that holds the file, which need not exist, and returns its name there. */
static const char *locate(const char *path, struct stat *folder)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const char *slash = strrchr(path, '/');
    return stat(dirname(copy), folder) != 0 ? NULL : slash ? slash + 1 : path;
}

/* `output` is NULL for standard output. */
static bool report_is_output(const char *report, const char *output)
{
    struct stat page;
    struct stat table;
    if (stat(report, &page) == 0)
        return (output ? stat(output, &table) : fstat(STDOUT_FILENO, &table)) == 0 &&
               S_ISREG(page.st_mode) && is_same_file(&page, &table);
    const char *page_name = locate(report, &page);
    const char *table_name = output ? locate(output, &table) : NULL;
    return page_name && table_name && strcmp(page_name, table_name) == 0 &&
           is_same_file(&page, &table);
}

termsift_status check_outputs(invocation *call, const named_files *files)
{
    if (call->output &&
        (spare_inputs(call, files) != TERMSIFT_OK || check_output_folder(call) != TERMSIFT_OK))
        return call->error.status;
    /* The library keeps the report from the inputs that it knows of, which the model is not among.
     */
    const char *report = files->report;
    if (report && report_is_output(report, call->output))
        return usage_error(&call->error, "the report and the table cannot both go to %s", report);
    if (report && call->command->run_with_model && report_is_output(report, call->subject))
        return usage_error(&call->error, "the report would replace %s", call->subject);
    return TERMSIFT_OK;
}
