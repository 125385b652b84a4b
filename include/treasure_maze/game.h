// A game, played an episode at a time.
#ifndef TREASURE_MAZE_GAME_H
#define TREASURE_MAZE_GAME_H

#include <treasure_maze/progress.h>
#include <treasure_maze/spec.h>

// Read the fields freely, and change them only through the library.
typedef struct TreasureMaze {
    tm_progress progress;
    tm_maze maze;
    uint8_t *marks; // for each cell, who has visited or seen it in this episode
    bool has_tiles; // the maze holds more than walls and floor
    bool agent_has_key;
    bool has_key_tile; // so `distances` has a second half
    tm_rules rules;
    int64_t episode;
    uint64_t episode_seed; // as tm_game_episode_seed gives
    uint64_t maze_seed;    // gives the present maze in a plain new game with the same options
    tm_cell episode_start;
    struct tm_span *seen_spans; // with a long sight, a shortcut past cells marked as seen
    int32_t *distances;         // as tm_distances gives, made when first needed
    struct tm_plan *plan;       // the agent's way through fog, kept for one episode
    tm_recipe recipe;
    tm_origin origin;
    uint8_t *agent_policy;
} TreasureMaze;

// Begins episode 0, first generating its maze if the spec has no cells. On success the game has
// taken over the spec's cells and policy; either way, the spec may then be freed.
bool tm_game_build(TreasureMaze *game, tm_spec *spec, tm_fault *fault);
// The game's spec, with its present maze. It borrows from the game, so do not free it.
tm_spec tm_game_spec(const TreasureMaze *game);

// Begins episode 0 and takes over the maze's cells, leaving `maze` zeroed. False, with the maze
// still the caller's, if its ends are unusable or memory runs out.
bool tm_game_init(TreasureMaze *game, tm_maze *maze, const tm_rules *rules);
// Leaves the game zeroed, and accepts a zeroed one.
void tm_game_free(TreasureMaze *game);
// The bytes that the game holds on the heap at present. Takes constant time.
size_t tm_game_memory(const TreasureMaze *game);

// Plays an action in an episode that has not ended. Allocates nothing.
tm_move tm_game_act(TreasureMaze *game, tm_action action);
// Loses an episode that has not ended.
tm_move tm_game_resign(TreasureMaze *game);
// Bit `1 << action` is set for each action that is not a bump, unless it slips.
unsigned tm_game_valid_actions(const TreasureMaze *game);

// Plays a recorded move of either side again, with no planning and no allocation. False, with
// the game fit only to be reset or freed, if the move could not have been made here.
bool tm_game_replay(TreasureMaze *game, tm_move move);

// Whether `cell` is open and not the treasure.
bool tm_game_can_start_at(const TreasureMaze *game, tm_cell cell);
// A free cell, drawn evenly by the seed and the episode's number.
tm_cell tm_game_random_start(const TreasureMaze *game, int64_t episode);
// Begins the episode with this number at a free cell. Allocates nothing.
void tm_game_begin_episode(TreasureMaze *game, int64_t episode, tm_cell start);
// Begins the next episode on the same maze, at its own start.
void tm_game_reset(TreasureMaze *game);

// The seed of the maze that a reset to this episode should bring. Unless the game's origin has
// `new_maze`, that is the present one. A new one cannot be worked back to the game's seed, so it
// does not give away the next.
uint64_t tm_game_maze_seed(const TreasureMaze *game, int64_t episode);
// Exchanges the game's maze for one of the same size, which tm_spec_generate made from `seed`.
// Begin an episode next. Allocates nothing.
void tm_game_swap_maze(TreasureMaze *game, tm_maze *maze, uint64_t seed);

// The seed with which episode 0 of a plain new game has the same agent and slips as this episode.
// Below 2^53 if the game's seed is.
uint64_t tm_game_episode_seed(const TreasureMaze *game);
// The same for any episode.
uint64_t tm_game_seed_of_episode(const TreasureMaze *game, int64_t episode);

bool tm_game_visited(const TreasureMaze *game, tm_cell cell);
size_t tm_game_visited_count(const TreasureMaze *game);

// Makes `distances` unless the game has them. False if memory runs out.
bool tm_game_measure(TreasureMaze *game);
// The fewest moves from `cell` to the treasure, or TM_NO_ROUTE, in a game that has `distances`.
int32_t tm_game_distance(const TreasureMaze *game, tm_cell cell, bool has_key);
// The same in any game. It makes `distances`, unless the maze is so small that a search is quicker.
// False if memory runs out.
bool tm_game_find_distance(TreasureMaze *game, tm_cell cell, bool has_key, int32_t *moves);

// Frees `distances` and `plan`. That changes no move: each is made again when it is needed.
void tm_game_shed(TreasureMaze *game);

// Writes the grid row by row: 0 a wall or locked door, 1 open, 0.5 the player and -1 unseen.
void tm_game_observe(const TreasureMaze *game, float *observation);

#endif
