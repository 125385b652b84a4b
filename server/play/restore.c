// The store's records as games and contests. Nothing in a record is trusted until it is checked.
#include "base/buffer.h"
#include "play/internal.h"

// Far beyond any real count or date, and small enough that sums of them cannot overflow.
#define MAX_STORED (INT64_C(1) << 46)

// Finds what was restored by its key. Keys are added in rising order.
struct directory {
    struct buffer entries;
};

struct entry {
    int64_t key;
    void *item;
};

struct restoring {
    struct play *play;
    struct directory contests;
    struct directory entrants;
    struct directory games;
};

static bool directory_add(struct directory *directory, int64_t key, void *item) {
    buffer_append(&directory->entries, &(struct entry){key, item}, sizeof(struct entry));
    return item && !directory->entries.failed;
}

static int compare_key(const void *key, const void *entry) {
    int64_t difference = *(const int64_t *)key - ((const struct entry *)entry)->key;
    return (difference > 0) - (difference < 0);
}

static void *directory_find(const struct directory *directory, int64_t key) {
    size_t count = directory->entries.length / sizeof(struct entry);
    const struct entry *entry =
        count ? bsearch(&key, directory->entries.data, count, sizeof *entry, compare_key) : NULL;
    return entry ? entry->item : NULL;
}

static bool within(int64_t value, int64_t least, int64_t most) {
    return value >= least && value <= most;
}

static bool is_stored_number(int64_t value) {
    return within(value, 0, MAX_STORED);
}

// A number is never used twice, even if only the log still remembers the game that had it.
static bool note_number(struct play *play, int64_t number) {
    if (number > play->last_number) {
        play->last_number = number;
    }
    return within(number, 1, MAX_STORED);
}

static bool read_fixed(void *value, size_t size, struct bytes bytes) {
    if (bytes.length != size) {
        return false;
    }
    memcpy(value, bytes.data, size);
    return true;
}

static struct account *read_owner(struct play *play, struct bytes owner) {
    struct address client;
    return read_fixed(&client, sizeof client, owner) ? budget_account(play->budget, &client) : NULL;
}

// What counts as a fine name may change with Unicode; a stored one need only be text.
static bool read_name(struct name *name, struct bytes bytes) {
    *name = (struct name){""};
    return within((int64_t)bytes.length, 1, sizeof name->text - 1) &&
           read_fixed(name->text, bytes.length, bytes) && name_is_text(name->text, bytes.length);
}

static bool read_cell(tm_cell *cell, const tm_grid *grid, int64_t index) {
    if (!within(index, 0, (int64_t)tm_grid_size(grid) - 1)) {
        return false;
    }
    *cell = (tm_cell){(int32_t)(index / grid->cols), (int32_t)(index % grid->cols)};
    return true;
}

static bool read_cells(tm_grid *grid, struct bytes bits) {
    size_t count = tm_grid_size(grid);
    if (bits.length != (count + 7) / 8 || !tm_grid_init(grid, grid->rows, grid->cols)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        grid->cells[i] = ((const uint8_t *)bits.data)[i / 8] >> (i % 8) & 1;
    }
    return true;
}

static bool read_rules(tm_rules *rules, const tm_grid *grid, const struct setup_record *setup) {
    *rules = (tm_rules){
        .rewards = {setup->treasure_reward, setup->wall_reward, setup->revisit_reward,
                    setup->step_reward},
        .max_turns = (int32_t)setup->max_turns,
        .sight = (int32_t)setup->sight,
        .difficulty = (tm_difficulty)setup->difficulty,
    };
    return within(setup->treasure_reward, -MAX_REWARD, MAX_REWARD) &&
           within(setup->wall_reward, -MAX_REWARD, MAX_REWARD) &&
           within(setup->revisit_reward, -MAX_REWARD, MAX_REWARD) &&
           within(setup->step_reward, -MAX_REWARD, MAX_REWARD) &&
           within(setup->max_turns, 1, tm_turn_limit(grid)) &&
           within(setup->sight, TM_NO_FOG, TM_MAX_SIDE) &&
           within(setup->difficulty, TM_EASY, TM_HARD);
}

