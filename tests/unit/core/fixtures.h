// Mazes, games and plain reference answers for the core's tests.
#ifndef TESTS_CORE_FIXTURES_H
#define TESTS_CORE_FIXTURES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <treasure_maze/agent.h>
#include <treasure_maze/draw.h>
#include <treasure_maze/fog.h>
#include <treasure_maze/generate.h>

#include "../../../core/rng.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TEST(name) static void name(void **state __attribute__((unused)))
#define assert_cell(cell, ...) assert_true(tm_cell_equal(cell, (tm_cell){__VA_ARGS__}))

#define ORIGINAL_ROUTE "DDRRUURRRRRDDDLLLDDDRRRD"

static const char action_letters[] = "LURD";

static inline int32_t between(tm_rng *rng, int32_t least, int32_t most) {
    return least + (int32_t)tm_rng_below(rng, (uint32_t)(most - least + 1));
}

static inline tm_action any_action(tm_rng *rng) {
    return (tm_action)tm_rng_below(rng, TM_ACTION_COUNT);
}

static inline tm_cell cell_at(const tm_grid *grid, size_t index) {
    return (tm_cell){(int32_t)index / grid->cols, (int32_t)index % grid->cols};
}

// Rows end in newlines. `#` is a wall, `S` the start and `G` the treasure.
static inline tm_maze maze_from(const char *picture) {
    tm_maze maze = {0};
    size_t cols = strcspn(picture, "\n");
    assert_true(tm_grid_init(&maze.grid, (int32_t)(strlen(picture) / (cols + 1)), (int32_t)cols));
    for (size_t i = 0; i < tm_grid_size(&maze.grid); i++) {
        tm_cell cell = cell_at(&maze.grid, i);
        char symbol = picture[i + (size_t)cell.row];
        maze.grid.cells[i] = symbol != '#';
        maze.start = symbol == 'S' ? cell : maze.start;
        maze.target = symbol == 'G' ? cell : maze.target;
    }
    return maze;
}

static inline tm_maze original_maze(void) {
    tm_maze maze;
    assert_true(tm_maze_original(&maze));
    return maze;
}

static inline tm_maze corner_to_corner(int32_t rows, int32_t cols) {
    return (tm_maze){{rows, cols, NULL}, {0, 0}, {rows - 1, cols - 1}};
}

// A size and two ends, with no cells yet.
static inline tm_maze random_outline(tm_rng *rng, int32_t least_side, int32_t most_side) {
    tm_maze maze = {0};
    maze.grid.rows = between(rng, least_side, most_side);
    maze.grid.cols = between(rng, least_side, most_side);
    int32_t cells = maze.grid.rows * maze.grid.cols;
    int32_t start = between(rng, 0, cells - 1);
    maze.start = cell_at(&maze.grid, (size_t)start);
    maze.target = cell_at(&maze.grid, (size_t)((start + between(rng, 1, cells - 1)) % cells));
    return maze;
}

static inline tm_maze generated(tm_maze outline, tm_recipe recipe, uint64_t seed) {
    assert_true(tm_generate(&outline, &recipe, seed));
    return outline;
}

// Half are generated, and half are scattered walls, which often leave no route.
static inline tm_maze random_maze(tm_rng *rng, int32_t most_side) {
    tm_maze maze = random_outline(rng, TM_MIN_SIDE, most_side);
    if (between(rng, 0, 1)) {
        tm_recipe recipe = {.generator = (tm_generator)between(rng, TM_CLASSIC, TM_WILSON),
                            .density = 560000};
        recipe.loops = between(rng, 0, 2) * 200000;
        return generated(maze, recipe, tm_rng_next(rng));
    }
    assert_true(tm_grid_init(&maze.grid, maze.grid.rows, maze.grid.cols));
    int32_t open_percent = between(rng, 50, 90);
    for (size_t i = 0; i < tm_grid_size(&maze.grid); i++) {
        maze.grid.cells[i] = between(rng, 1, 100) <= open_percent;
    }
    maze.grid.cells[tm_grid_index(&maze.grid, maze.start)] = TM_OPEN;
    maze.grid.cells[tm_grid_index(&maze.grid, maze.target)] = TM_OPEN;
    return maze;
}

static inline TreasureMaze game_with(tm_maze maze, tm_rules rules) {
    TreasureMaze game;
    assert_true(tm_game_init(&game, &maze, &rules));
    return game;
}

static inline TreasureMaze race_on(tm_maze maze, tm_difficulty difficulty, int32_t sight,
                                   uint64_t seed) {
    tm_rules rules = tm_default_rules(&maze.grid);
    rules.difficulty = difficulty;
    rules.sight = sight;
    rules.seed = seed;
    return game_with(maze, rules);
}

static inline TreasureMaze game_on(tm_maze maze) {
    return race_on(maze, TM_HARD, TM_NO_FOG, 0);
}

