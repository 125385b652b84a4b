#include "ops/maze_pixels.h"

#include <math.h>
#include <treasure_maze/grid.h>

// The pixel at the centre of each cell, along one side of the picture.
struct axis {
    int32_t centres[TM_MAX_SIDE];
    int32_t count; // more than TM_MAX_SIDE if there was no room
};

// A band is a run of rows, or of columns, of pixels that have their walls in the same places.
struct bands {
    int32_t edges[TM_MAX_SIDE + 4]; // where each begins, and then where the last ends
    int32_t count;
    int32_t first; // those before this one, and from `end` on, are margin
    int32_t end;
};

enum { DOWN, ACROSS };

static char kind_at(const struct pixels *pixels, int32_t y, int32_t x) {
    return pixels->kinds[(size_t)y * (size_t)pixels->width + (size_t)x];
}

static bool is_wall(const struct pixels *pixels, int32_t y, int32_t x) {
    return kind_at(pixels, y, x) == PIXEL_WALL;
}

static int32_t width_of(const struct bands *bands, int32_t band) {
    return bands->edges[band + 1] - bands->edges[band];
}

static bool add_edge(struct bands *bands, int32_t at) {
    bands->edges[++bands->count] = at;
    bands->end = bands->count;
    return bands->count < TM_MAX_SIDE + 3;
}

// False if there are too many.
static bool find_bands(const struct pixels *pixels, struct bands bands[2]) {
    for (int32_t y = 1; y <= pixels->height; y++) {
        int32_t x = 0;
        while (y < pixels->height && x < pixels->width &&
               is_wall(pixels, y, x) == is_wall(pixels, y - 1, x)) {
            x++;
        }
        if (x < pixels->width && !add_edge(&bands[DOWN], y)) {
            return false;
        }
    }
    const int32_t *rows = bands[DOWN].edges;
    for (int32_t x = 1; x <= pixels->width; x++) {
        int32_t i = 0;
        while (x < pixels->width && i < bands[DOWN].count &&
               is_wall(pixels, rows[i], x) == is_wall(pixels, rows[i], x - 1)) {
            i++;
        }
        if (i < bands[DOWN].count && !add_edge(&bands[ACROSS], x)) {
            return false;
        }
    }
    return true;
}

// The share of a band, between the margins, that is wall.
static double wall_share(const struct pixels *pixels, const struct bands bands[2], int side,
                         int32_t band) {
    const struct bands *other = &bands[!side];
    int32_t at = bands[side].edges[band];
    int32_t walls = 0;
    for (int32_t i = other->first; i < other->end; i++) {
        int32_t along = other->edges[i];
        walls += is_wall(pixels, side == DOWN ? at : along, side == DOWN ? along : at)
                     ? width_of(other, i)
                     : 0;
    }
    return (double)walls / (other->edges[other->end] - other->edges[other->first]);
}

// Empty bands at the edges are a margin if an outer wall lies within them, and otherwise floor.
static void trim_margins(const struct pixels *pixels, struct bands bands[2]) {
    for (int side = DOWN; side <= ACROSS && bands[side].count > 2; side++) {
        bands[side].first += wall_share(pixels, bands, side, 0) == 0;
        bands[side].end -= wall_share(pixels, bands, side, bands[side].count - 1) == 0;
    }
    double walled = 0;
    for (int side = DOWN; side <= ACROSS; side++) {
        walled += wall_share(pixels, bands, side, bands[side].first) +
                  wall_share(pixels, bands, side, bands[side].end - 1);
    }
    for (int side = DOWN; side <= ACROSS && walled < 4 * 0.7; side++) {
        bands[side].first = 0;
        bands[side].end = bands[side].count;
    }
}

