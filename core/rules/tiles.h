// What each tile does, beyond walls and floor.
#ifndef TREASURE_MAZE_RULES_TILES_H
#define TREASURE_MAZE_RULES_TILES_H

#include <treasure_maze/step.h>

// The outcome and detail of a move into the cell at `index`, which the player may have `visited`.
tm_move tm_enter_tile(const tm_grid *grid, size_t index, bool visited, const tm_rules *rules,
                      tm_state state);

// Corrects an event, scored as if on floor, for the detail of its move.
tm_event tm_score_tile(tm_event event, const tm_rules *rules);

#endif
