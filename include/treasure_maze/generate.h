// Maze generators. One recipe and seed give one maze, on every machine and in every release.
#ifndef TREASURE_MAZE_GENERATE_H
#define TREASURE_MAZE_GENERATE_H

#include <treasure_maze/grid.h>

typedef enum { TM_CLASSIC, TM_BACKTRACKER, TM_WILSON } tm_generator;

// "classic", "backtracker" and "wilson", then NULL.
extern const char *const tm_generator_names[];

// Shares are whole millionths, so that no maze depends on a machine's floating point.
enum { TM_WHOLE_SHARE = 1000000 };

typedef struct {
    tm_generator generator;
    int32_t density; // the share of cells to open; `classic` only
    int32_t loops;   // the share of dead ends to open
    int32_t mud;     // this and the next two are shares of the open cells
    int32_t pits;
    int32_t coins;
    bool door;         // every route passes a door, whose key can be reached first
    bool random_ends;  // the seed places the start and the treasure
    int32_t min_route; // the fewest moves that the shortest route may have, or 0
} tm_recipe;

// Makes the cells of a maze that so far has only its size and its two ends. The result always has
// a route. False if the size or the ends are unusable, or memory runs out.
bool tm_generate(tm_maze *maze, const tm_recipe *recipe, uint64_t seed);

#endif
