// Files as people save them: what surrounds the maze, line ends, encodings and size.
#include "test_read_support.h"

#include <stdio.h>

#define SMALL "S.#./#..G/..##"

// Every file in tests/mazes holds this maze.
#define CELLAR                                                                                     \
    "#####################/#S..#.......#.......#/###.#.#####.#.###.#.#/"                           \
    "#...#.....#...#...#.#/#.#######.#####.###.#/#.........#.....#..G#/#####################"

static const char *const files[] = {
    "array.c.txt",
    "array.java.txt",
    "blocks_doubled.txt",
    "decimal_commas.csv",
    "digits.txt",
    "docstring.py.txt",
    "emoji.txt",
    "empty_floors.tsv",
    "escaped_blocks.json",
    "frozen_lake.py.txt",
    "hash_dot.txt",
    "hash_space.txt",
    "mazebot_rows.json",
    "micromouse.txt",
    "numpy_characters.txt",
    "numpy_print.txt",
    "numpy_repr_wrapped.txt",
    "numpy_savetxt.txt",
    "pacman.lay",
    "pandas.csv",
    "printed_rows.txt",
    "quoted.csv",
    "readme.md",
    "spaced.txt",
    "thin_boxes.txt",
    "thin_narrow.txt",
    "thin_plus.txt",
    "tuples.py.txt",
    "terrain.map",
};

enum { FILE_ROOM = 8192 };

static void load(char text[FILE_ROOM], const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/mazes/%s", TESTS_DIR, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, FILE_ROOM - 1, file)] = '\0';
    assert_true(feof(file));
    fclose(file);
}

// Checks every file, with `head` before it and `line_end` in place of each line feed.
static void assert_files_read(const char *head, const char *line_end) {
    for (size_t i = 0; i < COUNT(files); i++) {
        char original[FILE_ROOM];
        load(original, files[i]);
        char text[2 * FILE_ROOM];
        int length = sprintf(text, "%s", head);
        for (const char *at = original; *at; at++) {
            length += *at == '\n' ? sprintf(text + length, "%s", line_end)
                                  : sprintf(text + length, "%c", *at);
        }
        bool unmarked = strstr(files[i], ".map") != NULL;
        tm_read_options options = unmarked ? WITH(.start = AT(1, 1), .target = AT(5, 19)) : PLAIN;
        options.legend[TM_ROLE_WALL][0] = strstr(files[i], "lake") ? 'H' : '\0';
        assert_reads_with(options, text, CELLAR);
    }
}

// Lines of `cols` times `cell`. The caller frees them.
static char *repeat(const char *cell, size_t rows, size_t cols) {
    size_t width = strlen(cell) * cols + 1;
    char *text = calloc(rows * width + 1, 1);
    assert_non_null(text);
    for (size_t i = 0, length = strlen(cell); i < rows * width; i++) {
        text[i] = (char)(i % width == width - 1 ? '\n' : cell[i % width % length]);
    }
    return text;
}

static void assert_too_big(const char *cell, size_t rows, size_t cols, const char *words) {
    char *text = repeat(cell, rows, cols);
    assert_refused(PLAIN, text, TM_READ_INVALID, words);
    free(text);
}

static void one_maze_reads_the_same_in_every_form(void **state) {
    (void)state;
    assert_files_read("", "\n");
}

static void line_ends_and_a_byte_order_mark_change_nothing(void **state) {
    (void)state;
    assert_files_read("\xEF\xBB\xBF", "\r\n");
    assert_files_read("", "\r");
}

static void blank_lines_and_trailing_spaces_change_nothing(void **state) {
    (void)state;
    assert_files_read("\n \n", "\n\n");
    assert_files_read("", "  \n");
    assert_files_read("", "\t\n");
}

