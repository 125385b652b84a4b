#include "fixtures.h"

TEST(a_grid_is_from_2_to_2048_cells_a_side) {
    static const struct {
        int32_t rows, cols;
        bool fits;
    } cases[] = {{2, 2, true},    {2048, 2048, true}, {1, 8, false},   {8, 1, false},
                 {-4, -4, false}, {2049, 8, false},   {8, 2049, false}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        tm_grid grid = {0};
        assert_int_equal(tm_grid_init(&grid, cases[i].rows, cases[i].cols), cases[i].fits);
        tm_grid_free(&grid);
        assert_null(grid.cells);
    }
}

TEST(valid_actions_stop_at_walls_and_never_wrap_round_an_edge) {
    static const struct {
        tm_cell cell;
        unsigned actions;
        int count;
    } cases[] = {
        {{0, 0}, 1 << TM_DOWN, 1},
        {{0, 7}, 1 << TM_LEFT | 1 << TM_DOWN, 2},
        {{2, 1}, 1 << TM_LEFT | 1 << TM_RIGHT | 1 << TM_DOWN, 3},
        {{7, 0}, 1 << TM_UP | 1 << TM_RIGHT, 2},
        {{3, 5}, 15, 4},
    };
    tm_maze maze = original_maze();
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(tm_grid_valid_actions(&maze.grid, cases[i].cell), cases[i].actions);
        assert_int_equal(tm_grid_open_neighbours(&maze.grid, cases[i].cell), cases[i].count);
    }
    tm_grid_free(&maze.grid);
}

TEST(the_first_fault_of_the_ends_is_named) {
    static const struct {
        tm_cell start, target;
        tm_ends_fault fault, fault_without_cells;
    } cases[] = {
        {{0, 0}, {7, 7}, TM_ENDS_FINE, TM_ENDS_FINE},
        {{-1, 0}, {8, 8}, TM_START_OUTSIDE, TM_START_OUTSIDE},
        {{0, 1}, {0, 8}, TM_TARGET_OUTSIDE, TM_TARGET_OUTSIDE},
        {{0, 1}, {1, 1}, TM_START_ON_WALL, TM_ENDS_FINE},
        {{0, 0}, {1, 1}, TM_TARGET_ON_WALL, TM_ENDS_FINE},
        {{2, 2}, {2, 2}, TM_ENDS_COINCIDE, TM_ENDS_COINCIDE},
    };
    tm_grid grid = original_maze().grid;
    for (size_t i = 0; i < COUNT(cases); i++) {
        tm_maze maze = {grid, cases[i].start, cases[i].target};
        assert_int_equal(tm_maze_check_ends(&maze), cases[i].fault);
        maze.grid.cells = NULL;
        assert_int_equal(tm_maze_check_ends(&maze), cases[i].fault_without_cells);
    }
    tm_grid_free(&grid);
}

TEST(free_cells_are_the_open_ones_other_than_the_treasure) {
    tm_maze maze = maze_from("S#.\nG.#\n");
    tm_cell cells[3];
    assert_int_equal(tm_maze_free_cells(&maze, NULL), 3);
    assert_int_equal(tm_maze_free_cells(&maze, cells), 3);
    assert_memory_equal(cells, ((tm_cell[]){{0, 0}, {0, 2}, {1, 1}}), sizeof cells);
    tm_grid_free(&maze.grid);
}

TEST(the_original_maze_is_as_it_always_was) {
    TreasureMaze game = game_on(original_maze());
    assert_game_picture(&game, false,
                        "P#......\n"
                        ".#...#..\n"
                        "....#.#.\n"
                        "...#....\n"
                        "..#.....\n"
                        "...#.###\n"
                        "...#....\n"
                        "....#..G\n");
    tm_game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_from_2_to_2048_cells_a_side),
        cmocka_unit_test(valid_actions_stop_at_walls_and_never_wrap_round_an_edge),
        cmocka_unit_test(the_first_fault_of_the_ends_is_named),
        cmocka_unit_test(free_cells_are_the_open_ones_other_than_the_treasure),
        cmocka_unit_test(the_original_maze_is_as_it_always_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
