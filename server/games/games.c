#include "games/games.h"

#include "games/changes.h"
#include "games/room.h"
#include "games/save.h"
#include "games/table.h"

// About what a spec takes besides its cells.
enum { SPEC_BYTES = 64 };

bool game_build(TreasureMaze *built, tm_spec *spec, tm_fault *fault) {
    if (!tm_game_build(built, spec, fault)) {
        return false;
    }
    // If this finds no memory, the snapshot tries again.
    if (built->rules.sight == TM_NO_FOG && tm_grid_size(&built->maze.grid) > SMALL_MAZE) {
        tm_game_measure(built);
    }
    return true;
}

// Whoever makes a game for themselves is charged for its moves as they come.
size_t game_room(const struct play *play, size_t cells, bool has_owner) {
    size_t moves = has_owner ? PART_ROW_BYTES + 2 * cells : 0;
    return moves + (play->store ? GAME_ROW_BYTES + SPEC_BYTES + cells / 8
                                : game_footprint(cells, has_owner));
}

static enum play_result check_fits_memory(const struct play *play, size_t cells, size_t count) {
    return count * game_footprint(cells, false) > play->budget->limit ? PLAY_TOO_LARGE_FOR_MEMORY
                                                                      : PLAY_OK;
}

enum play_result games_admit(struct play *play, const struct address *client, size_t cells,
                             size_t count, int64_t *wait_ms) {
    enum play_result result = check_fits_memory(play, cells, count);
    return result ? result
                  : room_admit(play, budget_account(play->budget, client),
                               count * game_room(play, cells, false), count, wait_ms);
}

static bool draw_ids(struct play *play, struct game_birth *birth) {
    uint8_t key[ID_KEY_SIZE];
    if (!play->ids.has_key && random_bytes(key, sizeof key)) {
        id_scheme_set_key(&play->ids, key);
        play->usage.server_is_unsaved = true;
    }
    return play->ids.has_key && numbered_uuid(&play->ids, birth->number, birth->id) &&
           numbered_uuid(&play->ids, birth->number, birth->watch_id);
}

static void save_added(struct play *play, const struct change *change) {
    save_game(play, change->subject, change->before.game.episode);
    game_report_saving(play, change->subject);
}

static void keep_added(struct play *play, const struct change *change) {
    game_report_change(play, change->subject);
}

static void undo_added(struct play *play, const struct change *change) {
    struct game *game = change->subject;
    room_adjust(play, game->account, -stored_bytes_of(game), -1);
    table_remove(play, game);
}

static const struct change_type game_added = {save_added, keep_added, undo_added};

static enum play_result add_game(struct play *play, struct game_birth birth, TreasureMaze *built,
                                 struct game **game) {
    size_t cells = tm_grid_size(&built->maze.grid);
    birth.number = ++play->last_number;
    birth.at = play->now;
    if (!draw_ids(play, &birth) || !changes_reserve(play, 1) ||
        !(*game = table_insert(play, &birth, built))) {
        return PLAY_SERVER_FULL;
    }
    // Saving it will tell the true length.
    (*game)->spec_length = play->store ? (uint32_t)(SPEC_BYTES + cells / 8) : 0;
    room_adjust(play, birth.account, stored_bytes_of(*game), 1);
    change_add(play, &game_added, *game)->before.game.episode = (*game)->episode;
    return PLAY_OK;
}

enum play_result games_create(struct play *play, const struct address *client, TreasureMaze *built,
                              size_t count, struct game **games) {
    struct game_birth birth = {.account = budget_account(play->budget, client)};
    size_t cells = tm_grid_size(&built->maze.grid);
    size_t changes_before = play->change_count;
    enum play_result result = check_fits_memory(play, cells, count);
    result =
        result ? result : room_check(play, birth.account, count * game_room(play, cells, false));
    for (size_t i = 0; i < count && result == PLAY_OK; i++) {
        result = add_game(play, birth, &built[i], &games[i]);
    }
    return changes_undo_unless_ok(play, changes_before, result);
}

enum play_result game_create(struct play *play, const struct address *client, TreasureMaze *built,
                             const struct ownership *ownership, struct game **game) {
    if (!ownership) {
        return games_create(play, client, built, 1, game);
    }
    return add_game(play, (struct game_birth){.account = &play->unbilled, .ownership = *ownership},
                    built, game);
}

static void save_rekeyed(struct play *play, const struct change *change) {
    const struct game *game = change->subject;
    struct query old_id = {.clause = "WHERE id = ?4",
                           .bytes = {change->before.memo, sizeof(uuid_t)}};
    store_erase(play->store, &aliases_table, old_id);
    store_change_id(play->store, game->number, BYTES_OF(game->id));
}

static void undo_rekeyed(struct play *play, const struct change *change) {
    (void)play;
    uuid_copy(((struct game *)change->subject)->id, change->before.memo);
}

static const struct change_type game_rekeyed = {.save = save_rekeyed, .undo = undo_rekeyed};

enum play_result game_rekey(struct play *play, struct game *game) {
    struct game_birth fresh = {.number = game->number};
    if (!draw_ids(play, &fresh) || !changes_reserve(play, 1)) {
        return PLAY_SERVER_FULL;
    }
    uuid_copy(change_add(play, &game_rekeyed, game)->before.memo, game->id);
    uuid_copy(game->id, fresh.id);
    return PLAY_OK;
}

// The server's record remembers the last number, which the games may no longer tell.
static void erase_game(struct play *play, int64_t number) {
    store_delete_game(play->store, number, number <= play->last_aliased);
    play->usage.server_is_unsaved = true;
}

// Its room is given back only here, since saving it may be part of this same transaction.
static void save_deleted(struct play *play, const struct change *change) {
    struct game *game = change->subject;
    erase_game(play, game->number);
    room_adjust(play, game->account, -stored_bytes_of(game), 0);
    game->is_erased = true;
}

static void keep_deleted(struct play *play, const struct change *change) {
    table_remove(play, change->subject);
}

static void undo_deleted(struct play *play, const struct change *change) {
    struct game *game = change->subject;
    room_adjust(play, game->account, game->is_erased ? stored_bytes_of(game) : 0, 1);
    game->deleted = game->is_erased = false;
}

static const struct change_type game_deleted = {save_deleted, keep_deleted, undo_deleted};

void game_discard(struct play *play, struct game *game) {
    game->deleted = true;
    room_adjust(play, game->account, 0, -1);
    change_add(play, &game_deleted, game);
}

static void save_erased(struct play *play, const struct change *change) {
    erase_game(play, change->before.stored.number);
}

// It may have been loaded meanwhile.
static void keep_erased(struct play *play, const struct change *change) {
    struct game *game = table_find(play, change->before.stored.number);
    if (game) {
        table_remove(play, game);
    }
}

static void undo_erased(struct play *play, const struct change *change) {
    room_adjust(play, change->subject, change->before.stored.bytes, 1);
}

static const struct change_type game_erased = {save_erased, keep_erased, undo_erased};

void game_discard_stored(struct play *play, struct account *account, int64_t number,
                         int64_t bytes) {
    struct change *change = change_add(play, &game_erased, account);
    change->before.stored.number = number;
    change->before.stored.bytes = bytes;
    room_adjust(play, account, -bytes, -1);
}

void game_discard_numbered(struct play *play, int64_t number) {
    struct game *game = table_find(play, number);
    if (!game) {
        game_discard_stored(play, &play->unbilled, number, 0);
    } else if (!game->deleted) {
        game_discard(play, game);
    }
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
