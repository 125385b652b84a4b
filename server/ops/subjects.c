#include "ops/subjects.h"

bool find_game(struct call *call) {
    call->game = game_find(call->ops->play, call->id);
    return call->game || call_refuse(call, problem_of_missing_game(&call->problem));
}

bool find_watched_game(struct call *call) {
    call->game = game_find_watched(call->ops->play, call->id);
    return call->game || call_fail(call, NOT_FOUND, NULL,
                                   "No game has this watchId; it may have expired or been "
                                   "deleted. Use the watchId of a snapshot, not its id.");
}
