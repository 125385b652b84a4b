#include "ops/maze_work.h"

#include "ops/parameter_fields.h"

static void free_maze_work(void *context) {
    struct maze_work *work = context;
    tm_spec_free(&work->spec);
    tm_game_free(&work->built);
    free(work->reading);
    for (size_t i = 0; i < work->many_count; i++) {
        tm_game_free(&work->many[i]);
    }
    free(work->many);
}

struct maze_work *maze_work_begin(struct call *call, size_t cells) {
    struct maze_work *work = call_new_work(call, sizeof *work, free_maze_work);
    if (!work || !call_expect_cells(call, cells)) {
        return NULL;
    }
    // A long route may take many tries.
    call->work_is_slow |= field_given(&call->fields, parameter_field(TM_PARAM_MIN_ROUTE));
    return work;
}

bool build_game(struct call *call, tm_spec *spec, TreasureMaze *game) {
    tm_fault fault;
    if (!game_build(game, spec, &fault)) {
        fields_fail_fault(&call->fields, &fault, &call->problem);
        return call_refuse(call, &call->problem);
    }
    return true;
}

void maze_work_build(struct call *call) {
    struct maze_work *work = call->work;
    build_game(call, &work->spec, &work->built);
}
