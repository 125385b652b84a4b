#include <treasure_maze/options.h>

#include <string.h>
#include <treasure_maze/agent.h>
#include <treasure_maze/policy.h>

#include "fault.h"
#include "spec/named.h"

static const char *what_is_there(const tm_maze *maze, tm_cell cell) {
    if (!tm_grid_contains(&maze->grid, cell)) {
        return "is outside the maze";
    }
    return tm_grid_tile(&maze->grid, cell) == TM_WALL ? "is a wall" : "holds a tile";
}

// Puts the ends where `start` and `target` say, unless they are NULL, and checks them.
static bool place_ends(tm_maze *maze, const tm_cell *start, const tm_cell *target,
                       tm_fault *fault) {
    maze->start = start ? *start : maze->start;
    maze->target = target ? *target : maze->target;
    tm_ends_fault wrong = tm_maze_check_ends(maze);
    if (wrong == TM_ENDS_FINE) {
        return true;
    }
    bool coincide = wrong == TM_ENDS_COINCIDE;
    bool is_start = wrong == TM_START_OUTSIDE || wrong == TM_START_ON_WALL || (coincide && !target);
    tm_cell cell = is_start ? maze->start : maze->target;
    // If the caller did not choose this end, it is the maze that is at fault.
    bool chosen = (is_start ? start : target) != NULL;
    tm_fault_set(fault, chosen ? TM_BAD_FIELD : TM_BAD_MAZE, is_start ? "start" : "target",
                 "is [%d, %d], which %s. Give start and target as two different open cells of this "
                 "%d by %d maze.",
                 (int)cell.row, (int)cell.col,
                 coincide ? "is both the start and the target" : what_is_there(maze, cell),
                 (int)maze->grid.rows, (int)maze->grid.cols);
    return false;
}

static bool check_values(const tm_options *options, bool generated, tm_fault *fault) {
    for (tm_parameter_id id = 0; id < TM_PARAM_COUNT; id++) {
        const tm_parameter *parameter = &tm_parameters[id];
        if (!tm_options_has(options, id)) {
            continue;
        }
        if (!tm_parameter_check(parameter, options->values[id], fault)) {
            return false;
        }
        if (parameter->generated_only && !generated) {
            return tm_bad_field(fault, parameter->name,
                                "is for a generated maze, and cannot go with %s. Leave one out.",
                                options->tiles.text ? "tiles" : "maze");
        }
    }
    if (options->tiles.text && (options->world || options->maze)) {
        return tm_bad_field(fault, "tiles", "cannot go with maze. Leave one out.");
    }
    return true;
}

static void put_values(tm_spec *spec, const tm_options *options) {
    for (tm_parameter_id id = 0; id < TM_PARAM_COUNT; id++) {
        if (tm_options_has(options, id)) {
            tm_parameter_put(&tm_parameters[id], spec, options->values[id]);
        }
    }
}

static tm_grid size_to_generate(const tm_options *options) {
    int32_t sides[2];
    for (tm_parameter_id id = TM_PARAM_ROWS; id <= TM_PARAM_COLS; id++) {
        sides[id - TM_PARAM_ROWS] =
            (int32_t)(tm_options_has(options, id) ? options->values[id] : tm_parameters[id].usual);
    }
    return (tm_grid){sides[0], sides[1], NULL};
}

static bool read_tiles(tm_maze *maze, const tm_options *options, tm_fault *fault) {
    if (!tm_maze_from_tiles(maze, options->tiles, fault)) {
        return false;
    }
    if (maze->start.row < 0 && !options->start) {
        return tm_bad_field(fault, "tiles", "has no S. Mark the start with one, or give start.");
    }
    if (maze->target.row < 0 && !options->target) {
        return tm_bad_field(fault, "tiles",
                            "has no G. Mark the treasure with one, or give target.");
    }
    return true;
}

static bool take_maze(tm_maze *maze, const tm_options *options, tm_fault *fault) {
    if (options->tiles.text) {
        return read_tiles(maze, options, fault);
    }
    if (options->maze) {
        *maze = (tm_maze){.start = options->maze->start, .target = options->maze->target};
        return tm_grid_copy(&maze->grid, &options->maze->grid) || tm_out_of_memory(fault);
    }
    tm_grid size = size_to_generate(options);
    *maze = (tm_maze){size, {0, 0}, {size.rows - 1, size.cols - 1}};
    return true;
}

