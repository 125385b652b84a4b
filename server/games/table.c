#include "games/table.h"

#include <stdlib.h>
#include <utlist.h>

// Numbers are the server's own and come in order, so they spread evenly as they are.
static bool add_to_table(struct play *play, struct game *game) {
    HASH_ADD_BYHASHVALUE(hh, play->games, number, sizeof game->number, (unsigned)game->number,
                         game);
    if (!HASH_WAS_ADDED(game->hh)) {
        return false;
    }
    // uthash would wait for a chain of ten, and each link is a cache miss for every move. With
    // 32,768 games in packed batches, a move takes two fifths less time for this.
    UT_hash_table *table = game->hh.tbl;
    if (table->num_items > table->num_buckets) {
        int out_of_memory = 0;
        HASH_EXPAND_BUCKETS(hh, table, out_of_memory);
        (void)out_of_memory; // the table is then as it was
    }
    return true;
}

struct game *table_insert(struct play *play, const struct game_birth *birth, TreasureMaze *built) {
    tm_maze maze = built->maze;
    struct game *game = malloc(sizeof *game);
    struct world *world = game ? world_new(&maze, built->maze_seed) : NULL;
    if (!world) {
        free(game);
        return NULL;
    }
    *game = (struct game){
        .number = birth->number,
        .episode = episode_new(world, 0, maze.start, birth->at),
        .owner = birth->ownership.owner,
        .account = birth->account,
        .touched_at = birth->at,
        .is_warm = true,
        .core = *built,
        .world = world,
        .shortest_route =
            built->distances ? tm_game_distance(built, maze.start, false) : ROUTE_UNMEASURED,
        .place = birth->ownership.place,
    };
    memcpy(game->id, birth->id, sizeof game->id);
    memcpy(game->watch_id, birth->watch_id, sizeof game->watch_id);
    if (!game->episode || !add_to_table(play, game)) {
        world->maze.grid.cells = NULL; // still the caller's
        episode_release(game->episode);
        world_release(world);
        free(game);
        return NULL;
    }
    *built = (TreasureMaze){0};
    game->episode->is_stored = true; // the game's own record stands for an untouched first episode
    game->account->holds++;
    if (game->owner) {
        game->owner->resident++;
    }
    update_memory_charge(play, game);
    return game;
}

static void unlink_game(struct play *play, struct game *game) {
    while (game->listeners) {
        struct game_listener *listener = game->listeners;
        game_stop_listening(play, listener);
        listener->changed(listener);
    }
    if (play->sweep.next == game) {
        play->sweep.next = game->hh.next;
    }
    if (play->evict_next == game) {
        play->evict_next = game->hh.next;
    }
    if (game->needs_log) {
        DL_DELETE(play->compaction.unstored, game);
    }
    HASH_DELETE(hh, play->games, game);
    game->account->holds--;
    if (game->owner) {
        game->owner->resident--;
    }
}

void table_remove(struct play *play, struct game *game) {
    unlink_game(play, game);
    clear_memory_charge(play, game);
    episode_leave(game->episode, game->account);
    episode_leave(game->kept, game->account);
    world_release(game->world);
    world_release(game->next_world);
    game->core.maze.grid.cells = NULL;
    tm_game_free(&game->core);
    free(game);
}

struct game *table_find(const struct play *play, int64_t number) {
    struct game *game = NULL;
    HASH_FIND_BYHASHVALUE(hh, play->games, &number, sizeof number, (unsigned)number, game);
    return game;
}
