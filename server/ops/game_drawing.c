#include "ops/game_drawing.h"

#include "render/text.h"

#include <sys/param.h>

static tm_cell within(tm_area area, tm_cell cell) {
    return (tm_cell){cell.row - area.first.row, cell.col - area.first.col};
}

static tm_area whole(const struct view *view) {
    return (tm_area){{0, 0}, view->size.rows, view->size.cols};
}

// False if memory runs out.
static bool scene_of_view(struct scene *scene, const struct view *view, tm_area area) {
    if (!scene_init(scene, area.rows, area.cols)) {
        return false;
    }
    for (int32_t row = 0; row < area.rows; row++) {
        tm_cell first = {area.first.row + row, area.first.col};
        view_tiles(view, tm_grid_index(&view->size, first), (size_t)area.cols,
                   tm_grid_row(&scene->tiles, row));
    }
    scene->player = within(area, view->progress.player);
    if (!view->contest_id && view->progress.agent.in_view) {
        scene->agent = within(area, view->progress.agent.position);
    }
    return true;
}

size_t game_text_size(const struct view *view, enum format format) {
    size_t cells = tm_grid_size(&view->size);
    size_t most = format == FORMAT_TEXT ? cells : (size_t)REPORT_MAX_SIDE * REPORT_MAX_SIDE;
    return MIN(cells, most) * (format == FORMAT_ANSI ? COLOURED_CELL_BYTES : 3);
}

void put_game_text(struct buffer *out, const struct view *view, enum format format,
                   const struct happening *happening) {
    char id[UUID_STR_LEN];
    char watch_id[UUID_STR_LEN];
    bool introduces =
        happening->occasion == OCCASION_NEW_GAME || happening->occasion == OCCASION_RESUMED_GAME;
    // Fog hides cells from a watcher, but a contest hides the whole game.
    bool can_be_watched = view->secret == PLAY_OK || view->secret == PLAY_FOGGED;
    if (introduces) {
        uuid_unparse_lower(view->id, id);
        uuid_unparse_lower(view->watch_id, watch_id);
    }
    const struct report report = {
        .occasion = happening->occasion,
        .moves = happening->moves,
        .id = introduces ? id : NULL,
        .watch_id = introduces && can_be_watched ? watch_id : NULL,
        .site = happening->site,
        .size = view->size,
        .target = view->target,
        .progress = view->progress,
        .ways_open = view->valid_actions,
        .max_turns = view->rules.max_turns,
        .slip = view->rules.slip,
    };
    struct scene scene;
    if (!scene_of_view(&scene, view, format == FORMAT_TEXT ? whole(view) : report_area(&report))) {
        out->failed = true;
    } else if (format == FORMAT_TEXT) {
        render_text(out, &scene);
    } else {
        render_report(out, &scene, &report, format == FORMAT_ANSI);
    }
    scene_free(&scene);
}

static void free_scene(void *scene) {
    scene_free(scene);
}

void prepare_game_picture(struct call *call, const struct view *view) {
    struct scene *scene = call_new_work(call, sizeof *scene, free_scene);
    if (scene && expect_drawing(call, tm_grid_size(&view->size), false) &&
        !scene_of_view(scene, view, whole(view))) {
        call_check(call, PLAY_SERVER_FULL);
    }
}

void draw_game_picture(struct call *call) {
    reply_drawing(call, call->work);
}
