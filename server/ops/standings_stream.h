// A contest's live standings: the whole contest as an event, whenever it has changed.
#ifndef OPS_STANDINGS_STREAM_H
#define OPS_STANDINGS_STREAM_H

#include "ops/call.h"

enum { STANDINGS_INTERVAL_MS = 100 };

// The stage that answers with the stream of the call's contest.
void follow_standings(struct call *call);
// Wakes the viewers whose contests have changed, at most once in each interval.
void standings_streams_check(struct ops *ops, int64_t steady_ms);

#endif
