// Everything that a game is made from. Building one touches nothing else, so any thread may.
#ifndef GAMES_BLUEPRINT_H
#define GAMES_BLUEPRINT_H

#include <treasure_maze/game.h>
#include <treasure_maze/generate.h>

// The largest integer that every JSON client can hold.
#define MAX_SEED ((INT64_C(1) << 53) - 1)
#define MAX_REWARD ((tm_reward)1000 * TM_REWARD_UNIT)

// A maze of up to this many cells is measured in about a microsecond, and its distances would be a
// quarter of the game's memory, so they are not kept.
enum { SMALL_MAZE = 128 };

struct blueprint {
    tm_maze maze; // without cells if the recipe is to make them
    tm_recipe recipe;
    tm_rules rules;
};

bool blueprint_copy(struct blueprint *copy, const struct blueprint *blueprint);
void blueprint_free(struct blueprint *blueprint);

// Takes the blueprint's cells, if it has any. False if memory runs out.
bool blueprint_build(struct blueprint *blueprint, TreasureMaze *game);

#endif
