/* The limits of cgroups, read from imitations of /proc and /sys in a temporary folder. */
#include "platform/limits.h"

#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

#define NONE UINT64_MAX
#define CGROUP "/proc/self/cgroup"
#define MOUNTS "/proc/self/mountinfo"
#define SYS "/sys/fs/cgroup"
#define DISK "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
#define V2(top, place) "30 22 0:26 " top " " place " rw shared:4 master:2 - cgroup2 cgroup2 rw\n"
#define V1(top, names) "31 22 0:27 " top " " SYS "/" names " rw - cgroup cgroup rw," names "\n"
#define V1_UNLIMITED "9223372036854771712\n"

typedef struct machine {
    const char *name;
    resource_limits expected;
    const char *files[12][2];
} machine;

/* clang-format off */
static const machine machines[] = {
    {"no /proc", {NONE, NONE}, {{SYS "/other", ""}}},
    {"a v2 container", {2, 500},
     {{CGROUP, "0::/\n"}, {MOUNTS, DISK V2("/", SYS)},
      {SYS "/memory.max", "500\n"}, {SYS "/cpu.max", "150000 100000\n"}}},
    {"v2 without limits", {NONE, NONE},
     {{CGROUP, "0::/a\n"}, {MOUNTS, V2("/", SYS)},
      {SYS "/a/memory.max", "max\n"}, {SYS "/a/cpu.max", "max 100000\n"}}},
    {"v2 takes the least of the ancestors, and no sibling's", {3, 200},
     {{CGROUP, "0::/a/bb/c:d\n"}, {MOUNTS, V2("/", SYS) DISK},
      {SYS "/a/memory.max", "200\n"}, {SYS "/a/cpu.max", "8000 1000\n"},
      {SYS "/a/b/memory.max", "1\n"}, {SYS "/a/bb/memory.max", "max\n"},
      {SYS "/a/bb/c:d/memory.max", "300\n"}, {SYS "/a/bb/c:d/cpu.max", "3000 1000\n"}}},
    {"a mount of part of v2", {NONE, 70},
     {{CGROUP, "0::/pods/one/job\n"}, {MOUNTS, V2("/pods/one", SYS)}, {"/sys/fs/memory.max", "1"},
      {SYS "/memory.max", "90\n"}, {SYS "/job/memory.max", "70\n"},
      {SYS "/pods/one/job/memory.max", "2\n"}}},
    {"a mount of another cgroup", {NONE, NONE},
     {{CGROUP, "0::/pods/one2\n"}, {MOUNTS, V2("/pods/one", SYS)}, {SYS "/memory.max", "90\n"},
      {SYS "2/memory.max", "90\n"}}},
    {"a process outside its namespace's cgroup", {NONE, NONE},
     {{CGROUP, "0::/../other\n"}, {MOUNTS, V2("/", SYS)}, {SYS "/memory.max", "90\n"}}},
    {"escapes in the mount's paths", {NONE, 40},
     {{CGROUP, "0::/a\\x2db.slice/c\n"}, {MOUNTS, V2("/a\\134x2db.slice", "/my\\040groups")},
      {"/my groups/c/memory.max", "40\n"}}},
    {"nested v1 beside an empty v2", {4, 600},
     {{CGROUP, "5:cpuset:/x\n4:memory:/m/n\n3:cpu,cpuacct:/c/d\n1:name=systemd:/y\n0::/z\n"},
      {MOUNTS, V1("/", "cpuset") V1("/", "memory") V1("/", "cpu,cpuacct") V2("/", SYS "/unified")},
      {SYS "/memory/memory.limit_in_bytes", V1_UNLIMITED},
      {SYS "/memory/m/memory.limit_in_bytes", "600\n"},
      {SYS "/memory/m/n/memory.limit_in_bytes", V1_UNLIMITED},
      {SYS "/cpu,cpuacct/c/d/cpu.cfs_quota_us", "-1\n"},
      {SYS "/cpu,cpuacct/c/d/cpu.cfs_period_us", "100000\n"},
      {SYS "/cpu,cpuacct/c/cpu.cfs_quota_us", "200000\n"},
      {SYS "/cpu,cpuacct/c/cpu.cfs_period_us", "50000\n"},
      {SYS "/cpuset/cpu.cfs_quota_us", "1\n"}, {SYS "/cpuset/cpu.cfs_period_us", "1\n"}}},
    {"a v1 container whose parent is hidden", {1, 800},
     {{CGROUP, "4:memory:/task/abc\n3:cpu:/task/abc\n"},
      {MOUNTS, V1("/task/abc", "memory") V1("/task/abc", "cpu")},
      {SYS "/memory/memory.limit_in_bytes", V1_UNLIMITED},
      {SYS "/memory/memory.stat", "cache 5\nhierarchical_memory_limit 800\ntotal_cache 5\n"},
      {SYS "/cpu/cpu.cfs_quota_us", "25000\n"}, {SYS "/cpu/cpu.cfs_period_us", "100000\n"}}},
    {"malformed lines and files", {NONE, 9},
     {{CGROUP, "\nnonsense\n4:memory\n0::/a/b"},
      {MOUNTS, "\n1 2 - cgroup2 none rw\n1 2 3 / /x rw - cgroup\n - cgroup x\n" V2("/", SYS)},
      {SYS "/memory.max", "9"}, {SYS "/a/memory.max", ""}, {SYS "/a/b/memory.max", "5x\n"},
      {SYS "/cpu.max", "100 0\n"}, {SYS "/a/cpu.max", "100\n"}}},
};
/* clang-format on */

static void write_file(const char *root, const char *name, const char *text)
{
    char path[256];
    snprintf(path, sizeof path, "%s%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void check_machine(void **state)
{
    const machine *m = *state;
    char root[] = "/tmp/termsift-cgroups-XXXXXX";
    assert_non_null(mkdtemp(root));
    for (size_t i = 0; m->files[i][0]; i++)
        write_file(root, m->files[i][0], m->files[i][1]);
    resource_limits found = cgroup_limits(root);
    assert_int_equal(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    assert_int_equal(found.cores, m->expected.cores);
    assert_int_equal(found.memory, m->expected.memory);
}

int main(void)
{
    struct CMUnitTest tests[sizeof machines / sizeof *machines];
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++)
        tests[i] = (struct CMUnitTest){.name = machines[i].name,
                                       .test_func = check_machine,
                                       .initial_state = (void *)&machines[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
