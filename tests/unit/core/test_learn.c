#include <float.h>

#include <treasure_maze/learn.h>
#include <treasure_maze/options.h>

#include "tiled_worlds.h"

#define assert_near(found, wanted, margin)                                                         \
    assert_true((found) - (wanted) <= (margin) && (wanted) - (found) <= (margin))

static tm_model model_with(tm_maze maze, tm_rules rules) {
    tm_model model;
    assert_true(tm_model_init(&model, &maze, &rules));
    tm_grid_free(&maze.grid);
    return model;
}

static tm_model model_of(const char *tiles) {
    tm_maze maze = world_from(tiles);
    return model_with(maze, tm_default_rules(&maze.grid));
}

static tm_model named_model(const char *name) {
    tm_spec spec;
    assert_true(tm_spec_make(&spec, &(tm_options){.world = name}, &(tm_fault){0}));
    return model_with(spec.maze, spec.rules);
}

static tm_rules random_rules(const tm_grid *grid, tm_rng *rng) {
    tm_rules rules = tm_default_rules(grid);
    rules.slip = between(rng, 0, 4) / 4.0;
    rules.on_pit = (tm_pit_rule)between(rng, TM_PIT_LOSES, TM_PIT_RESTARTS);
    rules.rewards.revisit = rules.rewards.step;
    rules.rewards.coin = 0;
    rules.seed = tm_rng_next(rng) >> 11;
    return rules;
}

static tm_model random_model(tm_rng *rng) {
    tm_maze maze = random_world(rng, 7);
    return model_with(maze, random_rules(&maze.grid, rng));
}

static tm_learner taught(const tm_model *model, tm_lesson lesson) {
    tm_learner learner;
    assert_true(tm_learner_init(&learner, model, &lesson));
    tm_learner_run(&learner, INT32_MAX);
    tm_learner_conclude(&learner);
    return learner;
}

static tm_learner planned(const tm_model *model, tm_method method, double discount) {
    return taught(model, (tm_lesson){method, .discount = discount});
}

static tm_evaluation judged(const tm_learner *learner) {
    uint8_t *policy = malloc(tm_policy_size(&learner->model->size));
    tm_evaluation evaluation;
    tm_learner_policy(learner, policy);
    assert_true(tm_evaluate(&evaluation, learner->model, policy));
    free(policy);
    return evaluation;
}

static int32_t state_of(const tm_model *model, tm_cell cell, bool has_key) {
    return model->state_at[tm_policy_index(&model->size, cell, has_key)];
}

static void check_move_is_in_model(const tm_model *model, TreasureMaze *game, tm_action action) {
    const tm_progress *now = &game->progress;
    tm_transition outcomes[TM_MOST_TRANSITIONS];
    size_t count =
        tm_model_transitions(model, state_of(model, now->player, now->has_key), action, outcomes);
    tm_game_act(game, action);
    double total = 0;
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        total += outcomes[i].chance;
        found |= outcomes[i].next == state_of(model, now->player, now->has_key) &&
                 outcomes[i].reward == (double)now->reward / TM_REWARD_UNIT &&
                 outcomes[i].terminated == tm_ending_terminated(now->ending);
    }
    assert_true(found);
    assert_near(total, 1, DBL_EPSILON);
}

TEST(an_exact_model_lists_whatever_happens_in_play) {
    tm_rng rng = {1};
    for (int round = 0; round < 600; round++) {
        tm_maze maze = random_world(&rng, 6);
        tm_rules rules = random_rules(&maze.grid, &rng);
        tm_model model;
        assert_true(tm_model_init(&model, &maze, &rules) && model.exact);
        TreasureMaze game = game_with(maze, rules);
        while (!is_over(&game)) {
            check_move_is_in_model(&model, &game, any_action(&rng));
        }
        tm_game_free(&game);
        tm_model_free(&model);
    }
}

TEST(a_model_is_not_exact_if_revisits_or_coins_pay_differently) {
    tm_model model = model_of("S.\n.G");
    assert_false(model.exact);
    tm_rules rules = model.rules;
    tm_model_free(&model);
    rules.rewards.revisit = rules.rewards.step;
    model = model_with(world_from("S$\n.G"), rules);
    assert_false(model.exact);
    assert_true(model.edges[0][TM_RIGHT].reward == -0.04);
    tm_model_free(&model);
}

// Russell and Norvig give 0.705 and 0.918, since they charge 0.04 for the first cell as well.
TEST(four_by_three_has_the_textbooks_values_and_policy) {
    static const uint8_t actions[] = {TM_RIGHT,     TM_RIGHT, TM_RIGHT, TM_NO_ACTION, TM_UP,  TM_UP,
                                      TM_NO_ACTION, TM_UP,    TM_LEFT,  TM_LEFT,      TM_LEFT};
    tm_model model = named_model("four-by-three");
    for (tm_method method = TM_VALUE_ITERATION; method <= TM_POLICY_ITERATION; method++) {
        tm_learner learner = planned(&model, method, 1);
        assert_int_equal(learner.status, TM_LEARNED);
        assert_near(learner.values[model.start], 0.745, 0.0005);
        assert_near(learner.values[state_of(&model, (tm_cell){0, 2}, false)], 0.958, 0.0005);
        assert_memory_equal(learner.actions, actions, sizeof actions);
        tm_learner_free(&learner);
    }
    tm_model_free(&model);
}

