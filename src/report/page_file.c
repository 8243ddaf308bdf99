#include "report/page_file.h"

#include "report/spared_inputs.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool is_in_folder(const char *path, const char *folder)
{
    char inner[PATH_MAX];
    char outer[PATH_MAX];
    return realpath(path, inner) && realpath(folder, outer) &&
           slice_starts(slice_of(inner), outer) && inner[strlen(outer)] == '/';
}

static bool is_earlier_report(const char *path)
{
    char start[sizeof PAGE_START] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool matches = fread(start, sizeof start - 1, 1, file) == 1 && strcmp(start, PAGE_START) == 0;
    fclose(file);
    return matches;
}

static bool is_document(const char *path, const termsift_data *data)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return false;
    for (size_t i = 0; data && i < data->paths.count; i++)
        if (is_in_folder(path, data->paths.items[i]))
            return !is_earlier_report(path);
    return false;
}

bool page_file_open(task *t, const termsift_data *data, output_file *file)
{
    const termsift_options *o = t->job->options;
    if (!o->report)
        return true;
    if (!*o->report || strcmp(o->report, "-") == 0)
        return fail_usage(t, "--report needs the name of a file, such as report.html");
    if (is_document(o->report, data))
        return refuse_to_replace(t, "the report", o->report);
    return spare_inputs(t, data, "the report", o->report) && output_open(t, file, o->report);
}

bool page_file_commit(html *h, output_file *file)
{
    html_end(h);
    return !h->failed && output_write(h->task, file, buffer_slice(&h->text)) &&
           output_commit(h->task, file, 1);
}
