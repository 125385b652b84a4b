// The operations of a contest.
#include "base/clock.h"
#include "ops/contest_fields.h"
#include "ops/contest_views.h"
#include "ops/game_options.h"
#include "ops/game_views.h"
#include "ops/standings_stream.h"

#include <stdlib.h>

enum { MAX_COUNTDOWN_SECONDS = 3600 };

static const char *const table_formats[] = {"json", "csv", NULL};

static const struct field table_format_field = {"format", CHOICE_FIELD(table_formats)};
static const struct field name_field = {"name", .type = &name_type};
static const struct field mazes_field = {"mazes", INTEGER_FIELD(1, MAX_MAZES)};
static const struct field entrants_field = {"entrants", .type = &names_type};
static const struct field rank_by_field = {"rankBy", CHOICE_FIELD(rank_by_names)};
static const struct field closes_at_field = {"closesAt", .type = &time_type};
static const struct field secret_field = {"secret", .type = &secret_type};
static const struct field countdown_field = {"countdown", INTEGER_FIELD(0, MAX_COUNTDOWN_SECONDS)};
static const struct field game_fields = {"game", .members = FIELDS(&new_game_fields)};

static bool find_contest(struct call *call) {
    call->contest = contest_find(call->ops->play, call->id);
    return call->contest ||
           call_fail(call, NOT_FOUND, NULL,
                     "No contest has this id; it may have expired. Check the link, or make a "
                     "contest with POST /api/contests.");
}

static bool find_as_host(struct call *call) {
    return find_contest(call) && call_check(call, contest_check_host(call->contest, call->key));
}

static bool find_as_entrant(struct call *call) {
    return find_contest(call) &&
           call_check(call, contest_check_entrant(call->contest, call->key, &call->entrant));
}

static struct contest_view view_of(const struct call *call) {
    struct contest_view view;
    contest_view(&view, call->ops->play, call->contest);
    return view;
}

static bool reserve_contest(struct call *call) {
    return call_reserve(call, contest_size(view_of(call).entrant_count));
}

// Leaves the object open.
static struct buffer *begin_contest_reply(struct call *call, enum outcome outcome) {
    struct contest_view view = view_of(call);
    if (outcome == REPLY_CREATED) {
        call_note_created(call, "contests", view.id);
    }
    struct buffer *out = call_reply_json(call, outcome);
    open_object(out, NULL);
    put_contest_members(out, &view, play_now(call->ops->play));
    put_standings(out, &view);
    return out;
}

static void reply_contest(struct call *call, enum outcome outcome) {
    close_document(begin_contest_reply(call, outcome));
}

static void put_ticket(struct buffer *out, const struct name *name, const struct key_text *token) {
    open_object(out, NULL);
    put_text(out, "name", name->text);
    put_word(out, "token", token->text);
    close_object(out);
}

static struct contest_request request_of(const struct call *call) {
    const struct fields *fields = &call->fields;
    const struct name *name = field_list(fields, &name_field).items;
    const union field_value *secret = field_value(fields, &secret_field);
    const struct maze_work *work = call->work;
    return (struct contest_request){
        .terms.name = name ? *name : (struct name){"Treasure Maze contest"},
        .terms.mazes = (int32_t)field_number(fields, &mazes_field, 1),
        .terms.rank_by = (enum rank_by)field_number(fields, &rank_by_field, RANK_BY_TURNS),
        .terms.open_entry = !field_given(fields, &entrants_field),
        .terms.blueprint = work->spec,
        .closes_at = field_number(fields, &closes_at_field, 0),
        .secret = secret ? &secret->secret : NULL,
        .roster = field_list(fields, &entrants_field).items,
        .roster_count = field_list(fields, &entrants_field).count,
    };
}

