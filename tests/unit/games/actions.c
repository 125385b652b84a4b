#include "actions.h"

#include "contests/runs.h"

#include <treasure_maze/options.h>

const struct secret known_secret = {{1, 2, 3}};

static void remember(int slot, struct game *game) {
    struct view view;
    view_as_player(&view, world.play, game);
    uuid_copy(world.games[slot].id, view.id);
    uuid_copy(world.games[slot].watch_id, view.watch_id);
}

void add_game(int slot, TreasureMaze built) {
    struct game *game = NULL;
    assert_ok(game_create(world.play, &world.client, &built, NULL, &game));
    remember(slot, game);
}

void add_generated_game(int slot, const char *fields) {
    tm_options options = {0};
    char *text = strdup(fields);
    for (char *rest = text, *value = NULL; (value = strsep(&rest, " "));) {
        tm_parameter_id id = tm_parameter_named(strsep(&value, "="));
        assert_int_not_equal(id, TM_PARAM_COUNT);
        tm_options_set(&options, id, strtod(value, NULL));
    }
    free(text);
    tm_spec spec;
    tm_fault fault;
    TreasureMaze built = {0};
    if (!tm_spec_make(&spec, &options, &fault) || !game_build(&built, &spec, &fault)) {
        fail_msg("%s %s", fault.field, fault.message);
    }
    add_game(slot, built);
}

void add_endless_game(int slot) {
    add_game(slot, game_with(maze_from("S..\n..#\n.#G\n"), (tm_rules){.max_turns = 1000000}));
}

struct game *find_by_id(const uuid_t id) {
    struct game *game = NULL;
    return games_find(world.play, id, 1, 0, &game) == PLAY_OK ? game : NULL;
}

struct game *find_game(int slot) {
    return find_by_id(world.games[slot].id);
}

bool game_exists(int slot) {
    return game_find_watched(world.play, world.games[slot].watch_id) != NULL;
}

struct view view_of(int slot) {
    assert_true(game_exists(slot));
    struct view view;
    view_as_player(&view, world.play, game_find_watched(world.play, world.games[slot].watch_id));
    return view;
}

enum play_result try_act(int slot, const char *letters) {
    uint8_t actions[64];
    size_t count = strlen(letters);
    for (size_t i = 0; i < count; i++) {
        actions[i] = (uint8_t)(strchr(action_letters, letters[i]) - action_letters);
    }
    return game_act(world.play, find_game(slot), ANY_PLACE, actions, count, &(struct played){0});
}

void act(int slot, const char *letters) {
    assert_ok(try_act(slot, letters));
}

void wander(int slot, size_t moves, uint64_t seed) {
    uint8_t *actions = malloc(moves);
    tm_rng rng = {seed};
    for (size_t i = 0; i < moves; i++) {
        actions[i] = (uint8_t)any_action(&rng);
    }
    enum play_result result =
        game_act(world.play, find_game(slot), ANY_PLACE, actions, moves, &(struct played){0});
    free(actions);
    assert_ok(result);
}

void move_agent(int slot) {
    assert_ok(game_move_agent(world.play, find_game(slot), ANY_PLACE, &(bool){false}));
}

enum play_result try_reset(int slot, struct start_choice start) {
    struct reset reset = {.start = start, .keeps_replay = true};
    return game_reset(world.play, find_game(slot), ANY_PLACE, &reset);
}

void reset(int slot) {
    assert_ok(try_reset(slot, (struct start_choice){.kind = START_OWN}));
}

struct contest_request contest_on(const char *picture, int32_t mazes) {
    tm_maze maze = picture ? maze_from(picture) : corner_to_corner(5, 5);
    tm_spec *spec = malloc(sizeof *spec);
    *spec = (tm_spec){.maze = maze,
                      .origin.generated = !picture,
                      .recipe = {.generator = TM_WILSON, .density = 560000, .loops = 250000},
                      .rules = tm_default_rules(&maze.grid)};
    return (struct contest_request){
        .name = "Finals",
        .terms = {.mazes = mazes, .attempts = 1, .rank_by = RANK_BY_TURNS, .reveal = true},
        .course = {spec, 1},
        .secret = known_secret,
    };
}

