// The operations that make games: one, or many that differ only in their seeds.
#include "base/clock.h"
#include "games/ids.h"
#include "ops/batch.h"
#include "ops/game_options.h"
#include "ops/game_replies.h"
#include "ops/reading_views.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MAX_CELLS_IN_ALL = 4 * TM_MAX_SIDE * TM_MAX_SIDE, BUILT_BYTES_PER_CELL = 6 };
// A route that few mazes have can take a thousand tries for each game.
enum { MOST_SEARCH_SECONDS = 10 };

static const struct field count_field = {"count", INTEGER_FIELD(1, MAX_BATCH)};

static size_t count_of(const struct call *call) {
    return (size_t)field_number(&call->fields, &count_field, 1);
}

static bool check_cells_in_all(struct call *call, size_t cells) {
    return cells * count_of(call) <= MAX_CELLS_IN_ALL ||
           call_fail(call, TOO_LARGE, "count",
                     "One call makes at most %d cells in all, so count may be up to %zu for this "
                     "maze. Make the rest in further calls.",
                     MAX_CELLS_IN_ALL, MAX_CELLS_IN_ALL / cells);
}

static bool check_format(struct call *call) {
    return !field_given(&call->fields, &count_field) || format_of(&call->fields) == FORMAT_JSON ||
           call_fail(call, INVALID_FIELD, "format",
                     "format must be json with count, since text tells of only one game.");
}

static void admit_games(struct call *call) {
    size_t generated = call_cells_to_generate(call);
    size_t in_all = call_cells_expected(call) * count_of(call);
    size_t most = MIN(in_all, MAX_CELLS_IN_ALL);
    if (check_format(call) && check_cells_in_all(call, generated) &&
        call_admit(call, generated, count_of(call)) && maze_work_begin(call, in_all) &&
        count_of(call) > 1) {
        call_reserve(call, most * BUILT_BYTES_PER_CELL + count_of(call) * sizeof(TreasureMaze));
    }
}

// Seeds that the server draws are unrelated under fog, or one game's end would show the next maze.
static bool choose_seed(const struct call *call, tm_rules *rules, size_t index) {
    rules->seed = (rules->seed + index) & TM_MAX_SEED;
    return rules->sight == TM_NO_FOG ||
           field_given(&call->fields, parameter_field(TM_PARAM_SEED)) || draw_seed(&rules->seed);
}

static bool check_search_time(struct call *call, const struct maze_work *work, int64_t began_ms) {
    return work->spec.recipe.min_route == 0 ||
           clock_steady_ms() - began_ms < MOST_SEARCH_SECONDS * SECOND_MS ||
           call_fail(call, TOO_LARGE, "minRoute",
                     "minRoute is met so seldom that %d seconds found only %zu of these mazes. "
                     "Lower it, or lower count.",
                     MOST_SEARCH_SECONDS, work->many_count);
}

static void build_many(struct call *call, struct maze_work *work) {
    int64_t began_ms = clock_steady_ms();
    work->many = calloc(count_of(call), sizeof *work->many);
    bool sound = call_check_memory(call, work->many);
    for (; sound && work->many_count < count_of(call); work->many_count++) {
        tm_spec spec;
        bool ready =
            tm_spec_copy(&spec, &work->spec) && choose_seed(call, &spec.rules, work->many_count);
        sound = call_check_memory(call, ready) && check_search_time(call, work, began_ms) &&
                build_game(call, &spec, &work->many[work->many_count]);
        tm_spec_free(&spec);
    }
}

static void build_games(struct call *call) {
    struct maze_work *work = call->work;
    if (!read_call_spec(call) || !check_cells_in_all(call, tm_grid_size(&work->spec.maze.grid))) {
        return;
    }
    if (count_of(call) > 1) {
        build_many(call, work);
    } else {
        maze_work_build(call);
    }
}

static void put_ids(struct buffer *out, struct play *play, struct game **games, size_t count) {
    struct buffer watch_ids = {0};
    open_array(out, "ids");
    for (size_t i = 0; i < count; i++) {
        struct view view;
        view_as_player(&view, play, games[i]);
        put_uuid(out, NULL, view.id);
        put_uuid(&watch_ids, NULL, view.watch_id);
    }
    close_array(out);
    open_array(out, "watchIds");
    buffer_append(out, watch_ids.data, watch_ids.length);
    close_array(out);
    out->failed |= watch_ids.failed;
    buffer_free(&watch_ids);
}

static void add_games(struct call *call) {
    struct maze_work *work = call->work;
    TreasureMaze *built = work->many ? work->many : &work->built;
    struct game *games[MAX_BATCH];
    if (!expect_view(call, &built->maze.grid, built->rules.sight) ||
        !call_check(call,
                    games_create(call->ops->play, call->client, built, count_of(call), games))) {
        return;
    }
    struct view view;
    view_as_player(&view, call->ops->play, games[0]);
    struct buffer *out = begin_snapshot(call, REPLY_CREATED, &view);
    if (!out) {
        return;
    }
    if (work->reading) {
        put_reading(out, work->reading);
    }
    if (field_given(&call->fields, &count_field)) {
        put_ids(out, call->ops->play, games, count_of(call));
    }
    close_document(out);
}

const struct operation new_game_operations[] = {
    {"createGame", CHANGES, INPUT_LARGE_FIELDS,
     FIELDS(&snapshot_fields, &count_field, &new_game_fields), .prepare = admit_games,
     .work = build_games, .finish = add_games},
    {"importGame", CHANGES, INPUT_FILE, FIELDS(&snapshot_fields, &count_field, &maze_file_fields),
     .prepare = admit_games, .work = build_games, .finish = add_games},
    {0},
};
