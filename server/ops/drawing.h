// Replies that are drawn, as text or as a picture, in place of JSON.
#ifndef OPS_DRAWING_H
#define OPS_DRAWING_H

#include "ops/call.h"
#include "render/scene.h"

enum format { FORMAT_JSON, FORMAT_TEXT, FORMAT_REPORT, FORMAT_ANSI, FORMAT_SVG, FORMAT_PNG };

// An operation takes one or the other: `format` up to ansi, or any `format` with `scale` and
// `style`. Pictures are for reads, since they may be drawn after the pass has ended.
extern const struct field format_field, drawing_fields;

enum format format_of(const struct fields *fields);

static inline bool is_picture(enum format format) {
    return format == FORMAT_SVG || format == FORMAT_PNG;
}

// For `prepare`, after any call_expect_cells: reserves what the call's format takes for a scene of
// about so many cells, and notes if that is slow. False after refusing.
bool expect_drawing(struct call *call, size_t cells, bool has_policy);
// On any thread. The call's format must not be JSON.
void reply_drawing(struct call *call, const struct scene *scene);

#endif
