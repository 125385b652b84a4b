#include "ops/operations.h"

#include "base/macros.h"

// Each is in the file of its area, and ends with an operation that has no name.
extern const struct operation game_operations[];
extern const struct operation new_game_operations[];
extern const struct operation json_batch_operations[];
extern const struct operation packed_batch_operations[];
extern const struct operation solve_operations[];
extern const struct operation maze_operations[];
extern const struct operation learn_operations[];
extern const struct operation watch_operations[];
extern const struct operation replay_operations[];
extern const struct operation contest_operations[];
extern const struct operation contest_making_operations[];
extern const struct operation contest_game_operations[];
extern const struct operation contest_grade_operations[];
extern const struct operation contest_run_operations[];
extern const struct operation entrant_operations[];
extern const struct operation roster_operations[];
extern const struct operation operator_operations[];
extern const struct operation qr_code_operations[];

// clang-format off
static const struct operation *const areas[] = {
    game_operations,
    new_game_operations,
    json_batch_operations,
    packed_batch_operations,
    solve_operations,
    maze_operations,
    learn_operations,
    watch_operations,
    replay_operations,
    contest_operations,
    contest_making_operations,
    contest_game_operations,
    contest_grade_operations,
    contest_run_operations,
    entrant_operations,
    roster_operations,
    operator_operations,
    qr_code_operations,
};
// clang-format on

const struct operation *operation_named(const char *name) {
    for (size_t area = 0; area < COUNT_OF(areas); area++) {
        for (const struct operation *operation = areas[area]; operation->name; operation++) {
            if (strcmp(operation->name, name) == 0) {
                return operation;
            }
        }
    }
    return NULL;
}
