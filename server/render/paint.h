// A scene as shapes.
#ifndef RENDER_PAINT_H
#define RENDER_PAINT_H

#include "render/canvas.h"
#include "render/scene.h"

enum picture_style { STYLE_BLOCKS, STYLE_LINES };

// The cells of margin on each side of the grid.
static inline int32_t picture_margin(enum picture_style style) {
    return style == STYLE_LINES ? 1 : 0;
}

static inline struct point picture_size(const tm_grid *grid, enum picture_style style,
                                        int32_t cell) {
    int32_t margins = 2 * picture_margin(style);
    return (struct point){(grid->cols + margins) * cell, (grid->rows + margins) * cell};
}

void paint_scene(struct canvas *canvas, const struct scene *scene, enum picture_style style);

#endif
