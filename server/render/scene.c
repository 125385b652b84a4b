#include "render/scene.h"

#include <string.h>

bool scene_init(struct scene *scene, int32_t rows, int32_t cols) {
    *scene = (struct scene){.start = NOWHERE, .player = NOWHERE, .agent = NOWHERE};
    return tm_grid_init(&scene->tiles, rows, cols);
}

bool scene_of_maze(struct scene *scene, const tm_maze *maze) {
    if (!scene_init(scene, maze->grid.rows, maze->grid.cols)) {
        return false;
    }
    memcpy(scene->tiles.cells, maze->grid.cells, tm_grid_size(&maze->grid));
    scene->tiles.cells[tm_grid_index(&maze->grid, maze->target)] = TM_TREASURE;
    return true;
}

void scene_free(struct scene *scene) {
    tm_grid_free(&scene->tiles);
}
