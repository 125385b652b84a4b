// What the files of this layer share.
#ifndef HTTP_INTERNAL_H
#define HTTP_INTERNAL_H

#include "http/http.h"

#include <microhttpd.h>

enum { MAX_LINGERING = 64, MAX_CANNED_LENGTH = 1536 };

// A socket that was closed on a client who may still be sending.
struct lingerer {
    int socket;
    int64_t deadline;
};

// Streams that send large pieces wait in a lane of their own, where they delay only each other.
enum { LIGHT_LANE, HEAVY_LANE, LANE_COUNT };

struct lane {
    struct http_stream *line; // waiting for their next pull
    int64_t credit;
};

struct http_server {
    struct MHD_Daemon *daemon;
    struct http_options options;
    struct http_app app;
    struct budget *budget;
    int listener;
    unsigned port;
    int64_t now;       // steady milliseconds, read once for each run
    uint64_t run;      // counts calls of http_run
    bool has_released; // a reply or a stream is waiting for the daemon's next turn
    bool draining;
    bool stopping; // the application takes no more requests
    size_t exchange_count;

    struct connection *connections;
    size_t connection_count;
    int64_t swept_at;
    struct lingerer lingerers[MAX_LINGERING];
    size_t lingerer_count;

    struct canned_reply *cans[MAX_CANNED_LENGTH]; // those not in use, by length
    size_t can_count;

    struct http_stream *streams;
    size_t stream_count;
    struct lane lanes[LANE_COUNT];
    int64_t credited_at;
};

struct connection {
    struct http_server *server;
    struct MHD_Connection *handle;
    int socket;
    struct address peer;
    int64_t waiting_since; // on the client; 0 while it is the server's turn
    int64_t patience_ms;
    bool may_have_hung_up; // unnoticed, while the server waits for its request
    bool over_limit;
    bool suspended;
    bool linger;
    struct exchange *spare;
    struct connection *prev;
    struct connection *next;
};

enum exchange_stage { STAGE_HEADERS, STAGE_BODY, STAGE_WITH_APP, STAGE_READY, STAGE_SENT };

struct exchange {
    struct http_exchange public;
    struct http_server *server;
    struct connection *connection; // NULL once the client has gone
    enum exchange_stage stage;
    uint64_t handed_in_run;
    bool is_head;
    bool body_unread;
    struct http_body_rule body_rule; // its limit is 0 until it is asked for
    size_t received;
    struct account *account; // set only while `charged` is not 0
    size_t charged;
    char *allowed_origin;
    struct canned_reply *canned;

    // One allocation serves a usual request from end to end. From here on it is not cleared.
    char small_body[128];
    char small_reply[MAX_CANNED_LENGTH];
    max_align_t rest[]; // the application's state, and then the request's target
};

// listener.c: a listening socket and its port, or -1 after logging why not.
int listener_open(const char *host, int64_t port, unsigned *bound_port);

// connection.c
void connection_notify(void *server, struct MHD_Connection *handle, void **context,
                       enum MHD_ConnectionNotificationCode event);
// Each "await" starts the clock on the client.
void connection_await_request(struct connection *connection);
void connection_note_body(struct connection *connection, size_t received);
void connection_await_taking(struct connection *connection, size_t bytes);
void connection_await_next_request(struct connection *connection);
void connection_suspend(struct connection *connection);
void connection_resume(struct connection *connection);
void connections_sweep(struct http_server *server);

// linger.c
void linger_begin(struct http_server *server, int socket);
void linger_run(struct http_server *server);
void linger_stop(struct http_server *server);

// headers.c: fills in the request, and returns its Content-Length or 0.
size_t headers_read(struct exchange *exchange, const char *method);

// exchange.c: libmicrohttpd's callbacks, in the order of a request's life.
void *exchange_begin(void *server, const char *target, struct MHD_Connection *handle);
enum MHD_Result exchange_advance(void *server, struct MHD_Connection *handle, const char *url,
                                 const char *method, const char *version, const char *data,
                                 size_t *size, void **context);
void exchange_end(void *server, struct MHD_Connection *handle, void **context,
                  enum MHD_RequestTerminationCode reason);
// Counts `bytes` of memory against the client, in place of what was counted before.
void exchange_charge(struct exchange *exchange, size_t bytes);

// reply.c
enum MHD_Result reply_queue(struct exchange *exchange);

// canned.c: responses for small JSON bodies, which are used again and again.
struct canned_reply {
    struct MHD_Response *response; // NULL until its first user makes it over `bytes`
    struct canned_reply *next;
    size_t length;
    char bytes[];
};
// Holds a copy of `body`. NULL if there is none to be had.
struct canned_reply *canned_take(struct http_server *server, const struct buffer *body);
void canned_return(struct http_server *server, struct canned_reply *can);
void canned_free_all(struct http_server *server);

// stream.c
struct MHD_Response *stream_response(struct http_stream *stream);
void stream_close(struct http_stream *stream);
void streams_run(struct http_server *server);
// Negative if no stream is waiting for a turn.
int streams_wait_ms(const struct http_server *server);
void streams_keep_alive(struct http_server *server);
void streams_resume_all(struct http_server *server);

#endif
