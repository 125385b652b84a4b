#include <treasure_maze/batch.h>

#include "batch/board.h"
#include "fault.h"
#include "spec/refusal.h"

enum { LOOK_AHEAD = 6 };

static inline void report_progress(const TreasureMaze *game, const tm_batch_arrays *arrays,
                                   size_t index, unsigned flags) {
    const tm_progress *progress = &game->progress;
    if (progress->ending != TM_END_NONE) {
        flags |= tm_ending_truncated(progress->ending) ? TM_FLAG_TRUNCATED : TM_FLAG_TERMINATED;
    }
    arrays->reward[index] = (float)((double)progress->reward * (1.0 / TM_REWARD_UNIT));
    arrays->row[index] = (uint16_t)progress->player.row;
    arrays->col[index] = (uint16_t)progress->player.col;
    arrays->target_row[index] = (uint16_t)game->maze.target.row;
    arrays->target_col[index] = (uint16_t)game->maze.target.col;
    arrays->flags[index] = (uint8_t)(flags | progress->has_key * TM_FLAG_HAS_KEY);
    if (arrays->ending) {
        arrays->ending[index] = (uint8_t)progress->ending;
    }
}

static size_t view_bytes(const TreasureMaze *game, const tm_batch_arrays *arrays) {
    tm_grid size = tm_view_size(game, arrays->view);
    return tm_grid_size(&size);
}

void tm_batch_report(const TreasureMaze *game, bool was_reset, const tm_batch_arrays *arrays,
                     size_t index) {
    report_progress(game, arrays, index, was_reset ? TM_FLAG_WAS_RESET : 0);
    if (arrays->valid_actions) {
        arrays->valid_actions[index] = (uint8_t)tm_game_valid_actions(game);
    }
    if (arrays->views) {
        tm_view_observe(game, arrays->view, arrays->views + index * view_bytes(game, arrays));
    }
}

static tm_board_layout layout_of(const tm_batch *batch) {
    return tm_board_layout_for(&batch->spec.maze.grid, batch->spec.rules.sight);
}

static void draw_board(const tm_batch *batch, size_t index) {
    tm_board_layout layout = layout_of(batch);
    tm_board_draw(batch->boards + index * layout.size, layout, &batch->games[index]);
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
    draw_board(batch, index);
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
        draw_board(batch, index);
    }
    return true;
}

// Keeps the board true after a move that took something.
static void note_taking(const tm_batch *batch, size_t index, unsigned tile) {
    tm_board_layout layout = layout_of(batch);
    if (tile == TM_KEY) {
        draw_board(batch, index);
    } else if (tile == TM_COIN) {
        tm_cell cell = batch->games[index].progress.player;
        *tm_board_at(batch->boards + index * layout.size, layout, cell) = TM_OPEN;
    }
}

// A thousand games outgrow the nearest caches, and each step reads only a few bytes of each.
static void prefetch_surroundings(const TreasureMaze *game) {
    size_t index = tm_grid_index(&game->maze.grid, game->progress.player);
    __builtin_prefetch(game->marks + index);
    __builtin_prefetch(game->maze.grid.cells + index);
}

static void play_all(tm_batch *batch, const uint8_t *actions, tm_batch_arrays out) {
    for (size_t i = 0, count = batch->count; i < count; i++) {
        TreasureMaze *game = &batch->games[i];
        tm_fault fault;
        prefetch_surroundings(i + LOOK_AHEAD < count ? game + LOOK_AHEAD : game);
        if (game->progress.ending == TM_END_NONE) {
            unsigned detail = tm_move_detail(tm_game_act(game, actions[i] % TM_ACTION_COUNT));
            report_progress(game, &out, i, 0);
            if (detail != 0) {
                note_taking(batch, i, detail);
            }
        } else if (batch->auto_reset && tm_batch_reset(batch, i, NULL, NULL, &fault)) {
            report_progress(game, &out, i, TM_FLAG_WAS_RESET);
        } else {
            report_progress(game, &out, i, TM_FLAG_FAILED);
            out.reward[i] = 0;
        }
    }
}

static void observe_all(const tm_batch *batch, tm_batch_arrays out) {
    const tm_board_layout layout = layout_of(batch);
    const size_t view_size = view_bytes(batch->games, &out);
    // A window from a board spills into those after it, so the last two games cannot use one.
    bool has_windows =
        out.views && out.view == TM_VIEW_WINDOW && layout.margin == batch->spec.rules.sight;
    size_t spilling = has_windows && batch->count > 2 ? batch->count - 2 : 0;
    uint8_t *board = batch->boards;
    for (size_t i = 0, count = batch->count; i < count; i++, board += layout.size) {
        const uint8_t *here = tm_board_at(board, layout, (tm_cell){out.row[i], out.col[i]});
        if (out.valid_actions) {
            out.valid_actions[i] = tm_board_ways_out(here, layout);
        }
        if (i < spilling) {
            tm_board_window(here, layout, out.views + i * view_size);
        } else if (out.views) {
            tm_view_observe(&batch->games[i], out.view, out.views + i * view_size);
        }
    }
}

// The arrays are passed by value, or the compiler would have to assume that each byte written to
// them changes the pointers.
void tm_batch_step(tm_batch *batch, const uint8_t *actions, const tm_batch_arrays *arrays) {
    play_all(batch, actions, *arrays);
    observe_all(batch, *arrays);
}
