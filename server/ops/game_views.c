#include "ops/game_views.h"

#include <sys/param.h>
#include <treasure_maze/agent.h>

enum {
    GRID_BYTES_PER_CELL = sizeof "-1",
    LISTED_CELL_BYTES = sizeof "[2047,2047]",
    RESULT_BYTES = 320,
};

const struct field seen_field = {"seen", FLAG_FIELD};
const struct field distance_field = {"distance", FLAG_FIELD};
const struct field view_field = {"view", CHOICE_FIELD(tm_view_names)};

size_t snapshot_size(const struct view *view) {
    size_t cells = tm_grid_size(&view->size);
    size_t steps = (size_t)view->progress.steps + (size_t)view->progress.agent.steps;
    return cells * (2 * GRID_BYTES_PER_CELL + view->has_tiles) +
           MIN(steps, cells) * LISTED_CELL_BYTES;
}

size_t result_size(struct outline outline, struct extras extras) {
    size_t cells = tm_grid_size(&outline.size);
    size_t side = 2 * (size_t)outline.sight + 1;
    // A cell that is seen may come as a tile's symbol too.
    return RESULT_BYTES + (extras.observation ? cells * GRID_BYTES_PER_CELL : 0) +
           (extras.seen ? MIN(side * side, cells) * (GRID_BYTES_PER_CELL + 1) : 0);
}

size_t observation_cells(tm_view_kind kind, const tm_grid *size, int32_t sight) {
    size_t side = sight == TM_NO_FOG ? 0 : 2 * (size_t)sight + 1;
    return kind == TM_VIEW_WINDOW ? side * side : tm_grid_size(size);
}

void put_distance(struct buffer *out, const struct view *view) {
    int32_t player = 0;
    int32_t agent = 0;
    if (!view_distances(view, &player, &agent)) {
        put_null(out, "distance");
        return;
    }
    open_object(out, "distance");
    put_int_if(out, "player", player != TM_NO_ROUTE, player);
    put_int_if(out, "agent", agent != TM_NO_ROUTE, agent);
    close_object(out);
}

void put_status_members(struct buffer *out, const tm_progress *progress) {
    put_word(out, "status", tm_status_names[tm_ending_status(progress->ending)]);
    put_word(out, "reason", tm_ending_names[progress->ending]);
}

void put_tally_members(struct buffer *out, const tm_progress *progress) {
    put_reward(out, "totalReward", progress->total_reward);
    put_int(out, "turn", progress->turn);
    put_int(out, "steps", progress->steps);
}

void put_progress_members(struct buffer *out, const tm_progress *progress, int64_t episode) {
    put_status_members(out, progress);
    put_bool(out, "terminated", tm_ending_terminated(progress->ending));
    put_bool(out, "truncated", tm_ending_truncated(progress->ending));
    open_object(out, "state");
    put_int(out, "row", progress->player.row);
    put_int(out, "col", progress->player.col);
    put_word(out, "mode", tm_mode_names[progress->mode]);
    close_object(out);
    put_tally_members(out, progress);
    put_int(out, "episode", episode);
    put_bool(out, "hasKey", progress->has_key);
    put_int(out, "coins", progress->coins);
    put_bool(out, "slipped", progress->slipped);
}

// What a result and a snapshot both end with.
static void put_play_members(struct buffer *out, const struct view *view, struct extras extras) {
    put_progress_members(out, &view->progress, view->episode);
    open_array(out, "validActions");
    for (int action = 0; action < TM_ACTION_COUNT; action++) {
        if (view->valid_actions >> action & 1) {
            put_int(out, NULL, action);
        }
    }
    close_array(out);
    if (extras.distance) {
        put_distance(out, view);
    }
    if (extras.seen) {
        struct sighting seen = view_surroundings(view);
        put_sighting(out, &seen);
    }
    if (extras.has_view) {
        put_learners_view(out, "view", view, extras.view);
    }
    if (extras.observation) {
        put_observation(out, "envState", view);
    }
}

void put_result_members(struct buffer *out, const struct view *view, tm_reward reward,
                        struct extras extras) {
    put_reward(out, "reward", reward);
    put_play_members(out, view, extras);
}

