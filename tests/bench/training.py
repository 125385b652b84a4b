"""Prints, as JSON, the steps a second of each way to train, with random actions.

Usage: training.py URL SECONDS, with the package on PYTHONPATH.
"""

import json
import sys
import time

import gymnasium
import numpy as np

from treasure_maze import TreasureMaze

URL, SECONDS = sys.argv[1], float(sys.argv[2])
USUAL = {"rows": 19, "cols": 19, "sight": 3, "view": "window"}
TILES = {"mud": 0.1, "coins": 0.1, "door": True, "slip": 0.2}


def rate_of(step, choices, games=1):
    steps, began = 0, time.perf_counter()
    while (seconds := time.perf_counter() - began) < SECONDS:
        for actions in choices:
            step(actions)
        steps += len(choices)
    return steps * games / seconds


def single(name, **keywords):
    def step(action):
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()

    with gymnasium.make(name, **keywords) as env:
        env.reset(seed=1)
        return rate_of(step, np.random.default_rng().integers(4, size=1000).tolist())


def vector(games, **keywords):
    envs = gymnasium.make_vec("TreasureMaze-v0", games, **{**USUAL, **keywords})
    envs.reset(seed=1)
    # A prime count, so that no game's actions repeat in step with its episodes.
    choices = list(np.random.default_rng().integers(4, size=(257, games)))
    rate = rate_of(envs.step, choices, games)
    envs.close()
    return rate


def notebook():
    def step(action):
        if game.act(action)[2] != "not_over":
            game.reset()

    game = TreasureMaze("original")
    return rate_of(step, np.random.default_rng().integers(4, size=1000).tolist())


rates = {
    "Gymnasium's FrozenLake": single("FrozenLake-v1"),
    "1,024 games in process": vector(1024),
    "with `newMaze` and 100 turns": vector(1024, newMaze=True, maxTurns=100),
    "with mud, coins, a door and slips": vector(1024, **TILES),
    "on 190x190": vector(1024, rows=190, cols=190),
    "with `view=grid`": vector(1024, view="grid"),
    "16 games in process": vector(16),
    "10,240 games in process": vector(10240),
    "one `Env`": single("TreasureMaze-v0", **USUAL),
    "`TreasureMaze`, on the original maze": notebook(),
    "1,024 games with `url=`": vector(1024, url=URL),
    "4,096 games with `url=`": vector(4096, url=URL),
}
print(json.dumps(rates))
