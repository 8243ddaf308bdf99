#include "base/wording.h"
#include "report/matrix_files.h"
#include "select/classes.h"
#include "select/kept_terms.h"

/* With --class the list has that class alone. Otherwise it gains the classes that it lacks. */
static bool complete_class_list(task *t, const matrix *m, matrix_lists *lists)
{
    const termsift_options *o = t->job->options;
    uint32_t id;
    if (o->classes.count && !o->lists) {
        lists->is_one_against_rest = true;
        return find_class(t, &m->class_names, o->classes.items[0], &id) &&
               string_set_add(t, &lists->classes, strings_at(&m->class_names, id), &id);
    }
    size_t known = strings_count(&lists->classes.list);
    for (size_t i = 0; i < strings_count(&m->class_names) && !lists->is_one_against_rest; i++)
        if (!string_set_add(t, &lists->classes, strings_at(&m->class_names, i), &id))
            return false;
    size_t added = strings_count(&lists->classes.list) - known;
    if (o->lists && added)
        warn(t, "%s not in the list of %s (first: '%s'), and numbered after it",
             counted(added, "class").text, shown_path(o->lists).text,
             shown(strings_at(&lists->classes.list, known)).text);
    return true;
}

static bool check_options(task *t)
{
    static const char *const fixed_by_lists[] = {"k", "min-df", "max-df", "class"};
    const termsift_options *o = t->job->options;
    if (!check_selecting_needs_k(t))
        return false;
    for (size_t i = 0; i < COUNT_OF(fixed_by_lists); i++)
        if (o->lists && option_given(o, fixed_by_lists[i]))
            return fail_usage(t, "--lists settles the terms and classes, so %s%s cannot go with it",
                              i ? "--" : "-", fixed_by_lists[i]);
    if (o->protocol || option_given(o, "until-separated"))
        return fail_usage(t, "vectorize takes neither --protocol nor --until-separated");
    return o->classes.count < 2 || fail_usage(t, "vectorize takes one --class");
}

static bool run_vectorize(task *t, const termsift_data *data, const char *path, matrix_files *files)
{
    const termsift_options *o = t->job->options;
    selection_request request;
    matrix_lists lists = {0};
    matrix m;
    if (!check_options(t) || !selection_request_from_options(t, true, &request) ||
        !weighting_parse(t, o->weighting, &lists.weighting) ||
        !settings_from_options(t, o, &lists.settings) ||
        (o->lists && !matrix_lists_load(t, o->lists, &lists)) ||
        !matrix_files_open(t, data, files, path) ||
        !matrix_read_with(t, data, &lists.settings, o->lists ? LABELS_BY_FILE : LABELS_NEEDED, &m))
        return false;
    if (o->lists && lists.settings.is_vectors != m.settings.is_vectors)
        return fail_data(t, "%s was made from %s, so its lists do not suit %s",
                         shown_path(o->lists).text, m.settings.is_vectors ? "text" : "vectors",
                         m.settings.is_vectors ? "vectors" : "text");
    lists.settings.is_vectors = m.settings.is_vectors;
    return (o->lists || keep_terms(t, &m, &request, &lists.terms, &lists.idf)) &&
           complete_class_list(t, &m, &lists) && matrix_files_write(t, files, &m, &lists);
}

termsift_status termsift_vectorize(const termsift_data *data, const termsift_options *options,
                                   const char *path, termsift_error *error)
{
    job j;
    task t;
    matrix_files files = {0};
    if (job_begin(&j, &t, options))
        run_vectorize(&t, data, path, &files);
    matrix_files_close(&files);
    return job_end(&t, error);
}
