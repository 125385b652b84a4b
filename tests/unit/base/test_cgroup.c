// The limit on memory, read from a made-up /proc and /sys.
#include "../core/fixtures.h"
#include "base/budget.h"
#include "base/cgroup.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#define MIB ((size_t)1 << 20)

static char root[64];

static void put_file(const char *name, const char *text) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static int begin(void **state) {
    (void)state;
    snprintf(root, sizeof root, "/tmp/treasure-maze-XXXXXX");
    return mkdtemp(root) == NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int end(void **state) {
    (void)state;
    return nftw(root, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
}

TEST(version_2_gives_the_lowest_limit_from_the_group_upwards) {
    assert_int_equal(cgroup_memory_limit(root), 0);
    put_file("proc/self/cgroup", "0::/pods/maze\n");
    put_file("sys/fs/cgroup/pods/maze/memory.max", "max\n");
    assert_int_equal(cgroup_memory_limit(root), 0);
    put_file("sys/fs/cgroup/pods/memory.max", "268435456\n");
    put_file("sys/fs/cgroup/memory.max", "536870912\n");
    assert_int_equal(cgroup_memory_limit(root), 256 * MIB);
}

TEST(version_1_may_have_the_group_mounted_as_its_top) {
    put_file("proc/self/cgroup", "5:cpu:/docker/1\n4:memory:/docker/1\nnonsense\n");
    put_file("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    assert_int_equal(cgroup_memory_limit(root), 0);
    put_file("sys/fs/cgroup/memory/memory.limit_in_bytes", "134217728\n");
    assert_int_equal(cgroup_memory_limit(root), 128 * MIB);
}

TEST(the_usual_limit_and_its_reserve_fit_within_the_process) {
    struct budget small = budget_of(0, 256 * MIB, 0);
    assert_int_equal(small.limit, 128 * MIB);
    assert_int_equal(budget_ceiling(&small), 192 * MIB);
    assert_int_equal(budget_of(0, 0, 0).limit, 1024 * MIB);
    assert_int_equal(budget_of(0, 3072 * MIB, 0).limit, 1024 * MIB);
    assert_int_equal(budget_of(200 * MIB, 256 * MIB, 0).limit, 200 * MIB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(version_2_gives_the_lowest_limit_from_the_group_upwards,
                                        begin, end),
        cmocka_unit_test_setup_teardown(version_1_may_have_the_group_mounted_as_its_top, begin,
                                        end),
        cmocka_unit_test_setup_teardown(the_usual_limit_and_its_reserve_fit_within_the_process,
                                        begin, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
