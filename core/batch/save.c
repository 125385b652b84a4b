// A batch keeps no history, so each game is saved as it stands: a bookmark, and then its marks. A
// maze is not saved, since its seed makes it again.
#include <treasure_maze/batch.h>

#include "batch/board.h"
#include "fault.h"

typedef struct {
    uint64_t seed;
    uint64_t maze_seed;
    int64_t episode;
    tm_progress progress;
} bookmark;

static size_t marks_size(const tm_batch *batch) {
    return tm_grid_size(&batch->spec.maze.grid);
}

static size_t saved_game_size(const tm_batch *batch) {
    return sizeof(bookmark) + marks_size(batch);
}

size_t tm_batch_saved_size(const tm_batch *batch) {
    return batch->count * saved_game_size(batch);
}

void tm_batch_save(const tm_batch *batch, uint8_t *bytes) {
    for (size_t i = 0; i < batch->count; i++, bytes += saved_game_size(batch)) {
        const TreasureMaze *game = &batch->games[i];
        bookmark place = {game->rules.seed, game->maze_seed, game->episode, game->progress};
        memcpy(bytes, &place, sizeof place);
        memcpy(bytes + sizeof place, game->marks, marks_size(batch));
    }
}

static bool refuse(tm_fault *fault) {
    return tm_bad_field(fault, "state", "was not saved from these games by this release.");
}

static bool restore_game(tm_batch *batch, size_t index, const uint8_t *bytes, tm_fault *fault) {
    TreasureMaze *game = &batch->games[index];
    bookmark place;
    memcpy(&place, bytes, sizeof place);
    if (!tm_grid_contains(&game->maze.grid, place.progress.player) ||
        !tm_grid_contains(&game->maze.grid, place.progress.agent.position)) {
        return refuse(fault);
    }
    const uint64_t *maze_seed = game->origin.generated ? &place.maze_seed : NULL;
    if (!tm_batch_reset(batch, index, maze_seed, &place.progress.start, fault)) {
        return false;
    }
    game->rules.seed = place.seed;
    tm_game_begin_episode(game, place.episode, place.progress.start);
    game->progress = place.progress;
    memcpy(game->marks, bytes + sizeof place, marks_size(batch));
    tm_board_draw(batch, index);
    return true;
}

bool tm_batch_restore(tm_batch *batch, const uint8_t *bytes, size_t length, tm_fault *fault) {
    bool sound = length == tm_batch_saved_size(batch) || refuse(fault);
    for (size_t i = 0; sound && i < batch->count; i++) {
        sound = restore_game(batch, i, bytes + i * saved_game_size(batch), fault);
    }
    return sound;
}
