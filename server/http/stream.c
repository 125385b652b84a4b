#include "http/stream.h"

#include "base/clock.h"

#include <stdlib.h>
#include <utlist.h>

// Each lane's credit is in microseconds. A pull is timed; what it then takes to send is estimated.
enum {
    CREDIT_PER_MS = 200,
    MAX_CREDIT = 25000,
    TURN_COST = 10,
    BYTES_SENT_PER_US = 1024,
    TURNS_PER_RUN = 32,
    // A hang-up shows only at the second write after it.
    HEARTBEAT_MS = 10000,
};

struct http_stream {
    struct streams *all;
    struct connection *connection;
    struct charge *charge;
    struct http_source *source;
    struct account *account;
    struct buffer *piece; // the reply's body
    size_t sent;
    enum http_pull state;
    bool has_turn;
    struct lane *lane; // by the size of its last piece
    bool in_line;
    int64_t wrote_at;
    struct http_stream *prev, *next;           // among all streams
    struct http_stream *line_prev, *line_next; // in its lane
};

static void join_line(struct http_stream *stream) {
    if (!stream->in_line && !stream->has_turn) {
        stream->in_line = true;
        DL_APPEND2(stream->lane->line, stream, line_prev, line_next);
    }
}

static void leave_line(struct http_stream *stream) {
    if (stream->in_line) {
        stream->in_line = false;
        DL_DELETE2(stream->lane->line, stream, line_prev, line_next);
    }
}

static void give_turn(struct http_stream *stream) {
    leave_line(stream);
    stream->has_turn = true;
    connection_resume(stream->connection);
}

void http_wake(struct http_source *source) {
    if (source->stream) {
        join_line(source->stream);
    }
}

// Only while the stream is out of line.
static void choose_lane(struct http_stream *stream) {
    struct lane *lanes = stream->all->lanes;
    stream->lane = &lanes[stream->piece->length > HTTP_SMALL_BODY ? HEAVY_LANE : LIGHT_LANE];
}

static void pull_piece(struct http_stream *stream) {
    struct http_source *source = stream->source;
    struct buffer *piece = stream->piece;
    stream->has_turn = false;
    leave_line(stream);
    int64_t began = clock_steady_us();
    stream->state = source->pull(source, piece);
    if (piece->length > 0) {
        choose_lane(stream);
    }
    if (source->heartbeat) {
        stream->lane->credit -=
            clock_steady_us() - began + (int64_t)(piece->length / BYTES_SENT_PER_US);
        if (piece->length == 0 && stream->connection->all->now - stream->wrote_at >= HEARTBEAT_MS) {
            buffer_put(piece, source->heartbeat);
        }
    }
    // A client whose stalled streams have filled its share loses them, and can connect again.
    if (piece->length > HTTP_SMALL_BODY &&
        account_check(stream->account, BUDGET_PLAY, piece->length) != BUDGET_FITS) {
        buffer_free(piece);
        piece->failed = true;
    }
    charge_set(stream->charge, piece->length);
    connection_await_taking(stream->connection, piece->length);
}

// Called when the last piece is all sent. False if the stream is over.
static bool next_piece(struct http_stream *stream) {
    bool endless = stream->source->heartbeat != NULL;
    buffer_free(stream->piece);
    stream->sent = 0;
    charge_set(stream->charge, 0);
    if (stream->state == HTTP_PULL_END || (endless && stream->connection->all->draining)) {
        return false;
    }
    if (stream->has_turn || !endless) {
        pull_piece(stream);
    }
    if (endless && stream->state == HTTP_PULL_MORE) {
        join_line(stream);
    }
    return stream->piece->length > 0 || stream->state != HTTP_PULL_END;
}

static ssize_t stream_read(void *context, uint64_t position, char *out, size_t room) {
    (void)position;
    struct http_stream *stream = context;
    const struct buffer *piece = stream->piece;
    if (stream->sent == piece->length && !next_piece(stream)) {
        return MHD_CONTENT_READER_END_OF_STREAM;
    }
    if (piece->failed) {
        return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    size_t left = piece->length - stream->sent;
    if (left == 0) {
        connection_suspend(stream->connection);
        return 0;
    }
    size_t size = left < room ? left : room;
    memcpy(out, piece->data + stream->sent, size);
    stream->sent += size;
    stream->wrote_at = stream->connection->all->now;
    return (ssize_t)size;
}

bool stream_open(struct streams *all, struct connection *connection, struct http_reply *reply,
                 struct charge *charge) {
    struct account *account = budget_account(charge->budget, charge->client);
    struct http_stream *stream = account ? malloc(sizeof *stream) : NULL;
    if (!stream) {
        return false;
    }
    *stream = (struct http_stream){
        .all = all,
        .connection = connection,
        .charge = charge,
        .source = reply->source,
        .account = account,
        .piece = &reply->body,
        .lane = &all->lanes[LIGHT_LANE],
        .has_turn = true,
    };
    reply->source->stream = stream;
    account_adjust(account, 0, sizeof *stream);
    account->streams++;
    all->count++;
    DL_APPEND(all->list, stream);
    return true;
}

struct MHD_Response *stream_response(struct http_stream *stream) {
    choose_lane(stream);
    // The block is used only for HTTP/1.0; chunks go through the connection's own memory.
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1024, stream_read, stream, NULL);
}

void stream_close(struct http_stream *stream) {
    struct streams *all = stream->all;
    leave_line(stream);
    DL_DELETE(all->list, stream);
    all->count--;
    stream->account->streams--;
    account_adjust(stream->account, sizeof *stream, 0);
    stream->source->stream = NULL;
    free(stream);
}

static void run_lane(struct lane *lane, int64_t elapsed_ms) {
    int64_t credit = lane->credit + elapsed_ms * CREDIT_PER_MS;
    lane->credit = credit < MAX_CREDIT ? credit : MAX_CREDIT;
    for (int turn = 0; turn < TURNS_PER_RUN && lane->line && lane->credit > 0; turn++) {
        lane->credit -= TURN_COST;
        give_turn(lane->line);
    }
}

void streams_run(struct streams *all, int64_t now) {
    for (int i = 0; i < LANE_COUNT; i++) {
        run_lane(&all->lanes[i], now - all->credited_at);
    }
    all->credited_at = now;
}

int streams_wait_ms(const struct streams *all) {
    int wait_ms = -1;
    for (int i = 0; i < LANE_COUNT && wait_ms != 0; i++) {
        if (all->lanes[i].line) {
            wait_ms = all->lanes[i].credit > 0 ? 0 : 1;
        }
    }
    return wait_ms;
}

void streams_keep_alive(struct streams *all, int64_t now) {
    struct http_stream *stream = NULL;
    DL_FOREACH (all->list, stream) {
        if (now - stream->wrote_at >= HEARTBEAT_MS) {
            join_line(stream);
        }
    }
}

void streams_resume_all(struct streams *all) {
    struct http_stream *stream = NULL;
    DL_FOREACH (all->list, stream) {
        give_turn(stream);
    }
}
