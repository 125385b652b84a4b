// What an operator sees of the traffic: /metrics and the access log. Both name a call by its
// route's pattern and never by its path, which may hold a game's key.
#ifndef API_MONITOR_H
#define API_MONITOR_H

#include "api/call.h"

// Logs the cause of a failure. monitor_stop is needed either way.
bool monitor_start(struct api *api, const char *access_log);
void monitor_stop(struct api *api);

// For a call whose reply is about to be sent.
void monitor_note(const struct call *call, int64_t duration_us);
void monitor_flush(struct api *api);

#endif
