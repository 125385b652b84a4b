// One row for each parameter of a new game: its id, and then a tm_parameter. Saved specs hold each
// row's place in this list, so a new row goes last.
//
// parameters.h includes this to make the ids, and core/spec/table.c to make the table.

TM_PARAMETER(TM_PARAM_ROWS, "rows", "The height of a generated maze.",
             WHOLE(TM_MIN_SIDE, TM_MAX_SIDE), .usual = 8, GENERATED, AT(maze.grid.rows))
TM_PARAMETER(TM_PARAM_COLS, "cols", "The width of a generated maze.",
             WHOLE(TM_MIN_SIDE, TM_MAX_SIDE), .usual = 8, GENERATED, AT(maze.grid.cols))
TM_PARAMETER(
    TM_PARAM_DENSITY, "density",
    "The share of cells that the classic generator opens. The default depends on difficulty.",
    SHARE(1), .usual_varies = true, GENERATED, AT(recipe.density))
TM_PARAMETER(TM_PARAM_GENERATOR, "generator", "How the maze is carved.", CHOICE(tm_generator_names),
             .usual = TM_CLASSIC, GENERATED, AT(recipe.generator))
TM_PARAMETER(TM_PARAM_LOOPS, "loops", "The share of dead ends to open.", SHARE(1), GENERATED,
             AT(recipe.loops))
TM_PARAMETER(TM_PARAM_MUD, "mud", "The share of open cells that become mud.", SHARE(0.5), GENERATED,
             AT(recipe.mud))
TM_PARAMETER(TM_PARAM_PITS, "pits", "The share of open cells that become pits. A route remains.",
             SHARE(0.5), GENERATED, AT(recipe.pits))
TM_PARAMETER(TM_PARAM_COINS, "coins", "The share of open cells that hold a coin.", SHARE(0.5),
             GENERATED, AT(recipe.coins))
TM_PARAMETER(TM_PARAM_DOOR, "door", "Bars every route with a door, whose key can be reached first.",
             FLAG, GENERATED, AT(recipe.door))
TM_PARAMETER(TM_PARAM_ENDS, "ends", "With random, the seed places the start and the treasure.",
             CHOICE(ends_names), GENERATED, AT(recipe.random_ends))
TM_PARAMETER(TM_PARAM_MIN_ROUTE, "minRoute", "The fewest moves that the shortest route may have.",
             WHOLE(0, MOST_CELLS), GENERATED, AT(recipe.min_route))
TM_PARAMETER(TM_PARAM_NEW_MAZE, "newMaze", "Every reset brings another maze with the same options.",
             FLAG, GENERATED, AT(origin.new_maze))
TM_PARAMETER(
    TM_PARAM_LEVELS, "levels",
    "With newMaze, keeps to the mazes of the seeds below this. By default there is no limit.",
    WHOLE(1, INT32_MAX), .usual_varies = true, GENERATED, AT(origin.levels))
TM_PARAMETER(
    TM_PARAM_SEED, "seed",
    "Fixes the maze, the agent's luck, slips and random starts. By default it is drawn at random.",
    WHOLE(0, TM_MAX_SEED), .usual_varies = true, AT(rules.seed))
TM_PARAMETER(TM_PARAM_DIFFICULTY, "difficulty", "How well the agent plays.",
             CHOICE(tm_difficulty_names), .usual = TM_MEDIUM, AT(rules.difficulty))
TM_PARAMETER(TM_PARAM_MAX_TURNS, "maxTurns",
             "The turns in an episode: by default 16 for each cell, and at most that or a million, "
             "whichever is more.",
             WHOLE(1, 16 * MOST_CELLS), .usual_varies = true, AT(rules.max_turns))
TM_PARAMETER(TM_PARAM_SIGHT, "sight",
             "Brings fog: the rows and columns that the player sees to each side. By default there "
             "is no fog.",
             WHOLE(1, TM_MAX_SIDE), .usual_varies = true, AT(rules.sight))
TM_PARAMETER(TM_PARAM_SLIP, "slip",
             "The chance that an action goes to one side or the other instead.",
             .type = TM_TYPE_CHANCE, .most = 1, AT(rules.slip))
TM_PARAMETER(TM_PARAM_ON_PIT, "onPit",
             "Whether a pit loses the game, or puts the player back on the start.",
             CHOICE(tm_pit_rule_names), .usual = TM_PIT_LOSES, AT(rules.on_pit))
TM_PARAMETER(TM_PARAM_MIN_REWARD, "minReward",
             "A total below this loses; none lifts the limit. By default it is -0.5 for each cell, "
             "or lower under harsher penalties.",
             .type = TM_TYPE_FLOOR, .least = -1e11, .usual_varies = true, AT(rules.min_reward))
TM_PARAMETER(TM_PARAM_TREASURE_REWARD, "rewards.treasure", "For reaching the treasure.", REWARD(1),
             AT(rules.rewards.treasure))
TM_PARAMETER(TM_PARAM_WALL_REWARD, "rewards.wall", "For hitting a wall, a locked door or the edge.",
             REWARD(-0.75), AT(rules.rewards.wall))
TM_PARAMETER(TM_PARAM_REVISIT_REWARD, "rewards.revisit", "For moving to a visited cell.",
             REWARD(-0.25), AT(rules.rewards.revisit))
TM_PARAMETER(TM_PARAM_STEP_REWARD, "rewards.step", "For moving to a new cell.", REWARD(-0.04),
             AT(rules.rewards.step))
TM_PARAMETER(TM_PARAM_MUD_REWARD, "rewards.mud", "For entering mud, in place of step or revisit.",
             REWARD(-0.2), AT(rules.rewards.mud))
TM_PARAMETER(TM_PARAM_PIT_REWARD, "rewards.pit", "For falling into a pit.", REWARD(-1),
             AT(rules.rewards.pit))
TM_PARAMETER(TM_PARAM_COIN_REWARD, "rewards.coin", "For taking a coin, on top of step.",
             REWARD(0.25), AT(rules.rewards.coin))
