// A contest and its standings, as JSON and as CSV.
#ifndef OPS_CONTEST_VIEWS_H
#define OPS_CONTEST_VIEWS_H

#include "contests/standings.h"
#include "ops/call.h"
#include "ops/json_output.h"

extern const char *const contest_state_names[], *const attendance_names[];

// About the most that so many rows of standings or entrants take, for call_reserve.
size_t rows_size(size_t rows);

// The mean of so many scores, to six decimals.
void put_score(struct buffer *out, const char *key, int64_t sum, int32_t count);
void put_standing(struct buffer *out, const char *key, const struct contest_view *view,
                  const struct standing *standing);

// An entrant's name, reference and token, for their host.
void put_ticket(struct buffer *out, const struct contest_view *view, const struct entrant *entrant,
                const char *host_key);
// Null unless the holder of the key issued it.
void put_token(struct buffer *out, const struct entrant *entrant, const char *host_key);

// How an entrant has done, for their host.
void put_grade_members(struct buffer *out, const struct contest_view *view,
                       const struct entrant *entrant);

// The whole contest, with at most `limit` rows of its standings.
void put_contest_members(struct buffer *out, const struct contest_view *view, size_t limit);
void put_standings_csv(struct buffer *out, const struct contest_view *view, size_t limit);

// Reserves what a reply of the call's whole contest takes. False after refusing.
bool reserve_standings(struct call *call);
// Begins a reply of the call's contest, and leaves the object open.
struct buffer *begin_contest_reply(struct call *call, enum outcome outcome,
                                   const struct contest_view *view, size_t limit);
struct buffer *begin_csv_reply(struct call *call, const char *file_name);

#endif
