#include "api/job.h"

#include "base/crew.h"
#include "classify/model.h"
#include "platform/job_locale.h"
#include "platform/limits.h"
#include "read/formats/format.h"
#include "simd/dispatch.h"

bool guard_option_files(task *t, overwrite_guard *guard, const termsift_options *o)
{
    for (size_t i = 0; i < o->test.count; i++)
        if (!guard_add(t, guard, o->test.items[i]))
            return false;
    return guard_add(t, guard, o->rules.path) && guard_add(t, guard, o->terms.stopwords) &&
           guard_add(t, guard, o->comparison.noise_words) && guard_add(t, guard, o->read.labels) &&
           guard_add(t, guard, o->hierarchy);
}

static bool resolve_class_request(task *t, const call *c, class_request *request)
{
    const termsift_options *o = c->options;
    const text_list *classes = &o->selection.classes;
    buffer by = {0};
    if (option_given(o, "by") && !option_print(t, o, "by", &by))
        return false;
    /* What is inherited goes only into an empty list, which must not be the caller's. */
    *request = (class_request){by.items, classes->count ? classes->items[0] : NULL,
                               o->merge.count ? o->merge : (text_list){0},
                               o->against.count ? o->against : (text_list){0}};
    return !o->against.count || classes->count < 2 ||
           fail_usage(t,
                      "--against takes one --class; run once for each, or pool them with --merge");
}

bool choose_labels(task *t, call *c, const string_list *stored, const char *origin)
{
    class_request request;
    buffer words = {0};
    strings_clear(&c->class_options);
    bool inherits = stored && strings_count(stored);
    if (!resolve_class_request(t, c, &request))
        return false;
    bool has_own = request.by || request.merge.count;
    if ((inherits && !class_request_inherit(t, stored, &request)) ||
        !class_request_store(t, &request, &c->class_options) ||
        (inherits && !print_stored_request(t, &c->class_options, &words)))
        return false;
    if (inherits && (!has_own || request.against.count))
        notify(t, "the classes are made as for %s: %s", origin, buffer_slice(&words).data);
    unsigned use =
        (inherits && !has_own ? CHOICE_IS_INHERITED : 0U) | (c->matrix ? CHOICE_KEEPS_ROWS : 0U);
    return class_choice_make(t, &request, use, &c->input.settings.choice);
}

/* So little that a second thread, or a look at the process's limits, would cost more than the job.
 */
static bool is_tiny(const call *c)
{
    enum { TINY_INPUT = 16 << 10 };
    const termsift_data *data = c->data;
    if (!(c->model || c->matrix) || !data || data->paths.count || data->frames.count)
        return false;
    size_t size = 0;
    for (size_t i = 0; i < data->documents.count && size < TINY_INPUT; i++)
        for (size_t field = 0; field < data->documents.items[i].field_count; field++)
            size += data->documents.items[i].fields[field].size + 16;
    return size < TINY_INPUT;
}

static uint64_t usual_share(uint64_t memory)
{
    return memory / 10 * 8;
}

static uint64_t find_memory_limit(void)
{
    return usual_share(process_limits().memory);
}

static const char *memory_advice(const call *c)
{
    const termsift_data *data = c->data;
    if (!data || !(data->paths.count || data->frames.count || data->documents.count))
        return NULL;
    return c->model ? "use fewer --threads"
                    : "use fewer --threads, a smaller --ngrams, or --sample N";
}

static void set_limits(job *j, const call *c)
{
    enum { TINY_MEMORY = 16 << 20 };
    uint64_t threads = c->options ? c->options->threads : 0;
    uint64_t memory = c->options ? c->options->max_memory : 0;
    uint64_t held = c->model ? c->model->memory.used : 0;
    j->granted_memory = memory;
    j->is_tiny = threads <= 1 && is_tiny(c);
    resource_limits found = {1, 0};
    if (!j->is_tiny && !(threads && memory))
        found = process_limits();
    j->threads = threads ? threads : found.cores;
    pool_init(&j->memory, memory ? memory : usual_share(found.memory));
    j->memory.used = held;
    j->memory_advice = memory_advice(c);
    if (j->is_tiny && !memory) {
        j->memory.limit = held + TINY_MEMORY;
        j->memory.find_limit = find_memory_limit;
    }
}

static bool begin_job(task *t, call *c)
{
    job *j = t->job;
    termsift_options *o = options_resolve(t, c->options, c->command);
    if (!(c->options = o))
        return false;
    for (size_t i = 0; i < SETTINGS; i++)
        o->terms.is_given[i] = option_given(o, setting_names[i]);
    o->selection.has_max_q = option_given(o, "max-q");
    t->threads = j->threads;
    j->seed = o->seed;
    j->callbacks = o->callbacks;
    j->is_quiet = o->quiet;
    c->input = (input){.data = c->data, .settings = o->read};
    c->input.settings.of_model = c->model ? &c->model->columns : NULL;
    if (c->model && is_hierarchy(&c->model->hierarchy))
        c->input.settings.hierarchy.of = &c->model->hierarchy;
    c->input.settings.has_quote = option_given(o, "quote");
    c->input.settings.has_no_header = option_given(o, "no-header");
    c->input.settings.date_order =
        option_given(o, "date-order") ? ORDER_DMY + o->date_order : ORDER_UNKNOWN;
    if (!choose_labels(t, c, NULL, NULL))
        return false;
    /* count may replace a count file that it reads, since the new one holds those counts too. */
    if (c->command && !strcmp(c->command, "count") && file_starts_with(c->path, COUNT_FILE_MAGIC))
        return true;
    for (size_t i = 0; c->data && i < c->data->paths.count; i++)
        if (!guard_add(t, j->inputs, c->data->paths.items[i]))
            return false;
    return !c->command || guard_option_files(t, j->inputs, o);
}

termsift_status run_job(job_function *run, call c, termsift_error *error)
{
    overwrite_guard inputs = {0};
    job j = {.kernels = choose_kernels(), .inputs = &inputs};
    task t = {.job = &j, .memory = &j.memory, .is_caller = true};
    set_limits(&j, &c);
    if (c.table)
        *c.table = NULL;
    if (c.new_model)
        *c.new_model = NULL;
    if (c.matrix)
        *c.matrix = NULL;
    if (job_locale_begin(&t, &j.locale)) {
        crew threads;
        crew_begin(&threads, &j);
        if (begin_job(&t, &c))
            run(&t, &c);
        crew_end(&threads);
        job_locale_end(&j.locale);
    }
    for (size_t i = 0; i < MOST_OUTPUTS; i++)
        output_close(&c.files[i]);
    pool_destroy(&j.memory);
    return task_outcome(&t, error);
}

bool return_table(task *t, call *c, termsift_table *table)
{
    return table && (c->table ? table_hand_over(t, table, c->table)
                              : fail_usage(t, "the result's address is NULL"));
}

bool give_bytes(task *t, termsift_shard_callback *callback, void *user, size_t index, slice bytes)
{
    uselocale(t->job->locale.callers);
    int cancelled = callback(user, index, bytes.data, bytes.size);
    uselocale(t->job->locale.own);
    return !cancelled || fail(t, TERMSIFT_ERROR_CANCELLED, "cancelled");
}
