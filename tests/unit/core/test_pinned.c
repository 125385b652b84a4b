// Users keep seeds, so what a seed gives must never change. If a test here fails, fix the code.
#include "fixtures.h"

static const uint64_t largest_seed = (UINT64_C(1) << 53) - 1;

TEST(seed_1_gives_these_mazes) {
    static const char *const pictures[] = {
        [TM_CLASSIC] = "P.#....#\n"
                       "#..#.###\n"
                       ".#....##\n"
                       ".#.##..#\n"
                       "....##..\n"
                       ".#.####.\n"
                       ".#..#...\n"
                       "..#####G\n",
        [TM_BACKTRACKER] = "P#......\n"
                           ".#.##.#.\n"
                           ".#.#..#.\n"
                           ".#.##.##\n"
                           ".#..#...\n"
                           ".#.####.\n"
                           ".####.#.\n"
                           ".......G\n",
        [TM_WILSON] = "P#......\n"
                      ".#.#####\n"
                      "......#.\n"
                      "##.##.#.\n"
                      "...#....\n"
                      ".#.##.##\n"
                      ".#.##.#.\n"
                      ".#..#..G\n",
    };
    for (tm_generator generator = TM_CLASSIC; generator <= TM_WILSON; generator++) {
        tm_recipe recipe = {.generator = generator, .density = 560000};
        TreasureMaze game = game_on(generated(corner_to_corner(8, 8), recipe, 1));
        assert_game_picture(&game, false, pictures[generator]);
        tm_game_free(&game);
    }
}

// Covers 300 small mazes with all manner of ends, and a large one.
static uint32_t mazes_fingerprint(tm_recipe recipe) {
    tm_rng rng = {1};
    uint32_t print = 0;
    for (uint64_t i = 0; i <= 300; i++) {
        tm_maze outline = i ? random_outline(&rng, 2, i % 2 ? 9 : 40) : corner_to_corner(300, 501);
        tm_maze maze = generated(outline, recipe, i % 3 ? i : largest_seed - i);
        print = fingerprint(print, maze.grid.cells, tm_grid_size(&maze.grid));
        tm_grid_free(&maze.grid);
    }
    return print;
}

TEST(each_recipe_gives_the_mazes_that_it_always_has) {
    static const struct {
        tm_recipe recipe;
        uint32_t print;
    } cases[] = {
        {{.generator = TM_CLASSIC, .density = 560000}, 0x09c39ef8},
        {{.generator = TM_CLASSIC, .density = 800000}, 0xd16e9d5b},
        {{.generator = TM_CLASSIC, .density = 300000, .loops = 500000}, 0xe076e2ee},
        {{.generator = TM_BACKTRACKER}, 0x956db955},
        {{.generator = TM_BACKTRACKER, .loops = TM_WHOLE_SHARE}, 0xfc84c012},
        {{.generator = TM_WILSON}, 0x4e4546ed},
        {{.generator = TM_WILSON, .loops = 250000}, 0xc418ebe0},
        {{.generator = TM_PRIM}, 0x7f8fbb95},
        {{.generator = TM_KRUSKAL}, 0x18a038ff},
        {{.generator = TM_DIVISION}, 0x72a6bd38},
        {{.generator = TM_ROOMS}, 0x370ec2a4},
        {{.generator = TM_CAVES}, 0xb26dbf4a},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(mazes_fingerprint(cases[i].recipe), cases[i].print);
    }
}

TEST(tiles_and_random_ends_fall_where_they_always_have) {
    uint32_t print = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        tm_recipe recipe = {(tm_generator)(seed % 8),
                            560000,
                            .mud = 100000,
                            .pits = 50000,
                            .coins = 80000,
                            .door = true,
                            .random_ends = seed % 3 == 0,
                            .min_route = seed % 5 ? 0 : 28};
        tm_maze maze = generated(corner_to_corner(12, 15), recipe, seed);
        uint8_t ends[] = {(uint8_t)tm_grid_index(&maze.grid, maze.start),
                          (uint8_t)tm_grid_index(&maze.grid, maze.target)};
        print = fingerprint(print, maze.grid.cells, tm_grid_size(&maze.grid));
        print = fingerprint(print, ends, sizeof ends);
        tm_grid_free(&maze.grid);
    }
    assert_int_equal(print, 0xba119751);
}

// Covers 50 episodes from random starts.
static uint32_t agent_fingerprint(tm_difficulty difficulty, int32_t sight) {
    TreasureMaze game = race_on(original_maze(), difficulty, sight, largest_seed);
    uint32_t print = 0;
    for (int64_t episode = 0; episode < 50; episode++) {
        tm_game_begin_episode(&game, episode, tm_game_random_start(&game, episode));
        while (agent_can_move(&game)) {
            print = fingerprint(print, (uint8_t[]){(uint8_t)agent_move(&game)}, 1);
        }
    }
    tm_game_free(&game);
    return print;
}

TEST(the_agent_moves_as_it_always_has) {
    static const struct {
        uint32_t clear, fogged;
    } prints[] = {
        [TM_EASY] = {0x086c1038, 0xd22a0e5e},
        [TM_MEDIUM] = {0x42c5347c, 0x0bdd4e00},
        [TM_HARD] = {0x74d6db7a, 0xf2c275ba},
    };
    for (tm_difficulty difficulty = TM_EASY; difficulty <= TM_HARD; difficulty++) {
        assert_int_equal(agent_fingerprint(difficulty, TM_NO_FOG), prints[difficulty].clear);
        assert_int_equal(agent_fingerprint(difficulty, 1), prints[difficulty].fogged);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seed_1_gives_these_mazes),
        cmocka_unit_test(each_recipe_gives_the_mazes_that_it_always_has),
        cmocka_unit_test(tiles_and_random_ends_fall_where_they_always_have),
        cmocka_unit_test(the_agent_moves_as_it_always_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
