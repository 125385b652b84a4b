// An episode as one document. It is streamed, since it can hold millions of moves.
#include "base/macros.h"
#include "games/follow.h"
#include "ops/game_views.h"
#include "ops/subjects.h"

#include <stdlib.h>
#include <treasure_maze/agent.h>

enum { REPLAY_VERSION = 1 };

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
    put_rules_members(out, &view->rules);
    put_map(out, view);
    close_object(out);
    open_array(out, "moves");
}

static void show_replay(struct call *call) {
    struct view view;
    if (!call_check(call, view_as_watcher(&view, call->ops->play, call->game)) ||
        !call_check(call, view.secret) || !call_reserve(call, snapshot_size(&view))) {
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
    struct buffer *out = call_reply_json(call, REPLY_OK);
    put_beginning(out, &view);
    if (pull_moves(&replay->feed, out) == FEED_END) {
        close_replay(&replay->feed);
    } else {
        call->reply.feed = &replay->feed;
    }
}

const struct operation replay_operations[] = {
    {"getReplay", READS, .find = find_watched_game, .run = show_replay},
    {0},
};
