#include "games/view.h"

#include "base/macros.h"
#include "games/game.h"

#include <treasure_maze/view.h>

// Each of these names what may be seen, so a member that the core gains later stays hidden.
tm_progress visible_progress(const tm_progress *progress, bool fogged) {
    const tm_agent_progress *agent = &progress->agent;
    bool in_view = agent->in_view || !fogged;
    bool last_move_in_view = agent->last_move_in_view || !fogged;
    return (tm_progress){
        .player = progress->player,
        .start = progress->start,
        .reward = progress->reward,
        .total_reward = progress->total_reward,
        .turn = progress->turn,
        .steps = progress->steps,
        .coins = progress->coins,
        .mode = progress->mode,
        .ending = progress->ending,
        .has_key = progress->has_key,
        .slipped = progress->slipped,
        .agent.position = in_view ? agent->position : (tm_cell){0},
        .agent.turn = agent->turn,
        .agent.steps = agent->steps,
        .agent.last_move = last_move_in_view ? agent->last_move : 0,
        .agent.in_view = in_view,
        .agent.last_move_in_view = last_move_in_view,
    };
}

static tm_rules visible_rules(const TreasureMaze *core, bool has_secret) {
    const tm_rules *rules = &core->rules;
    return (tm_rules){
        .rewards = rules->rewards,
        .seed = has_secret ? 0 : core->maze_seed,
        .max_turns = rules->max_turns,
        .sight = rules->sight,
        .difficulty = rules->difficulty,
        .on_pit = rules->on_pit,
        .slip = rules->slip,
        .min_reward = rules->min_reward,
        .has_min_reward = rules->has_min_reward,
    };
}

static void fill_view(struct view *view, struct play *play, struct game *game, bool shows_all) {
    const TreasureMaze *core = &game->core;
    bool fogged = !shows_all && game_is_fogged(play, game, &core->progress);
    struct game_terms terms = game_terms(play, game);
    terms.secrets = shows_all ? PLAY_OK : terms.secrets;
    enum play_result secret = terms.secrets == PLAY_OK && fogged ? PLAY_FOGGED : terms.secrets;
    *view = (struct view){
        .play = play,
        .game = game,
        .shown = game->episode,
        .id = game->id,
        .watch_id = game->watch_id,
        .contest_id = terms.group_id,
        .contest_maze = terms.slot,
        .contest_attempt = terms.round,
        .size = {core->maze.grid.rows, core->maze.grid.cols, NULL},
        .start = core->episode_start,
        .target = core->maze.target,
        .episode = core->episode,
        .began_at = game->episode->began_at,
        .progress = visible_progress(&core->progress, fogged),
        .rules = visible_rules(core, secret != PLAY_OK),
        .valid_actions = tm_game_valid_actions(core),
        .has_tiles = tm_view_has_tiles(core, fogged),
        .fogged = fogged,
        .secret = secret,
    };
}

void view_as_player(struct view *view, struct play *play, struct game *game) {
    fill_view(view, play, game, false);
}

enum play_result view_as_watcher(struct view *view, struct play *play, struct game *game) {
    enum play_result refusal = game_terms(play, game).secrets;
    if (refusal != PLAY_OK) {
        return refusal;
    }
    view_as_player(view, play, game);
    view->id = NULL;
    return PLAY_OK;
}

enum play_result view_with_key(struct view *view, struct play *play, struct game *game,
                               const char *key) {
    if (!key || !game->owner || !game->owner->type->shows_all_to(game, key)) {
        return view_as_watcher(view, play, game);
    }
    fill_view(view, play, game, true);
    view->id = NULL;
    return PLAY_OK;
}

struct outline game_outline(const struct game *game) {
    const tm_grid *grid = &game->core.maze.grid;
    return (struct outline){{grid->rows, grid->cols, NULL}, game->core.rules.sight};
}

void view_cells(const struct view *view, enum view_layer layer, size_t first, size_t count,
                uint8_t *cells) {
    if (view->shown != view->game->episode) {
        const uint8_t *tiles = view->shown->world->maze.grid.cells + first;
        for (size_t i = 0; i < count; i++) {
            cells[i] = tm_tile_blocks(tiles[i], false) ? TM_WALL : TM_OPEN;
        }
        return;
    }
    tm_view_walls(&view->game->core, layer == VIEW_OBSERVATION || view->fogged, first, count,
                  cells);
}

void view_tiles(const struct view *view, size_t first, size_t count, uint8_t *tiles) {
    tm_view_tiles(&view->game->core, view->fogged, first, count, tiles);
}

tm_grid view_observation_size(const struct view *view, tm_view_kind kind) {
    return game_observation_size(view->game, kind);
}

