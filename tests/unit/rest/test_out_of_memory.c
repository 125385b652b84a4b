// Fails the server's first allocation, then its second, and so on, through the fuzzer's scripts of
// requests and then through restoring what they stored. The libraries' own allocations are spared.
#include "contests/extension.h"
#include "script.h"

#include <errno.h>
#include <glob.h>

#define MEMORY_LIMIT ((size_t)1 << 30)

static _Thread_local bool is_counting;
static long allocations_left;

static bool has_failed(void) {
    return allocations_left < 0;
}

static bool is_denied(void) {
    if (!is_counting || allocations_left-- != 0) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

// The linker sends calls of `name` here.
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        return is_denied() ? NULL : __real_##name arguments;                                       \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(reallocarray, (void *old, size_t count, size_t size), (old, count, size))
WRAP(strdup, (const char *text), (text))

static void run_counted(void) {
    is_counting = true;
    server_run();
    is_counting = false;
}

static void serve(const struct scratch *scratch, const struct buffer *script) {
    server_begin(scratch->file, MEMORY_LIMIT);
    wire.run = run_counted;
    play_script(script->data, script->length, true);
    server_end();
}

static bool restores(const struct scratch *scratch) {
    struct budget budget = {.limit = MEMORY_LIMIT};
    is_counting = true;
    struct play *restored =
        play_open(&(struct play_options){.data_file = scratch->file, .game_ttl_ms = INT32_MAX},
                  &contests_extension, &budget, scratch->wakeup);
    is_counting = false;
    if (restored) {
        play_close(restored);
    }
    assert_int_equal(budget.used, 0);
    budget_free(&budget);
    return restored != NULL;
}

// False if there were not so many allocations.
static bool serve_with_failure_after(const struct buffer *script, long allocations) {
    struct scratch scratch;
    scratch_begin(&scratch);
    allocations_left = allocations;
    serve(&scratch, script);
    bool failed_in_serving = has_failed();
    if (!restores(&scratch)) {
        assert_true(has_failed() && !failed_in_serving);
        assert_logged("memory");
        assert_true(restores(&scratch));
    }
    scratch_end(&scratch);
    return has_failed();
}

TEST(any_allocation_may_fail_without_a_crash_a_leak_or_half_a_change) {
    glob_t scripts;
    assert_int_equal(glob(TESTS_DIR "/fuzz/corpus/requests/*.txt", 0, NULL, &scripts), 0);
    long failures = 0;
    for (size_t i = 0; i < scripts.gl_pathc; i++) {
        struct buffer script = read_whole(scripts.gl_pathv[i]);
        for (long count = 0; serve_with_failure_after(&script, count); count++) {
            failures++;
        }
        buffer_free(&script);
    }
    print_message("%ld allocations failed in turn\n", failures);
    assert_true(failures > 100);
    globfree(&scripts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_without_a_crash_a_leak_or_half_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
