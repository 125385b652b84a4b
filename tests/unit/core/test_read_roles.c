// What symbols stand for, and the questions that are asked where nothing settles it.
#include "test_read_support.h"

#include <stdio.h>

// Five rows that are read as SNAKE, with other symbols for wall, floor, start and goal.
#define SNAKE "#######/#S..#G#/###.#.#/#.....#/#######"

static const char *snake(const char *above, const char *symbols, const char *between) {
    static const char roles[] = "#.SG";
    static char text[512];
    int length = sprintf(text, "%s", above);
    for (const char *at = SNAKE; *at; at++) {
        length += *at == '/' ? sprintf(text + length, "\n")
                             : sprintf(text + length, "%c%s", symbols[strchr(roles, *at) - roles],
                                       between);
    }
    return text;
}

static void the_shape_shows_which_unknown_symbol_is_the_wall(void **state) {
    (void)state;
    static const char *const sets[] = {"* SG", "#-SG", "X_SG", "XOAB", "B.SG", "10SG",
                                       "01SG", "1023", "0123", "10RG", "1 SE", "[ SG",
                                       "#0ST", ". SG", "10me", "#0AZ"};
    for (size_t i = 0; i < COUNT(sets); i++) {
        assert_reads(snake("", sets[i], ""), SNAKE);
    }
    assert_reads(snake("", "0123", " "), SNAKE);
}

static void unknown_marks_are_offered_as_the_ends_either_way_round(void **state) {
    (void)state;
    assert_offers(snake("", "#.NC", ""), 0, SNAKE);
    assert_offers(snake("", "#.NC", ""), 1, "#######/#G..#S#/###.#.#/#.....#/#######");
    assert_offers(snake("", "1078", ","), 0, SNAKE);
    assert_offers(snake("", "#.55", ""), 0, SNAKE);
}

static void letters_that_look_like_the_ends_may_be_the_other_way_round(void **state) {
    (void)state;
    assert_offers(snake("", "mcDA", ""), 1, SNAKE); // départ and arrivée
    assert_offers(snake("", "10xY", " "), 0, SNAKE);
    assert_offers(snake("", "8132", " "), 0, SNAKE); // 2 and 3 go with 0 and 1 alone
}

static void a_lone_goal_letter_is_likelier_than_one_that_is_strewn_about(void **state) {
    (void)state;
    assert_offers("#######\n#SG G #\n#G## E#\n#######", 0, "#######/#S....#/#.##.G#/#######");
}

static void things_that_lie_along_the_route_are_not_a_drawn_one(void **state) {
    (void)state;
    assert_asks("#######\n#Sa1c2#\n#...#G#\n#######", 2, 4, "stands for");
}

static void a_question_lists_the_symbols_with_their_first_places(void **state) {
    (void)state;
    tm_reading reading = assert_ambiguous(snake("Title\n", "# NC", ""), "legend.start");
    assert_int_equal(reading.symbol_count, 4);
    assert_string_equal(reading.symbols[1].text, "space");
    assert_int_equal(reading.symbols[1].count, 9);
    assert_int_equal(reading.symbols[1].line, 3);
    assert_int_equal(reading.symbols[1].column, 3);
    assert_string_equal(reading.choices[0].label, "N for start, C for target");
}

static void a_legend_overrules_every_convention(void **state) {
    (void)state;
    assert_reads_with(WITH(.legend = {[TM_ROLE_WALL] = ".",
                                      [TM_ROLE_OPEN] = "#",
                                      [TM_ROLE_START] = "G",
                                      [TM_ROLE_TARGET] = "S"}),
                      snake("", ".#GS", ""), SNAKE);
    assert_reads_with(WITH(.legend = {[TM_ROLE_WALL] = "space"}), "S. \n .G", "S.#/#.G");
    assert_reads_with(WITH(.legend = {[TM_ROLE_WALL] = "-1,10"}), "S 0 -1\n10 0 G", "S.#/#.G");
    assert_reads_with(WITH(.legend = {[TM_ROLE_MUD] = "m",
                                      [TM_ROLE_PIT] = "p",
                                      [TM_ROLE_COIN] = "c",
                                      [TM_ROLE_KEY] = "k",
                                      [TM_ROLE_DOOR] = "d",
                                      [TM_ROLE_CHEST] = "💰"}),
                      "S.mpc\nkd💰#G", "S.~O$/KDC#G");
    assert_refused(WITH(.legend = {[TM_ROLE_WALL] = "x", [TM_ROLE_OPEN] = "x"}), "Sx\n.G",
                   TM_READ_INVALID, "both wall and open");
    assert_refused(WITH(.legend = {[TM_ROLE_KEY] = "k"}), "Skk\n..G", TM_READ_INVALID, "one key");
}

