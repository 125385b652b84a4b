#include "contests/save.h"

#include "games/save.h"
#include "store/contest_tables.h"
#include "store/store.h"

static struct bytes bytes_of_text(const char *text) {
    return (struct bytes){text, text ? strlen(text) : 0};
}

void save_heading(struct play *play, const struct contest *contest) {
    const struct contest_terms *terms = &contest->terms;
    const struct schedule *schedule = &contest->schedule;
    struct contest_record record = {
        .number = contest->number,
        .id = BYTES_OF(contest->id),
        .name = bytes_of_text(contest->name),
        .owner = BYTES_OF(contest->account->client),
        .host_key_hash = BYTES_OF(contest->host_key),
        .secret = BYTES_OF(contest->secret),
        .family = contest->family,
        .next_id = BYTES_OF(schedule->next_id),
        .mazes = terms->mazes,
        .attempts = terms->attempts,
        .rank_by = terms->rank_by,
        .open_entry = terms->open_entry,
        .anonymous = terms->anonymous,
        .reveal = terms->reveal,
        .entrants = schedule->entrants,
        .reserved = schedule->reserved,
        .created_at = contest->created_at,
        .touched_at = schedule->touched_at,
        .starts_at = schedule->starts_at,
        .closes_at = schedule->closes_at,
        .last_extension = schedule->last_extension,
        .closed = schedule->closed,
        .ended = schedule->ended,
        .deleted = schedule->deleted,
    };
    store_put(play->store, &contests_table, &record);
}

void save_course(struct play *play, const struct contest *contest) {
    const struct course *course = &contest->sheet->course;
    for (int32_t maze = 0; maze < course->count; maze++) {
        struct buffer bytes = {0};
        struct bytes spec = encode_spec(play->store, &bytes, &course->specs[maze]);
        store_put(play->store, &courses_table,
                  &(struct course_record){contest->number, maze, spec});
        buffer_free(&bytes);
    }
}

void save_entrant(struct play *play, const struct entrant *entrant) {
    struct entrant_record record = {
        .contest = entrant->contest->number,
        .number = entrant->number,
        .name = bytes_of_text(entrant->name),
        .ref = bytes_of_text(entrant->ref),
        .token_hash = BYTES_OF(entrant->token->hash),
        .token_nonce = entrant->token->nonce,
        .extension = entrant->extension,
    };
    store_put(play->store, &entrants_table, &record);
}

void save_run(struct play *play, const struct entrant *entrant, int32_t slot,
              const struct run_result *result, tm_cell position) {
    struct run_record record = {
        .contest = entrant->contest->number,
        .entrant = entrant->number,
        .slot = slot,
        .game = entrant->runs[slot].game,
        .watch_id = BYTES_OF(entrant->runs[slot].watch_id),
        .turns = result->turns,
        .ending = result->ending,
        .reward = result->reward,
        .shortest_route = result->shortest_route,
        .moved_at = result->moved_at,
        .player_row = position.row,
        .player_col = position.col,
    };
    store_put(play->store, &runs_table, &record);
}

void erase_entrant(struct play *play, const struct entrant *entrant) {
    int64_t contest = entrant->contest->number;
    store_erase(play->store, &runs_table,
                QUERY("WHERE contest = ?1 AND entrant = ?2", contest, entrant->number));
    store_erase(play->store, &entrants_table,
                QUERY("WHERE contest = ?1 AND number = ?2", contest, entrant->number));
}

void erase_contest(struct play *play, const struct contest *contest) {
    store_erase(play->store, &courses_table, QUERY("WHERE contest = ?1", contest->number));
    store_erase(play->store, &contests_table, QUERY("WHERE number = ?1", contest->number));
}
