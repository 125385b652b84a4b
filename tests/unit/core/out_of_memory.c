// Fails the first allocation of a call, then the second, and so on until the call succeeds. The
// linker sends the library's allocations through the wrappers here.
#include <treasure_maze/batch.h>

#include "worlds.h"
#include <treasure_maze/learn.h>
#include <treasure_maze/read.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

enum { NEVER = -1 };
static int allocations_before_failure = NEVER;

static bool fails(void) {
    return allocations_before_failure != NEVER && allocations_before_failure-- == 0;
}

void *__wrap_malloc(size_t size) {
    return fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    return fails() ? NULL : __real_realloc(memory, size);
}

// Checks that a call failed just if one of its allocations did.
static bool succeeded(bool result) {
    assert_int_equal(result, allocations_before_failure != NEVER);
    allocations_before_failure = NEVER;
    return result;
}

#define FOR_EACH_FAILURE(call)                                                                     \
    for (int allowed = 0; allocations_before_failure = allowed, !succeeded(call); allowed++)

TEST(a_failed_generator_leaves_a_maze_that_can_be_tried_again) {
    for (tm_generator generator = TM_CLASSIC; generator <= TM_CAVES; generator++) {
        tm_recipe recipe = {.generator = generator, .density = 560000, .loops = 500000};
        tm_maze maze = corner_to_corner(9, 9);
        FOR_EACH_FAILURE(tm_generate(&maze, &recipe, 1)) {
            assert_null(maze.grid.cells);
        }
        tm_grid_free(&maze.grid);
    }
}

TEST(a_failed_solver_leaves_nothing_to_free) {
    tm_maze maze = original_maze();
    for (tm_algorithm algorithm = TM_BFS; algorithm <= TM_DEAD_END_FILL; algorithm++) {
        tm_solution solution;
        FOR_EACH_FAILURE(tm_solve(&solution, &maze, algorithm, 10)) {
            assert_true(!solution.actions && !solution.trace && !solution.abandoned);
        }
        tm_solution_free(&solution);
    }
    tm_grid_free(&maze.grid);
}

TEST(failed_learning_leaves_nothing_to_free) {
    tm_maze maze = original_maze();
    tm_rules rules = tm_default_rules(&maze.grid);
    tm_model model;
    FOR_EACH_FAILURE(tm_model_init(&model, &maze, &rules)) {
        assert_null(model.state_at);
    }
    for (tm_method method = TM_VALUE_ITERATION; method <= TM_SARSA; method++) {
        tm_lesson lesson = tm_default_lesson(method);
        tm_learner learner;
        FOR_EACH_FAILURE(tm_learner_init(&learner, &model, &lesson)) {
            assert_null(learner.workings);
        }
        tm_learner_free(&learner);
    }
    tm_evaluation evaluation;
    FOR_EACH_FAILURE(tm_evaluate(&evaluation, &model, (uint8_t[2 * 8 * 8]){0})) {
        assert_null(evaluation.win_chances);
    }
    free(evaluation.win_chances);
    tm_model_free(&model);
    tm_grid_free(&maze.grid);
}

TEST(a_failed_game_leaves_the_maze_with_the_caller) {
    tm_maze maze = original_maze();
    tm_rules rules = tm_default_rules(&maze.grid);
    rules.sight = TM_MAX_SIDE;
    TreasureMaze game;
    FOR_EACH_FAILURE(tm_game_init(&game, &maze, &rules)) {
        assert_non_null(maze.grid.cells);
    }
    tm_game_free(&game);
}

TEST(a_failed_agent_move_changes_nothing_that_follows) {
    tm_rng rng = {1};
    for (int round = 0; round < 60; round++) {
        TreasureMaze game = random_race(&rng, 40, round % 2 ? round : round % 4);
        TreasureMaze twin = twin_of(&game);
        for (int32_t turn = 0; turn < 200 && agent_can_move(&game); turn++) {
            tm_move move = 0;
            FOR_EACH_FAILURE(tm_agent_move(&game, &move)) {
                assert_int_equal(game.progress.agent.turn, turn);
            }
            assert_int_equal(move, agent_move(&twin));
        }
        tm_game_free(&twin);
        tm_game_free(&game);
    }
}

