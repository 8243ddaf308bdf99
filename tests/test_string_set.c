/* Threads share the set of labels, so one goes on using it after another has run out of memory. */
#include "base/string_list.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static slice name_of(uint32_t number, char name[static 20])
{
    snprintf(name, 20, "label %u", number);
    return slice_of(name);
}

static void a_failed_addition_leaves_the_set_whole(void **state)
{
    (void)state;
    char name[20];
    for (uint64_t limit = 1; limit < 20000; limit += 50) {
        pool memory;
        pool_init(&memory, limit);
        task t = {.memory = &memory};
        string_set set = {0};
        uint32_t count = 0;
        uint32_t id;
        while (string_set_add(&t, &set, name_of(count, name), &id))
            count++;
        memory.budget->limit = UINT64_MAX;
        for (uint32_t i = 0; i < count + 2; i++) {
            assert_true(string_set_add(&t, &set, name_of(i, name), &id));
            assert_int_equal(id, i);
            assert_true(slice_equal(strings_at(&set.list, id), name_of(i, name)));
        }
        pool_destroy(&memory);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failed_addition_leaves_the_set_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
