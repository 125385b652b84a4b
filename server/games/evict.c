#include "games/evict.h"

#include "games/table.h"

enum { SLICE_LOOKS = 16384, RETRY_MS = 50 };

// Calls in flight may squeeze the cache, but not to nothing.
static bool exceeds(const struct budget *budget, size_t limit) {
    return budget->used > limit && budget->cached > budget->limit / 4;
}

bool evict_is_due(const struct play *play) {
    return play->store && exceeds(play->budget, play->budget->limit) &&
           play->steady_now >= play->evict_due_at;
}

static bool may_leave(const struct game *game) {
    return !game->needs_log && !game->listeners;
}

void evict_game(struct play *play, int64_t number) {
    struct game *game = table_find(play, number);
    if (game && may_leave(game)) {
        table_remove(play, game);
    }
}

// The clock algorithm: a game goes unless it has been found since the hand last came by. When
// memory is well over its limit, that saves none.
void evict(struct play *play) {
    const struct budget *budget = play->budget;
    size_t used_before = budget->used;
    size_t looks = 2 * (size_t)HASH_COUNT(play->games);
    for (looks = looks < SLICE_LOOKS ? looks : SLICE_LOOKS;
         looks > 0 && play->games && exceeds(budget, budget->limit); looks--) {
        struct game *game = play->evict_next ? play->evict_next : play->games;
        play->evict_next = game->hh.next;
        bool is_spared = game->is_warm && !exceeds(budget, budget->limit + budget->limit / 16);
        game->is_warm = false;
        if (!is_spared && may_leave(game)) {
            table_remove(play, game);
        }
    }
    if (play->extension->shed) {
        play->extension->shed(play);
    }
    play->evict_due_at = budget->used < used_before ? 0 : play->steady_now + RETRY_MS;
}
