#include "../core/fixtures.h"
#include "base/buffer.h"

TEST(a_buffer_keeps_what_is_added_and_always_has_a_byte_to_spare) {
    static uint8_t wanted[100000];
    struct buffer buffer = {0};
    tm_rng rng = {1};
    for (size_t size = 0; buffer.length + size < sizeof wanted; size = tm_rng_below(&rng, 3)) {
        memset(wanted + buffer.length, between(&rng, 0, 255), size);
        buffer_append(&buffer, wanted + buffer.length, size);
        assert_true(buffer.capacity > buffer.length);
    }
    assert_memory_equal(buffer.data, wanted, buffer.length);
    buffer_free(&buffer);
}

TEST(formatted_text_is_never_cut_short) {
    struct buffer buffer = {0};
    buffer_put(&buffer, "[");
    buffer_printf(&buffer, "%5000d]", 7);
    assert_int_equal(buffer.length, 5002);
    assert_memory_equal(buffer.data + 4999, " 7]", 3);
    buffer_free(&buffer);
}

TEST(a_buffer_that_has_failed_grows_no_more_until_it_is_freed) {
    struct buffer buffer = {.failed = true};
    buffer_put(&buffer, "lost");
    assert_true(buffer.failed);
    assert_int_equal(buffer.length, 0);
    buffer_free(&buffer);
    assert_non_null(buffer_room(&buffer, 1));
    buffer_free(&buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_keeps_what_is_added_and_always_has_a_byte_to_spare),
        cmocka_unit_test(formatted_text_is_never_cut_short),
        cmocka_unit_test(a_buffer_that_has_failed_grows_no_more_until_it_is_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
