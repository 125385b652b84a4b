// Character grids, MovingAI maps and thin walls.
#include "test_read_support.h"

#include <stdio.h>

static void each_wall_symbol_is_read_and_named(void **state) {
    (void)state;
    static const char *const walls[] = {"#", "%", "@", "X", "T", "H", "W", "█", "▓", "▒", "■", "⬛"};
    for (size_t i = 0; i < COUNT(walls); i++) {
        char text[32];
        snprintf(text, sizeof text, "S%s.\n..G\n%s..", walls[i], walls[i]);
        tm_reading reading = assert_reads(text, "S#./..G/#..");
        assert_string_equal(reading.format, "characters");
        assert_string_equal(reading.wall, walls[i]);
    }
}

static void any_start_goes_with_any_goal_on_either_floor(void **state) {
    (void)state;
    for (const char *start = "SAPsap"; *start; start++) {
        for (const char *goal = "GEBFXgebfx"; *goal; goal++) {
            char text[32];
            snprintf(text, sizeof text, "#%c#\n..%c\n#.#", *start, *goal);
            assert_reads(text, "#S#/..G/#.#");
            snprintf(text, sizeof text, "#%c#\n  %c\n# #", *start, *goal);
            assert_reads(text, "#S#/..G/#.#");
        }
    }
}

static void a_symbol_takes_its_meaning_from_the_rest_of_the_file(void **state) {
    (void)state;
    assert_reads("SFF\nFGF", "S../.G.");
    assert_reads("SFH\nFFF", "S.O/..G");
    assert_reads("#SF\nFE#", "#S./.G#");
    assert_reads("S.F\n...", "S.G/...");
    assert_reads("XAXB\nX   ", "#S#G/#...");
    assert_reads("TSET\nT..T", "#SG#/#..#");
    assert_reads("%%%%%%\n%GP .%\n%%%%%%", "######/#.S.G#/######");
    assert_reads("%%%%%%\n%.P.G%\n%%%%%%", "######/#.S.G#/######");
    assert_reads("%%%%%%\n%1Po.%\n%%%%%%", "######/#.S.G#/######");
    assert_reads("S@T\n..G", "S##/..G");
}

static void symbols_that_do_not_belong_together_are_asked_about(void **state) {
    (void)state;
    assert_asks("#S#\n#@#\n#G#", 2, 2, "'@' stands for");
    assert_asks("S.E\n.#G", 1, 3, "'E' stands for");
    assert_asks("S.X\n##G", 1, 3, "'X' stands for");
    assert_asks("S..\n.SG", 2, 2, "second start");
    assert_asks("█S█\n█é█\n█G█", 2, 2, "'é'");
    assert_invalid("P.???\n..???\n????G", 1, 3, "fog");

    assert_ambiguous("S.X\n...", "'X' stands for");
}

static void two_goal_letters_and_no_start_may_be_entrance_and_exit(void **state) {
    (void)state;
    assert_offers("#####\n#E X#\n#####", 0, "#####/#S.G#/#####");
    assert_offers("+-+-+\n|B G|\n+-+-+", 0, "#####/#S.G#/#####");
}

static void the_nearest_goal_is_the_target_and_the_others_are_chests(void **state) {
    (void)state;
    assert_reads("G#S..G\n.#.###\n...###", "C#S..G/.#.###/...###");
    assert_reads("G#S\n##.\n.G.", "C#S/##./.G.");
    assert_reads("G#S\nG##", "G#S/C##");
    assert_reads_with(WITH(.start = AT(0, 0)), "G.S\n.#.\nG#G", "S../.#./G#C");
}

static void given_ends_overrule_the_markers(void **state) {
    (void)state;
    assert_reads_with(WITH(.start = AT(1, 0), .target = AT(0, 1)), "S.S\n.GG", ".G./S..");
}

