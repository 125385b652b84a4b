// The few shapes that a picture is made of. SVG and PNG each supply a canvas, so that a scene is
// painted by one piece of code and looks the same in both.
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include <stdint.h>

enum { VALUE_SHADES = 32 };

enum colour {
    COLOUR_FLOOR,
    COLOUR_WALL,
    COLOUR_START,
    COLOUR_TREASURE,
    COLOUR_ROUTE,
    COLOUR_ABANDONED,
    COLOUR_AGENT,
    COLOUR_UNSEEN,
    COLOUR_MUD,
    COLOUR_PIT,
    COLOUR_GOLD,
    COLOUR_WOOD,
    COLOUR_ARROW,
    COLOUR_LOWEST_VALUE,
    COLOUR_COUNT = COLOUR_LOWEST_VALUE + VALUE_SHADES,
};

struct rgb {
    uint8_t red, green, blue;
};

struct rgb colour_rgb(enum colour colour);

struct point {
    int32_t x, y;
};

// It starts as floor. Every shape lies within it.
struct canvas {
    int32_t cell; // a cell's side, in the canvas's own units
    void (*box)(struct canvas *canvas, enum colour colour, struct point corner, struct point size);
    void (*disc)(struct canvas *canvas, enum colour colour, struct point centre, int32_t radius);
    // Convex, with its corners in clockwise order.
    void (*quad)(struct canvas *canvas, enum colour colour, const struct point corners[4]);
    // Small print, centred on `foot`. NULL if the canvas has no lettering.
    void (*number)(struct canvas *canvas, struct point foot, double value);
};

#endif
