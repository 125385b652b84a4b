#include "ops/game_options.h"

#include "games/ids.h"
#include "ops/field_lists.h"
#include "ops/maze_input.h"

static bool read_chest(const struct field_input *input, const json_t *json, size_t index,
                       void *item) {
    *(double *)item = json_number_value(json);
    return json_is_number(json) ||
           input_fail(input, "has a bad item at index %zu. Each must be a reward.", index);
}

static bool read_chests(const struct field_input *input, union field_value *value) {
    return list_read_array(input, &value->list, sizeof(double), read_chest);
}

static void describe_chests(struct buffer *out, const struct field *field) {
    (void)field;
    buffer_put(out, "\"type\":\"array\",\"items\":{\"type\":\"number\"},");
}

static const struct field_type chests_type = {read_chests, list_free, PAIR_LIST, describe_chests};

static const struct field tiles_field = {
    "tiles", &rows_type,
    .help = "A world, as rows of symbols: # wall, . open, S start, G treasure, ~ mud, O pit, "
            "$ coin, K key, D door, C lesser chest."};
static const struct field chests_field = {
    "chests", &chests_type,
    .help = "The lesser chests' rewards, in reading order. By default each is 0.5."};
static const struct field policy_field = {"agentPolicy", .type = &rows_type};
static const struct field key_policy_field = {"agentPolicyWithKey", .type = &rows_type};

const struct field maze_file_fields = {
    .members = FIELDS(&start_field, &target_field, &reading_fields, &chests_field, &policy_field,
                      &key_policy_field, &rule_parameters)};
const struct field new_game_fields = {
    .members = FIELDS(&recipe_parameters, &maze_field, &tiles_field, &maze_file_fields)};

static double parameter_value(const struct fields *fields, tm_parameter_id id) {
    return field_real(fields, parameter_field(id), tm_parameters[id].usual);
}

size_t text_bytes_given(const struct fields *fields) {
    return maze_field_cells(fields) + field_list(fields, &tiles_field).count +
           field_list(fields, &policy_field).count + field_list(fields, &key_policy_field).count;
}

static bool has_file(const struct call *call) {
    return call->operation->input == INPUT_FILE;
}

size_t call_cells_to_generate(const struct call *call) {
    const struct fields *fields = &call->fields;
    if (has_file(call) || field_given(fields, &maze_field) || field_given(fields, &tiles_field)) {
        return 0;
    }
    return (size_t)(parameter_value(fields, TM_PARAM_ROWS) *
                    parameter_value(fields, TM_PARAM_COLS));
}

size_t call_cells_expected(const struct call *call) {
    enum { NAMED_WORLD_CELLS = 64 };
    size_t sent = has_file(call) ? maze_file_cells(call->input) : text_bytes_given(&call->fields);
    size_t cells = call_cells_to_generate(call) + sent;
    return cells > 0 ? cells : NAMED_WORLD_CELLS;
}

// An agent whose moves are known would report, by its steps, on cells that the player has not seen.
static bool check_policy_keeps_secret(const tm_options *options, struct problem *problem) {
    bool is_given = options->world || options->maze || options->tiles.text;
    return !options->agent_policy.text || is_given || !tm_options_has(options, TM_PARAM_SIGHT) ||
           tm_options_has(options, TM_PARAM_SEED) ||
           problem_fail(problem, INVALID_FIELD, "agentPolicy",
                        "agentPolicy under fog needs a maze that you know, or the agent would "
                        "scout for you. Give seed, maze or tiles.");
}

static bool make_spec(const struct fields *fields, const tm_maze *maze, const char *world,
                      tm_spec *spec, struct problem *problem) {
    tm_options options = {
        .world = world,
        .tiles = field_rows(fields, &tiles_field),
        .maze = maze,
        .start = field_cell(fields, &start_field),
        .target = field_cell(fields, &target_field),
        .chests = field_list(fields, &chests_field).items,
        .chest_count = field_list(fields, &chests_field).count,
        .agent_policy = field_rows(fields, &policy_field),
        .agent_policy_with_key = field_rows(fields, &key_policy_field),
    };
    parameters_to_options(fields, &options);
    if (!check_policy_keeps_secret(&options, problem)) {
        return false;
    }
    if (!tm_options_has(&options, TM_PARAM_SEED)) {
        uint64_t seed = 0;
        if (!draw_seed(&seed)) {
            problem_of(problem, PLAY_SERVER_FULL);
            return false;
        }
        tm_options_set(&options, TM_PARAM_SEED, (double)seed);
    }
    tm_fault fault;
    return tm_spec_make(spec, &options, &fault) || fields_fail_fault(fields, &fault, problem);
}

bool read_spec(const struct fields *fields, const tm_maze *maze, tm_spec *spec,
               struct problem *problem) {
    const union field_value *given = field_value(fields, &maze_field);
    if (!maze && !given && !check_no_reading_fields(fields, problem)) {
        return false;
    }
    if (!given || !given->maze.text) {
        return make_spec(fields, maze, given ? tm_world_names[given->maze.world] : NULL, spec,
                         problem);
    }
    tm_maze sent;
    if (!maze_read_field(&sent, fields, problem)) {
        return false;
    }
    bool sound = make_spec(fields, &sent, NULL, spec, problem);
    tm_grid_free(&sent.grid);
    return sound;
}

bool read_maze_file(struct call *call) {
    struct maze_work *work = call->work;
    work->reading = malloc(sizeof *work->reading);
    if (!work->reading) {
        return call_check(call, PLAY_SERVER_FULL);
    }
    if (!maze_read_file(work->reading, call->input, &call->fields, &call->problem)) {
        return call_refuse(call, &call->problem);
    }
    work->spec.maze = work->reading->maze;
    work->reading->maze.grid.cells = NULL;
    return true;
}

bool read_call_spec(struct call *call) {
    struct maze_work *work = call->work;
    if (has_file(call) && !read_maze_file(call)) {
        return false;
    }
    tm_maze file = work->spec.maze;
    work->spec.maze = (tm_maze){0};
    bool sound =
        read_spec(&call->fields, work->reading ? &file : NULL, &work->spec, &call->problem);
    tm_grid_free(&file.grid);
    return sound || call_refuse(call, &call->problem);
}
