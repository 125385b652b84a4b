#include "games/maze_order.h"

#include "games/load.h"

struct maze_order play_wanted_maze(const struct play *play) {
    return play->wanted_maze;
}

void maze_order_fill(struct maze_order *order) {
    tm_fault fault;
    if (!tm_spec_generate(&order->spec, order->seed, &order->maze, &fault)) {
        order->maze = (tm_maze){0};
        order->result = fault.kind == TM_OUT_OF_MEMORY ? PLAY_SERVER_FULL : PLAY_NO_MAZE;
    }
}

// A search that fails takes the longest of all, so that is remembered too, as a world with no
// cells.
static enum play_result set_next_world(struct play *play, struct game *game,
                                       struct maze_order *order) {
    struct world *world = world_new(&order->maze, order->seed);
    if (!world) {
        return PLAY_SERVER_FULL;
    }
    world_release(game->next_world);
    game->next_world = world;
    update_memory_charge(play, game);
    return PLAY_OK;
}

// A seed was stored only if it gave a maze.
static enum play_result set_stored_world(struct play *play, struct game *game,
                                         struct maze_order *order) {
    if (order->result != PLAY_OK) {
        store_note_damage(play->store);
        return PLAY_UNREADABLE;
    }
    struct episode *episodes[] = {game->episode, game->kept};
    for (size_t i = 0; i < COUNT_OF(episodes) && episodes[i]; i++) {
        struct world *world = episodes[i]->world;
        if (world->seed == order->seed && !world->maze.grid.cells) {
            world->maze = order->maze;
            order->maze.grid.cells = NULL;
            break;
        }
    }
    return PLAY_OK;
}

static enum play_result deliver_to(struct play *play, struct game *game, struct maze_order *order) {
    if (order->result == PLAY_SERVER_FULL) {
        return PLAY_SERVER_FULL;
    }
    return (order->is_for_reset ? set_next_world : set_stored_world)(play, game, order);
}

static enum play_result make_or_order(struct play *play, struct game *game, struct maze_order order,
                                      size_t quick_cells) {
    order.game = game->number;
    order.spec = tm_game_spec(&game->core);
    order.spec.maze.grid.cells = NULL;
    order.spec.agent_policy = NULL;
    const tm_grid *size = &order.spec.maze.grid;
    if ((size_t)tm_generate_attempts(size, &order.spec.recipe) * tm_grid_size(size) > quick_cells) {
        play->wanted_maze = order;
        return PLAY_NEEDS_MAZE;
    }
    maze_order_fill(&order);
    enum play_result result = deliver_to(play, game, &order);
    tm_grid_free(&order.maze.grid);
    return result;
}

enum play_result game_make_next_world(struct play *play, struct game *game, uint64_t seed,
                                      size_t quick_cells) {
    return make_or_order(play, game, (struct maze_order){.is_for_reset = true, .seed = seed},
                         quick_cells);
}

enum play_result game_fill_world(struct play *play, struct game *game, struct world *world,
                                 size_t quick_cells) {
    return world->maze.grid.cells
               ? PLAY_OK
               : make_or_order(play, game, (struct maze_order){.seed = world->seed}, quick_cells);
}

enum play_result maze_order_deliver(struct play *play, struct maze_order *order) {
    struct game *game = NULL;
    enum play_result result = game_load(play, order->game, false, &game);
    result = result ? result : deliver_to(play, game, order);
    // If the game left memory meanwhile, it might do so again during a second order.
    if (result == PLAY_OK) {
        result = game_fill_world(play, game, game->episode->world, SIZE_MAX);
    }
    return result == PLAY_NOT_FOUND ? PLAY_OK : result;
}
