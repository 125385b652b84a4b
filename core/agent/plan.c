// An adaptive A* search. Each cell has a height, a lower bound on its moves to the goal.
// Heights begin as distances on an empty grid, and those of neighbours always differ by exactly
// one, so a way that runs downhill to the goal is a shortest route. Seeing a wall never makes a
// bound wrong. A search that finds no way down raises the hollow that it was caught in, so later
// searches do not fall in again, and every search stops as soon as it meets the last route found.
#include "agent/plan.h"

#include <stdlib.h>
#include <string.h>

#include "frame.h"
#include "grow.h"
#include "marks.h"
#include "solve/flood.h"

// Any negative height bars a cell. A search bars the cells that it has given up by negating them.
enum { BARRED = -1 };
// What a step uphill, and the step down that makes up for it, add to a route.
enum { DETOUR = 2 };
enum { END_OF_ROUND = 0 };
// A search may give up one cell in this many. Beyond that it is quicker to measure them all afresh.
enum { PATIENCE = 12 };

typedef enum { SEARCHING, OUT_OF_PATIENCE, OUT_OF_MEMORY } search_state;

typedef struct {
    tm_place *places;
    int32_t count;
    int32_t capacity;
} place_list;

struct tm_plan {
    tm_frame frame;
    place_list route;    // a way down that is free of known walls, indexed by height
    place_list descent;  // the way down that is being tried
    place_list given_up; // by this search, with END_OF_ROUND after each round that failed
    search_state state;
    tm_plan_notes notes;
    int32_t heights[];
};

static bool grow(tm_plan *plan, place_list *list) {
    tm_place *places = tm_grow(list->places, &list->capacity, sizeof *places);
    if (!places) {
        plan->state = OUT_OF_MEMORY;
        return false;
    }
    list->places = places;
    return true;
}

static inline void push(tm_plan *plan, place_list *list, tm_place place) {
    if (list->count < list->capacity || grow(plan, list)) {
        list->places[list->count++] = place;
    }
}

static void survey_row(int32_t *restrict heights, const TreasureMaze *game, int32_t row,
                       tm_cell goal) {
    const tm_grid grid = game->maze.grid;
    const uint8_t *cells = tm_grid_row(&grid, row);
    const uint8_t *marks = game->marks + (cells - grid.cells);
    for (int32_t col = 0; col < grid.cols; col++) {
        bool seen_wall = (cells[col] == TM_WALL) & ((marks[col] & TM_AGENT_SAW) != 0);
        int32_t distance = tm_cell_distance((tm_cell){row, col}, goal);
        heights[col] = seen_wall ? BARRED : distance;
    }
}

static void survey_tiles(tm_plan *plan, const TreasureMaze *game) {
    const tm_grid *grid = &game->maze.grid;
    for (tm_cell cell = {0, 0}; cell.row < grid->rows; cell.row++) {
        for (cell.col = 0; cell.col < grid->cols; cell.col++) {
            if (tm_is_marked(game, cell, TM_AGENT_SAW) && tm_grid_tile(grid, cell) > TM_OPEN) {
                tm_plan_learn(plan, grid, (tm_area){cell, 1, 1});
            }
        }
    }
}

tm_plan *tm_plan_new(const TreasureMaze *game, tm_cell goal) {
    tm_frame frame = tm_frame_around(game->maze.grid.rows, game->maze.grid.cols);
    tm_plan *plan = malloc(sizeof *plan + (size_t)frame.size * sizeof *plan->heights);
    if (!plan) {
        return NULL;
    }
    *plan = (tm_plan){.frame = frame, .notes = {.goal = goal, .has_key = game->agent_has_key}};
    memset(plan->heights, BARRED, (size_t)frame.size * sizeof *plan->heights);
    for (int32_t row = 0; row < game->maze.grid.rows; row++) {
        survey_row(plan->heights + tm_frame_row(&frame, row), game, row, goal);
    }
    push(plan, &plan->route, tm_frame_place(&frame, goal));
    if (game->has_tiles) {
        survey_tiles(plan, game);
    }
    return plan;
}

void tm_plan_free(tm_plan *plan) {
    if (plan) {
        free(plan->route.places);
        free(plan->descent.places);
        free(plan->given_up.places);
        free(plan);
    }
}

size_t tm_plan_memory(const tm_plan *plan) {
    int32_t listed = plan->route.capacity + plan->descent.capacity + plan->given_up.capacity;
    return sizeof *plan + (size_t)plan->frame.size * sizeof *plan->heights +
           (size_t)listed * sizeof(tm_place);
}

const tm_plan_notes *tm_plan_notes_of(const tm_plan *plan) {
    return &plan->notes;
}

static bool is_on_route(const tm_plan *plan, tm_place place) {
    int32_t height = plan->heights[place];
    return height >= 0 && height < plan->route.count && plan->route.places[height] == place;
}

static void learn_wall(tm_plan *plan, tm_place place) {
    if (is_on_route(plan, place)) {
        plan->route.count = plan->heights[place];
    }
    plan->heights[place] = BARRED;
}

