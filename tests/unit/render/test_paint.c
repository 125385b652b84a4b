// The PNG canvas writes where it is told, so the painter must keep every shape within the picture.
#include "../core/fixtures.h"
#include "render/paint.h"

#include <math.h>

enum { LARGEST_SCALE = 70 };

static struct point size;
static size_t shape_count;

static void assert_within(int32_t x, int32_t y) {
    assert_in_range(x, 0, size.x);
    assert_in_range(y, 0, size.y);
    shape_count++;
}

static void check_box(struct canvas *canvas, enum colour colour, struct point corner,
                      struct point extent) {
    (void)canvas;
    assert_in_range(colour, 0, COLOUR_COUNT - 1);
    assert_true(extent.x >= 0 && extent.y >= 0);
    assert_within(corner.x, corner.y);
    assert_within(corner.x + extent.x, corner.y + extent.y);
}

static void check_disc(struct canvas *canvas, enum colour colour, struct point centre, int32_t r) {
    check_box(canvas, colour, (struct point){centre.x - r, centre.y - r},
              (struct point){2 * r, 2 * r});
}

static void check_quad(struct canvas *canvas, enum colour colour, const struct point corners[4]) {
    for (int i = 0; i < 4; i++) {
        check_box(canvas, colour, corners[i], (struct point){0, 0});
    }
}

static void paint_at_every_scale(const struct scene *scene) {
    for (int32_t scale = 1; scale <= LARGEST_SCALE; scale++) {
        for (enum picture_style style = STYLE_BLOCKS; style <= STYLE_LINES; style++) {
            struct canvas canvas = {scale, check_box, check_disc, check_quad, NULL};
            size = picture_size(&scene->tiles, style, scale);
            shape_count = 0;
            paint_scene(&canvas, scene, style);
            assert_true(shape_count > 0);
        }
    }
}

TEST(every_tile_and_piece_stays_within_the_picture_in_every_corner) {
    for (uint8_t tile = TM_WALL; tile <= (uint8_t)TM_CHEST; tile++) {
        uint8_t cells[] = {tile, tile, tile, tile};
        paint_at_every_scale(&(struct scene){
            .tiles = {2, 2, cells}, .start = {0, 0}, .player = {1, 1}, .agent = {0, 1}});
    }
}

TEST(so_do_slanting_walls_a_route_and_arrows_on_any_values) {
    uint8_t cells[] = {TM_WALL, TM_OPEN, TM_UNSEEN, TM_WALL};
    uint8_t actions[] = {TM_LEFT, TM_UP, TM_RIGHT, TM_DOWN};
    const double values[][4] = {{0, 0, 0, 0}, {-1e300, 1e300, 1, 0}, {NAN, -INFINITY, 1, 2}};
    struct scene scene = {
        .tiles = {2, 2, cells}, .start = NOWHERE, .player = NOWHERE, .agent = NOWHERE};
    paint_at_every_scale(&scene);
    memset(cells, TM_OPEN, sizeof cells);
    scene.solution = &(tm_solution){.actions = actions, .action_count = 4};
    scene.route_start = (tm_cell){1, 1};
    scene.policy = actions;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        scene.values = values[i];
        paint_at_every_scale(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tile_and_piece_stays_within_the_picture_in_every_corner),
        cmocka_unit_test(so_do_slanting_walls_a_route_and_arrows_on_any_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