// With no discount, dawdling for ever has the same value as the best way on.
TEST(the_best_policy_for_the_frozen_lake_wins_fourteen_times_in_seventeen) {
    tm_model model = named_model("frozen-lake");
    for (tm_method method = TM_VALUE_ITERATION; method <= TM_POLICY_ITERATION; method++) {
        tm_learner learner = planned(&model, method, 1);
        tm_evaluation evaluation = judged(&learner);
        assert_near(learner.values[model.start], 14.0 / 17, 1e-7);
        assert_near(evaluation.win_chances[model.start], 14.0 / 17, 1e-9);
        assert_true(evaluation.converged && evaluation.wins == 0 && evaluation.free_cells == 11);
        free(evaluation.win_chances);
        tm_learner_free(&learner);
    }
    tm_model_free(&model);
}

static int moves_to_the_end(const tm_model *model, tm_lesson lesson) {
    tm_learner learner = taught(model, lesson);
    int moves = 0;
    for (int32_t state = model->start; state != model->count && moves < 100; moves++) {
        state = model->edges[state][learner.actions[state]].onward;
    }
    tm_learner_free(&learner);
    return moves;
}

TEST(on_the_cliff_q_learning_takes_the_edge_and_sarsa_a_safer_way) {
    tm_model model = named_model("cliff");
    tm_lesson lesson = tm_default_lesson(TM_SARSA);
    for (lesson.seed = 0; lesson.seed < 20; lesson.seed++) {
        lesson.method = TM_Q_LEARNING;
        assert_int_equal(moves_to_the_end(&model, lesson), 13);
        lesson.method = TM_SARSA;
        assert_in_range(moves_to_the_end(&model, lesson), 15, 17);
    }
    tm_model_free(&model);
}

TEST(q_learning_from_random_starts_wins_the_original_maze_from_all_50_cells) {
    tm_model model = named_model("original");
    tm_lesson lesson = tm_default_lesson(TM_Q_LEARNING);
    lesson.random_starts = true;
    for (lesson.seed = 0; lesson.seed < 20; lesson.seed++) {
        tm_learner learner = taught(&model, lesson);
        tm_evaluation evaluation = judged(&learner);
        assert_true(evaluation.wins == 50 && evaluation.free_cells == 50);
        free(evaluation.win_chances);
        tm_learner_free(&learner);
    }
    tm_model_free(&model);
}

static void check_bellman(const tm_learner *learner, int32_t state) {
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_transition outcomes[TM_MOST_TRANSITIONS];
        double worth = 0;
        for (size_t i = tm_model_transitions(learner->model, state, action, outcomes); i-- > 0;) {
            double ahead = outcomes[i].terminated ? 0 : learner->values[outcomes[i].next];
            worth += outcomes[i].chance * (outcomes[i].reward + learner->lesson.discount * ahead);
        }
        assert_near(learner->action_values[state][action], worth, 1e-8);
        assert_true(worth < learner->values[state] + 1e-8);
        assert_true(action != learner->actions[state] || worth > learner->values[state] - 1e-5);
    }
}

TEST(both_iterations_solve_bellmans_equations) {
    tm_rng rng = {2};
    for (int round = 0; round < 300; round++) {
        tm_model model = random_model(&rng);
        tm_learner learner = planned(&model, (tm_method)(round % 2), round % 3 * 0.48);
        assert_int_equal(learner.status, TM_LEARNED);
        for (int32_t i = 0; i < model.count; i++) {
            check_bellman(&learner, i);
        }
        tm_learner_free(&learner);
        tm_model_free(&model);
    }
}

TEST(a_treasure_too_far_to_show_in_the_values_is_still_found_and_its_key_first) {
    tm_maze maze =
        generated(corner_to_corner(61, 61), (tm_recipe){TM_BACKTRACKER, .door = true}, 1);
    tm_model model = model_with(maze, tm_default_rules(&maze.grid));
    tm_learner learner = planned(&model, TM_VALUE_ITERATION, 0.5);
    tm_evaluation evaluation = judged(&learner);
    assert_int_equal(evaluation.wins, evaluation.free_cells);
    free(evaluation.win_chances);
    tm_learner_free(&learner);
    tm_model_free(&model);
}

static void check_status(tm_model model, double discount, tm_learner_status wanted) {
    for (tm_method method = TM_VALUE_ITERATION; method <= TM_POLICY_ITERATION; method++) {
        tm_learner learner = planned(&model, method, discount);
        assert_int_equal(learner.status, wanted);
        tm_learner_free(&learner);
    }
    tm_model_free(&model);
}

