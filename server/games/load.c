#include "games/load.h"

#include "games/compact_log.h"
#include "games/save.h"
#include "games/table.h"

#include <errno.h>

struct loading {
    struct play *play;
    struct game *game;
    bool may_wait;
    bool waits; // for its owner to be read
};

bool note_number(struct play *play, int64_t number) {
    if (number > play->last_number) {
        play->last_number = number;
    }
    return within(number, 1, MAX_GAME_NUMBER);
}

bool read_fixed(void *value, size_t size, struct bytes bytes) {
    if (bytes.length != size) {
        return false;
    }
    memcpy(value, bytes.data, size);
    return true;
}

struct account *read_account(struct play *play, struct bytes address) {
    struct address client;
    return read_fixed(&client, sizeof client, address) ? budget_account(play->budget, &client)
                                                       : NULL;
}

static bool read_birth(struct loading *loading, struct game_birth *birth,
                       const struct game_record *record) {
    struct play *play = loading->play;
    *birth = (struct game_birth){.number = record->number, .at = record->created_at};
    if (record->owner_group == 0) {
        birth->account = read_account(play, record->client);
    } else if (within(record->owner_member, 0, INT32_MAX) &&
               within(record->owner_slot, 0, INT32_MAX)) {
        struct game_place place = {record->owner_group, (int32_t)record->owner_member,
                                   (int32_t)record->owner_slot};
        enum play_result result =
            play->extension->find_owner(play, place, loading->may_wait, &birth->ownership.owner);
        birth->ownership.place = place;
        birth->account = result == PLAY_OK ? &play->unbilled : NULL;
        loading->waits = result == PLAY_WAIT;
    }
    return birth->account && within(record->number, 1, MAX_GAME_NUMBER) &&
           is_stored_number(record->created_at) &&
           read_fixed(birth->id, sizeof birth->id, record->id) &&
           read_fixed(birth->watch_id, sizeof birth->watch_id, record->watch_id);
}

// One that the game has already, or else one that is yet to be generated. The caller releases it.
static struct world *world_for(struct game *game, int64_t maze) {
    uint64_t seed = maze == 0 ? first_maze_seed(game) : (uint64_t)maze - 1;
    struct world *known[] = {game->world, game->episode->world,
                             game->kept ? game->kept->world : NULL};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i] && known[i]->seed == seed) {
            return world_retain(known[i]);
        }
    }
    tm_maze outline = game->core.maze;
    outline.grid.cells = NULL;
    return game->core.origin.generated && seed <= TM_MAX_SEED ? world_new(&outline, seed) : NULL;
}

static struct episode *episode_from(struct game *game, const struct history_chunk *chunk) {
    const tm_grid *grid = &game->core.maze.grid;
    if (!is_stored_number(chunk->began_at) ||
        !within(chunk->start, 0, (int64_t)tm_grid_size(grid) - 1)) {
        return NULL;
    }
    tm_cell start = {(int32_t)(chunk->start / grid->cols), (int32_t)(chunk->start % grid->cols)};
    struct world *world = world_for(game, chunk->maze);
    struct episode *episode =
        world ? episode_new(world, chunk->episode, start, chunk->began_at) : NULL;
    world_release(world);
    if (episode) {
        episode->bank = (uint8_t)chunk->bank;
    }
    return episode;
}

// Puts the chunk's episode in its bank, unless that has a later one. The later of the two banks'
// episodes is the game's present one.
static bool enter_episode(struct game *game, const struct history_chunk *chunk) {
    struct episode **bank = chunk->bank == game->episode->bank ? &game->episode : &game->kept;
    if (*bank && (*bank)->number > chunk->episode) {
        return true;
    }
    struct episode *episode = episode_from(game, chunk);
    if (!episode) {
        return false;
    }
    episode_release(*bank);
    *bank = episode;
    if (game->kept && game->kept->number > game->episode->number) {
        struct episode *later = game->kept;
        game->kept = game->episode;
        game->episode = later;
    }
    return true;
}

static struct episode *episode_numbered(const struct game *game, int64_t number) {
    if (game->episode->number == number) {
        return game->episode;
    }
    return game->kept && game->kept->number == number ? game->kept : NULL;
}

