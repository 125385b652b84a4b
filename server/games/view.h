// The only window onto a game. Whatever fog or a contest hides is taken out here, so that no reply
// can show it: the layers above have no other way to reach a grid, a seed or the agent.
#ifndef GAMES_VIEW_H
#define GAMES_VIEW_H

#include "games/games.h"
#include "games/moves.h"

#include <treasure_maze/fog.h>
#include <treasure_maze/solve.h>

// True until the game next changes. Pointers that are NULL are not for this viewer.
struct view {
    struct game *game;
    const unsigned char *id;
    const unsigned char *watch_id;
    const unsigned char *contest_id; // NULL outside a contest; a contest's game has no agent
    int32_t contest_maze;
    tm_grid size; // without cells
    tm_cell start;
    tm_cell target;
    int64_t episode;
    int64_t began_at;
    tm_progress progress; // of the agent's place and last move, only what is `in_view`
    tm_rules rules;       // the seed only if it is not `secret`
    unsigned valid_actions;
    bool fogged;             // only what the player has seen may be shown
    enum play_result secret; // why the seed, solution and replay are hidden, or PLAY_OK
};

void view_as_player(struct view *view, const struct play *play, struct game *game);
enum play_result view_as_watcher(struct view *view, const struct play *play, struct game *game);

// Takes out of `progress` what the player cannot see.
void censor_progress(tm_progress *progress, bool fogged);

enum view_layer {
    VIEW_MAP,         // whole once the fog lifts
    VIEW_OBSERVATION, // fogged to the end
};

// Writes `count` cells from index `first` as TM_WALL, TM_OPEN or TM_UNSEEN.
void view_cells(const struct view *view, enum view_layer layer, size_t first, size_t count,
                uint8_t *cells);
// The same for the map as tile codes, the way that it stands now.
void view_tiles(const struct view *view, size_t first, size_t count, uint8_t *tiles);

// A rectangle that is in the player's sight. It has no rows if there is nothing to tell.
struct sighting {
    tm_area area;
    const uint8_t *cells; // its top left
    size_t stride;
};

struct sighting sighting_of(const tm_grid *grid, tm_area area);
struct sighting view_surroundings(const struct view *view);

// Each cell once, in order of first visit.
typedef void cell_visitor(void *context, tm_cell cell);
void view_visited(const struct view *view, cell_visitor *visit, void *context);
void view_trail(const struct view *view, cell_visitor *visit, void *context);

// Moves to the treasure, or TM_NO_ROUTE. False if they are hidden, or memory runs out.
bool view_shortest_route(const struct view *view, int32_t *moves);
bool view_distances(const struct view *view, int32_t *player, int32_t *agent);

// A copy of the maze for a solver, with the player's cell as its start. The caller frees its grid.
enum play_result view_copy_maze(const struct view *view, tm_maze *maze);
// The seed that gives this episode's agent in a new game; 0 while seeds are secret.
uint64_t view_episode_seed(const struct view *view);

#endif
