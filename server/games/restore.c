#include "games/restore.h"

#include "games/stored.h"
#include "games/table.h"
#include "store/store.h"

struct restoring {
    struct play *play;
    struct directory games;
};

static bool read_birth(struct restoring *restoring, struct game_birth *birth,
                       const struct game_record *record) {
    *birth = (struct game_birth){
        .number = record->number,
        .at = record->created_at,
        .account = read_owner(restoring->play, record->owner),
    };
    if (record->contest != 0) {
        struct game_place place = {record->contest, (int32_t)record->entrant,
                                   (int32_t)record->maze};
        struct play *play = restoring->play;
        birth->ownership = (struct ownership){play->extension->find_owner(play, place), place};
        if (!birth->ownership.owner || place.member != record->entrant ||
            place.slot != record->maze) {
            return false;
        }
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
    struct play *play = ((struct restoring *)context)->play;
    for (struct game *game = play->games; game; game = game->by_id.next) {
        const struct history *history = game->history;
        if ((history->length > 0 || history->episode > 0) && !game_replay(game)) {
            return false;
        }
        game_report_change(play, game);
    }
    return true;
}

bool restore(struct play *play, const char *path, int wakeup) {
    struct restoring restoring = {.play = play};
    struct store_reader reader = {
        .context = &restoring, .game = take_game, .stretch = take_stretch, .finish = replay_games};
    play->extension->prepare_reader(play, &reader);
    play->store = store_open(path, &reader, wakeup);
    buffer_free(&restoring.games.entries);
    return play->store != NULL;
}