static inline TreasureMaze random_race(tm_rng *rng, int32_t most_side, int32_t sight) {
    tm_maze maze = random_maze(rng, most_side);
    tm_difficulty difficulty = (tm_difficulty)between(rng, TM_EASY, TM_HARD);
    return race_on(maze, difficulty, sight, tm_rng_next(rng) >> 11);
}

// A new game with the maze and rules of another.
static inline TreasureMaze twin_of(const TreasureMaze *game) {
    tm_maze maze = game->maze;
    assert_true(tm_grid_copy(&maze.grid, &game->maze.grid));
    return game_with(maze, game->rules);
}

static inline bool is_over(const TreasureMaze *game) {
    return game->progress.ending != TM_END_NONE;
}

static inline bool agent_can_move(const TreasureMaze *game) {
    return !is_over(game) && !tm_agent_gave_up(game);
}

static inline tm_move agent_move(TreasureMaze *game) {
    tm_move move = 0;
    assert_true(tm_agent_move(game, &move));
    return move;
}

// A move by either side, in a game in which the agent can move.
static inline tm_move random_move(TreasureMaze *game, tm_rng *rng) {
    return between(rng, 0, 1) ? agent_move(game) : tm_game_act(game, any_action(rng));
}

static inline void play(TreasureMaze *game, const char *letters) {
    for (; *letters; letters++) {
        assert_false(is_over(game));
        tm_game_act(game, (tm_action)(strchr(action_letters, *letters) - action_letters));
    }
}

static inline void assert_same_progress(const tm_progress *a, const tm_progress *b) {
    assert_true(tm_cell_equal(a->player, b->player));
    assert_true(tm_cell_equal(a->agent.position, b->agent.position));
    assert_int_equal(a->total_reward, b->total_reward);
    assert_int_equal(a->coins, b->coins);
    assert_int_equal(a->has_key, b->has_key);
    assert_int_equal(a->slipped, b->slipped);
    assert_int_equal(a->ending, b->ending);
    assert_int_equal(a->agent.in_view, b->agent.in_view);
    assert_int_equal(a->agent.last_move_in_view, b->agent.last_move_in_view);
}

static inline void assert_game_picture(const TreasureMaze *game, bool fogged, const char *wanted) {
    char picture[256] = {0};
    tm_draw_game(picture, game, fogged);
    assert_string_equal(picture, wanted);
}

// FNV-1a, to pin long results.
static inline uint32_t fingerprint(uint32_t so_far, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        so_far = (so_far ^ bytes[i]) * 16777619U;
    }
    return so_far;
}

// A textbook breadth-first search, which shares nothing with the library's. The caller frees it.
static inline int32_t *plain_distances(const tm_grid *grid, tm_cell target) {
    size_t cells = tm_grid_size(grid);
    int32_t *distances = malloc(cells * sizeof *distances);
    tm_cell *queue = malloc(cells * sizeof *queue);
    memset(distances, TM_NO_ROUTE, cells * sizeof *distances);
    distances[tm_grid_index(grid, target)] = 0;
    queue[0] = target;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            tm_cell next = tm_cell_step(queue[head], action);
            if (tm_grid_is_open(grid, next) && distances[tm_grid_index(grid, next)] < 0) {
                distances[tm_grid_index(grid, next)] =
                    distances[tm_grid_index(grid, queue[head])] + 1;
                queue[tail++] = next;
            }
        }
    }
    free(queue);
    return distances;
}

// The first action that begins a shortest route, or TM_NO_ROUTE.
static inline int first_shortest_step(const tm_grid *grid, const int32_t *distances, tm_cell cell) {
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_cell next = tm_cell_step(cell, action);
        if (tm_grid_is_open(grid, next) &&
            distances[tm_grid_index(grid, next)] < distances[tm_grid_index(grid, cell)]) {
            return (int)action;
        }
    }
    return TM_NO_ROUTE;
}

// Copies what can be seen from `viewer` into `known`.
static inline void look_around(uint8_t *known, const TreasureMaze *game, tm_cell viewer) {
    const tm_grid *grid = &game->maze.grid;
    int32_t sight = game->rules.sight;
    for (tm_cell cell = {viewer.row - sight, 0}; cell.row <= viewer.row + sight; cell.row++) {
        for (cell.col = viewer.col - sight; cell.col <= viewer.col + sight; cell.col++) {
            if (tm_grid_contains(grid, cell)) {
                known[tm_grid_index(grid, cell)] = grid->cells[tm_grid_index(grid, cell)];
            }
        }
    }
}

// Pearson's statistic for counts that should be equal. It should be near the number of counts.
static inline double chi_squared(const int *counts, size_t kinds) {
    double total = 0;
    double squares = 0;
    for (size_t i = 0; i < kinds; i++) {
        total += counts[i];
        squares += (double)counts[i] * counts[i];
    }
    return squares * (double)kinds / total - total;
}

#endif
