// A game's cells as JSON, in each of the forms that the API gives them.
#ifndef OPS_GRID_VIEWS_H
#define OPS_GRID_VIEWS_H

#include "base/buffer.h"
#include "games/view.h"

// These write the members `maze`, `tiles` and `seen`.
void put_map(struct buffer *out, const struct view *view);
void put_tiles(struct buffer *out, const struct view *view);
void put_sighting(struct buffer *out, const struct sighting *seen);

// As in `envState`: one flat list.
void put_observation(struct buffer *out, const char *key, const struct view *view);
// As in `view`: rows of tile codes. The game must have an observation of this kind.
void put_learners_view(struct buffer *out, const char *key, const struct view *view,
                       tm_view_kind kind);

#endif
