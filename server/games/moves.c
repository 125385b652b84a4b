#include "games/moves.h"

#include "games/changes.h"
#include "games/compact_log.h"
#include "games/room.h"
#include "games/save.h"

#include <treasure_maze/agent.h>

// About what the agent needs for planning through fog.
enum { PLAN_BYTES_PER_CELL = 8 };

static void save_played(struct play *play, const struct change *change) {
    const struct episode *episode = change->before.game.episode;
    struct history_chunk chunk =
        chunk_of(change->subject, episode, change->before.game.length, episode->length);
    store_log_chunk(play->store, &chunk);
    game_report_saving(play, change->subject);
}

static void keep_played(struct play *play, const struct change *change) {
    change->before.game.episode->has_change = false;
    compact_log_note(play, change->subject, change->before.game.episode);
    game_report_change(play, change->subject);
}

// The replay is left until the game is next found, which can spread it over several passes.
static void undo_played(struct play *play, const struct change *change) {
    (void)play;
    struct episode *episode = change->before.game.episode;
    episode->has_change = false;
    if (episode->length != change->before.game.length) {
        episode->length = change->before.game.length;
        game_fall_behind(change->subject);
    }
}

static const struct change_type game_played = {save_played, keep_played, undo_played};

static struct change *add_change(struct play *play, const struct change_type *type,
                                 struct game *game) {
    struct change *change = change_add(play, type, game);
    change->before.game.episode = game->episode;
    change->before.game.length = game->episode->length;
    game->episode->has_change = true;
    return change;
}

bool game_will_change(struct play *play, struct game *game) {
    return game->episode->has_change ||
           (changes_reserve(play, 1) && add_change(play, &game_played, game));
}

static void keep_reset(struct play *play, const struct change *change) {
    keep_played(play, change);
    episode_leave(change->before.game.displaced, ((struct game *)change->subject)->account);
}

static void undo_reset(struct play *play, const struct change *change) {
    struct game *game = change->subject;
    struct episode *displaced = change->before.game.displaced;
    bool kept_the_old = !displaced || displaced->number + 1 != game->episode->number;
    episode_release(game->episode);
    game->episode = kept_the_old ? game->kept : displaced;
    game->kept = kept_the_old ? displaced : game->kept;
    game_fall_behind(game);
    update_memory_charge(play, game);
}

static const struct change_type episode_changed = {save_played, keep_reset, undo_reset};

void game_change_episode(struct play *play, struct game *game, struct episode *fresh, bool keep) {
    struct episode *displaced = keep ? game->kept : game->episode;
    fresh->bank = game->episode->bank ^ keep;
    game->kept = keep ? game->episode : game->kept;
    game->episode = fresh;
    add_change(play, &episode_changed, game)->before.game.displaced = displaced;
    game_begin_episode(play, game);
}

bool game_is_as_expected(const struct game *game, struct expectation expected, int32_t turn) {
    return (expected.turn == ANYWHERE || expected.turn == turn) &&
           (expected.episode == ANYWHERE || expected.episode == game->core.episode);
}

static enum play_result check_move(const struct play *play, const struct game *game,
                                   struct expectation expected, int32_t turn) {
    // First, so that a retry of the move that ended the game learns that it was played.
    if (!game_is_as_expected(game, expected, turn)) {
        return PLAY_TURN_CONFLICT;
    }
    enum play_result refusal = game_terms(play, game).moves;
    if (refusal != PLAY_OK) {
        return refusal;
    }
    return game->core.progress.ending == TM_END_NONE ? PLAY_OK : PLAY_GAME_OVER;
}

static enum play_result grow_history(struct play *play, struct game *game, size_t bytes) {
    enum play_result result =
        room_check_growth(play, game->account, history_growth(game->episode, bytes));
    if (result == PLAY_OK && !history_reserve(game->episode, bytes)) {
        return PLAY_SERVER_FULL;
    }
    update_memory_charge(play, game);
    return result;
}

// Makes room for a pause and `bytes` of moves.
static enum play_result prepare_moves(struct play *play, struct game *game, size_t bytes) {
    const struct episode *episode = game->episode;
    bytes += MAX_PAUSE_BYTES;
    enum play_result result =
        episode->length + bytes > episode->capacity ? grow_history(play, game, bytes) : PLAY_OK;
    return result == PLAY_OK && !game_will_change(play, game) ? PLAY_SERVER_FULL : result;
}

