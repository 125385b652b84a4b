// A game as a decision process: its model, a policy for it, and the judging of one.
#include "ops/drawing.h"
#include "ops/field_lists.h"
#include "ops/json_output.h"
#include "ops/learn_json.h"
#include "ops/learn_work.h"
#include "ops/parameter_fields.h"
#include "ops/subjects.h"

enum {
    MAX_MODEL_CELLS = 256 * 256,
    USUAL_FRAMES = 50,
    MAX_FRAMES = 200,
    MAX_FRAME_CELLS = 200000, // in all the frames together
};

static bool read_frames(const struct field_input *input, union field_value *value) {
    value->number = json_is_true(input->json) ? USUAL_FRAMES : 0;
    return json_is_boolean(input->json) || integer_type.read(input, value);
}

// Takes the `withKey` of a learned policy as it comes, as well as bare rows.
static bool read_with_key(const struct field_input *input, union field_value *value) {
    struct field_input rows = *input;
    const json_t *inner = json_object_get(input->json, "policy");
    rows.json = inner ? inner : input->json;
    return rows_type.read(&rows, value);
}

static const struct field_type frames_type = {.read = read_frames, .pair_form = PAIR_SCALAR};
static const struct field_type with_key_type = {
    .read = read_with_key, .free = list_free, .pair_form = PAIR_LINES_OR_COMMAS};

static const struct field method_field = {"algorithm", CHOICE_FIELD(tm_method_names)};
static const struct field discount_field = {"discount", REAL_FIELD(0, 1)};
static const struct field episodes_field = {"episodes", INTEGER_FIELD(1, TM_MOST_ROUNDS)};
static const struct field alpha_field = {"alpha", REAL_FIELD(0, 1)};
static const struct field epsilon_field = {"epsilon", REAL_FIELD(0, 1)};
static const struct field learner_seed_field = {"seed", INTEGER_FIELD(0, TM_MAX_SEED)};
static const struct field starts_field = {"start", CHOICE_FIELD(random_word)};
static const struct field playing_fields = {
    .members =
        FIELDS(&episodes_field, &alpha_field, &epsilon_field, &learner_seed_field, &starts_field)};
static const struct field frames_field = {"frames", &frames_type, .most = MAX_FRAMES};
static const struct field action_values_field = {"actionValues", FLAG_FIELD};
static const struct field has_key_field = {"hasKey", FLAG_FIELD};
static const struct field policy_field = {"policy", .type = &rows_type};
static const struct field with_key_field = {"withKey", .type = &with_key_type};

static void expect_model(struct call *call) {
    const struct learn_work *work = learn_work_begin(call, MAX_MODEL_CELLS);
    if (work) {
        size_t outcomes = work->spec.rules.slip > 0 ? TM_MOST_TRANSITIONS : 1;
        call_reserve(call, work->most_states * TM_ACTION_COUNT * outcomes * OUTCOME_BYTES);
    }
}

static void show_model(struct call *call) {
    const struct learn_work *work = learn_work_model(call);
    if (work) {
        struct buffer *out = call_reply_json(call, REPLY_OK);
        open_object(out, NULL);
        put_model_members(out, &work->model);
        close_document(out);
    }
}

static tm_lesson lesson_of(const struct fields *fields) {
    tm_lesson lesson = tm_default_lesson(field_number(fields, &method_field, TM_VALUE_ITERATION));
    lesson.discount = field_real(fields, &discount_field, lesson.discount);
    lesson.episodes = (int32_t)field_number(fields, &episodes_field, lesson.episodes);
    lesson.alpha = field_real(fields, &alpha_field, lesson.alpha);
    lesson.epsilon = field_real(fields, &epsilon_field, lesson.epsilon);
    lesson.seed = (uint64_t)field_number(fields, &learner_seed_field, (int64_t)lesson.seed);
    lesson.random_starts = field_given(fields, &starts_field);
    return lesson;
}

