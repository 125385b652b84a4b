#include "ops/game_options.h"

#include "ops/field_types.h"
#include "ops/maze_input.h"

#include <treasure_maze/agent.h>

enum { DEFAULT_SIDE = 8 };

// How many a maze allows is checked once its size is known.
static bool read_max_turns(const struct field_input *input, union field_value *value) {
    return json_whole_number(input->json, 1, INT32_MAX, &value->number) ||
           input_fail(input, "must be a whole number from 1 to a million, or to 16 for each cell "
                             "if that is more.");
}

static const struct field_type max_turns_type = {.read = read_max_turns, .pair_form = PAIR_SCALAR};

static const struct field rows_field = {"rows", INTEGER_FIELD(TM_MIN_SIDE, TM_MAX_SIDE)};
static const struct field cols_field = {"cols", INTEGER_FIELD(TM_MIN_SIDE, TM_MAX_SIDE)};
static const struct field density_field = {"density", .type = &share_type};
static const struct field generator_field = {"generator", CHOICE_FIELD(tm_generator_names)};
static const struct field loops_field = {"loops", .type = &share_type};
const struct field seed_field = {"seed", INTEGER_FIELD(0, MAX_SEED)};
static const struct field difficulty_field = {"difficulty", CHOICE_FIELD(tm_difficulty_names)};
static const struct field max_turns_field = {"maxTurns", .type = &max_turns_type};
static const struct field sight_field = {"sight", INTEGER_FIELD(1, TM_MAX_SIDE)};
static const struct field treasure_reward_field = {"rewards.treasure", .type = &reward_type};
static const struct field wall_reward_field = {"rewards.wall", .type = &reward_type};
static const struct field revisit_reward_field = {"rewards.revisit", .type = &reward_type};
static const struct field step_reward_field = {"rewards.step", .type = &reward_type};

static const struct field generator_fields = {
    .members = FIELDS(&rows_field, &cols_field, &density_field, &generator_field, &loops_field)};
const struct field rule_fields = {
    .members = FIELDS(&wall_field, &seed_field, &start_field, &target_field, &difficulty_field,
                      &max_turns_field, &sight_field, &treasure_reward_field, &wall_reward_field,
                      &revisit_reward_field, &step_reward_field)};
const struct field new_game_fields = {.members =
                                          FIELDS(&generator_fields, &maze_field, &rule_fields)};

static tm_grid size_to_generate(const struct fields *fields) {
    return (tm_grid){(int32_t)field_number(fields, &rows_field, DEFAULT_SIDE),
                     (int32_t)field_number(fields, &cols_field, DEFAULT_SIDE), NULL};
}

static bool is_generated(const struct call *call) {
    return call->operation->input != INPUT_FILE && !field_given(&call->fields, &maze_field);
}

size_t cells_to_generate(const struct call *call) {
    tm_grid size = size_to_generate(&call->fields);
    return is_generated(call) ? tm_grid_size(&size) : 0;
}

size_t maze_bytes_sent(const struct call *call) {
    if (call->operation->input == INPUT_FILE) {
        return call->input->length;
    }
    return is_generated(call) ? 0 : field_value(&call->fields, &maze_field)->maze.length;
}

static bool read_recipe(struct blueprint *blueprint, const struct fields *fields,
                        struct problem *problem) {
    tm_difficulty difficulty = (tm_difficulty)field_number(fields, &difficulty_field, TM_MEDIUM);
    int32_t usual_density = tm_agent_profile_of(difficulty)->density;
    blueprint->recipe = (tm_recipe){
        .generator = (tm_generator)field_number(fields, &generator_field, TM_CLASSIC),
        .density = (int32_t)field_number(fields, &density_field, usual_density),
        .loops = (int32_t)field_number(fields, &loops_field, 0),
    };
    if (field_given(fields, &density_field) && blueprint->recipe.generator != TM_CLASSIC) {
        return field_fail(fields, &density_field, problem,
                          "is only for the classic generator. Use loops to open this one up.");
    }
    if (field_given(fields, &wall_field)) {
        return field_fail(fields, &wall_field, problem,
                          "says which digit is the wall in a maze that you send. Leave it out; "
                          "the reward for a wall is rewards.wall.");
    }
    tm_grid size = size_to_generate(fields);
    blueprint->maze = (tm_maze){size, {0, 0}, {size.rows - 1, size.cols - 1}};
    return maze_place_ends(&blueprint->maze, fields, problem);
}

static bool read_given_maze(tm_maze *maze, const struct fields *fields, struct problem *problem) {
    for (const struct field *const *field = generator_fields.members; *field; field++) {
        if (field_given(fields, *field)) {
            return field_fail(fields, *field, problem,
                              "is for a generated maze, and cannot go with maze. Leave one out.");
        }
    }
    return maze_read_field(maze, fields, problem);
}

static bool read_rules(struct blueprint *blueprint, const struct fields *fields,
                       struct problem *problem) {
    const tm_grid *grid = &blueprint->maze.grid;
    tm_rules usual = tm_default_rules(grid);
    blueprint->rules = (tm_rules){
        .rewards.treasure = field_number(fields, &treasure_reward_field, usual.rewards.treasure),
        .rewards.wall = field_number(fields, &wall_reward_field, usual.rewards.wall),
        .rewards.revisit = field_number(fields, &revisit_reward_field, usual.rewards.revisit),
        .rewards.step = field_number(fields, &step_reward_field, usual.rewards.step),
        .seed = (uint64_t)field_number(fields, &seed_field, 0),
        .max_turns = (int32_t)field_number(fields, &max_turns_field, usual.max_turns),
        .sight = (int32_t)field_number(fields, &sight_field, usual.sight),
        .difficulty = (tm_difficulty)field_number(fields, &difficulty_field, usual.difficulty),
    };
    if (blueprint->rules.max_turns > tm_turn_limit(grid)) {
        return field_fail(fields, &max_turns_field, problem,
                          "must be from 1 to %d on a maze of this size.", (int)tm_turn_limit(grid));
    }
    if (!field_given(fields, &seed_field) && !draw_seed(&blueprint->rules.seed)) {
        problem_of(problem, PLAY_SERVER_FULL);
        return false;
    }
    return true;
}

bool read_maze_file(struct call *call) {
    struct maze_work *work = call->work;
    struct problem problem;
    work->was_read = maze_read_file(&work->reading, call->input, &call->fields, &problem);
    if (!work->was_read) {
        return call_refuse(call, &problem);
    }
    work->blueprint.maze = work->reading.maze;
    work->reading.maze.grid.cells = NULL;
    return true;
}

bool read_blueprint(struct call *call) {
    struct maze_work *work = call->work;
    struct blueprint *blueprint = &work->blueprint;
    const struct fields *fields = &call->fields;
    struct problem problem;
    if (call->operation->input == INPUT_FILE) {
        if (!read_maze_file(call)) {
            return false;
        }
    } else if (is_generated(call) ? !read_recipe(blueprint, fields, &problem)
                                  : !read_given_maze(&blueprint->maze, fields, &problem)) {
        return call_refuse(call, &problem);
    }
    return read_rules(blueprint, fields, &problem) || call_refuse(call, &problem);
}
