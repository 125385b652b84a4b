#include "store/format_1.h"

#include <treasure_maze/spec.h>

// clang-format off
#define SETUP(type, name) COLUMN_AS(#name, type, setup.name)
#define SETUP_COLUMNS(type) \
    SETUP(type, height), SETUP(type, width), SETUP(type, cells), SETUP(type, start), \
    SETUP(type, target), SETUP(type, difficulty), SETUP(type, max_turns), SETUP(type, sight), \
    SETUP(type, treasure_reward), SETUP(type, wall_reward), SETUP(type, revisit_reward), \
    SETUP(type, step_reward)

static const struct column game_columns[] = {
    COLUMN(game_1, number), COLUMN(game_1, id), COLUMN(game_1, watch_id), COLUMN(game_1, owner),
    COLUMN(game_1, created_at), COLUMN(game_1, seed), COLUMN(game_1, contest),
    COLUMN(game_1, entrant), COLUMN(game_1, maze), SETUP_COLUMNS(game_1),
};

static const struct column episode_columns[] = {
    COLUMN(episode_1, part), COLUMN(episode_1, game), COLUMN(episode_1, episode),
    COLUMN(episode_1, start), COLUMN(episode_1, began_at), COLUMN(episode_1, touched_at),
    COLUMN(episode_1, position), COLUMN(episode_1, moves),
};

static const struct column log_columns[] = {
    COLUMN(log_1, sequence), COLUMN(log_1, at), COLUMN_AS("stretches", log_1, chunks),
};

static const struct column contest_columns[] = {
    COLUMN(contest_1, number), COLUMN(contest_1, id), COLUMN(contest_1, name),
    COLUMN(contest_1, owner), COLUMN(contest_1, host_key_hash), COLUMN(contest_1, secret),
    COLUMN(contest_1, next_id), COLUMN(contest_1, mazes), COLUMN(contest_1, rank_by),
    COLUMN(contest_1, open_entry), COLUMN(contest_1, created_at), COLUMN(contest_1, touched_at),
    COLUMN(contest_1, starts_at), COLUMN(contest_1, closes_at), COLUMN(contest_1, closed),
    COLUMN(contest_1, deleted), COLUMN(contest_1, generator), COLUMN(contest_1, density),
    COLUMN(contest_1, loops), SETUP_COLUMNS(contest_1),
};

static const struct column entrant_columns[] = {
    COLUMN(entrant_1, contest), COLUMN(entrant_1, position), COLUMN(entrant_1, name),
    COLUMN(entrant_1, token_hash),
};
// clang-format on

#define TABLE_1(name, keys, columns)                                                               \
    { name, keys, columns, COUNT_OF(columns), .sums_single_bytes = true }

const struct table games_1 = TABLE_1("games_1", 1, game_columns);
const struct table episodes_1 = TABLE_1("episodes_1", 1, episode_columns);
const struct table log_1 = TABLE_1("log_1", 1, log_columns);
const struct table contests_1 = TABLE_1("contests_1", 1, contest_columns);
const struct table entrants_1 = TABLE_1("entrants_1", 2, entrant_columns);

int format_1_set_aside(struct database *database) {
    return database_execute(database, "ALTER TABLE games RENAME TO games_1;"
                                      "ALTER TABLE episodes RENAME TO episodes_1;"
                                      "ALTER TABLE log RENAME TO log_1;"
                                      "ALTER TABLE contests RENAME TO contests_1;"
                                      "ALTER TABLE entrants RENAME TO entrants_1");
}

int format_1_drop(struct database *database) {
    return database_execute(database, "DROP TABLE games_1; DROP TABLE episodes_1;"
                                      "DROP TABLE log_1; DROP TABLE contests_1;"
                                      "DROP TABLE entrants_1");
}

static bool within(int64_t value, int64_t least, int64_t most) {
    return value >= least && value <= most;
}

// Enough to convert it safely. Decoding the spec checks the rest.
static bool is_sound(const struct setup_1 *setup) {
    if (!within(setup->height, TM_MIN_SIDE, TM_MAX_SIDE) ||
        !within(setup->width, TM_MIN_SIDE, TM_MAX_SIDE)) {
        return false;
    }
    int64_t cells = setup->height * setup->width;
    return within(setup->start, 0, cells - 1) && within(setup->target, 0, cells - 1) &&
           (setup->cells.length == 0 || setup->cells.length == (size_t)(cells + 7) / 8) &&
           within(setup->max_turns, 1, INT32_MAX) && within(setup->sight, 0, TM_MAX_SIDE) &&
           within(setup->difficulty, TM_EASY, TM_HARD);
}

static tm_cell cell_at(const struct setup_1 *setup, int64_t index) {
    return (tm_cell){(int32_t)(index / setup->width), (int32_t)(index % setup->width)};
}

static tm_rules rules_of(const struct setup_1 *setup, const tm_grid *grid, int64_t seed) {
    tm_rules rules = tm_default_rules(grid);
    rules.rewards.treasure = setup->treasure_reward;
    rules.rewards.wall = setup->wall_reward;
    rules.rewards.revisit = setup->revisit_reward;
    rules.rewards.step = setup->step_reward;
    rules.seed = (uint64_t)seed;
    rules.max_turns = (int32_t)setup->max_turns;
    rules.sight = (int32_t)setup->sight;
    rules.difficulty = (tm_difficulty)setup->difficulty;
    rules.min_reward = tm_min_reward(grid);
    rules.has_min_reward = true;
    return rules;
}

static bool unpack_cells(tm_grid *grid, const uint8_t *bits) {
    if (!tm_grid_init(grid, grid->rows, grid->cols)) {
        return false;
    }
    for (size_t i = 0; i < tm_grid_size(grid); i++) {
        grid->cells[i] = bits[i / 8] >> (i % 8) & 1;
    }
    return true;
}

int format_1_encode(struct buffer *spec, const struct setup_1 *setup, int64_t seed,
                    const tm_recipe *recipe) {
    if (!is_sound(setup) || (setup->cells.length == 0 && !recipe)) {
        return SQLITE_CORRUPT;
    }
    tm_grid size = {(int32_t)setup->height, (int32_t)setup->width, NULL};
    tm_spec made = {
        .maze = {size, cell_at(setup, setup->start), cell_at(setup, setup->target)},
        .rules = rules_of(setup, &size, seed),
    };
    if (setup->cells.length == 0) {
        made.recipe = *recipe;
        made.origin.generated = true;
    } else if (!unpack_cells(&made.maze.grid, setup->cells.data)) {
        return SQLITE_NOMEM;
    }
    spec->length = 0;
    char *bytes = buffer_extend(spec, tm_spec_encode(&made, NULL));
    if (bytes) {
        tm_spec_encode(&made, (uint8_t *)bytes);
    }
    tm_spec_free(&made);
    return bytes ? SQLITE_OK : SQLITE_NOMEM;
}
