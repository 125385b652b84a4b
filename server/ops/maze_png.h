// Decodes a PNG of a maze.
#ifndef OPS_MAZE_PNG_H
#define OPS_MAZE_PNG_H

#include "ops/problem.h"

bool is_png(const struct buffer *file);
// As its header says, or 0 if it is too large to be read. Nothing is decoded.
size_t png_pixels(const struct buffer *file);
// Writes its cells as rows of symbols. It takes a byte for each pixel while it works.
bool png_to_rows(struct buffer *text, const struct buffer *file, struct problem *problem);

#endif
