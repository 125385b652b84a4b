// The play layer on a real data file, with a clock that the test moves. Games and contests go by
// the number of a slot that remembers their keys, so that a test can name them across restarts.
#ifndef TESTS_GAMES_WORLD_H
#define TESTS_GAMES_WORLD_H

#include "../store/scratch.h"
#include "base/clock.h"
#include "contests/contests.h"
#include "contests/standings.h"
#include "games/follow.h"

enum { GAME_SLOTS = 320, CONTEST_SLOTS = 4, TOKEN_SLOTS = 6 };

#define GAME_TTL_MS (7 * DAY_MS)
#define ANY_PLACE ((struct expectation){ANYWHERE, ANYWHERE})
#define assert_ok(result) assert_int_equal(result, PLAY_OK)

struct known_game {
    uuid_t id;
    uuid_t watch_id;
};

struct known_contest {
    uuid_t id;
    struct key_text host;
    struct key_text tokens[TOKEN_SLOTS];
};

struct test_world {
    struct scratch scratch;
    struct play_options options;
    struct budget budget;
    struct address client;
    struct play *play; // always between play_begin and play_end; NULL while closed
    int64_t now;
    int64_t steady_now;
    struct known_game games[GAME_SLOTS];
    struct known_contest contests[CONTEST_SLOTS];
};

extern struct test_world world;

// Makes the world, without opening it.
void world_prepare(void);
// False if the file is refused.
bool world_open(void);
// Does one last slice of upkeep, and checks that all memory is given back.
void world_close(void);
// For cmocka: a world that is open, and its removal.
int world_setup(void **state);
int world_teardown(void **state);

void world_restart(void);
// Goes on from what kill -9 would have left.
void world_crash(void);

void pass_time(int64_t ms);
void commit(void);
// Commits on a full disk, which must fail.
void fail_to_commit(void);
// One slice, a second later by the steady clock alone.
void do_upkeep(void);
void finish_upkeep(void);

#endif
