#include "ops/learn_work.h"

#include "games/view.h"
#include "ops/parameter_fields.h"

// Of the model and a learner together.
enum { BYTES_PER_CELL = 24, BYTES_PER_STATE = 176 };

static void free_learn_work(void *context) {
    struct learn_work *work = context;
    tm_learner_free(&work->learner);
    tm_model_free(&work->model);
    tm_spec_free(&work->spec);
    free(work->policy);
}

static void replace_rules(tm_spec *spec, const struct fields *fields) {
    tm_options options = {0};
    parameters_to_options(fields, &options);
    for (tm_parameter_id id = 0; id < TM_PARAM_COUNT; id++) {
        if (tm_options_has(&options, id)) {
            tm_parameter_put(&tm_parameters[id], spec, options.values[id]);
        }
    }
}

static bool check_size(struct call *call, const struct view *view, size_t most_cells) {
    return tm_grid_size(&view->size) <= most_cells ||
           call_fail(call, TOO_LARGE, NULL,
                     "This maze has %zu cells, and this call takes at most %zu. The C library has "
                     "no such limit.",
                     tm_grid_size(&view->size), most_cells);
}

struct learn_work *learn_work_begin(struct call *call, size_t most_cells) {
    struct view view;
    view_as_player(&view, call->ops->play, call->game);
    struct learn_work *work = call_new_work(call, sizeof *work, free_learn_work);
    if (!work || !check_size(call, &view, most_cells) ||
        !call_check(call, view_copy_maze(&view, &work->spec.maze))) {
        return NULL;
    }
    work->spec.maze.start = view.progress.start;
    work->spec.rules = view.rules;
    replace_rules(&work->spec, &call->fields);

    const tm_grid *grid = &work->spec.maze.grid;
    size_t cells = tm_grid_size(grid);
    size_t layers = 1 + tm_grid_count(grid, TM_KEY, cells);
    work->grid_cells = layers * cells;
    work->most_states = layers * (cells - tm_grid_count(grid, TM_WALL, cells));
    call->work_is_slow = true;
    bool fits = call_reserve(call, cells * BYTES_PER_CELL + work->most_states * BYTES_PER_STATE);
    return fits ? work : NULL;
}

struct learn_work *learn_work_model(struct call *call) {
    struct learn_work *work = call->work;
    work->policy = malloc(tm_policy_size(&work->spec.maze.grid));
    bool made = work->policy && tm_model_init(&work->model, &work->spec.maze, &work->spec.rules);
    return call_check_memory(call, made) ? work : NULL;
}
