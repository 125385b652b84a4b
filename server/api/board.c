#include "api/board.h"

#include "api/contest_views.h"
#include "api/handlers.h"
#include "base/macros.h"

#include <stdlib.h>
#include <utlist.h>

struct board_viewer {
    struct http_source source;
    struct api *api;
    uuid_t contest_id;
    uint64_t version; // these two as last sent
    enum contest_state state;
    struct board_viewer *prev;
    struct board_viewer *next;
};

enum news { NO_NEWS, CHANGED, GONE };

static enum news news_for(const struct board_viewer *viewer, struct contest_view *view) {
    const struct contest *contest = contest_find(viewer->api->play, viewer->contest_id);
    if (!contest) {
        return GONE;
    }
    contest_view(view, viewer->api->play, contest);
    return view->version != viewer->version || view->state != viewer->state ? CHANGED : NO_NEWS;
}

static void put_board(struct buffer *out, struct board_viewer *viewer,
                      const struct contest_view *view) {
    viewer->version = view->version;
    viewer->state = view->state;
    open_event_data(out, "contest");
    put_contest_members(out, view, play_now(viewer->api->play));
    close_event(out);
}

static enum http_pull pull_board(struct http_source *source, struct buffer *out) {
    struct board_viewer *viewer = CONTAINER_OF(source, struct board_viewer, source);
    struct contest_view view;
    enum news news = news_for(viewer, &view);
    if (news == GONE) {
        open_event_data(out, "gone");
        close_event(out);
        return HTTP_PULL_END;
    }
    if (news == CHANGED) {
        put_board(out, viewer, &view);
    }
    return HTTP_PULL_WAIT;
}

static void close_viewer(struct http_source *source) {
    struct board_viewer *viewer = CONTAINER_OF(source, struct board_viewer, source);
    DL_DELETE(viewer->api->board_viewers, viewer);
    free(viewer);
}

void handle_contest_events(struct call *call) {
    struct contest_view view;
    contest_view(&view, call->api->play, call->contest);
    if (!call_check_stream_room(call) || !call_reserve(call, contest_size(view.entrant_count))) {
        return;
    }
    struct board_viewer *viewer = malloc(sizeof *viewer);
    if (!viewer) {
        call_check(call, PLAY_SERVER_FULL);
        return;
    }
    *viewer = (struct board_viewer){{.pull = pull_board, .close = close_viewer}, .api = call->api};
    uuid_copy(viewer->contest_id, view.id);
    DL_APPEND(call->api->board_viewers, viewer);
    put_board(call_reply_events(call, &viewer->source), viewer, &view);
}

void boards_check(struct api *api, int64_t steady_ms) {
    if (steady_ms - api->boards_checked_at < BOARD_INTERVAL_MS) {
        return;
    }
    api->boards_checked_at = steady_ms;
    struct board_viewer *viewer = NULL;
    DL_FOREACH (api->board_viewers, viewer) {
        struct contest_view view;
        if (news_for(viewer, &view) != NO_NEWS) {
            http_wake(&viewer->source);
        }
    }
}
