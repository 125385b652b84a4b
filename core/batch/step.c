// Steps a batch, and reports how its games stand.
#include <treasure_maze/batch.h>

#include "batch/board.h"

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

// Keeps the board true after a move that took something.
static void note_taking(const tm_batch *batch, size_t index, unsigned tile) {
    tm_board_layout layout = tm_board_layout_of(batch);
    if (tile == TM_KEY) {
        tm_board_draw(batch, index);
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
    const tm_board_layout layout = tm_board_layout_of(batch);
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

void tm_batch_look(const tm_batch *batch, const tm_batch_arrays *arrays) {
    const tm_batch_arrays out = *arrays;
    for (size_t i = 0; i < batch->count; i++) {
        report_progress(&batch->games[i], &out, i, 0);
    }
    observe_all(batch, out);
}

// The arrays are passed by value, or the compiler would have to assume that each byte written to
// them changes the pointers.
void tm_batch_step(tm_batch *batch, const uint8_t *actions, const tm_batch_arrays *arrays) {
    play_all(batch, actions, *arrays);
    observe_all(batch, *arrays);
}
