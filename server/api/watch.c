// Watching a game: its snapshot, and its moves as server-sent events.
#include "api/game_views.h"
#include "api/handlers.h"
#include "base/macros.h"
#include "games/follow.h"

#include <stdlib.h>

struct watcher {
    struct http_source source;
    struct follower *follower;
    bool has_agent;
};

static bool look(struct call *call, struct view *view) {
    return call_check(call, view_as_watcher(view, call->api->play, call->game)) &&
           call_reserve(call, snapshot_size(view));
}

void handle_watch(struct call *call) {
    struct view view;
    if (look(call, &view)) {
        reply_snapshot(call, 200, &view);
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

static void put_event(struct buffer *out, const struct event *event, bool has_agent) {
    static const char *const names[] = {
        [EVENT_MOVE] = "move",   [EVENT_AGENT] = "agent", [EVENT_END] = "end",
        [EVENT_RESET] = "reset", [EVENT_GONE] = "gone",
    };
    open_event(out, names[event->kind], event->episode, event->number);
    switch (event->kind) {
    case EVENT_MOVE:
        put_move_members(out, event, has_agent);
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
    default:
        break;
    }
    close_event(out);
}

static enum http_pull pull_events(struct http_source *source, struct buffer *out) {
    const struct watcher *watcher = CONTAINER_OF(source, struct watcher, source);
    while (out->length < HTTP_PULL_SIZE && !out->failed) {
        struct event event;
        follower_next(watcher->follower, &event);
        if (event.kind == EVENT_NONE) {
            return HTTP_PULL_WAIT;
        }
        put_event(out, &event, watcher->has_agent);
        if (event.kind == EVENT_GONE) {
            return HTTP_PULL_END;
        }
    }
    return HTTP_PULL_MORE;
}

static void close_watcher(struct http_source *source) {
    struct watcher *watcher = CONTAINER_OF(source, struct watcher, source);
    follower_close(watcher->follower);
    free(watcher);
}

static void wake(void *source) {
    http_wake(source);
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

void handle_events(struct call *call) {
    struct view view;
    if (!look(call, &view) || !call_check_stream_room(call)) {
        return;
    }
    struct watcher *watcher = malloc(sizeof *watcher);
    struct follower *follower =
        watcher ? follower_live(call->api->play, &view, wake, &watcher->source) : NULL;
    if (!follower) {
        free(watcher);
        call_check(call, PLAY_SERVER_FULL);
        return;
    }
    *watcher = (struct watcher){
        .source = {.pull = pull_events, .close = close_watcher},
        .follower = follower,
        .has_agent = !view.contest_id,
    };
    struct buffer *out = call_reply_events(call, &watcher->source);
    if (!resume(follower, call->request->last_event_id)) {
        open_event(out, "state", view.episode, follower_position(follower));
        put_snapshot_members(out, &view, extras_of(&call->fields));
        close_event(out);
    }
}