static void remember_contest(int slot, struct contest *contest) {
    struct contest_view view;
    contest_view(&view, world.play, contest, (struct caller){0});
    uuid_copy(world.contests[slot].id, view.id);
}

static struct name name_from(const char *text) {
    struct name name;
    assert_int_equal(name_parse(&name, text, strlen(text)), NAME_FINE);
    return name;
}

static void remember_token(int contest, int token, const char *name) {
    struct known_contest *known = &world.contests[contest];
    assert_true(
        entrant_token(find_entrant(contest, name), known->host.text, &known->tokens[token]));
}

enum play_result add_rostered_contest(int slot, struct contest_request request,
                                      const char *const *names) {
    struct roster_entry entries[TOKEN_SLOTS];
    struct roster roster = {.entries = entries};
    for (; names[roster.count]; roster.count++) {
        entries[roster.count] = (struct roster_entry){.name = name_from(names[roster.count])};
    }
    request.terms.open_entry = roster.count == 0;
    struct contest *contest = NULL;
    struct key_text host;
    enum play_result result =
        contest_create(world.play, &world.client, &request, &roster, &host, &(size_t){0}, &contest);
    course_free(&request.course);
    if (result == PLAY_OK) {
        world.contests[slot].host = host;
        remember_contest(slot, contest);
        for (int token = 0; names[token]; token++) {
            remember_token(slot, token, names[token]);
        }
    }
    return result;
}

enum play_result add_contest(int slot, struct contest_request request) {
    return add_rostered_contest(slot, request, (const char *[]){NULL});
}

struct contest *find_contest(int slot) {
    struct contest *contest = NULL;
    return contest_find(world.play, world.contests[slot].id, false, &contest) == PLAY_OK ? contest
                                                                                         : NULL;
}

struct contest_view contest_view_of(int slot) {
    assert_non_null(find_contest(slot));
    struct contest_view view;
    contest_view(&view, world.play, find_contest(slot), (struct caller){0});
    return view;
}

enum play_result join(int contest, int token, const char *name) {
    struct name parsed = name_from(name);
    struct key_text key;
    assert_true(draw_key(&key, &(struct key_hash){0}));
    enum play_result result = contest_join(world.play, find_contest(contest), &parsed, &key,
                                           &(struct entrant *){NULL}, &(bool){false});
    if (result == PLAY_OK) {
        world.contests[contest].tokens[token] = key;
    }
    return result;
}

struct entrant *find_entrant(int contest, const char *name) {
    struct name parsed = name_from(name);
    struct entrant *entrant = NULL;
    assert_ok(contest_find_entrant(find_contest(contest), &parsed, &entrant));
    return entrant;
}

// A game that is under way gets a new id.
void replace_token(int contest, int token, const char *name) {
    assert_ok(entrant_replace_token(world.play, find_entrant(contest, name),
                                    world.contests[contest].host.text));
    remember_token(contest, token, name);
}

bool rematch(int contest, int next) {
    struct contest *successor = NULL;
    bool is_new = contest_find_rematch(world.play, find_contest(contest), &successor) != PLAY_OK;
    if (is_new) {
        struct contest_request request = {0};
        assert_ok(contest_plan_rematch(find_contest(contest), &request));
        assert_ok(contest_rematch(world.play, find_contest(contest), &world.client, &request,
                                  &successor));
    }
    world.contests[next] = world.contests[contest];
    remember_contest(next, successor);
    return is_new;
}

static struct game *begin_next_run(struct entrant *entrant) {
    tm_spec spec;
    TreasureMaze built;
    struct game *game = NULL;
    assert_ok(entrant_next_spec(entrant, &spec));
    assert_true(game_build(&built, &spec, &(tm_fault){0}) && tm_game_measure(&built));
    assert_ok(entrant_begin_run(world.play, entrant, &built, &game));
    return game;
}

enum play_result take_game(int contest, int token, int slot) {
    const char *key = world.contests[contest].tokens[token].text;
    struct entrant *entrant = contest_identify(find_contest(contest), key).entrant;
    struct game *game = NULL;
    enum play_result result =
        entrant ? entrant_next(world.play, entrant, PRESENT_ATTEMPT, &game, &(int32_t){0})
                : PLAY_UNKNOWN_KEY;
    if (result == PLAY_OK) {
        remember(slot, game ? game : begin_next_run(entrant));
    }
    return result;
}
