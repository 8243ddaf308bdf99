#include "report/spared_inputs.h"

#include "base/wording.h"

#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const char *path, const struct stat *file)
{
    struct stat other;
    return path &&
           (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &other) : stat(path, &other)) == 0 &&
           other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

bool refuse_to_replace(task *t, const char *what, const char *input)
{
    return fail_usage(t, "%s would replace the input %s", what, shown_path(input).text);
}

bool spare_inputs(task *t, const termsift_data *data, const char *what, const char *path)
{
    const termsift_options *o = t->job->options;
    struct stat output;
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return true;
    bool is_input = is_same_file(o->stopwords, &output) || is_same_file(o->noise_words, &output);
    for (size_t i = 0; data && i < data->paths.count && !is_input; i++)
        is_input = is_same_file(data->paths.items[i], &output);
    return !is_input || refuse_to_replace(t, what, path);
}
