/* Parallel loops: how they share threads, report and stop. Nothing is timed: an item waits until
 * what is tested has happened, and gives up only to keep a failure from hanging. */
#include "base/crew.h"
#include "base/threads.h"
#include "corpus/term_totals.h"
#include "platform/job_locale.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <time.h>

#include <cmocka.h>

typedef struct scene {
    pthread_t caller;
    _Atomic size_t calls, cancel_at, percent, inside, most_inside, runs;
    _Atomic bool is_wrong;
} scene;

static bool await_count(const _Atomic size_t *count, size_t wanted)
{
    for (int tries = 0; *count < wanted && tries < 30000; tries++)
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    return *count >= wanted;
}

static int on_progress(void *user, const char *stage, uint64_t done, uint64_t total)
{
    scene *s = user;
    size_t percent = (size_t)((100 * done + total / 2) / total);
    if (!pthread_equal(s->caller, pthread_self()) || strcmp(stage, "outer") != 0 ||
        percent < s->percent)
        s->is_wrong = true;
    s->percent = percent;
    return ++s->calls == s->cancel_at;
}

static termsift_status run(scene *s, size_t threads, size_t items, item_function *item)
{
    job j = {.threads = threads, .callbacks = {.on_progress = on_progress, .progress_user = s}};
    task t = {.job = &j, .memory = &j.memory, .is_caller = true, .threads = threads};
    crew c;
    s->caller = pthread_self();
    pool_init(&j.memory, UINT64_MAX);
    assert_true(job_locale_begin(&t, &j.locale));
    crew_begin(&c, &j);
    bool ok = parallel_for(&t, "outer", items, item, s);
    crew_end(&c);
    job_locale_end(&j.locale);
    pool_destroy(&j.memory);
    assert_false(s->is_wrong);
    assert_int_equal(ok, t.error.status == TERMSIFT_OK);
    return t.error.status;
}

static bool wait_for_calls(void *context, task *t, size_t worker, size_t item)
{
    (void)t, (void)worker, (void)item;
    scene *s = context;
    s->is_wrong |= !await_count(&s->calls, 3);
    return true;
}

static void calls_go_on_during_an_item_that_never_reports(void **state)
{
    (void)state;
    assert_int_equal(run(&(scene){0}, 1, 1, wait_for_calls), TERMSIFT_OK);
    assert_int_equal(run(&(scene){0}, 3, 3, wait_for_calls), TERMSIFT_OK);
}

/* The second of two items in the second of two, when it is a fifth done: 50% + 25% + 5%. */
static bool report_inside(void *context, task *t, size_t worker, size_t item)
{
    (void)worker;
    scene *s = context;
    if (item && report_progress(t, "other", 9, 10) && report_progress(t, "outer", 1, 5))
        s->is_wrong |= !await_count(&s->percent, 80) || s->percent != 80;
    return true;
}

static bool nest_reports(void *context, task *t, size_t worker, size_t item)
{
    (void)worker;
    return !item || parallel_for(t, "outer", 2, report_inside, context);
}

static void inner_loops_and_reports_move_the_outer_stage(void **state)
{
    (void)state;
    assert_int_equal(run(&(scene){0}, 2, 2, nest_reports), TERMSIFT_OK);
}

static bool do_nothing(void *context, task *t, size_t worker, size_t item)
{
    (void)context, (void)t, (void)worker, (void)item;
    return true;
}

/* 20%, and then half of the rest. */
static bool run_two_steps(void *context, task *t, size_t worker, size_t item)
{
    (void)worker, (void)item;
    scene *s = context;
    weigh_next_loop(t, 20);
    bool ok = parallel_for(t, "outer", 3, do_nothing, NULL);
    weigh_next_loop(t, 50);
    ok = ok && parallel_for(t, "outer", 3, do_nothing, NULL);
    s->is_wrong |= !await_count(&s->percent, 60) || s->percent != 60;
    return ok;
}

static void a_loop_may_be_one_step_of_an_item(void **state)
{
    (void)state;
    assert_int_equal(run(&(scene){0}, 2, 1, run_two_steps), TERMSIFT_OK);
}