static void a_title_changes_nothing(void **state) {
    (void)state;
    assert_reads("Report,,,,\n,,,,\n,0,1,2,3\n0,2,0,1,0\n1,1,0,0,3\n2,0,0,1,1\n,,,,", SMALL);
    static const char *const titles[] = {"My maze\n",
                                         "TEST\n",
                                         "Gate\n====\n\n",
                                         "Level 1 (7 x 21)\n",
                                         "# A maze\n#\n# by me, it's hard\n#\n",
                                         "// 2024-01-01\n",
                                         "迷路\n",
                                         "Caf\xE9\n",
                                         "### Maze ###\n",
                                         "Box\n---\n",
                                         "```\n"};
    for (size_t i = 0; i < COUNT(titles); i++) {
        assert_files_read(titles[i], "\n");
    }
}

static void a_title_as_wide_as_the_maze_is_still_a_title(void **state) {
    (void)state;
    assert_reads("Test\nS.#.\n#..G\n..##", SMALL);
    assert_reads("Maze\nS.#.\n#..G\n..##\nDone", SMALL);
    assert_reads("====\nS.#.\n#..G\n..##\n----", SMALL);
}

static void a_row_with_a_slip_in_it_is_not_a_title(void **state) {
    (void)state;
    assert_asks("#Sz.#\n#...#\n#.G.#", 1, 3, "'z'");
    assert_asks("#...#\n#S.G#\n##### <- the floor", 3, 16, "stands for");
    assert_invalid("###,###\n#S..G#\n######", 1, 7, "length is 7");
    assert_asks("######\n#S..G#\n\n##z###", 4, 3, "'z'");
    assert_asks("S.#.\nand another\n#..G", 3, 1, "second grid");
}

static void a_size_line_above_a_drawing_must_be_true(void **state) {
    (void)state;
    assert_reads("3 4\nS.#.\n#..G\n..##", SMALL);
    assert_reads("3 4\n.T..\n..T.\nTTES", ".#../..#./##GS");
    assert_reads("Cave\n4x3\nS.#.\n#..G\n..##", SMALL);
    assert_asks("4 4\nS.#.\n#..G\n..##", 1, 1, "is 3 by 4");
}

static void the_trappings_of_source_code_are_left_out(void **state) {
    (void)state;
    assert_reads("<html>\n<pre>\nS.#.\n#..G\n..##\n</pre>\n</html>", SMALL);
    assert_reads("String maze =\n  \"S.#.\\n\" +\n  \"#..G\\n\" +\n  \"..##\";", SMALL);
    assert_reads("['S.#.\\n', '#..G\\n', '..##']", SMALL);
    assert_reads("const maze = `S.#.\n#..G\n..##`;", SMALL);
    assert_reads("gym.make(\"Lake-v1\", desc=[\"SFHF\", \"HFFG\", \"FFHH\"])", "S.O./O..G/..OO");
    assert_reads("\tS.#.,\n    #..G,\n..##,", SMALL);
    assert_reads("S.#.\n#..G\n..##\npath: [(0, 0), (0, 1), (1, 1)]", SMALL);
}

static void a_note_that_places_an_end_is_not_passed_over_for_a_default(void **state) {
    (void)state;
    static const char *const notes[] = {
        "start: 1,1", "goal = (3, 4)", "goal = [1, 1]",           "# Exit at row 2, column 3",
        "END 2 3",    "// startX = 1", "my_target_cell = {2, 3}", "Entrance (x=1, y=0)"};
    static const char *const grids[] = {"1,0,1,1\n1,1,1,1\n0,1,0,1", "S.#.\n#...\n..#.",
                                        "[[1,0,1,1],\n[1,1,1,1],\n[0,1,0,1]]", "# ##\n#  #\n## #"};
    for (size_t i = 0; i < COUNT(notes) * COUNT(grids); i++) {
        const char *note = notes[i / COUNT(grids)];
        const char *grid = grids[i % COUNT(grids)];
        char text[128];
        snprintf(text, sizeof text, "%s\n%s", note, grid);
        assert_int_equal(assert_ambiguous(text, "start=ROW,COL and target=ROW,COL").line, 1);
        snprintf(text, sizeof text, "%s\n%s", grid, note);
        assert_int_equal(assert_ambiguous(text, "row,col or x,y").line, 4);
    }
    assert_ambiguous("1 0 1 # start: 0,2\n1 1 1\n0 0 1", "This note");
}

