#include "contests/runs.h"

#include "contests/heading.h"
#include "contests/ranking.h"
#include "contests/save.h"
#include "contests/sheet.h"
#include "contests/twins.h"
#include "games/changes.h"
#include "games/find.h"
#include "games/table.h"

#include <stdlib.h>
#include <treasure_maze/solve.h>

static struct contest *contest_of(const struct game *game) {
    return CONTAINER_OF(game->owner, struct sheet, as_owner)->contest;
}

// NULL once their removal is committed.
static struct entrant *player_of(const struct game *game) {
    return sheet_find_numbered(contest_of(game)->sheet, game->place.member);
}

static bool is_alive(const struct play *play, const struct game *game) {
    const struct entrant *entrant = player_of(game);
    return entrant && !entrant->removed && game->place.slot < entrant->run_count &&
           play->now < contest_expires_at(play, entrant->contest);
}

static struct game_terms terms_of(const struct play *play, const struct game *game) {
    const struct contest *contest = contest_of(game);
    bool is_closed = contest_state(play, contest) == CONTEST_CLOSED;
    const struct entrant *entrant = is_closed ? player_of(game) : NULL;
    bool is_extended = entrant && !entrant_is_closed(play, entrant);
    enum play_result secrets = contest->terms.reveal ? PLAY_CONTEST_SECRET : PLAY_CONTEST_PRIVATE;
    return (struct game_terms){
        .moves = is_closed && !is_extended ? PLAY_CONTEST_CLOSED : PLAY_OK,
        .control = PLAY_CONTEST_RULES,
        .secrets = contest_is_revealed(play, contest) ? PLAY_OK : secrets,
        .group_id = contest->id,
        .slot = game->place.slot % contest->terms.mazes,
        .round = game->place.slot / contest->terms.mazes,
    };
}

static bool is_host_key(const struct game *game, const char *key) {
    struct key_hash hash = key_hash_of(key);
    return key_hash_equal(&hash, &contest_of(game)->host_key);
}

// A move is dated after any that the contest has seen, so no clock can put a later win first.
static int64_t date_of(const struct game *game) {
    const struct sheet *sheet = contest_of(game)->sheet;
    int64_t at = game_last_move_at(game);
    return at < sheet->moved_at ? sheet->moved_at + 1 : at;
}

static struct run_result result_of(const struct entrant *entrant, const struct game *game) {
    const tm_progress *progress = &game->core.progress;
    return (struct run_result){
        .reward = progress->total_reward,
        .moved_at = date_of(game),
        .turns = progress->turn,
        .shortest_route = entrant->runs[game->place.slot].result.shortest_route,
        .ending = progress->ending,
    };
}

static void set_result(struct entrant *entrant, int32_t slot, const struct run_result *result) {
    struct run_result *kept = &entrant->runs[slot].result;
    bool moves_them = result->ending != kept->ending;
    entrant->contest->sheet->turns += result->turns - kept->turns;
    entrant->contest->version++;
    *kept = *result;
    if (moves_them && !entrant->removed) {
        ranking_update(entrant);
    }
}

static void saving(struct play *play, const struct game *game) {
    const struct entrant *entrant = player_of(game);
    struct run_result result = result_of(entrant, game);
    save_run(play, entrant, game->place.slot, &result, game->core.progress.player);
}

static void keep_result(struct entrant *entrant, const struct game *game,
                        const struct run_result *result) {
    set_result(entrant, game->place.slot, result);
    if (game->place.slot == entrant->run_count - 1) {
        entrant->position = game->core.progress.player;
    }
    contest_note_move(entrant->contest, result->moved_at);
}

static void changed(struct play *play, const struct game *game) {
    struct entrant *entrant = player_of(game);
    struct run_result result = result_of(entrant, game);
    keep_result(entrant, game, &result);
    sheet_note_use(play, entrant->contest->sheet);
}

const struct owner_type sheet_as_owner = {
    .terms = terms_of,
    .is_alive = is_alive,
    .shows_all_to = is_host_key,
    .saving = saving,
    .changed = changed,
};

// Their latest game, if it is ahead of its run, by moves that await their commit.
static const struct game *pending_game(const struct play *play, const struct entrant *entrant) {
    const struct run *run = latest_run(entrant);
    const struct game *game =
        run && run->result.ending == TM_END_NONE ? table_find(play, run->game) : NULL;
    return game && game->episode->has_change && !game->is_behind ? game : NULL;
}

static bool has_run_under_way(const struct play *play, const struct entrant *entrant) {
    const struct game *game = pending_game(play, entrant);
    const struct run *run = latest_run(entrant);
    return run && (game ? game->core.progress.ending : run->result.ending) == TM_END_NONE;
}

static enum play_result check_attempt(const struct entrant *entrant, bool is_playing,
                                      int32_t asked) {
    const struct contest_terms *terms = &entrant->contest->terms;
    int32_t present = entrant->run_count > 0 ? (entrant->run_count - 1) / terms->mazes : 0;
    bool is_over = entrant->run_count == (present + 1) * terms->mazes && !is_playing;
    if (asked > present && asked < terms->attempts) {
        return is_over && asked == present + 1 ? PLAY_OK : PLAY_ATTEMPT_NOT_DUE;
    }
    if (!is_over && (asked == PRESENT_ATTEMPT || asked == present)) {
        return PLAY_OK;
    }
    if (asked >= terms->attempts && !is_over) {
        return PLAY_ATTEMPT_NOT_DUE;
    }
    return is_over && present + 1 == terms->attempts ? PLAY_NO_GAMES_LEFT : PLAY_ATTEMPT_OVER;
}

