#include "render/canvas.h"

// The maze reader takes green for the start, red for the treasure and blue for floor.
static const struct rgb colours[] = {
    [COLOUR_FLOOR] = {255, 255, 255}, [COLOUR_WALL] = {0, 0, 0},
    [COLOUR_START] = {46, 160, 67},   [COLOUR_TREASURE] = {214, 40, 40},
    [COLOUR_ROUTE] = {66, 153, 245},  [COLOUR_ABANDONED] = {250, 222, 222},
    [COLOUR_AGENT] = {150, 95, 235},  [COLOUR_UNSEEN] = {176, 184, 194},
    [COLOUR_MUD] = {205, 176, 146},   [COLOUR_PIT] = {52, 40, 84},
    [COLOUR_GOLD] = {232, 170, 10},   [COLOUR_WOOD] = {140, 84, 36},
    [COLOUR_ARROW] = {28, 48, 66},
};

static uint8_t blend(int low, int high, int shade) {
    return (uint8_t)(low + (high - low) * shade / (VALUE_SHADES - 1));
}

struct rgb colour_rgb(enum colour colour) {
    if (colour < COLOUR_LOWEST_VALUE) {
        return colours[colour];
    }
    int shade = (int)colour - COLOUR_LOWEST_VALUE;
    return (struct rgb){blend(255, 84, shade), blend(248, 190, shade), blend(220, 178, shade)};
}
