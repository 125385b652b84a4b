// An episode as one document. It is streamed, since it can hold millions of moves.
#include "base/macros.h"
#include "games/follow.h"
#include "ops/game_views.h"
#include "ops/subjects.h"

#include <stdlib.h>
#include <treasure_maze/agent.h>
#include <treasure_maze/policy.h>

enum { REPLAY_VERSION = 1 };

static const struct field episode_field = {"episode", INTEGER_FIELD(0, TM_MAX_SEED)};

struct replay {
    struct feed feed;
    struct follower *follower;
    // Read ahead, so that the last move and the bracket that takes its comma share a piece.
    struct event next;
};

static void put_move(struct buffer *out, const struct event *event) {
    const tm_progress *progress = &event->progress;
    open_object(out, NULL);
    if (event->kind == EVENT_AGENT) {
        put_word(out, "by", "agent");
        put_word(out, "move", tm_agent_describe(progress->agent.last_move));
        put_cell(out, "position", progress->agent.position);
    } else {
        put_word(out, "by", "player");
        put_int(out, "action", event->action);
        put_cell(out, "position", progress->player);
        put_reward(out, "reward", progress->reward);
        if (progress->slipped) {
            put_bool(out, "slipped", true);
        }
    }
    put_int(out, "time", event->time);
    close_object(out);
}

static void put_ending(struct buffer *out, const tm_progress *progress) {
    close_array(out);
    open_object(out, "result");
    put_status_members(out, progress);
    put_tally_members(out, progress);
    close_object(out);
    close_document(out);
}

static enum feed_state pull_moves(struct feed *feed, struct buffer *out) {
    struct replay *replay = CONTAINER_OF(feed, struct replay, feed);
    for (; replay->next.kind != EVENT_NONE; follower_next(replay->follower, &replay->next)) {
        if (out->length >= FEED_PIECE_SIZE || out->failed) {
            return FEED_MORE;
        }
        put_move(out, &replay->next);
    }
    put_ending(out, &replay->next.progress);
    return FEED_END;
}

static void close_replay(struct feed *feed) {
    struct replay *replay = CONTAINER_OF(feed, struct replay, feed);
    follower_close(replay->follower);
    free(replay);
}

static void put_first_tiles(struct buffer *out, const struct view *view) {
    const tm_grid *grid = view_first_grid(view);
    uint8_t tiles[TM_MAX_SIDE];
    open_array(out, "tiles");
    for (int32_t row = 0; row < grid->rows; row++) {
        memcpy(tiles, tm_grid_row(grid, row), (size_t)grid->cols);
        if (row == view->target.row) {
            tiles[view->target.col] = TM_TREASURE;
        }
        put_tile_symbols(out, tiles, (size_t)grid->cols);
    }
    close_array(out);
}

static void put_policy(struct buffer *out, const char *key, const tm_grid *size,
                       const uint8_t *actions) {
    char letters[TM_MAX_SIDE + 1] = "";
    open_array(out, key);
    for (int32_t row = 0; row < size->rows; row++) {
        for (int32_t col = 0; col < size->cols; col++) {
            letters[col] = "LURD."[*actions++];
        }
        put_word(out, NULL, letters);
    }
    close_array(out);
}

// Left out where a new game would choose the same, so that a plain game's replay stays plain.
static void put_unusual_rules(struct buffer *out, const struct view *view) {
    const uint8_t *policy = view_agent_policy(view);
    tm_rules usual = view->rules;
    usual.has_min_reward = false;
    if (!view->has_tiles) {
        // Rules for tiles are not written then, though they may have set the floor.
        usual.rewards.mud = usual.rewards.pit = 0;
    }
    if (view->rules.slip > 0) {
        put_real(out, "slip", view->rules.slip);
    }
    if (view->rules.min_reward == TM_NO_FLOOR) {
        put_word(out, "minReward", "none");
    } else if (view->rules.min_reward != tm_rules_floor(&usual, &view->size)) {
        put_reward(out, "minReward", view->rules.min_reward);
    }
    if (policy) {
        put_policy(out, "agentPolicy", &view->size, policy);
        put_policy(out, "agentPolicyWithKey", &view->size, policy + tm_grid_size(&view->size));
    }
}

static void put_beginning(struct buffer *out, const struct view *view) {
    open_object(out, NULL);
    put_word(out, "format", "treasure-maze-replay");
    put_int(out, "version", REPLAY_VERSION);
    put_int(out, "episode", view->episode);
    put_time(out, "startedAt", view->began_at);
    open_object(out, "game");
    put_cell(out, "start", view->start);
    put_cell(out, "target", view->target);
    put_int(out, "seed", (int64_t)view_episode_seed(view));
    put_word(out, "difficulty", tm_difficulty_names[view->rules.difficulty]);
    put_rules_members(out, view);
    put_unusual_rules(out, view);
    if (view->has_tiles) {
        put_first_tiles(out, view);
    } else {
        put_map(out, view);
    }
    close_object(out);
    open_array(out, "moves");
}

static void show_replay(struct call *call) {
    struct view view;
    if (!call_check(call, view_with_key(&view, call->ops->play, call->game, call->key)) ||
        !call_check(call, view_turn_to_replay(
                              &view, field_number(&call->fields, &episode_field, ANYWHERE))) ||
        !call_reserve(call, snapshot_size(&view))) {
        return;
    }
    struct replay *replay = malloc(sizeof *replay);
    struct follower *follower = replay ? follower_of_past(&view) : NULL;
    if (!follower) {
        free(replay);
        call_check(call, PLAY_SERVER_FULL);
        return;
    }
    *replay = (struct replay){{.pull = pull_moves, .close = close_replay}, .follower = follower};
    follower_next(follower, &replay->next);
    put_beginning(call_reply_json(call, REPLY_OK), &view);
    call_reply_rest(call, &replay->feed);
}

const struct operation replay_operations[] = {
    {"getReplay", READS, .fields = FIELDS(&episode_field), .find = find_watched_game,
     .run = show_replay},
    {0},
};
