// The event that opens a watcher's stream: a whole snapshot. Those who join a game together share
// one copy, each reading it at their own pace, so that a class costs the memory of one watcher.
#ifndef OPS_WATCH_OPENING_H
#define OPS_WATCH_OPENING_H

#include "games/follow.h"
#include "ops/call.h"

struct opening {
    struct buffer text;
    size_t readers;
    uuid_t watch_id;
    bool has_observation;
    int64_t episode;
    int64_t position; // the follower's, when it was written
    int64_t written_ms;
    struct account *account;
    struct ops *ops;
    struct opening *prev, *next;
};

// One of this game that is still being sent and is recent, or NULL. The follower is put back to it.
struct opening *opening_join(const struct call *call, const struct view *view,
                             struct follower *follower);
// Takes over the text, for others to join. NULL, with the text left alone, if memory runs out.
struct opening *opening_share(struct call *call, struct buffer *text, const struct view *view,
                              const struct follower *follower);
void opening_leave(struct opening *opening);

#endif
