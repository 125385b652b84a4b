// What the reader made of a file, or could make of it, as JSON.
#ifndef OPS_READING_VIEWS_H
#define OPS_READING_VIEWS_H

#include "ops/problem.h"

#include <treasure_maze/read.h>

// The member `read`.
void put_reading(struct buffer *out, const tm_reading *reading);
// Gives an ambiguous_maze problem its `symbols` and `readings`. False if memory runs out.
bool add_readings(struct problem *problem, const tm_reading *reading);

#endif
