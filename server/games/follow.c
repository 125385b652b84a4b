#include "games/follow.h"

#include "base/macros.h"
#include "games/game.h"

#include <stdlib.h>
#include <utlist.h>

// Going back means following the episode from its beginning, on the loop.
enum { MAX_REWIND = 1000000 };
// How far ahead of a follower to look for the move that takes a coin.
enum { MAX_LOOKAHEAD = 1024 };

struct follower {
    struct play *play; // NULL for a follower of the past
    uuid_t watch_id;   // not a pointer, since the game may be deleted at any time
    struct history *history;
    struct history_cursor cursor;
    uint32_t stop_at; // for a follower of the past, the history's length when it began
    tm_progress progress;
    tm_maze shape; // without cells
    tm_rules rules;
    uint64_t maze_seed;
    struct view present; // after a reset onto another maze; its `game` is true for any live event
    bool had_end;
    follower_callback *changed;
    void *context;
    struct game *awaited;
    struct game_waiter waiter;
};

static void go_to_beginning(struct follower *follower) {
    follower->cursor = (struct history_cursor){0};
    follower->progress = tm_progress_begin(follower->history->start);
    follower->had_end = false;
}

static void go_to_present(struct follower *follower, const struct game *game) {
    const TreasureMaze *core = &game->core;
    struct history *history = history_retain(game->history);
    history_release(follower->history);
    follower->history = history;
    follower->cursor = (struct history_cursor){history->length, history->elapsed};
    follower->progress = core->progress;
    follower->shape = core->maze;
    follower->shape.grid.cells = NULL;
    follower->maze_seed = core->maze_seed;
    follower->had_end = core->progress.ending != TM_END_NONE;
}

static struct follower *follower_new(const struct view *view) {
    struct follower *follower = malloc(sizeof *follower);
    if (follower) {
        const struct game *game = view->game;
        *follower = (struct follower){.stop_at = game->history->length, .rules = game->core.rules};
        uuid_copy(follower->watch_id, view->watch_id);
        go_to_present(follower, game);
    }
    return follower;
}

static void wake(struct game_waiter *waiter) {
    struct follower *follower = CONTAINER_OF(waiter, struct follower, waiter);
    follower->awaited = NULL;
    follower->changed(follower->context);
}

struct follower *follower_live(struct play *play, const struct view *view,
                               follower_callback *changed, void *context) {
    struct follower *follower = follower_new(view);
    if (follower) {
        follower->play = play;
        follower->changed = changed;
        follower->context = context;
        follower->waiter.changed = wake;
    }
    return follower;
}

struct follower *follower_of_past(const struct view *view) {
    struct follower *follower = view->secret ? NULL : follower_new(view);
    if (follower) {
        go_to_beginning(follower);
    }
    return follower;
}

void follower_close(struct follower *follower) {
    if (follower->awaited) {
        DL_DELETE(follower->awaited->waiting, &follower->waiter);
    }
    history_release(follower->history);
    free(follower);
}

int64_t follower_position(const struct follower *follower) {
    return (int64_t)follower->progress.turn + follower->progress.agent.turn + follower->had_end;
}

// A resignation takes no turn, so it shows only in the ending that it brings.
static bool advance(struct follower *follower, tm_move *move) {
    if (!history_next(follower->history, &follower->cursor, move)) {
        return false;
    }
    tm_progress_apply(&follower->progress, &follower->shape, &follower->rules, *move);
    return !tm_move_is_resignation(*move);
}

