#include "games/follow.h"

#include "base/macros.h"
#include "games/game.h"

#include <stdlib.h>
#include <utlist.h>

// Going back means following the episode from its beginning, on the loop.
enum { MAX_REWIND = 1000000 };

struct follower {
    struct play *play; // NULL for a follower of the past
    uuid_t watch_id;   // not a pointer, since the game may be deleted at any time
    struct history *history;
    struct history_cursor cursor;
    uint32_t stop_at; // for a follower of the past, the history's length when it began
    tm_progress progress;
    tm_maze shape; // without cells
    tm_rules rules;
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

static struct follower *follower_new(const struct view *view) {
    struct follower *follower = malloc(sizeof *follower);
    if (follower) {
        struct history *history = history_retain(view->game->history);
        *follower = (struct follower){
            .history = history,
            .cursor = {history->length, history->elapsed},
            .stop_at = history->length,
            .progress = view->game->core.progress,
            .shape = {view->size, view->start, view->target},
            .rules = view->rules,
            .had_end = view->progress.ending != TM_END_NONE,
        };
        uuid_copy(follower->watch_id, view->watch_id);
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

static bool advance(struct follower *follower, tm_move *move) {
    if (!history_next(follower->history, &follower->cursor, move)) {
        return false;
    }
    tm_progress_apply(&follower->progress, &follower->shape, &follower->rules, *move);
    return true;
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

static struct sighting newly_seen(const struct follower *follower, const tm_grid *grid,
                                  enum event_kind kind, tm_move move) {
    tm_cell player = follower->progress.player;
    int32_t sight = follower->rules.sight;
    if (sight != TM_NO_FOG && kind == EVENT_RESET) {
        return sighting_of(grid, tm_fog_window(grid, player, sight));
    }
    if (sight != TM_NO_FOG && kind == EVENT_MOVE && tm_move_outcome(move) == TM_PLAYER_STEPPED) {
        return sighting_of(grid, tm_fog_leading_edge(grid, player, sight, tm_move_action(move)));
    }
    return (struct sighting){0};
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
        event->seen =
            game ? newly_seen(follower, &game->core.maze.grid, event->kind, move) : event->seen;
    } else if (follower->cursor.position < follower->stop_at && advance(follower, &move)) {
        event->kind = kind_of(move);
    }
    event->episode = follower->history->episode;
    event->number = follower_position(follower);
    event->time = follower->cursor.elapsed;
    event->progress = follower->progress;
    censor_progress(&event->progress, fogged);
    event->action = event->kind == EVENT_MOVE ? tm_move_action(move) : TM_LEFT;
}
