#include "ops/subjects.h"

#include "games/find.h"

static bool find(struct call *call, const unsigned char *ids, size_t count, unsigned flags,
                 struct game **games) {
    flags |= call_may_wait(call) ? FIND_MAY_WAIT : 0;
    return call_check(call, games_find(call->ops->play, ids, count, flags, games));
}

bool find_games_by_id(struct call *call, const unsigned char *ids, size_t count,
                      struct game **games) {
    return find(call, ids, count, 0, games);
}

bool find_game(struct call *call) {
    return find(call, call->id, 1, 0, &call->game) &&
           (call->game || call_refuse(call, problem_of_missing_game(&call->problem)));
}

bool find_watched_game(struct call *call) {
    return find(call, call->id, 1, FIND_WATCHED, &call->game) &&
           (call->game || call_fail(call, NOT_FOUND, NULL,
                                    "No game has this watchId; it may have expired or been "
                                    "deleted. Use the watchId of a snapshot, not its id."));
}
