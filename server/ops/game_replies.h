// Replying with a game, in the format that the call asks for.
#ifndef OPS_GAME_REPLIES_H
#define OPS_GAME_REPLIES_H

#include "ops/game_drawing.h"
#include "ops/game_views.h"

// Every operation that gives a snapshot takes one of these groups. The second allows pictures.
extern const struct field snapshot_fields, look_fields;

bool refuse_window(struct call *call);
// For a call that may ask for a `view`: checks that the game has one, and reserves its memory.
bool expect_view(struct call *call, const tm_grid *size, int32_t sight);
// The same for a whole snapshot, in the call's format.
bool expect_snapshot(struct call *call, const struct view *view);

// As JSON, or as text if the call asks. The memory must be reserved.
void reply_snapshot(struct call *call, enum outcome outcome, const struct view *view);
// The same, but JSON is returned open, for the caller to add to and close. NULL for text.
struct buffer *begin_snapshot(struct call *call, enum outcome outcome, const struct view *view);
// Writes the report for a binding that wants one. True if the call's format is a form of text,
// which is then the reply.
bool reply_in_words(struct call *call, enum outcome outcome, const struct view *view,
                    const struct happening *happening);
// The `prepare` stage of a look at a game, in any format. Its `work` is draw_game_picture.
void show_view(struct call *call, const struct view *view);

#endif
