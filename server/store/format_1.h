// The records of format 1, as release 1.0 wrote them. Nothing here ever changes.
#ifndef STORE_FORMAT_1_H
#define STORE_FORMAT_1_H

#include "store/database.h"

#include <treasure_maze/generate.h>

// A maze and its rules. A cell is its index, row by row.
struct setup_1 {
    int64_t height;
    int64_t width;
    struct bytes cells; // a bit each, lowest first; empty if a contest's mazes are generated
    int64_t start;
    int64_t target;
    int64_t difficulty;
    int64_t max_turns;
    int64_t sight;
    int64_t treasure_reward;
    int64_t wall_reward;
    int64_t revisit_reward;
    int64_t step_reward;
};

struct game_1 {
    int64_t number;
    struct bytes id;
    struct bytes watch_id;
    struct bytes owner;
    int64_t created_at;
    int64_t seed;
    int64_t contest; // its number, or 0
    int64_t entrant;
    int64_t maze;
    struct setup_1 setup;
};

struct episode_1 {
    int64_t part;
    int64_t game;
    int64_t episode;
    int64_t start;
    int64_t began_at;
    int64_t touched_at;
    int64_t position;
    struct bytes moves;
};

struct contest_1 {
    int64_t number;
    struct bytes id;
    struct bytes name;
    struct bytes owner;
    struct bytes host_key_hash;
    struct bytes secret;
    struct bytes next_id;
    int64_t mazes;
    int64_t rank_by;
    int64_t open_entry;
    int64_t created_at;
    int64_t touched_at;
    int64_t starts_at;
    int64_t closes_at;
    int64_t closed;
    int64_t deleted;
    int64_t generator;
    int64_t density;
    int64_t loops;
    struct setup_1 setup;
};

struct entrant_1 {
    int64_t contest;
    int64_t position;
    struct bytes name;
    struct bytes token_hash;
};

struct log_1 {
    int64_t sequence;
    int64_t at;
    struct bytes chunks;
};

// These name the tables while they are set aside.
extern const struct table games_1, episodes_1, log_1, contests_1, entrants_1;

// Renames the tables, so that new ones can be made beside them; and then drops them.
int format_1_set_aside(struct database *database);
int format_1_drop(struct database *database);

// Sets `spec` to the setup as tm_spec_encode gives it, with the reward floor of 1.0. The recipe is
// for a setup without cells. Returns an SQLite result.
int format_1_encode(struct buffer *spec, const struct setup_1 *setup, int64_t seed,
                    const tm_recipe *recipe);

#endif