// The log overlaps the parts until it is trimmed, so only what is new is taken.
static bool extend_episode(struct episode *episode, const struct history_chunk *chunk) {
    if (!within(chunk->position, 0, episode->length)) {
        return false;
    }
    size_t known = episode->length - (size_t)chunk->position;
    size_t fresh = chunk->moves.length > known ? chunk->moves.length - known : 0;
    if (fresh > 0 && !history_reserve(episode, fresh)) {
        return false;
    }
    if (fresh > 0) {
        memcpy(episode->bytes + episode->length, (const uint8_t *)chunk->moves.data + known, fresh);
        episode->length += (uint32_t)fresh;
    }
    return true;
}

// Sets `episode` to the one that it belongs to, or NULL if the game has left that behind.
static bool take_chunk(struct game *game, const struct history_chunk *chunk,
                       struct episode **episode) {
    if (!is_stored_number(chunk->episode) || !is_stored_number(chunk->touched_at) ||
        !within(chunk->bank, 0, 1) ||
        (chunk->position == 0 && !episode_numbered(game, chunk->episode) &&
         !enter_episode(game, chunk))) {
        return false;
    }
    *episode = episode_numbered(game, chunk->episode);
    if (chunk->touched_at > game->touched_at) {
        game->touched_at = chunk->touched_at;
    }
    game_fall_behind(game);
    return *episode ? extend_episode(*episode, chunk) : chunk->episode < game->episode->number;
}

static bool take_part(void *game_being_loaded, const void *record) {
    struct game *game = game_being_loaded;
    const struct history_chunk *chunk = &((const struct part_record *)record)->chunk;
    struct episode *episode = NULL;
    if (chunk->game != game->number || !take_chunk(game, chunk, &episode) || !episode) {
        return false;
    }
    episode->stored_length = episode->length;
    episode->is_stored = true;
    game->bank_bytes[episode->bank] = bank_bytes_for(episode->length);
    return true;
}

bool load_logged_chunk(struct play *play, struct game *game, const struct history_chunk *chunk) {
    struct episode *episode = NULL;
    bool sound = take_chunk(game, chunk, &episode);
    update_memory_charge(play, game);
    compact_log_note(play, game, episode ? episode : game->episode);
    return sound;
}

static bool take_game(void *context, const void *stored) {
    struct loading *loading = context;
    struct play *play = loading->play;
    const struct game_record *record = stored;
    struct game_birth birth;
    tm_spec spec = {0};
    tm_fault fault;
    TreasureMaze built = {0};
    if (read_birth(loading, &birth, record) &&
        tm_spec_decode(&spec, record->spec.data, record->spec.length, &fault) &&
        spec.maze.grid.cells && tm_game_build(&built, &spec, &fault)) {
        loading->game = table_insert(play, &birth, &built);
    }
    tm_game_free(&built);
    tm_spec_free(&spec);
    if (!loading->game) {
        return loading->waits;
    }
    loading->game->spec_length = (uint32_t)record->spec.length;
    int64_t first = first_part_key(record->number, 0);
    return store_read(
        play->store, &parts_table,
        QUERY("WHERE part >= ?1 AND part < ?2 ORDER BY part", first, first + PARTS_PER_GAME),
        take_part, loading->game);
}

enum play_result game_load(struct play *play, int64_t number, bool may_wait, struct game **game) {
    *game = table_find(play, number);
    if (*game || !play->store || number > play->last_number) {
        return *game ? PLAY_OK : PLAY_NOT_FOUND;
    }
    struct loading loading = {.play = play, .may_wait = may_wait};
    errno = 0;
    if (!store_read(play->store, &games_table, QUERY("WHERE number = ?1", number), take_game,
                    &loading)) {
        enum play_result result = errno == ENOMEM ? PLAY_SERVER_FULL : PLAY_UNREADABLE;
        if (loading.game) {
            table_remove(play, loading.game);
        }
        return result;
    }
    if (loading.waits) {
        return PLAY_WAIT;
    }
    *game = loading.game;
    if (*game) {
        update_memory_charge(play, *game);
        play->loads++;
    }
    return *game ? PLAY_OK : PLAY_NOT_FOUND;
}

static bool take_alias(void *number, const void *record) {
    *(int64_t *)number = ((const struct alias_record *)record)->game;
    return true;
}

enum play_result load_alias(struct play *play, const uuid_t id, int64_t *number) {
    *number = 0;
    struct query query = {.clause = "WHERE id = ?4", .bytes = {id, sizeof(uuid_t)}};
    if (play->last_aliased > 0 &&
        !store_read(play->store, &aliases_table, query, take_alias, number)) {
        return PLAY_UNREADABLE;
    }
    return *number ? PLAY_OK : PLAY_NOT_FOUND;
}