static int32_t frames_wanted(const struct fields *fields, const struct learn_work *work) {
    int64_t asked = field_number(fields, &frames_field, 0);
    int64_t fitting = (int64_t)(MAX_FRAME_CELLS / work->grid_cells);
    return (int32_t)(asked < fitting ? asked : fitting);
}

// False after refusing a field that the method would ignore.
static bool check_method(struct call *call) {
    bool plays = tm_method_plays(lesson_of(&call->fields).method);
    for (const struct field *const *field = playing_fields.members; !plays && *field; field++) {
        if (field_given(&call->fields, *field)) {
            return call_fail(call, INVALID_FIELD, (*field)->name,
                             "%s is for algorithm=q-learning or algorithm=sarsa.", (*field)->name);
        }
    }
    return true;
}

static void expect_policy(struct call *call) {
    const struct learn_work *work =
        check_method(call) ? learn_work_begin(call, MAX_LEARNING_CELLS) : NULL;
    if (work && expect_drawing(call, tm_grid_size(&work->spec.maze.grid), true)) {
        bool all_actions = field_number(&call->fields, &action_values_field, false);
        size_t cell_bytes =
            POLICY_CELL_BYTES + (size_t)all_actions * TM_ACTION_COUNT * NUMBER_BYTES;
        size_t copies = 1 + (size_t)frames_wanted(&call->fields, work);
        call_reserve(call, copies * work->grid_cells * cell_bytes);
    }
}

// NULL if it finished.
static const char *warning_of(const tm_learner *learner) {
    if (learner->status == TM_VALUES_DIVERGE) {
        return "The values cannot converge: with a discount of 1, some play goes on gaining or "
               "losing for ever. Use a discount below 1.";
    }
    if (learner->status != TM_OUT_OF_WORK) {
        return NULL;
    }
    return tm_method_plays(learner->lesson.method)
               ? "The bound on work came before the last episode. Use fewer episodes, or a game "
                 "with a lower maxTurns."
               : "The bound on work came before the values converged. Use a lower discount.";
}

static bool begin_learner(struct call *call, struct learn_work *work) {
    tm_lesson lesson = lesson_of(&call->fields);
    tm_learner_free(&work->learner);
    return tm_learner_init(&work->learner, &work->model, &lesson);
}

// Learns again, now that the count of rounds is known, and looks in most often at the beginning,
// when most changes. The last frame is the result.
static void put_frames(struct buffer *out, struct call *call, struct policy_form form) {
    struct learn_work *work = call->work;
    tm_learner *learner = &work->learner;
    int64_t rounds = learner->rounds;
    int64_t count = frames_wanted(&call->fields, work);
    out->failed |= count > 0 && !begin_learner(call, work);
    form.brief = true;
    open_array(out, "frames");
    for (int64_t i = 1; i <= count && !out->failed && learner->status == TM_LEARNING; i++) {
        int32_t due = (int32_t)(rounds * i * i * i / (count * count * count));
        tm_learner_run(learner, due > learner->rounds ? due : learner->rounds + 1);
        tm_learner_conclude(learner);
        open_object(out, NULL);
        put_int(out, "round", learner->rounds);
        put_policy_members(out, &work->spec.maze, learner, form);
        close_object(out);
    }
    close_array(out);
}

static void reply_policy(struct call *call, const struct learn_work *work) {
    const tm_learner *learner = &work->learner;
    struct policy_form form = {field_number(&call->fields, &action_values_field, false), false};
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    put_word(out, "algorithm", tm_method_names[learner->lesson.method]);
    put_bool(out, "complete", learner->status == TM_LEARNED);
    put_word(out, "warning", warning_of(learner));
    put_bool(out, "exact", work->model.exact);
    put_policy_members(out, &work->spec.maze, learner, form);
    put_curve(out, learner);
    if (field_number(&call->fields, &frames_field, 0)) {
        put_frames(out, call, form);
    }
    close_document(out);
}

