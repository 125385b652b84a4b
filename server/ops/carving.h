// The order in which a generator carved a maze, for a call that asks for it.
#ifndef OPS_CARVING_H
#define OPS_CARVING_H

#include "ops/call.h"

extern const struct field carving_field;

// For `prepare`. False after refusing.
bool expect_carving(struct call *call, size_t cells);
// Writes nothing unless the fields ask for it. The game's maze must have been generated.
void put_carving(struct buffer *out, const struct fields *fields, const TreasureMaze *game);

#endif
