#include "fixtures.h"

typedef struct {
    int32_t open;
    int32_t links; // pairs of open neighbours
    int32_t dead_ends;
    int32_t route;
} census;

// Also checks that the ends are open and that every open cell can be reached.
static census survey(tm_maze outline, tm_recipe recipe, uint64_t seed) {
    tm_maze maze = generated(outline, recipe, seed);
    assert_int_equal(tm_maze_check_ends(&maze), TM_ENDS_FINE);
    int32_t *distances = tm_distances(&maze.grid, maze.target);
    census found = {.route = distances[tm_grid_index(&maze.grid, maze.start)]};
    int32_t reached = 0;
    for (size_t i = 0; i < tm_grid_size(&maze.grid); i++) {
        int ways = maze.grid.cells[i] * tm_grid_open_neighbours(&maze.grid, cell_at(&maze.grid, i));
        found.open += maze.grid.cells[i];
        found.links += ways;
        found.dead_ends += ways == 1;
        reached += distances[i] != TM_NO_ROUTE;
    }
    found.links /= 2;
    assert_int_equal(reached, found.open);
    free(distances);
    tm_grid_free(&maze.grid);
    return found;
}

static void assert_tree(census found) {
    assert_int_equal(found.links, found.open - 1);
}

static void check_every_generator(tm_maze outline, uint64_t seed) {
    for (tm_generator generator = TM_BACKTRACKER; generator <= TM_DIVISION; generator++) {
        assert_tree(survey(outline, (tm_recipe){.generator = generator}, seed));
    }
    survey(outline, (tm_recipe){.generator = TM_ROOMS}, seed);
    survey(outline, (tm_recipe){.generator = TM_CAVES}, seed);
    census route_only = survey(outline, (tm_recipe){.generator = TM_CLASSIC}, seed);
    assert_int_equal(route_only.open, route_only.route + 1);
    tm_recipe braided = {.generator = (tm_generator)(seed % TM_GENERATOR_COUNT),
                         .density = 560000,
                         .loops = TM_WHOLE_SHARE};
    assert_int_equal(survey(outline, braided, seed).dead_ends, 0);
}

TEST(every_generator_works_for_all_ends_on_all_small_grids) {
    uint64_t seed = 0;
    for (int32_t size = 0; size < 6 * 6; size++) {
        tm_grid grid = {TM_MIN_SIDE + size / 6, TM_MIN_SIDE + size % 6, NULL};
        size_t cells = tm_grid_size(&grid);
        for (size_t pair = 0; pair < cells * cells; pair++) {
            tm_maze outline = {grid, cell_at(&grid, pair / cells), cell_at(&grid, pair % cells)};
            if (!tm_cell_equal(outline.start, outline.target)) {
                check_every_generator(outline, seed++);
            }
        }
    }
}

TEST(every_generator_works_on_larger_and_thinner_grids) {
    tm_rng rng = {1};
    for (uint64_t seed = 0; seed < 300; seed++) {
        check_every_generator(random_outline(&rng, 2, 70), seed);
    }
    for (int32_t side = 2; side <= 9; side++) {
        check_every_generator(corner_to_corner(side, TM_MAX_SIDE), (uint64_t)side);
        check_every_generator(corner_to_corner(TM_MAX_SIDE, side), (uint64_t)side);
    }
}

TEST(an_unusable_size_or_ends_are_refused) {
    tm_maze outlines[] = {corner_to_corner(1, 8),
                          corner_to_corner(8, 2049),
                          {{8, 8, NULL}, {3, 3}, {3, 3}},
                          {{8, 8, NULL}, {0, 0}, {8, 0}}};
    for (size_t i = 0; i < COUNT(outlines); i++) {
        assert_false(tm_generate(&outlines[i], &(tm_recipe){.generator = TM_WILSON}, 0));
        assert_null(outlines[i].grid.cells);
    }
}

static void check_density(tm_maze outline, int32_t percent, uint64_t seed) {
    census found =
        survey(outline, (tm_recipe){.generator = TM_CLASSIC, .density = percent * 10000}, seed);
    assert_int_equal(found.open, ((int64_t)tm_grid_size(&outline.grid) * percent + 50) / 100);
}

TEST(classic_meets_any_density_from_a_half_up_to_the_nearest_cell) {
    tm_rng rng = {2};
    for (uint64_t seed = 0; seed < 3000; seed++) {
        check_density(random_outline(&rng, 8, 20), 50 + (int32_t)seed % 51, seed);
        check_density(corner_to_corner(8, 8), 50, seed);
    }
    check_density(corner_to_corner(8, 2048), 50, 1);
    check_density(corner_to_corner(2048, 8), 90, 1);
    check_density(corner_to_corner(2048, 2048), 56, 1);
}

TEST(classic_opens_only_dead_ends_while_they_are_enough) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        assert_tree(survey(corner_to_corner(32, 32),
                           (tm_recipe){.generator = TM_CLASSIC, .density = 560000}, seed));
    }
}

TEST(classic_looks_for_a_route_of_eleven_moves_or_else_the_longest) {
    tm_recipe recipe = {.generator = TM_CLASSIC};
    for (uint64_t seed = 0; seed < 100; seed++) {
        assert_true(survey((tm_maze){{12, 12, NULL}, {4, 4}, {6, 6}}, recipe, seed).route >= 11);
        assert_int_equal(survey((tm_maze){{3, 3, NULL}, {0, 0}, {0, 2}}, recipe, seed).route, 6);
    }
}

