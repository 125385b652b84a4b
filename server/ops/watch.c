// Watching a game: its snapshot, and its moves as server-sent events.
#include "base/macros.h"
#include "games/follow.h"
#include "ops/game_replies.h"
#include "ops/subjects.h"
#include "ops/watch_opening.h"
#include "ops/watch_terminal.h"

#include <stdlib.h>

static const char *const stream_formats[] = {"json", "ansi", NULL};
static const struct field stream_format_field = {"format", CHOICE_FIELD(stream_formats)};

struct watcher {
    struct feed feed;
    struct follower *follower;
    bool has_agent;
    struct extras extras;
    struct opening *opening; // until it has all been sent
    size_t opening_sent;
};

static void show_watched_game(struct call *call) {
    // A key opens what is answered at once. A stream would outlast the key's replacement.
    bool is_live = format_of(&call->fields) == FORMAT_ANSI;
    const char *key = is_live ? NULL : call->key;
    struct view view;
    if (!call_check(call, view_with_key(&view, call->ops->play, call->game, key))) {
        return;
    }
    if (is_live) {
        reply_live_report(call, &view);
    } else {
        show_view(call, &view);
    }
}

static void open_event(struct buffer *out, const char *name, int64_t episode, int64_t number) {
    buffer_put(out, "id: ");
    put_bare_int(out, episode);
    buffer_put(out, ".");
    put_bare_int(out, number);
    buffer_put(out, "\n");
    open_event_data(out, name);
}

static void put_agent(struct buffer *out, const struct event *event) {
    open_object(out, "agent");
    put_agent_members(out, &event->progress.agent, event->difficulty, false);
    close_object(out);
}

static void put_move_members(struct buffer *out, const struct event *event, bool has_agent) {
    put_int(out, "action", event->action);
    put_reward(out, "reward", event->progress.reward);
    put_progress_members(out, &event->progress, event->episode);
    put_int(out, "time", event->time);
    put_sighting(out, &event->seen);
    if (has_agent) {
        put_agent(out, event);
    } else {
        put_null(out, "agent");
    }
}

static void put_event(struct buffer *out, const struct event *event,
                      const struct watcher *watcher) {
    static const char *const names[] = {
        [EVENT_MOVE] = "move",   [EVENT_AGENT] = "agent",    [EVENT_END] = "end",
        [EVENT_RESET] = "reset", [EVENT_NEW_MAZE] = "state", [EVENT_GONE] = "gone",
    };
    open_event(out, names[event->kind], event->episode, event->number);
    switch (event->kind) {
    case EVENT_MOVE:
        put_move_members(out, event, watcher->has_agent);
        break;
    case EVENT_AGENT:
        put_agent(out, event);
        put_status_members(out, &event->progress);
        put_int(out, "episode", event->episode);
        put_int(out, "time", event->time);
        break;
    case EVENT_END:
        put_status_members(out, &event->progress);
        put_tally_members(out, &event->progress);
        put_int(out, "episode", event->episode);
        break;
    case EVENT_RESET:
        put_int(out, "episode", event->episode);
        put_cell(out, "start", event->progress.player);
        put_sighting(out, &event->seen);
        break;
    case EVENT_NEW_MAZE:
        put_snapshot_members(out, event->view, watcher->extras);
        break;
    default:
        break;
    }
    close_event(out);
}

static void pull_opening(struct watcher *watcher, struct buffer *out) {
    const struct buffer *text = &watcher->opening->text;
    size_t left = text->length - watcher->opening_sent;
    size_t size = left < FEED_PIECE_SIZE ? left : FEED_PIECE_SIZE;
    buffer_append(out, text->data + watcher->opening_sent, size);
    watcher->opening_sent += size;
    if (size == left) {
        opening_leave(watcher->opening);
        watcher->opening = NULL;
    }
}

static enum feed_state pull_events(struct feed *feed, struct buffer *out) {
    struct watcher *watcher = CONTAINER_OF(feed, struct watcher, feed);
    if (watcher->opening) {
        pull_opening(watcher, out);
        return FEED_MORE;
    }
    while (out->length < FEED_PIECE_SIZE && !out->failed) {
        struct event event;
        follower_next(watcher->follower, &event);
        if (event.kind == EVENT_NONE) {
            return FEED_WAIT;
        }
        put_event(out, &event, watcher);
        if (event.kind == EVENT_GONE) {
            return FEED_END;
        }
    }
    return FEED_MORE;
}

static void close_watcher(struct feed *feed) {
    struct watcher *watcher = CONTAINER_OF(feed, struct watcher, feed);
    if (watcher->opening) {
        opening_leave(watcher->opening);
    }
    follower_close(watcher->follower);
    free(watcher);
}

static void wake(void *feed) {
    feed_wake(feed);
}

// An event's id is "EPISODE.NUMBER".
static bool resume(struct follower *follower, const char *last_event_id) {
    if (!last_event_id) {
        return false;
    }
    char *dot = NULL;
    char *end = NULL;
    long long episode = strtoll(last_event_id, &dot, 10);
    if (dot == last_event_id || *dot != '.') {
        return false;
    }
    long long number = strtoll(dot + 1, &end, 10);
    return end > dot + 1 && !*end && follower_rewind(follower, episode, number);
}

// A large one moves from the reply to where other watchers can share it.
static void write_opening(struct call *call, struct watcher *watcher, const struct view *view) {
    struct buffer *out = call->reply.body;
    open_event(out, "state", view->episode, follower_position(watcher->follower));
    put_snapshot_members(out, view, extras_of(&call->fields));
    close_event(out);
    if (out->length > FEED_PIECE_SIZE && !out->failed) {
        watcher->opening = opening_share(call, out, view, watcher->follower);
    }
}

static void follow_game(struct call *call) {
    struct view view;
    if (!call_check(call, view_as_watcher(&view, call->ops->play, call->game))) {
        return;
    }
    if (field_number(&call->fields, &stream_format_field, false)) {
        reply_live_report(call, &view);
        return;
    }
    struct watcher *watcher = malloc(sizeof *watcher);
    struct follower *follower =
        watcher ? follower_live(call->ops->play, &view, wake, &watcher->feed) : NULL;
    if (!follower) {
        free(watcher);
        call_check(call, PLAY_SERVER_FULL);
        return;
    }
    *watcher = (struct watcher){
        .feed = {.pull = pull_events, .close = close_watcher},
        .follower = follower,
        .has_agent = !view.contest_id,
        .extras = extras_of(&call->fields),
    };
    if (resume(follower, call->last_event_id) ||
        (watcher->opening = opening_join(call, &view, follower))) {
        call_reply_events(call, &watcher->feed);
    } else if (call_reserve(call, snapshot_size(&view))) {
        call_reply_events(call, &watcher->feed);
        write_opening(call, watcher, &view);
    } else {
        close_watcher(&watcher->feed);
    }
}

const struct operation watch_operations[] = {
    {"watchGame", READS, .fields = FIELDS(&look_fields), .find = find_watched_game,
     .prepare = show_watched_game, .work = draw_game_picture},
    {"followGame", READS, .fields = FIELDS(&stream_format_field), .find = find_watched_game,
     .run = follow_game},
    {0},
};
