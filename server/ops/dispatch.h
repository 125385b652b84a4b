// Runs calls against the games, and holds each reply until its commit.
#ifndef OPS_DISPATCH_H
#define OPS_DISPATCH_H

#include "ops/call.h"

// `wakeup` is an eventfd, signalled when slow work is done. Logs the cause and returns NULL on
// failure.
struct ops *ops_start(struct play *play, struct budget *budget, const char *operator_key,
                      int wakeup);

// Takes a call whose fields are still to be read. It goes back by the binding's
// `send`, at once or in a later pass.
void ops_submit(struct call *call);

// One pass over the calls that are waiting: reads, then changes, one commit, and the replies.
void ops_run(struct ops *ops);
// How long until the next pass is due, unless a call or the wakeup comes first.
int ops_wait_ms(const struct ops *ops);

// Refuses the calls that are still waiting. Feeds must be closed between this and ops_free.
void ops_stop(struct ops *ops);
void ops_free(struct ops *ops);

#endif