static void a_note_that_defines_symbols_is_obeyed(void **state) {
    (void)state;
    assert_reads(snake("# 1 = free, 0 = wall, 2 = goal, 3 = start\n", "0132", " "), SNAKE);
    assert_reads(snake("E: entrada\nS: salida\n", "#.ES", ""), SNAKE);
    assert_reads(snake("WALL = 7\nSTART = 5\nEND = 6\n", "7456", " "), SNAKE);
    assert_reads(snake("'.' are walls\n", ".#SG", ""), SNAKE);
    assert_reads("/* 1 is a wall */\n{{0, 1}, {0, 0}}", "S#/.G");
}

static void a_note_in_other_words_is_asked_about(void **state) {
    (void)state;
    assert_asks(snake("E = giris, S = cikis\n", "#.ES", ""), 1, 1, "not understood");
    assert_offers(snake("E = giris, S = cikis\n", "#.ES", ""), 1, SNAKE);
    assert_offers(snake("1 = 道\n", "0123", " "), 0, SNAKE);
    assert_offers("Начало: 0,1\nКонец: 2,0\n...\n.#.\n...", 0, ".S./.#./G..");
    assert_offers("Начало: 0,1\nКонец: 2,0\n...\n.#.\n...", 1, "..G/S#./...");
}

static void a_loose_note_is_asked_about_unless_it_agrees(void **state) {
    (void)state;
    static const char *const notes[] = {"S marks the exit, E the entrance\n",
                                        "entrada (E), saida (S)\n", "E\tentrada\nS\tsaída\n"};
    for (size_t i = 0; i < COUNT(notes); i++) {
        assert_offers(snake(notes[i], "#.ES", ""), 0, SNAKE);
    }
    assert_offers(snake("E - вход, S - выход\n", "#.ES", ""), 1, SNAKE);
    assert_asks("Walls are 1\n1011\n1111\n0101", 1, 1, "what '1' stands for");
    assert_ambiguous("1 (wall), 0 (free)\n1 0 1 1\n1 1 1 1\n0 1 0 1", "This note");
    assert_ambiguous("1是墙\n1 0 1 1\n1 1 1 1\n0 1 0 1", "This note");
    assert_ambiguous("用1表示墙\n1 0 1 1\n1 1 1 1\n0 1 0 1", "This note");
    assert_ambiguous("墙=1\n1 0 1 1\n1 1 1 1\n0 1 0 1", "This note");
    assert_reads("1. Easy maze\n1011\n1111\n0101", "S#../..../#.#G");
    assert_ambiguous("muur = 1\n1 0 1 1\n1 1 1 1\n0 1 0 1", "This note");
    assert_ambiguous(snake(". - стена\n", "#.SG", ""), "This note");
    assert_reads("steps = 0\nLevel: 1\n1011\n1111\n0101", "S#../..../#.#G");
    assert_reads("Walls are 0\n1011\n1111\n0101", "S#../..../#.#G");
    assert_reads("Maze 1, by me\n// 1st row\n1011\n1111\n0101", "S#../..../#.#G");
    assert_reads(snake("S marks the start\nFind a path from S to E\n", "#.SE", ""), SNAKE);
    assert_reads(snake("# wall   . open   G treasure   P player\n", "#.PG", ""), SNAKE);
    assert_reads(snake("A hard one\n", "#.AB", ""), SNAKE);
}

