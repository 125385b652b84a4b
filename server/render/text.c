#include "render/text.h"

#include <treasure_maze/world.h>

// What a cell shows: a tile, or one of these over it.
enum {
    GLYPH_UNSEEN = TM_PLAYER + 1,
    GLYPH_START,
    GLYPH_AGENT,
    GLYPH_ROUTE,
    GLYPH_ABANDONED,
    GLYPH_FIRST_ACTION,
    GLYPH_COUNT = GLYPH_FIRST_ACTION + TM_ACTION_COUNT,
};

enum { LEGEND_WIDTH = 78 };

// The colours are among the 16 that every terminal has, and suit a dark or a light one.
static const struct {
    const char *colour;
    const char *meaning;
} glyphs[GLYPH_COUNT] = {
    [TM_WALL] = {"90;100", "wall"},
    [TM_OPEN] = {"2", "open"},
    [TM_TREASURE] = {"1;97;41", "treasure"},
    [TM_MUD] = {"33", "mud"},
    [TM_PIT] = {"1;35", "pit"},
    [TM_COIN] = {"1;33", "coin"},
    [TM_KEY] = {"30;103", "key"},
    [TM_DOOR] = {"30;43", "door (needs the key)"},
    [TM_CHEST] = {"1;31", "lesser chest (ends the game)"},
    [TM_PLAYER] = {"30;102", "player"},
    [GLYPH_UNSEEN] = {"2;34", "unseen"},
    [GLYPH_START] = {"30;102", "start"},
    [GLYPH_AGENT] = {"97;45", "agent"},
    [GLYPH_ROUTE] = {"1;97;44", "route"},
    [GLYPH_ABANDONED] = {"31", "dead end"},
    [GLYPH_FIRST_ACTION + TM_LEFT] = {"36", "left"},
    [GLYPH_FIRST_ACTION + TM_UP] = {"32", "up"},
    [GLYPH_FIRST_ACTION + TM_RIGHT] = {"34", "right"},
    [GLYPH_FIRST_ACTION + TM_DOWN] = {"35", "down"},
};

static char symbol_of(uint8_t glyph) {
    static const char overlays[] = "?SA+xLURD";
    if (glyph < GLYPH_UNSEEN) {
        return tm_tile_symbol(glyph);
    }
    return overlays[glyph - GLYPH_UNSEEN];
}

// One pass for each layer, so that the usual board, with only tiles, is a loop that vectorises.
static void lay_ground(uint8_t *restrict ground, const struct scene *scene) {
    const uint8_t *tiles = scene->tiles.cells;
    const uint8_t *abandoned = scene->solution ? scene->solution->abandoned : NULL;
    size_t size = tm_grid_size(&scene->tiles);
    for (size_t i = 0; i < size; i++) {
        ground[i] = tiles[i] == TM_UNSEEN ? GLYPH_UNSEEN : tiles[i];
    }
    for (size_t i = 0; abandoned && i < size; i++) {
        ground[i] = abandoned[i] && tiles[i] == TM_OPEN ? GLYPH_ABANDONED : ground[i];
    }
    for (size_t i = 0; scene->policy && i < size; i++) {
        ground[i] = scene_has_action(scene, i) ? GLYPH_FIRST_ACTION + scene->policy[i] : ground[i];
    }
}

static void place(const tm_grid *board, tm_cell cell, uint8_t glyph) {
    if (tm_grid_contains(board, cell)) {
        board->cells[tm_grid_index(board, cell)] = glyph;
    }
}

// A grid of glyphs, which the caller frees. If memory runs out it has no rows, and `out` fails.
static tm_grid lay_out(struct buffer *out, const struct scene *scene) {
    tm_grid board;
    if (!tm_grid_init(&board, scene->tiles.rows, scene->tiles.cols)) {
        out->failed = true;
        return (tm_grid){0};
    }
    lay_ground(board.cells, scene);
    tm_cell cell = scene->route_start;
    for (size_t i = 0; scene->solution && i < scene->solution->action_count; i++) {
        place(&board, cell, GLYPH_ROUTE);
        cell = tm_cell_step(cell, scene->solution->actions[i]);
    }
    place(&board, scene->start, GLYPH_START);
    place(&board, scene->agent, GLYPH_AGENT);
    place(&board, scene->player, TM_PLAYER);
    return board;
}

static void put_plain(struct buffer *out, const uint8_t *row, size_t count) {
    char symbols[GLYPH_COUNT];
    for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
        symbols[glyph] = symbol_of((uint8_t)glyph);
    }
    char *line = buffer_extend(out, count);
    for (size_t i = 0; line && i < count; i++) {
        line[i] = symbols[row[i]];
    }
}

static void put_coloured(struct buffer *out, const uint8_t *row, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && row[end] == row[first]) {
            end++;
        }
        buffer_put(out, "\033[0;");
        buffer_put(out, glyphs[row[first]].colour);
        buffer_put(out, "m");
        put_plain(out, row + first, end - first);
    }
    buffer_put(out, "\033[0m");
}

typedef void glyph_writer(struct buffer *out, const uint8_t *row, size_t count);

static void put_board(struct buffer *out, const tm_grid *board, glyph_writer *put) {
    for (int32_t row = 0; row < board->rows; row++) {
        put(out, tm_grid_row(board, row), (size_t)board->cols);
        buffer_put(out, "\n");
    }
}

static void put_legend(struct buffer *out, const tm_grid *board, glyph_writer *put) {
    size_t width = 0;
    for (uint8_t glyph = 0; glyph < (uint8_t)GLYPH_COUNT && board->cells; glyph++) {
        if (!memchr(board->cells, glyph, tm_grid_size(board))) {
            continue;
        }
        size_t entry = strlen("   # ") + strlen(glyphs[glyph].meaning);
        bool fits = width > 0 && width + entry <= LEGEND_WIDTH;
        buffer_put(out, fits ? "   " : "\n");
        width = fits ? width + entry : entry;
        put(out, &glyph, 1);
        buffer_printf(out, " %s", glyphs[glyph].meaning);
    }
    buffer_put(out, "\n");
}

void render_text(struct buffer *out, const struct scene *scene) {
    tm_grid board = lay_out(out, scene);
    put_board(out, &board, put_plain);
    tm_grid_free(&board);
}

void render_text_with_legend(struct buffer *out, const struct scene *scene, bool in_colour) {
    tm_grid board = lay_out(out, scene);
    put_board(out, &board, in_colour ? put_coloured : put_plain);
    put_legend(out, &board, in_colour ? put_coloured : put_plain);
    tm_grid_free(&board);
}
