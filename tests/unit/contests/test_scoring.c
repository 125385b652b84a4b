#include "contests/scoring.h"

#include <setjmp.h>
#include <stdarg.h>
#include <treasure_maze/game.h>
#include <treasure_maze/options.h>

#include <cmocka.h>

static struct run_result won(int32_t shortest_route, int32_t turns) {
    return (struct run_result){
        .turns = turns, .shortest_route = shortest_route, .ending = TM_END_TREASURE};
}

static void equal_scores_tie_however_they_were_made(void **state) {
    (void)state;
    const struct run_result two_thirds = won(2, 3);
    const struct run_result perfect = won(7, 7);
    struct tally steady = tally_begin(0, 0);
    struct tally brilliant = tally_begin(0, 0);
    for (int maze = 0; maze < 99; maze++) {
        tally_add(&steady, &two_thirds, 0);
        if (maze < 66) {
            tally_add(&brilliant, &perfect, 0);
        }
    }
    assert_int_equal(brilliant.score, 66 * SCORE_UNIT);
    assert_int_equal(tally_compare(&steady, &brilliant, RANK_BY_SCORE), 0);
}

static void each_ranking_prefers_its_own_merit(void **state) {
    (void)state;
    const struct tally plain = {
        .solved = 2, .turns = 9, .won_at = 9, .score = SCORE_UNIT, .reward = 1};
    const struct tally better[] = {
        [RANK_BY_TURNS] = {.solved = 2, .turns = 8, .won_at = 10},
        [RANK_BY_TIME] = {.solved = 2, .turns = 10, .won_at = 8},
        [RANK_BY_SCORE] = {.solved = 1, .score = 2 * SCORE_UNIT},
        [RANK_BY_REWARD] = {.reward = 2},
    };
    for (enum rank_by by = RANK_BY_TURNS; by <= RANK_BY_REWARD; by++) {
        for (enum rank_by merit = RANK_BY_TURNS; merit <= RANK_BY_REWARD; merit++) {
            assert_int_equal(tally_compare(&better[merit], &plain, by), merit == by ? -1 : 1);
        }
    }
}

// Bumping to the end is the worst play in each of these.
static void no_run_ends_below_the_forfeit(void **state) {
    (void)state;
    static const struct {
        double max_turns;
        double min_reward;
    } limits[] = {{3, -32}, {1000, -32}, {1000, -0.75}, {1000, 0}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        tm_options options = {.world = "original"};
        tm_options_set(&options, TM_PARAM_MAX_TURNS, limits[i].max_turns);
        tm_options_set(&options, TM_PARAM_MIN_REWARD, limits[i].min_reward);
        tm_spec spec;
        tm_fault fault;
        TreasureMaze game;
        assert_true(tm_spec_make(&spec, &options, &fault));
        tm_reward forfeit = forfeit_of(&spec);
        assert_true(tm_game_build(&game, &spec, &fault));
        while (game.progress.ending == TM_END_NONE) {
            tm_game_act(&game, TM_LEFT);
        }
        assert_in_range(game.progress.total_reward - forfeit, 0, -game.rules.rewards.wall);
        tm_game_free(&game);
        tm_spec_free(&spec);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_scores_tie_however_they_were_made),
        cmocka_unit_test(each_ranking_prefers_its_own_merit),
        cmocka_unit_test(no_run_ends_below_the_forfeit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
