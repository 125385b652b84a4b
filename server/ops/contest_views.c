#include "ops/contest_views.h"

#include "contests/csv_table.h"
#include "contests/standings_rows.h"
#include "games/play.h"
#include "ops/contest_subjects.h"

const char *const contest_state_names[] = {
    [CONTEST_WAITING] = "waiting", [CONTEST_RUNNING] = "running", [CONTEST_CLOSED] = "closed"};

const char *const attendance_names[] = {[ENTRANT_ABSENT] = "absent",
                                        [ENTRANT_UNFINISHED] = "unfinished",
                                        [ENTRANT_FINISHED] = "finished"};

size_t rows_size(size_t rows) {
    return rows * (224 + MAX_NAME_CHARACTERS);
}

void put_score(struct buffer *out, const char *key, int64_t sum, int32_t count) {
    enum { MILLION = 1000000 };
    int64_t divisor = count * (SCORE_UNIT / MILLION);
    int64_t millionths = (sum + divisor / 2) / divisor;
    char text[] = "0.000000,";
    text[0] = (char)('0' + millionths / MILLION);
    size_t length = 1;
    for (int64_t rest = millionths % MILLION, at = 2; rest > 0; rest = rest * 10 % MILLION) {
        text[at++] = (char)('0' + rest * 10 / MILLION);
        length = (size_t)at;
    }
    text[length] = ',';
    put_key(out, key);
    buffer_append(out, text, length + 1);
}

// A score tells how long the shortest routes are, so it is shown only where it decides the ranks.
static void put_merit(struct buffer *out, const char *key, const struct contest_view *view,
                      const struct tally *best) {
    if (view->terms.rank_by == RANK_BY_SCORE) {
        put_score(out, key, best->score, view->terms.mazes);
    } else if (view->terms.rank_by == RANK_BY_REWARD) {
        put_reward(out, key, best->reward);
    }
}

void put_standing(struct buffer *out, const char *key, const struct contest_view *view,
                  const struct standing *standing) {
    const struct tally *best = &standing->best;
    open_object(out, key);
    put_int(out, "rank", standing->rank);
    put_printable(out, "name", standing->name);
    put_int(out, "solved", best->solved);
    put_int(out, "turns", best->turns);
    put_int_if(out, "time", best->solved > 0, standing->time);
    put_merit(out, rank_by_names[view->terms.rank_by], view, best);
    put_int(out, "played", best->played);
    put_int(out, "attempts", standing->attempts);
    put_bool(out, "playing", standing->playing);
    put_int_if(out, "maze", standing->maze >= 0, standing->maze);
    put_int_if(out, "turn", standing->turn >= 0, standing->turn);
    put_bool(out, "finished", standing->finished);
    put_cell_if(out, "position", standing->has_position, standing->position);
    close_object(out);
}

void put_token(struct buffer *out, const struct entrant *entrant, const char *host_key) {
    struct key_text token;
    put_word(out, "token", entrant_token(entrant, host_key, &token) ? token.text : NULL);
}

void put_ticket(struct buffer *out, const struct contest_view *view, const struct entrant *entrant,
                const char *host_key) {
    struct entrant_view shown = entrant_view(view, entrant);
    open_object(out, NULL);
    put_printable(out, "name", shown.name);
    if (shown.ref) {
        put_printable(out, "ref", shown.ref);
    }
    put_token(out, entrant, host_key);
    close_object(out);
}

void put_grade_members(struct buffer *out, const struct contest_view *view,
                       const struct entrant *entrant) {
    struct entrant_view shown = entrant_view(view, entrant);
    struct standing standing = standing_of(view, entrant);
    put_printable(out, "name", shown.name);
    put_printable(out, "ref", shown.ref);
    put_word(out, "status", attendance_names[shown.attendance]);
    put_int(out, "attempts", standing.attempts);
    put_int(out, "solved", standing.best.solved);
    put_score(out, "score", standing.best.score, view->terms.mazes);
    put_int(out, "rank", standing.rank);
    put_int_if(out, "bestAttempt", standing.attempts > 0, standing.best.attempt);
    put_time(out, "extension", shown.extension);
    put_time(out, "closesAt", shown.closes_at);
}