bool follower_rewind(struct follower *follower, int64_t episode, int64_t number) {
    if (episode != follower->history->episode || number < 0 ||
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

static bool is_entered_soon(const struct follower *follower, tm_cell cell) {
    struct history_cursor cursor = follower->cursor;
    tm_cell player = follower->progress.player;
    tm_move move = 0;
    for (int i = 0; i < MAX_LOOKAHEAD && history_next(follower->history, &cursor, &move); i++) {
        if (!tm_move_is_agents(move)) {
            player = tm_move_destination(move, player, follower->history->start);
            if (tm_cell_equal(player, cell) && tm_move_detail(move) == TM_COIN) {
                return true;
            }
        }
    }
    return false;
}

// The game may be ahead of the follower, so what it shows as taken may not have been taken yet.
static void read_row_as_it_was(const struct sighting *seen, int32_t row, uint8_t *tiles) {
    const struct follower *follower = seen->source;
    const struct game *game = follower->present.game;
    const tm_grid *grid = &game->core.maze.grid;
    tm_cell cell = {seen->area.first.row + row, seen->area.first.col};
    tm_view_tiles(&game->core, false, tm_grid_index(grid, cell), (size_t)seen->area.cols, tiles);
    for (int32_t i = 0; game->core.has_tiles && i < seen->area.cols; i++, cell.col++) {
        tm_tile first = tm_grid_tile(grid, cell);
        if (first == TM_KEY || first == TM_DOOR) {
            tiles[i] = follower->progress.has_key ? TM_OPEN : first;
        } else if (first == TM_COIN && tiles[i] != TM_COIN &&
                   (game->history != follower->history || is_entered_soon(follower, cell))) {
            tiles[i] = TM_COIN;
        }
    }
}

static struct sighting newly_seen(struct follower *follower, struct game *game,
                                  enum event_kind kind, tm_move move) {
    const tm_grid *grid = &follower->shape.grid;
    tm_cell player = follower->progress.player;
    int32_t sight = follower->rules.sight;
    tm_area area = {0};
    // An episode on an earlier maze must not show the cells of the present one.
    if (!game || sight == TM_NO_FOG || game->core.maze_seed != follower->maze_seed) {
        return (struct sighting){0};
    }
    if (kind == EVENT_RESET) {
        area = tm_fog_window(grid, player, sight);
    } else if (kind == EVENT_MOVE && tm_move_outcome(move) == TM_PLAYER_STEPPED) {
        area = tm_fog_leading_edge(grid, player, sight, tm_move_heading(move));
    }
    if (area.rows <= 0 || area.cols <= 0) {
        return (struct sighting){0};
    }
    follower->present.game = game;
    return (struct sighting){area, tm_view_has_tiles(&game->core, true), read_row_as_it_was,
                             follower};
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
    if (game->core.maze_seed != follower->maze_seed &&
        view_as_watcher(&follower->present, follower->play, game) == PLAY_OK) {
        go_to_present(follower, game);
        return EVENT_NEW_MAZE;
    }
    if (game->history != follower->history) {
        history_release(follower->history);
        follower->history = history_retain(game->history);
        go_to_beginning(follower);
        return EVENT_RESET;
    }
    if (!follower->awaited) {
        follower->awaited = game;
        DL_APPEND(game->waiting, &follower->waiter);
    }
    return EVENT_NONE;
}

void follower_next(struct follower *follower, struct event *event) {
    *event = (struct event){.kind = EVENT_NONE, .difficulty = follower->rules.difficulty};
    bool fogged = false;
    tm_move move = 0;
    if (follower->play) {
        struct game *game = game_find_watched(follower->play, follower->watch_id);
        event->kind = next_live(follower, game, &move);
        fogged = game ? game_is_fogged(follower->play, game, &follower->progress)
                      : follower->rules.sight != TM_NO_FOG;
        event->seen = newly_seen(follower, game, event->kind, move);
        event->view = event->kind == EVENT_NEW_MAZE ? &follower->present : NULL;
    } else if (follower->cursor.position < follower->stop_at && advance(follower, &move)) {
        event->kind = kind_of(move);
    }
    event->episode = follower->history->episode;
    event->number = follower_position(follower);
    event->time = follower->cursor.elapsed;
    event->progress = visible_progress(&follower->progress, fogged);
    event->action = event->kind == EVENT_MOVE ? tm_move_action(move) : TM_LEFT;
}
