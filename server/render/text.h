// A scene as text, with a character for each cell.
#ifndef RENDER_TEXT_H
#define RENDER_TEXT_H

#include "base/buffer.h"
#include "render/scene.h"

// The most that a cell takes in colour.
enum { COLOURED_CELL_BYTES = 16 };

// The board alone.
void render_text(struct buffer *out, const struct scene *scene);
// The board, and a legend of the symbols that are on it. Colour adds only escape sequences.
void render_text_with_legend(struct buffer *out, const struct scene *scene, bool in_colour);

#endif
