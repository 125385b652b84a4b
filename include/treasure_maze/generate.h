// Maze generators. One recipe and seed give one maze, on every machine and in every release.
#ifndef TREASURE_MAZE_GENERATE_H
#define TREASURE_MAZE_GENERATE_H

#include <treasure_maze/grid.h>

// Saved games hold these numbers, so they never change.
typedef enum {
    TM_CLASSIC,
    TM_BACKTRACKER,
    TM_WILSON,
    TM_PRIM,
    TM_KRUSKAL,
    TM_DIVISION,
    TM_ROOMS,
    TM_CAVES,
} tm_generator;
enum { TM_GENERATOR_COUNT = TM_CAVES + 1 };

// The API's word for each, then NULL.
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

typedef enum {
    TM_GENERATED,
    TM_GENERATE_BAD_OUTLINE, // the size or the ends are unusable
    TM_GENERATE_TOO_SHORT,   // no attempt met `min_route`
    TM_GENERATE_NO_DOOR,     // the ends are too close for a key and a door to fit
    TM_GENERATE_NO_MEMORY,
} tm_generate_result;

// Makes the cells of a maze that so far has only its size and, unless they are random, its two
// ends. The result always has a route. After a failure the maze is as it was.
tm_generate_result tm_try_generate(tm_maze *maze, const tm_recipe *recipe, uint64_t seed);
// The same, for a caller that needs no reason.
bool tm_generate(tm_maze *maze, const tm_recipe *recipe, uint64_t seed);

// The bytes of scratch that tm_generate_into needs for a grid of this size.
size_t tm_generate_memory(const tm_grid *size, const tm_recipe *recipe);
// Allocates nothing: overwrites the cells that the maze has, using scratch that is aligned as by
// malloc. After a failure the cells, and random ends, are meaningless.
tm_generate_result tm_generate_into(tm_maze *maze, const tm_recipe *recipe, uint64_t seed,
                                    void *scratch);
// The most mazes that one call carves in search of `min_route`. Its time grows with this.
int32_t tm_generate_attempts(const tm_grid *size, const tm_recipe *recipe);

typedef struct {
    tm_cell cell;
    bool opens; // rather than becoming a wall
} tm_carving_step;

// How a maze's walls came to be. Tiles are laid afterwards, and are no part of it.
typedef struct {
    tm_carving_step *steps; // the caller's, with room for `limit`
    size_t limit;
    size_t count;
    bool truncated;
    bool starts_open; // the grid begins as all floor, rather than all wall
} tm_carving;

// As tm_try_generate, and fills in a carving that has its `steps` and `limit`.
tm_generate_result tm_generate_carving(tm_maze *maze, const tm_recipe *recipe, uint64_t seed,
                                       tm_carving *carving);

#endif
