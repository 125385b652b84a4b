// What a user asks of a new game, and the defaults and checks that turn it into a spec. Every front
// end goes through here.
#ifndef TREASURE_MAZE_OPTIONS_H
#define TREASURE_MAZE_OPTIONS_H

#include <treasure_maze/parameters.h>
#include <treasure_maze/world.h>

// "original", "frozen-lake", "frozen-lake-8x8", "cliff" and "four-by-three", then NULL.
extern const char *const tm_world_names[];

// Begin with all zeroes, which ask for the default game. Give at most one of `world`, `tiles` and
// `maze`; with none, the maze is generated. Nothing here is owned, or changed by tm_spec_make.
typedef struct {
    uint64_t given; // bit `1 << id` for each of `values` that is set
    double values[TM_PARAM_COUNT];
    const char *world; // one of tm_world_names
    tm_rows tiles;
    const tm_maze *maze;
    const tm_cell *start; // unless NULL, these overrule the maze's own
    const tm_cell *target;
    const double *chests; // NULL, or a reward for each lesser chest
    size_t chest_count;
    tm_rows agent_policy;
    tm_rows agent_policy_with_key; // the same as `agent_policy` unless given
} tm_options;

static inline bool tm_options_has(const tm_options *options, tm_parameter_id id) {
    return options->given >> id & 1;
}

// tm_spec_make checks the value.
static inline void tm_options_set(tm_options *options, tm_parameter_id id, double value) {
    options->given |= UINT64_C(1) << id;
    options->values[id] = value;
}

// The core draws no randomness, so the seed is 0 unless it is given. A generated maze is not made
// yet: this takes time only in proportion to its input. On success the caller frees the spec.
bool tm_spec_make(tm_spec *spec, const tm_options *options, tm_fault *fault);

#endif
