// Tiles, random ends, a least length of route, the caller's own memory, and the order of carving.
#include "tiled_worlds.h"

enum { ROUNDS = 1600 };

static int32_t count_of(const tm_maze *maze, tm_tile tile) {
    return (int32_t)tm_grid_count(&maze->grid, tile, tm_grid_size(&maze->grid));
}

static int32_t route_of(const tm_maze *maze) {
    return reference_cost(maze, false, 1);
}

static tm_recipe any_walls(tm_rng *rng) {
    tm_recipe recipe = {.generator = (tm_generator)between(rng, 0, TM_GENERATOR_COUNT - 1)};
    recipe.density = between(rng, 3, 10) * 100000;
    recipe.loops = between(rng, 0, 2) * 300000;
    recipe.random_ends = between(rng, 0, 3) == 0;
    return recipe;
}

static tm_recipe with_any_tiles(tm_recipe recipe, tm_rng *rng) {
    static const int32_t shares[] = {0, 30000, 100000, 500000};
    recipe.mud = shares[between(rng, 0, 3)];
    recipe.pits = shares[between(rng, 0, 3)];
    recipe.coins = shares[between(rng, 0, 3)];
    recipe.door = between(rng, 0, 1);
    return recipe;
}

static void check_every_safe_cell_is_reached(const tm_maze *maze) {
    size_t cells = tm_grid_size(&maze->grid);
    int32_t *costs = reference_costs(maze, false, 1);
    for (size_t i = 0; i < cells; i++) {
        bool safe = maze->grid.cells[i] != TM_WALL && maze->grid.cells[i] != TM_PIT;
        assert_int_equal(costs[i] != TM_NO_ROUTE || costs[cells + i] != TM_NO_ROUTE, safe);
    }
    free(costs);
}

// Spoils the maze: without its key there is no route, even with the pits filled in.
static void check_door_cannot_be_bypassed(tm_maze *maze) {
    assert_int_equal(count_of(maze, TM_KEY), 1);
    for (size_t i = 0; i < tm_grid_size(&maze->grid); i++) {
        uint8_t *tile = &maze->grid.cells[i];
        *tile = *tile == TM_KEY || *tile == TM_PIT ? TM_OPEN : *tile;
    }
    assert_int_equal(route_of(maze), TM_NO_ROUTE);
}

static void check_shares(const tm_maze *maze, const tm_recipe *recipe) {
    int64_t open = (int64_t)tm_grid_size(&maze->grid) - count_of(maze, TM_WALL);
    bool full = count_of(maze, TM_OPEN) == 2;
    int32_t pits = (int32_t)((open * recipe->pits + 500000) / 1000000);
    int32_t coins = (int32_t)((open * recipe->coins + 500000) / 1000000);
    int32_t mud = (int32_t)((open * recipe->mud + 500000) / 1000000);
    assert_in_range(count_of(maze, TM_PIT), 0, pits);
    assert_in_range(count_of(maze, TM_COIN), full ? 0 : coins, coins);
    assert_in_range(count_of(maze, TM_MUD), full ? 0 : mud, mud);
}

TEST(tiles_keep_the_walls_and_a_route_and_their_door_cannot_be_bypassed) {
    tm_rng rng = {1};
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        tm_maze maze = random_outline(&rng, 2, seed % 2 ? 6 : 20);
        tm_recipe walls = any_walls(&rng);
        tm_recipe recipe = with_any_tiles(walls, &rng);
        tm_maze plain = generated(maze, walls, seed);
        tm_generate_result result = tm_try_generate(&maze, &recipe, seed);
        if (result == TM_GENERATED) {
            for (size_t i = 0; i < tm_grid_size(&maze.grid); i++) {
                assert_int_equal(maze.grid.cells[i] != TM_WALL, plain.grid.cells[i]);
            }
            assert_int_equal(tm_grid_tile(&maze.grid, maze.start), TM_OPEN);
            assert_int_equal(tm_grid_tile(&maze.grid, maze.target), TM_OPEN);
            assert_int_not_equal(route_of(&maze), TM_NO_ROUTE);
            check_every_safe_cell_is_reached(&maze);
            check_shares(&maze, &recipe);
        } else {
            assert_int_equal(result, TM_GENERATE_NO_DOOR);
            assert_in_range(route_of(&plain), 1, 2);
            assert_null(maze.grid.cells);
        }
        if (result == TM_GENERATED && recipe.door) {
            check_door_cannot_be_bypassed(&maze);
        }
        tm_grid_free(&maze.grid);
        tm_grid_free(&plain.grid);
    }
}

