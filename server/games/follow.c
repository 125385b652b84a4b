#include "games/follow.h"

#include "base/macros.h"
#include "games/game.h"

#include <stdlib.h>
#include <string.h>

// Going back means following the episode from its beginning, on the loop.
enum { MAX_REWIND = 1000000 };

struct follower {
    struct play *play; // NULL for a replay
    struct game_listener listener;
    struct episode *episode;
    struct history_cursor cursor;
    uint32_t stop_at; // for a replay, the history's length when it began
    tm_progress progress;
    tm_rules rules;
    uint8_t *entered; // where fog may hide coins, a bit for each cell that the player has entered
    struct view present; // after a reset onto another maze
    bool had_end;
    bool missed_tiles; // some were taken before it came, so it cannot tell what a reset puts back
    bool is_waiting;
    follower_callback *changed;
    void *context;
};

static size_t entered_size(const struct follower *follower) {
    return tm_grid_size(&follower->episode->world->maze.grid) / 8 + 1;
}

static void note_entered(struct follower *follower, tm_cell cell) {
    size_t index = tm_grid_index(&follower->episode->world->maze.grid, cell);
    follower->entered[index / 8] |= (uint8_t)(1U << index % 8);
}

static void go_to_beginning(struct follower *follower) {
    follower->cursor = (struct history_cursor){0};
    follower->progress = tm_progress_begin(follower->episode->start);
    follower->had_end = false;
    if (follower->entered) {
        memset(follower->entered, 0, entered_size(follower));
    }
}

static struct follower *follower_new(const struct game *game, struct episode *episode) {
    struct follower *follower = malloc(sizeof *follower);
    if (follower) {
        *follower = (struct follower){
            .episode = episode_retain(episode),
            .stop_at = episode->length,
            .progress = tm_progress_begin(episode->start),
            .rules = game->core.rules,
        };
    }
    return follower;
}

static void enter_episode(struct follower *follower, struct episode *episode) {
    episode_retain(episode);
    episode_release(follower->episode);
    follower->episode = episode;
    go_to_beginning(follower);
}

static void go_to_present(struct follower *follower, const struct game *game) {
    const TreasureMaze *core = &game->core;
    enter_episode(follower, game->episode);
    follower->cursor = (struct history_cursor){game->episode->length, game->episode->elapsed};
    follower->progress = core->progress;
    follower->had_end = core->progress.ending != TM_END_NONE;
    follower->missed_tiles =
        core->rules.sight == TM_NO_FOG && (core->progress.coins > 0 || core->progress.has_key);
    if (!follower->entered || core->progress.coins == 0) {
        return;
    }
    for (tm_cell cell = {0, 0}; cell.row < core->maze.grid.rows; cell.row++) {
        for (cell.col = 0; cell.col < core->maze.grid.cols; cell.col++) {
            if (tm_game_visited(core, cell)) {
                note_entered(follower, cell);
            }
        }
    }
    note_entered(follower, core->progress.player);
}

// False if memory runs out.
static bool track_coins(struct follower *follower, const TreasureMaze *core) {
    if (core->rules.sight == TM_NO_FOG || !core->origin.tiled) {
        return true;
    }
    follower->entered = calloc(1, entered_size(follower));
    account_adjust(&follower->play->unbilled, 0, follower->entered ? entered_size(follower) : 0);
    return follower->entered != NULL;
}

static void wake(struct game_listener *listener) {
    struct follower *follower = CONTAINER_OF(listener, struct follower, listener);
    if (follower->is_waiting) {
        follower->is_waiting = false;
        follower->changed(follower->context);
    }
}

struct follower *follower_live(struct play *play, const struct view *view,
                               follower_callback *changed, void *context) {
    struct game *game = view->game;
    struct follower *follower = follower_new(game, game->episode);
    if (!follower) {
        return NULL;
    }
    follower->play = play;
    follower->changed = changed;
    follower->context = context;
    follower->listener.changed = wake;
    if (!track_coins(follower, &game->core)) {
        follower_close(follower);
        return NULL;
    }
    go_to_present(follower, game);
    game_listen(play, game, &follower->listener);
    return follower;
}

struct follower *follower_of_past(const struct view *view) {
    return view->secret ? NULL : follower_new(view->game, view->shown);
}

void follower_close(struct follower *follower) {
    game_stop_listening(follower->play, &follower->listener);
    if (follower->entered) {
        account_adjust(&follower->play->unbilled, entered_size(follower), 0);
        free(follower->entered);
    }
    episode_release(follower->episode);
    free(follower);
}

int64_t follower_position(const struct follower *follower) {
    return (int64_t)follower->progress.turn + follower->progress.agent.turn + follower->had_end;
}

