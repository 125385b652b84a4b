#include "render/paint.h"

#include "render/walls.h"

#include <math.h>

enum {
    // A figure within a cell is laid out on a grid of this many steps a side.
    STEPS = 32,
    // In a smaller cell no figure could be made out, so its colour fills the cell.
    SMALLEST_FIGURE = 6,
    MOST_NUMBERED_CELLS = 1024,
};

struct painter {
    struct canvas *canvas;
    const struct scene *scene;
    enum picture_style style;
    double lowest_value;
    double highest_value;
    bool shows_numbers;
};

// The point that is `x` and `y` steps from the cell's top left.
static struct point point_in(const struct painter *painter, tm_cell cell, int32_t x, int32_t y) {
    int32_t side = painter->canvas->cell;
    int32_t margin = picture_margin(painter->style);
    return (struct point){(cell.col + margin) * side + (x * side + STEPS / 2) / STEPS,
                          (cell.row + margin) * side + (y * side + STEPS / 2) / STEPS};
}

// From `near` steps into the first cell to `far` steps into the last, which is not above or left.
static void paint_box(const struct painter *painter, enum colour colour, tm_cell first,
                      struct point near, tm_cell last, struct point far) {
    struct point from = point_in(painter, first, near.x, near.y);
    struct point to = point_in(painter, last, far.x, far.y);
    painter->canvas->box(painter->canvas, colour, from,
                         (struct point){to.x - from.x, to.y - from.y});
}

static void fill_cells(const struct painter *painter, enum colour colour, tm_cell first,
                       tm_cell last) {
    paint_box(painter, colour, first, (struct point){0, 0}, last, (struct point){STEPS, STEPS});
}

static enum colour shade_of(const struct painter *painter, double value) {
    double range = painter->highest_value - painter->lowest_value;
    double share = range > 0 && isfinite(value) ? (value - painter->lowest_value) / range : 0;
    return COLOUR_LOWEST_VALUE + (int)(share * (VALUE_SHADES - 1));
}

static enum colour ground_colour(const struct painter *painter, tm_cell cell) {
    const struct scene *scene = painter->scene;
    size_t index = tm_grid_index(&scene->tiles, cell);
    switch (scene->tiles.cells[index]) {
    case TM_WALL:
        return painter->style == STYLE_BLOCKS ? COLOUR_WALL : COLOUR_FLOOR;
    case TM_UNSEEN:
        return COLOUR_UNSEEN;
    case TM_MUD:
        return COLOUR_MUD;
    default:
        if (scene->values && scene_has_action(scene, index)) {
            return shade_of(painter, scene->values[index]);
        }
        const uint8_t *abandoned = scene->solution ? scene->solution->abandoned : NULL;
        return abandoned && abandoned[index] ? COLOUR_ABANDONED : COLOUR_FLOOR;
    }
}

static void paint_ground(const struct painter *painter, int32_t row) {
    int32_t cols = painter->scene->tiles.cols;
    for (tm_cell first = {row, 0}, end = first; first.col < cols; first = end) {
        enum colour colour = ground_colour(painter, first);
        do {
            end.col++;
        } while (end.col < cols && ground_colour(painter, end) == colour);
        if (colour != COLOUR_FLOOR) {
            fill_cells(painter, colour, first, (tm_cell){row, end.col - 1});
        }
    }
}

static void paint_leg(const struct painter *painter, tm_cell from, tm_cell to) {
    bool is_forward = from.row <= to.row && from.col <= to.col;
    int32_t inset = painter->canvas->cell < SMALLEST_FIGURE ? 0 : 11;
    paint_box(painter, COLOUR_ROUTE, is_forward ? from : to, (struct point){inset, inset},
              is_forward ? to : from, (struct point){STEPS - inset, STEPS - inset});
}

static void paint_route(const struct painter *painter, const tm_solution *solution) {
    tm_cell corner = painter->scene->route_start;
    tm_cell cell = corner;
    for (size_t i = 0; i < solution->action_count; i++) {
        cell = tm_cell_step(cell, solution->actions[i]);
        if (i + 1 == solution->action_count || solution->actions[i + 1] != solution->actions[i]) {
            paint_leg(painter, corner, cell);
            corner = cell;
        }
    }
}

// One shape of a figure, in steps. A figure's parts end with one of no shape.
struct part {
    enum { NO_SHAPE, BOX, DISC, DIAMOND } shape;
    enum colour colour;
    struct point centre;
    struct point reach; // to each side of the centre
};

enum { MOST_PARTS = 4, FIGURE_AGENT = TM_PLAYER + 1 };

// They differ in shape too, for paper and for eyes that confuse red and green.
static const struct part figures[][MOST_PARTS + 1] = {
    [TM_TREASURE] = {{DIAMOND, COLOUR_TREASURE, {16, 16}, {15, 15}}},
    [TM_PIT] = {{DISC, COLOUR_PIT, {16, 16}, {14, 14}}, {DISC, COLOUR_UNSEEN, {16, 16}, {5, 5}}},
    [TM_COIN] = {{DISC, COLOUR_GOLD, {16, 16}, {7, 7}}},
    [TM_KEY] = {{DISC, COLOUR_GOLD, {9, 16}, {7, 7}},
                {BOX, COLOUR_GOLD, {20, 16}, {10, 2}},
                {BOX, COLOUR_GOLD, {26, 20}, {2, 4}},
                {DISC, COLOUR_FLOOR, {8, 16}, {3, 3}}},
    [TM_DOOR] = {{BOX, COLOUR_WOOD, {16, 16}, {16, 16}},
                 {DISC, COLOUR_GOLD, {16, 13}, {4, 4}},
                 {BOX, COLOUR_GOLD, {16, 19}, {2, 5}}},
    [TM_CHEST] = {{BOX, COLOUR_WOOD, {16, 17}, {12, 9}}, {BOX, COLOUR_GOLD, {16, 15}, {12, 2}}},
    [TM_PLAYER] = {{DISC, COLOUR_START, {16, 16}, {12, 12}}},
    [FIGURE_AGENT] = {{BOX, COLOUR_AGENT, {16, 16}, {8, 8}}},
};