static void a_note_is_harmless_if_both_ends_are_known_or_it_places_neither(void **state) {
    (void)state;
    assert_reads("start: 1,1\nS.#.\n#..G\n..##", SMALL);
    assert_reads_with(WITH(.start = AT(0, 0), .target = AT(1, 3)),
                      "start = [0, 0]\n1 1 0 1\n0 1 1 1\n1 1 0 0\ngoal = [3, 1]", SMALL);
    assert_reads("Dead End 2\nEndless 3, 4\nLEGEND: 0 is unused\nStart top left\nsize 2, 2\n..\n#.",
                 "S./#G");
}

static void two_grids_are_not_read_as_one(void **state) {
    (void)state;
    assert_int_equal(assert_ambiguous("101\n111\n\n110\n011", "second grid").line, 4);
    assert_ambiguous("1,0,1\r\n1,1,1\r\n,,\r\n1,1,0\r\n0,1,1", "second grid");
    assert_ambiguous("..#\n\n#..\n\n\n.#.\n\n...", "second grid");
    assert_ambiguous("# one\n1 0 1\n1 1 1\n# two\n1 1 0\n0 1 0\n0 1 1", "second grid");
    assert_ambiguous("# ##\n#  #\n####\n \n####\n#  #\n#  #\n## #", "second grid");
    assert_asks("Maze 1\n101\n111\n\nMaze 2\n110\n011", 6, 1, "second grid");
    assert_asks("..#\n#..\nThe next\n.#.\n...", 4, 1, "second grid");
}

static void a_break_within_one_grid_changes_nothing(void **state) {
    (void)state;
    assert_reads("..#\n\n#..\n\n.#.\n\n...\n", "S.#/#../.#./..G");
    assert_reads_with(WITH(.first_line = 1, .last_line = 6), "..#\n#..\n\n.#.\n...\n#..",
                      "S.#/#../.#./.../#.G");
    assert_reads("S.#\n#..\n\n.#.\n..G", "S.#/#../.#./..G");
    assert_reads("4 3\n..#\n#..\n\n.#.\n...", "S.#/#../.#./..G");
    assert_reads("['..#',\n'#..',\n\n'.#.',\n'...']", "S.#/#../.#./..G");
    assert_asks("1,0,1\n1,1,1\n1,NA,1\n1,1,1\n0,0,1", 3, 3, "'NA'");
}

static void the_picture_of_any_small_game_reads_back(void **state) {
    (void)state;
    enum { ROWS = 2, COLS = 3, CELLS = ROWS * COLS };
    static const int place[CELLS] = {0, 1, 2, 4, 5, 6};
    for (int n = 0; n < CELLS * CELLS * CELLS << CELLS; n++) {
        int player = place[(n >> CELLS) % CELLS];
        int goal = place[(n >> CELLS) / CELLS % CELLS];
        int agent = place[(n >> CELLS) / CELLS / CELLS];
        char text[] = "...\n...\n";
        char picture[] = ".../...";
        for (int i = 0; i < CELLS; i++) {
            text[place[i]] = picture[place[i]] = ".#"[n >> i & 1];
        }
        text[agent] = 'A';
        picture[agent] = '.';
        text[goal] = picture[goal] = 'G';
        text[player] = 'P';
        picture[player] = 'S';
        if (player != goal) {
            assert_reads(text, picture);
        }
    }
}

static void a_file_on_one_line_gets_the_hint_about_curl(void **state) {
    (void)state;
    assert_invalid("S.#.#..G..##", 1, 1, "--data-binary");
    assert_invalid("1 0 1 11 1 1 1\n", 1, 1, "--data-binary");
    assert_too_big(".", 1, 100000, "--data-binary");
}