static void reply_new_contest(struct call *call, const struct contest_request *request,
                              const struct contest_keys *keys) {
    struct buffer *out = begin_contest_reply(call, REPLY_CREATED);
    put_word(out, "hostKey", keys->host.text);
    open_array(out, "entrants");
    for (size_t i = 0; i < request->roster_count; i++) {
        put_ticket(out, &request->roster[i], &keys->tokens[i]);
    }
    close_array(out);
    close_document(out);
}

static void admit_contest(struct call *call) {
    const struct fields *fields = &call->fields;
    if (field_given(fields, parameter_field(TM_PARAM_SEED))) {
        call_fail(call, INVALID_FIELD, "game.seed",
                  "game.seed would let entrants make the mazes themselves. Leave it out; to repeat "
                  "an earlier contest's mazes, send its secret.");
    } else if (field_number(fields, &closes_at_field, INT64_MAX) <= play_now(call->ops->play)) {
        call_fail(call, INVALID_FIELD, "closesAt",
                  "closesAt has passed already. Check its date and its offset from UTC.");
    } else if (call_reserve(call, 2 * contest_size(field_list(fields, &entrants_field).count))) {
        maze_work_begin(call, maze_bytes_sent(call));
    }
}

static void read_game_options(struct call *call) {
    read_call_spec(call);
}

static void add_contest(struct call *call) {
    struct contest_request request = request_of(call);
    struct contest_keys keys = {.tokens = calloc(request.roster_count + 1, sizeof *keys.tokens)};
    enum play_result result =
        keys.tokens ? contest_create(call->ops->play, call->client, &request, &keys, &call->contest)
                    : PLAY_SERVER_FULL;
    if (result == PLAY_NAME_TAKEN) {
        call_fail(call, INVALID_FIELD, "entrants",
                  "entrants has the name \"%s\" twice, counting names that differ only in letter "
                  "case or spacing as one. Make each name unique.",
                  request.roster[keys.enrolled].text);
    } else if (call_check(call, result)) {
        reply_new_contest(call, &request, &keys);
    }
    free(keys.tokens);
}

static void show_contest(struct call *call) {
    if (!reserve_contest(call)) {
        return;
    }
    if (field_number(&call->fields, &table_format_field, false)) {
        struct contest_view view = view_of(call);
        put_standings_csv(call_reply(call, REPLY_OK, "text/csv; charset=utf-8"), &view);
        call->reply.file_name = "standings.csv";
    } else {
        reply_contest(call, REPLY_OK);
    }
}

static void delete_contest(struct call *call) {
    if (call_check(call, contest_delete(call->ops->play, call->contest))) {
        call_reply_empty(call);
    }
}

static struct name *required_name(struct call *call) {
    struct name *name = field_list(&call->fields, &name_field).items;
    if (!name) {
        call_fail(call, INVALID_FIELD, "name", "name is missing. Send the entrant's name.");
    }
    return name;
}

static void reply_ticket(struct call *call, const struct name *name, const struct key_text *token) {
    struct buffer *out = call_reply_json(call, REPLY_CREATED);
    put_ticket(out, name, token);
    end_document(out);
}

static void join_contest(struct call *call) {
    const struct name *name = required_name(call);
    struct key_text token;
    if (name && call_check(call, contest_join(call->ops->play, call->contest, call->client, name,
                                              &token))) {
        reply_ticket(call, name, &token);
    }
}

static void replace_token(struct call *call) {
    struct name *name = required_name(call);
    struct key_text token;
    if (name &&
        call_check(call, contest_replace_token(call->ops->play, call->contest, name, &token))) {
        reply_ticket(call, name, &token);
    }
}

static void show_entrant(struct call *call) {
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    put_text(out, "name", entrant_name(call->entrant));
    close_document(out);
}

static void start_contest(struct call *call) {
    int64_t countdown_ms = field_number(&call->fields, &countdown_field, 0) * SECOND_MS;
    if (reserve_contest(call) &&
        call_check(call, contest_start(call->ops->play, call->contest, countdown_ms))) {
        reply_contest(call, REPLY_OK);
    }
}

