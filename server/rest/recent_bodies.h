// The fields of the last few short JSON bodies. A bot sends the same four again and again, and
// jansson takes longer over one than the game takes over the move.
#ifndef REST_RECENT_BODIES_H
#define REST_RECENT_BODIES_H

#include "ops/field.h"

// Gives `fields`, which must be empty, what this body gave when it was last read for the same
// operation. False if that is not known.
bool recent_bodies_recall(const struct buffer *body, struct fields *fields);
// Notes that this body alone gave these fields.
void recent_bodies_note(const struct buffer *body, const struct fields *fields);

#endif
