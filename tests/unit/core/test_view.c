#include "worlds.h"

static void assert_view(const TreasureMaze *game, tm_view_kind kind, const char *wanted) {
    uint8_t tiles[64] = {0};
    char symbols[sizeof tiles + 1] = "";
    tm_grid size = tm_view_size(game, kind);
    tm_view_observe(game, kind, tiles);
    for (size_t i = 0; i < tm_grid_size(&size); i++) {
        symbols[i] = tm_tile_symbol(tiles[i]);
    }
    assert_string_equal(symbols, wanted);
}

TEST(views_show_the_present_tiles_and_hide_what_fog_hides) {
    TreasureMaze game = game_for(with(tiled("S$KO\n~D.C\n#..G"), TM_PARAM_SIGHT, 1));
    assert_view(&game, TM_VIEW_WINDOW, "####.$#~D");
    assert_view(&game, TM_VIEW_GRID, "P$\?\?~D\?\?\?\?\?G");
    uint8_t walls[4];
    tm_view_walls(&game, true, 4, 4, walls);
    assert_memory_equal(walls, ((uint8_t[]){TM_OPEN, TM_WALL, TM_UNSEEN, TM_UNSEEN}), 4);
    assert_int_equal(tm_game_valid_actions(&game), 1 << TM_RIGHT | 1 << TM_DOWN);
    play(&game, "RRD");
    assert_view(&game, TM_VIEW_WINDOW, "..O..C..G");
    assert_view(&game, TM_VIEW_GRID, "...O~.PC\?..G");
    tm_game_free(&game);
}

TEST(a_window_is_the_same_cells_as_the_map_at_any_sight_and_place) {
    tm_rng rng = {4};
    for (int round = 0; round < 400; round++) {
        int32_t sight = between(&rng, 1, 6);
        tm_options options = with((tm_options){0}, TM_PARAM_SIGHT, sight);
        TreasureMaze game =
            round % 2 ? scattered_game(&rng, 20, options) : random_race(&rng, 20, sight);
        const tm_grid *grid = &game.maze.grid;
        tm_grid size = tm_view_size(&game, TM_VIEW_WINDOW);
        size.cells = malloc(tm_grid_size(&size));
        for (int turn = 0; turn < 20 && !is_over(&game); turn++) {
            tm_game_act(&game, any_action(&rng));
            tm_view_observe(&game, TM_VIEW_WINDOW, size.cells);
            for (size_t i = 0; i < tm_grid_size(&size); i++) {
                tm_cell cell = cell_at(&size, i);
                cell.row += game.progress.player.row - sight;
                cell.col += game.progress.player.col - sight;
                uint8_t wanted = TM_WALL;
                if (tm_grid_contains(grid, cell)) {
                    tm_view_tiles(&game, true, tm_grid_index(grid, cell), 1, &wanted);
                }
                assert_int_equal(size.cells[i], wanted);
            }
        }
        free(size.cells);
        tm_game_free(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_show_the_present_tiles_and_hide_what_fog_hides),
        cmocka_unit_test(a_window_is_the_same_cells_as_the_map_at_any_sight_and_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