static void what_is_no_maze_is_refused_with_the_reason(void **state) {
    (void)state;
    assert_invalid("", 0, 0, "no rows");
    assert_invalid(" \r\n\n", 0, 0, "no rows");
    assert_invalid("Dear reader\nhello to you", 0, 0, "no rows");
    assert_invalid("Title\nS.G", 2, 1, "only one line");
    assert_invalid("S\n.\nG", 1, 1, "2 columns");
    assert_invalid("S.\r\n\r.\xFF\n.G", 3, 2, "U+FFFD");
}

static void utf16_is_refused_with_the_remedy(void **state) {
    (void)state;
    static const char text[] = "\xFF\xFES\0.\0\n\0.\0G\0";
    tm_reading reading;
    assert_int_equal(tm_read(&reading, text, sizeof text - 1, &PLAIN), TM_READ_INVALID);
    assert_non_null(strstr(reading.message, "UTF-8"));
}

static void a_bitmap_is_named_but_a_maze_may_begin_as_one_does(void **state) {
    (void)state;
    static const char bitmap[] = "BM6\0\0\0";
    tm_reading reading;
    assert_int_equal(tm_read(&reading, bitmap, sizeof bitmap - 1, &PLAIN), TM_READ_INVALID);
    assert_non_null(strstr(reading.message, "BMP"));
    assert_reads_with(WITH(.legend = {"M"}), "BMA\n...", "G#S/...");
}

static void the_largest_maze_is_read(void **state) {
    (void)state;
    char *text = repeat(".", TM_MAX_SIDE, TM_MAX_SIDE);
    tm_reading reading;
    assert_int_equal(read_text(&reading, text, PLAIN), TM_READ_OK);
    assert_true(tm_cell_equal(reading.maze.target, (tm_cell){TM_MAX_SIDE - 1, TM_MAX_SIDE - 1}));
    tm_grid_free(&reading.maze.grid);
    free(text);
}

static void a_longer_side_is_refused(void **state) {
    (void)state;
    assert_too_big(".", TM_MAX_SIDE + 1, 2, "more than 2048 rows");
    assert_too_big(".", 2, TM_MAX_SIDE + 1, "more than 2048 columns");
    assert_too_big("1,", 100000, 2, "more than 2048 rows");
    assert_too_big("1,", 2, 100000, "more than 2048 columns");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_maze_reads_the_same_in_every_form),
        cmocka_unit_test(line_ends_and_a_byte_order_mark_change_nothing),
        cmocka_unit_test(blank_lines_and_trailing_spaces_change_nothing),
        cmocka_unit_test(a_title_changes_nothing),
        cmocka_unit_test(a_title_as_wide_as_the_maze_is_still_a_title),
        cmocka_unit_test(a_row_with_a_slip_in_it_is_not_a_title),
        cmocka_unit_test(a_size_line_above_a_drawing_must_be_true),
        cmocka_unit_test(the_trappings_of_source_code_are_left_out),
        cmocka_unit_test(a_note_that_places_an_end_is_not_passed_over_for_a_default),
        cmocka_unit_test(a_note_is_harmless_if_both_ends_are_known_or_it_places_neither),
        cmocka_unit_test(two_grids_are_not_read_as_one),
        cmocka_unit_test(a_break_within_one_grid_changes_nothing),
        cmocka_unit_test(the_picture_of_any_small_game_reads_back),
        cmocka_unit_test(a_file_on_one_line_gets_the_hint_about_curl),
        cmocka_unit_test(what_is_no_maze_is_refused_with_the_reason),
        cmocka_unit_test(utf16_is_refused_with_the_remedy),
        cmocka_unit_test(a_bitmap_is_named_but_a_maze_may_begin_as_one_does),
        cmocka_unit_test(the_largest_maze_is_read),
        cmocka_unit_test(a_longer_side_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
