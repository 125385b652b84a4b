// The daemon's life, from start to drain and stop.
#include "base/clock.h"
#include "base/log.h"
#include "http/exchange.h"
#include "http/http.h"
#include "http/listener.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    // Connections past the limit that are accepted just to be told so.
    SPARE_CONNECTIONS = 64,
    OTHER_DESCRIPTORS = 32 + MAX_LINGERING + SPARE_CONNECTIONS,
    // Bounds a request's headers. libmicrohttpd zeroes all of it after every request.
    CONNECTION_MEMORY = 16 * 1024,
    SWEEP_INTERVAL_MS = 500,
    // With 64 busy clients, a commit then carries half as many changes again as with three.
    TURNS_AFTER_REPLIES = 5,
};

struct http_server {
    struct MHD_Daemon *daemon;
    struct listener listener;
    struct connections connections;
    struct streams streams;
    struct exchanges exchanges;
    int64_t swept_at;
};

// Raises the descriptor limit for `wanted` connections, and returns how many it allows.
static int64_t make_room_for_connections(int64_t wanted) {
    struct rlimit limit;
    rlim_t needed = (rlim_t)wanted + OTHER_DESCRIPTORS;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) {
        return wanted;
    }
    limit.rlim_cur = needed < limit.rlim_max ? needed : limit.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur == needed) {
        return wanted;
    }
    int64_t allowed = (int64_t)limit.rlim_cur - OTHER_DESCRIPTORS;
    allowed = allowed > 1 ? allowed : 1;
    log_line("the limit on open files allows %lld connections; raise it to %llu for %lld",
             (long long)allowed, (unsigned long long)needed, (long long)wanted);
    return allowed;
}

// Without MHD_USE_ERROR_LOG, because the library's messages can quote a URL, and so a game's id.
static struct MHD_Daemon *start_daemon(struct http_server *server) {
    unsigned connections = (unsigned)server->connections.limit + SPARE_CONNECTIONS;
    // clang-format off
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_USE_TURBO | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        exchange_advance, &server->exchanges,
        MHD_OPTION_LISTEN_SOCKET, server->listener.socket,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_NOTIFY_CONNECTION, connection_notify, &server->connections,
        MHD_OPTION_URI_LOG_CALLBACK, exchange_begin, &server->exchanges,
        MHD_OPTION_NOTIFY_COMPLETED, exchange_end, &server->exchanges,
        MHD_OPTION_END);
    // clang-format on
}

struct http_server *http_start(const struct http_options *options, struct budget *budget) {
    struct http_server *server = malloc(sizeof *server);
    if (!server) {
        log_line("out of memory");
        return NULL;
    }
    *server = (struct http_server){
        .connections.limit = (size_t)make_room_for_connections(options->max_connections),
        .connections.request_timeout_ms = options->request_timeout_ms,
        .exchanges = {.options = *options,
                      .budget = budget,
                      .connections = &server->connections,
                      .streams = &server->streams},
    };
    if (listener_open(&server->listener, options->host, options->port) &&
        !(server->daemon = start_daemon(server))) {
        log_line("libmicrohttpd could not start");
    }
    if (!server->daemon) {
        free(server);
        return NULL;
    }
    if (!options->allowed_hosts && server->listener.is_loopback) {
        server->exchanges.options.allowed_hosts = "";
    }
    return server;
}

void http_serve(struct http_server *server, struct http_app app) {
    server->exchanges.app = app;
}

unsigned http_port(const struct http_server *server) {
    return server->listener.port;
}

void http_run(struct http_server *server) {
    int64_t now = server->connections.now = clock_steady_ms();
    server->exchanges.run++;
    if (now - server->swept_at >= SWEEP_INTERVAL_MS) {
        server->swept_at = now;
        connections_sweep(&server->connections);
        streams_keep_alive(&server->streams, now);
    }
    linger_run(&server->connections.lingerers, now);
    streams_run(&server->streams, now);
    // The daemon takes a late reply in one turn and writes it in the next. The turns after those
    // read the requests that came meanwhile, so that they share the next commit.
    int turns = server->connections.has_released ? TURNS_AFTER_REPLIES : 1;
    server->connections.has_released = false;
    for (; turns > 0; turns--) {
        MHD_run(server->daemon);
    }
}

int http_fd(const struct http_server *server) {
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

int http_wait_ms(struct http_server *server) {
    MHD_UNSIGNED_LONG_LONG timeout = 0;
    if (server->connections.has_released || MHD_get_timeout(server->daemon, &timeout) == MHD_YES) {
        return (int)timeout;
    }
    int streams = streams_wait_ms(&server->streams);
    return streams < 0 && server->connections.lingerers.count > 0 ? 1 : streams;
}

void http_drain(struct http_server *server) {
    if (server->connections.draining) {
        return;
    }
    server->connections.now = clock_steady_ms();
    // Clients that have connected already may have sent their requests too.
    for (size_t before = SIZE_MAX; before != server->connections.count;) {
        before = server->connections.count;
        MHD_run(server->daemon);
    }
    server->connections.draining = true;
    if (MHD_quiesce_daemon(server->daemon) != MHD_INVALID_SOCKET) {
        close(server->listener.socket);
    }
    streams_resume_all(&server->streams);
}

bool http_is_drained(const struct http_server *server) {
    return server->connections.draining && server->exchanges.count == 0;
}

void http_stop(struct http_server *server) {
    // The daemon aborts if it is stopped with a connection suspended.
    server->connections.draining = server->exchanges.stopping = true;
    streams_resume_all(&server->streams);
    http_run(server);
    MHD_stop_daemon(server->daemon);
    linger_stop(&server->connections.lingerers);
    response_pool_empty(&server->exchanges.pool);
    free(server);
}