static void e_before_s_in_the_outer_wall_may_be_entrada_and_saida(void **state) {
    (void)state;
    static const char across[] = "#####\nE...#\n#.#.S\n#####";
    assert_asks(across, 2, 1, "the entrance");
    assert_offers(across, 0, "#####/G...#/#.#.S/#####");
    assert_offers(across, 1, "#####/S...#/#.#.G/#####");
    assert_offers("#E###\n#...#\n###S#", 1, "#S###/#...#/###G#");
    assert_reads("#####\nS...#\n#.#.E\n#####", "#####/S...#/#.#.G/#####");
    assert_offers("#####\nE...#\n###S#", 1, "#####/S...#/###G#");
    assert_reads("###E#\n#...#\n#S###", "###G#/#...#/#S###");
    assert_reads("#####\n#E..#\n#.#S#\n#####", "#####/#G..#/#.#S#/#####");
    assert_reads("S = start\n#E###\n#...#\n###S#", "#G###/#...#/###S#");
}

static void places_are_obeyed_if_only_one_way_of_counting_fits(void **state) {
    (void)state;
    assert_reads(snake("5 7\n1 1\n1 5\n", "#...", ""), SNAKE);
    assert_reads(snake("goal (6, 2)\nstart (2, 2)\n", "#...", ""), SNAKE);
}

static void places_that_may_not_be_the_ends_in_order_are_asked_about(void **state) {
    (void)state;
    static const char *const notes[] = {
        "key 1,1\ndoor 1,5\n",
        "цель 1 5\nстарт 1 1\n",
        "start: -1,-1\ngoal: 1,5\n",
        "start_row = 1\nend_row = 1\nstart_col = 1\nend_col = 5\n",
        "start row 3\nstart col 1\n",
        "start=(1,1), goal=(1,5), size=(5,7), seed=42\n",
        "5\n7\n1\n1\n1\n",
    };
    for (size_t i = 0; i < COUNT(notes); i++) {
        assert_ambiguous(snake(notes[i], "#...", ""), "may place an end");
    }
    assert_ambiguous("[[1,1,0,1],[0,1,1,1],[1,0,0,1]]\nsolve(maze, (1, 1), (0, 3))",
                     "may place an end");
}

static void digits_may_be_drawn_round_a_floor_of_spaces(void **state) {
    (void)state;
    assert_reads("1 11111\n1     1\n11111 1", "#S#####/#.....#/#####G#");
    assert_reads("  000\n0   0\n000  \n0000 ", "S.###/#...#/###../####G");
}

static void a_drawn_route_is_floor(void **state) {
    (void)state;
    assert_reads("#######\n#S**#E#\n###*#*#\n#  ***#\n#######", SNAKE);
    assert_reads("#######\n#SOO#.#\n###O#.#\n#OOO..#\n#O###.#\n#OOOOG#",
                 "#######/#S..#.#/###.#.#/#.....#/#.###.#/#....G#");
    assert_reads("#######\n#S>v#G#\n###v#^#\n#..>>^#\n#######", SNAKE);
    assert_reads("#######\n#+++#G#\n###+#+#\n#xx+++#\n#######", SNAKE);
}

static void tiles_read_as_this_project_writes_them(void **state) {
    (void)state;
    assert_reads("S.~O$\nKDC#G", "S.~O$/KDC#G");
    assert_reads("P.~OA\nKDC#G", "S.~O./KDC#G");
    assert_reads("....\nSOOG", "..../SOOG");
    assert_reads("~~~\nS.G\n#.#", "~~~/S.G/#.#");
    assert_reads_with(WITH(.legend = {[TM_ROLE_MUD] = "-"}), "S.G\n#.#\n---", "S.G/#.#/~~~");
    assert_reads("OOOOO\nOS.GO\nOOOOO", "#####/#S.G#/#####");
    assert_reads("SFFF\nFHFH\nHFFG", "S.../.O.O/O..G");
}

static void more_goals_than_there_may_be_chests_are_coins(void **state) {
    (void)state;
    assert_reads("%P..........%\n% ..........%", "#SG$$$$$$$$$#/#.$$$$$$$$$$#");
}

