#include "contests/model.h"

#include "base/clock.h"
#include "base/macros.h"
#include "games/game.h"

#include <stdlib.h>

size_t contest_footprint(const struct contest_terms *terms) {
    const tm_grid *grid = &terms->blueprint.maze.grid;
    size_t name_table = sizeof(UT_hash_table) + HASH_INITIAL_NUM_BUCKETS * sizeof(UT_hash_bucket);
    return sizeof(struct contest) + name_table + (grid->cells ? tm_grid_size(grid) : 0);
}

struct contest *contest_insert(struct play *play, const struct contest *model) {
    struct contest *contest = malloc(sizeof *contest);
    if (!contest) {
        return NULL;
    }
    *contest = *model;
    if (tm_spec_copy(&contest->terms.blueprint, &model->terms.blueprint)) {
        HASH_ADD(by_id, contest_table(play)->contests, id, sizeof contest->id, contest);
    }
    if (!HASH_WAS_ADDED(contest->by_id)) {
        tm_spec_free(&contest->terms.blueprint);
        free(contest);
        return NULL;
    }
    account_adjust_kept(contest->account, 0, contest_footprint(&contest->terms));
    contest->account->contests++;
    return contest;
}

void contest_remove(struct play *play, struct contest *contest) {
    while (contest->entrants) {
        entrant_remove(contest, contest->entrants);
    }
    if (contest_table(play)->sweep_next == contest) {
        contest_table(play)->sweep_next = contest->by_id.next;
    }
    HASH_DELETE(by_id, contest_table(play)->contests, contest);
    account_adjust_kept(contest->account, contest_footprint(&contest->terms), 0);
    contest->account->contests--;
    tm_spec_free(&contest->terms.blueprint);
    free(contest);
}

enum contest_state contest_state(const struct play *play, const struct contest *contest) {
    const struct schedule *schedule = &contest->schedule;
    if (schedule->closed || (schedule->closes_at != 0 && play->now >= schedule->closes_at)) {
        return CONTEST_CLOSED;
    }
    return schedule->starts_at != 0 ? CONTEST_RUNNING : CONTEST_WAITING;
}

// A clock that is set back does not bring expiry forward.
void contest_touch(struct contest *contest, int64_t at) {
    if (at > contest->schedule.touched_at) {
        contest->schedule.touched_at = at;
    }
}

void contest_note_play(struct contest *contest, int64_t at) {
    contest->version++;
    contest_touch(contest, at);
}

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

int64_t contest_expires_at(const struct play *play, const struct contest *contest) {
    if (contest->schedule.deleted) {
        return 0;
    }
    return greater(contest->schedule.touched_at, contest->schedule.closes_at) +
           greater(CONTEST_KEPT_DAYS * DAY_MS, play->game_ttl_ms);
}

static struct entrant *entrant_of(const struct game *game) {
    return CONTAINER_OF(game->owner, struct entrant, as_owner);
}

static struct game_terms terms_of(const struct play *play, const struct game *game) {
    const struct contest *contest = entrant_of(game)->contest;
    bool closed = contest_state(play, contest) == CONTEST_CLOSED;
    return (struct game_terms){
        .moves = closed ? PLAY_CONTEST_CLOSED : PLAY_OK,
        .control = PLAY_CONTEST_RULES,
        .secrets = closed ? PLAY_OK : PLAY_CONTEST_SECRET,
        .group_id = contest->id,
        .slot = game->place.slot,
    };
}

static bool is_alive(const struct play *play, const struct game *game) {
    return play->now < contest_expires_at(play, entrant_of(game)->contest);
}

static void note_departure(struct game_listener *listener) {
    struct seat *seat = CONTAINER_OF(listener, struct seat, listener);
    if (!listener->game) {
        seat->entrant->games_begun--;
        seat->entrant->contest->game_count--;
    }
}

void entrant_hold_game(struct play *play, struct game *game) {
    struct entrant *entrant = entrant_of(game);
    struct seat *seat = &entrant->games[game->place.slot];
    *seat = (struct seat){{.changed = note_departure}, entrant};
    game_listen(play, game, &seat->listener);
    entrant->games_begun = game->place.slot + 1;
    entrant->contest->game_count++;
}

static void note_change(struct play *play, const struct game *game) {
    (void)play;
    contest_note_play(entrant_of(game)->contest, game_last_move_at(game));
}

static const struct owner_type entrant_as_owner = {
    .terms = terms_of,
    .is_alive = is_alive,
    .changed = note_change,
};

// The name and its folded form, which can be longer, are counted as this much.
enum { NAME_BYTES = 2 * NAME_SIZE };

static size_t entrant_size(const struct contest *contest) {
    return sizeof(struct entrant) + (size_t)contest->terms.mazes * sizeof(struct seat);
}

size_t entrant_footprint(const struct contest *contest) {
    return entrant_size(contest) + NAME_BYTES;
}

static void entrant_free(struct entrant *entrant) {
    free(entrant->name);
    free(entrant->folded_name);
    free(entrant);
}

struct entrant *entrant_insert(struct contest *contest, const char *name,
                               const struct key_hash *token) {
    struct entrant *entrant = calloc(1, entrant_size(contest));
    if (!entrant) {
        return NULL;
    }
    entrant->as_owner.type = &entrant_as_owner;
    entrant->contest = contest;
    entrant->position = (int32_t)HASH_CNT(by_name, contest->entrants);
    entrant->token = *token;
    entrant->name = strdup(name);
    entrant->folded_name = name_fold(name);
    if (entrant->name && entrant->folded_name) {
        HASH_ADD_KEYPTR(by_name, contest->entrants, entrant->folded_name,
                        strlen(entrant->folded_name), entrant);
    }
    if (!HASH_WAS_ADDED(entrant->by_name)) {
        entrant_free(entrant);
        return NULL;
    }
    account_adjust_kept(contest->account, 0, entrant_footprint(contest));
    return entrant;
}

void entrant_remove(struct contest *contest, struct entrant *entrant) {
    HASH_DELETE(by_name, contest->entrants, entrant);
    account_adjust_kept(contest->account, entrant_footprint(contest), 0);
    entrant_free(entrant);
}
