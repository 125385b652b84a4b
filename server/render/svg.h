#ifndef RENDER_SVG_H
#define RENDER_SVG_H

#include "base/buffer.h"
#include "render/paint.h"

// `scale` is the pixels for each cell at which it asks to be shown.
void render_svg(struct buffer *out, const struct scene *scene, enum picture_style style,
                int32_t scale);

#endif