// A resignation takes no turn, so it is no event of its own: the episode just ends.
static bool advance(struct follower *follower, tm_move *move) {
    if (!history_next(follower->episode, &follower->cursor, move)) {
        return false;
    }
    tm_progress_apply(&follower->progress, &follower->episode->world->maze, &follower->rules,
                      *move);
    if (follower->entered) {
        note_entered(follower, follower->progress.player);
    }
    return !tm_move_is_resignation(*move);
}

bool follower_rewind(struct follower *follower, int64_t episode, int64_t number) {
    if (episode != follower->episode->number || number < 0 ||
        number > follower_position(follower)) {
        return false;
    }
    if (number < follower_position(follower)) {
        if (number > MAX_REWIND) {
            return false;
        }
        go_to_beginning(follower);
    }
    for (tm_move move = 0; follower_position(follower) < number && advance(follower, &move);) {
    }
    return true;
}

// The game may be far ahead, so this goes by the follower's own account of what has been taken.
static void read_row_as_it_was(const struct sighting *seen, int32_t row, uint8_t *tiles) {
    const struct follower *follower = seen->source;
    const tm_maze *maze = &follower->episode->world->maze;
    size_t index =
        tm_grid_index(&maze->grid, (tm_cell){seen->area.first.row + row, seen->area.first.col});
    for (int32_t i = 0; i < seen->area.cols; i++, index++) {
        uint8_t tile = maze->grid.cells[index];
        bool is_taken =
            tile == TM_COIN && follower->entered && (follower->entered[index / 8] >> index % 8 & 1);
        bool is_unlocked = (tile == TM_KEY || tile == TM_DOOR) && follower->progress.has_key;
        tiles[i] = is_taken || is_unlocked ? TM_OPEN : tile;
        if (index == tm_grid_index(&maze->grid, maze->target)) {
            tiles[i] = TM_TREASURE;
        }
    }
}

static struct sighting newly_seen(const struct follower *follower, enum event_kind kind,
                                  tm_move move) {
    const tm_maze *maze = &follower->episode->world->maze;
    tm_cell player = follower->progress.player;
    int32_t sight = follower->rules.sight;
    tm_area area = {0};
    if (sight != TM_NO_FOG && kind == EVENT_RESET) {
        area = tm_fog_window(&maze->grid, player, sight);
    } else if (sight != TM_NO_FOG && kind == EVENT_MOVE &&
               tm_move_outcome(move) == TM_PLAYER_STEPPED) {
        area = tm_fog_leading_edge(&maze->grid, player, sight, tm_move_heading(move));
    }
    if (area.rows <= 0 || area.cols <= 0) {
        return (struct sighting){0};
    }
    return (struct sighting){area, follower->entered != NULL, read_row_as_it_was, follower};
}

static enum event_kind kind_of(tm_move move) {
    return tm_move_is_agents(move) ? EVENT_AGENT : EVENT_MOVE;
}

static enum event_kind next_live(struct follower *follower, struct game *game, tm_move *move) {
    if (advance(follower, move)) {
        return kind_of(*move);
    }
    if (follower->progress.ending != TM_END_NONE && !follower->had_end) {
        follower->had_end = true;
        return EVENT_END;
    }
    if (!game) {
        return EVENT_GONE;
    }
    bool needs_snapshot = game->episode->world != follower->episode->world ||
                          (game->episode != follower->episode && follower->missed_tiles);
    if (needs_snapshot &&
        (!game->is_behind || game_catch_up(follower->play, game, UINT32_MAX) == PLAY_OK) &&
        view_as_watcher(&follower->present, follower->play, game) == PLAY_OK) {
        go_to_present(follower, game);
        return EVENT_NEW_MAZE;
    }
    if (game->episode != follower->episode) {
        enter_episode(follower, game->episode);
        return EVENT_RESET;
    }
    follower->is_waiting = true;
    return EVENT_NONE;
}

void follower_next(struct follower *follower, struct event *event) {
    *event = (struct event){.kind = EVENT_NONE, .difficulty = follower->rules.difficulty};
    bool fogged = false;
    tm_move move = 0;
    if (follower->play) {
        struct game *game = follower->listener.game;
        game = game && game_is_alive(follower->play, game) ? game : NULL;
        event->kind = next_live(follower, game, &move);
        fogged = game ? game_is_fogged(follower->play, game, &follower->progress)
                      : follower->rules.sight != TM_NO_FOG;
        event->seen = newly_seen(follower, event->kind, move);
        event->view = event->kind == EVENT_NEW_MAZE ? &follower->present : NULL;
    } else if (follower->cursor.position < follower->stop_at && advance(follower, &move)) {
        event->kind = kind_of(move);
    }
    event->episode = follower->episode->number;
    event->number = follower_position(follower);
    event->time = follower->cursor.elapsed;
    event->progress = visible_progress(&follower->progress, fogged);
    event->action = event->kind == EVENT_MOVE ? tm_move_action(move) : TM_LEFT;
}
