#include "ops/maze_work.h"

static void free_maze_work(void *context) {
    struct maze_work *work = context;
    blueprint_free(&work->blueprint);
    tm_game_free(&work->built);
}

struct maze_work *maze_work_begin(struct call *call, size_t cells) {
    struct maze_work *work = call_new_work(call, sizeof *work, free_maze_work);
    return work && call_expect_cells(call, cells) ? work : NULL;
}

void maze_work_build(struct call *call) {
    struct maze_work *work = call->work;
    call_check(call, blueprint_build(&work->blueprint, &work->built) ? PLAY_OK : PLAY_SERVER_FULL);
}
