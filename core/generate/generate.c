#include <stdlib.h>

#include "generate/tiles.h"

const char *const tm_generator_names[] = {
    "classic", "backtracker", "wilson", "prim", "kruskal", "division", "rooms", "caves", NULL,
};

// The search for `min_route` gives up after carving about so many cells.
enum { SEARCH_CELLS = 1 << 22, FEWEST_ATTEMPTS = 2, MOST_ATTEMPTS = 1000 };

// Each use of chance has its own stream, so that no option shifts the draws of another.
typedef enum { WALLS, ENDS, DOOR, PITS, COINS, MUD } stream;

static tm_rng stream_for(uint64_t seed, stream use, int32_t attempt) {
    return tm_rng_for(seed, TM_RNG_MAZE, (uint64_t)use << 32 | (uint64_t)attempt);
}

static bool needs_survey(const tm_recipe *recipe) {
    return recipe->mud || recipe->pits || recipe->coins || recipe->door || recipe->min_route;
}

static bool is_usable(const tm_maze *maze, const tm_recipe *recipe) {
    tm_maze outline = {{maze->grid.rows, maze->grid.cols, NULL}, maze->start, maze->target};
    return tm_grid_sides_fit(maze->grid.rows, maze->grid.cols) &&
           (recipe->random_ends || tm_maze_check_ends(&outline) == TM_ENDS_FINE);
}

static void draw_ends(tm_maze *maze, tm_rng rng) {
    uint32_t cells = (uint32_t)tm_grid_size(&maze->grid);
    int32_t start = (int32_t)tm_rng_below(&rng, cells);
    int32_t target = (int32_t)tm_rng_below(&rng, cells - 1);
    target += target >= start;
    maze->start = (tm_cell){start / maze->grid.cols, start % maze->grid.cols};
    maze->target = (tm_cell){target / maze->grid.cols, target % maze->grid.cols};
}

static void carve(tm_site *site) {
    if (site->recipe->generator == TM_CLASSIC) {
        tm_carve_classic(site);
    } else if (site->recipe->generator == TM_CAVES) {
        tm_carve_caves(site);
    } else {
        tm_carve_lattice(site);
    }
    if (site->recipe->loops) {
        tm_open_dead_ends(site);
    }
}

// Whether the shortest route has so many moves, after moving the ends apart if they `may_move`.
static bool has_route_of(tm_survey *survey, int32_t moves, bool may_move) {
    tm_survey_measure(survey, survey->target, false);
    if (survey->distances[survey->start] >= moves || !may_move) {
        return survey->distances[survey->start] >= moves;
    }
    tm_place target = survey->target;
    if (survey->distances[survey->list[survey->listed - 1]] < moves) {
        target = survey->list[survey->listed - 1];
        tm_survey_measure(survey, target, false);
    }
    if (survey->distances[survey->list[survey->listed - 1]] < moves) {
        return false;
    }
    survey->target = target;
    survey->start = tm_survey_choose_beyond(survey, moves);
    return true;
}

static tm_generate_result lay_tiles(tm_survey *survey, const tm_recipe *recipe, uint64_t seed) {
    if (recipe->door) {
        *survey->rng = stream_for(seed, DOOR, 0);
        if (recipe->random_ends) {
            has_route_of(survey, TM_ROUTE_FOR_DOOR, true);
        }
        if (!tm_lay_door(survey)) {
            return TM_GENERATE_NO_DOOR;
        }
    }
    const struct {
        void (*lay)(tm_survey *, int32_t);
        stream use;
        int32_t share;
    } kinds[] = {{tm_lay_pits, PITS, recipe->pits},
                 {tm_lay_coins, COINS, recipe->coins},
                 {tm_lay_mud, MUD, recipe->mud}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (kinds[i].share) {
            *survey->rng = stream_for(seed, kinds[i].use, 0);
            kinds[i].lay(survey, tm_share_of((size_t)survey->open_count, kinds[i].share));
        }
    }
    return TM_GENERATED;
}

static tm_generate_result generate(tm_site site, uint64_t seed) {
    const tm_recipe *recipe = site.recipe;
    int32_t attempts = tm_generate_attempts(&site.maze->grid, recipe);
    for (int32_t attempt = 0; attempt < attempts; attempt++) {
        if (recipe->random_ends) {
            draw_ends(site.maze, stream_for(seed, ENDS, attempt));
        }
        site.rng = stream_for(seed, WALLS, attempt);
        carve(&site);
        if (!needs_survey(recipe)) {
            return TM_GENERATED;
        }
        tm_survey survey = tm_survey_of(&site);
        if (!recipe->min_route || has_route_of(&survey, recipe->min_route, recipe->random_ends)) {
            tm_generate_result result = lay_tiles(&survey, recipe, seed);
            tm_survey_finish(&survey, site.maze);
            return result;
        }
    }
    return TM_GENERATE_TOO_SHORT;
}

int32_t tm_generate_attempts(const tm_grid *size, const tm_recipe *recipe) {
    size_t cells = tm_grid_size(size);
    if (recipe->min_route <= 1) {
        return 1;
    }
    if ((size_t)recipe->min_route >= cells) {
        return 0;
    }
    size_t attempts = SEARCH_CELLS / cells;
    attempts = attempts < FEWEST_ATTEMPTS ? FEWEST_ATTEMPTS : attempts;
    return attempts > MOST_ATTEMPTS ? MOST_ATTEMPTS : (int32_t)attempts;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

size_t tm_generate_memory(const tm_grid *size, const tm_recipe *recipe) {
    size_t bytes = tm_lattice_memory(size);
    if (recipe->generator == TM_CLASSIC) {
        bytes = tm_classic_memory(size);
    } else if (recipe->generator == TM_CAVES) {
        bytes = tm_caves_memory(size);
    }
    bytes = recipe->loops ? larger(bytes, tm_loops_memory(size)) : bytes;
    return needs_survey(recipe) ? larger(bytes, tm_survey_memory(size)) : bytes;
}

tm_generate_result tm_generate_into(tm_maze *maze, const tm_recipe *recipe, uint64_t seed,
                                    void *scratch) {
    if (!is_usable(maze, recipe)) {
        return TM_GENERATE_BAD_OUTLINE;
    }
    return generate((tm_site){maze, recipe, .scratch = scratch}, seed);
}

tm_generate_result tm_generate_carving(tm_maze *maze, const tm_recipe *recipe, uint64_t seed,
                                       tm_carving *carving) {
    if (!is_usable(maze, recipe)) {
        return TM_GENERATE_BAD_OUTLINE;
    }
    tm_maze made = *maze;
    if (!tm_grid_init(&made.grid, maze->grid.rows, maze->grid.cols)) {
        return TM_GENERATE_NO_MEMORY;
    }
    void *scratch = malloc(tm_generate_memory(&made.grid, recipe));
    tm_generate_result result = TM_GENERATE_NO_MEMORY;
    if (scratch) {
        result = generate((tm_site){&made, recipe, .scratch = scratch, .carving = carving}, seed);
    }
    free(scratch);
    if (result == TM_GENERATED) {
        *maze = made;
    } else {
        free(made.grid.cells);
    }
    return result;
}

tm_generate_result tm_try_generate(tm_maze *maze, const tm_recipe *recipe, uint64_t seed) {
    return tm_generate_carving(maze, recipe, seed, NULL);
}

bool tm_generate(tm_maze *maze, const tm_recipe *recipe, uint64_t seed) {
    return tm_try_generate(maze, recipe, seed) == TM_GENERATED;
}
