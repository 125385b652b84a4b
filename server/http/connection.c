#include "http/connection.h"

#include "http/http.h"

#include <stdlib.h>
#include <utlist.h>

enum {
    SLOWEST_BYTES_PER_MS = 64,
    // Between requests, in multiples of the request timeout: people pause for longer than that.
    IDLE_FACTOR = 4,
    HANG_UP_CHECK_MS = 500,
};

static struct connection *connection_open(struct connections *all, struct MHD_Connection *handle) {
    struct connection *connection = malloc(sizeof *connection);
    if (!connection) {
        return NULL;
    }
    *connection = (struct connection){
        .all = all,
        .handle = handle,
        .over_limit = all->count >= all->limit,
    };
    connection->socket =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection->peer = address_of_socket(
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    connection_await_request(connection);
    DL_APPEND(all->list, connection);
    all->count++;
    return connection;
}

static void connection_close(struct connection *connection) {
    struct connections *all = connection->all;
    if (connection->linger) {
        linger_begin(&all->lingerers, connection->socket, all->now);
    }
    DL_DELETE(all->list, connection);
    all->count--;
    free(connection->spare);
    free(connection);
}

void connection_notify(void *connections, struct MHD_Connection *handle, void **context,
                       enum MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = connection_open(connections, handle);
    } else if (*context) {
        connection_close(*context);
    }
}

static void start_clock(struct connection *connection, int64_t patience_ms, bool for_request) {
    connection->waiting_since = connection->all->now;
    connection->patience_ms = patience_ms;
    connection->may_have_hung_up = for_request;
}

static int64_t time_allowed(const struct connection *connection, size_t bytes) {
    return connection->all->request_timeout_ms + (int64_t)(bytes / SLOWEST_BYTES_PER_MS);
}

void connection_await_request(struct connection *connection) {
    start_clock(connection, time_allowed(connection, 0), true);
}

// A large body earns more time, but only as it arrives.
void connection_note_body(struct connection *connection, size_t received) {
    connection->patience_ms = time_allowed(connection, received);
    connection->may_have_hung_up = true;
}

void connection_await_taking(struct connection *connection, size_t bytes) {
    start_clock(connection, time_allowed(connection, bytes), false);
}

void connection_await_next_request(struct connection *connection) {
    start_clock(connection, IDLE_FACTOR * time_allowed(connection, 0), true);
}

void connection_suspend(struct connection *connection) {
    connection->waiting_since = 0;
    connection->suspended = true;
    MHD_suspend_connection(connection->handle);
}

void connection_resume(struct connection *connection) {
    connection->all->has_released = true;
    if (connection->suspended) {
        connection->suspended = false;
        MHD_resume_connection(connection->handle);
    }
}

// The daemon misses a hang-up that comes with the last bytes before it. So look, once for each
// wait.
static bool has_hung_up(struct connection *connection) {
    char byte = 0;
    bool look = connection->may_have_hung_up;
    connection->may_have_hung_up = false;
    return look && recv(connection->socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT) == 0;
}

static bool is_overdue(struct connection *connection, bool crowded) {
    int64_t waited = connection->all->now - connection->waiting_since;
    return waited > connection->patience_ms || (crowded && waited > HTTP_CROWDED_PATIENCE_MS) ||
           (waited > HANG_UP_CHECK_MS && has_hung_up(connection));
}

void connections_sweep(struct connections *all) {
    bool crowded = all->count >= all->limit;
    struct connection *connection = NULL;
    DL_FOREACH (all->list, connection) {
        if (connection->waiting_since != 0 && is_overdue(connection, crowded)) {
            // The daemon sees a hang-up, and cleans up as it would after any other.
            shutdown(connection->socket, SHUT_RDWR);
        }
    }
}
