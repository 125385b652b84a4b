#include "ops/subjects.h"

#include "games/find.h"

static bool check_shard(struct call *call, const unsigned char *id, size_t index, size_t count) {
    int shard = other_shard_of(call->ops->play, id);
    if (shard >= 0 && count > 1) {
        return call_fail(call, INVALID_FIELD, "ids",
                         "ids has a game of shard %d at index %zu, and this is another shard. A "
                         "batch belongs to one: group the games by the last byte of their ids, or "
                         "make them together with count.",
                         shard, index);
    }
    return shard < 0 || call_fail(call, NOT_FOUND, NULL,
                                  "This id belongs to shard %d, and this server is not that one. "
                                  "Call through the proxy, which routes by the id.",
                                  shard);
}

bool check_own_shard(struct call *call) {
    return check_shard(call, call->id, 0, 1);
}

static bool find(struct call *call, const unsigned char *ids, size_t count, unsigned flags,
                 struct game **games) {
    flags |= call_may_wait(call) ? FIND_MAY_WAIT : 0;
    bool fine = call_check(call, games_find(call->ops->play, ids, count, flags, games));
    for (size_t i = 0; fine && i < count; i++) {
        fine = games[i] || check_shard(call, ids + i * sizeof(uuid_t), i, count);
    }
    return fine;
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
