#include "games/table.h"

#include <stdlib.h>

// Ids are random and the server's own, so a part of one is as good as any hash of it.
static unsigned hash_of(const uuid_t id) {
    unsigned hash = 0;
    memcpy(&hash, id, sizeof hash);
    return hash;
}

static bool add_to_tables(struct play *play, struct game *game) {
    HASH_ADD_BYHASHVALUE(by_id, play->games, id, sizeof(uuid_t), hash_of(game->id), game);
    if (!HASH_WAS_ADDED(game->by_id)) {
        return false;
    }
    HASH_ADD_BYHASHVALUE(by_watch_id, play->watched_games, watch_id, sizeof(uuid_t),
                         hash_of(game->watch_id), game);
    if (!HASH_WAS_ADDED(game->by_watch_id)) {
        HASH_DELETE(by_id, play->games, game);
        return false;
    }
    // uthash would wait for a chain of ten, and each link is a cache miss for every move.
    UT_hash_table *table = game->by_id.tbl;
    if (table->num_items > table->num_buckets) {
        int out_of_memory = 0;
        HASH_EXPAND_BUCKETS(by_id, table, out_of_memory);
        (void)out_of_memory; // the table is then as it was
    }
    return true;
}

struct game *game_insert(struct play *play, const struct game_birth *birth, TreasureMaze *built) {
    struct game *game = malloc(sizeof *game);
    if (!game) {
        return NULL;
    }
    size_t start = tm_grid_index(&built->maze.grid, built->maze.start);
    *game = (struct game){
        .history = history_new(birth->account, 0, built->maze.start, birth->at),
        .owner = birth->ownership.owner,
        .number = birth->number,
        .touched_at = birth->at,
        .shortest_route = built->distances ? built->distances[start] : ROUTE_UNMEASURED,
        .place = birth->ownership.place,
        .core = *built,
    };
    memcpy(game->id, birth->id, sizeof game->id);
    memcpy(game->watch_id, birth->watch_id, sizeof game->watch_id);
    if (!game->history || !add_to_tables(play, game)) {
        history_release(game->history);
        free(game);
        return NULL;
    }
    *built = (TreasureMaze){0};
    update_memory_charge(game);
    if (game->owner) {
        game->owner->type->arrived(game);
    }
    return game;
}

void game_remove(struct play *play, struct game *game, enum departure why) {
    game_wake_waiters(game);
    if (game->owner) {
        game->owner->type->leaving(game, why);
    }
    if (play->sweep_game == game) {
        play->sweep_game = game->by_id.next;
    }
    if (play->compaction.next == game) {
        play->compaction.next = game->by_id.next;
    }
    HASH_DELETE(by_id, play->games, game);
    HASH_DELETE(by_watch_id, play->watched_games, game);
    account_adjust(game->history->account, game->charged, 0);
    history_release(game->history);
    tm_game_free(&game->core);
    free(game);
}

struct game *table_find(const struct play *play, const uuid_t id) {
    struct game *game = NULL;
    HASH_FIND_BYHASHVALUE(by_id, play->games, id, sizeof(uuid_t), hash_of(id), game);
    return game;
}

struct game *table_find_watched(const struct play *play, const uuid_t watch_id) {
    struct game *game = NULL;
    HASH_FIND_BYHASHVALUE(by_watch_id, play->watched_games, watch_id, sizeof(uuid_t),
                          hash_of(watch_id), game);
    return game;
}
