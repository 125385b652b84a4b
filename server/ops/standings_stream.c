#include "ops/standings_stream.h"

#include "base/macros.h"
#include "contests/contests.h"
#include "ops/contest_views.h"

#include <stdlib.h>
#include <utlist.h>

// What a contest looked like. Another contest's close can reveal it without a new version.
struct edition {
    uint64_t version;
    bool revealed;
};

// Those who view one contest.
struct standings_stream {
    uuid_t contest_id;
    struct ops *ops;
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
    return edition.version == view->version && edition.revealed == view->revealed;
}

// False if the contest is gone.
static bool look(const struct standings_stream *stream, struct contest_view *view) {
    struct contest *contest = NULL;
    bool found = contest_find(stream->ops->play, stream->contest_id, false, &contest) == PLAY_OK;
    if (found) {
        contest_view(view, stream->ops->play, contest, (struct caller){0});
    }
    return found;
}

static void put_edition(struct buffer *out, struct viewer *viewer,
                        const struct contest_view *view) {
    viewer->sent = (struct edition){view->version, view->revealed};
    open_event_data(out, "contest");
    put_contest_members(out, view, MAX_ENTRANTS);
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
    contest_view(&view, call->ops->play, call->contest, (struct caller){0});
    if (!reserve_standings(call)) {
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
