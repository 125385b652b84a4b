#include "render/png.h"

#include <png.h>
#include <stdio.h>

// A colour for each pixel. Edges are left hard, so that the picture can be read back as a maze.
struct raster {
    struct canvas canvas;
    struct point size;
    uint8_t *pixels; // with a spare row at the end
    // Tells the maze reader where the cells are, which a picture alone can leave in doubt.
    char layout[40];
};

static uint8_t *pixel_at(struct canvas *canvas, int32_t x, int32_t y) {
    const struct raster *raster = CONTAINER_OF(canvas, struct raster, canvas);
    return raster->pixels + (size_t)y * (size_t)raster->size.x + x;
}

static void fill_box(struct canvas *canvas, enum colour colour, struct point corner,
                     struct point size) {
    for (int32_t y = corner.y; y < corner.y + size.y; y++) {
        memset(pixel_at(canvas, corner.x, y), (int)colour, (size_t)size.x);
    }
}

// Here and below, lengths are doubled so that a pixel's centre is a whole number.
static void fill_disc(struct canvas *canvas, enum colour colour, struct point centre, int32_t r) {
    for (int32_t y = -r; y < r; y++) {
        for (int32_t x = -r; x < r; x++) {
            if ((2 * x + 1) * (2 * x + 1) + (2 * y + 1) * (2 * y + 1) <= 4 * r * r) {
                *pixel_at(canvas, centre.x + x, centre.y + y) = (uint8_t)colour;
            }
        }
    }
}

static bool is_inside(const struct point corners[4], int32_t x, int32_t y) {
    for (int i = 0; i < 4; i++) {
        struct point a = corners[i];
        struct point b = corners[(i + 1) % 4];
        if ((b.x - a.x) * (2 * (y - a.y) + 1) < (b.y - a.y) * (2 * (x - a.x) + 1)) {
            return false;
        }
    }
    return true;
}

static void fill_quad(struct canvas *canvas, enum colour colour, const struct point corners[4]) {
    struct point least = corners[0];
    struct point most = corners[0];
    for (const struct point *p = corners; p < corners + 4; p++) {
        least = (struct point){p->x < least.x ? p->x : least.x, p->y < least.y ? p->y : least.y};
        most = (struct point){p->x > most.x ? p->x : most.x, p->y > most.y ? p->y : most.y};
    }
    for (int32_t y = least.y; y < most.y; y++) {
        for (int32_t x = least.x; x < most.x; x++) {
            if (is_inside(corners, x, y)) {
                *pixel_at(canvas, x, y) = (uint8_t)colour;
            }
        }
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): libpng's signature
static void take_bytes(png_structp png, png_bytep bytes, size_t size) {
    buffer_append(png_get_io_ptr(png), bytes, size);
}

static void skip_flush(png_structp png) {
    (void)png;
}

// The time that a picture takes goes by its bytes, and most need only four colours.
static int bits_for_pixels(const struct raster *raster) {
    size_t count = (size_t)raster->size.x * (size_t)raster->size.y;
    uint8_t used = 0;
    for (size_t i = 0; i < count; i++) {
        used |= raster->pixels[i];
    }
    int bits = 2;
    while (used >> bits) {
        bits *= 2;
    }
    return bits;
}

// The first pixel goes in the highest bits.
static void pack_row(uint8_t *packed, const uint8_t *row, size_t width, int bits) {
    memset(packed, 0, width);
    for (size_t x = 0, bit = 0; x < width; x++, bit += (size_t)bits) {
        packed[bit / 8] |= (uint8_t)(row[x] << (8 - bits - (int)(bit % 8)));
    }
}

// libpng would pack each row, though most repeat the one above.
static void write_rows(png_structp png, struct raster *raster, int bits) {
    size_t width = (size_t)raster->size.x;
    uint8_t *packed = pixel_at(&raster->canvas, 0, raster->size.y);
    for (int32_t y = 0; y < raster->size.y; y++) {
        const uint8_t *row = pixel_at(&raster->canvas, 0, y);
        if (y == 0 || memcmp(row, row - width, width) != 0) {
            pack_row(packed, row, width, bits);
        }
        png_write_row(png, packed);
    }
}

// libpng leaves this by longjmp if memory runs out.
static void write_image(png_structp png, png_infop info, struct raster *raster) {
    int bits = bits_for_pixels(raster);
    int colours = 1 << bits < COLOUR_COUNT ? 1 << bits : COLOUR_COUNT;
    png_color palette[COLOUR_COUNT];
    for (int i = 0; i < colours; i++) {
        struct rgb rgb = colour_rgb(i);
        palette[i] = (png_color){rgb.red, rgb.green, rgb.blue};
    }
    png_set_IHDR(png, info, (png_uint_32)raster->size.x, (png_uint_32)raster->size.y, bits,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, palette, colours);
    png_set_check_for_invalid_index(png, 0);
    png_text note = {
        .compression = PNG_TEXT_COMPRESSION_NONE, .key = "Maze", .text = raster->layout};
    png_set_text(png, info, &note, 1);
    // Most rows repeat the one above, and so become zeros, which the quickest level packs well.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_write_info(png, info);
    write_rows(png, raster, bits);
    png_write_end(png, NULL);
}

static bool try_to_write(png_structp png, png_infop info, struct raster *raster) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    write_image(png, info, raster);
    return true;
}

static bool encode(struct buffer *out, struct raster *raster) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, take_bytes, skip_flush);
    bool written = info && try_to_write(png, info, raster);
    png_destroy_write_struct(&png, &info);
    return written;
}

void render_png(struct buffer *out, const struct scene *scene, enum picture_style style,
                int32_t scale) {
    struct point size = picture_size(&scene->tiles, style, scale);
    struct raster raster = {
        .canvas = {scale, fill_box, fill_disc, fill_quad, NULL},
        .size = size,
        .pixels = calloc((size_t)size.x, (size_t)size.y + 1),
    };
    (void)snprintf(raster.layout, sizeof raster.layout, "%d %d %d", scene->tiles.rows,
                   scene->tiles.cols, picture_margin(style));
    if (raster.pixels) {
        paint_scene(&raster.canvas, scene, style);
    }
    out->failed |= !raster.pixels || !encode(out, &raster);
    free(raster.pixels);
}
