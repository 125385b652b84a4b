#include <treasure_maze/batch.h>

#include "fault.h"
#include "spec/refusal.h"

void tm_batch_report(const TreasureMaze *game, bool was_reset, const tm_batch_arrays *arrays,
                     size_t index) {
    const tm_progress *progress = &game->progress;
    arrays->reward[index] = (float)((double)progress->reward / TM_REWARD_UNIT);
    arrays->row[index] = (uint16_t)progress->player.row;
    arrays->col[index] = (uint16_t)progress->player.col;
    arrays->target_row[index] = (uint16_t)game->maze.target.row;
    arrays->target_col[index] = (uint16_t)game->maze.target.col;
    arrays->flags[index] =
        (uint8_t)((tm_ending_terminated(progress->ending) ? TM_FLAG_TERMINATED : 0) |
                  (tm_ending_truncated(progress->ending) ? TM_FLAG_TRUNCATED : 0) |
                  (was_reset ? TM_FLAG_WAS_RESET : 0) | (progress->has_key ? TM_FLAG_HAS_KEY : 0));
    if (arrays->valid_actions) {
        arrays->valid_actions[index] = (uint8_t)tm_game_valid_actions(game);
    }
    if (arrays->ending) {
        arrays->ending[index] = (uint8_t)progress->ending;
    }
    if (arrays->views) {
        tm_grid size = tm_view_size(game, arrays->view);
        tm_view_observe(game, arrays->view, arrays->views + index * tm_grid_size(&size));
    }
}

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
    if (!batch->games || !tm_spec_copy(&batch->spec, spec)) {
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
    while (sound && batch->count < count) {
        sound = build(batch, spec->rules.seed + batch->count, &batch->games[batch->count], fault);
        batch->count += sound;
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
    *batch = (tm_batch){0};
}

bool tm_batch_reseed(tm_batch *batch, size_t index, uint64_t seed, tm_fault *fault) {
    TreasureMaze game;
    if (!build(batch, seed, &game, fault)) {
        return false;
    }
    tm_game_free(&batch->games[index]);
    batch->games[index] = game;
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
    return true;
}

void tm_batch_step(tm_batch *batch, const uint8_t *actions, const tm_batch_arrays *arrays) {
    // A copy, or the compiler would have to assume that each byte written changes the pointers.
    const tm_batch_arrays out = *arrays;
    TreasureMaze *games = batch->games;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        if (games[i].progress.ending == TM_END_NONE) {
            tm_game_act(&games[i], (tm_action)(actions[i] % TM_ACTION_COUNT));
            tm_batch_report(&games[i], false, &out, i);
            continue;
        }
        tm_fault fault;
        bool was_reset = batch->auto_reset && tm_batch_reset(batch, i, NULL, NULL, &fault);
        tm_batch_report(&games[i], was_reset, &out, i);
        if (!was_reset) {
            out.reward[i] = 0;
            out.flags[i] |= TM_FLAG_FAILED;
        }
    }
}
