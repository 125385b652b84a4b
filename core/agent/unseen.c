// A breadth-first search that marks cells in the game itself and then clears them, so that its cost
// follows the distance to the fog and not the size of the maze.
#include "agent/unseen.h"

#include "grow.h"
#include "marks.h"

typedef struct {
    tm_cell cell;
    tm_action first_step;
} lead;

typedef struct {
    lead *leads;
    int32_t count;
    int32_t capacity;
} queue;

static bool enqueue(queue *waiting, TreasureMaze *game, lead next) {
    if (waiting->count == waiting->capacity) {
        lead *leads = tm_grow(waiting->leads, &waiting->capacity, sizeof *leads);
        if (!leads) {
            return false;
        }
        waiting->leads = leads;
    }
    waiting->leads[waiting->count++] = next;
    tm_set_mark(game, next.cell, TM_QUEUED);
    return true;
}

static tm_advice search(queue *waiting, TreasureMaze *game, tm_action *step) {
    const tm_grid *grid = &game->maze.grid;
    for (int32_t i = 0; i < waiting->count; i++) {
        lead from = waiting->leads[i];
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            lead next = {tm_cell_step(from.cell, action), i == 0 ? action : from.first_step};
            if (!tm_grid_contains(grid, next.cell) || tm_is_marked(game, next.cell, TM_QUEUED)) {
                continue;
            }
            if (!tm_is_marked(game, next.cell, TM_AGENT_SAW)) {
                *step = next.first_step;
                return TM_ADVICE_STEP;
            }
            if (tm_tile_is_safe(tm_grid_tile(grid, next.cell), false) &&
                !enqueue(waiting, game, next)) {
                return TM_ADVICE_NO_MEMORY;
            }
        }
    }
    return TM_ADVICE_NO_ROUTE;
}

tm_advice tm_head_for_unseen(TreasureMaze *game, tm_action *step) {
    queue waiting = {0};
    bool began = enqueue(&waiting, game, (lead){game->progress.agent.position, TM_LEFT});
    tm_advice advice = began ? search(&waiting, game, step) : TM_ADVICE_NO_MEMORY;
    for (int32_t i = 0; i < waiting.count; i++) {
        tm_clear_mark(game, waiting.leads[i].cell, TM_QUEUED);
    }
    free(waiting.leads);
    return advice;
}
