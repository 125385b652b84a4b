// The only window onto a game. A view starts empty and is given only what fog and the game's owner
// allow, so that no reply can show more: the layers above have no other way to reach a grid, a seed
// or the agent.
#ifndef GAMES_VIEW_H
#define GAMES_VIEW_H

#include "games/find.h"
#include "games/games.h"
#include "games/reset.h"

#include <treasure_maze/batch.h>
#include <treasure_maze/fog.h>
#include <treasure_maze/solve.h>

// True until the game next changes. Pointers that are NULL are not for this viewer.
struct view {
    struct play *play;
    struct game *game;
    struct episode *shown; // the present one, unless view_turn_to_replay has chosen another
    const unsigned char *id;
    const unsigned char *watch_id;
    const unsigned char *contest_id; // NULL outside a contest; a contest's game has no agent
    int32_t contest_maze;
    int32_t contest_attempt;
    tm_grid size; // without cells
    tm_cell start;
    tm_cell target;
    int64_t episode;
    int64_t began_at;
    tm_progress progress; // of the agent's place and last move, only what is `in_view`
    tm_rules rules;       // without the chests; the present maze's seed, if it is not `secret`
    unsigned valid_actions;
    bool has_tiles;          // under fog, whether tiles were asked for
    bool fogged;             // only what the player has seen may be shown
    enum play_result secret; // why the seed, solution and replay are hidden, or PLAY_OK
};

void view_as_player(struct view *view, struct play *play, struct game *game);
enum play_result view_as_watcher(struct view *view, struct play *play, struct game *game);
// The same, but with nothing hidden if the game's owner knows the key, which may be NULL.
enum play_result view_with_key(struct view *view, struct play *play, struct game *game,
                               const char *key);

// What is never a secret, and all that it takes to judge the size of a move's reply. It is much
// cheaper than a view.
struct outline {
    tm_grid size; // without cells
    int32_t sight;
};

struct outline game_outline(const struct game *game);

// As much of `progress` as the player can see.
tm_progress visible_progress(const tm_progress *progress, bool fogged);

enum view_layer {
    VIEW_MAP,         // whole once the fog lifts
    VIEW_OBSERVATION, // fogged to the end
};

// Writes `count` cells from index `first` as TM_WALL, TM_OPEN or TM_UNSEEN.
void view_cells(const struct view *view, enum view_layer layer, size_t first, size_t count,
                uint8_t *cells);
// The same for the map as tile codes, the way that it stands now.
void view_tiles(const struct view *view, size_t first, size_t count, uint8_t *tiles);

// An observation for a learner, and its rows and columns. A window needs fog.
tm_grid view_observation_size(const struct view *view, tm_view_kind kind);
void view_observe(const struct view *view, tm_view_kind kind, uint8_t *tiles);

// The same for a packed batch, which has no time to make a view of each game. The size has no rows
// for a window without fog.
tm_grid game_observation_size(const struct game *game, tm_view_kind kind);
void game_report_packed(const struct game *game, bool was_reset, const tm_batch_arrays *arrays,
                        size_t index);

// A rectangle that is in the player's sight. It has no rows if there is nothing to tell.
struct sighting {
    tm_area area;
    bool has_tiles;
    // Writes the tile codes of one of its rows, counted from 0.
    void (*read_row)(const struct sighting *seen, int32_t row, uint8_t *tiles);
    const void *source; // for read_row
};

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
// The rewards of the lesser chests, and their count; which is 0 under fog.
size_t view_chests(const struct view *view, const int32_t **rewards);

// Turns a view to the episode to replay: the present one, or the last one that was finished.
// ANYWHERE means the present one, unless it has no move yet and there is such another. Afterwards
// `progress` is empty, and of the cells only the map may be asked for. It may give PLAY_NEEDS_MAZE.
enum play_result view_turn_to_replay(struct view *view, int64_t episode);

// These three are for replays. The first gives the grid as it was when the episode began, and the
// second the policy that the agent was given, if any. Each is NULL while the view has a secret.
const tm_grid *view_first_grid(const struct view *view);
const uint8_t *view_agent_policy(const struct view *view);
// The seed that gives this episode's agent in a new game; 0 while seeds are secret.
uint64_t view_episode_seed(const struct view *view);

#endif
