#include "describe.h"
#include "contests/extension.h"

#include <inttypes.h>

#define NUMBERS(...) (const int64_t[]){__VA_ARGS__}, COUNT(((const int64_t[]){__VA_ARGS__}))

static void put_numbers(struct buffer *out, const char *title, const int64_t *numbers,
                        size_t count) {
    buffer_printf(out, " %s", title);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(out, " %" PRId64, numbers[i]);
    }
}

static void mix(uint64_t *sum, int64_t value) {
    *sum = *sum * 1000003 + (uint64_t)value;
}

static void mix_cell(void *sum, tm_cell cell) {
    mix(sum, cell.row * TM_MAX_SIDE + cell.col);
}

static int64_t sum_of_cells(const struct view *view) {
    uint64_t sum = 0;
    for (size_t i = 0; i < tm_grid_size(&view->size); i++) {
        uint8_t cells[2];
        view_cells(view, VIEW_MAP, i, 1, &cells[0]);
        view_cells(view, VIEW_OBSERVATION, i, 1, &cells[1]);
        mix(&sum, cells[0] * 3 + cells[1]);
    }
    mix_cell(&sum, view->target);
    view_visited(view, mix_cell, &sum);
    view_trail(view, mix_cell, &sum);
    return (int64_t)sum;
}

static int64_t sum_of_events(const struct view *view) {
    struct follower *follower = follower_live(world.play, view, NULL, NULL);
    assert_true(follower_rewind(follower, view->episode, 0));
    uint64_t sum = 0;
    struct event event;
    do {
        follower_next(follower, &event);
        mix(&sum, event.kind * TM_ACTION_COUNT + event.action);
        mix(&sum, event.time);
        mix(&sum, event.progress.agent.last_move);
    } while (event.kind != EVENT_NONE);
    follower_close(follower);
    // What the history adds up to is what the game itself says.
    assert_true(tm_cell_equal(event.progress.player, view->progress.player));
    assert_int_equal(event.progress.total_reward, view->progress.total_reward);
    return (int64_t)sum;
}

static int64_t sum_of_replay(const struct view *view) {
    struct follower *follower = follower_of_past(view);
    uint64_t sum = fingerprint(0, view_first_grid(view)->cells, tm_grid_size(&view->size));
    struct event event;
    do {
        follower_next(follower, &event);
        mix(&sum, event.time + event.progress.total_reward + event.progress.ending);
    } while (event.kind != EVENT_NONE);
    follower_close(follower);
    return (int64_t)sum;
}

static void put_progress(struct buffer *out, const tm_progress *progress) {
    const tm_agent_progress *agent = &progress->agent;
    put_numbers(out, "player",
                NUMBERS(progress->player.row, progress->player.col, progress->turn, progress->steps,
                        progress->total_reward, progress->mode, progress->ending));
    put_numbers(out, "agent",
                NUMBERS(agent->position.row, agent->position.col, agent->turn, agent->steps,
                        agent->in_view));
}

static void put_game(struct buffer *out, int slot) {
    struct view view = view_of(slot);
    const tm_rules *rules = &view.rules;
    int32_t route = 0;
    view_shortest_route(&view, &route);
    put_numbers(out, "\ngame",
                NUMBERS(slot, uuid_compare(view.id, world.games[slot].id) == 0,
                        view.contest_id != NULL, view.contest_maze, view.secret));
    put_numbers(out, "rules",
                NUMBERS(rules->seed, rules->max_turns, rules->sight, rules->difficulty,
                        rules->rewards.treasure, rules->rewards.wall, rules->rewards.revisit,
                        rules->rewards.step));
    put_numbers(out, "episode",
                NUMBERS(view.episode, view.began_at, view.start.row, view.start.col, route));
    put_progress(out, &view.progress);
    put_numbers(out, "sums", NUMBERS(sum_of_cells(&view), sum_of_events(&view)));
    for (int64_t episode = view.episode - 1; episode >= 0; episode--) {
        struct view past = view;
        if (view_turn_to_replay(&past, episode) == PLAY_OK) {
            put_numbers(out, "kept",
                        NUMBERS(episode, past.rules.seed, past.start.row, sum_of_replay(&past)));
        }
    }
}

static void put_standings(struct buffer *out, const struct contest_view *view) {
    for (size_t place = 0; place < view->entrant_count; place++) {
        const struct entrant *entrant = entrant_in_place(view, place);
        struct standing row = standing_of(view, entrant);
        put_numbers(out, row.name,
                    NUMBERS(row.rank, row.best.solved, row.best.played, row.best.turns,
                            row.best.score, row.best.reward, row.time, row.turn, row.playing,
                            row.position.row, row.position.col,
                            entrant_view(view, entrant).extension));
    }
}

static void put_keys(struct buffer *out, const struct contest_view *view,
                     const struct known_contest *known) {
    struct secret secret = {0};
    contest_secret(view, &secret);
    put_numbers(out, "keys",
                NUMBERS(memcmp(&secret, &known_secret, sizeof secret) == 0,
                        contest_identify(view->contest, known->host.text).is_host));
    for (size_t i = 0; i < TOKEN_SLOTS; i++) {
        buffer_put(out, contest_identify(view->contest, known->tokens[i].text).entrant ? "+" : "-");
    }
}

static void put_contest(struct buffer *out, int slot) {
    struct contest_view view = contest_view_of(slot);
    struct maze_view maze = contest_maze(&view, 0);
    struct contest *next = NULL;
    put_numbers(out, "\ncontest",
                NUMBERS(slot, view.state, (int64_t)view.run_count,
                        contest_find_rematch(world.play, view.contest, &next)));
    put_numbers(out, view.name,
                NUMBERS(view.terms.open_entry, view.terms.mazes, view.terms.rank_by, maze.size.rows,
                        maze.size.cols, maze.rules.sight, maze.rules.max_turns));
    buffer_put(out, maze.generator ? maze.generator : "given");
    put_numbers(out, "times",
                NUMBERS(view.created_at, view.starts_at, view.closes_at, view.expires_at));
    put_keys(out, &view, &world.contests[slot]);
    put_standings(out, &view);
}

struct buffer describe_world(void) {
    struct buffer out = {0};
    for (int slot = 0; slot < GAME_SLOTS; slot++) {
        if (game_exists(slot)) {
            put_game(&out, slot);
        }
    }
    for (int slot = 0; slot < CONTEST_SLOTS; slot++) {
        if (find_contest(slot)) {
            put_contest(&out, slot);
        }
    }
    return out;
}

void assert_world_is(struct buffer *wanted) {
    struct buffer actual = describe_world();
    assert_same_text(&actual, wanted);
    buffer_free(&actual);
}

void assert_all_is_stored(void) {
    struct scratch remains;
    scratch_begin_as_crash_of(&remains, &world.scratch);
    struct budget budget = {.limit = world.budget.limit};
    struct play_options options = world.options;
    options.data_file = remains.file;
    struct play *copy = play_open(&options, &contests_extension, &budget, remains.wakeup);
    assert_non_null(copy);
    struct play *live = world.play;
    world.play = copy;
    pass_time(0);
    struct buffer stored = describe_world();
    world.play = live;
    play_close(copy);
    budget_free(&budget);
    scratch_end(&remains);
    assert_world_is(&stored);
    buffer_free(&stored);
}