// The caller frees the blueprint, even on failure.
static bool read_setup(struct blueprint *blueprint, const struct setup_record *setup) {
    if (!within(setup->height, TM_MIN_SIDE, TM_MAX_SIDE) ||
        !within(setup->width, TM_MIN_SIDE, TM_MAX_SIDE)) {
        return false;
    }
    tm_maze *maze = &blueprint->maze;
    maze->grid = (tm_grid){(int32_t)setup->height, (int32_t)setup->width, NULL};
    return read_cell(&maze->start, &maze->grid, setup->start) &&
           read_cell(&maze->target, &maze->grid, setup->target) &&
           read_rules(&blueprint->rules, &maze->grid, setup) &&
           (setup->cells.length == 0 || read_cells(&maze->grid, setup->cells)) &&
           tm_maze_check_ends(maze) == TM_ENDS_FINE;
}

static bool read_terms(struct contest_terms *terms, const struct contest_record *record) {
    terms->mazes = (int32_t)record->mazes;
    terms->rank_by = (enum rank_by)record->rank_by;
    terms->open_entry = record->open_entry;
    terms->blueprint.recipe = (tm_recipe){.generator = (tm_generator)record->generator,
                                          .density = (int32_t)record->density,
                                          .loops = (int32_t)record->loops};
    return read_name(&terms->name, record->name) && within(record->mazes, 1, MAX_MAZES) &&
           within(record->rank_by, RANK_BY_TURNS, RANK_BY_TIME) &&
           within(record->generator, TM_CLASSIC, TM_WILSON) &&
           within(record->density, 0, TM_WHOLE_SHARE) && within(record->loops, 0, TM_WHOLE_SHARE) &&
           read_setup(&terms->blueprint, &record->setup);
}

static bool read_schedule(struct schedule *schedule, const struct contest_record *record) {
    schedule->touched_at = record->touched_at;
    schedule->starts_at = record->starts_at;
    schedule->closes_at = record->closes_at;
    schedule->closed = record->closed;
    schedule->deleted = record->deleted;
    // The host may choose a closing time as late as the year 9999.
    return is_stored_number(record->touched_at) && is_stored_number(record->starts_at) &&
           within(record->closes_at, 0, 4 * MAX_STORED) &&
           read_fixed(schedule->next_id, sizeof schedule->next_id, record->next_id);
}

static bool take_contest(void *context, const struct contest_record *record) {
    struct restoring *restoring = context;
    struct play *play = restoring->play;
    struct contest model = {
        .number = record->number,
        .created_at = record->created_at,
        .account = read_owner(play, record->owner),
    };
    bool sound = model.account && note_number(play, record->number) &&
                 is_stored_number(record->created_at) &&
                 read_fixed(model.id, sizeof model.id, record->id) &&
                 read_fixed(&model.host_key, sizeof model.host_key, record->host_key_hash) &&
                 read_fixed(&model.secret, sizeof model.secret, record->secret) &&
                 read_schedule(&model.schedule, record) && read_terms(&model.terms, record) &&
                 directory_add(&restoring->contests, record->number, contest_insert(play, &model));
    blueprint_free(&model.terms.blueprint);
    return sound;
}

// Negative, and so in no directory, if either part is out of range.
static int64_t entrant_key(int64_t contest, int64_t position) {
    bool sound = is_stored_number(contest) && within(position, 0, MAX_ENTRANTS - 1);
    return sound ? contest * MAX_ENTRANTS + position : -1;
}

static bool take_entrant(void *context, const struct entrant_record *record) {
    struct restoring *restoring = context;
    int64_t key = entrant_key(record->contest, record->position);
    struct contest *contest =
        key < 0 ? NULL : directory_find(&restoring->contests, record->contest);
    struct name name;
    struct key_hash token;
    return contest && record->position == HASH_CNT(by_name, contest->entrants) &&
           read_name(&name, record->name) && read_fixed(&token, sizeof token, record->token_hash) &&
           directory_add(&restoring->entrants, key, entrant_insert(contest, name.text, &token));
}

