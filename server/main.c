// Wires the layers together, and runs the loop.
#include "base/cgroup.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/macros.h"
#include "contests/extension.h"
#include "http/endpoint.h"
#include "options.h"
#include "store/backup.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    EXIT_USAGE = 2,
    DRAIN_MS = 8000, // within the ten seconds that Docker allows
    // A busy loop never waits, but must still look for signals.
    SIGNAL_CHECK_MS = 50,
    EAGER_US = 80,
};

struct server {
    int signals;
    int wakeup;
    bool is_in_demand; // the last wait was shorter than EAGER_US
    struct budget budget;
    struct play *play;
    struct ops *ops;
    struct rest *rest;
    struct http_server *http;
};

// Before any thread starts, so that they all block these signals.
static int open_signals(void) {
    // A client that hangs up, and a file that reaches its limit, are errors and not deaths.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    return signalfd(-1, &stops, SFD_NONBLOCK | SFD_CLOEXEC);
}

// Going to sleep and being woken takes longer than a move. So while requests come on each other's
// heels, as from a bot on this machine, the loop stays awake for a moment, yielding to any other
// work. On one connection that raises the rate of moves by 47%.
static void poll_eagerly(struct server *server, struct pollfd *waits, nfds_t count, int wait_ms) {
    int64_t began = clock_steady_us();
    int ready = 0;
    while (server->is_in_demand && wait_ms > 0 && (ready = poll(waits, count, 0)) == 0 &&
           clock_steady_us() - began < EAGER_US) {
        sched_yield();
    }
    if (ready == 0) {
        poll(waits, count, wait_ms);
    }
    server->is_in_demand = clock_steady_us() - began < EAGER_US;
}

// True if a signal asks the server to stop.
static bool await_work(struct server *server, int wait_ms) {
    struct pollfd waits[] = {
        {.fd = server->signals, .events = POLLIN},
        {.fd = server->wakeup, .events = POLLIN},
        {.fd = http_fd(server->http), .events = POLLIN},
    };
    poll_eagerly(server, waits, COUNT_OF(waits), wait_ms);
    if (waits[1].revents) {
        eventfd_read(server->wakeup, &(eventfd_t){0});
    }
    struct signalfd_siginfo received;
    return waits[0].revents && read(server->signals, &received, sizeof received) > 0;
}

static int wait_ms_of(const struct server *server) {
    int http = http_wait_ms(server->http);
    int ops = ops_wait_ms(server->ops);
    return http >= 0 && http < ops ? http : ops;
}

// A first signal drains the requests in flight; a second does not wait for them.
static void run(struct server *server) {
    int64_t stop_at = INT64_MAX;
    int64_t checked_at = 0;
    for (int64_t now = 0; now < stop_at && !http_is_drained(server->http);) {
        now = clock_steady_ms();
        int wait_ms = wait_ms_of(server);
        if (wait_ms > 0 || now - checked_at >= SIGNAL_CHECK_MS) {
            checked_at = now;
            if (await_work(server, wait_ms)) {
                stop_at = stop_at == INT64_MAX ? now + DRAIN_MS : now;
                http_drain(server->http);
            }
        }
        http_run(server->http);
        ops_run(server->ops);
        rest_flush(server->rest);
    }
}

static void announce(const struct server *server, const char *host) {
    bool is_ipv6 = strchr(host, ':') != NULL;
    printf("listening on http://%s%s%s:%u\n", is_ipv6 ? "[" : "", host, is_ipv6 ? "]" : "",
           http_port(server->http));
    (void)fflush(stdout);
}

// The port comes first: a second server in the same folder should hear of that, and make no file.
static bool start(struct server *server, const struct options *options) {
    server->signals = open_signals();
    server->wakeup = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (server->signals < 0 || server->wakeup < 0) {
        return log_failure("cannot start: %s", strerror(errno));
    }
    return (server->http = http_start(&options->http, &server->budget)) &&
           (server->play =
                play_open(&options->play, &contests_extension, &server->budget, server->wakeup)) &&
           (server->ops =
                ops_start(server->play, &server->budget, options->operator_key, server->wakeup)) &&
           (server->rest = rest_start(&options->rest, server->ops));
}

static void stop(struct server *server) {
    if (server->ops) {
        ops_stop(server->ops);
    }
    if (server->http) {
        http_stop(server->http);
    }
    if (server->rest) {
        rest_free(server->rest);
    }
    if (server->ops) {
        ops_free(server->ops);
    }
    if (server->play) {
        play_close(server->play);
    }
    budget_free(&server->budget);
}

// A pass of large replies would otherwise give its memory back, and the next would fault it in
// again.
static void tune_malloc(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    // Each large block that is freed would sweep the fast bins, for a tenth of a new game's time.
    mallopt(M_MXFAST, 0);
#endif
}

static bool serve(const struct options *options) {
    struct server server = {
        .budget =
            budget_of((size_t)options->max_memory, cgroup_memory_limit(""), options->create_rate),
    };
    tune_malloc();
    bool started = start(&server, options);
    if (started) {
        http_serve(server.http, rest_as_app(server.rest));
        announce(&server, options->http.host);
        run(&server);
    }
    stop(&server);
    return started;
}

static bool perform(const struct options *options) {
    switch (options->command) {
    case COMMAND_HELP:
        options_print_help();
        return true;
    case COMMAND_VERSION:
        return puts("treasure-maze " TREASURE_MAZE_VERSION) >= 0;
    case COMMAND_HEALTHCHECK:
        return endpoint_is_healthy(options->http.host, options->http.port);
    case COMMAND_BACKUP:
        return options->play.data_file
                   ? store_backup(options->play.data_file, options->backup_file)
                   : log_failure("with --data none there is nothing to back up");
    default:
        return serve(options);
    }
}

int main(int argc, char **argv) {
    struct options options;
    if (!options_parse(&options, argc, argv)) {
        return EXIT_USAGE;
    }
    return perform(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
}
