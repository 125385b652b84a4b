#include "games/games.h"

#include "base/clock.h"
#include "games/admission.h"
#include "games/changes.h"
#include "games/ids.h"
#include "games/moves.h"
#include "games/save.h"
#include "games/table.h"

static struct game *if_alive(const struct play *play, struct game *game) {
    return game && !game->deleted && !game_has_expired(play, game) ? game : NULL;
}

// A mere look is stored only now and then, so a restart can bring expiry forward by that much.
static void touch(struct play *play, struct game *game) {
    if (game->owner || game->touched_at >= play->now) {
        return;
    }
    int64_t period = play->game_ttl_ms / 16 + 1;
    period = period < MINUTE_MS ? period : MINUTE_MS;
    if (game->touched_at / period != play->now / period) {
        game_will_change(play, game);
    }
    game->touched_at = play->now;
}

struct game *game_find(struct play *play, const uuid_t id) {
    struct game *game = if_alive(play, table_find(play, id));
    if (game) {
        touch(play, game);
    }
    return game;
}

struct game *game_find_watched(struct play *play, const uuid_t watch_id) {
    return if_alive(play, table_find_watched(play, watch_id));
}

static void save_added(struct play *play, const struct change *change) {
    save_game(play, change->subject);
    game_report_saving(play, change->subject);
}

static void keep_added(struct play *play, const struct change *change) {
    game_report_change(play, change->subject);
}

static void undo_added(struct play *play, const struct change *change) {
    game_remove(play, change->subject, GAME_UNMADE);
}

static const struct change_type game_added = {save_added, keep_added, undo_added};

enum play_result game_admit(struct play *play, const struct address *client, size_t cells) {
    return admit(play, budget_account(play->budget, client), game_footprint(cells, false));
}

enum play_result game_create(struct play *play, const struct address *client, TreasureMaze *built,
                             const struct ownership *ownership, struct game **game) {
    struct game_birth birth = {
        .number = ++play->last_number,
        .at = play->now,
        .account = budget_account(play->budget, client),
        .ownership = ownership ? *ownership : (struct ownership){0},
    };
    size_t bytes = game_footprint(tm_grid_size(&built->maze.grid), ownership);
    enum play_result result = check_memory(birth.account, BUDGET_CREATE, bytes);
    if (result != PLAY_OK) {
        return result;
    }
    if (!random_uuid(birth.id) || !random_uuid(birth.watch_id) || !changes_reserve(play, 1) ||
        !(*game = game_insert(play, &birth, built))) {
        return PLAY_SERVER_FULL;
    }
    change_add(play, &game_added, *game);
    return PLAY_OK;
}

static void save_deleted(struct play *play, const struct change *change) {
    store_delete_game(play->store, ((const struct game *)change->subject)->number);
}

static void keep_deleted(struct play *play, const struct change *change) {
    game_remove(play, change->subject, GAME_DELETED);
}

static void undo_deleted(struct play *play, const struct change *change) {
    (void)play;
    ((struct game *)change->subject)->deleted = false;
}

static const struct change_type game_deleted = {save_deleted, keep_deleted, undo_deleted};

void game_discard(struct play *play, struct game *game) {
    game->deleted = true;
    change_add(play, &game_deleted, game);
}

enum play_result game_delete(struct play *play, struct game *game) {
    enum play_result refusal = game_terms(play, game).control;
    if (refusal != PLAY_OK) {
        return refusal;
    }
    if (!changes_reserve(play, 1)) {
        return PLAY_SERVER_FULL;
    }
    game_discard(play, game);
    return PLAY_OK;
}
