// Contests as JSON and as CSV.
#ifndef OPS_CONTEST_VIEWS_H
#define OPS_CONTEST_VIEWS_H

#include "contests/standings.h"
#include "ops/json_output.h"

// About the most that these take, for call_reserve.
size_t contest_size(size_t entrants);
size_t runs_size(const struct contest_view *view);

// All of a contest but its standings.
void put_contest_members(struct buffer *out, const struct contest_view *view, int64_t now);
void put_standings(struct buffer *out, const struct contest_view *view);
void put_standings_csv(struct buffer *out, const struct contest_view *view);
// Writes nothing unless the result is PLAY_OK.
enum play_result put_runs(struct buffer *out, const struct contest_view *view);

#endif
