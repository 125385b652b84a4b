// The rest of a reply, made piece by piece as its reader takes them.
#ifndef OPS_FEED_H
#define OPS_FEED_H

#include "base/buffer.h"

enum feed_state {
    FEED_MORE, // pull again as soon as this piece is taken
    FEED_WAIT, // pull again after feed_wake
    FEED_END,
};

// A pull should stop adding once it has about this much.
enum { FEED_PIECE_SIZE = 32 * 1024 };

struct feed {
    enum feed_state (*pull)(struct feed *feed, struct buffer *out);
    void (*close)(struct feed *feed);
    // Sent during silence. A feed that has one is live: it goes on until one side leaves.
    const char *heartbeat;
    // These two are the binding's.
    void (*wake)(void *reader);
    void *reader;
};

// Says that the feed has more.
static inline void feed_wake(struct feed *feed) {
    if (feed->wake) {
        feed->wake(feed->reader);
    }
}

#endif
