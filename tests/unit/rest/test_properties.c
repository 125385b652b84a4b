// Seeded random games through the API, held against the core library playing beside it.
#include "server.h"

#include <math.h>

enum { SEEDS = 60, MOVES = 40, MOST_SIDE = 14 };

static tm_reward reward_at(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return llround(json_number_value(json_object_get(object, key)) * TM_REWARD_UNIT);
}

static json_t *json_of_cell(tm_cell cell) {
    return json_pack("[ii]", cell.row, cell.col);
}

static json_t *json_of_grid(const tm_grid *grid) {
    json_t *rows = json_array();
    for (int32_t row = 0; row < grid->rows; row++) {
        json_t *cells = json_array();
        for (int32_t col = 0; col < grid->cols; col++) {
            json_array_append_new(cells, json_integer(tm_grid_row(grid, row)[col]));
        }
        json_array_append_new(rows, cells);
    }
    return rows;
}

// Returns the snapshot.
static json_t *create_twin(const TreasureMaze *game) {
    const tm_rules *rules = &game->rules;
    json_t *options = json_pack(
        "{so si so so sI ss so s{sf sf}}", "maze", json_of_grid(&game->maze.grid), "wall", 0,
        "start", json_of_cell(game->maze.start), "target", json_of_cell(game->maze.target), "seed",
        (json_int_t)rules->seed, "difficulty", tm_difficulty_names[rules->difficulty], "sight",
        rules->sight ? json_integer(rules->sight) : json_null(), "rewards", "wall",
        (double)rules->rewards.wall / TM_REWARD_UNIT, "step",
        (double)rules->rewards.step / TM_REWARD_UNIT);
    return json_reply(send_call(json_dumps(options, 0), "POST /api/games"), 201);
}

static void assert_shows(const json_t *reply, const TreasureMaze *game) {
    float observation[MOST_SIDE * MOST_SIDE];
    tm_game_observe(game, observation);
    const json_t *cells = json_object_get(reply, "envState");
    assert_int_equal(json_array_size(cells), tm_grid_size(&game->maze.grid));
    for (size_t i = 0; i < json_array_size(cells); i++) {
        assert_true(json_number_value(json_array_get(cells, i)) == observation[i]);
    }
    assert_int_equal(reward_at(reply, "totalReward"), game->progress.total_reward);
    assert_int_equal(integer_at(reply, "steps"), game->progress.steps);
    assert_string_equal(text_at(reply, "status"),
                        tm_status_names[tm_ending_status(game->progress.ending)]);
}

// Returns its reward.
static tm_reward act_in_both(const char *id, TreasureMaze *game, tm_action action) {
    tm_game_act(game, action);
    json_t *result = json_reply(send_call("", "POST /api/games/%s/act?action=%d", id, action), 200);
    assert_shows(result, game);
    return reward_at(result, "reward");
}

static void move_both_agents(const char *id, TreasureMaze *game) {
    agent_move(game);
    json_t *reply = json_reply(send_call("", "POST /api/games/%s/agent-move", id), 200);
    tm_cell position = game->progress.agent.position;
    bool is_seen = is_over(game) || tm_fog_is_known(game, position);
    assert_true(json_equal(json_object_get(json_object_get(reply, "agent"), "position"),
                           is_seen ? json_of_cell(position) : json_null()));
}

static void race_both(const char *id, TreasureMaze *game, tm_rng *rng) {
    tm_reward sum = 0;
    for (int move = 0; move < MOVES && !is_over(game); move++) {
        if (between(rng, 0, 2) == 0) {
            move_both_agents(id, game);
        } else {
            sum += act_in_both(id, game, any_action(rng));
        }
    }
    json_t *snapshot = json_reply(send_call("", "GET /api/games/%s", id), 200);
    assert_shows(snapshot, game);
    assert_int_equal(reward_at(snapshot, "totalReward"), sum);
}

TEST(the_api_plays_as_the_core_does_and_the_total_is_the_sum_of_the_rewards) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        tm_rng rng = {seed};
        TreasureMaze game = random_race(&rng, MOST_SIDE, between(&rng, TM_NO_FOG, 2));
        game.rules.rewards.wall = between(&rng, -9999, 9999);
        game.rules.rewards.step = between(&rng, -9999, 9999);
        server_begin(NULL, (size_t)1 << 30);
        race_both(text_at(create_twin(&game), "id"), &game, &rng);
        server_end();
        tm_game_free(&game);
    }
}

// Returns the count of its moves.
static int64_t walk_solution(const char *id, const char *algorithm) {
    json_t *solution =
        json_reply(send_call("", "GET /api/games/%s/solution?algorithm=%s", id, algorithm), 200);
    json_t *body = json_pack("{sO}", "actions", json_object_get(solution, "actions"));
    json_t *result = json_reply(send_call(json_dumps(body, 0), "POST /api/games/%s/act", id), 200);
    assert_string_equal(text_at(result, "status"), "win");
    assert_int_equal(integer_at(result, "steps"),
                     json_array_size(json_object_get(solution, "actions")));
    json_reply(send_call("", "POST /api/games/%s/reset", id), 200);
    return integer_at(result, "steps");
}

TEST(any_generated_maze_is_won_by_each_solvers_route) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        tm_rng rng = {seed};
        tm_grid size = random_outline(&rng, TM_MIN_SIDE, 40).grid;
        server_begin(NULL, (size_t)1 << 30);
        json_t *game =
            json_reply(send_call("", "POST /api/games?rows=%d&cols=%d&generator=%s&seed=%d",
                                 size.rows, size.cols, tm_generator_names[seed % 3], (int)seed),
                       201);
        int64_t shortest = integer_at(game, "shortestRoute");
        assert_int_equal(walk_solution(text_at(game, "id"), "bfs"), shortest);
        assert_int_equal(walk_solution(text_at(game, "id"), "astar"), shortest);
        assert_true(walk_solution(text_at(game, "id"), "dfs") >= shortest);
        server_end();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_api_plays_as_the_core_does_and_the_total_is_the_sum_of_the_rewards),
        cmocka_unit_test(any_generated_maze_is_won_by_each_solvers_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
