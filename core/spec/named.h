// The worlds that can be asked for by name.
#ifndef TREASURE_MAZE_NAMED_H
#define TREASURE_MAZE_NAMED_H

#include <treasure_maze/options.h>

// Replaces `world` with its tiles, and adds its rules to those that are given.
bool tm_expand_named_world(tm_options *options, tm_fault *fault);

#endif
