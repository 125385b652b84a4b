#include "actions.h"

#include <stdio.h>
#include <treasure_maze/options.h>

const struct secret known_secret = {{1, 2, 3}};

static void remember(int slot, struct game *game) {
    struct view view;
    view_as_player(&view, world.play, game);
    uuid_copy(world.games[slot].id, view.id);
    uuid_copy(world.games[slot].watch_id, view.watch_id);
}

static void create(int slot, TreasureMaze *built, struct entrant *entrant) {
    struct game *game = NULL;
    assert_ok(entrant ? entrant_create_game(world.play, &world.client, built, entrant, &game)
                      : game_create(world.play, &world.client, built, NULL, &game));
    remember(slot, game);
}

void add_game(int slot, TreasureMaze built) {
    create(slot, &built, NULL);
}

void add_generated_game(int slot, const char *fields) {
    tm_options options = {0};
    char name[32];
    double value = 0;
    for (int length = 0; sscanf(fields, " %31[^=]=%lf%n", name, &value, &length) == 2;
         fields += length) { // NOLINT(cert-err34-c)
        assert_int_not_equal(tm_parameter_named(name), TM_PARAM_COUNT);
        tm_options_set(&options, tm_parameter_named(name), value);
    }
    tm_spec spec;
    tm_fault fault;
    TreasureMaze built;
    if (!tm_spec_make(&spec, &options, &fault) || !game_build(&built, &spec, &fault)) {
        fail_msg("%s %s", fault.field, fault.message);
    }
    add_game(slot, built);
}

void add_endless_game(int slot) {
    add_game(slot, game_with(maze_from("S..\n..#\n.#G\n"), (tm_rules){.max_turns = 1000000}));
}

struct game *find_game(int slot) {
    return game_find(world.play, world.games[slot].id);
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
    tm_spec blueprint = {.maze = maze,
                         .origin.generated = !picture,
                         .recipe = {.generator = TM_WILSON, .density = 560000, .loops = 250000},
                         .rules = tm_default_rules(&maze.grid)};
    return (struct contest_request){
        .terms = {{"Finals"}, mazes, RANK_BY_TURNS, true, blueprint},
        .secret = &known_secret,
    };
}

static void remember_contest(int slot, const struct contest *contest) {
    struct contest_view view;
    contest_view(&view, world.play, contest);
    uuid_copy(world.contests[slot].id, view.id);
}

enum play_result add_contest(int slot, struct contest_request request) {
    struct contest_keys keys = {.tokens = world.contests[slot].tokens};
    struct contest *contest = NULL;
    request.terms.open_entry = request.roster_count == 0;
    enum play_result result = contest_create(world.play, &world.client, &request, &keys, &contest);
    tm_spec_free(&request.terms.blueprint);
    if (result == PLAY_OK) {
        world.contests[slot].host = keys.host;
        remember_contest(slot, contest);
    }
    return result;
}

struct contest *find_contest(int slot) {
    return contest_find(world.play, world.contests[slot].id);
}

struct contest_view contest_view_of(int slot) {
    assert_non_null(find_contest(slot));
    struct contest_view view;
    contest_view(&view, world.play, find_contest(slot));
    return view;
}

static struct name name_from(const char *text) {
    struct name name;
    assert_int_equal(name_parse(&name, text, strlen(text)), NAME_FINE);
    return name;
}

enum play_result join(int contest, int token, const char *name) {
    struct name parsed = name_from(name);
    return contest_join(world.play, find_contest(contest), &world.client, &parsed,
                        &world.contests[contest].tokens[token]);
}

void replace_token(int contest, int token, const char *name) {
    struct name parsed = name_from(name);
    assert_ok(contest_replace_token(world.play, find_contest(contest), &parsed,
                                    &world.contests[contest].tokens[token]));
}

bool rematch(int contest, int next) {
    struct contest *successor = NULL;
    bool is_new = false;
    assert_ok(
        contest_rematch(world.play, find_contest(contest), &world.client, &successor, &is_new));
    world.contests[next] = world.contests[contest];
    remember_contest(next, successor);
    return is_new;
}

static void create_next_game(int slot, struct entrant *entrant) {
    tm_spec blueprint;
    TreasureMaze built;
    assert_ok(entrant_blueprint(world.play, entrant, &world.client, &blueprint));
    assert_true(game_build(&built, &blueprint, &(tm_fault){0}));
    create(slot, &built, entrant);
}

enum play_result take_game(int contest, int token, int slot) {
    const char *key = world.contests[contest].tokens[token].text;
    struct entrant *entrant = NULL;
    struct game *game = NULL;
    enum play_result result = contest_check_entrant(find_contest(contest), key, &entrant);
    result = result ? result : entrant_next(world.play, entrant, &game, &(int32_t){0});
    if (result == PLAY_OK && game) {
        remember(slot, game);
    } else if (result == PLAY_OK) {
        create_next_game(slot, entrant);
    }
    return result;
}
