// A contest's life: made, started, closed, played again and forgotten.
#include "play/internal.h"

#include <stdlib.h>

const char *const rank_by_names[] = {[RANK_BY_TURNS] = "turns", [RANK_BY_TIME] = "time", NULL};

static size_t footprint(const struct contest_terms *terms) {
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
    if (blueprint_copy(&contest->terms.blueprint, &model->terms.blueprint)) {
        HASH_ADD(by_id, play->contests, id, sizeof contest->id, contest);
    }
    if (!HASH_WAS_ADDED(contest->by_id)) {
        blueprint_free(&contest->terms.blueprint);
        free(contest);
        return NULL;
    }
    account_adjust(contest->account, 0, footprint(&contest->terms));
    contest->account->contests++;
    return contest;
}

void contest_remove(struct play *play, struct contest *contest) {
    while (contest->entrants) {
        entrant_remove(contest, contest->entrants);
    }
    if (play->sweep_contest == contest) {
        play->sweep_contest = contest->by_id.next;
    }
    HASH_DELETE(by_id, play->contests, contest);
    account_adjust(contest->account, footprint(&contest->terms), 0);
    contest->account->contests--;
    blueprint_free(&contest->terms.blueprint);
    free(contest);
}

struct contest *contest_find(struct play *play, const uuid_t id) {
    struct contest *contest = NULL;
    HASH_FIND(by_id, play->contests, id, sizeof(uuid_t), contest);
    return contest && play->now < contest_expires_at(play, contest) ? contest : NULL;
}

enum contest_state contest_state(const struct play *play, const struct contest *contest) {
    const struct schedule *schedule = &contest->schedule;
    if (schedule->closed || (schedule->closes_at != 0 && play->now >= schedule->closes_at)) {
        return CONTEST_CLOSED;
    }
    return schedule->starts_at != 0 ? CONTEST_RUNNING : CONTEST_WAITING;
}

// A clock that is set back does not bring expiry forward.
static void touch(struct contest *contest, int64_t at) {
    if (at > contest->schedule.touched_at) {
        contest->schedule.touched_at = at;
    }
}

void contest_note_play(struct contest *contest, int64_t at) {
    contest->version++;
    touch(contest, at);
}

static void save_whole(struct play *play, const struct change *change) {
    save_contest(play, change->subject);
}

static void save_discarded(struct play *play, const struct change *change) {
    store_delete_contest(play->store, ((const struct contest *)change->subject)->number);
}

static void remove_subject(struct play *play, const struct change *change) {
    contest_remove(play, change->subject);
}

static void keep_changed(struct play *play, const struct change *change) {
    contest_note_play(change->subject, play->now);
}

static void undo_changed(struct play *play, const struct change *change) {
    (void)play;
    ((struct contest *)change->subject)->schedule = change->before.schedule;
}

static const struct change_type contest_added = {.save = save_whole, .undo = remove_subject};
static const struct change_type contest_changed = {save_whole, keep_changed, undo_changed};
static const struct change_type contest_discarded = {.save = save_discarded,
                                                     .keep = remove_subject};

bool contest_will_change(struct play *play, struct contest *contest) {
    if (!changes_reserve(play, 1)) {
        return false;
    }
    change_add(play, &contest_changed, contest)->before.schedule = contest->schedule;
    touch(contest, play->now);
    return true;
}

void contest_discard(struct play *play, struct contest *contest) {
    change_add(play, &contest_discarded, contest);
}

// Completes a model that has its terms, keys and closing time, and adds it without entrants.
static enum play_result add(struct play *play, const struct address *client, struct contest *model,
                            struct contest **contest) {
    model->number = ++play->last_number;
    model->created_at = model->schedule.touched_at = play->now;
    model->account = budget_account(play->budget, client);
    enum play_result result = admit(play, model->account, footprint(&model->terms));
    if (result != PLAY_OK) {
        return result;
    }
    if (HASH_CNT(by_id, play->contests) >= MAX_CONTESTS) {
        return PLAY_TOO_MANY_CONTESTS;
    }
    if (play->budget->create_rate > 0 && model->account->contests >= MAX_OWN_CONTESTS) {
        return PLAY_TOO_MANY_OWN_CONTESTS;
    }
    if (!draw_uuid(model->id) || !changes_reserve(play, 1) ||
        !(*contest = contest_insert(play, model))) {
        return PLAY_SERVER_FULL;
    }
    change_add(play, &contest_added, *contest);
    return PLAY_OK;
}

