// What an operator sees of the traffic: /metrics and the access log. Both name a call by its
// route's pattern and never by its path, which may hold a game's key.
#ifndef REST_MONITOR_H
#define REST_MONITOR_H

#include "ops/call.h"
#include "rest/routes.h"

// `access_log` is a file, "-" or NULL. Logs the cause and returns NULL on failure.
struct monitor *monitor_start(const char *access_log);
void monitor_stop(struct monitor *monitor);

// For an exchange whose reply is about to be sent. `route` is NULL if none matched.
void monitor_note(struct monitor *monitor, const struct route *route,
                  const struct http_exchange *exchange, int64_t duration_us);
void monitor_flush(struct monitor *monitor);

// In Prometheus's text format.
void put_metrics(struct buffer *out, const struct monitor *monitor, const struct ops *ops,
                 size_t connections);

#endif
