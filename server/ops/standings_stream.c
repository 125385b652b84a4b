#include "ops/standings_stream.h"

#include "base/macros.h"
#include "ops/contest_views.h"

#include <stdlib.h>
#include <utlist.h>

// What a contest looked like. The closing time changes the state without a new version.
struct edition {
    uint64_t version;
    enum contest_state state;
};

// The standings are written once for each edition, however many are viewing.
struct standings_stream {
    uuid_t contest_id;
    struct ops *ops;
    struct edition edition;
    struct buffer standings; // empty until that edition is written
    struct viewer *viewers;
    UT_hash_handle hh;
};

struct viewer {
    struct feed feed;
    struct standings_stream *stream;
    struct edition sent;
    struct viewer *prev;
    struct viewer *next;
};

static bool shows(struct edition edition, const struct contest_view *view) {
    return edition.version == view->version && edition.state == view->state;
}

// False if the contest is gone.
static bool look(const struct standings_stream *stream, struct contest_view *view) {
    const struct contest *contest = contest_find(stream->ops->play, stream->contest_id);
    if (contest) {
        contest_view(view, stream->ops->play, contest);
    }
    return contest != NULL;
}

static void put_edition(struct buffer *out, struct viewer *viewer,
                        const struct contest_view *view) {
    struct standings_stream *stream = viewer->stream;
    if (stream->standings.length == 0 || stream->standings.failed ||
        !shows(stream->edition, view)) {
        buffer_free(&stream->standings);
        put_standings(&stream->standings, view);
        stream->edition = (struct edition){view->version, view->state};
    }
    viewer->sent = stream->edition;
    open_event_data(out, "contest");
    put_contest_members(out, view, play_now(stream->ops->play));
    buffer_append(out, stream->standings.data, stream->standings.length);
    out->failed |= stream->standings.failed;
    close_event(out);
}

static enum feed_state pull_edition(struct feed *feed, struct buffer *out) {
    struct viewer *viewer = CONTAINER_OF(feed, struct viewer, feed);
    struct contest_view view;
    if (!look(viewer->stream, &view)) {
        open_event_data(out, "gone");
        close_event(out);
        return FEED_END;
    }
    if (!shows(viewer->sent, &view)) {
        put_edition(out, viewer, &view);
    }
    return FEED_WAIT;
}

static void close_viewer(struct feed *feed) {
    struct viewer *viewer = CONTAINER_OF(feed, struct viewer, feed);
    struct standings_stream *stream = viewer->stream;
    DL_DELETE(stream->viewers, viewer);
    free(viewer);
    if (!stream->viewers) {
        HASH_DEL(stream->ops->standings_streams, stream);
        buffer_free(&stream->standings);
        free(stream);
    }
}

// NULL if memory runs out.
static struct standings_stream *stream_of(struct ops *ops, const uuid_t contest_id) {
    struct standings_stream *stream = NULL;
    HASH_FIND(hh, ops->standings_streams, contest_id, sizeof(uuid_t), stream);
    if (stream || !(stream = malloc(sizeof *stream))) {
        return stream;
    }
    *stream = (struct standings_stream){.ops = ops};
    uuid_copy(stream->contest_id, contest_id);
    HASH_ADD(hh, ops->standings_streams, contest_id, sizeof(uuid_t), stream);
    if (!HASH_WAS_ADDED(stream->hh)) {
        free(stream);
        return NULL;
    }
    return stream;
}

void follow_standings(struct call *call) {
    struct contest_view view;
    contest_view(&view, call->ops->play, call->contest);
    if (!call_reserve(call, contest_size(view.entrant_count))) {
        return;
    }
    struct viewer *viewer = malloc(sizeof *viewer);
    struct standings_stream *stream = viewer ? stream_of(call->ops, view.id) : NULL;
    if (!stream) {
        free(viewer);
        call_check(call, PLAY_SERVER_FULL);
        return;
    }
    *viewer = (struct viewer){{.pull = pull_edition, .close = close_viewer}, .stream = stream};
    DL_APPEND(stream->viewers, viewer);
    put_edition(call_reply_events(call, &viewer->feed), viewer, &view);
}

static void wake_viewers(const struct standings_stream *stream) {
    struct contest_view view;
    bool gone = !look(stream, &view);
    struct viewer *viewer = NULL;
    DL_FOREACH (stream->viewers, viewer) {
        if (gone || !shows(viewer->sent, &view)) {
            feed_wake(&viewer->feed);
        }
    }
}

void standings_streams_check(struct ops *ops, int64_t steady_ms) {
    if (steady_ms - ops->standings_checked_at < STANDINGS_INTERVAL_MS) {
        return;
    }
    ops->standings_checked_at = steady_ms;
    for (const struct standings_stream *stream = ops->standings_streams; stream;
         stream = stream->hh.next) {
        wake_viewers(stream);
    }
}
