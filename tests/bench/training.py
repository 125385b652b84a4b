"""Prints, as JSON, the steps a second of the example VectorEnv and of an in-process gridworld.

Usage: training.py URL SECONDS, with docs/examples on PYTHONPATH.
"""

import json
import sys
import time

import numpy as np
from gymnasium import Env
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import SyncVectorEnv
from maze_env import MazeEnv, MazeVectorEnv

URL, SECONDS = sys.argv[1], float(sys.argv[2])


class Gridworld(Env):
    """The same game as people write it for Gymnasium, with no server and nothing saved."""

    STEPS = [(0, -1), (-1, 0), (0, 1), (1, 0)]

    def __init__(self, maze):
        self.maze, self.open = maze, {(row, col) for row, col in np.argwhere(maze).tolist()}
        self.target = (maze.shape[0] - 1, maze.shape[1] - 1)
        self.observation_space, self.action_space = Box(0, 1, (maze.size,)), Discrete(4)

    def observe(self):
        grid = self.maze.copy()
        grid[self.cell] = 0.5
        return grid.ravel()

    def reset(self, *, seed=None, options=None):
        self.cell, self.visited, self.total = (0, 0), set(), 0
        return self.observe(), {}

    def step(self, action):
        self.visited.add(self.cell)
        down, right = self.STEPS[action]
        cell = (self.cell[0] + down, self.cell[1] + right)
        reward = -0.75
        if cell in self.open:
            self.cell = cell
            reward = 1 if cell == self.target else -0.25 if cell in self.visited else -0.04
        self.total += reward
        lost = self.total < -0.5 * self.maze.size
        return self.observe(), reward, self.cell == self.target, lost, {}


def rate_of(envs):
    envs.reset()
    choices = np.random.default_rng().integers(4, size=(256, envs.num_envs))
    steps, began = 0, time.perf_counter()
    while (seconds := time.perf_counter() - began) < SECONDS:
        envs.step(choices[steps % len(choices)])
        steps += 1
    envs.close()
    return steps * envs.num_envs / seconds


def original_maze():
    with MazeEnv(url=URL, maze="original") as env:
        return np.ceil(env.reset()[0]).reshape(8, 8)


maze = original_maze()
makers = {
    "a gridworld in Gymnasium's `SyncVectorEnv`": lambda count: SyncVectorEnv(
        [lambda: Gridworld(maze)] * count
    ),
    "`MazeVectorEnv`": lambda count: MazeVectorEnv(count, url=URL, maze="original"),
    "`MazeVectorEnv` under fog": lambda count: MazeVectorEnv(
        count, url=URL, maze="original", sight=2
    ),
}
print(
    json.dumps(
        {
            name: {count: rate_of(make(count)) for count in (16, 256, 1024, 4096)}
            for name, make in makers.items()
        }
    )
)
