#include "render/text.h"

#include <treasure_maze/draw.h>

enum {
    LEGEND_WIDTH = 78,
    // A policy's "down" is written as D, like a door. Until then, this tells the two apart.
    DOWN = 'v',
};

static const char legend_order[] = "#.G~O$KDCP?SA+xLURv";

// By symbol. The colours are among the 16 that every terminal has, and suit a dark or a light one.
static const struct {
    const char *colour;
    const char *meaning;
} symbols[] = {
    ['#'] = {"90;100", "wall"},
    ['.'] = {"2", "open"},
    ['G'] = {"1;97;41", "treasure"},
    ['~'] = {"33", "mud"},
    ['O'] = {"1;35", "pit"},
    ['$'] = {"1;33", "coin"},
    ['K'] = {"30;103", "key"},
    ['D'] = {"30;43", "door (needs the key)"},
    ['C'] = {"1;31", "lesser chest (ends the game)"},
    ['P'] = {"30;102", "player"},
    ['?'] = {"2;34", "unseen"},
    ['S'] = {"30;102", "start"},
    ['A'] = {"97;45", "agent"},
    ['+'] = {"1;97;44", "route"},
    ['x'] = {"31", "dead end"},
    ['L'] = {"36", "left"},
    ['U'] = {"32", "up"},
    ['R'] = {"34", "right"},
    [DOWN] = {"35", "down"},
};

static void draw_policy(char *picture, const struct scene *scene) {
    static const char letters[] = {
        [TM_LEFT] = 'L', [TM_UP] = 'U', [TM_RIGHT] = 'R', [TM_DOWN] = DOWN};
    const tm_grid *tiles = &scene->tiles;
    for (tm_cell cell = {0, 0}; cell.row < tiles->rows; cell.row++) {
        for (cell.col = 0; cell.col < tiles->cols; cell.col++) {
            size_t index = tm_grid_index(tiles, cell);
            if (scene_has_action(scene, index)) {
                tm_draw_mark(picture, tiles, cell, letters[scene->policy[index]]);
            }
        }
    }
}

// Returns the board that it adds to `out`, or NULL if memory runs out.
static char *draw(struct buffer *out, const struct scene *scene) {
    const tm_grid *tiles = &scene->tiles;
    char *picture = buffer_extend(out, tm_picture_size(tiles->rows, tiles->cols));
    if (!picture) {
        return NULL;
    }
    tm_draw_tiles(picture, tiles);
    if (scene->policy) {
        draw_policy(picture, scene);
    }
    if (scene->solution) {
        tm_draw_route(picture, tiles, scene->route_start, scene->solution);
    }
    tm_draw_mark(picture, tiles, scene->start, 'S');
    tm_draw_mark(picture, tiles, scene->agent, 'A');
    tm_draw_mark(picture, tiles, scene->player, 'P');
    return picture;
}

static void spell_downs(char *text, const char *end) {
    while ((text = memchr(text, DOWN, (size_t)(end - text)))) {
        *text = 'D';
    }
}

static void put_plain(struct buffer *out, const char *cells, size_t count) {
    char *copy = buffer_extend(out, count);
    if (copy) {
        spell_downs(memcpy(copy, cells, count), copy + count);
    }
}

static void put_coloured(struct buffer *out, const char *cells, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && cells[end] == cells[first]) {
            end++;
        }
        buffer_put(out, "\033[0;");
        buffer_put(out, symbols[(uint8_t)cells[first]].colour);
        buffer_put(out, "m");
        put_plain(out, cells + first, end - first);
    }
    buffer_put(out, "\033[0m");
}

typedef void cell_writer(struct buffer *out, const char *cells, size_t count);

static void put_legend(struct buffer *out, const struct buffer *board, cell_writer *put) {
    size_t width = 0;
    for (const char *symbol = legend_order; *symbol; symbol++) {
        if (!memchr(board->data, *symbol, board->length)) {
            continue;
        }
        const char *meaning = symbols[(uint8_t)*symbol].meaning;
        size_t entry = strlen("   # ") + strlen(meaning);
        bool fits = width > 0 && width + entry <= LEGEND_WIDTH;
        buffer_put(out, fits ? "   " : "\n");
        width = fits ? width + entry : entry;
        put(out, symbol, 1);
        buffer_put(out, " ");
        buffer_put(out, meaning);
    }
    buffer_put(out, "\n");
}

void render_text(struct buffer *out, const struct scene *scene) {
    char *picture = draw(out, scene);
    if (picture) {
        spell_downs(picture, out->data + out->length);
    }
}

void render_text_with_legend(struct buffer *out, const struct scene *scene, bool in_colour) {
    cell_writer *put = in_colour ? put_coloured : put_plain;
    size_t cols = (size_t)scene->tiles.cols;
    struct buffer board = {0};
    if (!draw(&board, scene)) {
        out->failed = true;
        return;
    }
    for (size_t first = 0; first < board.length; first += cols + 1) {
        put(out, board.data + first, cols);
        buffer_put(out, "\n");
    }
    put_legend(out, &board, put);
    buffer_free(&board);
}
