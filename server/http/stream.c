// Bodies that are pulled from a source. Streams take turns and live on an allowance, so however
// many there are and however busy their games, requests keep most of the loop.
#include "base/clock.h"
#include "base/macros.h"
#include "http/internal.h"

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
    struct exchange *exchange;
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
    connection_resume(stream->exchange->connection);
}

void http_wake(struct http_source *source) {
    if (source->stream) {
        join_line(source->stream);
    }
}

// Only while the stream is out of line.
static void choose_lane(struct http_stream *stream) {
    struct lane *lanes = stream->exchange->server->lanes;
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
        if (piece->length == 0 &&
            stream->exchange->server->now - stream->wrote_at >= HEARTBEAT_MS) {
            buffer_put(piece, source->heartbeat);
        }
    }
    // A client whose stalled streams have filled its share loses them, and can connect again.
    if (piece->length > HTTP_SMALL_BODY &&
        account_check(stream->account, BUDGET_PLAY, piece->length) != BUDGET_FITS) {
        buffer_free(piece);
        piece->failed = true;
    }
    exchange_charge(stream->exchange, piece->length);
    connection_await_taking(stream->exchange->connection, piece->length);
}

// Called when the last piece is all sent. False if the stream is over.
static bool next_piece(struct http_stream *stream) {
    bool endless = stream->source->heartbeat != NULL;
    buffer_free(stream->piece);
    stream->sent = 0;
    exchange_charge(stream->exchange, 0);
    if (stream->state == HTTP_PULL_END || (endless && stream->exchange->server->draining)) {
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
        connection_suspend(stream->exchange->connection);
        return 0;
    }
    size_t size = left < room ? left : room;
    memcpy(out, piece->data + stream->sent, size);
    stream->sent += size;
    stream->wrote_at = stream->exchange->server->now;
    return (ssize_t)size;
}

// An endless stream never times out, so streams must not be able to take every connection.
enum budget_verdict http_check_stream_room(const struct http_request *request) {
    const struct http_server *server =
        CONTAINER_OF(request, struct exchange, public.request)->server;
    size_t connections = (size_t)server->options.max_connections;
    const struct account *account = budget_account(server->budget, &request->address);
    if (!account || 4 * server->stream_count >= 3 * connections) {
        return BUDGET_SERVER_FULL;
    }
    bool over_share = account->streams >= budget_share(server->budget, connections);
    return over_share ? BUDGET_SHARE_FULL : BUDGET_FITS;
}

void http_begin_stream(struct http_reply *reply, struct http_source *source) {
    struct exchange *exchange = CONTAINER_OF(reply, struct exchange, public.reply);
    struct http_server *server = exchange->server;
    struct account *account = budget_account(server->budget, &exchange->public.request.address);
    struct http_stream *stream = account ? malloc(sizeof *stream) : NULL;
    reply->source = source;
    if (!stream) {
        reply->body.failed = true;
        return;
    }
    *stream = (struct http_stream){
        .exchange = exchange,
        .source = source,
        .account = account,
        .piece = &reply->body,
        .lane = &server->lanes[LIGHT_LANE],
        .has_turn = true,
    };
    source->stream = stream;
    account_adjust(account, 0, sizeof *stream);
    account->streams++;
    server->stream_count++;
    DL_APPEND(server->streams, stream);
}

struct MHD_Response *stream_response(struct http_stream *stream) {
    choose_lane(stream);
    // The block is used only for HTTP/1.0; chunks go through the connection's own memory.
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1024, stream_read, stream, NULL);
}

void stream_close(struct http_stream *stream) {
    struct http_server *server = stream->exchange->server;
    leave_line(stream);
    DL_DELETE(server->streams, stream);
    server->stream_count--;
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

void streams_run(struct http_server *server) {
    for (int i = 0; i < LANE_COUNT; i++) {
        run_lane(&server->lanes[i], server->now - server->credited_at);
    }
    server->credited_at = server->now;
}

int streams_wait_ms(const struct http_server *server) {
    int wait_ms = -1;
    for (int i = 0; i < LANE_COUNT && wait_ms != 0; i++) {
        if (server->lanes[i].line) {
            wait_ms = server->lanes[i].credit > 0 ? 0 : 1;
        }
    }
    return wait_ms;
}

void streams_keep_alive(struct http_server *server) {
    struct http_stream *stream = NULL;
    DL_FOREACH (server->streams, stream) {
        if (server->now - stream->wrote_at >= HEARTBEAT_MS) {
            join_line(stream);
        }
    }
}

void streams_resume_all(struct http_server *server) {
    struct http_stream *stream = NULL;
    DL_FOREACH (server->streams, stream) {
        give_turn(stream);
    }
}
