#include "contests/contests.h"

#include "contests/save.h"
#include "games/changes.h"
#include "games/game.h"
#include "games/room.h"

const char *const rank_by_names[] = {[RANK_BY_TURNS] = "turns", [RANK_BY_TIME] = "time", NULL};

struct contest *contest_find(struct play *play, const uuid_t id) {
    struct contest *contest = NULL;
    HASH_FIND(by_id, contest_table(play)->contests, id, sizeof(uuid_t), contest);
    return contest && play->now < contest_expires_at(play, contest) ? contest : NULL;
}

// Completes a model that has its terms, keys and closing time, and adds it without entrants.
static enum play_result add(struct play *play, const struct address *client, struct contest *model,
                            struct contest **contest) {
    model->number = ++play->last_number;
    model->created_at = model->schedule.touched_at = play->now;
    model->account = budget_account(play->budget, client);
    enum play_result result = admit(play, model->account, contest_footprint(&model->terms));
    if (result != PLAY_OK) {
        return result;
    }
    if (HASH_CNT(by_id, contest_table(play)->contests) >= MAX_CONTESTS) {
        return PLAY_TOO_MANY_CONTESTS;
    }
    if (play->budget->create_rate > 0 && model->account->contests >= MAX_OWN_CONTESTS) {
        return PLAY_TOO_MANY_OWN_CONTESTS;
    }
    if (!random_uuid(&play->ids, model->id) || !changes_reserve(play, 1) ||
        !(*contest = contest_insert(play, model))) {
        return PLAY_SERVER_FULL;
    }
    contest_note_added(play, *contest);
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
