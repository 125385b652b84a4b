// Mazes of rooms, other than those drawn with posts; and the formats that are refused by name.
#include "test_read_support.h"

#include <stdio.h>

// Two rows of three rooms.
#define ROOMS "#######/#S..#.#/###.#.#/#....G#/#######"

static void underscores_draw_the_floors_of_rooms(void **state) {
    (void)state;
    assert_reads(" _ _ _\n|_  | |\n|_ _ _|", ROOMS);
    assert_reads("_______\n|__ | |\n|_____|", ROOMS);
    assert_reads(" __ __ __\n|     |  |\n|__   |  |\n|        |\n|__ __ __|", ROOMS);
}

static void rooms_are_measured_where_few_walls_show_their_size(void **state) {
    (void)state;
    assert_reads(" ___\n|_  |\n|___|", "#####/#S..#/###.#/#..G#/#####");
    assert_reads(" ___\n| | |\n|___|", "#####/#S#.#/#.#.#/#..G#/#####");
    assert_reads(" --- --- \n|   |   |\n         \n|       |\n --- --- ",
                 "#####/#S#.#/#.#.#/#..G#/#####");
}

static void a_route_of_stars_may_share_a_room_with_an_end(void **state) {
    (void)state;
    assert_reads("+--+--+--+\n|S****|  |\n+--+* +  +\n|   ****G|\n+--+--+--+", ROOMS);
}

static void posts_may_be_left_out(void **state) {
    (void)state;
    assert_reads("     --- \n|       |\n ---     ", "#S###/#...#/###G#");
    assert_reads(" - - -\n|S  | |\n -\n|    G|\n - - -", ROOMS);
    assert_reads("-------\n|   | |\n--\n|     |\n-------", ROOMS);
}

static void a_crooked_drawing_can_be_taken_for_blocks(void **state) {
    (void)state;
    assert_offers("+--+-+\n|S  G|\n+--+-+", 0, "######/#S..G#/######");
}

static void wall_bits_are_read_in_any_order(void **state) {
    (void)state;
    assert_string_equal(assert_reads("D3B\nD46", ROOMS).format, "wall_bits");
    assert_reads("D3\nD6", "#####/#S..#/###.#/#..G#/#####"); // other orders fit this too
    assert_reads("13 3 11\n13 4 6", ROOMS);
    assert_reads("[[4, 10, 2], [4, 13, 9]]", ROOMS); // a bit is a way: north, south, east, west
}

static void rows_that_happen_to_be_hex_digits_are_no_wall_bits(void **state) {
    (void)state;
    assert_reads("5 4\nSFFF\nFFFF\nFFFF\nFFFF\nHFFG", "S.../..../..../..../O..G");
}

static void the_places_under_wall_bits_are_x_and_y(void **state) {
    (void)state;
    assert_reads("D3B\nD46\n\n2,0\n0,1\nSWW", "#######/#...#S#/###.#.#/#G....#/#######");
}

static void a_wall_that_only_one_room_has_is_refused(void **state) {
    (void)state;
    assert_invalid("9113\n8002\n8202\nC446", 3, 3, "do not match");
}

static void a_pyamaze_list_runs_from_the_last_room_to_the_first(void **state) {
    (void)state;
    static const char list[] = "  cell  ,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(2, 1)\",1,0,0,0\n"
                               "\"(1, 2)\",0,1,0,1\n\"(2, 2)\",0,1,1,0\n";
    assert_reads(list, "#####/#G..#/###.#/#..S#/#####");
    char titled[160];
    snprintf(titled, sizeof titled, "sep=,\n```csv\n%s```\n", list);
    assert_int_equal(assert_reads(titled, "#####/#G..#/###.#/#..S#/#####").ignored_count, 2);
    assert_invalid("cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(900, 900)\",1,0,0,0", 0, 0, "each room");
    assert_invalid("cell,E,W,N,S\n\"(1, 1)\",1,0,0", 2, 1, "four of 0 or 1");
}

static void a_micromouse_maze_is_offered_from_its_corner_to_its_centre(void **state) {
    (void)state;
    char text[34 * 33 + 1] = "";
    for (int i = 0; i < 34 * 33; i++) {
        int row = i / 34;
        int col = i % 34;
        bool edge = row % 32 == 0 || col % 32 == 0;
        text[i] = (char)(col == 33 ? '\n' : (edge ? "+-| " : "+   ")[row % 2 * 2 + col % 2]);
    }
    tm_choice first = assert_ambiguous(text, "not marked").choices[0];
    assert_true(tm_cell_equal(first.start, (tm_cell){31, 1}));
    assert_true(tm_cell_equal(first.target, (tm_cell){17, 15}));
}

static void a_format_that_is_not_read_is_named(void **state) {
    (void)state;
    assert_invalid("\x93NUMPY\1", 0, 0, ".npy");
    assert_invalid("PK\3\4", 0, 0, ".xlsx");
    assert_invalid("\xFF\xD8\xFF\xE0", 0, 0, "JPEG");
    assert_invalid("<?xml version=\"1.0\"?>\n<map width=\"2\">\n1,2\n2,1", 0, 0, "Tiled");
    assert_invalid("<svg>\n</svg>", 0, 0, "SVG");
    char list[256] = "";
    for (int i = 0; i < 9; i++) {
        sprintf(list + strlen(list), "%d %d 1 0 0 1\n", i / 3, i % 3);
    }
    assert_invalid(list, 0, 0, "mms");
}

static void the_bound_on_cells_covers_what_is_filled_out(void **state) {
    (void)state;
    static const char *const texts[] = {"S          G\n#          #\n#\n#\n#", "D3B\nD46",
                                        " _ _ _\n|_  | |\n|_ _ _|"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        tm_reading reading;
        assert_int_equal(read_text(&reading, texts[i], PLAIN), TM_READ_OK);
        size_t cells = tm_grid_size(&reading.maze.grid);
        assert_in_range(tm_read_max_cells(texts[i], strlen(texts[i])), cells, 4 * cells);
        tm_grid_free(&reading.maze.grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(underscores_draw_the_floors_of_rooms),
        cmocka_unit_test(rooms_are_measured_where_few_walls_show_their_size),
        cmocka_unit_test(a_route_of_stars_may_share_a_room_with_an_end),
        cmocka_unit_test(posts_may_be_left_out),
        cmocka_unit_test(a_crooked_drawing_can_be_taken_for_blocks),
        cmocka_unit_test(wall_bits_are_read_in_any_order),
        cmocka_unit_test(rows_that_happen_to_be_hex_digits_are_no_wall_bits),
        cmocka_unit_test(the_places_under_wall_bits_are_x_and_y),
        cmocka_unit_test(a_wall_that_only_one_room_has_is_refused),
        cmocka_unit_test(a_pyamaze_list_runs_from_the_last_room_to_the_first),
        cmocka_unit_test(a_micromouse_maze_is_offered_from_its_corner_to_its_centre),
        cmocka_unit_test(a_format_that_is_not_read_is_named),
        cmocka_unit_test(the_bound_on_cells_covers_what_is_filled_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
