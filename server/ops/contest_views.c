#include "ops/contest_views.h"

#include <stdlib.h>

enum { ROW_BYTES = 160 + MAX_NAME_CHARACTERS };

size_t contest_size(size_t entrants) {
    return entrants * ROW_BYTES;
}

size_t runs_size(const struct contest_view *view) {
    return view->game_count * (ROW_BYTES / 2);
}

static void put_standing(struct buffer *out, const struct standing *standing) {
    open_object(out, NULL);
    put_int(out, "rank", standing->rank);
    put_text(out, "name", standing->name);
    put_int(out, "solved", standing->solved);
    put_int(out, "turns", standing->turns);
    put_int_if(out, "time", standing->solved > 0, standing->time);
    put_int(out, "played", standing->played);
    put_bool(out, "playing", standing->playing);
    put_int_if(out, "turn", standing->turn >= 0, standing->turn);
    put_bool(out, "finished", standing->finished);
    put_cell_if(out, "position", standing->has_position, standing->position);
    close_object(out);
}

static void put_rows(struct buffer *out, const struct contest_view *view,
                     void (*put_row)(struct buffer *, const struct standing *)) {
    struct standing *standings = contest_standings(view);
    out->failed |= !standings;
    for (size_t i = 0; standings && i < view->entrant_count; i++) {
        put_row(out, &standings[i]);
    }
    free(standings);
}

static void put_game_terms(struct buffer *out, const struct contest_view *view) {
    open_object(out, "game");
    put_int(out, "rows", view->size.rows);
    put_int(out, "cols", view->size.cols);
    put_word(out, "generator", view->generator);
    put_int_if(out, "sight", view->sight != TM_NO_FOG, view->sight);
    put_int(out, "maxTurns", view->max_turns);
    close_object(out);
}

void put_contest_members(struct buffer *out, const struct contest_view *view, int64_t now) {
    static const char *const states[] = {
        [CONTEST_WAITING] = "waiting", [CONTEST_RUNNING] = "running", [CONTEST_CLOSED] = "closed"};
    put_uuid(out, "id", view->id);
    put_text(out, "name", view->name);
    put_word(out, "state", states[view->state]);
    put_word(out, "entry", view->open_entry ? "open" : "roster");
    put_int(out, "mazes", view->mazes);
    put_word(out, "rankBy", rank_by_names[view->rank_by]);
    put_game_terms(out, view);
    put_time(out, "createdAt", view->created_at);
    put_time(out, "startsAt", view->starts_at);
    put_time(out, "closesAt", view->closes_at);
    put_time(out, "expiresAt", view->expires_at);
    put_time(out, "serverTime", now);
    put_uuid(out, "next", view->next_id);
}

void put_standings(struct buffer *out, const struct contest_view *view) {
    open_array(out, "standings");
    put_rows(out, view, put_standing);
    close_array(out);
}

// Quoted if a spreadsheet might split it, and led by an apostrophe if it might be run as a formula.
static void put_csv_text(struct buffer *out, const char *text) {
    bool is_formula = strchr("=+-@", *text) != NULL;
    bool quoted = is_formula || strpbrk(text, "\",;");
    buffer_put(out, quoted ? "\"" : "");
    buffer_put(out, is_formula ? "'" : "");
    for (const char *at = text; *at; at++) {
        buffer_append(out, at, 1);
        // Where semicolons separate cells, a spreadsheet starts one here whatever the quotes say.
        bool starts_formula = *at == ';' && at[1] && strchr("=+-@", at[1]);
        buffer_put(out, *at == '"' ? "\"" : starts_formula ? "'" : "");
    }
    buffer_put(out, quoted ? "\"," : ",");
}

static void put_csv_row(struct buffer *out, const struct standing *standing) {
    put_int(out, NULL, standing->rank);
    put_csv_text(out, standing->name);
    put_int(out, NULL, standing->solved);
    put_int(out, NULL, standing->turns);
    if (standing->solved > 0) {
        put_bare_int(out, standing->time);
    }
    buffer_put(out, "\r\n");
}

void put_standings_csv(struct buffer *out, const struct contest_view *view) {
    // Without the byte-order mark, Excel does not take the file for UTF-8.
    buffer_put(out, "\xef\xbb\xbfrank,name,solved,turns,time\r\n");
    put_rows(out, view, put_csv_row);
}

static void put_run(void *out, const struct run *run) {
    open_object(out, NULL);
    put_text(out, "entrant", run->entrant);
    put_int(out, "maze", run->maze);
    put_uuid(out, "watchId", run->watch_id);
    put_word(out, "status", tm_status_names[tm_ending_status(run->ending)]);
    put_int(out, "turns", run->turns);
    close_object(out);
}

enum play_result put_runs(struct buffer *out, const struct contest_view *view) {
    struct secret secret;
    enum play_result result = contest_reveal_secret(view, &secret);
    if (result != PLAY_OK) {
        return result;
    }
    char text[SECRET_TEXT_SIZE];
    secret_format(text, &secret);
    open_object(out, NULL);
    put_word(out, "secret", text);
    open_array(out, "seeds");
    for (int32_t maze = 0; maze < view->mazes; maze++) {
        put_int(out, NULL, (int64_t)secret_maze_seed(&secret, maze));
    }
    close_array(out);
    open_array(out, "runs");
    result = contest_list_runs(view, put_run, out);
    close_array(out);
    close_object(out);
    return result;
}