void tm_plan_learn(tm_plan *plan, const tm_grid *grid, tm_area area) {
    for (int32_t row = area.first.row; row < area.first.row + area.rows; row++) {
        for (int32_t col = area.first.col; col < area.first.col + area.cols; col++) {
            tm_tile tile = tm_grid_row(grid, row)[col];
            plan->notes.saw_door |= tile == TM_DOOR;
            if (tile == TM_KEY) {
                plan->notes.saw_key = true;
                plan->notes.key = (tm_cell){row, col};
            } else if (!tm_tile_is_safe(tile, plan->notes.has_key)) {
                learn_wall(plan, tm_frame_place(&plan->frame, (tm_cell){row, col}));
            }
        }
    }
}

// Returns `place` itself if no neighbour is lower.
static tm_place first_below(const tm_plan *plan, tm_place place) {
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_place next = place + plan->frame.step[action];
        if (plan->heights[next] == plan->heights[place] - 1) {
            return next;
        }
    }
    return place;
}

static void join_route(tm_plan *plan, tm_place junction) {
    if (plan->descent.count > 0) {
        plan->route.count = plan->heights[junction] + 1;
    }
    while (plan->descent.count > 0) {
        push(plan, &plan->route, plan->descent.places[--plan->descent.count]);
    }
}

static void give_up(tm_plan *plan, tm_place place) {
    if (plan->given_up.count * PATIENCE > plan->frame.size) {
        plan->state = OUT_OF_PATIENCE;
    }
    plan->heights[place] = -plan->heights[place];
    push(plan, &plan->given_up, place);
}

// Looks depth first for a way down from `place` to the route, and makes it part of the route.
// False if there is none and the search should look elsewhere.
static bool descend(tm_plan *plan, tm_place place) {
    while (plan->state == SEARCHING) {
        if (is_on_route(plan, place)) {
            join_route(plan, place);
            break;
        }
        tm_place below = first_below(plan, place);
        if (below != place) {
            push(plan, &plan->descent, place);
            place = below;
            continue;
        }
        give_up(plan, place);
        if (plan->descent.count == 0) {
            return plan->state != SEARCHING;
        }
        place = plan->descent.places[--plan->descent.count];
    }
    plan->descent.count = 0;
    return true;
}

// Allows one more detour: tries each cell on the rim of those given up from `first` to `end`.
static bool descend_from_rim(tm_plan *plan, int32_t first, int32_t end) {
    for (int32_t i = first; i < end; i++) {
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            tm_place rim = plan->given_up.places[i] + plan->frame.step[action];
            if (plan->heights[rim] >= 0 && descend(plan, rim)) {
                return true;
            }
        }
    }
    return false;
}

// A cell that was given up needs a detour for each round that failed from its own on, and one at
// the least.
static void raise_given_up(tm_plan *plan) {
    int32_t rise = 0;
    while (plan->given_up.count > 0) {
        tm_place place = plan->given_up.places[--plan->given_up.count];
        if (place == END_OF_ROUND) {
            rise += DETOUR;
        } else {
            plan->heights[place] = -plan->heights[place] + (rise ? rise : DETOUR);
        }
    }
}

// Makes the height of `place` exact. If it has no route, all that it can reach stays barred.
static void settle(tm_plan *plan, tm_place place) {
    bool found = descend(plan, place);
    for (int32_t first = 0; !found && first < plan->given_up.count;) {
        int32_t end = plan->given_up.count;
        push(plan, &plan->given_up, END_OF_ROUND);
        found = descend_from_rim(plan, first, end);
        first = end + 1;
    }
    if (found) {
        raise_given_up(plan);
    }
    plan->given_up.count = 0;
}

// `place` must have an exact height, so that one of its neighbours does lead down.
static tm_action first_step_down(tm_plan *plan, tm_place place) {
    tm_action action = TM_LEFT;
    for (; action < TM_DOWN; action++) {
        tm_place next = place + plan->frame.step[action];
        if (plan->heights[next] == plan->heights[place] - 1 && descend(plan, next)) {
            break;
        }
    }
    raise_given_up(plan);
    return action;
}

static tm_advice search(tm_plan *plan, tm_place place, tm_action *step) {
    if (plan->heights[place] >= 0) {
        settle(plan, place);
    }
    if (plan->heights[place] < 0) {
        return TM_ADVICE_NO_ROUTE;
    }
    *step = first_step_down(plan, place);
    return TM_ADVICE_STEP;
}

// Makes every height exact, after which a search gives up no cell.
static void measure_afresh(tm_plan *plan) {
    for (tm_place place = 0, size = plan->frame.size; place < size; place++) {
        plan->heights[place] = plan->heights[place] >= 0 ? TM_DRY : BARRED;
    }
    bool flooded = tm_flood(plan->heights, plan->frame, plan->route.places[0]);
    plan->state = flooded ? SEARCHING : OUT_OF_MEMORY;
}

tm_advice tm_plan_advise(tm_plan *plan, tm_cell cell, tm_action *step) {
    tm_place place = tm_frame_place(&plan->frame, cell);
    tm_advice advice = search(plan, place, step);
    if (plan->state == OUT_OF_PATIENCE) {
        measure_afresh(plan);
        advice = search(plan, place, step);
    }
    return plan->state == OUT_OF_MEMORY ? TM_ADVICE_NO_MEMORY : advice;
}
