#include "games/save.h"

#include <stdlib.h>

static int64_t index_of(const tm_grid *grid, tm_cell cell) {
    return (int64_t)tm_grid_index(grid, cell);
}

// The caller frees the data. Running out of memory fails the transaction.
static struct bytes pack_cells(struct store *store, const tm_grid *grid) {
    if (!grid->cells) {
        return (struct bytes){0};
    }
    size_t count = tm_grid_size(grid);
    size_t size = (count + 7) / 8;
    uint8_t *bits = malloc(size);
    if (!bits) {
        store_spoil(store);
        return (struct bytes){0};
    }
    for (size_t byte = 0; byte < size; byte++) {
        unsigned packed = 0;
        for (size_t bit = 0; bit < 8 && 8 * byte + bit < count; bit++) {
            packed |= (unsigned)grid->cells[8 * byte + bit] << bit;
        }
        bits[byte] = (uint8_t)packed;
    }
    return (struct bytes){bits, size};
}

struct setup_record setup_of(struct store *store, const tm_maze *maze, const tm_rules *rules) {
    return (struct setup_record){
        .height = maze->grid.rows,
        .width = maze->grid.cols,
        .cells = pack_cells(store, &maze->grid),
        .start = index_of(&maze->grid, maze->start),
        .target = index_of(&maze->grid, maze->target),
        .difficulty = rules->difficulty,
        .max_turns = rules->max_turns,
        .sight = rules->sight,
        .treasure_reward = rules->rewards.treasure,
        .wall_reward = rules->rewards.wall,
        .revisit_reward = rules->rewards.revisit,
        .step_reward = rules->rewards.step,
    };
}

void save_game(struct play *play, const struct game *game) {
    struct game_record record = {
        .number = game->number,
        .id = BYTES_OF(game->id),
        .watch_id = BYTES_OF(game->watch_id),
        .owner = BYTES_OF(game->history->account->client),
        .created_at = game->history->began_at,
        .seed = (int64_t)game->core.rules.seed,
        .contest = game->place.group,
        .entrant = game->place.member,
        .maze = game->place.slot,
        .setup = setup_of(play->store, &game->core.maze, &game->core.rules),
    };
    store_put_game(play->store, &record);
    free((void *)record.setup.cells.data);
}

struct stretch_record stretch_of(const struct game *game, uint32_t from, uint32_t to) {
    const struct history *history = game->history;
    return (struct stretch_record){
        .game = game->number,
        .episode = history->episode,
        .start = index_of(&game->core.maze.grid, history->start),
        .began_at = history->began_at,
        .touched_at = game->touched_at,
        .position = from,
        .moves = {to > from ? history->bytes + from : NULL, to - from},
    };
}