enum play_result game_act(struct play *play, struct game *game, struct expectation expected,
                          const uint8_t *actions, size_t count, struct played *played) {
    TreasureMaze *core = &game->core;
    size_t turns_left = (size_t)(core->rules.max_turns - core->progress.turn);
    size_t bytes_each = core->has_tiles || core->rules.slip > 0 ? TM_MOVE_MOST_BYTES : 1;
    enum play_result result = check_move(play, game, expected, core->progress.turn);
    result =
        result ? result
               : prepare_moves(play, game, bytes_each * (count < turns_left ? count : turns_left));
    if (result != PLAY_OK) {
        return result;
    }
    tm_reward total_before = core->progress.total_reward;
    struct played sum = {0};
    history_note_time(game->episode, play->now);
    while (sum.applied < count && core->progress.ending == TM_END_NONE) {
        sum.last = tm_game_act(core, actions[sum.applied++]);
        sum.bumps += tm_move_outcome(sum.last) == TM_PLAYER_BUMPED;
        history_add(game->episode, sum.last);
    }
    sum.reward = core->progress.total_reward - total_before;
    *played = sum;
    return PLAY_OK;
}

// A pointer can be followed only once what holds it has arrived. So a far game is fetched, a nearer
// one's episode and cells, and the nearest one's history.
void games_look_ahead(struct game *const *games, size_t count, size_t index) {
    enum { FAR = 8, MIDDLE = 4, NEAR = 2, LINE = 64 };
    if (index + FAR >= count || !games[index + FAR] || !games[index + MIDDLE] ||
        !games[index + NEAR]) {
        return;
    }
    for (size_t at = offsetof(struct game, episode); at < offsetof(struct game, core.recipe);
         at += LINE) {
        __builtin_prefetch((const char *)games[index + FAR] + at);
    }
    const TreasureMaze *core = &games[index + MIDDLE]->core;
    size_t here = tm_grid_index(&core->maze.grid, core->progress.player);
    size_t last = tm_grid_size(&core->maze.grid) - 1;
    __builtin_prefetch(games[index + MIDDLE]->episode);
    __builtin_prefetch(&games[index + MIDDLE]->episode->number);
    __builtin_prefetch(core->marks + here);
    __builtin_prefetch(core->maze.grid.cells + here);
    __builtin_prefetch(core->maze.grid.cells + (here > LINE ? here - LINE : 0));
    __builtin_prefetch(core->maze.grid.cells + (here + LINE < last ? here + LINE : last));
    const struct episode *episode = games[index + NEAR]->episode;
    if (episode->bytes) {
        __builtin_prefetch(episode->bytes + episode->length);
    }
}

enum play_result game_resign(struct play *play, struct game *game, struct expectation expected) {
    enum play_result result = check_move(play, game, expected, game->core.progress.turn);
    result = result ? result : prepare_moves(play, game, TM_MOVE_MOST_BYTES);
    if (result == PLAY_OK) {
        history_note_time(game->episode, play->now);
        history_add(game->episode, tm_game_resign(&game->core));
    }
    return result;
}

static enum play_result check_plan_memory(const struct game *game) {
    const TreasureMaze *core = &game->core;
    if (core->rules.sight == TM_NO_FOG || core->plan) {
        return PLAY_OK;
    }
    return room_check_memory(game->account, BUDGET_PLAY,
                             tm_grid_size(&core->maze.grid) * PLAN_BYTES_PER_CELL);
}

enum play_result game_move_agent(struct play *play, struct game *game, struct expectation expected,
                                 bool *gave_up) {
    enum play_result result = game_terms(play, game).control;
    result = result ? result : check_move(play, game, expected, game->core.progress.agent.turn);
    *gave_up = tm_agent_gave_up(&game->core);
    if (result != PLAY_OK || *gave_up) {
        return result;
    }
    result = check_plan_memory(game);
    result = result ? result : prepare_moves(play, game, 1);
    tm_move move = 0;
    if (result != PLAY_OK || !tm_agent_move(&game->core, &move)) {
        return result ? result : PLAY_SERVER_FULL;
    }
    history_note_time(game->episode, play->now);
    history_add(game->episode, move);
    update_memory_charge(play, game);
    return PLAY_OK;
}