static void ends_that_cannot_be_used_are_reported_with_the_size(void **state) {
    (void)state;
    tm_reading reading =
        assert_refused(WITH(.wall = TM_WALL_USUALLY_0), "#..\n...", TM_READ_BAD_ENDS, "start=");
    assert_int_equal(reading.ends, TM_START_ON_WALL);
    assert_int_equal(reading.maze.grid.rows, 2);
    assert_int_equal(reading.maze.grid.cols, 3);
    reading = assert_refused(WITH(.target = AT(2, 0)), "11\n11", TM_READ_BAD_ENDS, "open cells");
    assert_int_equal(reading.ends, TM_TARGET_OUTSIDE);
    assert_int_equal(reading.maze.target.row, 2);
    reading = assert_refused(WITH(.start = AT(-1, 0)), "SG\nG.", TM_READ_BAD_ENDS, "open cells");
    assert_int_equal(reading.ends, TM_START_OUTSIDE);
    assert_int_equal(assert_refused(PLAIN, "..\n.S", TM_READ_BAD_ENDS, "different").ends,
                     TM_ENDS_COINCIDE);
}

static void gaps_in_the_frame_serve_as_unmarked_ends(void **state) {
    (void)state;
    assert_reads("# ##\n#  #\n## #", "#S##/#..#/##G#");
    assert_reads("####\n#S\n####", "####/#S.G/####");
    assert_reads("#G##\n#..#\n##.#", "#G##/#..#/##S#");
    assert_reads_with(WITH(.start = AT(2, 2)), "# ##\n#  #\n## #", "#G##/#..#/##S#");
    assert_offers("# ##\n   #\n## #", 0, "#S##/...#/##G#");
}

static void rows_that_lost_their_trailing_spaces_are_filled_out(void **state) {
    (void)state;
    assert_reads("A  #\n##\n# #B\n#", "S..#/##../#.#G/#...");
    assert_reads("A# #\n    \n##B#", "S#.#/..../##G#");
    assert_reads("A# #\n  \n##B#", "S#.#/##G#");
    assert_offers("A# #\n#  #\n\n##B#", 0, "S#.#/#..#/..../##G#");
}

static void a_row_of_the_wrong_length_is_never_passed_over(void **state) {
    (void)state;
    assert_invalid("S..#\n#.#\n#..G", 2, 4, "length is 3, but another's is 4");
    assert_asks("#####\n#S  #\n# ##\n#  G#\n#####", 3, 5, "length is 4");
    assert_asks("#####\n#S  #\n# ## #\n#  G#\n#####", 3, 6, "length is 6");
    assert_asks("  #####\n  #S  #\n # ###\n  #  G#\n  #####", 3, 7, "length is 5");
    assert_invalid("SG\nFFF\nFHF", 1, 3, "length is 2");
}

// Reads the text with each separator in place of its commas.
static void assert_table_reads(const char *text, const char *expected) {
    for (const char *separator = ",;\t"; *separator; separator++) {
        char table[128] = "";
        for (size_t i = 0; text[i]; i++) {
            table[i] = (char)(text[i] == ',' ? *separator : text[i]);
        }
        assert_reads(table, expected);
    }
}

static void where_empty_fields_are_floor_every_field_is_a_cell(void **state) {
    (void)state;
    assert_table_reads("S,X,\r\n,,\r\nX,X,G\r\n", "S#./.../##G");
    assert_table_reads("S,X,G\n,X,\n,,\n", "S#G/.#./...");
    assert_table_reads("S,,\nX,X,\nG,,\n", "S../##./G..");
    assert_table_reads(",,\n\n,,\n\n,S,X\n\n,X,G\n \n,,\n\n,,", ".../.../.S#/.#G/.../...");
    assert_table_reads("My maze,,\n\"S\",,\n\"X\",\"X\",\"\"\n,\"G\",", "S../##./.G.");
    assert_table_reads(",0,1,2\n0,S,X,G\n1,,X,\n2,,,", "S#G/.#./...");
    assert_table_reads("S,,.,X,G\n.,X,X,X,\n,,,,", "S..#G/.###./.....");
    assert_table_reads("S,X,G\n,X\n,,\nX", "S#G/.#./.../#..");
    assert_reads_with(WITH(.rows_only = true), "S,,\nX,X,\nG,,", "S../##./G..");
}

