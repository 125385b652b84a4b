// What players and hosts do in the world. Nothing here commits.
#ifndef TESTS_GAMES_ACTIONS_H
#define TESTS_GAMES_ACTIONS_H

#include "world.h"

// Two moves, "RD", win it, and "LRD" or "DUDR" take longer.
#define TINY_MAZE "S.\n.G\n"

void add_game(int slot, TreasureMaze built);
// From numbers alone, as in "rows=9 slip=0.5 newMaze=1".
void add_generated_game(int slot, const char *fields);
// Nothing ends it for a million turns.
void add_endless_game(int slot);

// As its player finds it, which keeps it alive. NULL if it is gone.
struct game *find_game(int slot);
struct game *find_by_id(const uuid_t id);
// This and view_of leave its expiry alone.
bool game_exists(int slot);
struct view view_of(int slot);

enum play_result try_act(int slot, const char *letters);
void act(int slot, const char *letters);
void wander(int slot, size_t moves, uint64_t seed);
void move_agent(int slot);
enum play_result try_reset(int slot, struct start_choice start);
void reset(int slot);

// Every contest is made with this, so that its mazes are the same in every run.
extern const struct secret known_secret;

// On the maze in `picture`, or else on generated 5x5 ones. Adding the contest frees it.
struct contest_request contest_on(const char *picture, int32_t mazes);
// With open entry.
enum play_result add_contest(int slot, struct contest_request request);
// The names end with NULL, and their tokens go in the first token slots.
enum play_result add_rostered_contest(int slot, struct contest_request request,
                                      const char *const *names);
// NULL if it is gone.
struct contest *find_contest(int slot);
struct contest_view contest_view_of(int slot);

enum play_result join(int contest, int token, const char *name);
struct entrant *find_entrant(int contest, const char *name);
void replace_token(int contest, int token, const char *name);
// True if it made a new contest.
bool rematch(int contest, int next);
// Puts the entrant's unfinished or next game in a slot.
enum play_result take_game(int contest, int token, int slot);

#endif
