// Goes through the standings, for a caller that writes them out.
#ifndef CONTESTS_STANDINGS_ROWS_H
#define CONTESTS_STANDINGS_ROWS_H

#include "contests/standings.h"

// Writes the rows of the standings, up to `limit`.
typedef void row_writer(struct buffer *out, const struct contest_view *view,
                        const struct standing *standing);
void standings_write(struct buffer *out, const struct contest_view *view, size_t limit,
                     row_writer *write_row);
// The same, but a row that has not changed since the last call is copied. So every call must give
// the same writer.
void standings_write_cached(struct buffer *out, const struct contest_view *view, size_t limit,
                            row_writer *write_row);

#endif