TEST(endless_totals_and_slow_ones_are_reported) {
    check_status(model_of("S#.\n.#G"), 1, TM_VALUES_DIVERGE);
    check_status(model_of("S#.\n.#G"), 0.99, TM_LEARNED);
    check_status(model_of("S#.\n.#G"), 0.9999999, TM_OUT_OF_WORK);
    tm_maze maze = world_from("S..\n..G");
    tm_rules rules = tm_default_rules(&maze.grid);
    rules.rewards.step = 1;
    check_status(model_with(maze, rules), 1, TM_VALUES_DIVERGE);
}

TEST(a_learner_that_never_arrives_stops_at_its_bound) {
    tm_model model = model_of("S#.\n.#G");
    model.rules.max_turns = INT32_MAX;
    tm_learner learner = taught(&model, tm_default_lesson(TM_SARSA));
    assert_int_equal(learner.status, TM_OUT_OF_WORK);
    assert_int_equal(learner.work, TM_MOST_LEARNING_MOVES);
    tm_learner_free(&learner);
    tm_model_free(&model);
}

// The share of episodes that the policy wins in a real game.
static double share_won(TreasureMaze *game, const uint8_t *policy, int episodes) {
    const tm_progress *now = &game->progress;
    int won = 0;
    for (int episode = 0; episode < episodes; episode++, tm_game_reset(game)) {
        while (!is_over(game)) {
            tm_game_act(game, policy[tm_policy_index(&game->maze.grid, now->player, now->has_key)]);
        }
        won += tm_ending_status(now->ending) == TM_WIN;
    }
    return (double)won / episodes;
}

TEST(a_win_chance_is_the_share_of_real_games_that_are_won) {
    tm_rng rng = {3};
    int doubtful = 0;
    for (int round = 0; round < 40; round++) {
        tm_maze maze = world_from("KS.O\nO.DG\nC.O.");
        tm_rules rules = random_rules(&maze.grid, &rng);
        rules.on_pit = TM_PIT_LOSES;
        rules.has_min_reward = true;
        rules.min_reward = TM_NO_FLOOR;
        uint8_t policy[24];
        for (size_t i = 0; i < sizeof policy; i++) {
            policy[i] = (uint8_t)any_action(&rng);
        }
        tm_model model;
        tm_evaluation evaluation;
        assert_true(tm_model_init(&model, &maze, &rules) &&
                    tm_evaluate(&evaluation, &model, policy));
        TreasureMaze game = game_with(maze, rules);
        double chance = evaluation.win_chances[model.start];
        double share = share_won(&game, policy, 2000);
        assert_near(share, chance, 0.04);
        doubtful += chance > 0.05 && chance < 0.95;
        free(evaluation.win_chances);
        tm_game_free(&game);
        tm_model_free(&model);
    }
    assert_true(doubtful >= 10);
}

// A fused multiply-add, or any other change to the arithmetic, shows here.
TEST(each_method_gives_the_bits_that_it_always_has_however_often_it_is_looked_at) {
    static const uint32_t prints[] = {0xcb1a7e68, 0x352bf065, 0xf451b7b9, 0x691546bb};
    tm_model model = named_model("four-by-three");
    for (tm_method method = TM_VALUE_ITERATION; method <= TM_SARSA; method++) {
        tm_lesson lesson = tm_default_lesson(method);
        tm_learner whole = taught(&model, lesson);
        tm_learner paused;
        assert_true(tm_learner_init(&paused, &model, &lesson));
        while (paused.status == TM_LEARNING) {
            tm_learner_run(&paused, paused.rounds + 1);
            tm_learner_conclude(&paused);
        }
        assert_memory_equal(paused.values, whole.values, (size_t)model.count * sizeof(double));
        uint32_t print = 0;
        for (int32_t i = 0; i < model.count; i++) {
            uint64_t bits;
            memcpy(&bits, &whole.values[i], sizeof bits);
            print = print * 31 + (uint32_t)(bits ^ bits >> 32);
        }
        assert_int_equal(print, prints[method]);
        tm_learner_free(&whole);
        tm_learner_free(&paused);
    }
    tm_model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exact_model_lists_whatever_happens_in_play),
        cmocka_unit_test(a_model_is_not_exact_if_revisits_or_coins_pay_differently),
        cmocka_unit_test(four_by_three_has_the_textbooks_values_and_policy),
        cmocka_unit_test(the_best_policy_for_the_frozen_lake_wins_fourteen_times_in_seventeen),
        cmocka_unit_test(on_the_cliff_q_learning_takes_the_edge_and_sarsa_a_safer_way),
        cmocka_unit_test(q_learning_from_random_starts_wins_the_original_maze_from_all_50_cells),
        cmocka_unit_test(both_iterations_solve_bellmans_equations),
        cmocka_unit_test(a_treasure_too_far_to_show_in_the_values_is_still_found_and_its_key_first),
        cmocka_unit_test(endless_totals_and_slow_ones_are_reported),
        cmocka_unit_test(a_learner_that_never_arrives_stops_at_its_bound),
        cmocka_unit_test(a_win_chance_is_the_share_of_real_games_that_are_won),
        cmocka_unit_test(
            each_method_gives_the_bits_that_it_always_has_however_often_it_is_looked_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