static void put_json_row(struct buffer *out, const struct contest_view *view,
                         const struct standing *standing) {
    put_standing(out, NULL, view, standing);
}

static void put_maze_terms(struct buffer *out, const char *key, struct maze_view maze) {
    open_object(out, key);
    put_int(out, "rows", maze.size.rows);
    put_int(out, "cols", maze.size.cols);
    put_word(out, "generator", maze.generator);
    put_int_if(out, "sight", maze.rules.sight != TM_NO_FOG, maze.rules.sight);
    put_int(out, "maxTurns", maze.rules.max_turns);
    put_floor(out, "minReward", maze.rules.min_reward);
    put_real(out, "slip", maze.rules.slip);
    put_bool(out, "hasTiles", maze.tiled);
    close_object(out);
}

static void put_course(struct buffer *out, const struct contest_view *view) {
    put_maze_terms(out, "game", contest_maze(view, 0));
    if (!view->mazes_differ) {
        put_null(out, "games");
        return;
    }
    open_array(out, "games");
    for (int32_t maze = 0; maze < view->terms.mazes; maze++) {
        put_maze_terms(out, NULL, contest_maze(view, maze));
    }
    close_array(out);
}

void put_contest_members(struct buffer *out, const struct contest_view *view, size_t limit) {
    put_uuid(out, "id", view->id);
    put_text(out, "name", view->name);
    put_word(out, "state", contest_state_names[view->state]);
    put_word(out, "entry", view->terms.open_entry ? "open" : "roster");
    put_int(out, "mazes", view->terms.mazes);
    put_int(out, "attempts", view->terms.attempts);
    put_word(out, "rankBy", rank_by_names[view->terms.rank_by]);
    put_word(out, "standingsShown", view->terms.anonymous ? "anonymous" : "named");
    put_bool(out, "reveal", view->terms.reveal);
    put_bool(out, "revealed", view->revealed);
    put_course(out, view);
    put_time(out, "createdAt", view->created_at);
    put_time(out, "startsAt", view->starts_at);
    put_time(out, "closesAt", view->closes_at);
    put_time(out, "expiresAt", view->expires_at);
    put_time(out, "serverTime", play_now(view->play));
    put_uuid(out, "next", view->next_id);
    put_int(out, "entrantCount", (int64_t)view->entrant_count);
    open_array(out, "standings");
    standings_write_cached(out, view, limit, put_json_row);
    close_array(out);
}

static void put_csv_row(struct buffer *out, const struct contest_view *view,
                        const struct standing *standing) {
    const struct tally *best = &standing->best;
    put_int(out, NULL, standing->rank);
    csv_put_text(out, standing->name ? standing->name : "");
    put_int(out, NULL, best->solved);
    put_int(out, NULL, best->turns);
    if (best->solved > 0) {
        put_bare_int(out, standing->time);
    }
    buffer_put(out, ",");
    put_merit(out, NULL, view, best);
    csv_end_row(out);
}

void put_standings_csv(struct buffer *out, const struct contest_view *view, size_t limit) {
    enum rank_by rank_by = view->terms.rank_by;
    buffer_put(out, "rank,name,solved,turns,time,");
    if (rank_by == RANK_BY_SCORE || rank_by == RANK_BY_REWARD) {
        csv_put_text(out, rank_by_names[rank_by]);
    }
    csv_end_row(out);
    standings_write(out, view, limit, put_csv_row);
}

bool reserve_standings(struct call *call) {
    return call_reserve(call, rows_size(contest_view_of(call).entrant_count));
}

struct buffer *begin_contest_reply(struct call *call, enum outcome outcome,
                                   const struct contest_view *view, size_t limit) {
    if (outcome == REPLY_CREATED) {
        call_note_created(call, "contests", view->id);
    }
    struct buffer *out = call_reply_json(call, outcome);
    open_object(out, NULL);
    put_contest_members(out, view, limit);
    return out;
}

struct buffer *begin_csv_reply(struct call *call, const char *file_name) {
    struct buffer *out = call_reply(call, REPLY_OK, "text/csv; charset=utf-8");
    call->reply.file_name = file_name;
    buffer_put(out, CSV_BYTE_ORDER_MARK);
    return out;
}