enum play_result entrant_next(struct play *play, struct entrant *entrant, int32_t attempt,
                              struct game **game, int32_t *slot) {
    const struct schedule *schedule = &entrant->contest->schedule;
    *game = NULL;
    *slot = entrant->run_count;
    if (entrant_is_closed(play, entrant)) {
        return PLAY_CONTEST_CLOSED;
    }
    if (schedule->starts_at == 0 || play->now < schedule->starts_at) {
        return PLAY_CONTEST_NOT_STARTED;
    }
    bool is_playing = has_run_under_way(play, entrant);
    enum play_result result = check_attempt(entrant, is_playing, attempt);
    if (result != PLAY_OK || !is_playing) {
        return result;
    }
    return game_find_numbered(play, latest_run(entrant)->game, game);
}

enum play_result entrant_next_spec(const struct entrant *entrant, tm_spec *spec) {
    const struct contest *contest = entrant->contest;
    int32_t slot = entrant->run_count;
    if (!tm_spec_copy(spec, course_spec(&contest->sheet->course, slot % contest->terms.mazes))) {
        return PLAY_SERVER_FULL;
    }
    spec->rules.seed = secret_maze_seed(&contest->secret, slot);
    return PLAY_OK;
}

enum play_result contest_practice_spec(const struct contest *contest, int32_t maze, tm_spec *spec) {
    bool made = spec_for_other_maze(spec, course_spec(&contest->sheet->course, maze));
    return made ? PLAY_OK : PLAY_SERVER_FULL;
}

// The game's own change saves the run.
static void save_nothing(struct play *play, const struct change *change) {
    (void)play, (void)change;
}

static void undo_begun(struct play *play, const struct change *change) {
    (void)play;
    struct entrant *entrant = change->subject;
    entrant->run_count--;
    entrant->contest->sheet->run_count--;
    entrant->contest->version++;
}

static const struct change_type run_begun = {.save = save_nothing, .undo = undo_begun};

static void undo_counted(struct play *play, const struct change *change) {
    (void)play;
    struct entrant *entrant = change->subject;
    struct run_result before;
    RECALL(change, before);
    set_result(entrant, entrant->run_count - 1, &before);
}

static const struct change_type counted_early = {.save = save_nothing, .undo = undo_counted};

// Needs a change reserved.
static void count_pending_moves(struct play *play, struct entrant *entrant) {
    const struct game *game = pending_game(play, entrant);
    if (game) {
        struct run_result result = result_of(entrant, game);
        REMEMBER(change_add(play, &counted_early, entrant), latest_run(entrant)->result);
        set_result(entrant, entrant->run_count - 1, &result);
    }
}

bool contest_count_pending_moves(struct play *play, struct contest *contest) {
    for (struct entrant *entrant = contest->sheet->by_name; entrant;
         entrant = entrant->by_name.next) {
        if (!changes_reserve(play, 1)) {
            return false;
        }
        count_pending_moves(play, entrant);
    }
    return true;
}

enum play_result entrant_begin_run(struct play *play, struct entrant *entrant, TreasureMaze *built,
                                   struct game **game) {
    struct contest *contest = entrant->contest;
    struct ownership ownership = {&contest->sheet->as_owner,
                                  {contest->number, entrant->number, entrant->run_count}};
    size_t changes_before = play->change_count;
    if (!changes_reserve(play, 2)) {
        return PLAY_SERVER_FULL;
    }
    count_pending_moves(play, entrant);
    struct run *run = entrant_add_run(entrant);
    if (!run) {
        return changes_undo_unless_ok(play, changes_before, PLAY_SERVER_FULL);
    }
    change_add(play, &run_begun, entrant);
    contest->version++;
    run->result.shortest_route = tm_game_distance(built, built->maze.start, false);
    enum play_result result = game_create(play, NULL, built, &ownership, game);
    if (result == PLAY_OK) {
        run->game = (*game)->number;
        uuid_copy(run->watch_id, (*game)->watch_id);
    }
    return changes_undo_unless_ok(play, changes_before, result);
}

// Release 1.0 deleted a contest's games in any order, and may have been stopped halfway.
static struct run *add_runs_up_to(struct play *play, struct entrant *entrant, int32_t slot) {
    struct run *run = NULL;
    while ((run = entrant_add_run(entrant)) && entrant->run_count <= slot) {
        run->result.ending = TM_END_RESIGNED;
        save_run(play, entrant, entrant->run_count - 1, &run->result, (tm_cell){0});
    }
    return run;
}

bool run_recover(struct play *play, const struct game *game) {
    struct entrant *entrant = player_of(game);
    int32_t slot = game->place.slot;
    bool fits = entrant && slot >= entrant->run_count && slot < entrant->contest->terms.mazes;
    struct run *run = fits ? add_runs_up_to(play, entrant, slot) : NULL;
    const tm_maze *maze = &game->core.maze;
    int32_t *distances = run ? tm_distances(&maze->grid, maze->target) : NULL;
    if (!distances) {
        return false;
    }
    run->game = game->number;
    uuid_copy(run->watch_id, game->watch_id);
    struct run_result result = result_of(entrant, game);
    result.moved_at = game_last_move_at(game);
    result.shortest_route = distances[tm_grid_index(&maze->grid, maze->start)];
    free(distances);
    keep_result(entrant, game, &result);
    save_run(play, entrant, slot, &result, game->core.progress.player);
    return true;
}