TEST(a_roomy_maze_gets_all_its_pits_and_a_perfect_one_a_single_door) {
    for (tm_generator generator = TM_CLASSIC; generator <= TM_CAVES; generator++) {
        tm_recipe recipe = {generator, 560000, .pits = 200000, .door = true};
        tm_maze maze = generated(corner_to_corner(41, 41), recipe, 1);
        assert_int_equal(count_of(&maze, TM_PIT), (41 * 41 - count_of(&maze, TM_WALL) + 2) / 5);
        assert_in_range(count_of(&maze, TM_DOOR), 1, generator <= TM_DIVISION ? 1 : 4);
        tm_grid_free(&maze.grid);
    }
}

TEST(coins_lie_off_the_shortest_route_and_some_are_a_short_detour) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        tm_recipe walls = {(tm_generator)(seed % 2 ? TM_CLASSIC : TM_PRIM), .density = 560000};
        tm_recipe recipe = walls;
        recipe.coins = 40000;
        tm_maze plain = generated(corner_to_corner(19, 19), walls, seed);
        tm_maze maze = generated(corner_to_corner(19, 19), recipe, seed);
        int32_t *there = plain_distances(&plain.grid, plain.start);
        int32_t *onward = plain_distances(&plain.grid, plain.target);
        int32_t near = 0;
        for (size_t i = 0; i < tm_grid_size(&maze.grid); i++) {
            int32_t extra_moves = there[i] + onward[i] - onward[0];
            assert_true(maze.grid.cells[i] != TM_COIN || extra_moves > 0);
            near += maze.grid.cells[i] == TM_COIN && extra_moves >= 4 && extra_moves <= 10;
        }
        assert_true(2 * near >= count_of(&maze, TM_COIN));
        free(there);
        free(onward);
        tm_grid_free(&maze.grid);
        tm_grid_free(&plain.grid);
    }
}

TEST(random_ends_fall_evenly_and_give_the_maze_that_naming_them_does) {
    int starts[20] = {0};
    int targets[20] = {0};
    for (uint64_t seed = 0; seed < 2000; seed++) {
        tm_recipe recipe = {seed % TM_GENERATOR_COUNT, 560000, .random_ends = true};
        tm_maze maze = generated((tm_maze){.grid = {4, 5, NULL}}, recipe, seed);
        starts[tm_grid_index(&maze.grid, maze.start)]++;
        targets[tm_grid_index(&maze.grid, maze.target)]++;
        recipe.random_ends = false;
        tm_maze named = generated((tm_maze){{4, 5, NULL}, maze.start, maze.target}, recipe, seed);
        assert_memory_equal(named.grid.cells, maze.grid.cells, 20);
        tm_grid_free(&maze.grid);
        tm_grid_free(&named.grid);
    }
    assert_true(chi_squared(starts, 20) < 44 && chi_squared(targets, 20) < 44);
}

TEST(a_least_route_is_met_and_changes_no_maze_that_meets_it_already) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        tm_recipe recipe = {seed % TM_ROOMS, 560000, .random_ends = seed % 5 == 0};
        tm_maze first = generated(corner_to_corner(11, 11), recipe, seed);
        recipe.min_route = 24;
        tm_maze maze = generated(corner_to_corner(11, 11), recipe, seed);
        assert_true(route_of(&maze) >= 24);
        if (route_of(&first) >= 24) {
            assert_memory_equal(first.grid.cells, maze.grid.cells, 11 * 11);
            assert_true(tm_cell_equal(first.start, maze.start));
        }
        tm_grid_free(&maze.grid);
        tm_grid_free(&first.grid);
    }
}

