#include <treasure_maze/draw.h>

#include <treasure_maze/view.h>

static char *spot(char *picture, const tm_grid *grid, tm_cell cell) {
    return picture + tm_picture_size(cell.row, grid->cols) + cell.col;
}

static void draw_row(char *line, const uint8_t *cells, int32_t cols) {
    for (int32_t col = 0; col < cols; col++) {
        line[col] = tm_tile_symbol(cells[col]);
    }
    line[cols] = '\n';
}

void tm_draw_tiles(char *picture, const tm_grid *grid) {
    for (tm_cell first = {0, 0}; first.row < grid->rows; first.row++) {
        draw_row(spot(picture, grid, first), tm_grid_row(grid, first.row), grid->cols);
    }
}

static void draw_present_grid(char *picture, const TreasureMaze *game, bool fogged) {
    const tm_grid *grid = &game->maze.grid;
    uint8_t known[TM_MAX_SIDE];
    for (tm_cell first = {0, 0}; first.row < grid->rows; first.row++) {
        tm_view_tiles(game, fogged, tm_grid_index(grid, first), (size_t)grid->cols, known);
        draw_row(spot(picture, grid, first), known, grid->cols);
    }
}

void tm_draw_mark(char *picture, const tm_grid *grid, tm_cell cell, char symbol) {
    if (tm_grid_contains(grid, cell)) {
        *spot(picture, grid, cell) = symbol;
    }
}

static void draw_abandoned(char *picture, tm_grid grid, const uint8_t *abandoned) {
    for (tm_cell first = {0, 0}; first.row < grid.rows; first.row++) {
        char *restrict line = spot(picture, &grid, first);
        const uint8_t *flags = abandoned + tm_grid_index(&grid, first);
        for (int32_t col = 0; col < grid.cols; col++) {
            line[col] = (char)(flags[col] && line[col] == '.' ? 'x' : line[col]);
        }
    }
}

void tm_draw_route(char *picture, const tm_grid *grid, tm_cell start, const tm_solution *solution) {
    if (solution->abandoned) {
        draw_abandoned(picture, *grid, solution->abandoned);
    }
    tm_cell cell = start;
    for (size_t i = 0; i < solution->action_count; i++) {
        tm_draw_mark(picture, grid, cell, '+');
        cell = tm_cell_step(cell, (tm_action)solution->actions[i]);
    }
}

void tm_draw_solution(char *picture, const tm_maze *maze, const tm_solution *solution) {
    tm_draw_tiles(picture, &maze->grid);
    tm_draw_route(picture, &maze->grid, maze->start, solution);
    tm_draw_mark(picture, &maze->grid, maze->target, 'G');
}

void tm_draw_game(char *picture, const TreasureMaze *game, bool fogged) {
    const tm_grid *grid = &game->maze.grid;
    draw_present_grid(picture, game, fogged);
    if (!fogged || tm_fog_is_known(game, game->progress.agent.position)) {
        tm_draw_mark(picture, grid, game->progress.agent.position, 'A');
    }
    tm_draw_mark(picture, grid, game->progress.player, 'P');
}