static void a_frame_gives_an_unmarked_maze_its_ends(void **state) {
    (void)state;
    assert_reads("10111\n10001\n11101\n10001\n10111", "#S###/#...#/###.#/#...#/#G###");
    assert_reads("#####\n#...#\n#.#.#\n#####", "#####/#S..#/#.#G#/#####");
    assert_offers("#####\n##..#\n#.#.#\n#####", 0, "#####/##S.#/#.#G#/#####");
}

static void a_row_of_unknown_symbols_is_never_a_title(void **state) {
    (void)state;
    assert_offers("zz.z\nS..#\n.#.G", 0, "##.#/S..#/.#.G");
    assert_offers("S..#\n.#.G\nvvvv", 1, "S..#/.#.G/....");
}

static void an_edge_row_of_nothing_but_marks_is_kept(void **state) {
    (void)state;
    assert_reads("  B\n ##\n#A #", "..G./.##./#S.#");
    assert_reads("# Level 3\n\n.TS.\n.TGT", ".#S./.#G#");
    assert_offers("O\n# ###\n#   #\n### G", 0, "S..../#.###/#...#/###.G");
    assert_reads("x..\ngs.", "#../GS.");
}

static void a_maze_with_no_route_is_not_turned_inside_out(void **state) {
    (void)state;
    assert_reads("11111\n12131\n10101\n10101\n11111", "#####/#S#G#/#.#.#/#.#.#/#####");
    assert_ambiguous("21130\n00100\n00100\n00100\n00100", "wall=1");
}

static void each_of_two_grids_can_be_chosen(void **state) {
    (void)state;
    assert_offers("S.\n#G\n\nG#.\n..S", 0, "S./#G");
    assert_offers("S.\n#G\n\nG#.\n..S", 1, "G#./..S");
    assert_offers("a = ['S.', '#G']\nb = ['G#', '.S']", 1, "G#/.S");
}

static void the_lines_that_were_not_used_are_listed(void **state) {
    (void)state;
    tm_reading reading = assert_reads("Cave\n\n2 3\nS.#\n#.G\nby me\n", "S.#/#.G");
    assert_int_equal(reading.ignored_count, 2);
    assert_int_equal(reading.ignored[0], 1);
    assert_int_equal(reading.ignored[1], 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shape_shows_which_unknown_symbol_is_the_wall),
        cmocka_unit_test(unknown_marks_are_offered_as_the_ends_either_way_round),
        cmocka_unit_test(letters_that_look_like_the_ends_may_be_the_other_way_round),
        cmocka_unit_test(a_lone_goal_letter_is_likelier_than_one_that_is_strewn_about),
        cmocka_unit_test(things_that_lie_along_the_route_are_not_a_drawn_one),
        cmocka_unit_test(a_question_lists_the_symbols_with_their_first_places),
        cmocka_unit_test(a_legend_overrules_every_convention),
        cmocka_unit_test(a_note_that_defines_symbols_is_obeyed),
        cmocka_unit_test(a_note_in_other_words_is_asked_about),
        cmocka_unit_test(a_loose_note_is_asked_about_unless_it_agrees),
        cmocka_unit_test(e_before_s_in_the_outer_wall_may_be_entrada_and_saida),
        cmocka_unit_test(places_are_obeyed_if_only_one_way_of_counting_fits),
        cmocka_unit_test(places_that_may_not_be_the_ends_in_order_are_asked_about),
        cmocka_unit_test(digits_may_be_drawn_round_a_floor_of_spaces),
        cmocka_unit_test(a_drawn_route_is_floor),
        cmocka_unit_test(tiles_read_as_this_project_writes_them),
        cmocka_unit_test(more_goals_than_there_may_be_chests_are_coins),
        cmocka_unit_test(a_frame_gives_an_unmarked_maze_its_ends),
        cmocka_unit_test(a_row_of_unknown_symbols_is_never_a_title),
        cmocka_unit_test(an_edge_row_of_nothing_but_marks_is_kept),
        cmocka_unit_test(a_maze_with_no_route_is_not_turned_inside_out),
        cmocka_unit_test(each_of_two_grids_can_be_chosen),
        cmocka_unit_test(the_lines_that_were_not_used_are_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