static void paint_part(const struct painter *painter, tm_cell cell, const struct part *part) {
    struct canvas *canvas = painter->canvas;
    struct point at = part->centre;
    struct point near = {at.x - part->reach.x, at.y - part->reach.y};
    struct point far = {at.x + part->reach.x, at.y + part->reach.y};
    if (part->shape == BOX) {
        paint_box(painter, part->colour, cell, near, cell, far);
    } else if (part->shape == DISC) {
        canvas->disc(canvas, part->colour, point_in(painter, cell, at.x, at.y),
                     part->reach.x * canvas->cell / STEPS);
    } else {
        canvas->quad(canvas, part->colour,
                     (struct point[]){point_in(painter, cell, at.x, near.y),
                                      point_in(painter, cell, far.x, at.y),
                                      point_in(painter, cell, at.x, far.y),
                                      point_in(painter, cell, near.x, at.y)});
    }
}

static void paint_figure(const struct painter *painter, tm_cell cell, uint8_t figure) {
    if (figure > FIGURE_AGENT || figures[figure]->shape == NO_SHAPE ||
        !tm_grid_contains(&painter->scene->tiles, cell)) {
        return;
    }
    if (painter->canvas->cell < SMALLEST_FIGURE) {
        fill_cells(painter, figures[figure]->colour, cell, cell);
        return;
    }
    for (const struct part *part = figures[figure]; part->shape != NO_SHAPE; part++) {
        paint_part(painter, cell, part);
    }
}

static void paint_arrow(const struct painter *painter, tm_cell cell, tm_action action) {
    tm_cell ahead = tm_cell_step((tm_cell){0, 0}, action);
    int32_t reach = painter->shows_numbers ? 6 : 8;
    int32_t dx = ahead.col * reach;
    int32_t dy = ahead.row * reach;
    int32_t x = STEPS / 2;
    int32_t y = painter->shows_numbers ? 12 : STEPS / 2;
    struct point tip = point_in(painter, cell, x + dx, y + dy);
    struct point right = point_in(painter, cell, x - dx - dy * 2 / 3, y - dy + dx * 2 / 3);
    struct point left = point_in(painter, cell, x - dx + dy * 2 / 3, y - dy - dx * 2 / 3);
    painter->canvas->quad(painter->canvas, COLOUR_ARROW, (struct point[]){tip, right, left, tip});
}

static void paint_contents(const struct painter *painter, tm_cell cell) {
    const struct scene *scene = painter->scene;
    size_t index = tm_grid_index(&scene->tiles, cell);
    paint_figure(painter, cell, scene->tiles.cells[index]);
    if (scene_has_action(scene, index) && painter->canvas->cell >= SMALLEST_FIGURE) {
        paint_arrow(painter, cell, scene->policy[index]);
        if (painter->shows_numbers) {
            painter->canvas->number(painter->canvas, point_in(painter, cell, STEPS / 2, 29),
                                    scene->values[index]);
        }
    }
}

static void measure_values(struct painter *painter) {
    const struct scene *scene = painter->scene;
    size_t size = tm_grid_size(&scene->tiles);
    painter->shows_numbers = painter->canvas->number && size <= MOST_NUMBERED_CELLS;
    painter->lowest_value = INFINITY;
    painter->highest_value = -INFINITY;
    for (size_t i = 0; i < size; i++) {
        if (scene_has_action(scene, i) && isfinite(scene->values[i])) {
            painter->lowest_value = fmin(painter->lowest_value, scene->values[i]);
            painter->highest_value = fmax(painter->highest_value, scene->values[i]);
        }
    }
}

void paint_scene(struct canvas *canvas, const struct scene *scene, enum picture_style style) {
    struct painter painter = {.canvas = canvas, .scene = scene, .style = style};
    if (scene->values) {
        measure_values(&painter);
    }
    for (int32_t row = 0; row < scene->tiles.rows; row++) {
        paint_ground(&painter, row);
    }
    if (style == STYLE_LINES) {
        paint_walls_as_lines(canvas, &scene->tiles);
    }
    if (scene->solution) {
        paint_route(&painter, scene->solution);
    }
    for (tm_cell cell = {0, 0}; cell.row < scene->tiles.rows; cell.row++) {
        for (cell.col = 0; cell.col < scene->tiles.cols; cell.col++) {
            paint_contents(&painter, cell);
        }
    }
    paint_figure(&painter, scene->solution ? scene->route_start : scene->start, TM_PLAYER);
    paint_figure(&painter, scene->agent, FIGURE_AGENT);
    paint_figure(&painter, scene->player, TM_PLAYER);
}
