#include "rest/monitor.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/macros.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const unsigned statuses[] = {200, 201, 202, 204, 304, 400, 401, 403,
                                    404, 405, 409, 413, 422, 429, 503};
static const int64_t bounds_us[] = {100,   250,   500,    1000,   2500,    5000,   10000,
                                    25000, 50000, 100000, 250000, 1000000, 5000000};

struct route_metrics {
    uint64_t by_status[COUNT_OF(statuses)];
    uint64_t by_duration[COUNT_OF(bounds_us) + 1];
    uint64_t count;
    uint64_t total_us;
};

struct monitor {
    FILE *access_log; // or NULL
    int64_t started_at;
    struct route_metrics routes[]; // one for each route, and a last for calls that matched none
};

static FILE *open_log(const char *path) {
    int file = strcmp(path, "-") == 0 ? dup(STDOUT_FILENO)
                                      : open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0640);
    return file < 0 ? NULL : fdopen(file, "w");
}

struct monitor *monitor_start(const char *access_log) {
    struct monitor *monitor =
        calloc(1, sizeof *monitor + (route_count + 1) * sizeof *monitor->routes);
    if (!monitor) {
        log_line("out of memory");
        return NULL;
    }
    monitor->started_at = clock_unix_ms();
    if (access_log && !(monitor->access_log = open_log(access_log))) {
        log_line("cannot open --access-log %s: %s", access_log, strerror(errno));
        free(monitor);
        return NULL;
    }
    return monitor;
}

void monitor_stop(struct monitor *monitor) {
    if (monitor->access_log) {
        (void)fclose(monitor->access_log);
    }
    free(monitor);
}

static void count(struct route_metrics *metrics, unsigned status, int64_t duration_us) {
    size_t kind = 0;
    while (kind < COUNT_OF(statuses) - 1 && statuses[kind] != status) {
        kind++;
    }
    size_t bucket = 0;
    while (bucket < COUNT_OF(bounds_us) && duration_us > bounds_us[bucket]) {
        bucket++;
    }
    metrics->by_status[kind]++;
    metrics->by_duration[bucket]++;
    metrics->count++;
    metrics->total_us += (uint64_t)duration_us;
}

static void log_access(FILE *log, const struct route *route, const struct http_exchange *exchange,
                       int64_t duration_us) {
    char time[TIMESTAMP_SIZE];
    char address[INET6_ADDRSTRLEN];
    clock_format(time, clock_unix_ms());
    address_format(address, &exchange->request.address);
    (void)fprintf(log, "%s %s %s %s %u %.3fms\n", time, address, exchange->request.method_name,
                  route ? route->pattern : "-", exchange->reply.status, (double)duration_us / 1000);
}

void monitor_note(struct monitor *monitor, const struct route *route,
                  const struct http_exchange *exchange, int64_t duration_us) {
    count(&monitor->routes[route ? (size_t)(route - routes) : route_count], exchange->reply.status,
          duration_us);
    if (monitor->access_log) {
        log_access(monitor->access_log, route, exchange, duration_us);
    }
}

void monitor_flush(struct monitor *monitor) {
    if (monitor->access_log) {
        (void)fflush(monitor->access_log);
    }
}

static void put_heading(struct buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP treasure_maze_%s %s\n# TYPE treasure_maze_%s %s\n", name, help, name,
                  type);
}

static void put_metric(struct buffer *out, const char *name, const char *type, uint64_t value,
                       const char *help) {
    put_heading(out, name, type, help);
    buffer_printf(out, "treasure_maze_%s %" PRIu64 "\n", name, value);
}

static void put_counts(struct buffer *out, const struct route_metrics *metrics,
                       const char *labels) {
    for (size_t kind = 0; kind < COUNT_OF(statuses); kind++) {
        if (metrics->by_status[kind] > 0) {
            buffer_printf(out, "treasure_maze_requests_total{%s,status=\"%u\"} %" PRIu64 "\n",
                          labels, statuses[kind], metrics->by_status[kind]);
        }
    }
}

static void put_durations(struct buffer *out, const struct route_metrics *metrics,
                          const char *labels) {
    static const char name[] = "treasure_maze_request_duration_seconds";
    uint64_t within = 0;
    for (size_t bucket = 0; bucket < COUNT_OF(bounds_us); bucket++) {
        within += metrics->by_duration[bucket];
        buffer_printf(out, "%s_bucket{%s,le=\"%g\"} %" PRIu64 "\n", name, labels,
                      (double)bounds_us[bucket] / 1e6, within);
    }
    buffer_printf(out, "%s_bucket{%s,le=\"+Inf\"} %" PRIu64 "\n", name, labels, metrics->count);
    buffer_printf(out, "%s_sum{%s} %.6f\n", name, labels, (double)metrics->total_us / 1e6);
    buffer_printf(out, "%s_count{%s} %" PRIu64 "\n", name, labels, metrics->count);
}

static void put_each_route(struct buffer *out, const struct monitor *monitor,
                           void (*put)(struct buffer *, const struct route_metrics *,
                                       const char *)) {
    for (size_t i = 0; i <= route_count; i++) {
        if (monitor->routes[i].count > 0) {
            char labels[96];
            (void)snprintf(labels, sizeof labels, "method=\"%s\",route=\"%s\"",
                           i < route_count ? route_method_name(&routes[i]) : "any",
                           i < route_count ? routes[i].pattern : "unmatched");
            put(out, &monitor->routes[i], labels);
        }
    }
}

void put_metrics(struct buffer *out, const struct monitor *monitor, const struct ops *ops,
                 size_t connections) {
    struct play_stats stats = play_stats(ops->play);
    put_heading(out, "requests_total", "counter", "Replies, by route and status.");
    put_each_route(out, monitor, put_counts);
    put_heading(out, "request_duration_seconds", "histogram",
                "From a whole request to its reply being ready, with its commit.");
    put_each_route(out, monitor, put_durations);
    put_metric(out, "games", "gauge", stats.games, "Live games.");
    put_metric(out, "games_in_memory", "gauge", stats.games_in_memory,
               "Those of them that are in memory.");
    put_metric(out, "contests", "gauge", stats.contests, "Contests that are kept.");
    put_metric(out, "connections", "gauge", connections, "Open connections.");
    put_metric(out, "memory_bytes", "gauge", ops->budget->used,
               "Memory that counts against --max-memory.");
    put_metric(out, "memory_limit_bytes", "gauge", ops->budget->limit, "--max-memory.");
    put_metric(out, "data_bytes", "gauge", (uint64_t)stats.data_bytes,
               "What counts against --max-data.");
    put_metric(out, "data_limit_bytes", "gauge", (uint64_t)stats.data_limit, "--max-data.");
    put_metric(out, "loads_total", "counter", stats.loads,
               "Games brought into memory from the data file.");
    put_metric(out, "read_failures_total", "counter", stats.failed_reads,
               "Reads of the data file that failed or met damage.");
    put_metric(out, "commits_total", "counter", stats.commits, "Transactions committed.");
    put_metric(out, "commit_failures_total", "counter", stats.failed_commits,
               "Transactions that failed, and were undone.");
    put_metric(out, "start_time_seconds", "gauge", (uint64_t)(monitor->started_at / SECOND_MS),
               "When the server started, in Unix time.");
}
