// Makes a batch, and begins its games' episodes.
#include <treasure_maze/batch.h>

#include "batch/board.h"
#include "fault.h"
#include "spec/refusal.h"

static bool build(const tm_batch *batch, uint64_t seed, TreasureMaze *game, tm_fault *fault) {
    tm_spec spec;
    if (!tm_spec_copy(&spec, &batch->spec)) {
        return tm_out_of_memory(fault);
    }
    spec.rules.seed = seed & TM_MAX_SEED;
    bool built = tm_game_build(game, &spec, fault);
    tm_spec_free(&spec);
    return built;
}

static bool allocate(tm_batch *batch, const tm_spec *spec, size_t count) {
    const tm_grid *size = &spec->maze.grid;
    batch->games = calloc(count, sizeof *batch->games);
    batch->boards = calloc(count, tm_board_layout_for(size, spec->rules.sight).size);
    if (!batch->games || !batch->boards || !tm_spec_copy(&batch->spec, spec)) {
        return false;
    }
    if (!spec->origin.generated) {
        return true;
    }
    batch->scratch = malloc(tm_generate_memory(size, &spec->recipe));
    return batch->scratch && tm_grid_init(&batch->spare.grid, size->rows, size->cols);
}

bool tm_batch_init(tm_batch *batch, const tm_spec *spec, size_t count, tm_fault *fault) {
    *batch = (tm_batch){0};
    bool sound = allocate(batch, spec, count) || tm_out_of_memory(fault);
    for (; sound && batch->count < count; batch->count++) {
        sound = tm_batch_reseed(batch, batch->count, spec->rules.seed + batch->count, fault);
    }
    if (!sound) {
        tm_batch_free(batch);
    }
    return sound;
}

void tm_batch_free(tm_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        tm_game_free(&batch->games[i]);
    }
    free(batch->games);
    tm_spec_free(&batch->spec);
    tm_grid_free(&batch->spare.grid);
    free(batch->scratch);
    free(batch->boards);
    *batch = (tm_batch){0};
}

bool tm_batch_reseed(tm_batch *batch, size_t index, uint64_t seed, tm_fault *fault) {
    TreasureMaze game;
    if (!build(batch, seed, &game, fault)) {
        return false;
    }
    tm_game_free(&batch->games[index]);
    batch->games[index] = game;
    tm_board_draw(batch, index);
    return true;
}

static bool generate_spare(tm_batch *batch, uint64_t seed, tm_fault *fault) {
    const tm_spec *spec = &batch->spec;
    if (!spec->origin.generated) {
        return tm_bad_field(fault, "seed", "chooses a generated maze, and this maze was given.");
    }
    batch->spare.start = spec->maze.start;
    batch->spare.target = spec->maze.target;
    return tm_check_generated(tm_generate_into(&batch->spare, &spec->recipe, seed, batch->scratch),
                              spec, fault);
}

bool tm_batch_reset(tm_batch *batch, size_t index, const uint64_t *maze_seed, const tm_cell *start,
                    tm_fault *fault) {
    TreasureMaze *game = &batch->games[index];
    int64_t episode = game->episode + 1;
    uint64_t seed = maze_seed ? *maze_seed : tm_game_maze_seed(game, episode);
    bool changes_maze = maze_seed || seed != game->maze_seed;
    if (changes_maze && !generate_spare(batch, seed, fault)) {
        return false;
    }
    if (start && !tm_maze_is_free(changes_maze ? &batch->spare : &game->maze, *start)) {
        return tm_bad_field(fault, "start", "must be an open cell other than the treasure.");
    }
    if (changes_maze) {
        tm_game_swap_maze(game, &batch->spare, seed);
    }
    tm_cell cell = start ? *start : game->maze.start;
    if (!start && batch->random_start) {
        cell = tm_game_random_start(game, episode);
    }
    tm_game_begin_episode(game, episode, cell);
    if (changes_maze || game->has_tiles) {
        tm_board_draw(batch, index);
    }
    return true;
}
