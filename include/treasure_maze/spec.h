// A spec: everything that a game is made from. options.h makes one from what a user asks for.
#ifndef TREASURE_MAZE_SPEC_H
#define TREASURE_MAZE_SPEC_H

#include <treasure_maze/fault.h>
#include <treasure_maze/generate.h>
#include <treasure_maze/rules.h>

// Where a game's mazes come from.
typedef struct {
    bool generated; // by the recipe; otherwise the maze was given, and the next two are unset
    bool new_maze;  // each episode has its own
    int32_t levels; // with `new_maze`, keeps to the seeds below this; 0 for no limit
    bool tiled;     // tiles were asked for, which may be told even while fog hides where they are
} tm_origin;

typedef struct {
    tm_maze maze; // without cells while the recipe has still to make them
    tm_recipe recipe;
    tm_rules rules;
    tm_origin origin;
    uint8_t *agent_policy; // as in policy.h; NULL for the usual agent
} tm_spec;

// False if memory runs out.
bool tm_spec_copy(tm_spec *copy, const tm_spec *spec);
// Frees the cells and the policy, and accepts a zeroed spec.
void tm_spec_free(tm_spec *spec);

// Makes the maze that a generated spec gives for a seed. On success the caller frees its grid.
bool tm_spec_generate(const tm_spec *spec, uint64_t seed, tm_maze *maze, tm_fault *fault);

// The saved form, which every later release reads. It has the cells if the spec has them. Returns
// its length, and writes it unless `bytes` is NULL.
size_t tm_spec_encode(const tm_spec *spec, uint8_t *bytes);
// No less than that length, in constant time.
size_t tm_spec_encoded_most(const tm_spec *spec);
// False unless the bytes are exactly one sound spec. On success the caller frees it.
bool tm_spec_decode(tm_spec *spec, const uint8_t *bytes, size_t length, tm_fault *fault);

#endif
