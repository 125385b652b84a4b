#include "games/save.h"

#include "games/room.h"

struct bytes encode_spec(struct store *store, struct buffer *bytes, const tm_spec *spec) {
    char *room = buffer_extend(bytes, tm_spec_encoded_most(spec));
    if (!room) {
        store_fail_transaction(store);
        return (struct bytes){0};
    }
    return (struct bytes){room, tm_spec_encode(spec, (uint8_t *)room)};
}

void save_game(struct play *play, struct game *game, const struct episode *first) {
    tm_spec spec = tm_game_spec(&game->core);
    spec.maze = first->world->maze;
    char storage[2048];
    struct buffer bytes = BUFFER_ON(storage);
    struct game_record record = {
        .number = game->number,
        .id = BYTES_OF(game->id),
        .watch_id = BYTES_OF(game->watch_id),
        .client = game->owner ? (struct bytes){0} : BYTES_OF(game->account->client),
        .created_at = first->began_at,
        .owner_group = game->place.group,
        .owner_member = game->place.member,
        .owner_slot = game->place.slot,
        .spec = encode_spec(play->store, &bytes, &spec),
    };
    store_put(play->store, &games_table, &record);
    buffer_free(&bytes);
    room_adjust(play, game->account, (int64_t)record.spec.length - game->spec_length, 0);
    game->spec_length = (uint32_t)record.spec.length;
}

uint64_t first_maze_seed(const struct game *game) {
    return game->core.origin.new_maze ? tm_game_maze_seed(&game->core, 0) : game->core.rules.seed;
}

struct history_chunk chunk_of(const struct game *game, const struct episode *episode, uint32_t from,
                              uint32_t to) {
    struct history_chunk chunk = {
        .game = game->number,
        .episode = episode->number,
        .bank = episode->bank,
        .touched_at = game->touched_at,
        .position = from,
        .moves = {to > from ? episode->bytes + from : NULL, to - from},
    };
    if (from == 0) {
        uint64_t seed = episode->world->seed;
        chunk.start = (int64_t)tm_grid_index(&game->core.maze.grid, episode->start);
        chunk.maze = seed == first_maze_seed(game) ? 0 : (int64_t)seed + 1;
        chunk.began_at = episode->began_at;
    }
    return chunk;
}
