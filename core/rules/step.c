#include "rules/stages.h"

tm_event tm_step(const tm_maze *world, const tm_rules *rules, const tm_state *state,
                 tm_action action, tm_luck luck) {
    return tm_step_inline(world, rules, state, action, luck, true);
}
