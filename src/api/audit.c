/* The job that looks for faults in labelled data. */
#include "api/output.h"
#include "api/requests.h"
#include "report/pages.h"
#include "results/audit_table.h"

/* Sets `test->data` to NULL if there is no test set. `named` has the paths of --test. */
static bool resolve_test_set(task *t, const call *c, const termsift_data *named, input *test)
{
    const termsift_data *given = c->other;
    if (given && named->paths.count)
        return fail_usage(t, "give the test documents either as data or by --test");
    *test = (input){given ? given : named->paths.count ? named : NULL, c->input.settings, NULL};
    read_settings *s = &test->settings;
    s->is_test_set = true;
    s->label = s->labels = s->attributes[ATTRIBUTE_GROUP] = NULL;
    s->choice = NULL;
    if (given) { /* it may have another layout than the data */
        s->text = s->keep = NULL;
        s->where = (text_list){0};
    }
    for (size_t i = 0; given && i < given->paths.count; i++)
        if (!guard_add(t, t->job->inputs, given->paths.items[i]))
            return false;
    return true;
}

static bool run_audit(task *t, call *c)
{
    const termsift_data named = {.paths = c->options->test};
    training_request request;
    input test;
    provenance from;
    audit a;
    termsift_table *table;
    return resolve_training(t, c->options, &request) && resolve_test_set(t, c, &named, &test) &&
           open_report(t, c, &from) &&
           audit_data(t, &c->input, test.data ? &test : NULL, &request, &a) &&
           (table = audit_table(t, &a)) &&
           (!c->options->report || write_audit_page(t, &from, &a, table, c->files)) &&
           return_table(t, c, table);
}

termsift_status termsift_audit(const termsift_data *data, const termsift_data *test,
                               const termsift_options *options, termsift_table **result,
                               termsift_error *error)
{
    return run_job(run_audit, (call){"audit", options, data, .other = test, .table = result},
                   error);
}
