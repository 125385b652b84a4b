// The hash tables of games, and a game's birth and death.
#include "play/internal.h"

#include <stdlib.h>

static size_t footprint(size_t core_bytes) {
    return sizeof(struct game) + core_bytes + 4 * MALLOC_OVERHEAD;
}

// A contest's game has no agent to need them.
static bool keeps_distances(size_t cells, bool in_contest) {
    return cells > SMALL_MAZE && !in_contest;
}

// Cells, marks and any distances. Those count from the start, so that play cannot outgrow a limit
// that the game was admitted under.
size_t game_footprint(size_t cells, bool in_contest) {
    return footprint(cells * (2 + (keeps_distances(cells, in_contest) ? sizeof(int32_t) : 0)));
}

void game_recharge(struct game *game) {
    size_t cells = tm_grid_size(&game->core.maze.grid);
    if (!keeps_distances(cells, game->entrant)) {
        tm_game_shed(&game->core);
    }
    size_t least = game_footprint(cells, game->entrant);
    size_t actual = footprint(tm_game_memory(&game->core));
    size_t charged = actual > least ? actual : least;
    account_adjust(game->history->account, game->charged, charged);
    game->charged = (uint32_t)charged;
}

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
        .entrant = birth->entrant,
        .number = birth->number,
        .touched_at = birth->at,
        .shortest_route = built->distances ? built->distances[start] : ROUTE_UNMEASURED,
        .contest_maze = (uint8_t)birth->contest_maze,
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
    game_recharge(game);
    if (game->entrant) {
        game->entrant->games[game->contest_maze] = game;
        game->entrant->games_begun = game->contest_maze + 1;
        game->entrant->contest->game_count++;
    }
    return game;
}

void game_remove(struct play *play, struct game *game) {
    followers_notify(game);
    if (game->entrant) {
        game->entrant->games[game->contest_maze] = NULL;
        game->entrant->contest->game_count--;
    }
    if (play->sweep_game == game) {
        play->sweep_game = game->by_id.next;
    }
    if (play->fold.next == game) {
        play->fold.next = game->by_id.next;
    }
    HASH_DELETE(by_id, play->games, game);
    HASH_DELETE(by_watch_id, play->watched_games, game);
    account_adjust(game->history->account, game->charged, 0);
    history_release(game->history);
    tm_game_free(&game->core);
    free(game);
}

static struct game *if_alive(const struct play *play, struct game *game) {
    return game && !game->deleted && !game_has_expired(play, game) ? game : NULL;
}

struct game *game_find(struct play *play, const uuid_t id) {
    struct game *game = NULL;
    HASH_FIND_BYHASHVALUE(by_id, play->games, id, sizeof(uuid_t), hash_of(id), game);
    game = if_alive(play, game);
    if (game) {
        game_touch(play, game);
    }
    return game;
}

struct game *game_find_watched(struct play *play, const uuid_t watch_id) {
    struct game *game = NULL;
    HASH_FIND_BYHASHVALUE(by_watch_id, play->watched_games, watch_id, sizeof(uuid_t),
                          hash_of(watch_id), game);
    return if_alive(play, game);
}

static void save_added(struct play *play, const struct change *change) {
    save_game(play, change->subject);
}

static void keep_added(struct play *play, const struct change *change) {
    const struct game *game = change->subject;
    if (game->entrant) {
        contest_note_play(game->entrant->contest, play->now);
    }
}

static void undo_added(struct play *play, const struct change *change) {
    struct game *game = change->subject;
    if (game->entrant) {
        game->entrant->games_begun--;
    }
    game_remove(play, game);
}

static const struct change_type game_added = {save_added, keep_added, undo_added};

enum play_result game_admit(struct play *play, const struct address *client, size_t cells) {
    return admit(play, budget_account(play->budget, client), game_footprint(cells, false));
}

enum play_result game_create(struct play *play, const struct address *client, TreasureMaze *built,
                             struct entrant *entrant, struct game **game) {
    struct game_birth birth = {
        .number = ++play->last_number,
        .at = play->now,
        .account = budget_account(play->budget, client),
        .entrant = entrant,
        .contest_maze = entrant ? entrant->games_begun : 0,
    };
    size_t bytes = game_footprint(tm_grid_size(&built->maze.grid), entrant);
    enum play_result result = check_memory(birth.account, BUDGET_CREATE, bytes);
    if (result != PLAY_OK) {
        return result;
    }
    if (!draw_uuid(birth.id) || !draw_uuid(birth.watch_id) || !changes_reserve(play, 1) ||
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
    game_remove(play, change->subject);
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
    if (game->entrant) {
        return PLAY_CONTEST_RULES;
    }
    if (!changes_reserve(play, 1)) {
        return PLAY_SERVER_FULL;
    }
    game_discard(play, game);
    return PLAY_OK;
}
