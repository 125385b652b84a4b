// All that can be seen of the world, as text. It holds nothing that is drawn at random, so two
// worlds in which the same things were done have the same portrait.
#ifndef TESTS_PLAY_PORTRAIT_H
#define TESTS_PLAY_PORTRAIT_H

#include "deeds.h"

// The caller frees it.
struct buffer portrait(void);
void assert_portrait(struct buffer *wanted);
// Opens a copy of what kill -9 would leave, and compares it with the world.
void assert_all_is_stored(void);

#endif
