#include "ops/watch_terminal.h"

#include "games/follow.h"
#include "ops/game_drawing.h"

#include <stdlib.h>

enum { MOST_EVENTS_A_PULL = 4096 };

struct terminal {
    struct feed feed;
    struct follower *follower;
    struct play *play;
    uuid_t watch_id;
    bool is_stale;
};

static void put_frame(struct buffer *out, const struct view *view) {
    buffer_put(out, "\033[H\033[J"); // to the top left, and clear
    put_game_text(out, view, FORMAT_ANSI, &(struct happening){.occasion = OCCASION_WATCH});
}

// Only the present is drawn, so a slow reader skips frames and never falls behind.
static enum feed_state pull_frame(struct feed *feed, struct buffer *out) {
    struct terminal *terminal = CONTAINER_OF(feed, struct terminal, feed);
    struct event event;
    for (int count = 0; count < MOST_EVENTS_A_PULL; count++) {
        follower_next(terminal->follower, &event);
        if (event.kind == EVENT_NONE || event.kind == EVENT_GONE) {
            break;
        }
        terminal->is_stale = true;
    }
    struct game *game = game_find_watched(terminal->play, terminal->watch_id);
    struct view view;
    if (!game || view_as_watcher(&view, terminal->play, game) != PLAY_OK) {
        buffer_put(out, "The game is gone.\n");
        return FEED_END;
    }
    if (event.kind != EVENT_NONE) {
        return FEED_MORE;
    }
    if (terminal->is_stale) {
        terminal->is_stale = false;
        put_frame(out, &view);
    }
    return FEED_WAIT;
}

static void close_terminal(struct feed *feed) {
    struct terminal *terminal = CONTAINER_OF(feed, struct terminal, feed);
    follower_close(terminal->follower);
    free(terminal);
}

static void wake(void *feed) {
    feed_wake(feed);
}

void reply_live_report(struct call *call, const struct view *view) {
    struct terminal *terminal = malloc(sizeof *terminal);
    struct follower *follower =
        terminal ? follower_live(call->ops->play, view, wake, &terminal->feed) : NULL;
    if (!follower) {
        free(terminal);
        call_check(call, PLAY_SERVER_FULL);
        return;
    }
    *terminal = (struct terminal){
        // The heartbeat sets the usual colours, which shows nothing.
        .feed = {.pull = pull_frame, .close = close_terminal, .heartbeat = "\033[0m"},
        .follower = follower,
        .play = call->ops->play,
    };
    uuid_copy(terminal->watch_id, view->watch_id);
    call->reply.feed = &terminal->feed;
    put_frame(call_reply_text(call, REPLY_OK), view);
}
