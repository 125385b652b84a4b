// What there is to draw, as plain values. Whoever fills a scene has already left out what its
// viewer may not see, and nothing in this layer can reach a game.
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include <treasure_maze/solve.h>

// Stands for a piece that is not shown.
#define NOWHERE ((tm_cell){-1, -1})

// The pointers, but for the tiles, are borrowed and may be NULL.
struct scene {
    tm_grid tiles; // with TM_TREASURE and TM_UNSEEN, but never TM_PLAYER
    tm_cell start;
    tm_cell player;
    tm_cell agent;
    const tm_solution *solution; // from `route_start`
    tm_cell route_start;
    const uint8_t *policy; // a tm_action for each cell, or a greater number for none
    const double *values;  // one for each cell that has an action
};

// Begins a scene with no pieces, whose tiles the caller fills in. False if memory runs out.
bool scene_init(struct scene *scene, int32_t rows, int32_t cols);
// Likewise, with a maze's tiles and its treasure.
bool scene_of_maze(struct scene *scene, const tm_maze *maze);
// Accepts a zeroed scene.
void scene_free(struct scene *scene);

static inline bool scene_has_action(const struct scene *scene, size_t index) {
    return scene->policy && scene->policy[index] < TM_ACTION_COUNT;
}

#endif
