// Seeded random play, twice: once in memory alone, and once on a file with failed commits, crashes,
// restarts, compactions and too little memory. The two must never differ, the agents' later choices
// included.
#include "describe.h"

#include <stdio.h>

enum { SEEDS = 12, ROUNDS = 120, GAMES = 6, LONG_GAME = GAMES };

static void reset_anywhere(int slot, tm_rng *rng) {
    struct start_choice choice = {.kind = between(rng, START_OWN, START_AT_CELL), .cell = {1, 1}};
    try_reset(slot, choice);
}

static void move_either_side(int slot, tm_rng *rng) {
    bool by_player = between(rng, 0, 1);
    if (view_of(slot).progress.ending != TM_END_NONE) {
        reset_anywhere(slot, rng);
    } else if (by_player || view_of(slot).contest_id) {
        wander(slot, (size_t)between(rng, 1, 4), tm_rng_next(rng));
    } else {
        move_agent(slot);
    }
}

static void change_a_game(tm_rng *rng) {
    int slot = between(rng, 0, GAMES - 1);
    int kind = between(rng, 0, 19);
    if (!game_exists(slot) && slot % 2) {
        char fields[128];
        snprintf(fields, sizeof fields, "seed=%d newMaze=%d slip=0.3 coins=0.2 pits=0.1 onPit=%d%s",
                 kind, kind % 2, kind / 10, kind % 3 ? "" : " sight=1");
        add_generated_game(slot, fields);
    } else if (!game_exists(slot)) {
        add_game(slot, random_race(rng, 12, between(rng, TM_NO_FOG, 2)));
    } else if (kind == 0) {
        assert_ok(game_delete(world.play, find_game(slot)));
    } else if (kind < 3) {
        game_resign(world.play, find_game(slot), ANY_PLACE);
    } else if (kind < 5) {
        reset_anywhere(slot, rng);
    } else {
        move_either_side(slot, rng);
    }
}

static void change_the_contest(tm_rng *rng) {
    int token = between(rng, 0, TOKEN_SLOTS - 1);
    int slot = LONG_GAME + 1 + token;
    char name[16];
    snprintf(name, sizeof name, "bot %d", token);
    if (join(0, token, name) == PLAY_NAME_TAKEN && take_game(0, token, slot) == PLAY_OK) {
        move_either_side(slot, rng);
    }
}

// Always changes something. The same `rng` makes the same changes again.
static void make_changes(tm_rng rng, int round) {
    if (round % 30 == 29) {
        wander(LONG_GAME, 70000, (uint64_t)round);
    } else {
        reset(LONG_GAME);
    }
    for (int count = between(&rng, 0, 8); count > 0; count--) {
        change_a_game(&rng);
    }
    change_the_contest(&rng);
}

static void set_the_stage(void) {
    add_endless_game(LONG_GAME);
    struct contest_request request = contest_on(NULL, 3);
    request.course.specs->rules.max_turns = 12;
    assert_ok(add_contest(0, request));
    assert_ok(contest_start(world.play, find_contest(0), 0));
    commit();
}

static void make_and_lose_changes(tm_rng rng, int round) {
    struct buffer before = describe_world();
    struct known_game known[GAME_SLOTS];
    memcpy(known, world.games, sizeof known);
    make_changes(rng, round);
    fail_to_commit();
    memcpy(world.games, known, sizeof known);
    assert_world_is(&before);
    buffer_free(&before);
}

static void meet_mishap(tm_rng *luck, tm_rng rng, int round) {
    int kind = between(luck, 0, 9);
    if (kind == 0) {
        world_crash();
    } else if (kind == 1) {
        world_restart();
    } else if (kind < 5) {
        make_and_lose_changes(rng, round);
    }
}

// With a file, compares each round with `descriptions`; without, fills them in.
static void play_rounds(uint64_t seed, bool with_file, struct buffer descriptions[ROUNDS]) {
    world_prepare();
    world.options.data_file = with_file ? world.options.data_file : NULL;
    assert_true(world_open());
    set_the_stage();
    tm_rng source = {seed};
    tm_rng luck = {~seed};
    for (int round = 0; round < ROUNDS; round++) {
        tm_rng rng = {tm_rng_next(&source)};
        pass_time(between(&source, 0, 300));
        if (with_file) {
            meet_mishap(&luck, rng, round);
        }
        make_changes(rng, round);
        size_t limit = world.budget.limit;
        world.budget.limit = with_file && seed % 2 ? 2048 : limit;
        do_upkeep();
        world.budget.limit = limit;
        if (with_file) {
            assert_world_is(&descriptions[round]);
        } else {
            descriptions[round] = describe_world();
        }
    }
    world_teardown(NULL);
}

TEST(mishaps_never_change_how_play_goes_on) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct buffer descriptions[ROUNDS];
        play_rounds(seed, false, descriptions);
        play_rounds(seed, true, descriptions);
        for (size_t round = 0; round < ROUNDS; round++) {
            buffer_free(&descriptions[round]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mishaps_never_change_how_play_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
