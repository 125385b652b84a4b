#include "spec/named.h"

#include <math.h>
#include <string.h>

#include "fault.h"

const char *const tm_world_names[] = {
    "original", "frozen-lake", "frozen-lake-8x8", "cliff", "four-by-three", NULL,
};

enum { MOST_SETTINGS = 12 };

// A list of these ends at the first for TM_PARAM_ROWS, which is zero and which no world sets.
typedef struct {
    tm_parameter_id id;
    double value;
} setting;

#define NO_FLOOR                                                                                   \
    { TM_PARAM_MIN_REWARD, -INFINITY }
#define EVERY_MOVE_PAYS(reward)                                                                    \
    {TM_PARAM_STEP_REWARD, reward}, {TM_PARAM_REVISIT_REWARD, reward}, {                           \
        TM_PARAM_WALL_REWARD, reward                                                               \
    }
#define ON_ICE(turns)                                                                              \
    NO_FLOOR, EVERY_MOVE_PAYS(0), {TM_PARAM_PIT_REWARD, 0}, {TM_PARAM_MUD_REWARD, 0},              \
        {TM_PARAM_COIN_REWARD, 0}, {TM_PARAM_SLIP, 2.0 / 3}, {                                     \
        TM_PARAM_MAX_TURNS, turns                                                                  \
    }

// In the order of tm_world_names. The lakes are Gymnasium's, the cliff is Sutton and Barto's, and
// the last is Russell and Norvig's.
static const struct {
    const char *tiles;
    setting settings[MOST_SETTINGS];
} worlds[] = {
    {.tiles = "S#......\n"
              ".#...#..\n"
              "....#.#.\n"
              "...#....\n"
              "..#.....\n"
              "...#.###\n"
              "...#....\n"
              "....#..G\n"},
    {"S...\n"
     ".O.O\n"
     "...O\n"
     "O..G\n",
     {ON_ICE(100)}},
    {"S.......\n"
     "........\n"
     "...O....\n"
     ".....O..\n"
     "...O....\n"
     ".OO...O.\n"
     ".O..O.O.\n"
     "...O...G\n",
     {ON_ICE(200)}},
    {"............\n"
     "............\n"
     "............\n"
     "SOOOOOOOOOOG\n",
     {NO_FLOOR,
      EVERY_MOVE_PAYS(-1),
      {TM_PARAM_TREASURE_REWARD, -1},
      {TM_PARAM_MUD_REWARD, -1},
      {TM_PARAM_COIN_REWARD, -1},
      {TM_PARAM_PIT_REWARD, -100},
      {TM_PARAM_ON_PIT, TM_PIT_RESTARTS}}},
    {"...G\n"
     ".#.O\n"
     "S...\n",
     {NO_FLOOR, EVERY_MOVE_PAYS(-0.04), {TM_PARAM_SLIP, 0.2}}},
};

bool tm_expand_named_world(tm_options *options, tm_fault *fault) {
    static const tm_parameter names = {"maze", .type = TM_TYPE_CHOICE, .choices = tm_world_names};
    double index = 0;
    if (!tm_parameter_read_word(&names, options->world, strlen(options->world), &index, fault)) {
        return false;
    }
    const char *tiles = worlds[(int)index].tiles;
    options->tiles = (tm_rows){tiles, strlen(tiles)};
    for (const setting *own = worlds[(int)index].settings; own->id != TM_PARAM_ROWS; own++) {
        if (!tm_options_has(options, own->id)) {
            tm_options_set(options, own->id, own->value);
        }
    }
    return true;
}

bool tm_maze_original(tm_maze *maze) {
    tm_rows rows = {worlds[0].tiles, strlen(worlds[0].tiles)};
    return tm_maze_from_tiles(maze, rows, &(tm_fault){0});
}
