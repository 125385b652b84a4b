#include "games/view.h"

#include "base/macros.h"
#include "games/game.h"

#include <treasure_maze/view.h>

void censor_progress(tm_progress *progress, bool fogged) {
    tm_agent_progress *agent = &progress->agent;
    agent->in_view |= !fogged;
    agent->last_move_in_view |= !fogged;
    if (!agent->in_view) {
        agent->position = (tm_cell){0};
    }
    if (!agent->last_move_in_view) {
        agent->last_move = 0;
    }
}

void view_as_player(struct view *view, const struct play *play, struct game *game) {
    const TreasureMaze *core = &game->core;
    bool fogged = game_is_fogged(play, game, &core->progress);
    struct game_terms terms = game_terms(play, game);
    *view = (struct view){
        .game = game,
        .id = game->id,
        .watch_id = game->watch_id,
        .contest_id = terms.group_id,
        .contest_maze = terms.slot,
        .size = {core->maze.grid.rows, core->maze.grid.cols, NULL},
        .start = core->episode_start,
        .target = core->maze.target,
        .episode = core->episode,
        .began_at = game->history->began_at,
        .progress = core->progress,
        .rules = core->rules,
        .valid_actions = tm_grid_valid_actions(&core->maze.grid, core->progress.player),
        .fogged = fogged,
        .secret = fogged ? PLAY_FOGGED : PLAY_OK,
    };
    if (terms.secrets != PLAY_OK) {
        view->secret = terms.secrets;
    }
    if (view->secret) {
        view->rules.seed = 0;
    }
    censor_progress(&view->progress, fogged);
}

enum play_result view_as_watcher(struct view *view, const struct play *play, struct game *game) {
    enum play_result refusal = game_terms(play, game).secrets;
    if (refusal != PLAY_OK) {
        return refusal;
    }
    view_as_player(view, play, game);
    view->id = NULL;
    return PLAY_OK;
}

void view_cells(const struct view *view, enum view_layer layer, size_t first, size_t count,
                uint8_t *cells) {
    const TreasureMaze *core = &view->game->core;
    if (layer == VIEW_MAP && !view->fogged) {
        memcpy(cells, core->maze.grid.cells + first, count);
    } else {
        tm_fog_cells(core, first, count, cells);
    }
}

void view_tiles(const struct view *view, size_t first, size_t count, uint8_t *tiles) {
    tm_view_tiles(&view->game->core, view->fogged, first, count, tiles);
}

struct sighting sighting_of(const tm_grid *grid, tm_area area) {
    if (area.rows <= 0 || area.cols <= 0) {
        return (struct sighting){0};
    }
    const uint8_t *cells = grid->cells + tm_grid_index(grid, area.first);
    return (struct sighting){area, cells, (size_t)grid->cols};
}

struct sighting view_surroundings(const struct view *view) {
    const tm_grid *grid = &view->game->core.maze.grid;
    if (view->rules.sight == TM_NO_FOG) {
        return (struct sighting){0};
    }
    return sighting_of(grid, tm_fog_window(grid, view->progress.player, view->rules.sight));
}

// A cell counts as visited once the player has acted from it. The walk ends at the last such cell,
// since most of a very long history only goes over old ground.
void view_visited(const struct view *view, cell_visitor *visit, void *context) {
    const struct game *game = view->game;
    size_t left = view->progress.turn > 0 ? tm_game_visited_count(&game->core) : 0;
    struct history_cursor cursor = {0};
    tm_cell cell = view->start;
    if (left > 0) {
        visit(context, cell);
        left--;
    }
    for (tm_move move = 0; left > 0 && history_next(game->history, &cursor, &move);) {
        if (!tm_move_is_agents(move) && tm_move_changes_cell(move)) {
            cell = tm_cell_step(cell, tm_move_action(move));
        }
        if (tm_move_outcome(move) == TM_PLAYER_STEPPED) {
            visit(context, cell);
            left--;
        }
    }
}

void view_trail(const struct view *view, cell_visitor *visit, void *context) {
    const struct game *game = view->game;
    struct history_cursor cursor = {0};
    tm_cell cell = view->start;
    visit(context, cell);
    int32_t steps_left = view->progress.agent.steps;
    for (tm_move move = 0; steps_left > 0 && history_next(game->history, &cursor, &move);) {
        if (!tm_move_is_agents(move) || !tm_move_changes_cell(move)) {
            continue;
        }
        steps_left--;
        cell = tm_cell_step(cell, tm_move_action(move));
        if ((move & TM_MOVE_EXTENDS_TRAIL) &&
            (!view->fogged || tm_fog_is_known(&game->core, cell))) {
            visit(context, cell);
        }
    }
}

// Looks up each cell's moves to the treasure. False if memory runs out.
static bool measure(struct game *game, const tm_cell *cells, int32_t *moves, size_t count) {
    TreasureMaze *core = &game->core;
    if (!tm_game_measure(core)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        moves[i] = core->distances[tm_grid_index(&core->maze.grid, cells[i])];
    }
    update_memory_charge(game);
    return true;
}

bool view_shortest_route(const struct view *view, int32_t *moves) {
    struct game *game = view->game;
    if (view->fogged || (game->shortest_route == ROUTE_UNMEASURED &&
                         !measure(game, &view->start, &game->shortest_route, 1))) {
        return false;
    }
    *moves = game->shortest_route;
    return true;
}

// Move by move these spell out the solution, so they are as secret as it is.
bool view_distances(const struct view *view, int32_t *player, int32_t *agent) {
    const tm_cell cells[] = {view->progress.player, view->progress.agent.position};
    int32_t moves[COUNT_OF(cells)];
    if (view->secret || !measure(view->game, cells, moves, COUNT_OF(cells))) {
        return false;
    }
    *player = moves[0];
    *agent = view->contest_id ? TM_NO_ROUTE : moves[1];
    return true;
}

enum play_result view_copy_maze(const struct view *view, tm_maze *maze) {
    if (view->secret) {
        return view->secret;
    }
    maze->start = view->progress.player;
    maze->target = view->target;
    return tm_grid_copy(&maze->grid, &view->game->core.maze.grid) ? PLAY_OK : PLAY_SERVER_FULL;
}

uint64_t view_episode_seed(const struct view *view) {
    return view->secret ? 0 : tm_game_episode_seed(&view->game->core);
}
