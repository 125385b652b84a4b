#include "ops/drawing.h"

#include "ops/field_types.h"
#include "render/png.h"
#include "render/svg.h"
#include "render/text.h"

enum {
    // The largest maze fits at two pixels a cell, in either style.
    MAX_PIXELS = 20 * 1000 * 1000,
    MAX_SCALE = 256,
    // With no scale given, a picture is about this long, within those limits on its cells.
    USUAL_LENGTH = 1600,
    LEAST_USUAL_SCALE = 2,
    MOST_USUAL_SCALE = 32,
    // Drawing that takes more memory than this would hold up other calls.
    MOST_QUICK_BYTES = 128 * 1024,
    SVG_CELL_BYTES = 20,
    SVG_POLICY_CELL_BYTES = 128,
};

static const char *const text_formats[] = {"json", "text", "report", "ansi", NULL};
static const char *const all_formats[] = {"json", "text", "report", "ansi", "svg", "png", NULL};
static const char *const styles[] = {"blocks", "lines", NULL};

const struct field format_field = {"format", CHOICE_FIELD(text_formats)};
static const struct field any_format_field = {"format", CHOICE_FIELD(all_formats)};
static const struct field scale_field = {"scale", INTEGER_FIELD(1, MAX_SCALE)};
static const struct field style_field = {"style", CHOICE_FIELD(styles)};
const struct field drawing_fields = {.members =
                                         FIELDS(&any_format_field, &scale_field, &style_field)};

enum format format_of(const struct fields *fields) {
    int64_t format = field_number(fields, &format_field, FORMAT_JSON);
    return (enum format)field_number(fields, &any_format_field, format);
}

static size_t pixels_at_most(const struct fields *fields, size_t cells) {
    size_t scale = (size_t)field_number(fields, &scale_field, MOST_USUAL_SCALE);
    return cells * scale * scale < MAX_PIXELS ? cells * scale * scale : MAX_PIXELS;
}

// Each includes a byte a cell for the scene.
static size_t bytes_to_draw(const struct fields *fields, size_t cells, bool has_policy) {
    switch (format_of(fields)) {
    case FORMAT_JSON:
        return 0;
    case FORMAT_ANSI:
        return cells * COLOURED_CELL_BYTES;
    case FORMAT_SVG:
        return cells * (has_policy ? SVG_POLICY_CELL_BYTES : SVG_CELL_BYTES);
    case FORMAT_PNG:
        return 2 * cells + pixels_at_most(fields, cells);
    default:
        return 3 * cells;
    }
}

static bool check_only_for_pictures(struct call *call, const struct field *field) {
    return is_picture(format_of(&call->fields)) || !field_given(&call->fields, field) ||
           call_fail(call, INVALID_FIELD, field->name,
                     "%s is for a picture. Add format=svg or format=png.", field->name);
}

bool expect_drawing(struct call *call, size_t cells, bool has_policy) {
    size_t most = (size_t)TM_MAX_SIDE * TM_MAX_SIDE;
    size_t bytes = bytes_to_draw(&call->fields, cells < most ? cells : most, has_policy);
    call->work_is_slow |= bytes > MOST_QUICK_BYTES;
    return check_only_for_pictures(call, &scale_field) &&
           check_only_for_pictures(call, &style_field) && call_reserve(call, bytes);
}

static int32_t usual_scale(const tm_grid *grid) {
    int32_t scale = USUAL_LENGTH / (grid->rows > grid->cols ? grid->rows : grid->cols);
    scale = scale < MOST_USUAL_SCALE ? scale : MOST_USUAL_SCALE;
    return scale > LEAST_USUAL_SCALE ? scale : LEAST_USUAL_SCALE;
}

static bool check_pixels(struct call *call, const tm_grid *grid, enum picture_style style,
                         int32_t scale) {
    struct point cells = picture_size(grid, style, 1);
    int32_t fitting = scale;
    while ((int64_t)cells.x * cells.y * fitting * fitting > MAX_PIXELS) {
        fitting--;
    }
    return fitting == scale ||
           call_fail(call, INVALID_FIELD, "scale",
                     "A PNG may have %d million pixels, so scale must be at most %d for this "
                     "maze. An SVG has no such limit.",
                     MAX_PIXELS / 1000000, (int)fitting);
}

void reply_drawing(struct call *call, const struct scene *scene) {
    const struct fields *fields = &call->fields;
    enum format format = format_of(fields);
    enum picture_style style = (enum picture_style)field_number(fields, &style_field, STYLE_BLOCKS);
    int32_t scale = (int32_t)field_number(fields, &scale_field, usual_scale(&scene->tiles));
    if (format == FORMAT_TEXT) {
        render_text(call_reply_text(call, REPLY_OK), scene);
    } else if (!is_picture(format)) {
        render_text_with_legend(call_reply_text(call, REPLY_OK), scene, format == FORMAT_ANSI);
    } else if (format == FORMAT_SVG) {
        render_svg(call_reply(call, REPLY_OK, "image/svg+xml"), scene, style, scale);
    } else if (check_pixels(call, &scene->tiles, style, scale)) {
        render_png(call_reply(call, REPLY_OK, "image/png"), scene, style, scale);
    }
}