static void close_contest(struct call *call) {
    if (reserve_contest(call) && call_check(call, contest_close(call->ops->play, call->contest))) {
        reply_contest(call, REPLY_OK);
    }
}

static void rematch(struct call *call) {
    struct contest *next = NULL;
    bool is_new = false;
    if (reserve_contest(call) && call_check(call, contest_rematch(call->ops->play, call->contest,
                                                                  call->client, &next, &is_new))) {
        call->contest = next;
        reply_contest(call, is_new ? REPLY_CREATED : REPLY_OK);
    }
}

static void list_runs(struct call *call) {
    struct contest_view view = view_of(call);
    if (call_reserve(call, runs_size(&view)) &&
        call_check(call, put_runs(call_reply_json(call, REPLY_OK), &view))) {
        end_document(call->reply.body);
    }
}

// True if a maze is due. Otherwise replies with the entrant's unfinished game, or refuses.
static bool needs_new_game(struct call *call, int32_t *maze) {
    struct game *game = NULL;
    if (!call_check(call, entrant_next(call->ops->play, call->entrant, &game, maze))) {
        return false;
    }
    if (game) {
        struct view view;
        view_as_player(&view, call->ops->play, game);
        if (call_reserve(call, snapshot_size(&view))) {
            reply_snapshot(call, REPLY_OK, &view, NULL);
        }
    }
    return !game;
}

static void plan_next_game(struct call *call) {
    int32_t maze = 0;
    struct contest_view view = view_of(call);
    struct maze_work *work =
        needs_new_game(call, &maze) ? maze_work_begin(call, tm_grid_size(&view.size)) : NULL;
    if (work) {
        work->contest_maze = maze;
        tm_spec due = {0};
        call_check(call, entrant_blueprint(call->ops->play, call->entrant, call->client, &due));
        work->spec = due;
    }
}

// The same entrant may have moved on, by other calls, while the maze was built.
static void add_next_game(struct call *call) {
    struct maze_work *work = call->work;
    struct game *game = NULL;
    int32_t maze = 0;
    if (!needs_new_game(call, &maze)) {
        return;
    }
    if (maze != work->contest_maze) {
        call_start_over(call);
    } else if (call_check(call, entrant_create_game(call->ops->play, call->client, &work->built,
                                                    call->entrant, &game))) {
        struct view view;
        view_as_player(&view, call->ops->play, game);
        reply_snapshot(call, REPLY_CREATED, &view, NULL);
    }
}

const struct operation contest_operations[] = {
    {"createContest", CHANGES, INPUT_LARGE_FIELDS,
     FIELDS(&name_field, &mazes_field, &entrants_field, &rank_by_field, &closes_at_field,
            &secret_field, &game_fields),
     .prepare = admit_contest, .work = read_game_options, .finish = add_contest},
    {"getContest", READS, .fields = FIELDS(&table_format_field), .find = find_contest,
     .run = show_contest},
    {"deleteContest", CHANGES, .find = find_as_host, .run = delete_contest},
    {"followContest", READS, .find = find_contest, .run = follow_standings},
    {"joinContest", CHANGES, .fields = FIELDS(&name_field), .find = find_contest,
     .run = join_contest},
    {"getEntrant", READS, .find = find_as_entrant, .run = show_entrant},
    {"enterGame", CHANGES, .fields = FIELDS(&snapshot_fields), .find = find_as_entrant,
     .prepare = plan_next_game, .work = maze_work_build, .finish = add_next_game},
    {"startContest", CHANGES, .fields = FIELDS(&countdown_field), .find = find_as_host,
     .run = start_contest},
    {"closeContest", CHANGES, .find = find_as_host, .run = close_contest},
    {"replaceToken", CHANGES, .fields = FIELDS(&name_field), .find = find_as_host,
     .run = replace_token},
    {"rematch", CHANGES, .find = find_as_host, .run = rematch},
    {"getRuns", READS, .find = find_contest, .run = list_runs},
    {0},
};
