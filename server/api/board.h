// A contest's live board: the whole contest as an event, whenever it has changed.
#ifndef API_BOARD_H
#define API_BOARD_H

#include "api/call.h"

enum { BOARD_INTERVAL_MS = 100 };

// Wakes the viewers whose contests have changed, at most once in each interval.
void boards_check(struct api *api, int64_t steady_ms);

#endif
