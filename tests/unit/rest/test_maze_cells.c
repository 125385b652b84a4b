// The work that is expected of a maze file decides the memory reserved for it, and whether it
// leaves the loop.
#include "ops/maze_input.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void short_rows_count_as_they_are_filled_out(void **state) {
    (void)state;
    struct buffer file = {0};
    buffer_printf(&file, "S%*s\n", TM_MAX_SIDE - 1, "G");
    assert_in_range(maze_file_cells(&file), TM_MAX_SIDE, 3 * TM_MAX_SIDE);
    for (int row = 1; row < TM_MAX_SIDE; row++) {
        buffer_put(&file, "#\n");
    }
    assert_int_equal(maze_file_cells(&file), TM_MAX_SIDE * TM_MAX_SIDE);
    buffer_free(&file);
}

static void a_picture_counts_its_pixels_before_they_are_decoded(void **state) {
    (void)state;
    char header[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x08\0\0\0\x04\0";
    assert_int_equal(maze_file_cells(&(struct buffer){.data = header, .length = sizeof header}),
                     2048 * 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_rows_count_as_they_are_filled_out),
        cmocka_unit_test(a_picture_counts_its_pixels_before_they_are_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