TEST(each_refusal_has_its_reason) {
    tm_maze maze = corner_to_corner(8, 8);
    assert_int_equal(tm_try_generate(&maze, &(tm_recipe){.min_route = 60}, 1),
                     TM_GENERATE_TOO_SHORT);
    assert_int_equal(tm_generate_attempts(&maze.grid, &(tm_recipe){.min_route = 64}), 0);
    maze.target = (tm_cell){0, 1};
    assert_int_equal(tm_try_generate(&maze, &(tm_recipe){.door = true}, 1), TM_GENERATE_NO_DOOR);
    maze.target = maze.start;
    assert_int_equal(tm_try_generate(&maze, &(tm_recipe){0}, 1), TM_GENERATE_BAD_OUTLINE);
    assert_null(maze.grid.cells);
}

TEST(used_memory_of_the_stated_size_gives_the_same_maze) {
    tm_rng rng = {2};
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        tm_maze fresh = random_outline(&rng, 2, 24);
        tm_recipe recipe = seed % 2 ? any_walls(&rng) : with_any_tiles(any_walls(&rng), &rng);
        size_t cells = tm_grid_size(&fresh.grid);
        size_t bytes = tm_generate_memory(&fresh.grid, &recipe);
        tm_maze maze = fresh;
        maze.grid.cells = memset(malloc(cells), (int)seed, cells);
        void *scratch = memset(test_malloc(bytes), (int)seed, bytes); // guarded at both ends
        tm_generate_result result = tm_generate_into(&maze, &recipe, seed, scratch);
        assert_int_equal(result, tm_try_generate(&fresh, &recipe, seed));
        if (result == TM_GENERATED) {
            assert_memory_equal(maze.grid.cells, fresh.grid.cells, cells);
        }
        test_free(scratch);
        tm_grid_free(&maze.grid);
        tm_grid_free(&fresh.grid);
    }
}

TEST(a_carving_is_a_list_of_changes_that_ends_in_the_mazes_walls) {
    static tm_carving_step steps[4000];
    tm_rng rng = {3};
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        tm_maze maze = random_outline(&rng, 2, 20);
        tm_recipe recipe = any_walls(&rng);
        tm_maze plain = generated(maze, recipe, seed);
        tm_carving carving = {steps, .limit = seed % 9 ? COUNT(steps) : 1};
        assert_int_equal(tm_generate_carving(&maze, &recipe, seed, &carving), TM_GENERATED);
        assert_memory_equal(maze.grid.cells, plain.grid.cells, tm_grid_size(&maze.grid));
        assert_in_range(carving.count, carving.truncated ? carving.limit : 0, carving.limit);
        memset(maze.grid.cells, carving.starts_open, tm_grid_size(&maze.grid));
        for (size_t i = 0; i < carving.count; i++) {
            uint8_t *tile = &maze.grid.cells[tm_grid_index(&maze.grid, steps[i].cell)];
            assert_int_not_equal(*tile, steps[i].opens);
            *tile = steps[i].opens;
        }
        if (seed % 9) {
            assert_memory_equal(maze.grid.cells, plain.grid.cells, tm_grid_size(&maze.grid));
        }
        tm_grid_free(&maze.grid);
        tm_grid_free(&plain.grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_keep_the_walls_and_a_route_and_their_door_cannot_be_bypassed),
        cmocka_unit_test(a_roomy_maze_gets_all_its_pits_and_a_perfect_one_a_single_door),
        cmocka_unit_test(coins_lie_off_the_shortest_route_and_some_are_a_short_detour),
        cmocka_unit_test(random_ends_fall_evenly_and_give_the_maze_that_naming_them_does),
        cmocka_unit_test(a_least_route_is_met_and_changes_no_maze_that_meets_it_already),
        cmocka_unit_test(each_refusal_has_its_reason),
        cmocka_unit_test(used_memory_of_the_stated_size_gives_the_same_maze),
        cmocka_unit_test(a_carving_is_a_list_of_changes_that_ends_in_the_mazes_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
