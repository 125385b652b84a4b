#include "ops/contest_course.h"

#include "base/macros.h"
#include "ops/field_lists.h"
#include "ops/field_reader.h"
#include "ops/game_options.h"

#include <stdlib.h>

enum {
    MAX_GIVEN_CELLS = 16 << 20,
    // About what a worker carves in a few seconds.
    MAX_TRIAL_CELLS = 64 << 20,
};

struct listed_game {
    char prefix[sizeof "games[99]."];
    struct fields fields;
};

static const struct field *const listed_game_fields[] = {&new_game_fields, NULL};

static void free_games(union field_value *value) {
    struct listed_game *games = value->list.items;
    for (size_t i = 0; i < value->list.count; i++) {
        fields_free(&games[i].fields);
    }
    free(games);
}

static bool read_games(const struct field_input *input, union field_value *value) {
    size_t count = json_array_size(input->json);
    if (count == 0 || count > MAX_MAZES) {
        return input_fail(input, "must be a list of 1 to %d objects, each with a game's fields.",
                          MAX_MAZES);
    }
    bool sound = list_begin(input, &value->list, count, sizeof(struct listed_game));
    for (size_t i = 0; sound && i < count; i++) {
        struct listed_game *game = (struct listed_game *)value->list.items + value->list.count++;
        const json_t *json = json_array_get(input->json, i);
        (void)snprintf(game->prefix, sizeof game->prefix, "games[%u].", (unsigned)i % MAX_MAZES);
        game->fields = (struct fields){.allowed = listed_game_fields, .prefix = game->prefix};
        sound = json_is_object(json)
                    ? fields_read_object(&game->fields, json, input->problem)
                    : input_fail(input, "has a bad item at index %zu. Each must be an object.", i);
    }
    if (!sound) {
        free_games(value);
    }
    return sound;
}

static const struct field_type games_type = {
    .read = read_games, .free = free_games, .pair_form = PAIR_JSON_OR_TEXT};

static const struct field mazes_field = {"mazes", INTEGER_FIELD(1, MAX_MAZES)};
static const struct field game_fields = {"game", .members = FIELDS(&new_game_fields)};
static const struct field games_field = {"games", .type = &games_type};

const struct field course_fields = {.members = FIELDS(&mazes_field, &game_fields, &games_field)};

static size_t spec_count(const struct fields *fields) {
    size_t listed = field_list(fields, &games_field).count;
    return listed > 0 ? listed : 1;
}

static const struct fields *fields_of_maze(const struct fields *fields, size_t maze) {
    const struct listed_game *games = field_list(fields, &games_field).items;
    return games ? &games[maze].fields : fields;
}

size_t course_work_size(const struct fields *fields) {
    size_t size = 0;
    for (size_t i = 0; i < spec_count(fields); i++) {
        const struct fields *game = fields_of_maze(fields, i);
        bool needs_trial = field_given(game, parameter_field(TM_PARAM_MIN_ROUTE)) ||
                           field_given(game, parameter_field(TM_PARAM_DOOR));
        size += text_bytes_given(game) + (needs_trial ? MAX_TRIAL_CELLS : 0);
    }
    return size;
}

static const struct field *new_game_field(const char *name) {
    return fields_find(&(struct fields){.allowed = listed_game_fields}, name);
}

static bool check_makes_sense(const struct fields *game, struct problem *problem) {
    static const char same_for_all[] = "is for resets, which a contest does not have. Leave it "
                                       "out; mazes and attempts say how many mazes there are.";
    static const char no_agent[] = "is for the agent, which a contest does not have. Leave it out.";
    static const char *const refusals[][2] = {
        {"seed", "would let entrants make the mazes themselves. Leave it out; to repeat an earlier "
                 "contest's mazes, send its secret."},
        {"newMaze", same_for_all},
        {"levels", same_for_all},
        {"agentPolicy", no_agent},
        {"agentPolicyWithKey", no_agent},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const struct field *field = new_game_field(refusals[i][0]);
        if (field_given(game, field)) {
            return field_fail(game, field, problem, "%s", refusals[i][1]);
        }
    }
    return true;
}

static bool is_given(void *fields, const struct field *field, const char *name) {
    (void)name;
    return field_given(fields, field);
}

static bool check_one_way(const struct fields *fields, struct problem *problem) {
    const struct fields others = {.allowed = FIELDS(&mazes_field, &game_fields)};
    const struct field *other =
        field_given(fields, &games_field) ? fields_search(&others, is_given, (void *)fields) : NULL;
    return !other || field_fail(fields, other, problem,
                                "cannot go with games, which gives each maze. Leave one out.");
}

static bool read_specs(const struct fields *fields, struct contest_request *request,
                       struct problem *problem) {
    struct course *course = &request->course;
    size_t cells = 0;
    for (size_t i = 0; i < spec_count(fields); i++) {
        const struct fields *game = fields_of_maze(fields, i);
        tm_spec *spec = &course->specs[i];
        if (!check_makes_sense(game, problem) || !read_spec(game, NULL, spec, problem)) {
            return false;
        }
        course->count++;
        spec->rules.seed = 0;
        cells += spec->maze.grid.cells ? tm_grid_size(&spec->maze.grid) : 0;
        if (cells > MAX_GIVEN_CELLS) {
            return problem_fail(problem, TOO_LARGE, "games",
                                "The mazes have more than %d cells in all. Send fewer.",
                                MAX_GIVEN_CELLS);
        }
        if (request->terms.attempts > 1 && is_given_and_fogged(spec)) {
            return problem_fail(problem, INVALID_FIELD, "attempts",
                                "A second attempt at a maze of your own would be on ground that "
                                "the first has explored. Use generated mazes, or one attempt.");
        }
    }
    return true;
}

bool read_call_course(struct call *call, struct contest_request *request) {
    const struct fields *fields = &call->fields;
    size_t count = spec_count(fields);
    request->terms.mazes = (int32_t)field_number(fields, &mazes_field, (int64_t)count);
    request->course.specs = calloc(count, sizeof(tm_spec));
    if (!request->course.specs) {
        return call_check(call, PLAY_SERVER_FULL);
    }
    return (check_one_way(fields, &call->problem) && read_specs(fields, request, &call->problem)) ||
           call_refuse(call, &call->problem);
}

bool try_course(struct call *call, const struct contest_request *request) {
    if (course_trial_cells(&request->course, &request->terms) > MAX_TRIAL_CELLS) {
        return call_fail(call, TOO_LARGE, NULL,
                         "Mazes with door or minRoute are all tried out first, and these are too "
                         "many and too large for that. Use fewer or smaller ones.");
    }
    int32_t maze = 0;
    tm_fault fault;
    if (course_try(&request->course, &request->terms, &request->secret, &maze, &fault)) {
        return true;
    }
    fields_fail_fault(fields_of_maze(&call->fields, (size_t)maze), &fault, &call->problem);
    return call_refuse(call, &call->problem);
}