void view_observe(const struct view *view, tm_view_kind kind, uint8_t *tiles) {
    tm_view_observe(&view->game->core, kind, tiles);
}

tm_grid game_observation_size(const struct game *game, tm_view_kind kind) {
    bool has_none = kind == TM_VIEW_WINDOW && game->core.rules.sight == TM_NO_FOG;
    return has_none ? (tm_grid){0} : tm_view_size(&game->core, kind);
}

void game_report_packed(const struct game *game, bool was_reset, const tm_batch_arrays *arrays,
                        size_t index) {
    tm_batch_report(&game->core, was_reset, arrays, index);
}

static void read_present_row(const struct sighting *seen, int32_t row, uint8_t *tiles) {
    const TreasureMaze *core = seen->source;
    tm_cell first = {seen->area.first.row + row, seen->area.first.col};
    tm_view_tiles(core, false, tm_grid_index(&core->maze.grid, first), (size_t)seen->area.cols,
                  tiles);
}

struct sighting view_surroundings(const struct view *view) {
    if (view->rules.sight == TM_NO_FOG) {
        return (struct sighting){0};
    }
    return (struct sighting){tm_fog_window(&view->size, view->progress.player, view->rules.sight),
                             view->has_tiles, read_present_row, &view->game->core};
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
    for (tm_move move = 0; left > 0 && history_next(game->episode, &cursor, &move);) {
        if (!tm_move_is_agents(move)) {
            cell = tm_move_destination(move, cell, view->start);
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
    for (tm_move move = 0; steps_left > 0 && history_next(game->episode, &cursor, &move);) {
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
static bool measure(const struct view *view, const tm_cell *cells, const bool *have_key,
                    int32_t *moves, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!tm_game_find_distance(&view->game->core, cells[i], have_key[i], &moves[i])) {
            return false;
        }
    }
    update_memory_charge(view->play, view->game);
    return true;
}

bool view_shortest_route(const struct view *view, int32_t *moves) {
    struct game *game = view->game;
    if (view->fogged || (game->shortest_route == ROUTE_UNMEASURED &&
                         !measure(view, &view->start, &(bool){false}, &game->shortest_route, 1))) {
        return false;
    }
    *moves = game->shortest_route;
    return true;
}

// Move by move these spell out the solution, so they are as secret as it is.
bool view_distances(const struct view *view, int32_t *player, int32_t *agent) {
    const tm_cell cells[] = {view->progress.player, view->progress.agent.position};
    const bool have_key[] = {view->progress.has_key, view->game->core.agent_has_key};
    int32_t moves[COUNT_OF(cells)];
    if (view->secret || !measure(view, cells, have_key, moves, COUNT_OF(cells))) {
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

size_t view_chests(const struct view *view, const int32_t **rewards) {
    const TreasureMaze *core = &view->game->core;
    if (view->fogged || !view->has_tiles) {
        return 0;
    }
    *rewards = core->rules.chest_rewards;
    return tm_grid_count(&view->shown->world->maze.grid, TM_CHEST, tm_grid_size(&view->size));
}

enum play_result view_turn_to_replay(struct view *view, int64_t episode) {
    struct episode *kept = view->game->kept;
    if (episode == ANYWHERE) {
        episode = kept && view->shown->length == 0 && !view->secret ? kept->number : view->episode;
    }
    if (episode == view->episode) {
        return view->secret;
    }
    if (!kept || episode != kept->number) {
        return PLAY_NO_SUCH_EPISODE;
    }
    enum play_result result =
        game_fill_world(view->play, view->game, kept->world, QUICK_CELLS_ALONE);
    if (result != PLAY_OK) {
        return result;
    }
    // The fog lifted when it ended, so it has no secret left.
    const tm_maze *maze = &kept->world->maze;
    *view = (struct view){
        .play = view->play,
        .game = view->game,
        .shown = kept,
        .watch_id = view->watch_id,
        .size = view->size,
        .start = kept->start,
        .target = maze->target,
        .episode = kept->number,
        .began_at = kept->began_at,
        .rules = view->rules,
        .has_tiles = tm_grid_has_tiles(&maze->grid),
    };
    view->rules.seed = kept->world->seed;
    return PLAY_OK;
}

const tm_grid *view_first_grid(const struct view *view) {
    return view->secret ? NULL : &view->shown->world->maze.grid;
}

const uint8_t *view_agent_policy(const struct view *view) {
    return view->secret ? NULL : view->game->core.agent_policy;
}

uint64_t view_episode_seed(const struct view *view) {
    return view->secret ? 0 : tm_game_seed_of_episode(&view->game->core, view->episode);
}
