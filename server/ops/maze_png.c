#include "ops/maze_png.h"

#include "ops/maze_pixels.h"
#include "render/canvas.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    // As large as the pictures that this server draws.
    MAX_PIXELS = 20 * 1000 * 1000,
    MAX_SIDE = 1 << 18,
    SIGNATURE_SIZE = 8,
    WIDTH_AT = 16, // the header's place in the file is fixed
    HEIGHT_AT = 20,
    MAX_CHUNK = 16 * 1024,
    MAX_CHUNKS = 32,
    VIVID = 64, // how far one channel exceeds another in a colour that is no grey
};

struct decoder {
    const struct buffer *file;
    size_t offset;
    char fault[96];
    png_bytep row;
    struct pixels pixels;
};

bool is_png(const struct buffer *file) {
    return file->length >= HEIGHT_AT + 4 &&
           png_sig_cmp((png_const_bytep)file->data, 0, SIGNATURE_SIZE) == 0;
}

size_t png_pixels(const struct buffer *file) {
    size_t width = png_get_uint_32((png_const_bytep)file->data + WIDTH_AT);
    size_t height = png_get_uint_32((png_const_bytep)file->data + HEIGHT_AT);
    return width <= MAX_SIDE && height <= MAX_SIDE && width * height <= MAX_PIXELS ? width * height
                                                                                   : 0;
}

static void give_bytes(png_structp png, png_bytep bytes, size_t size) {
    struct decoder *decoder = png_get_io_ptr(png);
    if (size > decoder->file->length - decoder->offset) {
        png_error(png, "it is cut short");
    }
    memcpy(bytes, decoder->file->data + decoder->offset, size);
    decoder->offset += size;
}

static void note_fault(png_structp png, png_const_charp message) {
    struct decoder *decoder = png_get_error_ptr(png);
    (void)snprintf(decoder->fault, sizeof decoder->fault, "%s", message);
    png_longjmp(png, 1);
}

static void skip_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

// Over white paper.
static char classify(png_const_bytep rgba) {
    int r = 255 - (255 - rgba[0]) * rgba[3] / 255;
    int g = 255 - (255 - rgba[1]) * rgba[3] / 255;
    int b = 255 - (255 - rgba[2]) * rgba[3] / 255;
    for (enum colour colour = COLOUR_UNSEEN; colour <= COLOUR_WOOD; colour++) {
        struct rgb tile = colour_rgb(colour);
        if (r == tile.red && g == tile.green && b == tile.blue) {
            return PIXEL_TILE;
        }
    }
    if (g > r + VIVID && g > b + VIVID) {
        return PIXEL_START;
    }
    if (r > b + VIVID && r > g + VIVID) {
        return PIXEL_TARGET;
    }
    int light = (2 * r + 5 * g + b) / 8;
    return light >= 128 || (b > r + VIVID && b > 200) ? PIXEL_FLOOR : PIXEL_WALL;
}

// Our own pictures say where their cells are.
static void read_layout(png_structp png, png_infop info, struct pixels *pixels) {
    png_textp notes = NULL;
    for (int i = png_get_text(png, info, &notes, NULL) - 1; i >= 0; i--) {
        char *rest = notes[i].text;
        if (strcmp(notes[i].key, "Maze") == 0 && rest) {
            pixels->rows = (uint16_t)strtoul(rest, &rest, 10);
            pixels->cols = (uint16_t)strtoul(rest, &rest, 10);
            pixels->margin = strtoul(rest, &rest, 10) > 0;
        }
    }
}

// An interlaced picture comes in seven passes, and a plain one in the one.
static void read_pass(png_structp png, struct decoder *decoder, int pass, bool interlaced) {
    const struct pixels *pixels = &decoder->pixels;
    int32_t first_x = interlaced ? PNG_PASS_START_COL(pass) : 0;
    int32_t step_x = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
    int32_t step_y = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;
    int32_t y = interlaced ? PNG_PASS_START_ROW(pass) : 0;
    for (; y < pixels->height && first_x < pixels->width; y += step_y) {
        png_read_row(png, decoder->row, NULL);
        char *out = pixels->kinds + (size_t)y * (size_t)pixels->width;
        png_const_bytep rgba = decoder->row;
        for (int32_t x = first_x; x < pixels->width; x += step_x, rgba += 4) {
            out[x] = (char)(x > first_x && memcmp(rgba, rgba - 4, 4) == 0 ? out[x - step_x]
                                                                          : classify(rgba));
        }
    }
}

static bool decode(png_structp png, png_infop info, struct decoder *decoder) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_read_fn(png, decoder, give_bytes);
    png_set_chunk_malloc_max(png, MAX_CHUNK);
    png_set_chunk_cache_max(png, MAX_CHUNKS);
    png_read_info(png, info);
    struct pixels *pixels = &decoder->pixels;
    pixels->width = (int32_t)png_get_image_width(png, info);
    pixels->height = (int32_t)png_get_image_height(png, info);
    size_t size = (size_t)pixels->width * (size_t)pixels->height;
    if (size == 0 || size != png_pixels(decoder->file)) {
        png_error(png, "its header is not first");
    }
    read_layout(png, info, pixels);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    png_read_update_info(png, info);
    decoder->row = malloc(png_get_rowbytes(png, info));
    pixels->kinds = malloc(size);
    bool interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    int passes = interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1;
    for (int pass = 0; decoder->row && pixels->kinds && pass < passes; pass++) {
        read_pass(png, decoder, pass, interlaced);
    }
    return decoder->row && pixels->kinds;
}

bool png_to_rows(struct buffer *text, const struct buffer *file, struct problem *problem) {
    if (png_pixels(file) == 0) {
        return problem_fail(problem, INVALID_MAZE, NULL,
                            "A picture may have at most %d million pixels. Scale it down.",
                            MAX_PIXELS / 1000000);
    }
    struct decoder decoder = {.file = file};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, note_fault, skip_warning);
    png_infop info = png_create_info_struct(png);
    bool decoded = info && decode(png, info, &decoder);
    png_destroy_read_struct(&png, &info, NULL);
    if (decoder.fault[0]) {
        problem_set(problem, INVALID_MAZE, NULL, "This PNG is damaged: %s.", decoder.fault);
    } else if (!decoded) {
        problem_of(problem, PLAY_SERVER_FULL);
    }
    bool sound = decoded && pixels_to_rows(text, &decoder.pixels, problem);
    free(decoder.row);
    free(decoder.pixels.kinds);
    return sound;
}
