// All that can be seen of the world, as text. It holds nothing that is drawn at random, so two
// worlds in which the same things were done have the same description.
#ifndef TESTS_GAMES_DESCRIBE_H
#define TESTS_GAMES_DESCRIBE_H

#include "actions.h"

// The caller frees it.
struct buffer describe_world(void);
void assert_world_is(struct buffer *wanted);
// Opens a copy of what kill -9 would leave, and compares it with the world.
void assert_all_is_stored(void);

#endif