TEST(a_classic_route_heads_for_the_treasure_about_two_times_in_three) {
    enum { SEEDS = 40, DISTANCE = 2 * 99 };
    int32_t moves = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        moves +=
            survey(corner_to_corner(100, 100), (tm_recipe){.generator = TM_CLASSIC}, seed).route;
    }
    int32_t nearer = (moves + SEEDS * DISTANCE) / 2;
    assert_in_range(100 * nearer / moves, 62, 72);
}

TEST(loops_opens_its_share_of_the_dead_ends) {
    for (tm_generator generator = TM_CLASSIC; generator <= TM_DIVISION; generator++) {
        tm_maze outline = corner_to_corner(60, 61);
        int32_t all =
            survey(outline, (tm_recipe){.generator = generator, .density = 560000}, 1).dead_ends;
        for (int32_t tenths = 1; tenths < 10; tenths++) {
            census found = survey(
                outline,
                (tm_recipe){.generator = generator, .density = 560000, .loops = tenths * 100000},
                1);
            int32_t wanted = (all * tenths + 5) / 10;
            assert_in_range(all - found.dead_ends, wanted, wanted + 3);
            assert_true(found.links >= found.open);
        }
    }
}

TEST(backtracker_has_longer_corridors_than_wilson) {
    census backtracker =
        survey(corner_to_corner(101, 101), (tm_recipe){.generator = TM_BACKTRACKER}, 1);
    census wilson = survey(corner_to_corner(101, 101), (tm_recipe){.generator = TM_WILSON}, 1);
    assert_true(2 * backtracker.dead_ends < wilson.dead_ends);
}

TEST(rooms_and_caves_have_both_open_ground_and_walls) {
    for (tm_generator generator = TM_ROOMS; generator <= TM_CAVES; generator++) {
        census found = survey(corner_to_corner(100, 100), (tm_recipe){.generator = generator}, 1);
        assert_in_range(found.open, 5000, 8000);
        assert_true(found.links > found.open * 4 / 3);
    }
}

static int solid_blocks(const tm_grid *grid) {
    int blocks = 0;
    for (int32_t row = 1; row < grid->rows; row++) {
        const uint8_t *upper = tm_grid_row(grid, row - 1);
        const uint8_t *lower = tm_grid_row(grid, row);
        for (int32_t col = 1; col < grid->cols; col++) {
            blocks += !(upper[col - 1] | upper[col] | lower[col - 1] | lower[col]);
        }
    }
    return blocks;
}

TEST(an_even_size_leaves_no_double_wall) {
    for (int32_t side = 4; side < 40; side += 2) {
        tm_maze maze =
            generated(corner_to_corner(side, side), (tm_recipe){.generator = TM_WILSON}, 1);
        assert_in_range(solid_blocks(&maze.grid), 0, 1);
        tm_grid_free(&maze.grid);
    }
}

// For a 5x5 grid, which has 12 passages.
static void check_uniform(tm_maze outline, size_t trees, double limit) {
    int by_passages[1 << 12] = {0};
    for (uint64_t seed = 0; seed < 200 * trees; seed++) {
        tm_maze maze = generated(outline, (tm_recipe){.generator = TM_WILSON}, seed);
        unsigned passages = 0;
        for (int i = 1; i < 25; i += 2) {
            passages = passages << 1 | maze.grid.cells[i];
        }
        by_passages[passages]++;
        tm_grid_free(&maze.grid);
    }
    size_t kinds = 0;
    for (size_t i = 0; i < COUNT(by_passages); i++) {
        by_passages[kinds] = by_passages[i];
        kinds += by_passages[i] > 0;
    }
    assert_int_equal(kinds, trees);
    assert_true(chi_squared(by_passages, kinds) < limit);
}

// Three rooms by three have 192 spanning trees, and 136 of them hold a given outer passage.
// A fair generator exceeds each limit about once in a thousand times.
TEST(wilson_makes_every_maze_equally_often) {
    check_uniform(corner_to_corner(5, 5), 192, 257);
    check_uniform((tm_maze){{5, 5, NULL}, {0, 0}, {1, 0}}, 136, 192);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_generator_works_for_all_ends_on_all_small_grids),
        cmocka_unit_test(every_generator_works_on_larger_and_thinner_grids),
        cmocka_unit_test(an_unusable_size_or_ends_are_refused),
        cmocka_unit_test(classic_meets_any_density_from_a_half_up_to_the_nearest_cell),
        cmocka_unit_test(classic_opens_only_dead_ends_while_they_are_enough),
        cmocka_unit_test(classic_looks_for_a_route_of_eleven_moves_or_else_the_longest),
        cmocka_unit_test(a_classic_route_heads_for_the_treasure_about_two_times_in_three),
        cmocka_unit_test(loops_opens_its_share_of_the_dead_ends),
        cmocka_unit_test(backtracker_has_longer_corridors_than_wilson),
        cmocka_unit_test(rooms_and_caves_have_both_open_ground_and_walls),
        cmocka_unit_test(an_even_size_leaves_no_double_wall),
        cmocka_unit_test(wilson_makes_every_maze_equally_often),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