// Better refused now than halfway through. A class may well be behind one address.
static bool could_be_played(const struct budget *budget, const struct contest_request *request) {
    size_t cells = tm_grid_size(&request->terms.blueprint.maze.grid);
    uint64_t entrants = request->roster_count > 0 ? request->roster_count : 1;
    uint64_t games = entrants * (uint64_t)request->terms.mazes;
    return games * game_footprint(cells, true) <= budget_share(budget, budget->limit);
}

enum play_result contest_create(struct play *play, const struct address *client,
                                const struct contest_request *request, struct contest_keys *keys,
                                struct contest **contest) {
    if (!could_be_played(play->budget, request)) {
        return PLAY_CONTEST_TOO_LARGE;
    }
    struct contest model = {.terms = request->terms, .schedule.closes_at = request->closes_at};
    if (!draw_key(keys->host.text, &model.host_key) || !draw_secret(&model.secret)) {
        return PLAY_SERVER_FULL;
    }
    if (request->secret) {
        model.secret = *request->secret;
    }
    size_t changes_before = play->change_count;
    enum play_result result = add(play, client, &model, contest);
    for (keys->enrolled = 0; result == PLAY_OK && keys->enrolled < request->roster_count;) {
        size_t i = keys->enrolled;
        result = entrant_enrol(play, *contest, &request->roster[i], &keys->tokens[i]);
        keys->enrolled += result == PLAY_OK;
    }
    return changes_undo_unless_ok(play, changes_before, result);
}

enum play_result contest_start(struct play *play, struct contest *contest, int64_t countdown_ms) {
    enum contest_state state = contest_state(play, contest);
    if (state != CONTEST_WAITING) {
        return state == CONTEST_CLOSED ? PLAY_CONTEST_CLOSED : PLAY_OK;
    }
    if (!contest_will_change(play, contest)) {
        return PLAY_SERVER_FULL;
    }
    contest->schedule.starts_at = play->now + countdown_ms;
    return PLAY_OK;
}

enum play_result contest_close(struct play *play, struct contest *contest) {
    if (contest_state(play, contest) == CONTEST_CLOSED) {
        return PLAY_OK;
    }
    if (!contest_will_change(play, contest)) {
        return PLAY_SERVER_FULL;
    }
    contest->schedule.closed = true;
    contest->schedule.closes_at = play->now;
    return PLAY_OK;
}

enum play_result contest_delete(struct play *play, struct contest *contest) {
    if (!contest_will_change(play, contest)) {
        return PLAY_SERVER_FULL;
    }
    contest->schedule.deleted = true;
    return PLAY_OK;
}

static enum play_result add_successor(struct play *play, const struct contest *contest,
                                      const struct address *client, struct contest **next) {
    struct contest model = {.terms = contest->terms, .host_key = contest->host_key};
    if (contest_state(play, contest) != CONTEST_CLOSED) {
        model.schedule.closes_at = contest->schedule.closes_at;
    }
    if (!draw_secret(&model.secret)) {
        return PLAY_SERVER_FULL;
    }
    enum play_result result = add(play, client, &model, next);
    for (const struct entrant *entrant = contest->entrants; entrant && result == PLAY_OK;
         entrant = entrant->by_name.next) {
        result = entrant_add(play, *next, entrant->name, &entrant->token);
    }
    return result;
}

enum play_result contest_rematch(struct play *play, struct contest *contest,
                                 const struct address *client, struct contest **next,
                                 bool *is_new) {
    *next = contest_find(play, contest->schedule.next_id);
    *is_new = !*next;
    if (*next) {
        return PLAY_OK;
    }
    size_t changes_before = play->change_count;
    enum play_result result = add_successor(play, contest, client, next);
    result = result ? result : contest_close(play, contest);
    if (result == PLAY_OK && !contest_will_change(play, contest)) {
        result = PLAY_SERVER_FULL;
    }
    if (result == PLAY_OK) {
        uuid_copy(contest->schedule.next_id, (*next)->id);
    }
    return changes_undo_unless_ok(play, changes_before, result);
}