static bool work_until_cancelled(void *context, task *t, size_t worker, size_t item)
{
    (void)worker, (void)item;
    ((scene *)context)->runs++;
    for (int tries = 0; tries < 30000; tries++) {
        if (!report_progress(t, "other", 0, 0))
            return false;
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    }
    return true;
}

static void cancelling_reaches_every_thread(void **state)
{
    (void)state;
    scene s = {.cancel_at = 2};
    assert_int_equal(run(&s, 3, 4, work_until_cancelled), TERMSIFT_ERROR_CANCELLED);
    assert_int_equal(s.calls, 2);
    assert_in_range(s.runs, 0, 3);
}

enum { THREADS = 4 };

static bool meet_the_others(void *context, task *t, size_t worker, size_t item)
{
    (void)item;
    scene *s = context;
    size_t inside = ++s->inside;
    if (inside == THREADS)
        s->most_inside = inside;
    if (inside > THREADS || worker >= t->threads || !await_count(&s->most_inside, THREADS))
        s->is_wrong = true;
    s->inside--;
    s->runs++;
    return !s->is_wrong;
}

static bool nest_in_last(void *context, task *t, size_t worker, size_t item)
{
    (void)worker;
    return item < THREADS - 1 || parallel_for(t, NULL, 100, meet_the_others, context);
}

static bool nest_in_all(void *context, task *t, size_t worker, size_t item)
{
    (void)worker, (void)item;
    return parallel_for(t, NULL, 100, meet_the_others, context);
}

static void inner_loops_get_all_the_free_threads_and_no_more(void **state)
{
    (void)state;
    scene one = {0};
    scene all = {0};
    assert_int_equal(run(&one, THREADS, THREADS, nest_in_last), TERMSIFT_OK);
    assert_int_equal(run(&all, THREADS, 50, nest_in_all), TERMSIFT_OK);
    assert_true(one.runs == 100 && all.runs == 5000);
}

enum { VECTORS = 30000, TERMS = 40 };

/* Term i is in every (i + 1)th vector, twice. */
static sparse_vector divisors(const void *context, size_t index)
{
    static _Thread_local matrix_entry entries[TERMS];
    (void)context;
    size_t count = 0;
    for (uint32_t term = 0; term < TERMS; term++)
        if (index % (term + 1) == 0)
            entries[count++] = (matrix_entry){term, 2};
    return (sparse_vector){entries, count};
}

static bool check_ranks(void *context, task *t, size_t run, size_t index, sparse_vector x,
                        uint32_t *ranks)
{
    (void)t, (void)run;
    scene *s = context;
    for (const matrix_entry *e = x.entries; e < x.entries + x.count; e++)
        if (ranks[e->term]++ != index / (e->term + 1))
            s->is_wrong = true;
    s->runs++;
    return true;
}

static bool transpose_divisors(void *context, task *t, size_t worker, size_t item)
{
    (void)worker, (void)item;
    scene *s = context;
    vector_source source = {VECTORS, TERMS, divisors, NULL};
    transposer tp;
    uint32_t *vectors;
    uint64_t *tokens;
    if (!count_term_totals(t, source, &vectors, &tokens) || !transposer_begin(t, source, &tp))
        return false;
    for (size_t term = 0; term < TERMS; term++) {
        size_t expected = (VECTORS + term) / (term + 1);
        s->is_wrong |= vectors[term] != expected || tokens[term] != 2 * expected;
    }
    s->is_wrong |= tp.runs != t->threads;
    return transpose(t, &tp, check_ranks, s);
}

static void runs_of_vectors_add_up_and_keep_their_order(void **state)
{
    (void)state;
    for (size_t threads = 1; threads <= 3; threads++) {
        scene s = {0};
        assert_int_equal(run(&s, threads, 1, transpose_divisors), TERMSIFT_OK);
        assert_int_equal(s.runs, VECTORS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_go_on_during_an_item_that_never_reports),
        cmocka_unit_test(inner_loops_and_reports_move_the_outer_stage),
        cmocka_unit_test(a_loop_may_be_one_step_of_an_item),
        cmocka_unit_test(cancelling_reaches_every_thread),
        cmocka_unit_test(runs_of_vectors_add_up_and_keep_their_order),
        cmocka_unit_test(inner_loops_get_all_the_free_threads_and_no_more)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
