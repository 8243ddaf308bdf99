#include "base/crew.h"

#include "base/progress.h"

#include <time.h>

/* As glibc gives by default. musl would give 128 KiB, and macOS 512 KiB. */
enum { STACK_SIZE = 8 << 20 };

/* The workers of one crew_run. */
typedef struct team {
    struct team *next;
    worker_function *work;
    void *context;
    task *tasks;
    size_t count, begun, ended;
    bool is_awaited; /* by its owner, which has given up its place */
    pthread_cond_t finished;
} team;

void crew_begin(crew *c, job *j)
{
    *c = (crew){.job = j,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .needed = PTHREAD_COND_INITIALIZER,
                .places = j->threads - 1};
    j->crew = c;
}

void crew_end(crew *c)
{
    pthread_mutex_lock(&c->lock);
    c->is_dismissed = true;
    pthread_cond_broadcast(&c->needed);
    pthread_mutex_unlock(&c->lock);
    for (size_t i = 0; i < c->threads.count; i++)
        pthread_join(c->threads.items[i], NULL);
    pthread_cond_destroy(&c->needed);
    pthread_mutex_destroy(&c->lock);
}

/* The functions below are called with the lock held. */

static size_t take_worker(crew *c, team *m)
{
    c->wanted--;
    if (m->begun + 1 == m->count) {
        team **link = &c->open;
        while (*link != m)
            link = &(*link)->next;
        *link = m->next;
    }
    return m->begun++;
}

static void run_worker(crew *c, team *m, size_t worker)
{
    pthread_mutex_unlock(&c->lock);
    m->work(m->context, &m->tasks[worker], worker);
    pthread_mutex_lock(&c->lock);
    m->ended++;
}

static void help(crew *c)
{
    while (c->open && c->places) {
        team *m = c->open;
        c->places--;
        run_worker(c, m, take_worker(c, m));
        if (m->ended == m->count && m->is_awaited)
            pthread_cond_signal(&m->finished); /* its owner gets this place */
        else
            c->places++;
    }
}

static void *thread_main(void *argument)
{
    crew *c = argument;
    uselocale(c->job->locale.own);
    pthread_mutex_lock(&c->lock);
    while (!c->is_dismissed) {
        if (!c->called) {
            pthread_cond_wait(&c->needed, &c->lock);
            continue;
        }
        c->called--;
        help(c);
        c->idle++;
    }
    pthread_mutex_unlock(&c->lock);
    uselocale(LC_GLOBAL_LOCALE);
    return NULL;
}

static bool start_thread(crew *c)
{
    task keeper = {.memory = &c->job->memory};
    pthread_attr_t attributes;
    if (!array_reserve(&keeper, &c->threads, c->threads.count + 1) ||
        pthread_attr_init(&attributes) != 0)
        return false;
    bool ok = pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
              pthread_create(c->threads.items + c->threads.count, &attributes, thread_main, c) == 0;
    pthread_attr_destroy(&attributes);
    c->threads.count += ok;
    return ok;
}

/* False if the system refuses a thread. */
static bool call_threads(crew *c)
{
    for (; c->called < MIN(c->wanted, c->places); c->called++) {
        if (c->idle) {
            c->idle--;
            pthread_cond_signal(&c->needed);
        } else if (!start_thread(c)) {
            return false;
        }
    }
    return true;
}

static struct timespec next_report_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_nsec += REPORT_MILLISECONDS * 1000000L;
    time.tv_sec += time.tv_nsec / 1000000000;
    time.tv_nsec %= 1000000000;
    return time;
}

static void await_team(crew *c, task *owner, team *m)
{
    m->is_awaited = true;
    while (m->ended < m->count) {
        if (!shows_progress(owner)) {
            pthread_cond_wait(&m->finished, &c->lock);
            continue;
        }
        struct timespec until = next_report_time();
        if (pthread_cond_timedwait(&m->finished, &c->lock, &until) != 0) {
            pthread_mutex_unlock(&c->lock);
            repeat_progress(owner);
            pthread_mutex_lock(&c->lock);
        }
    }
}

void crew_run(task *owner, task *tasks, size_t count, bool only_watches, worker_function *work,
              void *context)
{
    if (count == 1 && !only_watches) {
        work(context, tasks, 0);
        return;
    }
    crew *c = owner->job->crew;
    team m = {NULL, work, context, tasks, count, .finished = PTHREAD_COND_INITIALIZER};
    pthread_mutex_lock(&c->lock);
    m.next = c->open;
    c->open = &m;
    c->wanted += count;
    if (only_watches) {
        c->places++;
        only_watches = call_threads(c) || c->called;
        c->places -= !only_watches;
    }
    if (!only_watches) {
        take_worker(c, &m);
        call_threads(c);
        run_worker(c, &m, 0);
        while (m.begun < count)
            run_worker(c, &m, take_worker(c, &m));
        c->places += m.ended < count;
        call_threads(c);
    }
    await_team(c, owner, &m);
    pthread_mutex_unlock(&c->lock);
    pthread_cond_destroy(&m.finished);
}
