#include "games/moves.h"

#include "games/admission.h"
#include "games/changes.h"
#include "games/save.h"

#include <treasure_maze/agent.h>

// About what the agent needs for planning through fog.
enum { PLAN_BYTES_PER_CELL = 8 };

static bool was_reset(const struct change *change) {
    return ((const struct game *)change->subject)->history != change->before.game.history;
}

static bool was_played(const struct change *change) {
    const struct game *game = change->subject;
    return was_reset(change) || game->history->length != change->before.game.length;
}

static void save_played(struct play *play, const struct change *change) {
    const struct game *game = change->subject;
    uint32_t from = was_reset(change) ? 0 : change->before.game.length;
    struct stretch_record stretch = stretch_of(game, from, game->history->length);
    store_log_stretch(play->store, &stretch);
    game_report_saving(play, game);
}

static void keep_played(struct play *play, const struct change *change) {
    struct game *game = change->subject;
    game->has_change = false;
    game->needs_fold = true;
    if (was_reset(change)) {
        game->folded_length = 0;
    }
    game_report_change(play, game);
    game_wake_waiters(game);
    history_release(change->before.game.history);
}

static void undo_played(struct play *play, const struct change *change) {
    (void)play;
    struct game *game = change->subject;
    bool played = was_played(change);
    game->has_change = false;
    history_release(game->history);
    game->history = change->before.game.history;
    game->history->length = change->before.game.length;
    if (played) {
        game_replay(game);
    }
}

static const struct change_type game_played = {save_played, keep_played, undo_played};

bool game_will_change(struct play *play, struct game *game) {
    if (game->has_change) {
        return true;
    }
    if (!changes_reserve(play, 1)) {
        return false;
    }
    struct change *change = change_add(play, &game_played, game);
    change->before.game.history = history_retain(game->history);
    change->before.game.length = game->history->length;
    game->has_change = true;
    return true;
}

static bool is_expected(const struct game *game, struct expectation expected, int32_t turn) {
    return (expected.turn == ANYWHERE || expected.turn == turn) &&
           (expected.episode == ANYWHERE || expected.episode == game->core.episode);
}

static enum play_result check_move(const struct play *play, const struct game *game,
                                   struct expectation expected, int32_t turn) {
    // First, so that a retry of the move that ended the game learns that it was played.
    if (!is_expected(game, expected, turn)) {
        return PLAY_TURN_CONFLICT;
    }
    enum play_result refusal = game_terms(play, game).moves;
    if (refusal != PLAY_OK) {
        return refusal;
    }
    return game->core.progress.ending == TM_END_NONE ? PLAY_OK : PLAY_GAME_OVER;
}

static enum play_result prepare_moves(struct play *play, struct game *game, size_t count) {
    enum play_result result = history_reserve(game->history, count);
    return result == PLAY_OK && !game_will_change(play, game) ? PLAY_SERVER_FULL : result;
}

enum play_result game_act(struct play *play, struct game *game, struct expectation expected,
                          const uint8_t *actions, size_t count, struct played *played) {
    TreasureMaze *core = &game->core;
    size_t turns_left = (size_t)(core->rules.max_turns - core->progress.turn);
    enum play_result result = check_move(play, game, expected, core->progress.turn);
    result = result ? result : prepare_moves(play, game, count < turns_left ? count : turns_left);
    if (result != PLAY_OK) {
        return result;
    }
    tm_reward total_before = core->progress.total_reward;
    struct played sum = {0};
    history_note_time(game->history, play->now);
    while (sum.applied < count && core->progress.ending == TM_END_NONE) {
        sum.last = tm_game_act(core, actions[sum.applied++]);
        sum.bumps += tm_move_outcome(sum.last) == TM_PLAYER_BUMPED;
        history_add(game->history, sum.last);
    }
    sum.reward = core->progress.total_reward - total_before;
    *played = sum;
    return PLAY_OK;
}

static enum play_result check_plan_memory(const struct game *game) {
    const TreasureMaze *core = &game->core;
    if (core->rules.sight == TM_NO_FOG || core->plan) {
        return PLAY_OK;
    }
    size_t bytes = tm_grid_size(&core->maze.grid) * PLAN_BYTES_PER_CELL;
    return check_memory(game->history->account, BUDGET_PLAY, bytes);
}

enum play_result game_move_agent(struct play *play, struct game *game, struct expectation expected,
                                 bool *gave_up) {
    enum play_result refusal = game_terms(play, game).control;
    if (refusal != PLAY_OK) {
        return refusal;
    }
    enum play_result result = check_move(play, game, expected, game->core.progress.agent.turn);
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
    history_note_time(game->history, play->now);
    history_add(game->history, move);
    update_memory_charge(game);
    return PLAY_OK;
}

static enum play_result choose_start(const struct play *play, const struct game *game,
                                     struct start_choice choice, tm_cell *start) {
    const TreasureMaze *core = &game->core;
    switch (choice.kind) {
    case START_OWN:
        *start = core->maze.start;
        return PLAY_OK;
    case START_RANDOM:
        *start = tm_game_random_start(core, core->episode + 1);
        return PLAY_OK;
    default:
        *start = choice.cell;
        // Even a refusal would say whether the cell is open.
        if (game_is_fogged(play, game, &core->progress)) {
            return PLAY_FOGGED_START;
        }
        return tm_game_can_start_at(core, *start) ? PLAY_OK : PLAY_BAD_START;
    }
}

enum play_result game_reset(struct play *play, struct game *game, struct expectation expected,
                            struct start_choice choice) {
    enum play_result refusal = game_terms(play, game).control;
    if (refusal != PLAY_OK) {
        return refusal;
    }
    if (!is_expected(game, expected, game->core.progress.turn)) {
        return PLAY_TURN_CONFLICT;
    }
    tm_cell start;
    enum play_result result = choose_start(play, game, choice, &start);
    if (result != PLAY_OK) {
        return result;
    }
    struct history *old = game->history;
    struct history *fresh = history_new(old->account, old->episode + 1, start, play->now);
    if (!fresh || !game_will_change(play, game)) {
        history_release(fresh);
        return PLAY_SERVER_FULL;
    }
    history_release(old);
    game->history = fresh;
    game_begin_episode(game);
    return PLAY_OK;
}
