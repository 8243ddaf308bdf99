#include "platform/limits.h"

#include "base/bytes.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

/* Version 1 has a hierarchy for each controller, and version 2 one for all. They may be mixed. */
typedef enum hierarchy_kind { V1_CPU, V1_MEMORY, V2, HIERARCHIES } hierarchy_kind;

typedef struct cgroup_search {
    const char *root;
    char paths[HIERARCHIES][PATH_MAX]; /* of the process's cgroups; "" where it has none */
    resource_limits least;
} cgroup_search;

static bool is_same(slice s, const char *text)
{
    return slice_equal(s, slice_of(text));
}

static bool has_controller(slice list, hierarchy_kind kind)
{
    for (slice name; slice_split(&list, ',', &name);)
        if (is_same(name, kind == V1_CPU ? "cpu" : "memory"))
            return true;
    return false;
}

static bool make_path(char path[static PATH_MAX], slice folder, const char *rest)
{
    return snprintf(path, PATH_MAX, "%.*s%s", (int)folder.size, folder.data, rest) < PATH_MAX;
}

/* The number that is word `place` of the file, counted after the word `key` if that is not NULL.
 * UINT64_MAX if there is none: the file may be missing, or say "max" or -1. */
static uint64_t read_number(slice folder, const char *file, const char *key, size_t place)
{
    char text[PATH_MAX];
    int descriptor = make_path(text, folder, file) ? open(text, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return UINT64_MAX;
    ssize_t size = read(descriptor, text, sizeof text);
    close(descriptor);
    slice rest = {text, size > 0 ? (size_t)size : 0};
    uint64_t number;
    for (slice word; slice_next_word(&rest, &word);) {
        if (key)
            key = is_same(word, key) ? NULL : key;
        else if (place-- == 0)
            return parse_whole(word, &number) ? number : UINT64_MAX;
    }
    return UINT64_MAX;
}

static void lower(uint64_t *least, uint64_t value)
{
    *least = MIN(*least, value);
}

static void read_cgroup(slice folder, hierarchy_kind kind, resource_limits *least)
{
    bool is_v2 = kind == V2;
    if (kind != V1_CPU)
        lower(&least->memory,
              read_number(folder, is_v2 ? "/memory.max" : "/memory.limit_in_bytes", NULL, 0));
    if (kind == V1_MEMORY)
        return;
    uint64_t quota = read_number(folder, is_v2 ? "/cpu.max" : "/cpu.cfs_quota_us", NULL, 0);
    if (quota == UINT64_MAX)
        return;
    uint64_t period = read_number(folder, is_v2 ? "/cpu.max" : "/cpu.cfs_period_us", NULL, is_v2);
    if (period && period != UINT64_MAX)
        lower(&least->cores, quota / period + (quota % period != 0));
}

/* A line of /proc/self/cgroup is "number:controllers:path". */
static void take_membership(cgroup_search *s, char *line)
{
    slice rest = {line, strcspn(line, "\n")};
    slice number;
    slice controllers;
    if (!slice_split(&rest, ':', &number) || !slice_split(&rest, ':', &controllers) || !rest.data)
        return;
    for (hierarchy_kind kind = 0; kind < HIERARCHIES; kind++)
        if (kind == V2 ? is_same(number, "0") : has_controller(controllers, kind))
            make_path(s->paths[kind], rest, "");
}

/* mountinfo writes white space and backslashes as a backslash and three octal digits. */
static void unescape(char *text)
{
    for (const char *from = text; *from; from++) {
        bool is_escape = *from == '\\' && strspn(from + 1, "01234567") >= 3;
        *text++ =
            (char)(is_escape ? (from[1] & 3) << 6 | (from[2] & 7) << 3 | (from[3] & 7) : *from);
        from += is_escape ? 3 : 0;
    }
    *text = '\0';
}

/* What is left of a cgroup's path below the cgroup `top`, or NULL if it lies elsewhere. */
static const char *path_below(const char *path, const char *top)
{
    size_t size = strcmp(top, "/") == 0 ? 0 : strlen(top);
    if (strncmp(path, top, size) != 0)
        return NULL;
    path += size;
    bool leaves = strcmp(path, "/..") == 0 || strncmp(path, "/../", 4) == 0;
    return strcmp(path, "/") == 0 ? "" : (*path && *path != '/') || leaves ? NULL : path;
}

/* The mount shows the cgroup `top` and those below it. In a container, that is its own. */
static void read_mount(cgroup_search *s, hierarchy_kind kind, const char *top, const char *place)
{
    char path[PATH_MAX];
    const char *below = *s->paths[kind] ? path_below(s->paths[kind], top) : NULL;
    if (!below || snprintf(path, sizeof path, "%s%s%s", s->root, place, below) >= PATH_MAX)
        return;
    slice mount = {path, strlen(path) - strlen(below)};
    for (size_t size = strlen(path); size >= mount.size && size; size--)
        if (path[size] == '/' || !path[size])
            read_cgroup((slice){path, size}, kind, &s->least);
    if (kind == V1_MEMORY) /* only this file tells of the cgroups that the mount hides */
        lower(&s->least.memory, read_number(mount, "/memory.stat", "hierarchical_memory_limit", 0));
}

/* A line of mountinfo is "id parent device top place options [tags] - type source options". */
static void take_mount(cgroup_search *s, char *line)
{
    char *dash = strstr(line, " - cgroup");
    if (!dash)
        return;
    slice rest = slice_trim(slice_of(dash + 3));
    slice type;
    slice source;
    if (!slice_split(&rest, ' ', &type) || !slice_split(&rest, ' ', &source))
        return;
    char *fields[5];
    *dash = '\0';
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!(fields[i] = strsep(&line, " ")))
            return;
        unescape(fields[i]);
    }
    for (hierarchy_kind kind = 0; kind < HIERARCHIES; kind++)
        if (kind == V2 ? is_same(type, "cgroup2")
                       : is_same(type, "cgroup") && has_controller(rest, kind))
            read_mount(s, kind, fields[3], fields[4]);
}

static void read_lines(cgroup_search *s, const char *name, void take(cgroup_search *, char *line))
{
    char path[PATH_MAX];
    FILE *file = make_path(path, slice_of(s->root), name) ? fopen(path, "re") : NULL;
    if (!file)
        return;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;)
        take(s, line);
    free(line);
    fclose(file);
}

resource_limits cgroup_limits(const char *root)
{
    cgroup_search s = {.root = root, .least = {UINT64_MAX, UINT64_MAX}};
    read_lines(&s, "/proc/self/cgroup", take_membership);
    read_lines(&s, "/proc/self/mountinfo", take_mount);
    return s.least;
}

resource_limits process_limits(void)
{
    resource_limits limits = cgroup_limits("");
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    lower(&limits.cores, (uint64_t)MAX(cores, 1));
    limits.cores = MAX(limits.cores, 1);
    lower(&limits.memory, (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE));
    return limits;
}
