#ifndef RENDER_PNG_H
#define RENDER_PNG_H

#include "base/buffer.h"
#include "render/paint.h"

// `scale` is the pixels for each cell. It takes a byte for each pixel while it works.
void render_png(struct buffer *out, const struct scene *scene, enum picture_style style,
                int32_t scale);

#endif