static void put_chests(struct buffer *out, const struct view *view) {
    const int32_t *rewards = NULL;
    size_t count = view_chests(view, &rewards);
    if (count > 0) {
        open_array(out, "chests");
        for (size_t i = 0; i < count; i++) {
            put_reward(out, NULL, rewards[i]);
        }
        close_array(out);
    }
}

void put_rules_members(struct buffer *out, const struct view *view) {
    const tm_rules *rules = &view->rules;
    open_object(out, "rewards");
    put_reward(out, "treasure", rules->rewards.treasure);
    put_reward(out, "wall", rules->rewards.wall);
    put_reward(out, "revisit", rules->rewards.revisit);
    put_reward(out, "step", rules->rewards.step);
    if (view->has_tiles) {
        put_reward(out, "mud", rules->rewards.mud);
        put_reward(out, "pit", rules->rewards.pit);
        put_reward(out, "coin", rules->rewards.coin);
    }
    close_object(out);
    put_int(out, "maxTurns", rules->max_turns);
    put_int_if(out, "sight", rules->sight != TM_NO_FOG, rules->sight);
    if (view->has_tiles) {
        put_word(out, "onPit", tm_pit_rule_names[rules->on_pit]);
        put_chests(out, view);
    }
}

static const char *last_move_of(const tm_agent_progress *agent, bool gave_up) {
    if (gave_up) {
        return agent->in_view ? tm_agent_describe(tm_move_of(TM_AGENT_BLOCKED, TM_LEFT)) : NULL;
    }
    if (agent->turn == 0) {
        return "waiting";
    }
    return agent->last_move_in_view ? tm_agent_describe(agent->last_move) : NULL;
}

void put_agent_members(struct buffer *out, const tm_agent_progress *agent, tm_difficulty difficulty,
                       bool gave_up) {
    const tm_agent_profile *profile = tm_agent_profile_of(difficulty);
    put_cell_if(out, "position", agent->in_view, agent->position);
    put_int(out, "turn", agent->turn);
    put_int(out, "steps", agent->steps);
    put_word(out, "lastMove", last_move_of(agent, gave_up));
    put_word(out, "difficulty", tm_difficulty_names[difficulty]);
    put_int(out, "startDelay", profile->start_delay_ms);
    put_int(out, "moveDelay", profile->move_delay_ms);
}

static void put_listed_cell(void *out, tm_cell cell) {
    put_cell(out, NULL, cell);
}

// A game has one or the other.
static void put_agent_and_contest(struct buffer *out, const struct view *view) {
    if (view->contest_id) {
        put_null(out, "agent");
        open_object(out, "contest");
        put_uuid(out, "id", view->contest_id);
        put_int(out, "maze", view->contest_maze);
        put_int(out, "attempt", view->contest_attempt);
        close_object(out);
        return;
    }
    open_object(out, "agent");
    put_agent_members(out, &view->progress.agent, view->rules.difficulty, false);
    open_array(out, "trail");
    view_trail(view, put_listed_cell, out);
    close_array(out);
    close_object(out);
    put_null(out, "contest");
}

static void put_route_members(struct buffer *out, const struct view *view) {
    int32_t moves = TM_NO_ROUTE;
    bool known = view_shortest_route(view, &moves);
    if (known) {
        put_bool(out, "solvable", moves != TM_NO_ROUTE);
    } else {
        put_null(out, "solvable");
    }
    put_int_if(out, "shortestRoute", known && moves != TM_NO_ROUTE, moves);
}

void put_snapshot_members(struct buffer *out, const struct view *view, struct extras extras) {
    if (view->id) {
        put_uuid(out, "id", view->id);
    }
    put_uuid(out, "watchId", view->watch_id);
    put_int_if(out, "seed", !view->secret, (int64_t)view->rules.seed);
    put_int(out, "rows", view->size.rows);
    put_int(out, "cols", view->size.cols);
    put_cell(out, "start", view->start);
    put_cell(out, "target", view->target);
    put_cell(out, "player", view->progress.player);
    put_route_members(out, view);
    put_rules_members(out, view);
    put_real(out, "slip", view->rules.slip);
    put_floor(out, "minReward", view->rules.min_reward);
    put_agent_and_contest(out, view);
    open_array(out, "visited");
    view_visited(view, put_listed_cell, out);
    close_array(out);
    put_map(out, view);
    put_tiles(out, view);
    put_play_members(out, view, extras);
}
