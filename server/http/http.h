// The HTTP server: whole requests go to an application, which sends a reply when it has one.
#ifndef HTTP_HTTP_H
#define HTTP_HTTP_H

#include "base/budget.h"
#include "base/buffer.h"
#include "http/list.h"

enum http_method { HTTP_GET, HTTP_POST, HTTP_PATCH, HTTP_DELETE, HTTP_OPTIONS, HTTP_OTHER };

// Why a request was turned away before its body was read whole.
enum http_refusal {
    HTTP_ACCEPTED,
    HTTP_BAD_FRAMING,
    HTTP_FOREIGN_HOST,
    HTTP_FOREIGN_ORIGIN,
    HTTP_TOO_LARGE,
    HTTP_NEVER_FITS, // in its client's share of memory, even on an idle server
    HTTP_SHARE_FULL,
    HTTP_SERVER_FULL,
    HTTP_TOO_MANY_CONNECTIONS,
};

// When every connection is taken, those that have kept the server waiting for this long are closed.
enum { HTTP_CROWDED_PATIENCE_MS = 5000 };

struct http_request {
    enum http_method method; // HEAD arrives as GET
    char method_name[8];     // for logs: a standard method, or "OTHER"
    enum http_refusal refusal;
    const char *path; // as sent, still percent-encoded
    char *query;      // likewise; empty if there is none
    struct buffer body;
    struct address address;
    const char *site;    // as the client knows it, such as "https://example.org/maze"; or empty
    char *authorization; // these two headers are NULL if absent
    char *last_event_id;
};

enum http_pull {
    HTTP_PULL_MORE, // ask again as soon as this is sent
    HTTP_PULL_WAIT, // ask again after http_wake
    HTTP_PULL_END,
};

// A body that is made piece by piece, each when the socket has taken the one before.
struct http_source {
    enum http_pull (*pull)(struct http_source *source, struct buffer *out);
    void (*close)(struct http_source *source);
    // Sent during silence. A source that has one is endless, and is cut when the server stops.
    const char *heartbeat;
    struct http_stream *stream; // set by the server
};

// A pull should stop adding once it has about this much.
enum { HTTP_PULL_SIZE = 32 * 1024 };

// Bodies up to this size are not counted as memory: the limit on connections bounds them.
enum { HTTP_SMALL_BODY = 16 * 1024 };

extern const char http_json_type[];

struct http_reply {
    unsigned status;
    const char *content_type; // static
    struct buffer body;
    const struct http_file *file; // in place of the body
    struct http_source *source;   // goes on after the body; the reply owns it
    const char *header_name;      // static; one more header, unless NULL
    char header_value[80];
};

struct http_exchange {
    struct http_request request;
    struct http_reply reply;
    void *state; // the application's `state_size` bytes, not cleared
};

struct http_body_rule {
    size_t limit;
    enum budget_purpose purpose;
};

struct http_app {
    void *context;
    // Asked only of bodies over HTTP_SMALL_BODY, when just the method and path are known.
    struct http_body_rule (*body_rule)(void *context, const struct http_request *request);
    // The exchange is the application's until it calls http_send, at once or later.
    void (*handle)(void *context, struct http_exchange *exchange);
    size_t state_size;
};

enum { HTTP_MAX_PROXIES = 16 };

struct http_options {
    const char *host;
    int64_t port;
    int64_t max_connections;
    int64_t request_timeout_ms;
    const char *cors_origins;  // separated by commas; or NULL
    const char *allowed_hosts; // likewise; if NULL, only a server on loopback checks Host
    struct network trusted_proxies[HTTP_MAX_PROXIES];
    size_t trusted_proxy_count;
};

// Begins to listen. Logs the cause and returns NULL on failure.
struct http_server *http_start(const struct http_options *options, struct budget *budget);
// Names the application, before the first run.
void http_serve(struct http_server *server, struct http_app app);
unsigned http_port(const struct http_server *server);
// Any header of the request, or NULL. To be called, and used, only within the app's `handle`.
const char *http_header(const struct http_request *request, const char *name);
// Of the server that took this request.
size_t http_connection_count(const struct http_request *request);

// Does all that needs no waiting. Call it again when `http_fd` is readable or `http_wait_ms` has
// passed, and at least once a second.
void http_run(struct http_server *server);
int http_fd(const struct http_server *server);
// Negative if there is no hurry.
int http_wait_ms(struct http_server *server);

// Takes no more connections, ends the endless streams, and closes each connection after its reply.
void http_drain(struct http_server *server);
bool http_is_drained(const struct http_server *server);
// The application must have sent every exchange first.
void http_stop(struct http_server *server);

// Hands the exchange back. A reply whose body failed to grow closes the connection instead.
void http_send(struct http_exchange *exchange);
// Whether the client may open one more endless stream.
enum budget_verdict http_check_stream_room(const struct http_request *request);
// Gives the reply a source. On the loop only, and http_send must follow before the next run.
void http_begin_stream(struct http_reply *reply, struct http_source *source);
// Says that the source has more.
void http_wake(struct http_source *source);

// Empties a reply, so that another can take its place.
void http_reply_clear(struct http_reply *reply);
void http_reply_header(struct http_reply *reply, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Decodes a name or a value of a form in place, and returns its length.
size_t http_form_decode(char *text);

#endif
