// What the data file holds. Times are Unix milliseconds, and a cell is its index, row by row.
#ifndef STORE_RECORDS_H
#define STORE_RECORDS_H

#include <stddef.h>
#include <stdint.h>

struct bytes {
    const void *data;
    size_t length;
};

// A maze and its rules.
struct setup_record {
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

struct game_record {
    int64_t number; // names the game within the file
    struct bytes id;
    struct bytes watch_id;
    struct bytes owner;
    int64_t created_at;
    int64_t seed;
    int64_t contest; // its number, or 0
    int64_t entrant;
    int64_t maze;
    struct setup_record setup;
};

enum { STRETCH_PART = 64 * 1024 };

// Part of an episode's history.
struct stretch_record {
    int64_t game;
    int64_t episode;
    int64_t start; // these two are logged only when `position` is 0
    int64_t began_at;
    int64_t touched_at;
    int64_t position; // of `moves` within the history
    struct bytes moves;
};

struct contest_record {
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
    int64_t deleted; // by its host; the row stays until its games are gone
    int64_t generator;
    int64_t density;
    int64_t loops;
    struct setup_record setup;
};

struct entrant_record {
    int64_t contest;
    int64_t position;
    struct bytes name;
    struct bytes token_hash;
};

#endif
