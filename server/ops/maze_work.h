// What the stages of a call that makes or solves a maze hand on to each other.
#ifndef OPS_MAZE_WORK_H
#define OPS_MAZE_WORK_H

#include "ops/call.h"

#include <treasure_maze/read.h>

struct maze_work {
    tm_spec spec;
    TreasureMaze built;
    TreasureMaze *many; // in its place, where one call makes several games
    size_t many_count;
    bool has_key;        // the player for whom it is solved
    tm_reading *reading; // NULL unless the maze came as a file
    int32_t contest_slot;
};

// Gives the call an empty one, for a maze of so many cells. NULL after refusing.
struct maze_work *maze_work_begin(struct call *call, size_t cells);
// Builds the game from the spec. It can be a `work` stage.
void maze_work_build(struct call *call);

// The same for any spec, on any thread. `game` is to be freed even after a failure.
bool build_game(struct call *call, tm_spec *spec, TreasureMaze *game);

#endif