static void draw_policy(struct call *call, const struct learn_work *work) {
    const tm_maze *maze = &work->spec.maze;
    size_t cells = tm_grid_size(&maze->grid);
    bool has_key = work->model.has_key && field_number(&call->fields, &has_key_field, false);
    size_t first = tm_policy_index(&maze->grid, (tm_cell){0, 0}, has_key);
    double *values = malloc(cells * sizeof *values);
    struct scene scene;
    if (scene_of_maze(&scene, maze) && values) {
        for (size_t i = 0; i < cells; i++) {
            int32_t state = work->model.state_at[first + i];
            values[i] = state == TM_NO_STATE ? 0 : work->learner.values[state];
        }
        tm_learner_policy(&work->learner, work->policy);
        scene.policy = work->policy + first;
        scene.values = values;
        reply_drawing(call, &scene);
        if (warning_of(&work->learner) && !is_picture(format_of(&call->fields))) {
            buffer_printf(call->reply.body, "\n%s\n", warning_of(&work->learner));
        }
    } else {
        call_check(call, PLAY_SERVER_FULL);
    }
    scene_free(&scene);
    free(values);
}

static void find_policy(struct call *call) {
    struct learn_work *work = learn_work_model(call);
    if (!work || !call_check_memory(call, begin_learner(call, work))) {
        return;
    }
    tm_learner_run(&work->learner, TM_MOST_ROUNDS);
    tm_learner_conclude(&work->learner);
    (format_of(&call->fields) == FORMAT_JSON ? reply_policy : draw_policy)(call, work);
}

static void expect_evaluation(struct call *call) {
    if (!field_given(&call->fields, &policy_field)) {
        call_fail(call, INVALID_FIELD, "policy",
                  "policy is needed: a row of L, U, R and D for each row of the maze.");
        return;
    }
    const struct learn_work *work = learn_work_begin(call, MAX_LEARNING_CELLS);
    if (work) {
        call_reserve(call, work->grid_cells * NUMBER_BYTES);
    }
}

static bool read_policy(struct call *call, const struct learn_work *work) {
    const struct fields *fields = &call->fields;
    const tm_grid *grid = &work->spec.maze.grid;
    const struct field *second =
        field_given(fields, &with_key_field) ? &with_key_field : &policy_field;
    tm_fault fault;
    if (tm_policy_read(work->policy, grid, field_rows(fields, &policy_field), "policy", &fault) &&
        tm_policy_read(work->policy + tm_grid_size(grid), grid, field_rows(fields, second),
                       second->name, &fault)) {
        return true;
    }
    fields_fail_fault(fields, &fault, &call->problem);
    return call_refuse(call, &call->problem);
}

static void evaluate(struct call *call) {
    const struct learn_work *work = learn_work_model(call);
    tm_evaluation result;
    if (!work || !read_policy(call, work) ||
        !call_check_memory(call, tm_evaluate(&result, &work->model, work->policy))) {
        return;
    }
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    put_int(out, "freeCells", result.free_cells);
    put_int(out, "wins", result.wins);
    put_bool(out, "complete", result.converged);
    put_word(out, "warning",
             result.converged ? NULL
                              : "The bound on work came before the chances settled, so those "
                                "below 1 may be too low. The count of wins is exact.");
    put_chance_members(out, &work->model, result.win_chances);
    close_document(out);
    free(result.win_chances);
}

const struct operation learn_operations[] = {
    {"getModel", READS, .fields = FIELDS(&model_parameters), .find = find_game,
     .prepare = expect_model, .work = show_model},
    {"getPolicy", READS,
     .fields = FIELDS(&method_field, &discount_field, &playing_fields, &frames_field,
                      &action_values_field, &has_key_field, &drawing_fields, &model_parameters),
     .find = find_game, .prepare = expect_policy, .work = find_policy},
    {"evaluatePolicy", READS, INPUT_LARGE_FIELDS,
     FIELDS(&policy_field, &with_key_field, &slip_parameter), .find = find_game,
     .prepare = expect_evaluation, .work = evaluate},
    {0},
};