static void every_small_spreadsheet_reads_back(void **state) {
    (void)state;
    enum { SIDE = 3, CELLS = SIDE * SIDE };
    for (int n = 0; n < CELLS * CELLS << CELLS; n += 7) {
        int start = (n >> CELLS) % CELLS;
        int goal = (n >> CELLS) / CELLS;
        char text[32] = "";
        char picture[] = ".../.../...";
        for (int i = 0, length = 0; i < CELLS; i++) {
            int kind = i == start ? 2 : n >> i & 1;
            kind = i == goal ? 3 : kind;
            picture[i + i / SIDE] = ".#SG"[kind];
            text[length] = ".#SG"[kind];
            length += kind > 0;
            text[length++] = ",,\n"[i % SIDE];
        }
        if (start != goal) {
            assert_table_reads(text, picture);
        }
    }
}

static void empty_fields_round_a_marked_floor_or_an_outer_wall_are_a_margin(void **state) {
    (void)state;
    assert_table_reads(",,,,\n,S,.,X,\n,X,.,G,\n,,,,\n,,,,", "S.#/#.G");
    assert_table_reads("S,F,H,\nH,F,G,\n,,,", "S.O/O.G");
    assert_table_reads("Cave,,,,\n,,,,\n,X,X,X,X\n,X,S,G,X\n,X,X,X,X\n,,,,", "####/#SG#/####");
    assert_table_reads("X,X,X,\n,,,\nX,X,X,", "###/S.G/###");
    assert_reads("S #,\n# G,", "S.#/#.G");
}

static void empty_fields_that_could_be_floor_or_padding_are_ambiguous(void **state) {
    (void)state;
    assert_int_equal(assert_ambiguous("S,,\nX,X\nG,,", "floor or padding").line, 2);
    assert_int_equal(assert_ambiguous("S,X,G\n,X,\n,", "floor or padding").line, 3);
    assert_int_equal(assert_ambiguous("My maze,,\n,,\nS,X,G\n,X,", "other text").line, 2);
    assert_int_equal(assert_ambiguous("S,X,G\n,X,\n,,\nby me,,", "other text").line, 3);
    assert_ambiguous("X,X,X,\nX,S,,\nX,X,X,\nX,G,,\nX,X,X,", "a margin");
}

static void cells_that_are_spaced_or_doubled_are_narrowed(void **state) {
    (void)state;
    assert_reads("S . #\n# . G", "S.#/#.G");
    assert_reads("# # # #\n# S   E\n# # # #", "####/#S.G/####");
    assert_reads("S  .  #\n. #  .\n#  . G", "S.#/.#./#.G");
    assert_reads("F G\nS H", ".G/SO");
    assert_reads("S   .   #\n#   .   G", "S.#/#.G");
    assert_invalid("S . #\n#. . \n# . G", 2, 1, "out of line");
    assert_invalid("S. #\n# . .\n# . G", 1, 1, "out of line");
    assert_reads("██SS██\n██  GG", "#S#/#.G");
    assert_reads("##  ####\n##    ##\n####  ##", "#S##/#..#/##G#");
    assert_asks("S . #\n# S G", 2, 3, "second start");
}

static void pairs_that_come_about_by_chance_are_left_alone(void **state) {
    (void)state;
    assert_reads("S #\n# #\n# G", "S.#/#.#/#.G");
    assert_reads("S     G\n#     #\n# # # #", "S.....G/#.....#/#.#.#.#");
    assert_reads("S   ##\n##   G", "S...##/##...G");
    assert_reads("..##..\n##....\n##....\n##....", "S.##../##..../##..../##...G");
}

static void bare_rows_keep_their_spaces_and_have_no_title(void **state) {
    (void)state;
    tm_read_options rows = {.rows_only = true};
    assert_reads_with(rows, " A \n   \n B ", ".S./.../.G.");
    assert_reads_with(rows, "1011\n1111\n0101", "S#../..../#.#G");
    assert_int_equal(assert_refused(rows, "Maze\nS..#\n#..G", TM_READ_AMBIGUOUS, "stands for").line,
                     1);
    assert_int_equal(assert_refused(rows, "S #\n\n# G", TM_READ_INVALID, "length is 0").line, 2);
    assert_int_equal(assert_refused(rows, "S #\n# \n# G", TM_READ_INVALID, "length is 2").line, 2);
    assert_refused(rows, "\n\n", TM_READ_INVALID, "2 columns");
    assert_reads_with(rows, "1,0,1,1,\n1,1,1,1,\n0,1,0,1,", "S#../..../#.#G");
    assert_refused(rows, "S.G", TM_READ_INVALID, "only one line");
    assert_refused(rows, "", TM_READ_INVALID, "no rows");
}