TEST(a_failed_spec_or_batch_leaves_nothing_to_free) {
    tm_options options = with(tiled("SKD\n##G"), TM_PARAM_SIGHT, 1);
    options.agent_policy = rows_of("RRD\n##G");
    tm_spec spec;
    tm_spec read;
    tm_batch batch;
    tm_fault fault;
    uint8_t bytes[64];
    FOR_EACH_FAILURE(tm_spec_make(&spec, &options, &fault)) {
        assert_int_equal(fault.kind, TM_OUT_OF_MEMORY);
    }
    size_t length = tm_spec_encode(&spec, bytes);
    FOR_EACH_FAILURE(tm_spec_decode(&read, bytes, length, &fault)) {
        assert_int_equal(fault.kind, TM_OUT_OF_MEMORY);
    }
    FOR_EACH_FAILURE(tm_batch_init(&batch, &read, 3, &fault)) {
        assert_null(batch.games);
    }
    FOR_EACH_FAILURE(tm_game_measure(batch.games)) {
        assert_null(batch.games->distances);
    }
    tm_batch_free(&batch);
    tm_spec_free(&spec);
    tm_spec_free(&read);
}

TEST(a_batch_steps_and_makes_new_mazes_with_no_allocation) {
    for (tm_generator generator = 0; tm_generator_names[generator]; generator++) {
        tm_options options = with((tm_options){0}, TM_PARAM_GENERATOR, generator);
        options = with(with(options, TM_PARAM_NEW_MAZE, 1), TM_PARAM_MAX_TURNS, 3);
        options = with(with(options, TM_PARAM_DOOR, 1), TM_PARAM_PITS, 0.1);
        tm_spec spec;
        tm_batch batch;
        tm_fault fault;
        assert_true(tm_spec_make(&spec, &options, &fault));
        assert_true(tm_batch_init(&batch, &spec, 1, &fault));
        batch.auto_reset = batch.random_start = true;
        uint16_t at[4];
        tm_batch_arrays arrays = {&(float){0}, at, at + 1, at + 2, at + 3, .flags = &(uint8_t){0}};
        allocations_before_failure = 0;
        for (uint8_t step = 0; step < 40; step++) {
            tm_batch_step(&batch, &step, &arrays);
        }
        assert_true(succeeded(batch.games->episode >= 10));
        tm_batch_free(&batch);
    }
}

TEST(a_reader_that_runs_out_of_memory_says_so_and_gives_no_other_answer) {
    static const char *const texts[] = {"2 1 3\n0 0 0", "S.G\nG..",         "m.#\n#.z",
                                        "D3B\nD46",     "[[0, 1], [0, 0]]", "11111\n1S G1\n11111"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        tm_reading reading;
        FOR_EACH_FAILURE(tm_read(&reading, texts[i], strlen(texts[i]), &(tm_read_options){0}) !=
                         TM_READ_NO_MEMORY) {
            assert_null(reading.maze.grid.cells);
        }
        tm_grid_free(&reading.maze.grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_that_runs_out_of_memory_says_so_and_gives_no_other_answer),
        cmocka_unit_test(a_failed_spec_or_batch_leaves_nothing_to_free),
        cmocka_unit_test(a_batch_steps_and_makes_new_mazes_with_no_allocation),
        cmocka_unit_test(a_failed_generator_leaves_a_maze_that_can_be_tried_again),
        cmocka_unit_test(a_failed_solver_leaves_nothing_to_free),
        cmocka_unit_test(failed_learning_leaves_nothing_to_free),
        cmocka_unit_test(a_failed_game_leaves_the_maze_with_the_caller),
        cmocka_unit_test(a_failed_agent_move_changes_nothing_that_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
