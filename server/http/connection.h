// Connections and their deadlines. libmicrohttpd's own timeout starts again at every byte, so it
// would let a client drip a request for ever.
#ifndef HTTP_CONNECTION_H
#define HTTP_CONNECTION_H

#include "base/address.h"
#include "http/linger.h"

#include <microhttpd.h>

struct connections {
    size_t limit;
    int64_t request_timeout_ms;
    int64_t now;       // steady milliseconds, read once for each run
    bool has_released; // a reply or a stream is waiting for the daemon's next turn
    bool draining;     // each is closed after its reply
    struct connection *list;
    size_t count;
    struct lingerers lingerers;
};

struct connection {
    struct connections *all;
    struct MHD_Connection *handle;
    int socket;
    struct address peer;
    int64_t waiting_since; // on the client; 0 while it is the server's turn
    int64_t patience_ms;
    bool may_have_hung_up; // unnoticed, while the server waits for its request
    bool over_limit;
    bool suspended;
    bool linger;
    void *spare; // the last request's memory, kept for the next
    struct connection *prev;
    struct connection *next;
};

// libmicrohttpd's callback for a connection's start and end.
void connection_notify(void *connections, struct MHD_Connection *handle, void **context,
                       enum MHD_ConnectionNotificationCode event);

// Each "await" starts the clock on the client.
void connection_await_request(struct connection *connection);
void connection_note_body(struct connection *connection, size_t received);
void connection_await_taking(struct connection *connection, size_t bytes);
void connection_await_next_request(struct connection *connection);

void connection_suspend(struct connection *connection);
void connection_resume(struct connection *connection);

// Hangs up on the clients that are overdue.
void connections_sweep(struct connections *all);

#endif