static void letters_in_a_movingai_map_are_terrain(void **state) {
    (void)state;
    tm_reading reading =
        assert_reads("type octile\nheight 2\nwidth 5\nmap\n.SG@O\nTW...\nThe end", "S..##/##..G");
    assert_string_equal(reading.format, "movingai");
    assert_string_equal(reading.wall, "@OTW");
}

static void a_movingai_map_must_match_its_header(void **state) {
    (void)state;
    assert_invalid("type octile\nheight 3\nwidth 2\nmap\n..\n..", 1, 1, "2 rows of 2");
    assert_invalid("type octile\nheight 3\nwidth 2\nmap\n...\n...", 1, 1, "2 rows of 3");
    assert_asks("type octile\nheight 2\nwidth 2\nmap\n..\nz.", 6, 1, "'z' stands for");
}

static void thin_walls_become_blocks(void **state) {
    (void)state;
    tm_reading reading = assert_reads("+--+--+\n|G |S |\n+  +  +\n|     |\n+--+--+",
                                      "#####/#G#S#/#.#.#/#...#/#####");
    assert_string_equal(reading.format, "thin_walls");
    assert_string_equal(reading.wall, "+-|");
    assert_reads("+---+---+\n|       |\n| G   S |\n+---+---+", "#####/#G.S#/#####");
    assert_reads("1 2\n+-+-+\n|G S|\n+-+-+", "#####/#G.S#/#####");
}

static void unmarked_thin_walls_run_between_their_gaps_or_else_their_corner_rooms(void **state) {
    (void)state;
    assert_reads("+  +--+\n|\n+--+--+", "#S###/#...G/#####");
    assert_reads("  +--+--+\n        |\n  +--+  +", "#####/S...#/###G#");
    assert_reads("o---o---o\n|       |\no---o---o", "#####/#S.G#/#####");
}

static void a_crooked_or_unfinished_thin_drawing_is_refused(void **state) {
    (void)state;
    assert_asks("+--+--+\n|   | |\n+--+--+", 2, 5, "out of line");
    assert_asks("+--+--+\n|     |\n+  +  +\n|     |", 4, 1, "lines of posts");
    assert_asks("+--+\n|SG|\n+--+", 2, 3, "shares its cell");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_wall_symbol_is_read_and_named),
        cmocka_unit_test(any_start_goes_with_any_goal_on_either_floor),
        cmocka_unit_test(a_symbol_takes_its_meaning_from_the_rest_of_the_file),
        cmocka_unit_test(symbols_that_do_not_belong_together_are_asked_about),
        cmocka_unit_test(two_goal_letters_and_no_start_may_be_entrance_and_exit),
        cmocka_unit_test(the_nearest_goal_is_the_target_and_the_others_are_chests),
        cmocka_unit_test(given_ends_overrule_the_markers),
        cmocka_unit_test(ends_that_cannot_be_used_are_reported_with_the_size),
        cmocka_unit_test(gaps_in_the_frame_serve_as_unmarked_ends),
        cmocka_unit_test(rows_that_lost_their_trailing_spaces_are_filled_out),
        cmocka_unit_test(a_row_of_the_wrong_length_is_never_passed_over),
        cmocka_unit_test(where_empty_fields_are_floor_every_field_is_a_cell),
        cmocka_unit_test(every_small_spreadsheet_reads_back),
        cmocka_unit_test(empty_fields_round_a_marked_floor_or_an_outer_wall_are_a_margin),
        cmocka_unit_test(empty_fields_that_could_be_floor_or_padding_are_ambiguous),
        cmocka_unit_test(cells_that_are_spaced_or_doubled_are_narrowed),
        cmocka_unit_test(pairs_that_come_about_by_chance_are_left_alone),
        cmocka_unit_test(bare_rows_keep_their_spaces_and_have_no_title),
        cmocka_unit_test(letters_in_a_movingai_map_are_terrain),
        cmocka_unit_test(a_movingai_map_must_match_its_header),
        cmocka_unit_test(thin_walls_become_blocks),
        cmocka_unit_test(unmarked_thin_walls_run_between_their_gaps_or_else_their_corner_rooms),
        cmocka_unit_test(a_crooked_or_unfinished_thin_drawing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
