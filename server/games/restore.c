#include "games/restore.h"

#include "games/load.h"
#include "games/room.h"
#include "games/table.h"
#include "store/open.h"

static bool take_server(void *context, const void *stored) {
    struct play *play = context;
    const struct server_record *record = stored;
    uint8_t key[ID_KEY_SIZE];
    if (read_fixed(key, sizeof key, record->id_key)) {
        id_scheme_set_key(&play->ids, key);
    }
    play->last_number = record->last_number;
    play->last_aliased = record->last_aliased;
    play->usage.games = play->unbilled.data.games = record->owned_games;
    play->calendar.believed = record->clock;
    return within(record->last_number, 0, MAX_GAME_NUMBER) &&
           is_stored_number(record->owned_games) && is_stored_number(record->clock);
}

static bool take_client(void *context, const void *stored) {
    struct play *play = context;
    const struct client_record *record = stored;
    struct account *account = read_account(play, record->address);
    if (!account || !is_stored_number(record->bytes) || !is_stored_number(record->games)) {
        return false;
    }
    account->data.bytes = record->bytes;
    account->data.games = record->games;
    account->data.purged_through = record->purged_through;
    play->usage.bytes += record->bytes;
    play->usage.games += record->games;
    return true;
}

static bool take_newest(void *play, const void *record) {
    return note_number(play, ((const struct game_record *)record)->number);
}

// The log may outlive a game.
static bool take_logged(void *context, const void *record) {
    struct play *play = context;
    const struct history_chunk *chunk = record;
    struct game *game = NULL;
    enum play_result result = note_number(play, chunk->game)
                                  ? game_load(play, chunk->game, false, &game)
                                  : PLAY_UNREADABLE;
    return result == PLAY_NOT_FOUND || (result == PLAY_OK && load_logged_chunk(play, game, chunk));
}

struct tour {
    struct play *play;
    bool (*visit)(struct play *play, const struct game *game); // or NULL
};

static bool visit_game(void *context, const void *record) {
    const struct tour *tour = context;
    struct play *play = tour->play;
    int64_t number = ((const struct game_record *)record)->number;
    bool was_in_memory = table_find(play, number) != NULL;
    struct game *game = NULL;
    bool sound = game_load(play, number, false, &game) == PLAY_OK &&
                 game_fill_world(play, game, game->episode->world, SIZE_MAX) == PLAY_OK &&
                 (!game->is_behind || game_catch_up(play, game, UINT32_MAX) == PLAY_OK) &&
                 (!tour->visit || tour->visit(play, game));
    if (game && !was_in_memory && !game->listeners) {
        table_remove(play, game);
    }
    return sound;
}

bool restore_visit_owned(struct play *play,
                         bool (*visit)(struct play *play, const struct game *game)) {
    return store_read(play->store, &games_table, QUERY("WHERE owner_group != 0 ORDER BY number", 0),
                      visit_game, &(struct tour){play, visit});
}

static bool restore_from(void *context, struct store *store, struct opening opening) {
    struct play *play = context;
    const struct play_extension *extension = play->extension;
    play->store = store;
    play->last_number = -1; // until the server's record is found
    bool sound =
        store_read(store, &server_table, EVERY_ROW, take_server, play) && play->last_number >= 0 &&
        store_read(store, &clients_table, EVERY_ROW, take_client, play) &&
        store_read(store, &games_table, QUERY("ORDER BY number DESC LIMIT 1", 0), take_newest,
                   play) &&
        store_read_log(store, take_logged, play) &&
        extension->restore(play, opening.migrated, opening.is_checked) &&
        (!opening.is_checked || store_read(store, &games_table, QUERY("ORDER BY number", 0),
                                           visit_game, &(struct tour){play, NULL}));
    // The extension may have taken room for what was migrated.
    if (sound && opening.migrated) {
        room_save(play);
    }
    return sound;
}

bool restore_open(struct play *play, const char *path, int wakeup) {
    play->is_cache = true;
    play->store = store_open(path, wakeup, restore_from, play);
    return play->store != NULL;
}