static bool read_birth(struct restoring *restoring, struct game_birth *birth,
                       const struct game_record *record) {
    *birth = (struct game_birth){
        .number = record->number,
        .at = record->created_at,
        .account = read_owner(restoring->play, record->owner),
    };
    if (record->contest != 0) {
        struct entrant *entrant =
            directory_find(&restoring->entrants, entrant_key(record->contest, record->entrant));
        if (!entrant ||
            !within(record->maze, entrant->games_begun, entrant->contest->terms.mazes - 1)) {
            return false;
        }
        birth->entrant = entrant;
        birth->contest_maze = (int32_t)record->maze;
    }
    return birth->account && note_number(restoring->play, record->number) &&
           is_stored_number(record->created_at) &&
           read_fixed(birth->id, sizeof birth->id, record->id) &&
           read_fixed(birth->watch_id, sizeof birth->watch_id, record->watch_id);
}

static bool take_game(void *context, const struct game_record *record) {
    struct restoring *restoring = context;
    struct game_birth birth;
    struct blueprint blueprint = {0};
    TreasureMaze built = {0};
    bool sound = read_birth(restoring, &birth, record) && within(record->seed, 0, MAX_SEED) &&
                 read_setup(&blueprint, &record->setup) && blueprint.maze.grid.cells;
    blueprint.rules.seed = (uint64_t)record->seed;
    sound = sound && tm_game_init(&built, &blueprint.maze, &blueprint.rules) &&
            directory_add(&restoring->games, record->number,
                          game_insert(restoring->play, &birth, &built));
    tm_game_free(&built);
    blueprint_free(&blueprint);
    return sound;
}

static bool enter_episode(struct game *game, const struct stretch_record *record) {
    tm_cell start;
    if (record->position != 0 || !is_stored_number(record->began_at) ||
        !read_cell(&start, &game->core.maze.grid, record->start) ||
        !tm_game_can_start_at(&game->core, start)) {
        return false;
    }
    struct history *history =
        history_new(game->history->account, record->episode, start, record->began_at);
    if (history) {
        history_release(game->history);
        game->history = history;
        game->folded_length = 0;
    }
    return history != NULL;
}

// The log overlaps the folded rows until it is trimmed, so only what is new is taken.
static bool extend_episode(struct history *history, const struct stretch_record *record) {
    if (!within(record->position, 0, history->length)) {
        return false;
    }
    size_t known = history->length - (size_t)record->position;
    return known >= record->moves.length ||
           history_restore(history, (const uint8_t *)record->moves.data + known,
                           record->moves.length - known);
}

static bool take_stretch(void *context, const struct stretch_record *record, bool folded) {
    struct restoring *restoring = context;
    if (!note_number(restoring->play, record->game) || !is_stored_number(record->episode) ||
        !is_stored_number(record->touched_at)) {
        return false;
    }
    struct game *game = directory_find(&restoring->games, record->game);
    if (!game || record->episode < game->history->episode) {
        // The log may outlive a game or an episode; folded rows may not.
        return !folded;
    }
    if ((record->episode > game->history->episode && !enter_episode(game, record)) ||
        !extend_episode(game->history, record)) {
        return false;
    }
    if (record->touched_at > game->touched_at) {
        game->touched_at = record->touched_at;
    }
    game->folded_length = folded ? game->history->length : game->folded_length;
    game->needs_fold = !folded;
    return true;
}

static bool replay_games(void *context) {
    const struct play *play = ((struct restoring *)context)->play;
    for (struct game *game = play->games; game; game = game->by_id.next) {
        const struct history *history = game->history;
        if ((history->length > 0 || history->episode > 0) && !game_replay(game)) {
            return false;
        }
        if (game->entrant) {
            contest_note_play(game->entrant->contest, history->began_at + history->elapsed);
        }
    }
    return true;
}

bool restore(struct play *play, const char *path, int wakeup) {
    struct restoring restoring = {.play = play};
    const struct store_reader reader = {
        &restoring, take_contest, take_entrant, take_game, take_stretch, replay_games,
    };
    play->store = store_open(path, &reader, wakeup);
    buffer_free(&restoring.contests.entries);
    buffer_free(&restoring.entrants.entries);
    buffer_free(&restoring.games.entries);
    return play->store != NULL;
}
