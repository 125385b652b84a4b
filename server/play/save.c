// Games and contests as the store's records. restore.c is the way back.
#include "play/internal.h"

#include <stdlib.h>

#define BYTES_OF(value) ((struct bytes){&(value), sizeof(value)})

static struct bytes bytes_of_text(const char *text) {
    return (struct bytes){text, strlen(text)};
}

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

static struct setup_record setup_of(struct store *store, const tm_maze *maze,
                                    const tm_rules *rules) {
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
        .contest = game->entrant ? game->entrant->contest->number : 0,
        .entrant = game->entrant ? game->entrant->position : 0,
        .maze = game->contest_maze,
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

void save_contest(struct play *play, const struct contest *contest) {
    const struct contest_terms *terms = &contest->terms;
    struct contest_record record = {
        .number = contest->number,
        .id = BYTES_OF(contest->id),
        .name = bytes_of_text(terms->name.text),
        .owner = BYTES_OF(contest->account->client),
        .host_key_hash = BYTES_OF(contest->host_key),
        .secret = BYTES_OF(contest->secret),
        .next_id = BYTES_OF(contest->schedule.next_id),
        .mazes = terms->mazes,
        .rank_by = terms->rank_by,
        .open_entry = terms->open_entry,
        .created_at = contest->created_at,
        .touched_at = contest->schedule.touched_at,
        .starts_at = contest->schedule.starts_at,
        .closes_at = contest->schedule.closes_at,
        .closed = contest->schedule.closed,
        .deleted = contest->schedule.deleted,
        .generator = terms->blueprint.recipe.generator,
        .density = terms->blueprint.recipe.density,
        .loops = terms->blueprint.recipe.loops,
        .setup = setup_of(play->store, &terms->blueprint.maze, &terms->blueprint.rules),
    };
    store_put_contest(play->store, &record);
    free((void *)record.setup.cells.data);
}

void save_entrant(struct play *play, const struct entrant *entrant) {
    struct entrant_record record = {
        .contest = entrant->contest->number,
        .position = entrant->position,
        .name = bytes_of_text(entrant->name),
        .token_hash = BYTES_OF(entrant->token),
    };
    store_put_entrant(play->store, &record);
}