// The mean width of the narrowest bands that are wider than `above`, or 0 if there are none. At a
// scale that is not whole they differ by a pixel.
static double narrowest(const struct bands *bands, double above) {
    int32_t least = INT32_MAX - 1;
    for (int32_t i = bands->first; i < bands->end; i++) {
        least =
            width_of(bands, i) > above && width_of(bands, i) < least ? width_of(bands, i) : least;
    }
    double sum = 0;
    int32_t count = 0;
    for (int32_t i = bands->first; i < bands->end; i++) {
        bool alike = width_of(bands, i) > above && width_of(bands, i) <= least + (least > 1);
        sum += alike ? width_of(bands, i) : 0;
        count += alike;
    }
    return count > 0 ? sum / count : 0;
}

// Divides each band into cells, which alternate between the two widths. False unless they fit.
static bool divide(const struct bands *bands, double even, double odd, bool exactly,
                   struct axis *axis) {
    double slack = exactly ? 0 : fmin(even, odd) / 4 + (even + odd > 5);
    axis->count = 0;
    for (int32_t i = bands->first; i < bands->end; i++) {
        double width = width_of(bands, i);
        double reached = 0;
        double next = axis->count % 2 == 0 ? even : odd;
        while (reached + next / 2 <= width && axis->count <= TM_MAX_SIDE) {
            int32_t centre = (int32_t)fmin(reached + next / 2, width - 1);
            axis->centres[axis->count++ % TM_MAX_SIDE] = bands->edges[i] + centre;
            reached += next;
            next = axis->count % 2 == 0 ? even : odd;
        }
        if (axis->count <= TM_MAX_SIDE && (reached == 0 || fabs(reached - width) > slack)) {
            return false;
        }
    }
    return true;
}

// Thin lines alternate with wide rooms. The narrowest wide band may have a line in it.
static bool divide_into_rooms(const struct bands *bands, struct axis *axis) {
    double line = narrowest(bands, 0);
    double wide = narrowest(bands, 1.4 * line + 0.5);
    for (int lines = 0; lines < 2 && wide - lines * line > 1.4 * line; lines++) {
        if (divide(bands, line, wide - lines * line, false, axis) && axis->count % 2 == 1) {
            return true;
        }
    }
    return false;
}

// Walls may be nearly as wide as rooms, or wider. Then the first two bands must fit to the pixel.
static bool divide_exactly(const struct bands bands[2], struct axis axes[2]) {
    const struct bands *down = &bands[DOWN];
    const struct bands *across = &bands[ACROSS];
    if (down->end - down->first < 3 || across->end - across->first < 3) {
        return false;
    }
    int32_t wall = width_of(down, down->first);
    int32_t room =
        (int32_t)fmin(width_of(down, down->first + 1), width_of(across, across->first + 1));
    return wall % room != 0 && room % wall != 0 && divide(down, wall, room, true, &axes[DOWN]) &&
           divide(across, wall, room, true, &axes[ACROSS]) && axes[DOWN].count % 2 == 1 &&
           axes[ACROSS].count % 2 == 1;
}

static bool measure(const struct pixels *pixels, struct axis axes[2]) {
    struct bands bands[2] = {0};
    if (!find_bands(pixels, bands)) {
        return false;
    }
    trim_margins(pixels, bands);
    bool fits = divide_exactly(bands, axes) || (divide_into_rooms(&bands[DOWN], &axes[DOWN]) &&
                                                divide_into_rooms(&bands[ACROSS], &axes[ACROSS]));
    // Blocks are all one size, and the narrowest band may be more than one.
    double block = fmin(narrowest(&bands[DOWN], 0), narrowest(&bands[ACROSS], 0));
    for (int parts = 1; !fits && parts <= 3 && block >= parts; parts++) {
        double side = block / parts;
        fits = divide(&bands[DOWN], side, side, false, &axes[DOWN]) &&
               divide(&bands[ACROSS], side, side, false, &axes[ACROSS]);
    }
    return fits && axes[DOWN].count <= TM_MAX_SIDE && axes[ACROSS].count <= TM_MAX_SIDE;
}

