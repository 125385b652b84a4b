#include "api/game_options.h"

#include "api/maze_input.h"

#include <treasure_maze/agent.h>

enum { DEFAULT_SIDE = 8 };

static tm_grid size_to_generate(const struct fields *fields) {
    return (tm_grid){(int32_t)field_number(fields, FIELD_ROWS, DEFAULT_SIDE),
                     (int32_t)field_number(fields, FIELD_COLS, DEFAULT_SIDE), NULL};
}

static bool is_generated(const struct call *call) {
    return call->route->body != BODY_MAZE_FILE && !field_given(&call->fields, FIELD_MAZE);
}

size_t cells_to_generate(const struct call *call) {
    tm_grid size = size_to_generate(&call->fields);
    return is_generated(call) ? tm_grid_size(&size) : 0;
}

size_t maze_bytes_sent(const struct call *call) {
    if (call->route->body == BODY_MAZE_FILE) {
        return call->request->body.length;
    }
    return is_generated(call) ? 0 : call->fields.values[FIELD_MAZE].maze.length;
}

static bool read_recipe(struct blueprint *blueprint, const struct fields *fields,
                        struct problem *problem) {
    tm_difficulty difficulty = (tm_difficulty)field_number(fields, FIELD_DIFFICULTY, TM_MEDIUM);
    int32_t usual_density = tm_agent_profile_of(difficulty)->density;
    blueprint->recipe = (tm_recipe){
        .generator = (tm_generator)field_number(fields, FIELD_GENERATOR, TM_CLASSIC),
        .density = (int32_t)field_number(fields, FIELD_DENSITY, usual_density),
        .loops = (int32_t)field_number(fields, FIELD_LOOPS, 0),
    };
    if (field_given(fields, FIELD_DENSITY) && blueprint->recipe.generator != TM_CLASSIC) {
        return field_fail(fields, FIELD_DENSITY, problem,
                          "is only for the classic generator. Use loops to open this one up.");
    }
    if (field_given(fields, FIELD_WALL)) {
        return field_fail(fields, FIELD_WALL, problem,
                          "says which digit is the wall in a maze that you send. Leave it out; "
                          "the reward for a wall is rewards.wall.");
    }
    tm_grid size = size_to_generate(fields);
    blueprint->maze = (tm_maze){size, {0, 0}, {size.rows - 1, size.cols - 1}};
    return maze_place_ends(&blueprint->maze, fields, problem);
}

static bool read_given_maze(tm_maze *maze, const struct fields *fields, struct problem *problem) {
    field_set clashing = fields->present & GENERATOR_FIELDS;
    if (clashing) {
        return field_fail(fields, (enum field)__builtin_ctzll(clashing), problem,
                          "is for a generated maze, and cannot go with maze. Leave one out.");
    }
    return maze_read_field(maze, fields, problem);
}

static bool read_rules(struct blueprint *blueprint, const struct fields *fields,
                       struct problem *problem) {
    const tm_grid *grid = &blueprint->maze.grid;
    tm_rules usual = tm_default_rules(grid);
    blueprint->rules = (tm_rules){
        .rewards.treasure = field_number(fields, FIELD_TREASURE_REWARD, usual.rewards.treasure),
        .rewards.wall = field_number(fields, FIELD_WALL_REWARD, usual.rewards.wall),
        .rewards.revisit = field_number(fields, FIELD_REVISIT_REWARD, usual.rewards.revisit),
        .rewards.step = field_number(fields, FIELD_STEP_REWARD, usual.rewards.step),
        .seed = (uint64_t)field_number(fields, FIELD_SEED, 0),
        .max_turns = (int32_t)field_number(fields, FIELD_MAX_TURNS, usual.max_turns),
        .sight = (int32_t)field_number(fields, FIELD_SIGHT, usual.sight),
        .difficulty = (tm_difficulty)field_number(fields, FIELD_DIFFICULTY, usual.difficulty),
    };
    if (blueprint->rules.max_turns > tm_turn_limit(grid)) {
        return field_fail(fields, FIELD_MAX_TURNS, problem,
                          "must be from 1 to %d on a maze of this size.", (int)tm_turn_limit(grid));
    }
    if (!field_given(fields, FIELD_SEED) && !draw_seed(&blueprint->rules.seed)) {
        problem_of(problem, PLAY_SERVER_FULL);
        return false;
    }
    return true;
}

bool read_maze_file(struct call *call) {
    struct maze_work *work = call->work;
    struct problem problem;
    work->was_read = maze_read_file(&work->reading, &call->request->body, &call->fields, &problem);
    if (!work->was_read) {
        return call_refuse(call, &problem);
    }
    work->blueprint.maze = work->reading.maze;
    work->reading.maze.grid.cells = NULL;
    return true;
}

bool read_blueprint(struct call *call) {
    struct blueprint *blueprint = &call->work->blueprint;
    const struct fields *fields = &call->fields;
    struct problem problem;
    if (call->route->body == BODY_MAZE_FILE) {
        if (!read_maze_file(call)) {
            return false;
        }
    } else if (is_generated(call) ? !read_recipe(blueprint, fields, &problem)
                                  : !read_given_maze(&blueprint->maze, fields, &problem)) {
        return call_refuse(call, &problem);
    }
    return read_rules(blueprint, fields, &problem) || call_refuse(call, &problem);
}
