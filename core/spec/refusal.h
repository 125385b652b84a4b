// Why a spec's maze could not be generated, in words for its user.
#ifndef TREASURE_MAZE_REFUSAL_H
#define TREASURE_MAZE_REFUSAL_H

#include <treasure_maze/spec.h>

// Whether the result is a success.
bool tm_check_generated(tm_generate_result result, const tm_spec *spec, tm_fault *fault);

#endif