static bool follow_layout(int32_t length, int32_t cells, int32_t margin, struct axis *axis) {
    int32_t whole = cells + 2 * margin;
    if (cells < 1 || cells > TM_MAX_SIDE || length % whole != 0) {
        return false;
    }
    for (axis->count = 0; axis->count < cells; axis->count++) {
        axis->centres[axis->count] = (axis->count + margin) * (length / whole) + length / whole / 2;
    }
    return true;
}

static int32_t nearest_cell(const struct axis *axis, int32_t pixel) {
    int32_t cell = 0;
    while (cell + 1 < axis->count && axis->centres[cell] + axis->centres[cell + 1] < 2 * pixel) {
        cell++;
    }
    return cell;
}

// The cell that a colour marks, or [-1, -1] if it spreads further, as a drawn route does.
static tm_cell find_mark(const struct pixels *pixels, const struct axis axes[2], char kind) {
    tm_cell least = {INT32_MAX, INT32_MAX};
    tm_cell most = {-1, -1};
    for (int32_t y = 0; y < pixels->height; y++) {
        const char *row = pixels->kinds + (size_t)y * (size_t)pixels->width;
        const char *first = memchr(row, kind, (size_t)pixels->width);
        if (first) {
            int32_t last = (int32_t)((const char *)memrchr(row, kind, (size_t)pixels->width) - row);
            least = (tm_cell){y < least.row ? y : least.row,
                              first - row < least.col ? (int32_t)(first - row) : least.col};
            most = (tm_cell){y, last > most.col ? last : most.col};
        }
    }
    if (most.row < 0 ||
        nearest_cell(&axes[DOWN], most.row) - nearest_cell(&axes[DOWN], least.row) > 2 ||
        nearest_cell(&axes[ACROSS], most.col) - nearest_cell(&axes[ACROSS], least.col) > 2) {
        return (tm_cell){-1, -1};
    }
    return (tm_cell){nearest_cell(&axes[DOWN], (least.row + most.row + 1) / 2),
                     nearest_cell(&axes[ACROSS], (least.col + most.col + 1) / 2)};
}

bool pixels_to_rows(struct buffer *text, const struct pixels *pixels, struct problem *problem) {
    struct axis axes[2];
    bool ours = follow_layout(pixels->height, pixels->rows, pixels->margin, &axes[DOWN]) &&
                follow_layout(pixels->width, pixels->cols, pixels->margin, &axes[ACROSS]);
    if (ours && memchr(pixels->kinds, PIXEL_TILE, (size_t)pixels->width * (size_t)pixels->height)) {
        return problem_fail(problem, INVALID_MAZE, NULL,
                            "This picture has tiles or fog, and only walls, floor and the two ends "
                            "are read from pictures. Send the maze as text.");
    }
    if (!ours && !measure(pixels, axes)) {
        return problem_fail(problem, INVALID_MAZE, NULL,
                            "This picture shows no even grid of up to %d cells a side. It must be "
                            "clean: dark walls on a light floor, with no title or shading.",
                            TM_MAX_SIDE);
    }
    tm_cell start = find_mark(pixels, axes, PIXEL_START);
    tm_cell target = find_mark(pixels, axes, PIXEL_TARGET);
    for (tm_cell cell = {0, 0}; cell.row < axes[DOWN].count; cell.row++) {
        for (cell.col = 0; cell.col < axes[ACROSS].count; cell.col++) {
            bool wall =
                is_wall(pixels, axes[DOWN].centres[cell.row], axes[ACROSS].centres[cell.col]);
            char symbol = wall ? PIXEL_WALL : PIXEL_FLOOR;
            symbol = (char)(tm_cell_equal(cell, start) ? PIXEL_START : symbol);
            symbol = (char)(tm_cell_equal(cell, target) ? PIXEL_TARGET : symbol);
            buffer_append(text, &symbol, 1);
        }
        buffer_put(text, "\n");
    }
    return true;
}
