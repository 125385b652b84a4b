#include "ops/watch_opening.h"

#include "base/clock.h"
#include "ops/game_views.h"

#include <stdlib.h>
#include <utlist.h>

// The game may have moved on for this long, and the moves since then follow as events.
enum { FRESH_MS = 2000 };

static bool is_of_use(const struct opening *opening, const struct view *view,
                      struct follower *follower) {
    return uuid_compare(opening->watch_id, view->watch_id) == 0 &&
           (opening->position == follower_position(follower) ||
            clock_steady_ms() - opening->written_ms < FRESH_MS) &&
           follower_rewind(follower, opening->episode, opening->position);
}

struct opening *opening_join(const struct call *call, const struct view *view,
                             struct follower *follower) {
    struct opening *opening = call->ops->openings;
    bool observe = extras_of(&call->fields).observation;
    while (opening &&
           !(opening->has_observation == observe && is_of_use(opening, view, follower))) {
        opening = opening->next;
    }
    if (opening) {
        opening->readers++;
    }
    return opening;
}

struct opening *opening_share(struct call *call, struct buffer *text, const struct view *view,
                              const struct follower *follower) {
    struct account *account = budget_account(call->ops->budget, call->client);
    struct opening *opening = account ? malloc(sizeof *opening) : NULL;
    if (!opening) {
        return NULL;
    }
    *opening = (struct opening){
        .text = *text,
        .readers = 1,
        .has_observation = extras_of(&call->fields).observation,
        .episode = view->episode,
        .position = follower_position(follower),
        .written_ms = clock_steady_ms(),
        .account = account,
        .ops = call->ops,
    };
    *text = (struct buffer){0};
    uuid_copy(opening->watch_id, view->watch_id);
    account_adjust(account, 0, opening->text.length);
    DL_PREPEND(call->ops->openings, opening);
    return opening;
}

void opening_leave(struct opening *opening) {
    if (--opening->readers == 0) {
        DL_DELETE(opening->ops->openings, opening);
        account_adjust(opening->account, opening->text.length, 0);
        buffer_free(&opening->text);
        free(opening);
    }
}
