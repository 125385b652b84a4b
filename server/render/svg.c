#include "render/svg.h"

#include "base/digits.h"

// Drawn at one size whatever the scale, so that it can be enlarged and lose nothing.
enum { UNITS_PER_CELL = 32 };

// Shapes that follow each other in one colour share a path, which keeps the file small and leaves
// no seam between them.
struct svg {
    struct canvas canvas;
    struct buffer *out;
    enum colour path_colour; // COLOUR_COUNT while no path is open
};

static void close_path(struct svg *svg) {
    if (svg->path_colour != COLOUR_COUNT) {
        buffer_put(svg->out, "\"/>\n");
        svg->path_colour = COLOUR_COUNT;
    }
}

static struct buffer *path_of(struct canvas *canvas, enum colour colour) {
    struct svg *svg = CONTAINER_OF(canvas, struct svg, canvas);
    if (svg->path_colour != colour) {
        struct rgb rgb = colour_rgb(colour);
        close_path(svg);
        buffer_printf(svg->out, "<path fill=\"#%02x%02x%02x\" d=\"", rgb.red, rgb.green, rgb.blue);
        svg->path_colour = colour;
    }
    return svg->out;
}

// Writes `steps`, with the next of the numbers in place of each %.
static void put_steps(struct buffer *out, const char *steps, const int32_t *numbers) {
    char *at = buffer_room(out, strlen(steps) * strlen("-2147483648"));
    for (; at && *steps; steps++) {
        if (*steps == '%') {
            uint64_t magnitude = write_sign(&at, *numbers++);
            at = write_digits(at, magnitude);
        } else {
            *at++ = *steps;
        }
        out->length = (size_t)(at - out->data);
    }
}

static void put_box(struct canvas *canvas, enum colour colour, struct point corner,
                    struct point size) {
    put_steps(path_of(canvas, colour), "M% %h%v%h-%z",
              (int32_t[]){corner.x, corner.y, size.x, size.y, size.x});
}

static void put_disc(struct canvas *canvas, enum colour colour, struct point centre, int32_t r) {
    put_steps(path_of(canvas, colour), "M% %a% % 0 0 1 % 0a% % 0 0 1-% 0z",
              (int32_t[]){centre.x - r, centre.y, r, r, 2 * r, r, r, 2 * r});
}

static void put_quad(struct canvas *canvas, enum colour colour, const struct point corners[4]) {
    const struct point *p = corners;
    put_steps(path_of(canvas, colour), "M% %l% % % % % %z",
              (int32_t[]){p[0].x, p[0].y, p[1].x - p[0].x, p[1].y - p[0].y, p[2].x - p[1].x,
                          p[2].y - p[1].y, p[3].x - p[2].x, p[3].y - p[2].y});
}

static void put_number(struct canvas *canvas, struct point foot, double value) {
    struct svg *svg = CONTAINER_OF(canvas, struct svg, canvas);
    close_path(svg);
    int decimals = value > -10 && value < 10 ? 2 : 0;
    buffer_printf(svg->out, "<text x=\"%d\" y=\"%d\">%.*f</text>\n", foot.x, foot.y, decimals,
                  value);
}

void render_svg(struct buffer *out, const struct scene *scene, enum picture_style style,
                int32_t scale) {
    struct svg svg = {{UNITS_PER_CELL, put_box, put_disc, put_quad, put_number}, out, COLOUR_COUNT};
    struct point shown = picture_size(&scene->tiles, style, scale);
    struct point drawn = picture_size(&scene->tiles, style, UNITS_PER_CELL);
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"9\" "
                  "text-anchor=\"middle\">\n<title>A maze of %d rows and %d columns</title>\n",
                  shown.x, shown.y, drawn.x, drawn.y, scene->tiles.rows, scene->tiles.cols);
    put_box(&svg.canvas, COLOUR_FLOOR, (struct point){0, 0}, drawn);
    paint_scene(&svg.canvas, scene, style);
    close_path(&svg);
    buffer_put(out, "</svg>\n");
}
