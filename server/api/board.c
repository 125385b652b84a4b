#include "api/board.h"

#include "api/contest_views.h"
#include "api/handlers.h"
#include "base/macros.h"

#include <stdlib.h>
#include <utlist.h>

// What a contest looked like. The closing time changes the state without a new version.
struct edition {
    uint64_t version;
    enum contest_state state;
};

// The standings are written once for each edition, however many are viewing.
struct board {
    uuid_t contest_id;
    struct api *api;
    struct edition edition;
    struct buffer standings; // empty until that edition is written
    struct viewer *viewers;
    UT_hash_handle hh;
};

struct viewer {
    struct http_source source;
    struct board *board;
    struct edition sent;
    struct viewer *prev;
    struct viewer *next;
};

static bool shows(struct edition edition, const struct contest_view *view) {
    return edition.version == view->version && edition.state == view->state;
}

// False if the contest is gone.
static bool look(const struct board *board, struct contest_view *view) {
    const struct contest *contest = contest_find(board->api->play, board->contest_id);
    if (contest) {
        contest_view(view, board->api->play, contest);
    }
    return contest != NULL;
}

static void put_board(struct buffer *out, struct viewer *viewer, const struct contest_view *view) {
    struct board *board = viewer->board;
    if (board->standings.length == 0 || board->standings.failed || !shows(board->edition, view)) {
        buffer_free(&board->standings);
        put_standings(&board->standings, view);
        board->edition = (struct edition){view->version, view->state};
    }
    viewer->sent = board->edition;
    open_event_data(out, "contest");
    put_contest_members(out, view, play_now(board->api->play));
    buffer_append(out, board->standings.data, board->standings.length);
    out->failed |= board->standings.failed;
    close_event(out);
}

static enum http_pull pull_board(struct http_source *source, struct buffer *out) {
    struct viewer *viewer = CONTAINER_OF(source, struct viewer, source);
    struct contest_view view;
    if (!look(viewer->board, &view)) {
        open_event_data(out, "gone");
        close_event(out);
        return HTTP_PULL_END;
    }
    if (!shows(viewer->sent, &view)) {
        put_board(out, viewer, &view);
    }
    return HTTP_PULL_WAIT;
}

static void close_viewer(struct http_source *source) {
    struct viewer *viewer = CONTAINER_OF(source, struct viewer, source);
    struct board *board = viewer->board;
    DL_DELETE(board->viewers, viewer);
    free(viewer);
    if (!board->viewers) {
        HASH_DEL(board->api->boards, board);
        buffer_free(&board->standings);
        free(board);
    }
}

// NULL if memory runs out.
static struct board *board_of(struct api *api, const uuid_t contest_id) {
    struct board *board = NULL;
    HASH_FIND(hh, api->boards, contest_id, sizeof(uuid_t), board);
    if (board || !(board = malloc(sizeof *board))) {
        return board;
    }
    *board = (struct board){.api = api};
    uuid_copy(board->contest_id, contest_id);
    HASH_ADD(hh, api->boards, contest_id, sizeof(uuid_t), board);
    if (!HASH_WAS_ADDED(board->hh)) {
        free(board);
        return NULL;
    }
    return board;
}

void handle_contest_events(struct call *call) {
    struct contest_view view;
    contest_view(&view, call->api->play, call->contest);
    if (!call_check_stream_room(call) || !call_reserve(call, contest_size(view.entrant_count))) {
        return;
    }
    struct viewer *viewer = malloc(sizeof *viewer);
    struct board *board = viewer ? board_of(call->api, view.id) : NULL;
    if (!board) {
        free(viewer);
        call_check(call, PLAY_SERVER_FULL);
        return;
    }
    *viewer = (struct viewer){{.pull = pull_board, .close = close_viewer}, .board = board};
    DL_APPEND(board->viewers, viewer);
    put_board(call_reply_events(call, &viewer->source), viewer, &view);
}

static void wake_viewers(const struct board *board) {
    struct contest_view view;
    bool gone = !look(board, &view);
    struct viewer *viewer = NULL;
    DL_FOREACH (board->viewers, viewer) {
        if (gone || !shows(viewer->sent, &view)) {
            http_wake(&viewer->source);
        }
    }
}

void boards_check(struct api *api, int64_t steady_ms) {
    if (steady_ms - api->boards_checked_at < BOARD_INTERVAL_MS) {
        return;
    }
    api->boards_checked_at = steady_ms;
    for (const struct board *board = api->boards; board; board = board->hh.next) {
        wake_viewers(board);
    }
}