static bool finish_recipe(tm_spec *spec, const tm_options *options, tm_fault *fault) {
    tm_recipe *recipe = &spec->recipe;
    if (!tm_options_has(options, TM_PARAM_DENSITY)) {
        recipe->density = tm_agent_profile_of(spec->rules.difficulty)->density;
    } else if (recipe->generator != TM_CLASSIC) {
        return tm_bad_field(fault, "density",
                            "is only for the classic generator. Use loops to open this one up.");
    }
    if (recipe->random_ends && (options->start || options->target)) {
        return tm_bad_field(fault, options->start ? "start" : "target",
                            "cannot go with ends=random. Leave one out.");
    }
    if (spec->origin.levels > 0 && !spec->origin.new_maze) {
        return tm_bad_field(fault, "levels", "needs newMaze=true, since it limits the new mazes.");
    }
    spec->origin.tiled = recipe->mud > 0 || recipe->pits > 0 || recipe->coins > 0 || recipe->door;
    return true;
}

static bool finish_rules(tm_spec *spec, const tm_options *options, tm_fault *fault) {
    const tm_grid *grid = &spec->maze.grid;
    tm_rules *rules = &spec->rules;
    rules->has_min_reward = tm_options_has(options, TM_PARAM_MIN_REWARD);
    rules->min_reward = tm_rules_floor(rules, grid);
    rules->has_min_reward = true;
    return rules->max_turns <= tm_turn_limit(grid) ||
           tm_bad_field(fault, "maxTurns", "must be from 1 to %d on a maze of this size.",
                        (int)tm_turn_limit(grid));
}

static size_t count_tile(const tm_spec *spec, tm_tile tile) {
    const tm_grid *grid = &spec->maze.grid;
    return grid->cells && spec->origin.tiled ? tm_grid_count(grid, tile, tm_grid_size(grid)) : 0;
}

static bool check_tiles(const tm_spec *spec, const char *field, tm_fault *fault) {
    size_t keys = count_tile(spec, TM_KEY);
    size_t chests = count_tile(spec, TM_CHEST);
    if (keys > 1) {
        return tm_bad_field(fault, field, "has %zu keys. A world has one at most.", keys);
    }
    return chests <= TM_MAX_CHESTS ||
           tm_bad_field(fault, field, "has %zu lesser chests. A world has %d at most.", chests,
                        TM_MAX_CHESTS);
}

static bool price_chests(tm_spec *spec, const tm_options *options, tm_fault *fault) {
    size_t count = count_tile(spec, TM_CHEST);
    if (options->chest_count != count) {
        return tm_bad_field(fault, "chests",
                            "must have one reward for each lesser chest: %zu, not %zu.", count,
                            options->chest_count);
    }
    tm_parameter reward = tm_parameters[TM_PARAM_TREASURE_REWARD];
    reward.name = "chests";
    for (size_t i = 0; i < count; i++) {
        if (!tm_parameter_check(&reward, options->chests[i], fault)) {
            return false;
        }
        spec->rules.chest_rewards[i] = (int32_t)tm_reward_of(options->chests[i]);
    }
    return true;
}

static bool read_agent_policy(tm_spec *spec, const tm_options *options, tm_fault *fault) {
    const tm_grid *grid = &spec->maze.grid;
    tm_rows with_key = options->agent_policy_with_key;
    if (!options->agent_policy.text) {
        return !with_key.text || tm_bad_field(fault, "agentPolicyWithKey", "needs agentPolicy.");
    }
    spec->agent_policy = malloc(tm_policy_size(grid));
    if (!spec->agent_policy) {
        return tm_out_of_memory(fault);
    }
    return tm_policy_read(spec->agent_policy, grid, options->agent_policy, "agentPolicy", fault) &&
           tm_policy_read(spec->agent_policy + tm_grid_size(grid), grid,
                          with_key.text ? with_key : options->agent_policy, "agentPolicyWithKey",
                          fault);
}

static bool fill(tm_spec *spec, const tm_options *asked, tm_fault *fault) {
    tm_options options = *asked;
    bool generated = !asked->world && !asked->tiles.text && !asked->maze;
    if (!check_values(asked, generated, fault) ||
        (asked->world && !tm_expand_named_world(&options, fault)) ||
        !take_maze(&spec->maze, &options, fault)) {
        return false;
    }
    spec->rules.max_turns = tm_default_turns(&spec->maze.grid);
    spec->origin.generated = generated;
    spec->origin.tiled = !generated && (asked->tiles.text || tm_grid_has_tiles(&spec->maze.grid));
    put_values(spec, &options);
    return (!generated || finish_recipe(spec, &options, fault)) &&
           place_ends(&spec->maze, options.start, options.target, fault) &&
           finish_rules(spec, &options, fault) &&
           check_tiles(spec, asked->tiles.text ? "tiles" : "maze", fault) &&
           (!options.chests || price_chests(spec, &options, fault)) &&
           read_agent_policy(spec, &options, fault);
}

bool tm_spec_make(tm_spec *spec, const tm_options *options, tm_fault *fault) {
    *spec = tm_usual_spec();
    if (!fill(spec, options, fault)) {
        tm_spec_free(spec);
        return false;
    }
    return true;
}
